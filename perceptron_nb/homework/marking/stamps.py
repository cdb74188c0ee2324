"""Telling which row of the teacher's sheet is which.

Each row carries a stamp, and the ledger knows what every stamped row held. So a copy that stayed open
through later runs still tells what was typed from what is merely old.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_nb.homework.marking.gradebook import Entry, entries_of
from perceptron_nb.homework.marking.ledger import Ledger, Shown
from perceptron_nb.homework.marking.sheet import OTHER_FILES, STAMP, Columns, Row, same, spellings
from perceptron_nb.homework.marking.students import digest

_WORD = "row-"  # so that no spreadsheet takes a stamp for a number
_VOTES = {STAMP: 4, "file": 3, "student_id": 2}  # a file and an ID that agree outvote a stamp


def as_shown(ledger: Ledger, entries: Sequence[Entry]) -> dict[str, Shown]:
    """By stamp, in order."""
    places, shown = {hand_in: i for i, hand_in in enumerate(ledger.hand_ins)}, {}
    for entry in entries:
        student = entry.student
        row = Shown([places[h] for h in student.hand_ins], dict(entry.row), student.files, student.answers)
        row.doubtful = [places[hand_in] for hand_in in student.alternatives]
        shown[_WORD + digest(row)] = row
    return shown


@dataclass(frozen=True)
class Match:
    row: Row
    shown: Shown | None
    votes: int

    @property
    def by_id_alone(self) -> bool:
        return self.votes <= _VOTES["student_id"]


def match_rows(ledger: Ledger, columns: Columns, rows: Sequence[Row]) -> Iterator[Match]:
    """With no stamp, a row is matched to the last sheet. With no ledger, to what would be written now."""
    stamps = ledger.latest
    if rows and not {STAMP, OTHER_FILES} & rows[0].keys():  # a sheet in format 1 may still be open too
        stamps = [name for name in ledger.shown if not name.startswith(_WORD)] or stamps
    last = _index([ledger.shown[stamp] for stamp in stamps])
    fresh = None
    for row in rows:
        keys = [(column, _key(row.get(column, ""))) for column in ("file", "student_id")]
        stamped = ledger.shown.get(row.get(STAMP, ""))
        candidates = [*filter(None, [stamped]), *(shown for key in keys for shown in last[key])]
        if not candidates:
            fresh = fresh or _index(list(as_shown(ledger, entries_of(ledger, columns)).values()))
            candidates = [shown for key in keys for shown in fresh[key]]
        found = [Match(row, shown, _votes(row, shown, stamped)) for shown in candidates]
        yield max(found, key=lambda match: match.votes, default=Match(row, None, 0))


def _votes(row: Row, shown: Shown, stamped: Shown | None) -> int:
    agreed = [c for c in ("file", "student_id") if row.get(c) and same(row[c], shown.cells[c])]
    return sum(_VOTES[column] for column in agreed) + _VOTES[STAMP] * (shown is stamped)


def _index(rows: Sequence[Shown]) -> dict[tuple[str, str], list[Shown]]:
    index = defaultdict(list)
    for shown in rows:
        for column in ("file", "student_id"):
            for spelling in spellings(shown.cells[column]) - {""}:
                index[column, _key(spelling)].append(shown)
    return index


def _key(cell: str) -> str:
    return cell.lstrip("'0")
