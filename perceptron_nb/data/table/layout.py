"""Finding the table in a grid: its header, its examples, and the titles and notes around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_nb.data.table.files import Grid, Row
from perceptron_nb.data.table.numerals import readings, without_unit
from perceptron_nb.messages import InputError, say

LABEL_NAME = re.compile(
    r"(?i)(label|class|target|category|species|kind|type|outcome|result|y)s?|(ชนิด|ประเภท|คลาส|ป้ายกำกับ|กลุ่ม|ผล|ผลลัพธ์|เฉลย)"
)
TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|mean|average|รวม|ผลรวม|รวมทั้ง(หมด|สิ้น)|ยอดรวม|(ค่า)?เฉลี่ย):?")
NO_VALUE = re.compile(r"(?i)na|n/a|nan|null|\?|#.*[!?]|#n/a")
SAMPLE = 500  # the rows that decide what kind a column is


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[str]
    named: bool = True

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numeric(self) -> bool:
        values = [cell for cell in self.filled[:SAMPLE] if not NO_VALUE.fullmatch(cell) and cell != "-"]
        return 0 < len(values) <= 2 * sum(bool(readings(cell)) for cell in without_unit(values))

    @property
    def sparse(self) -> bool:
        return 2 * len(self.filled) < len(self.cells)


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    lines: list[int]  # of the examples
    skipped: list[int]
    has_header: bool
    separator: str


def find_layout(grid: Grid, header: bool | None = None) -> Layout:
    """`header` says whether the first full row names the columns; by default its cells decide."""
    shape = _Shape(grid)
    rows = shape.rows
    at = shape.header_at(header)
    names = None if at is None else shape.header_cells(rows[at])
    body = [
        row for row in rows[0 if at is None else at + 1 :] if row.cells != names and not shape.is_comment(row)
    ]
    first = next(
        (i for i, row in enumerate(body) if not shape.is_note(row, under_header=at is not None)), len(body)
    )
    last = len(body)
    while last > first and (shape.is_note(body[last - 1]) or shape.is_total(body[last - 1])):
        last -= 1
    body = body[first:last]
    if not body:
        raise InputError("table.no_data")
    width = max(shape.width, len(names or ())) if at is None else len(names or ())
    for line, cells in body:
        for column in (c for c in range(width, len(cells)) if cells[c]):
            raise InputError("table.extra", line=line, column=column + 1, value=cells[column])
        if grid.separator == " " and len(cells) < width:
            raise InputError("table.short", line=line, found=len(cells), needed=width)
    columns, seen = [], Counter[str]()
    for c in range(width):
        given, cells = names[c] if names else "", [_cell(row, c) for row in body]
        if any(cells) or given:
            seen[name := given or say("table.column", number=c + 1)] += 1
            columns.append(Column(name if seen[name] == 1 else f"{name} ({seen[name]})", cells, bool(given)))
    lines = [row.line for row in body]
    skipped = {row.line for row in rows} - {*lines} - ({rows[at].line} if at is not None else set())
    return Layout(columns, lines, sorted(skipped), at is not None, grid.separator)


def _cell(row: Row, c: int) -> str:
    return row.cells[c] if c < len(row.cells) else ""


class _Shape:
    """What a typical row looks like, so that titles, the header and notes stand out from it."""

    def __init__(self, grid: Grid) -> None:
        self.rows, self.separator = grid.rows, grid.separator
        wide = [
            row for row in self.rows if sum(map(bool, row.cells)) > 1 and not row.cells[0].startswith("# ")
        ]
        typical = [
            row for row in wide[:SAMPLE] if any(cell[:1].isdigit() or readings(cell) for cell in row.cells)
        ]
        if not typical:
            raise InputError("table.no_data")
        self.width = Counter(len(row.cells) for row in reversed(typical)).most_common(1)[0][0]
        columns = [Column("", [_cell(row, c) for row in typical]) for c in range(self.width)]
        self.used = [c for c, column in enumerate(columns) if not column.sparse]
        self.numeric = [c for c in self.used if columns[c].numeric]
        if not self.numeric or len(self.used) < 2:
            raise InputError("table.no_data")
        # Labels are words or, failing that, in the last column. They repeat; names and notes do not.
        self.counts = {
            c: Counter(_cell(row, c) for row in self.rows)
            for c in [c for c in self.used if c not in self.numeric] or self.used[-1:]
        }

    def header_at(self, header: bool | None) -> int | None:
        if header is False:
            return None
        for i, row in enumerate(self.rows):
            cells = self.header_cells(row)
            full = sum(bool(_cell(Row(0, cells), c)) for c in self.used) >= max(2, len(self.used) - 1)
            if not full or (self.separator == " " and len(cells) != self.width):
                if self._has_label(row) and self._numbers(row):
                    return None
                continue
            following = self.rows[i + 1 : i + 2]
            if not header and any(self._is_better_header(below, row) for below in following):
                continue
            if header or self._names_columns(Row(row.line, cells)):
                return i
            if self._has_label(row) or all(_cell(row, c) for c in self.used):
                return None
        return None

    def header_cells(self, row: Row) -> list[str]:
        """Without the comment mark that NumPy writes, and with the corner that R leaves out."""
        cells = row.cells
        if cells[0] == "#" and len(cells) > self.width:
            cells = cells[1:]
        cells = [cells[0].removeprefix("# "), *cells[1:]]
        numbered = [r.cells[0] for r in self.rows[1:4]] == ["1", "2", "3"]
        corner = numbered and row is self.rows[0] and len(cells) == self.width - 1 == self.used[-1]
        return ["", *cells] if corner else cells

    def is_comment(self, row: Row) -> bool:
        return (
            row.cells[0].startswith("#")
            and not self._has_label(row)
            and len(self._numbers(row)) < len(self.numeric)
        )

    def is_note(self, row: Row, under_header: bool = False) -> bool:
        """A title, a footnote or, under the header, a row of units: no label, and no numbers in place."""
        if self.separator == " " and len(row.cells) != self.width:
            return not self._has_label(row) and 2 * sum(bool(readings(c)) for c in row.cells) < len(row.cells)
        few = sum(map(bool, row.cells)) <= max(1, len(self.used) - 1)
        return (under_header or few) and not self._numbers(row) and not self._has_label(row)

    def is_total(self, row: Row) -> bool:
        return any(map(TOTAL.fullmatch, row.cells)) and not self._has_label(row)

    def _numbers(self, row: Row) -> list[int]:
        return [c for c in self.numeric if readings(without_unit([_cell(row, c)])[0])]

    def _has_label(self, row: Row) -> bool:
        return any(_cell(row, c) and counts[_cell(row, c)] > 1 for c, counts in self.counts.items())

    def _is_better_header(self, below: Row, row: Row) -> bool:
        """A title with commas in it, or a row of group names, sits on a fuller row of names."""
        filled, filled_below = (sum(bool(_cell(r, c)) for c in self.used) for r in (row, below))
        return filled_below > filled and not self._numbers(below) and not self._has_label(below)

    def _names_columns(self, row: Row) -> bool:
        numbers = self._numbers(row)
        words = [c for c in self.numeric if _cell(row, c) and c not in numbers]
        if words and not numbers:
            return not self._has_label(row) or self.rows.count(row) < [r.cells for r in self.rows].count(
                row.cells
            )
        if self._has_label(row) or not all(_cell(row, c) for c in self.used):
            return False
        if words or any(LABEL_NAME.fullmatch(_cell(row, c)) for c in self.counts):
            return True
        for c, counts in self.counts.items():  # numbers, such as years, can be names too
            if sum(count > 1 for value, count in counts.items() if value) == 2 and len(counts) <= 4:
                raise InputError("table.header", line=row.line, value=_cell(row, c))
        return False
