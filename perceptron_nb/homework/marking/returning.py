"""What goes back to the LMS: its own sheet filled in and a zip of feedback, or else a list to type from."""

import csv
import html
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.ipynb import Cell, notebook_file
from perceptron_nb.base.messages import InputError, Sentence, say
from perceptron_nb.base.notation import listed
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.gradebook import OTHER_IN_LMS, Entry, absent
from perceptron_nb.homework.marking.ledger import Ledger
from perceptron_nb.homework.marking.lms_rows import sent_by
from perceptron_nb.homework.marking.pages import Feedback
from perceptron_nb.homework.marking.roster import name_words
from perceptron_nb.homework.marking.senders import lms_parts
from perceptron_nb.homework.marking.sheet import as_text
from perceptron_nb.homework.marking.students import Student
from perceptron_nb.homework.marking.worksheet import Worksheet

WORKSHEET, FEEDBACK, LIST = "worksheet.csv", "feedback.zip", "marks.csv"
MOST_NAMED = 8
IN_DOUBT = ("bad_mark", "changed_since_marked", "odd_total", OTHER_IN_LMS)  # these put the total in doubt


class Returning:
    """The files for the folder `return`, and what to tell the teacher of them."""

    def __init__(
        self, key: Key, ledger: Ledger, entries: Sequence[Entry], feedback: Sequence[Feedback]
    ) -> None:
        self.key, self.worksheet, self.entries = key, ledger.worksheet, entries
        self.files: dict[str, bytes] = {}
        self.sentences: list[Sentence] = []
        self.feedback = {entry.student: page for entry, page in zip(entries, feedback, strict=True)}
        self.ready = [entry for entry in entries if is_ready(entry)]
        self.absent = absent(ledger, entries)
        if self.worksheet:
            try:
                self._fill(self.worksheet)
            except InputError as error:  # the marks themselves are not in doubt
                self.sentences.append(error.__str__)
        if WORKSHEET not in self.files:
            self._list()
        self._zip()
        self._tell_of("lms.waiting", [entry for entry in entries if not is_ready(entry)])
        self._tell_of("lms.still_flagged", [entry for entry in self.ready if entry.flags])
        self._tell_of("lms.late", [entry for entry in entries if entry.late and not entry.adjustment])
        if self.absent:
            names = listed((" ".join(who).strip() for who in self.absent), MOST_NAMED)
            self.sentences.append(partial(say, "lms.absent", count=len(self.absent), names=names))

    def _tell_of(self, key: str, entries: Sequence[Entry]) -> None:
        if entries:
            names = listed((f"{e.student.id} {e.student.name}".strip() or "?" for e in entries), MOST_NAMED)
            self.sentences.append(partial(say, key, count=len(entries), names=names))

    def write(self, folder: Path) -> None:
        for name in (WORKSHEET, FEEDBACK, LIST):
            if name in self.files:
                write_whole(folder / name, self.files[name])
            else:
                (folder / name).unlink(missing_ok=True)

    def _fill(self, worksheet: Worksheet) -> None:
        sent = [entry.student for entry in self.entries if entry.student.current.sender.lms == worksheet.lms]
        if sent and not any(sent_by(worksheet, student) for student in sent):
            raise InputError("lms.other_assignment")
        grades = worksheet.grade_column(self.key.titles)
        comments, maximum = worksheet.comment_column(), worksheet.maximum(grades)
        rows = [list(row) for row in worksheet.rows]
        by_number = {worksheet.number_of(row): row for row in rows[1:]}
        placed = [entry for entry in self.ready if entry.in_lms.number and not entry.in_lms.is_excused]
        for entry in placed:
            row = by_number[entry.in_lms.number]
            row[grades] = entry.for_lms
            if comments is not None:
                row[comments] = _with_comment(row[comments], entry.comment)
        self.files[WORKSHEET] = _csv(rows, worksheet.separator if worksheet.lms == "canvas" else ",")
        heading, total = worksheet.headings[grades], f"{sum(self.key.points.values()):g}"
        told = "lms.moodle_sheet" if worksheet.lms == "moodle" else "lms.canvas_sheet"
        self.sentences.append(partial(say, told, count=len(placed), column=heading, most=maximum or total))
        self._tell_of("lms.replaced", [entry for entry in placed if entry.differs_from_lms])
        self._tell_of("lms.excused", [entry for entry in self.ready if entry.in_lms.is_excused])
        self._tell_of("lms.not_in_sheet", [entry for entry in self.ready if not entry.in_lms.number])

    def _list(self) -> None:
        """With the absent too, so that it goes line by line with the LMS's own."""
        rows = [[name, id_, "", ""] for id_, name in self.absent]
        for entry in self.entries:
            mark = entry.total if is_ready(entry) else ""
            rows.append(
                [entry.student.name or entry.student.current.file, entry.student.id, mark, entry.comment]
            )
        rows.sort(key=lambda row: (_alphabetical(row[0]), row[1]))
        safe = ([as_text(name), as_text(id_), mark, as_text(comment)] for name, id_, mark, comment in rows)
        self.files[LIST] = _csv([["name", "student_id", "total", "comment"], *safe])
        self.sentences.append(partial(say, "lms.list", count=len(self.ready)))

    def _zip(self) -> None:
        members: dict[str, bytes] = {}
        for entry in self.ready:
            student, feedback = entry.student, self.feedback[entry.student]
            lms, number = student.current.sender.lms, student.current.sender.number
            if self.worksheet and WORKSHEET in self.files:  # one that could not be used says nothing
                lms, number = self.worksheet.lms, entry.in_lms.number
            if number and lms == "moodle":  # its first word may be anything without a _
                members[f"student_{number}_assignsubmission_file_/feedback.html"] = feedback.page
            elif number and lms == "canvas":
                members |= _for_canvas(student, number, feedback)
        if members:
            self.files[FEEDBACK] = _zipped(members)
            self.sentences.append(partial(say, "lms.feedback", count=len(members)))


