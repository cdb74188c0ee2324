"""From a path, or a DataFrame, to a table."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from perceptron_nb.base.arguments import DataFrame
from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import listed
from perceptron_nb.base.points import is_missing
from perceptron_nb.data.table.columns import Table, make_table
from perceptron_nb.data.table.files import MOST_CELLS, Grid, Row, file_content, grids, too_big
from perceptron_nb.data.table.gaps import MISSING
from perceptron_nb.data.table.layout import Layout, find_layout, has_only_words, plain_layout
from perceptron_nb.data.text import clean


def read_table(
    path: str | Path | DataFrame,
    label: str | int | None = None,
    features: Iterable[str | int] | None = None,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    missing: str = "refuse",
) -> Table:
    """The examples in a DataFrame, or a CSV, text, svmlight or .xlsx file, of up to a million cells.

    `label` and `features` are column names, or positions from 0. A text column among the `features` becomes
    a 0/1 column for each value. `missing="drop"` leaves out the rows with gaps. The others are needed only
    when a message asks for them. Show the result to see which columns were used.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "fruit.csv")
    ...     _ = path.write_text("no;mass;kind\\n1;9,5;orange\\n2;4;lime", "utf-8")
    ...     read_table(path)
    Examples: 2 (lime: 1, orange: 1). Features: mass
    Label: kind
    Columns left out: no (a running number, ID or date)
    """
    if decimal is not None:
        check_choice("decimal", decimal, (".", ","))
    check_choice("missing", missing, MISSING)
    if isinstance(path, DataFrame):
        return make_table(_frame_layout(path), label, features, decimal, missing)
    return read_bytes(file_content(path), label, features, sheet, header, decimal, missing)


def _frame_layout(frame: Any) -> Layout:
    """A row's line is its number in the index, as a notebook shows it, or else its position from 0."""
    if frame.size > MOST_CELLS:
        raise too_big()
    lines = frame.index.tolist() if frame.index.dtype.kind in "iu" else range(len(frame))
    cells = map(list, zip(*(_as_typed(column) for _name, column in frame.items()), strict=True))
    return plain_layout([clean(str(name)) for name in frame.columns], list(map(Row, lines, cells)))


def _as_typed(column: Any) -> Iterable[str]:
    if column.dtype.kind in "fiu" and not column.hasnans:  # nothing to clean
        return map(str, column)
    return ("" if is_missing(cell) else clean(str(cell)) for cell in column)


def read_bytes(
    content: bytes | None,
    label: Any = None,
    features: Any = None,
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    missing: str = "refuse",
) -> Table:
    sheets = grids(content)
    usable = sheets_with_tables(sheets)
    if sheet not in sheets and (sheet is not None or len(usable) > 1):
        raise InputError("table.sheets", names=listed(map(repr, usable)))
    name = sheet or usable[0]
    grid = sheets[name]
    if features is not None and header is not False and has_only_words(grid):
        layout = plain_layout(grid.rows[0].cells, grid.rows[1:])
    else:
        layout = find_layout(grid, header)
    table = make_table(layout, label, features, decimal, missing)
    return replace(table, notes=(say("table.sheet", name=name), *table.notes)) if len(sheets) > 1 else table


def sheets_with_tables(sheets: dict[str, Grid]) -> list[str]:
    """At least one name. A lone sheet is not tested, so that its own problem gets reported."""
    names = [name for name, grid in sheets.items() if grid.rows]
    if len(names) > 1:
        names = [name for name in names if _has_table(sheets[name])]
    if not names:
        raise InputError("table.no_data")
    return names


def _has_table(grid: Grid) -> bool:
    try:
        return len(find_layout(grid).lines) > 1
    except InputError as error:
        return error.key != "table.no_data"
