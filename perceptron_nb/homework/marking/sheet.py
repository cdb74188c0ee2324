"""grades.csv as a file that spreadsheets open, change in their own ways, and save."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from pathlib import Path

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.data.text import decode

Row = dict[str, str]
SHEET = "grades.csv"
LATE, OTHER_FILES, STAMP = "handed in late", "other files", "row stamp"
_CODE_PAGES = ("cp1252", "cp874")


@dataclass(frozen=True)
class Columns:
    points: Mapping[str, float]  # the most that each question earns
    titles: Sequence[str] = ()  # one of which may head the homework's column in an LMS's sheet

    def named(self, name: str) -> str:
        """A teacher's own question may have taken the name."""
        return f"{name}_" if name in self.points else name

    @property
    def fixed(self) -> list[str]:
        name, adjustment, comment = map(self.named, ("name", "adjustment", "comment"))
        return ["file", "student_id", name, "status", *self.points, adjustment, "total", comment]

    def heading(self, found: str, known: Sequence[str]) -> str:
        """`Comment` is `comment`, and a Thai heading is itself even where it was saved as ????."""
        ours = [*self.fixed, LATE, OTHER_FILES, STAMP]
        if found in ours or found in known:
            return found
        tidy = found.strip().casefold()
        alike = [name for name in ours if tidy in (name.casefold(), f"{name}s")]
        return (alike or [name for name in known if found in spellings(name)] or [found])[0]


def as_text(cell: str) -> str:
    """Students' text, marked so that no spreadsheet runs it, whichever separator it splits at."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+@-])", r"\1'", cell)


def number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".").replace("−", "-").replace("–", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None


def spellings(text: str) -> set[str]:
    """A text, and what it reads as after a save in a code page that lacks some of its letters."""
    if text.isascii():
        return {text}
    pages = product(_CODE_PAGES, repeat=2)
    return {text, *(text.encode(saved, "replace").decode(read, "replace") for saved, read in pages)}


def same(cell: str, written: str) -> bool:
    """Allowing for what a spreadsheet does when it saves: 007 becomes 7, and a long ID 6.51E+11."""
    cell, written = (text.strip().removeprefix("'").replace("\r\n", "\n") for text in (cell, written))
    if cell in spellings(written):
        return True
    if re.fullmatch(r"#[A-Z/0]+[?!]|Err:\d+", cell) and written.startswith(tuple("=+-@")):
        return True  # a comment such as "- well done" was taken for a formula
    a, b = number(cell), number(written)
    return a is not None and b is not None and (a == b or ("E+" in cell and abs(a - b) < b / 100))


def read_sheet(out: Path, columns: Columns, known: Sequence[str] = ()) -> list[Row]:
    if not (path := out / SHEET).exists():
        return []
    text = decode(path.read_bytes()) or ""
    separator = max(",;\t", key=text[:5000].partition("status")[0].count)  # by the first headings
    try:
        lines = list(filter(any, csv.reader(io.StringIO(text, newline=""), delimiter=separator)))
    except csv.Error:
        lines = []
    tables = ([columns.heading(name, known) for name in cells] for cells in lines[:10])
    at, header = next(((i, h) for i, h in enumerate(tables) if {"file", "student_id", STAMP} & {*h}), (0, []))
    if not header:
        raise InputError("grade.bad_grades", path=path)
    header += [""] * (max(map(len, lines)) - len(header))
    used = {c for cells in lines[at + 1 :] for c, cell in enumerate(cells) if cell}
    comment = columns.named("comment")
    header = [
        name
        if name == comment or (name and name not in header[:c])
        else f"{name or 'note'}_{c + 1}" * (c in used)
        for c, name in enumerate(header)
    ]
    return [_row(header, cells) for cells in lines[at + 1 :]]


def _row(header: Sequence[str], cells: Sequence[str]) -> Row:
    row: Row = {}
    for name, cell in zip_longest(header, cells, fillvalue=""):
        if name:  # two comment columns make one
            row[name] = "\n".join(dict.fromkeys(filter(None, [row.get(name), cell.strip()])))
    return row


def write_sheet(out: Path, columns: Columns, rows: Sequence[Row]) -> None:
    """The one that it replaces is kept in `.grader`."""
    ours, last = columns.fixed, [OTHER_FILES, STAMP]
    if any(LATE in row for row in rows):
        last.insert(0, LATE)
    theirs = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in ours + last]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*ours, *theirs, *last])
    writer.writeheader()
    writer.writerows(rows)
    path, content = out / SHEET, text.getvalue().encode("utf-8-sig", errors="replace")
    if path.exists():
        if path.read_bytes() == content:
            return
        write_whole(out / ".grader" / f"grades-{path.stat().st_mtime_ns}.csv", path.read_bytes())
    write_whole(path, content)
