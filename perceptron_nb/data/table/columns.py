"""Choosing a table's label and features, and reading their cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.columns import IS
from perceptron_nb.base.labels import plain_spelling, sorted_labels
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.data.dataset import DataSet, scale_warning
from perceptron_nb.data.table.gaps import gap_marks, rows_with_gaps, without_rows
from perceptron_nb.data.table.layout import LABEL_NAME, Column, Layout
from perceptron_nb.data.table.numerals import CURRENCY, marks_used, plain_values, readings, without_unit
from perceptron_nb.data.text import clean

MOST_VALUES = 100  # of a text column that is a feature
ID_NAME = re.compile(
    r"(?i)#|index|row|unnamed: \d+|(.*[ _.])?(id|no\.?)|id[ _].*|(?-i:.*[a-z]I[Dd])"
    r"|sample|(student|sample).* number|date|timestamp|phone|tel\.?|ที่|ประทับเวลา|(คน|ผล|ลูก|ตัว|ตัวอย่าง|แถว)ที่"
    r"|(ลำดับ|รหัส|เลขที่|เลขประจำตัว|เลขทะเบียน|หมายเลข|วันที่|เบอร์).*"
)
NOTE_NAME = re.compile(r"(?i)(note|comment|remark)s?|หมายเหตุ|ความคิดเห็น.*|ข้อเสนอแนะ.*|ผู้บันทึก")


@dataclass(frozen=True, eq=False, repr=False)
class Table(DataSet):
    """A data set read from a file. Its text says what was used and what was left out."""

    label_name: str = ""
    notes: tuple[str, ...] = ()
    has_header: bool = True
    dropped: tuple[int, ...] = ()  # the lines that had gaps

    @property
    def column_names(self) -> tuple[str, ...]:
        return self.feature_names if self.has_header else ()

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
    raise InputError("table.no_column", given=given, names=listed_names(layout.columns))


def likely_label(columns: Sequence[Column]) -> Column:
    """The column of a few repeated values: the one named like a label, the only one, or the last."""
    if columns[-1].fixed_role == "label":
        return columns[-1]
    possible = [
        c for c in columns if c.filled and not (ID_NAME.fullmatch(c.name) or NOTE_NAME.fullmatch(c.name))
    ]
    coordinates = {"x", "y"} <= {column.name.lower() for column in columns} and len(possible) > 2
    named = [
        c for c in possible if LABEL_NAME.fullmatch(c.name) and not (coordinates and c.name.lower() == "y")
    ]
    full = [c for c in possible if not c.sparse] or list(columns)

    def repeats(column: Column) -> bool:
        most = max(2, len(column.filled) // 2)
        if column.numeric and column not in named:
            most = min(most, 10) if column is full[-1] else 2
        return 2 <= column.kinds <= most

    found = [c for c in named if repeats(c) or not c.numeric] or list(filter(repeats, full))
    words = [column for column in found if not column.numeric]
    if words and full[-1].numeric and full[-1].kinds > 2:  # a rating at the end is a feature
        found = [column for column in found if column is not full[-1]]
    if not found or (not words and found[-1].kinds > 2):
        found = [
            column for column in possible if not column.numeric and column.kinds < len(column.cells)
        ] or found
    found = found or [column for column in full if not column.numeric]
    if len(found) == 1:
        return found[0]
    if found and found[-1] is full[-1]:
        # Last is where labels usually go, unless another column has a better claim.
        last, rivals = found[-1], found[:-1]
        fewer = any(r.kinds == 2 < last.kinds and r.numeric <= last.numeric for r in rivals)
        if not fewer and not (last.numeric and rivals[0] is full[0] and not rivals[0].numeric):
            return last
    raise InputError("table.which_label", names=listed_names(found or columns))


def why_not_a_feature(column: Column, layout: Layout, label: str) -> str | None:
    if column.fixed_role == "feature":
        return None
    if column.sparse and (not (column.named and column.numeric) or NOTE_NAME.fullmatch(column.name)):
        return "sparse"
    if not column.numeric:
        return "text"
    if column is layout.columns[0] and all(cell.rstrip(".").isdecimal() for cell in column.cells):
        numbers = [int(cell.rstrip(".")) for cell in column.cells]
        others = sum(c.numeric and c.name != label for c in layout.columns[1:])
        counting = len(numbers) >= 5 and numbers in (list(range(s, len(numbers) + s)) for s in (0, 1))
        index = layout.has_header and not column.named and len(set(numbers)) == len(numbers)
        # Hours 1 to 10 may be a real feature, so a named column goes only if two others remain.
        if (counting or index) and others > column.named:
            return "id"
        if others and not column.named and _look_like_ids(numbers):
            return "maybe_id"
    return "id" if ID_NAME.fullmatch(column.name) else None


def _typed(positions: list[int]) -> str:
    """Rising positions, as a user could type them."""
    if len(positions) > 4 and positions[-1] - positions[0] == len(positions) - 1:
        return f"range({positions[0]}, {positions[-1] + 1})"
    return str(positions)


def _look_like_ids(numbers: list[int]) -> bool:
    """A run with no gap, or long numbers that seldom repeat and are not round as prices are.

    Nothing can tell these from years or populations, so the user is asked.
    """
    low, high, distinct = min(numbers), max(numbers), len(set(numbers))
    if 5 <= len(numbers) == distinct == high - low + 1 and (low <= 1 or low >= 100):
        return True
    long = sum(number >= 10_000 and number % 100 != 0 for number in numbers)
    return 2 * long > len(numbers) and distinct >= 0.8 * len(numbers)


def make_table(
    layout: Layout,
    label: Any = None,
    features: Any = None,
    decimal: str | None = None,
    missing: str = "refuse",
) -> Table:
    if isinstance(features, slice):
        features = range(len(layout.columns))[features]
    elif features is not None and np.ndim(features) == 0 and not isinstance(features, set):
        features = [features]
    chosen = None if features is None else list(dict.fromkeys(find(layout, f) for f in features))
    others = [c for c in layout.columns if c not in (chosen or ())] or layout.columns
    target = likely_label(others) if label is None else find(layout, label)
    reasons = {c.name: why_not_a_feature(c, layout, target.name) for c in others if c is not target}
    if chosen is not None:  # a text could have been chosen too
        reasons = {name: None if why == "text" else why for name, why in reasons.items()}
    else:
        chosen = [c for c in others if c is not target and not reasons[c.name]]
        if "maybe_id" in reasons.values():
            positions = [layout.columns.index(column) for column in chosen]
            raise InputError(
                "table.maybe_id",
                value=layout.columns[0].cells[0],
                without=_typed(positions),
                including=_typed([0, *positions]),
            )
    if target in chosen:
        raise InputError("table.label_as_feature", column=target.name)
    if not chosen:
        raise InputError(
            "table.no_features", names=listed_names([c for c in layout.columns if c is not target])
        )
    names = tuple(column.name for column in chosen)
    left = [
        say(f"table.why_{why or 'unchosen'}", name=brief(n)) for n, why in reasons.items() if n not in names
    ]
    gaps = rows_with_gaps(layout, chosen, target, missing)
    dropped, rows = tuple(layout.lines[row] for row in gaps), len(layout.lines)
    if gaps:
        places = [layout.columns.index(column) for column in (*chosen, target)]
        layout = without_rows(layout, gaps)
        *chosen, target = (layout.columns[place] for place in places)
    notes = [
        *([say("table.dropped", count=len(gaps), rows=rows, lines=listed(dropped, 50))] if gaps else []),
        *([] if layout.has_header else [say("table.no_header")]),
        *([say("table.left_out", columns=listed(left, 50))] if left else []),
        *([say("table.skipped", lines=listed(layout.skipped, 50))] if layout.skipped else []),
        *(note for column in (*chosen, target) if not column.numeric for note in respelling_note(column)),
        *(_counts_note(column) for column in chosen if not column.numeric),
    ]
    numbers = iter(_numbers(layout, [column for column in chosen if column.numeric], decimal).T)
    found: dict[str, Any] = {}
    for column in chosen:
        found |= {column.name: next(numbers)} if column.numeric else _one_for_each_value(layout, column)
    X, y = np.column_stack(list(found.values())), labels_of(layout, target)
    return Table(X, y, tuple(found), None, target.name, tuple(notes), layout.has_header, dropped)


def _counts_note(column: Column) -> str:
    """A value that has only a row or two is often a misspelling."""
    counts = Counter(map(column.spellings.get, column.cells)).most_common()
    each = (f"{brief(value)} ({count:,})" for value, count in counts)
    return say("table.values", name=brief(column.name, 60), counts=listed(each, MOST_VALUES))


def _one_for_each_value(layout: Layout, column: Column) -> dict[str, NDArray[np.float64]]:
    """A text column as columns of 0 and 1."""
    if column.kinds > MOST_VALUES or len(column.cells) == column.kinds > 10:
        raise InputError("table.many_values", column=column.name, count=column.kinds, most=MOST_VALUES)
    _refuse_doubtful_spellings(layout, column)
    values = np.array([column.spellings[cell] for cell in column.cells], dtype=object)
    return {
        f"{column.name}{IS}{value}": (values == value).astype(float) for value in sorted_labels(set(values))
    }


def _numbers(layout: Layout, chosen: list[Column], decimal: str | None) -> NDArray[np.float64]:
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

    for column in chosen:  # 8 among 7.5% and 2% could be 8% or 800%
        if any(cell.endswith("%") for cell in column.cells):
            for line, cell in zip(layout.lines, column.cells, strict=True):
                if not cell.endswith("%") and any(readings(cell).values()):
                    raise InputError("table.percent", line=line, column=column.name, value=cell)
        _refuse_mixed_currencies(layout, column)
    X = np.empty((len(layout.lines), len(chosen)))
    for c, cells in enumerate(bare):
        X[:, c] = plain_values(cells)
    read = lru_cache(10_000)(readings)
    rows, columns = np.isnan(X).nonzero()
    for r, c in zip(rows.tolist(), columns.tolist(), strict=True):
        found = read(cell := bare[c][r])
        if len(values := set(found.values())) == 1:
            X[r, c] = values.pop()
        elif found and (mark := decimal or mark_for(c, cell)):
            X[r, c] = found[mark]
        else:
            problem = "decimal" if found else "text"
            place = {"line": layout.lines[r], "column": chosen[c].name}
            raise InputError(f"table.{problem}", value=brief(chosen[c].cells[r], 60), **place)
    return X


def _refuse_mixed_currencies(layout: Layout, column: Column) -> None:
    signs = list(dict.fromkeys(CURRENCY.findall("".join(column.cells))))
    if len(signs) > 1:
        row = next(row for row, cell in enumerate(column.cells) if signs[1] in cell)
        raise InputError("table.currencies", line=layout.lines[row], column=column.name, signs=listed(signs))


def labels_of(layout: Layout, column: Column) -> NDArray[Any]:
    """Numbers if every label is one, so that 1 and 1.0 are one class; otherwise the cleaned text."""
    distinct, gaps = dict.fromkeys(column.cells), gap_marks(column, holds_classes=True)
    for label in distinct:
        if label in gaps:
            place = {"line": layout.lines[column.cells.index(label)], "column": column.name}
            raise InputError("table.no_label" if label else "table.empty", value=label, **place)
        if len(label) > 200:  # NumPy would make room for this length in every row
            raise InputError(
                "table.which_label", names=listed_names([c for c in layout.columns if c is not column])
            )
    values = {label: next(iter(readings(label).values()), None) for label in distinct}
    if None in values.values():
        _refuse_doubtful_spellings(layout, column)
        return np.array([column.spellings[label] for label in column.cells])
    y = np.array([values[label] for label in column.cells])
    return y.astype(int) if (y % 1 == 0).all() and np.abs(y).max() < 2**53 else y


def _refuse_doubtful_spellings(layout: Layout, column: Column) -> None:
    """Yes and yes are one class. But A and a may be two, and so may AA, Aa and aa."""
    first: dict[str, str] = {}
    for label, usual in column.spellings.items():
        other = first.setdefault(usual, label)
        if label != other and (len(plain_spelling(label)) == 1 or column.kinds == 1):
            line = layout.lines[column.cells.index(label)]
            raise InputError("table.two_spellings", line=line, value=label, other=other)


def respelling_note(column: Column) -> list[str]:
    changes = [
        f"{brief(label)} → {brief(usual)}" for label, usual in column.spellings.items() if label != usual
    ]
    return [say("table.respelt", changes=listed(changes))] if changes else []


def listed_names(columns: Sequence[Column]) -> str:
    return listed((repr(brief(column.name, 60)) for column in columns), 30)
