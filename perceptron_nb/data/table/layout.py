"""Finding the table in a grid: its header, its examples, and the titles and notes around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_nb.base.labels import plain_spelling
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.data.table.files import Grid, Row
from perceptron_nb.data.table.numerals import UNIT, readings

LABEL_NAME = re.compile(
    r"(?i)(label|class|target|category|species|kind|type|outcome|result|y)s?|(ชนิด|ประเภท|คลาส|ป้ายกำกับ|กลุ่ม|ผล|ผลลัพธ์|เฉลย)"
)
TOTAL = re.compile(r"(?i)((grand |sub)?totals?|รวม|ผลรวม|รวมทั้ง(หมด|สิ้น)|ยอดรวม):?")
STATISTIC = re.compile(
    r"(?i)(sum|mean|average|avg|median|s\.?d\.?|std|stdev|min|max|count"
    r"|(ค่า)?(เฉลี่ย|สูงสุด|ต่ำสุด)|มัธยฐาน|ส่วนเบี่ยงเบน.*):?"
)
NO_VALUE = re.compile(r"(?i)na|n/a|nan|null|\?|#.*[!?]|#n/a")
SAMPLE = 500  # the rows that decide what kind a column is


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]
    named: bool = True
    fixed_role: str | None = None  # "label" or "feature", where the file's format says so

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numeric(self) -> bool:
        values = [cell for cell in self.filled[:SAMPLE] if not NO_VALUE.fullmatch(cell) and cell != "-"]
        return 0 < len(values) <= 2 * sum(map(_is_number, values))

    @cached_property
    def spellings(self) -> dict[str, str]:
        """For each value, one spelling for all that differ from it only in capitals or a closing full stop.

        It is the commonest, unless that leaves a mixture like Yes and no, which sorts the other way round.
        """
        usual: dict[str, str] = {}
        values = [value for value, _ in Counter(self.filled).most_common()]
        for value in values:
            usual.setdefault(plain_spelling(value), value)
        if len(usual) < len(values) and len({value.islower() for value in usual.values()}) > 1:
            return {value: plain_spelling(value) for value in values}
        return {value: usual[plain_spelling(value)] for value in values}

    @cached_property
    def kinds(self) -> int:
        """The number of different values, where 1 and 1.0 are the same, and so are Yes and yes."""
        distinct = set(self.filled) if self.numeric else set(self.spellings.values())
        return len(
            distinct if len(distinct) > 50 else {min(readings(v).values(), default=v) for v in distinct}
        )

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
    """`header` says whether the table has a row of names; by default its cells decide."""
    if grid.svmlight:
        return _svmlight_layout(grid)
    shape = _Shape(grid)
    heading, start = shape.opening(header)
    names = shape.header_cells(heading) if heading else []
    body = [row for row in grid.rows[start:] if row.cells != names and not shape.is_comment(row)]
    while body and (shape.is_note(body[-1]) or shape.is_summary(body[-1])):
        body.pop()
    if not body:
        raise InputError("table.no_data")
    # In a text file a cell past the end means that a row has slipped. In a workbook it is a side note.
    width = (len(names) or shape.width) if grid.separator else max(len(row.cells) for row in body)
    for line, cells in body:
        for column in (c for c in range(width, len(cells)) if cells[c]):
            raise InputError("table.extra", line=line, column=column + 1, value=cells[column])
        if grid.separator == " " and len(cells) < width:
            raise InputError("table.short", line=line, found=len(cells), needed=width)
    columns, seen = [], Counter[str]()
    for c in range(max(width, len(names))):
        given, cells = _cell(names, c), _down(body, c)
        if any(cells) or given:
            seen[name := given or say("table.column", number=c + 1)] += 1
            columns.append(Column(name if seen[name] == 1 else f"{name} ({seen[name]})", cells, bool(given)))
    lines = [row.line for row in body]
    skipped = {row.line for row in grid.rows if row is not heading} - {*lines}
    return Layout(columns, lines, sorted(skipped), bool(heading), grid.separator)


def plain_layout(names: Sequence[str], rows: Sequence[Row]) -> Layout:
    """For a table whose header is known, and that has nothing but examples below it."""
    if not rows:
        raise InputError("table.no_data")
    columns, seen = [], Counter[str]()
    for c, name in enumerate(names):
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        columns.append(Column(unique, _down(rows, c)))
    return Layout(columns, [row.line for row in rows], [], True, "")


def has_only_words(grid: Grid) -> bool:
    """Whether it is an even table with no column of numbers, which would tell its header from the rest."""
    if len({len(row.cells) for row in grid.rows}) != 1 or len(grid.rows) < 2:
        return False
    return not any(column.numeric for column in plain_layout(grid.rows[0].cells, grid.rows[1:SAMPLE]).columns)


def _svmlight_layout(grid: Grid) -> Layout:
    """The format leaves nothing to guess: `files` has put the names first, and the labels last."""
    heading, *body = grid.rows
    columns = [
        Column(name, [row.cells[c] for row in body], fixed_role="label" if name == "label" else "feature")
        for c, name in enumerate(heading.cells)
    ]
    return Layout(columns, [row.line for row in body], [], True, "")


def _cell(cells: Sequence[str], c: int) -> str:
    return cells[c] if c < len(cells) else ""


def _down(rows: Sequence[Row], c: int) -> list[str]:
    return [cells[c] if c < len(cells) else "" for _line, cells in rows]


class _Shape:
    """What a typical example looks like, so that titles, the header and notes stand out from it."""

    def __init__(self, grid: Grid) -> None:
        self.rows, self.separator = grid.rows, grid.separator
        wide = (row.cells for row in self.rows[:SAMPLE] if sum(map(bool, row.cells)) > 1)
        typical = [cells for cells in wide if not cells[0].startswith("# ") and any(map(_is_number, cells))]
        if not typical:
            raise InputError("table.no_data")
        self.width = Counter(map(len, reversed(typical))).most_common(1)[0][0]
        columns = [Column("", [_cell(cells, c) for cells in typical]) for c in range(self.width)]
        self.used = [c for c, column in enumerate(columns) if not column.sparse]
        self.numeric = [c for c in self.used if columns[c].numeric]
        if not self.numeric or len(self.used) < 2:
            raise InputError("table.no_data")
        # A label is a word, one of two numbers, or in the last column. It repeats; names and notes do not.
        counts = {c: Counter(_down(self.rows, c)) for c in self.used}
        self.labels = {c: {v for v, times in counts[c].items() if times > 1} - {"", "-"} for c in self.used}
        self.label_columns = [
            c for c in self.used if c not in self.numeric or (len(self.labels[c]) == 2 and len(counts[c]) < 6)
        ] or self.used[-1:]

    def opening(self, header: bool | None) -> tuple[Row | None, int]:
        """The header row, if there is one, and the position of the first example."""
        start = next((i for i, row in enumerate(self.rows) if self._is_example(row.cells)), None)
        if start is None:
            raise InputError("table.no_data")
        # Of the rows above, the header is the fullest: a title is shorter, or else further up.
        above = [row for row in reversed(self.rows[:start]) if self._could_be_header(row)]
        heading = max(above, key=lambda row: self._filled(self.header_cells(row)), default=None)
        if heading and self._filled(self.header_cells(heading)) == len(self.used):
            return (None, self.rows.index(heading)) if header is False else (heading, start)
        if header is False:
            return None, start
        if self._numbers_are_names(self.rows[start]) if header is None else not heading:
            return self.rows[start], start + 1
        return heading, start

    def header_cells(self, row: Row) -> list[str]:
        """Without the comment mark that NumPy writes, and with the corner that R leaves out."""
        cells = row.cells[row.cells[0] == "#" and len(row.cells) > self.width :]
        cells = [cells[0].removeprefix("# "), *cells[1:]]
        if row is self.rows[0] and cells[0] != "#" and len(cells) == self.width - 1 == self.used[-1]:
            first = [below.cells[0] for below in self.rows[1:]]
            if len(set(first)) == len(first) and (
                self.separator in (" ", "\t") or first[:3] == ["1", "2", "3"]
            ):
                return ["", *cells]
        return cells

    def is_comment(self, row: Row) -> bool:
        return row.cells[0].startswith("#") and not self._is_example(row.cells)

    def is_note(self, row: Row) -> bool:
        """A footnote: no label, and no numbers in place."""
        cells = row.cells
        if self._has_label(cells) or self._wrong_separator(cells):
            return False
        if self.separator == " " and len(cells) != self.width:
            return 2 * sum(map(_is_number, cells)) < len(cells)
        return sum(map(bool, cells)) < len(self.used) and not self._numbers(cells)

    def is_summary(self, row: Row) -> bool:
        """A total or a mean. "Mean" can also be a student's nickname, but then the row has a label."""
        return any(
            cell not in self.labels.get(c, ())
            and (
                TOTAL.fullmatch(cell)
                or (STATISTIC.fullmatch(cell) and (c in self.numeric or not self._has_label(row.cells)))
            )
            for c, cell in enumerate(row.cells)
        )

    def _filled(self, cells: list[str]) -> int:
        return sum(bool(_cell(cells, c)) for c in self.used)

    def _numbers(self, cells: list[str]) -> list[str]:
        return [cell for c in self.numeric if _is_number(cell := _cell(cells, c))]

    def _has_label(self, cells: list[str]) -> bool:
        return any(_cell(cells, c) in self.labels[c] for c in self.label_columns)

    def _wrong_separator(self, cells: list[str]) -> bool:
        parts = re.split(r"[\s;,|]+", cells[0])
        return (
            not any(cells[1:])
            and len(parts) == len(self.used)
            and len(self._numbers(parts)) == len(self.numeric)
        )

    def _is_example(self, cells: list[str]) -> bool:
        """Whether a row is an example, even a damaged one."""
        if self._wrong_separator(cells):
            return True
        if (self.separator == " " and len(cells) != self.width) or cells[0].startswith("# "):
            return self._has_label(cells) and bool(self._numbers(cells))
        numbers = self._numbers(cells)
        words = {cell for c in self.numeric if (cell := _cell(cells, c)) and cell not in numbers}
        if len(numbers) == len(self.numeric) or any(map(NO_VALUE.fullmatch, words)):
            return self._filled(cells) > 1
        if self._has_label(cells):  # though a column may be named after one of its classes
            return bool(numbers) or (len(words) < 2 and [row.cells for row in self.rows].count(cells) == 1)
        return self._filled(cells) > 1 and not all(map(str.isdecimal, numbers))

    def _could_be_header(self, row: Row) -> bool:
        cells = self.header_cells(row)
        units = (
            all(UNIT.fullmatch(_cell(cells, c).strip("()[]")) for c in self.numeric)
            and row is not self.rows[0]
        )
        if units or (self.separator == " " and len(cells) != self.width):
            return False
        is_comment = row.cells[0].startswith("# ") and len(cells) != self.width
        return not is_comment and self._filled(cells) >= max(2, len(self.used) - 1)

    def _numbers_are_names(self, row: Row) -> bool:
        """Years, or pandas' 0, 1, 2, can name columns. Only the cell above the labels gives them away."""
        cells = row.cells
        if any(
            LABEL_NAME.fullmatch(cell) and cell not in self.labels.get(c, ()) for c, cell in enumerate(cells)
        ):
            return True
        if not self._has_label(cells) and all(map(str.isdecimal, self._numbers(cells))):
            for c in self.label_columns:
                if len(self.labels[c]) == 2 and _cell(cells, c) and self._filled(cells) == len(self.used):
                    raise InputError("table.header", line=row.line, value=_cell(cells, c))
        return False


def _is_number(cell: str) -> bool:
    return bool(readings(UNIT.sub("", cell)))
