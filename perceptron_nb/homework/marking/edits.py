"""Reading what the teacher typed into the ledger.

Each row of the sheet carries a stamp, and the ledger knows what every stamped row held. So a copy that
stayed open through later runs still tells what was typed from what is merely old.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_nb.homework.marking.gradebook import NEVER_SETTLED, Entry, read_marks
from perceptron_nb.homework.marking.ledger import HandIn, Ledger, Shown, Typed
from perceptron_nb.homework.marking.result import Result
from perceptron_nb.homework.marking.sheet import OTHER_FILES, STAMP, Columns, Row, number, same, spellings
from perceptron_nb.homework.marking.students import digest, find_students
from perceptron_nb.messages import catalogue

_DERIVED = ("file", "status", "total", OTHER_FILES, STAMP)


def entries_of(ledger: Ledger, columns: Columns) -> list[Entry]:
    return [Entry(student, columns) for student in find_students(ledger)]


def as_shown(ledger: Ledger, entries: Sequence[Entry]) -> dict[str, Shown]:
    """By stamp, in order. A stamp starts with a word, so that no spreadsheet takes it for a number."""
    places, shown = {hand_in: i for i, hand_in in enumerate(ledger.hand_ins)}, {}
    for entry in entries:
        student = entry.student
        row = Shown([places[h] for h in student.hand_ins], dict(entry.row), student.files, student.answers)
        shown[f"row-{digest(row)}"] = row
    return shown


def read_edits(ledger: Ledger, columns: Columns, rows: Sequence[Row]) -> list[Row]:
    """Gives the rows that are about no student, such as an average, to be kept as they are."""
    strays, totals, taken = [], [], set()
    matches = sorted(_matches(ledger, columns, rows), key=lambda match: -match.votes)
    for match in matches:
        row, shown = match.row, match.shown
        first = shown is not None and id(shown) not in taken and match.votes > _VOTES["student_id"]
        if first:
            taken.add(id(shown))
        elif shown and same(row.get("student_id", ""), shown.cells["student_id"]):
            row = {column: cell for column, cell in row.items() if cell and column != "status"}
            shown = Shown(
                shown.hand_ins, {c: shown.cells.get(c, "") for c in row}, shown.files, shown.answers
            )
        elif re.search(r"\d", row.get("student_id", "")):  # such as work that came on paper
            ledger.hand_ins.append(HandIn(row.get("file", ""), "", Result(), first_run=ledger.run))
            shown = Shown([len(ledger.hand_ins) - 1], {})
        else:
            strays.append({**row, STAMP: ""})
            continue
        assert shown
        editor = _Editor(ledger, columns, shown)
        if editor.read(row):
            totals.append((editor, row["total"]))
    if totals:
        entry_of = {h: entry for entry in entries_of(ledger, columns) for h in entry.student.hand_ins}
        for editor, total in totals:
            editor.keep_total(total, entry_of[editor.hand_ins[0]])
    return strays


_VOTES = {STAMP: 4, "file": 3, "student_id": 2}  # a file and an ID that agree outvote a stamp


@dataclass(frozen=True)
class _Match:
    row: Row
    shown: Shown | None
    votes: int


def _matches(ledger: Ledger, columns: Columns, rows: Sequence[Row]) -> Iterator[_Match]:
    """With no stamp, a row is matched to the last sheet. With no ledger, to what would be written now."""
    last = _index([ledger.shown[stamp] for stamp in ledger.latest])
    fresh = None
    for row in rows:
        keys = [(column, _key(row.get(column, ""))) for column in ("file", "student_id")]
        stamped = ledger.shown.get(row.get(STAMP, ""))
        candidates = [*filter(None, [stamped]), *(shown for key in keys for shown in last[key])]
        if not candidates:
            fresh = fresh or _index(list(as_shown(ledger, entries_of(ledger, columns)).values()))
            candidates = [shown for key in keys for shown in fresh[key]]
        found = [_Match(row, shown, _votes(row, shown, stamped)) for shown in candidates]
        yield max(found, key=lambda match: match.votes, default=_Match(row, None, 0))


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


class _Editor:
    """The changes to one row."""

    def __init__(self, ledger: Ledger, columns: Columns, shown: Shown) -> None:
        self.run, self.columns, self.shown = ledger.run, columns, shown
        self.hand_ins = [ledger.hand_ins[place] for place in shown.hand_ins]
        self.changed: Row = {}

    def read(self, row: Row) -> bool:
        """Gives whether a total was typed that is not the row's own sum."""
        before = dict(self.shown.cells)
        deleted = {column: "" for column in before if column not in [*row, *self.columns.fixed, *_DERIVED]}
        self.changed = {c: cell for c, cell in (row | deleted).items() if not same(cell, before.get(c, ""))}
        for column, cell in self.changed.items():
            if column not in _DERIVED:
                self.type(column, _restored(cell, before.get(column, "")))
        if "status" in self.changed and "status" in before:
            self._settle(before["status"] if row.get(STAMP) else "", row["status"])
        if self.changed.keys() & {*self.columns.points, self.columns.named("comment")}:
            self._confirm([self.columns.named("comment"), self.columns.named("adjustment")])
        self.shown.cells |= {column: cell for column, cell in self.changed.items() if column != STAMP}
        parts = [
            *read_marks(row, self.columns).values(),
            number(row.get(self.columns.named("adjustment"), "")),
        ]
        total = self.changed.get("total")
        return bool(total and not same(total, f"{sum(filter(None, parts)):g}"))

    def type(self, column: str, value: str) -> None:
        answers = self.shown.answers
        cell = Typed(value, self.run, self.shown.files, answers.get(column, answers.get("", "")))
        if (other := self.hand_ins[0].typed.get(column)) and other.run == self.run and other.value != value:
            self._note(f"{column}: {value}")  # a second row for the same student
            return
        for hand_in in self.hand_ins if column == "student_id" else self.hand_ins[:1]:
            hand_in.typed[column] = cell

    def keep_total(self, total: str, entry: Entry) -> None:
        """A typed total stays the total, by way of the adjustment. What cannot stand goes to the note."""
        column, value = self.columns.named("adjustment"), number(total)
        if same(total, entry.total):
            return
        self.hand_ins[0].news.append("typed_total")
        if value is None or column in self.changed or entry.bad_cells:
            self._note(f"total: {total}")
            return
        if entry.cells[column]:
            self._note(f"{column}: {entry.cells[column]}")
        for name in entry.blanks:
            self.type(name, "0")
        self.type(column, f"{value - sum(filter(None, entry.marks.values())):g}")

    def _settle(self, before: str, after: str) -> None:
        """A flag that is taken out of a stamped row's `status` has been looked at."""
        removed = {*before.split()} - {*after.split(), "ok", *NEVER_SETTLED}
        if "changed_since_marked" in removed:
            self._confirm([column for hand_in in self.hand_ins for column in hand_in.typed])
        self.hand_ins[0].settled += sorted(removed - {"changed_since_marked", "regraded", "typed_total"})
        if words := [word for word in after.split() if word.lower() not in ["ok", *catalogue("status")]]:
            self._note(" ".join(words))

    def _confirm(self, columns: Sequence[str]) -> None:
        """What was typed in these columns holds for the answers that this row showed."""
        files, answers = self.shown.files, self.shown.answers
        for hand_in in self.hand_ins:
            for column in hand_in.typed.keys() & columns:
                answer = answers.get(column, answers.get("", ""))
                hand_in.typed[column] = hand_in.typed[column]._replace(files=files, answer=answer)

    def _note(self, text: str) -> None:
        column = self.columns.named("note")
        notes = [hand_in.typed[column] for hand_in in self.hand_ins if column in hand_in.typed]
        before = max(notes, key=lambda cell: cell.run).value if notes else ""
        self.hand_ins[0].typed[column] = Typed(f"{before} | {text}" if before else text, self.run)


def _restored(cell: str, before: str) -> str:
    """A text that was added to, and then saved in a code page that lacks its first letters."""
    for spelling in sorted(spellings(before) - {before}):
        if spelling in cell and before not in cell:
            return cell.replace(spelling, before, 1)
    return cell
