"""Who is in the class, from a registrar's list or an LMS's export."""

import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from perceptron_nb.base.messages import InputError
from perceptron_nb.data.table.files import file_content, grids
from perceptron_nb.data.text import clean
from perceptron_nb.homework.marking.worksheet import Worksheet, read_worksheet
from perceptron_nb.homework.trial import student_id

_ID_HEADING = re.compile(
    r"(?i)student.?(id|no\.?|number|code)|id.?number|sis user id|หมายเลข ?id"
    r"|รหัส ?(นิสิต|นักศึกษา|นศ\.?|นักเรียน|ประจำตัว(?!ประชาชน).*)?|เลขประจำตัว(?!ประชาชน).*"
)
_LOGIN_HEADING = re.compile(r"(?i)sis login id|user.?name|e.?mail.*|(ที่อยู่)?อีเม[ลล์]+|ชื่อผู้ใช้")
_NAME_HEADING = re.compile(
    r"(?i)student|(?=.*(name|ชื่อ|สกุล))"
    r"(first|last|full|sur|student|given|family|name|thai|english|th|en|[\s_/()-]"
    r"|ชื่อ|นาม|สกุล|จริง|เต็ม|นิสิต|นักศึกษา|ภาษา|ไทย|อังกฤษ|และ)+"
)
_TITLE = re.compile(r"(?<!\S)(นาย|นางสาว|นาง|น\.ส\.|(?i:mrs?|ms|miss)\b\.?)")
_ID = re.compile(r"[A-Z]{0,3}\d{4,}[A-Z]?")
_ROUNDED = re.compile(r"(?i)\d([.,]\d+)?E\+\d+")
_THAI = re.compile("[ก-ฮ]")


