"""Who is in the class, and whether a file seems to come from the student that it names."""

import re
from pathlib import Path

from perceptron_nb.data.table.files import grids
from perceptron_nb.homework.question import student_id
from perceptron_nb.messages import InputError

_ID_NAME = re.compile(
    r"(?i)student.?(id|no\.?|number)|id number|sis user id|รหัส(นิสิต|นักศึกษา|นักเรียน|ประจำตัว.*)?|เลขประจำตัว.*"
)
_NAME = re.compile(
    r"(?i)((first|last|full|sur|student|given|family) ?)?name|student|ชื่อ(จริง)?|(ชื่อ\W*)?(นาม)?สกุล"
)
_TITLE = re.compile(r"^(นาย|นางสาว|นาง|น\.ส\.|(?i:mrs?|ms|miss)\b\.?)")


def read_roster(path: Path) -> dict[str, str]:
    """Names by ID, from a CSV or a workbook with a column of IDs."""
    rows = [row.cells for grid in grids(path.read_bytes()).values() for row in grid.rows]
    width = max(map(len, rows), default=0)
    rows = [cells + [""] * (width - len(cells)) for cells in rows]
    at = next((i for i, cells in enumerate(rows[:20]) if any(map(_ID_NAME.fullmatch, cells))), None)
    if at is not None:
        column = next(c for c, name in enumerate(rows[at]) if _ID_NAME.fullmatch(name))
        names, rows = [c for c, name in enumerate(rows[at]) if _NAME.fullmatch(name)], rows[at + 1 :]
    else:
        counts = [
            sum(bool(re.fullmatch(r"\w?\d{4,}", student_id(cells[c]))) for cells in rows)
            for c in range(width)
        ]
        if not any(counts):
            raise InputError("grade.bad_roster", path=path)
        column = counts.index(max(counts))
        names = list(range(column + 1, width))[:2]
    rows = [cells for cells in rows if re.search(r"\d", cells[column])]
    return {student_id(cells[column]): " ".join(cells[c] for c in names).strip() for cells in rows}


class Identifier:
    def __init__(self, roster: dict[str, str]) -> None:
        self.roster = roster
        self._words = {
            id_: re.findall(r"[^\s,.]+", _TITLE.sub("", name).casefold()) for id_, name in roster.items()
        }

    def named_by(self, path: str, claimed: str) -> str | None:
        """The ID that a file's path points to, if it points to just one."""
        tokens = {student_id(t) for t in (*re.findall(r"\d+", path), *re.findall(r"[A-Za-z]\d+", path))}
        if not self.roster:
            alike = {token for token in tokens if len(token) == len(claimed) >= 7}
            return None if not alike or claimed in alike else min(alike)
        # The LMS's name for the sender comes first, since a student chooses the file's own name.
        for part in path.casefold().split("/")[:-1] or [path.casefold()]:
            named = [
                id_ for id_, words in self._words.items() if len(words) > 1 and all(w in part for w in words)
            ]
            if named:
                return claimed if claimed in named else named[0] if len(named) == 1 else None
        listed = tokens & self.roster.keys()
        return listed.pop() if len(listed) == 1 else None
