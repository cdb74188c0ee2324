"""A student's row: the grader's marks, the teacher's over them, their sum, and what needs a look."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_nb.homework.marking.identity import Sure
from perceptron_nb.homework.marking.ledger import HandIn, Ledger, Typed
from perceptron_nb.homework.marking.lms_rows import LmsRow, lms_rows
from perceptron_nb.homework.marking.sheet import LATE, OTHER_FILES, Columns, Row, as_text, number
from perceptron_nb.homework.marking.students import Student, find_students
from perceptron_nb.homework.marking.worksheet import Worksheet
from perceptron_nb.homework.sheets import EXPLANATION

# These say why marks are blank, so they go once the teacher has filled the blanks.
_ABOUT_BLANKS = ("grader_failed", "no_id", "not_a_notebook", "too_large", "undecided", "unreadable")
NEVER_SETTLED = ("bad_mark", "unknown_sender")
SHOWN_ONCE = ("old_copy", "regraded", "typed_total")
OTHER_IN_LMS = "other_in_lms"  # once settled, it stays so until the LMS's mark changes


@dataclass(frozen=True)
class Entry:
    student: Student
    columns: Columns
    worksheet: Worksheet | None
    in_lms: LmsRow

    @cached_property
    def typed(self) -> dict[str, Typed]:
        return {column: cell for column, cell in self.student.typed.items() if cell.value}

    @cached_property
    def automatic(self) -> Row:
        student, result = self.student, self.student.current.result
        nothing_written = result.explanation == "" and not student.has_writing
        marks = {name: result.marks.get(name, "") for name in self.columns.points}
        if EXPLANATION in marks:
            marks[EXPLANATION] = "0" if nothing_written else ""
        return marks

    @property
    def unread(self) -> bool:
        """Whether the written answer still waits for its mark."""
        return EXPLANATION in self.marks and self.marks[EXPLANATION] is None

    @property
    def unwritten(self) -> bool:
        return bool(self.automatic.get(EXPLANATION))

    @cached_property
    def cells(self) -> Row:
        """All but those that follow from the others."""
        student, fixed = self.student, dict.fromkeys(self.columns.fixed, "")
        ours = {"file": as_text(student.current.file), self.columns.named("name"): as_text(student.full_name)}
        cells = {**fixed, **ours, **self.automatic, **{c: cell.value for c, cell in self.typed.items()}}
        return {**cells, "student_id": as_text(student.id) or cells["student_id"]}

    @cached_property
    def marks(self) -> dict[str, float | None]:
        """None for one that is blank, or is no mark that its question can have."""
        return read_marks(self.cells, self.columns)

    @property
    def adjustment(self) -> float | None:
        return number(self.cells[self.columns.named("adjustment")] or "0")

    @property
    def total(self) -> str:
        """The written answer may wait for its mark. Any other blank means that the total is not known."""
        if self.blanks:
            return ""
        return f"{round(sum(filter(None, [*self.marks.values(), self.adjustment])), 6) + 0:g}"

    @property
    def full(self) -> float:
        return sum(self.columns.points.values())

    @property
    def for_lms(self) -> str:
        """The total on the LMS's scale, once it is whole and there is a row for it."""
        is_known = self.total and not self.unread and self.in_lms.lms
        return self.in_lms.scaled(float(self.total), self.full) if is_known else ""

    @property
    def differs_from_lms(self) -> bool:
        """Whether our mark would replace another."""
        there = "" if self.in_lms.is_excused else self.in_lms.mark
        return bool(there and self.for_lms) and number(there) != number(self.for_lms)

    @property
    def blanks(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark is None and name != EXPLANATION]

    @property
    def bad_cells(self) -> list[str]:
        bad = [name for name, mark in self.marks.items() if mark is None and self.cells[name]]
        return bad + [self.columns.named("adjustment")] * (self.adjustment is None)

    @property
    def lost_text(self) -> list[str]:
        """The cells whose letters a spreadsheet could not save."""
        return [column for column, cell in self.typed.items() if "???" in cell.value]

    @property
    def comment(self) -> str:
        """For the student. One that a spreadsheet spoiled is kept back until the teacher has looked."""
        column = self.columns.named("comment")
        return "" if column in self.lost_text and "lost_text" in self.flags else self.cells[column]

    @property
    def unpaid_ticks(self) -> list[str]:
        """The questions that showed ✓ in the saved notebook, and have less than their full mark."""
        ticks = [name for name in self.student.current.result.ticks if name not in self.typed]
        return [name for name in ticks if self.marks[name] != self.columns.points[name]]

    @property
    def outdated(self) -> list[str]:
        """The marks and comments that were typed about an answer that has since changed."""
        answers, about_work = self.student.answers, [*self.columns.points, self.columns.named("comment")]
        return [
            column
            for column, cell in self.typed.items()
            if column in [*about_work, self.columns.named("adjustment")]
            and cell.files != self.student.files
            and cell.answer != answers.get(column, answers[""])
        ]

    @property
    def regraded(self) -> dict[str, str]:
        """The automatic marks that this same file had before, where they now differ."""
        was = {name: mark for hand_in in self.student.copies for name, mark in hand_in.was.items()}
        return {name: mark for name, mark in was.items() if mark != self.automatic[name]}

    @cached_property
    def flags(self) -> list[str]:
        student = self.student
        news = {flag for hand_in in student.hand_ins for flag in hand_in.news}
        raised = {
            "saw_tick": self.unpaid_ticks,
            "changed_since_marked": self.outdated,
            "bad_mark": self.bad_cells,
            "odd_total": not 0 <= float(self.total or 0) <= self.full,
            OTHER_IN_LMS: self.differs_from_lms
            and not any(OTHER_IN_LMS in h.settled for h in student.hand_ins),
            "lost_text": self.lost_text,
            "old_copy": "old_copy" in news,
            "typed_total": "typed_total" in news,
            "regraded": "regraded" in news and self.regraded,
        }
        found = [flag for flag in student.current.result.status if self.blanks or flag not in _ABOUT_BLANKS]
        found += [*student.flags, *(flag for flag, is_raised in raised.items() if is_raised)]
        settled = {flag for hand_in in student.copies for flag in hand_in.settled}
        return [flag for flag in dict.fromkeys(found) if flag not in settled]

    @property
    def held(self) -> bool:
        """Whether the feedback page might reach someone else than its sender."""
        student = self.student
        doubts = {"unknown_sender"}
        if student.party.sure == Sure.NOTEBOOK:
            doubts |= {"not_in_roster", "mismatched_id"}
        if student.may_be_two:
            doubts.add("several_files")
        return bool(doubts.intersection(self.flags))

    @cached_property
    def row(self) -> Row:
        status = " ".join(self.flags) or "ok"
        row = {**self.cells, "status": status, "total": self.total, OTHER_FILES: as_text(self.other_files)}
        return {**row, LATE: as_text(self.late)} if self.late else row

    @cached_property
    def late(self) -> str:
        """In the LMS's own words."""
        sender = self.student.current.sender
        if sender.lms == "moodle" and self.worksheet:
            return self.worksheet.lateness(sender.number)
        return "LATE" if sender.late else ""

    @property
    def other_files(self) -> str:
        """Earlier versions and attachments, with whatever was typed about them and no longer counts."""

        def replaced(hand_in: HandIn) -> str:
            cells = {c: cell.value for c, cell in hand_in.typed.items() if cell.value and c != "student_id"}
            return ", ".join(f"{c}: {value}" for c, value in cells.items() if value != self.cells.get(c))

        listed, seen = [], {self.student.current.digest}
        for hand_in in self.student.hand_ins[1:]:
            if (note := replaced(hand_in)) or (hand_in.digest and hand_in.digest not in seen):
                listed.append(f"{hand_in.file} ({note})" if note else hand_in.file)
            seen.add(hand_in.digest)
        return " | ".join(dict.fromkeys(listed))


def entries_of(ledger: Ledger, columns: Columns) -> list[Entry]:
    students = find_students(ledger)
    rows = lms_rows(ledger, students, columns.titles)
    return [Entry(student, columns, ledger.worksheet, rows.get(student, LmsRow())) for student in students]


def absent(ledger: Ledger, entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """The ID and name of each student who is listed, and has no work that is known to be theirs."""
    present = {entry.student.id for entry in entries}
    missing = [(id_, name) for id_, name in ledger.roster.names.items() if id_ not in present]
    known = {*ledger.roster.numbers, *(hand_in.sender.number for hand_in in ledger.hand_ins)}
    without_id = ledger.worksheet.names_without(known) if ledger.worksheet else {}
    return missing + [("", name) for name in without_id.values()]


def read_marks(cells: Row, columns: Columns) -> dict[str, float | None]:
    marks = {name: number(cells.get(name, "")) for name in columns.points}
    return {
        name: m if m is not None and 0 <= m <= columns.points[name] else None for name, m in marks.items()
    }