@dataclass(frozen=True)
class Roster:
    names: dict[str, str]  # by student ID
    numbers: dict[str, str]  # student IDs, by the number that the LMS gives each student

    def find(self, typed: str) -> str:
        """The roster's own spelling of an ID, or nothing. A spreadsheet may have taken its leading zeros."""
        return typed if typed in self.names else self._unpadded.get(typed.lstrip("0"), "")

    def updated(self, newer: "Roster", needed: Collection[str]) -> "Roster":
        """The newer one, with those of this that are needed and that it lacks, such as another section."""
        kept = {id_: name for id_, name in self.names.items() if id_ in needed and not newer.called(name)}
        numbers = {number: id_ for number, id_ in self.numbers.items() if id_ in kept or id_ in newer.names}
        return Roster(kept | newer.names, numbers | newer.numbers)

    def called(self, name: str) -> set[str]:
        """Those with just this name, in either order."""
        return self._by_name.get("".join(name_words(name)), set())

    def named_in(self, text: str) -> set[str]:
        """Those whose ID or whole name is somewhere in a file's name."""
        ids = {self.find(token) for token in id_tokens(text) if len(token) > 3} - {""}
        letters = "".join(name_words(text))
        names = [name for name in self._by_name if len(name) > 5 and name in letters]
        return ids or self._by_name.get(max(names, key=len, default=""), set())

    def is_someone_else(self, id_: str, sender: str) -> bool:
        """Whether an LMS's name cannot be this student's. Names in two scripts cannot be compared."""
        theirs = set(name_words(sender))
        for name in _by_script(self.names.get(id_, "")):
            if name and theirs and bool(_THAI.search(name[0])) == bool(_THAI.search(sender)):
                return not (all(word in "".join(theirs) for word in name) or theirs < set(name))
        return False

    @cached_property
    def _unpadded(self) -> dict[str, str]:
        return {id_.lstrip("0"): id_ for id_ in self.names}

    @cached_property
    def _by_name(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for id_, name in self.names.items():
            for words in _by_script(name):
                for turn in range(len(words)):
                    found["".join(words[turn:] + words[:turn])].add(id_)
        return dict(found)


def id_tokens(text: str) -> set[str]:
    return {student_id(token) for pattern in (r"\d+", r"[A-Za-z]\d+") for token in re.findall(pattern, text)}


def name_words(name: str) -> list[str]:
    """Bare letters, since Canvas drops spaces, capitals and accents."""
    words = unicodedata.normalize("NFKD", _TITLE.sub("", clean(name))).casefold().replace(",", " ").split()
    return [letters for word in words if (letters := "".join(filter(str.isalpha, word)))]


def _by_script(name: str) -> list[list[str]]:
    """A roster may give a name in Thai and in English."""
    return [[word for word in name_words(name) if bool(_THAI.search(word)) == thai] for thai in (True, False)]


def read_roster(path: Path) -> Roster:
    """An LMS's own sheet may have no student IDs, and is still of use."""
    roster = Roster({}, {})
    if worksheet := read_worksheet(path):
        _read_sheet([list(map(clean, row)) for row in worksheet.rows], roster, path)
        return roster
    sheets = [[row.cells for row in grid.rows] for grid in grids(file_content(path)).values()]
    for rows in [rows for rows in sheets if _heading_row(rows) is not None] or sheets:
        _read_sheet(rows, roster, path)
    if not roster.names:
        raise InputError("grade.bad_roster", path=path)
    return roster


def _heading_row(rows: Sequence[Sequence[str]]) -> int | None:
    for pattern in (_ID_HEADING, _LOGIN_HEADING, _NAME_HEADING):
        for at, cells in enumerate(rows[:20]):
            if any(map(pattern.fullmatch, cells)):
                return at
    return None


def _read_sheet(rows: list[list[str]], roster: Roster, path: Path) -> None:
    width = max(map(len, rows), default=0)
    rows = [cells + [""] * (width - len(cells)) for cells in rows]
    worksheet = Worksheet(rows)
    at = 0 if worksheet.lms else _heading_row(rows)
    headings, rows = ([""] * width, rows) if at is None else (rows[at], rows[at + 1 :])
    width = worksheet.about_students if worksheet.lms else width

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [c for c, heading in enumerate(headings[:width]) if pattern.fullmatch(heading)]

    id_columns, logins = headed(_ID_HEADING)[:1], headed(_LOGIN_HEADING)
    if not id_columns and worksheet.lms != "canvas":  # whose column "ID" is its own number
        columns = range(1 if worksheet.lms else 0, width)
        id_columns = _id_like(rows, [c for c in columns if c not in logins and "download" not in headings[c]])
    if worksheet.lms == "moodle" and headings[0] != "Identifier":
        names = [1]
    elif at is not None:
        names = _name_columns(headings[:width])
    else:
        names = [c + i for c in id_columns for i in (1, 2) if c + i < width]
    ids = [_id_in([cells[c] for c in id_columns], [cells[c] for c in logins], path) for cells in rows]
    usual = statistics.median([len(id_) for id_ in ids if id_] or [0])
    for id_, cells in zip(ids, rows, strict=True):
        if len(id_) <= usual / 3:  # none, or a footer's count of students
            continue
        name = " ".join(cells[c] for c in names).strip()
        if roster.names.setdefault(id_, name) != name:
            raise InputError("grade.roster_twice", path=path, id=id_)
        if worksheet.lms and (lms_number := worksheet.number_of(cells)):
            roster.numbers[lms_number] = id_


def _name_columns(headings: Sequence[str]) -> list[int]:
    """A registrar's list often has one merged heading over the title, the name and the surname."""
    columns: list[int] = []
    for c, heading in enumerate(headings):
        merged = not heading and c - 1 in columns and c - 3 not in columns
        if merged or _NAME_HEADING.fullmatch(heading):
            columns.append(c)
    return columns


def _id_like(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> list[int]:
    """With no heading to go by: the first column with the most IDs in it."""

    def count(column: int) -> int:
        cells = [cells[column] for cells in rows]
        return len({_typed(cell) for cell in cells if _ID.fullmatch(_typed(cell))}) + sum(
            bool(_ROUNDED.fullmatch(cell)) for cell in cells
        )

    best = max(columns, key=count, default=None)
    return [best] if best is not None and count(best) > len(rows) / 4 else []


def _id_in(cells: Sequence[str], logins: Sequence[str], path: Path) -> str:
    for cell in cells:
        if _ROUNDED.fullmatch(cell):
            raise InputError("grade.rounded_ids", path=path, cell=cell)
        if re.fullmatch(r"[^ก-ฮ]*\d[^ก-ฮ]*", cell):  # not a heading, nor "40 students in all"
            return _typed(cell)
    return next((name for login in logins if _ID.fullmatch(name := _typed(login))), "")


def _typed(cell: str) -> str:
    """Without what a column of numbers adds (commas, or ".0"), or an address's domain."""
    if re.fullmatch(r"\d{1,3}([,.]\d{3})+", cell):
        return re.sub(r"\D", "", cell)
    return student_id(re.sub(r"[.,]0+$|@.*|^['=]|\"", "", cell))
