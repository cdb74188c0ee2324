"""Cells that have no value, and leaving out their rows."""

from collections.abc import Sequence
from dataclasses import replace

from perceptron_nb.base.messages import InputError
from perceptron_nb.data.table.layout import NO_VALUE, Column, Layout

MISSING = ("refuse", "drop")


def gap_marks(column: Column, holds_classes: bool) -> set[str]:
    """The ways in which a column says that it has no value. Among classes, NA or - can be one of them."""
    cells = set(column.cells)
    marks = {cell for cell in cells if cell in ("", "-") or NO_VALUE.fullmatch(cell)}
    if holds_classes and "+" in cells:
        marks -= {"-"}
    if holds_classes and len(cells - {""}) == 2:
        marks &= {""}
    return marks


def rows_with_gaps(layout: Layout, features: Sequence[Column], label: Column, missing: str) -> list[int]:
    """Their positions. Unless they are to be dropped, the first is refused."""
    first_gap: dict[int, Column] = {}
    for column in (*features, label):
        if marks := gap_marks(column, holds_classes=column is label or not column.numeric):
            for row, cell in enumerate(column.cells):
                if cell in marks:
                    first_gap.setdefault(row, column)
    rows = sorted(first_gap)
    if rows and missing == "refuse":
        column, count = first_gap[rows[0]], len(rows)
        place = {"line": layout.lines[rows[0]], "column": column.name, "count": count}
        if value := column.cells[rows[0]]:
            raise InputError("table.no_value", value=value, **place)
        raise InputError("table.gap", **place)
    if len(rows) == len(layout.lines):
        worst = max(first_gap.values(), key=list(first_gap.values()).count)
        raise InputError("table.all_gaps", column=worst.name)
    return rows


def without_rows(layout: Layout, rows: Sequence[int]) -> Layout:
    kept = sorted(set(range(len(layout.lines))) - set(rows))
    columns = [replace(column, cells=[column.cells[row] for row in kept]) for column in layout.columns]
    return replace(layout, columns=columns, lines=[layout.lines[row] for row in kept])
