"""A file's bytes as grids of cleaned cells, each row with its line number."""

import csv
import io
import re
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from perceptron_nb.base.messages import InputError
from perceptron_nb.data.table import MOST_BYTES
from perceptron_nb.data.table.numerals import readings, without_unit
from perceptron_nb.data.text import clean, decode

MOST_UNPACKED = 40_000_000
MOST_CELLS = 1_000_000
SEPARATORS = "\t;|, "  # a space stands for any run of spaces and tabs
SVMLIGHT_LINE = re.compile(r"[+-]?[\d.]+(\s+(\d+|qid):[\d.eE+-]+)+\s*(#.*)?")
_DAMAGED = BadZipFile, zlib.error, LookupError, ValueError, TypeError, SyntaxError, OSError, RuntimeError


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # without the blank ones
    separator: str = ""  # none for a workbook or svmlight
    svmlight: bool = False


def too_big() -> InputError:
    return InputError(
        "table.too_big", megabytes=MOST_BYTES // 10**6, unpacked=MOST_UNPACKED // 10**6, cells=MOST_CELLS
    )


def file_content(path: str | Path) -> bytes:
    """Only enough of a file that is too large to show that it is."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, TypeError) as error:
        raise InputError("table.unreadable", name=path, reason=getattr(error, "strerror", error)) from None


def grids(content: bytes | None, split: Callable[[list[str]], Grid] | None = None) -> dict[str, Grid]:
    """A workbook's visible sheets by name, or a text file's one grid under the name "".

    `split` takes the place of the rules for a text file of numbers. None stands for too much content.
    """
    if content is None or len(content) > MOST_BYTES:
        raise too_big()
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    if (text := decode(content)) is None or "\0" in text:
        raise InputError("table.not_text")
    return {"": (split or _numbers_grid)(io.StringIO(text, newline=None).readlines())}


def _numbers_grid(lines: list[str]) -> Grid:
    if any(SVMLIGHT_LINE.fullmatch(line.strip()) for line in lines[:50]):
        return Grid(kept_rows(_svmlight(lines)), svmlight=True)
    separator = _numbers_separator(lines)
    if separator == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    return Grid(kept_rows(split_rows(lines, separator, _swallows_rows)), separator)


def _numbers_separator(lines: list[str]) -> str:
    """Of those that leave some numbers whole, the one that gives the most rows of one width."""
    sample = islice((line[:5000] for line in lines if line.strip() and not line.startswith("#")), 100)
    # Quotes are taken out line by line, so that a broken one cannot hide the separator.
    plain = [re.sub(r'"([^"]*)"', lambda cell: "1" if readings(cell[1]) else "x", line) for line in sample]

    def merit(separator: str) -> tuple[bool, int, int]:
        rows = [line.split(None if separator == " " else separator) for line in plain]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return False, 0, 0
        width, even_rows = widths.most_common(1)[0]
        columns = zip(*(map(clean, row) for row in rows if len(row) == width), strict=True)
        numbers = sum(bool(readings(cell)) for column in columns for cell in without_unit(column))
        return numbers > 0, even_rows, numbers

    return max(SEPARATORS, key=merit)


def kept_rows(rows: Iterable[Row]) -> list[Row]:
    kept, widest = [], 0
    cleaned = lru_cache(50_000)(clean)  # most cells are repeats
    for line, cells in rows:
        cells = list(map(cleaned, cells))
        if any(cells):
            kept.append(Row(line, cells))
            widest = max(widest, len(cells))
            if len(kept) * widest > MOST_CELLS:
                raise too_big()
    return kept


def split_rows(
    lines: list[str], separator: str, swallows: Callable[..., bool], strict: bool = False
) -> Iterator[Row]:
    """`swallows` tells whether a row that spans lines comes of a quote that was never closed."""
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            spanned = lines[line - 1 : reader.line_num]
            if len(spanned) > 1 and swallows(spanned, cells, separator):
                raise csv.Error
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("table.quote", line=line) from None


def _swallows_rows(spanned: list[str], cells: list[str], separator: str) -> bool:
    """Whether the lines have an unpaired quote, or what look like whole rows inside a cell."""
    unpaired = "".join(spanned).count('"') % 2 == 1
    inside = (part.split(separator) for cell in cells for part in cell.split("\n")[1:])
    return unpaired or any(len(part) >= len(cells) and any(map(readings, part)) for part in inside)


def _svmlight(lines: list[str]) -> Iterator[Row]:
    examples: list[tuple[int, str, dict[int, str]]] = []
    for number, line in enumerate(lines, start=1):
        label, *pairs = line.partition("#")[0].split() or [""]
        values: dict[int, str] = {}
        for pair in pairs:
            index, colon, value = pair.partition(":")
            if index != "qid":
                if not (colon and index.isdecimal() and len(index) < 10) or int(index) in values:
                    raise InputError("table.svmlight", line=number, value=pair)
                values[int(index)] = value
        if label:
            examples.append((number, label, values))
    used = {index for _, _, values in examples for index in values}
    indices = range(min(1, *used), max(used) + 1) if used else range(0)
    if len(indices) * len(examples) > MOST_CELLS:
        raise too_big()
    yield Row(0, [*(f"x{index}" for index in indices), "label"])
    for number, label, values in examples:
        yield Row(number, [*(values.get(index, "0") for index in indices), label])


def _workbook(content: bytes) -> dict[str, Grid]:
    from openpyxl import load_workbook

    budget = 3 * MOST_CELLS  # for all the sheets, blank cells included

    def rows(sheet: Any) -> Iterator[Row]:
        nonlocal budget
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            if (budget := budget - len(values) - 1) < 0:
                raise too_big()
            yield Row(line, ["" if value is None else str(value) for value in values])

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > MOST_UNPACKED:
            raise too_big()
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return {s.title: Grid(kept_rows(rows(s))) for s in book.worksheets if s.sheet_state == "visible"}
    except InputError:
        raise
    except _DAMAGED:
        raise InputError("table.not_text") from None
