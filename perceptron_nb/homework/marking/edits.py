"""Reading what the teacher typed into the ledger. What cannot stand where it was typed goes to `note`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from perceptron_nb.base.messages import catalogue
from perceptron_nb.homework.marking.gradebook import NEVER_SETTLED, SHOWN_ONCE, Entry, entries_of, read_marks
from perceptron_nb.homework.marking.ledger import HandIn, Ledger, Shown, Typed
from perceptron_nb.homework.marking.result import Result
from perceptron_nb.homework.marking.sheet import (
    LATE,
    OTHER_FILES,
    STAMP,
    Columns,
    Row,
    number,
    same,
    spellings,
)
from perceptron_nb.homework.marking.stamps import match_rows

_DERIVED = ("file", "status", "total", LATE, OTHER_FILES, STAMP)


def read_edits(ledger: Ledger, columns: Columns, rows: Sequence[Row]) -> list[Row]:
    """Gives the rows that are about no student, such as an average, to be kept as they are."""
    strays, editors, taken = [], [], set()
    for match in sorted(match_rows(ledger, columns, rows), key=lambda match: -match.votes):
        row, shown = match.row, match.shown
        if shown and id(shown) not in taken and not match.by_id_alone:
            taken.add(id(shown))
        elif shown and same(row.get("student_id", ""), shown.cells["student_id"]):
            # A further row for a student adds to theirs, and empties nothing.
            row = {column: cell for column, cell in row.items() if cell and column != "status"}
            shown = replace(shown, cells={column: shown.cells.get(column, "") for column in row}, past={})
        elif re.search(r"\d", row.get("student_id", "")):  # such as work that came on paper
            ledger.hand_ins.append(HandIn(row.get("file", ""), "", Result(), first_run=ledger.run))
            shown = Shown([len(ledger.hand_ins) - 1], {"file": row.get("file", "")})
        else:
            strays.append({**row, STAMP: ""})
            continue
        editors.append(_Editor(ledger, columns, shown, row))
        editors[-1].read()
    if totalled := [editor for editor in editors if editor.typed_total]:
        entry_of = {h: entry for entry in entries_of(ledger, columns) for h in entry.student.hand_ins}
        for editor in totalled:
            editor.keep_total(entry_of[editor.hand_ins[0]])
    for editor in editors:
        editor.write_notes()
    return strays


def type_cells(ledger: Ledger, columns: Columns, shown: Shown, cells: Row) -> None:
    """As if they were typed in a row that showed this. A mark that is typed again is confirmed."""
    editor = _Editor(ledger, columns, shown, {**shown.cells, **cells, STAMP: "desk"})
    editor.changed = dict(cells)
    editor.read()
    editor.write_notes()


class _Editor:
    """The changes to one row."""

    def __init__(self, ledger: Ledger, columns: Columns, shown: Shown, row: Row) -> None:
        self.run, self.columns, self.shown, self.row = ledger.run, columns, shown, row
        self.hand_ins = [ledger.hand_ins[place] for place in shown.hand_ins]
        self.doubtful = {ledger.hand_ins[place].digest for place in shown.doubtful}
        self.notes: list[str] = []
        self.before = dict(shown.cells)
        deleted = {column: "" for column in self.before if column not in [*row, *columns.fixed, *_DERIVED]}
        cells = {column: cell for column, cell in (row | deleted).items() if column != STAMP}
        self.changed = {c: cell for c, cell in cells.items() if not same(cell, self.before.get(c, ""))}

    def read(self) -> None:
        for column, cell in list(self.changed.items()):
            self.shown.cells[column] = cell
            past = self.shown.past.setdefault(column, [])
            if any(same(cell, value) for value in past):
                self._take_back(column, cell)
            past.append(self.before.get(column, ""))
        for column, cell in self.changed.items():
            before = self.before.get(column, "")
            if column not in _DERIVED:
                self._type(column, _restored(cell, before))
            elif column == "status" and column in self.before:
                self._settle(before if self.row.get(STAMP) else "", cell)
            elif column in ("file", OTHER_FILES) and cell and self.row.get(STAMP):
                if column == "file" and self._choose(cell):
                    continue
                self._note(_restored(cell, before).replace(before, "").strip())
        if self.changed.keys() & {*self.columns.points, self.columns.named("comment")}:
            self._confirm([self.columns.named("comment"), self.columns.named("adjustment")])

    @property
    def typed_total(self) -> bool:
        """Whether a total was typed that is not the row's own sum."""
        adjustment = number(self.row.get(self.columns.named("adjustment"), ""))
        parts = [*read_marks(self.row, self.columns).values(), adjustment]
        total = self.changed.get("total")
        return bool(total and not same(total, f"{sum(filter(None, parts)):g}"))

    def keep_total(self, entry: Entry) -> None:
        """A typed total stays the total, by way of the adjustment."""
        column, total = self.columns.named("adjustment"), self.row["total"]
        if same(total, entry.total):
            return
        self.hand_ins[0].news.append("typed_total")
        value = number(total)
        if value is None or column in self.changed or entry.bad_cells:
            self._note(f"total: {total}")
            return
        if entry.cells[column]:
            self._note(f"{column}: {entry.cells[column]}")
        # It was typed about the version that the row showed, which a later one may have replaced.
        replaced = entry.student.current.digest != self.hand_ins[0].digest and self.before.get("total")
        marks = read_marks(self.row, self.columns) if replaced else entry.marks
        for name in () if replaced else entry.blanks:
            self._type(name, "0")
        self._type(column, f"{value - sum(filter(None, marks.values())):g}")

    def _take_back(self, column: str, cell: str) -> None:
        """A cell is back as it once was. That is a change of mind, or else an old copy saved over a new."""
        if column not in _DERIVED:
            self.hand_ins[0].news.append("old_copy")
        if column in _DERIVED or not cell:
            del self.changed[column]
        elif self.before.get(column):
            self._note(f"{column}: {self.before[column]}")

    def _type(self, column: str, value: str) -> None:
        other = self.hand_ins[0].typed.get(column)
        if other and other.run == self.run and other.value != value:
            self._note(f"{column}: {value}")  # from a further row for the same student
            return
        # An ID is for all the row's files, but for those that may be someone else's.
        whole_row = [h for h in self.hand_ins if h.digest not in self.doubtful or not value]
        for hand_in in whole_row if column == "student_id" else self.hand_ins[:1]:
            hand_in.typed[column] = self._about(column, value, self.run)

    def _about(self, column: str, value: str, run: int) -> Typed:
        answers = self.shown.answers
        return Typed(value, run, self.shown.files, answers.get(column, answers.get("", "")))

    def _choose(self, file: str) -> bool:
        """Another of the student's files, named in `file`, becomes the one that counts."""
        others = (hand_in for hand_in in self.hand_ins[1:] if hand_in.result.usable)
        chosen = next((hand_in for hand_in in others if same(file, hand_in.file)), None)
        if chosen:
            chosen.chosen = self.run
            chosen.settled.append("several_files")
        return bool(chosen)

    def _settle(self, before: str, after: str) -> None:
        """A flag that is taken out of a stamped row's `status` has been looked at."""
        removed = {*before.split()} - {*after.split(), "ok", *NEVER_SETTLED, *SHOWN_ONCE}
        if "changed_since_marked" in removed:
            self._confirm([column for hand_in in self.hand_ins for column in hand_in.typed])
        self.hand_ins[0].settled += sorted(removed - {"changed_since_marked"})
        self._note(
            " ".join(word for word in after.split() if word.lower() not in ["ok", *catalogue("status")])
        )

    def _confirm(self, columns: Sequence[str]) -> None:
        """What was typed in these columns holds for the answers that this row showed."""
        for hand_in in self.hand_ins:
            for column in hand_in.typed.keys() & columns:
                cell = hand_in.typed[column]
                hand_in.typed[column] = self._about(column, cell.value, cell.run)

    def _note(self, text: str) -> None:
        self.notes += filter(None, [text])

    def write_notes(self) -> None:
        column = self.columns.named("note")
        typed = [hand_in.typed[column] for hand_in in self.hand_ins if column in hand_in.typed]
        before = max(typed, key=lambda cell: cell.run).value if typed else ""
        if self.notes:
            self.hand_ins[0].typed[column] = Typed(" | ".join(filter(None, [before, *self.notes])), self.run)


def _restored(cell: str, before: str) -> str:
    """A text that was added to, and then saved in a code page that lacks its first letters."""
    for spelling in sorted(spellings(before) - {before}):
        if spelling in cell and before not in cell:
            return cell.replace(spelling, before, 1)
    return cell
