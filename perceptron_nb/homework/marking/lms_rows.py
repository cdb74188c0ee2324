"""Which row of the LMS is a student's, and what mark it has there."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from perceptron_nb.base.messages import InputError
from perceptron_nb.homework.marking.identity import Sure
from perceptron_nb.homework.marking.ledger import Ledger
from perceptron_nb.homework.marking.roster import name_words
from perceptron_nb.homework.marking.sheet import number
from perceptron_nb.homework.marking.students import Student
from perceptron_nb.homework.marking.worksheet import Worksheet


class LmsRow(NamedTuple):
    number: str = ""  # the LMS's own for the student
    mark: str = ""  # as its sheet writes it
    maximum: str = ""
    lms: str = ""  # none without a sheet that can be filled in

    @property
    def is_excused(self) -> bool:
        return self.mark.upper() == "EX"

    def scaled(self, total: float, full: float) -> str:
        """One of our totals, as the LMS takes it."""
        share = max(total / full, 0)
        if self.lms == "moodle":  # which passes over a mark above the maximum
            share = min(share, 1)
        written = f"{share * (number(self.maximum) or full):.2f}"
        return written.replace(".", ",") if "," in self.maximum else written

    def unscaled(self, full: float) -> float | None:
        """Its mark as one of our totals, if it is a number."""
        mark = number(self.mark)
        return None if mark is None else mark * full / (number(self.maximum) or full)


def lms_rows(ledger: Ledger, students: Sequence[Student], titles: Sequence[str]) -> dict[Student, LmsRow]:
    """Two students who lead to one number are both left out. `titles` may head the homework's column."""
    listed = {id_: found for found, id_ in reversed(ledger.roster.numbers.items())}  # an ID's first number
    numbers = {
        student: _lms_number(ledger.worksheet, student, listed.get(student.id, "")) for student in students
    }
    counts = Counter(numbers.values())
    numbers = {student: found for student, found in numbers.items() if found and counts[found] == 1}
    if sheet := ledger.worksheet:
        with suppress(InputError):  # which is told when the sheet is filled in
            column = sheet.grade_column(titles)
            maximum = sheet.maximum(column)
            return {
                student: LmsRow(found, sheet.students[found][column].strip(), maximum, sheet.lms)
                for student, found in numbers.items()
            }
    return {student: LmsRow(found) for student, found in numbers.items()}


def _lms_number(worksheet: Worksheet | None, student: Student, by_id: str) -> str:
    """The sender's, unless the teacher typed another ID. A file that was emailed goes by its ID."""
    sender = sent_by(worksheet, student)
    if worksheet and by_id not in worksheet.students:
        by_id = ""
    return (by_id or sender) if student.party.sure == Sure.TEACHER else (sender or by_id)


def sent_by(worksheet: Worksheet | None, student: Student) -> str:
    """The number in the download, if the sheet gives it to the same person."""
    senders = [hand_in.sender for hand_in in student.hand_ins if hand_in.sender.number]
    if not senders or not worksheet:
        return senders[0].number if senders else ""
    sender, row = senders[0], worksheet.students.get(senders[0].number)
    if sender.lms != worksheet.lms or not row:
        return ""
    # In another assignment, Moodle's number is someone else's. An anonymous name is the first cell's.
    names = [sorted(name_words(cell)) for cell in row[:2]]
    is_theirs = sender.lms == "canvas" or sorted(name_words(sender.name)) in names
    return sender.number if is_theirs else ""
