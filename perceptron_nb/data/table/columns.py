"""Choosing a table's label and features, and reading their cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.data.dataset import DataSet, scale_warning
from perceptron_nb.data.table.layout import LABEL_NAME, NO_VALUE, Column, Layout
from perceptron_nb.data.table.numerals import marks_used, readings, without_unit
from perceptron_nb.data.text import clean
from perceptron_nb.messages import InputError, say
from perceptron_nb.messages.numbers import brief, listed

ID_NAME = re.compile(
    r"(?i)#|no\.?|index|row|unnamed: \d+|(.*[ _.])?id|id[ _].*|(?-i:.*[a-z]I[Dd])|date|timestamp|phone|tel\.?"
    r"|ที่|(ลำดับ|รหัส|เลขที่|เลขประจำตัว|วันที่|เบอร์).*|(คน|ผล|ลูก|ตัว|ตัวอย่าง|แถว)ที่|ประทับเวลา"
)


@dataclass(frozen=True, eq=False, repr=False)
class Table(DataSet):
    """A data set read from a file. Its text says what was used and what was left out."""

    label_name: str = ""
    notes: tuple[str, ...] = ()

    def report(self) -> list[str]:
        return [super().__repr__(), say("table.label", name=self.label_name), *self.notes]

    def __repr__(self) -> str:
        warning = scale_warning(self.X, self.feature_names)
        return "\n".join([*self.report(), *([warning, say("data.call_standardise")] if warning else [])])


def find(layout: Layout, given: Any) -> Column:
    """The column with this name, or at this position."""
    names = [column.name for column in layout.columns]
    if isinstance(given, int | np.integer) and -len(names) <= given < len(names):
        return layout.columns[given]
    for same in (str, str.casefold):
        if same(clean(str(given))) in (spelt := list(map(same, names))):
            return layout.columns[spelt.index(same(clean(str(given))))]
    raise InputError("table.no_column", given=given, names=_names(layout.columns))


def likely_label(columns: Sequence[Column]) -> Column:
    """The column of a few repeated values: the one named like a label, the only one, or the last."""
    columns = [c for c in columns if not c.sparse and not ID_NAME.fullmatch(c.name)] or columns

    def repeats(column: Column) -> bool:
        kinds = len(set(column.filled))
        most = max(2, len(column.filled) // 2)
        if column.numeric and not LABEL_NAME.fullmatch(column.name):
            most = min(most, 10) if column is columns[-1] else 2
        return 2 <= kinds <= most

    repeating = [column for column in columns if repeats(column)]
    words = [column for column in repeating if not column.numeric]
    binary_last = [column for column in repeating if column is columns[-1] and len(set(column.filled)) == 2]
    named = [column for column in repeating if LABEL_NAME.fullmatch(column.name)]
    any_words = [column for column in columns if not column.numeric]
    for found in (named, binary_last, words, repeating, any_words):
        if found and (len(found) == 1 or found[-1] is columns[-1]):
            return found[-1]
        if found:
            break
    raise InputError("table.which_label", names=_names(found or columns))


def why_not_a_feature(column: Column, layout: Layout) -> str | None:
    if column.sparse and not (column.named and column.numeric):
        return "sparse"
    if not column.numeric:
        return "text"
    if column is layout.columns[0] and len(column.cells) >= 5:
        first = readings(column.cells[0]).get(".", 0)
        counting = first in (0, 1) and all(
            readings(c).get(".") == first + i for i, c in enumerate(column.cells)
        )
        # Hours 1 to 10 may be a real feature, so a named column goes only if others can stand in.
        if counting and sum(c.numeric for c in layout.columns) > (2 if column.named else 1):
            return "id"
    return "id" if ID_NAME.fullmatch(column.name) else None


def make_table(layout: Layout, label: Any = None, features: Any = None, decimal: str | None = None) -> Table:
    features = [features] if isinstance(features, str | int) else features
    chosen = (
        None if features is None else list({id(c): c for c in (find(layout, f) for f in features)}.values())
    )
    others = [c for c in layout.columns if not any(c is taken for taken in chosen or ())] or layout.columns
    target = likely_label(others) if label is None else find(layout, label)
    reasons = {c.name: why_not_a_feature(c, layout) for c in others if c is not target}
    if chosen is None:
        chosen = [c for c in others if c is not target and not reasons[c.name]]
    if any(column is target for column in chosen):
        raise InputError("table.label_as_feature", column=target.name)
    if not chosen:
        raise InputError("table.no_features", names=_names([c for c in layout.columns if c is not target]))
    names = tuple(column.name for column in chosen)
    left = [
        say(f"table.why_{why or 'unchosen'}", name=brief(n)) for n, why in reasons.items() if n not in names
    ]
    notes = [
        *([] if layout.has_header else [say("table.no_header")]),
        *([say("table.left_out", columns=listed(left, 50))] if left else []),
        *([say("table.skipped", lines=listed(layout.skipped, 50))] if layout.skipped else []),
    ]
    X, y = _features(layout, chosen, decimal), _labels(layout, target)
    # Fixed here, so that shuffling or splitting the rows cannot swap the meaning of +1.
    positive = y[0].item() if y.dtype.kind == "U" else None
    return Table(X, y, names, positive, target.name, tuple(notes))


def _features(layout: Layout, chosen: list[Column], decimal: str | None) -> NDArray[np.float64]:
    bare = [without_unit(column.cells) for column in chosen]

    @cache
    def shown_by(c: int | None) -> set[str]:
        return marks_used(bare[c]) if c is not None else set().union(*map(shown_by, range(len(bare))))

    def mark_for(c: int, cell: str) -> str | None:
        """The decimal mark of a cell like 1,234 or 1.234, if the rest of the file or its kind tells."""
        shown = shown_by(c) or shown_by(None)
        if layout.separator in ("", ","):  # here a comma is a decimal mark only where its own column shows it
            return "." if "," not in shown_by(c) and not ("," in shown and "," in cell) else None
        if not shown and "." in cell and layout.separator != ";":
            return "."
        return next(iter(shown)) if len(shown) == 1 else None

    X = np.empty((len(layout.lines), len(chosen)))
    for r, cells in enumerate(zip(*bare, strict=True)):
        for c, cell in enumerate(cells):
            found = readings(cell)
            if len(values := set(found.values())) == 1:
                X[r, c] = values.pop()
            elif found and (mark := decimal or mark_for(c, cell)):
                X[r, c] = found[mark]
            else:
                problem = "decimal" if found else "text" if cell else "empty"
                place = {"line": layout.lines[r], "column": chosen[c].name}
                raise InputError(f"table.{problem}", value=brief(chosen[c].cells[r], 60), **place)
    return X


def _labels(layout: Layout, column: Column) -> NDArray[Any]:
    """Numbers if every label is one, so that 1 and 1.0 are one class; otherwise the cleaned text."""
    distinct = dict.fromkeys(column.cells)
    for label in distinct:
        if not label or (NO_VALUE.fullmatch(label) and len(distinct) > 2):
            place = {"line": layout.lines[column.cells.index(label)], "column": column.name}
            raise InputError("table.no_value" if label else "table.empty", value=label, **place)
        if len(label) > 200:  # NumPy would make room for this length in every row
            raise InputError(
                "table.which_label", names=_names([c for c in layout.columns if c is not column])
            )
    values = {label: next(iter(readings(label).values()), None) for label in distinct}
    if None in values.values():
        return np.array(column.cells)
    y = np.array([values[label] for label in column.cells])
    return y.astype(int) if (y % 1 == 0).all() and np.abs(y).max() < 2**53 else y


def _names(columns: Sequence[Column]) -> str:
    return listed((repr(brief(column.name, 60)) for column in columns), 30)