def is_ready(entry: Entry) -> bool:
    """Whether the total is final, and surely this student's."""
    return bool(entry.total) and not (entry.unread or entry.held or {*entry.flags} & {*IN_DOUBT})


def _with_comment(cell: str, comment: str) -> str:
    """Moodle reads it as HTML. A leading sign is written so that no spreadsheet sees a formula."""
    words, there = (" ".join(text.split()) for text in (comment, html.unescape(cell.replace("<br>", " "))))
    if not words or f" {words} " in f" {there} ":
        return cell
    ours = re.sub(r"(^|;\s*)([=+@-])", lambda m: f"{m[1]}&#{ord(m[2])};", html.escape(comment, quote=False))
    return "<br>".join(filter(None, [cell, *ours.splitlines()]))


def _for_canvas(student: Student, number: str, feedback: Feedback) -> dict[str, bytes]:
    """Canvas gives it the name of the student's own file, so it must be that kind of file."""
    names = (lms_parts(h.file)[-1] for h in student.hand_ins if h.sender.upload and h.sender.number == number)
    for name in names:
        if name.lower().endswith(".ipynb"):
            return {name: _as_notebook(feedback)}
        if name.lower().endswith(".zip"):
            return {name: _zipped({"feedback.html": feedback.page})}
    return {}


def _as_notebook(feedback: Feedback) -> bytes:
    """On one line, so that none of it is read as Markdown, and with no $, which would start a formula."""
    text = f"<div><h1>{html.escape(feedback.title)}</h1>{feedback.body}</div>"
    source = re.sub(r"[\n\r$\\]", lambda found: f"&#{ord(found[0])};", text)
    return notebook_file([Cell(False, source)])


def _alphabetical(name: str) -> str:
    """In Thai, a word goes under its first consonant, even if a vowel is written before that."""
    return re.sub("([เ-ไ])(.)", r"\2\1", " ".join(name_words(name)))


def _csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _zipped(members: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            undated = zipfile.ZipInfo(name)  # so that the same feedback gives the same file
            archive.writestr(undated, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
