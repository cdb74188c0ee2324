"""An LMS's own grading sheet: Moodle's offline worksheet, or Canvas's gradebook export.

Moodle translates its headings, so its columns are found by their shape.
"""

import csv
import io
import re
import statistics
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import listed
from perceptron_nb.data.table.files import file_content
from perceptron_nb.data.text import clean, decode
from perceptron_nb.homework.marking.sheet import number

_PARTICIPANT = re.compile(r"(\D{3,})\d+")
_DATE = re.compile(r"-|(?=.*\d{4})(?=.*\d[:.h]\d\d).{8,80}")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_HOMEWORK = r"(hw|homework|assignment|การบ้าน|งาน)\D{0,10}0?"


@dataclass(frozen=True)
class Worksheet:
    rows: list[list[str]]  # as they came, with the headings first
    separator: str = ","
    grade_heading: str = ""  # where the teacher has named the column
    comment_heading: str = ""

    @cached_property
    def headings(self) -> list[str]:
        return [clean(heading) for heading in self.rows[0]]

    @cached_property
    def lms(self) -> str:
        """Nothing, if it is some other table."""
        if len(self.rows) < 2:
            return ""
        opens_so = self.headings[:2] == ["Student", "ID"] or self.headings[:3] == [
            "LastName",
            "FirstName",
            "ID",
        ]
        if opens_so and "Section" in self.headings:
            return "canvas"
        words = {found and found[1] for found in map(_PARTICIPANT.fullmatch, self._cells(0))}
        shaped = len(words) == 1 and None not in words and self._dates and self._maximum is not None
        return "moodle" if shaped or self.headings[0] == "Identifier" else ""

    @cached_property
    def students(self) -> dict[str, list[str]]:
        """Each student's row, by the LMS's own number."""
        return {self.number_of(row): row for row in self.rows[1:] if self.number_of(row)}

    def number_of(self, row: Sequence[str]) -> str:
        """Canvas heads it "ID". Moodle's is in "Participant 501", and differs for each assignment."""
        cell = row[self.headings.index("ID") if self.lms == "canvas" else 0]
        return digits[0] if (digits := re.search(r"\d+$", cell.strip())) else ""

    def names_without(self, known: Collection[str]) -> dict[str, str]:
        """Of the students whose numbers are not among these. An anonymous one is "Participant 501"."""
        is_named = self.lms == "moodle" and self.about_students > 2
        return {n: clean(row[1 if is_named else 0]) for n, row in self.students.items() if n not in known}

    @property
    def about_students(self) -> int:
        """How many of the first columns say who a student is."""
        if self.lms == "canvas":
            return self.headings.index("Section") + 1
        return len(self.headings) if self._maximum is None else self._maximum - 1

    def grade_column(self, names: Sequence[str]) -> int:
        """Canvas's has every assignment, so ours is known by the homework's `names`."""
        if self.grade_heading:
            return self._named(self.grade_heading, "--grade-column")
        if self.lms == "moodle":
            if self._maximum is None:
                raise InputError("lms.no_maximum")
            return self._maximum - 1
        titles = {c: found[1] for c, h in enumerate(self.headings) if (found := _ASSIGNMENT.fullmatch(h))}
        ours = [c for c, title in titles.items() if any(_is_called(title, name) for name in names if name)]
        if len(titles) != 1 and len(ours) != 1:
            raise InputError("lms.which_column", option="--grade-column", names=listed(titles.values(), 40))
        return (ours or list(titles))[0]

    def comment_column(self) -> int | None:
        if self.comment_heading:
            return self._named(self.comment_heading, "--comment-column")
        if "Feedback comments" in self.headings:
            return self.headings.index("Feedback comments")
        has_more = self.lms == "moodle" and self._dates and self._dates[-1] + 1 < len(self.headings)
        return self._dates[-1] + 1 if has_more else None

    def maximum(self, column: int) -> str:
        """The most that the LMS gives, as it writes it. Nothing, if it does not say."""
        if self.lms == "moodle":
            return "" if self._maximum is None else self.rows[1][self._maximum]
        others = (row for row in self.rows[1:4] if row not in self.students.values())
        return next((row[column] for row in others if number(row[column]) is not None), "")

    def lateness(self, lms_number: str) -> str:
        """Moodle's status reads like "Submitted - 2 days 3 hours late - Graded". A date is an extension."""
        cells = self.students.get(lms_number, [])[2 : self.about_students] if self.lms == "moodle" else []
        parts = (part for cell in cells for part in cell.split(" - ")[1:])
        return next(
            (part for part in parts if re.search(r"\d+ ?[^\W\d]", part) and not _DATE.fullmatch(part)), ""
        )

    def _named(self, heading: str, option: str) -> int:
        for c, found in enumerate(self.headings):
            if clean(heading).casefold() in (found.casefold(), _ASSIGNMENT.sub(r"\1", found).casefold()):
                return c
        raise InputError("lms.which_column", option=option, names=listed(self.headings, 40))

    def _cells(self, column: int) -> list[str]:
        return [clean(row[column]) for row in self.rows[1:]]

    @cached_property
    def _dates(self) -> list[int]:
        return [c for c in range(len(self.headings)) if all(map(_DATE.fullmatch, self._cells(c)))]

    @cached_property
    def _maximum(self) -> int | None:
        """It has one number in every row. The marks are to its left, and the dates start soon after it."""
        end = self._dates[-1] if self._dates else len(self.headings)
        first_date = next((c for c in self._dates if c >= end - 2), end)
        for c in reversed(range(max(2, first_date - 3), first_date)):
            is_fixed = len(set(self._cells(c))) == 1 and re.fullmatch(r"\d{1,4}([.,]\d+)?", self._cells(c)[0])
            if is_fixed and all(not cell or number(cell) is not None for cell in self._cells(c - 1)):
                return c
        return None


def _is_called(title: str, name: str) -> bool:
    """hw3 may be "Homework 3: margins" or "การบ้านชุดที่ 3". Any other name must be the whole title."""
    if numbered := re.fullmatch(r"hw(\d+)", name):
        return bool(re.search(rf"(?i)(?<![a-z]){_HOMEWORK}{numbered[1]}(?!\d)", title))
    return title.casefold() == name.casefold()


def read_worksheet(path: Path) -> Worksheet | None:
    text = decode(file_content(path)) or ""
    for separator in ",;\t":
        with suppress(csv.Error):
            lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            rows = [row for row in lines if "".join(row).strip()]
            width = max(map(len, rows), default=0)
            rows = [row + [""] * (width - len(row)) for row in rows]
            if (whole := Worksheet(rows, separator)).lms == "canvas":
                return whole
            if (moodle := Worksheet(_only_participants(rows), separator)).lms == "moodle":
                return moodle
    return None


def _only_participants(rows: list[list[str]]) -> list[list[str]]:
    """Moodle's rows under their headings, without a title or an average that the teacher has added."""
    words = [found and found[1] for found in (_PARTICIPANT.fullmatch(clean(row[0])) for row in rows)]
    usual = statistics.mode([word for word in words if word] or [""])
    places = [place for place, word in enumerate(words) if word == usual]
    return [rows[place] for place in (places[0] - 1, *places)] if places and places[0] else []
