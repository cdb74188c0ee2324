"""A marks folder: its ledger joined to what the teacher has typed, and then all of it written out."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError, Sentence, say
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.class_page import write_class_page
from perceptron_nb.homework.marking.edits import read_edits, type_cells
from perceptron_nb.homework.marking.gradebook import OTHER_IN_LMS, SHOWN_ONCE, Entry, entries_of
from perceptron_nb.homework.marking.ledger import LEDGER, HandIn, Ledger, Shown, read_ledger
from perceptron_nb.homework.marking.old_folder import WRITTEN, read_old_folder
from perceptron_nb.homework.marking.pages import feedback_of, page_names
from perceptron_nb.homework.marking.returning import Returning
from perceptron_nb.homework.marking.roster import Roster
from perceptron_nb.homework.marking.sheet import SHEET, STAMP, Columns, Row, number, read_sheet, write_sheet
from perceptron_nb.homework.marking.stamps import as_shown
from perceptron_nb.homework.marking.students import find_students
from perceptron_nb.homework.marking.worksheet import Worksheet


class MarksFolder:
    """It serves for one round: read it, then `take` or `type_in`, then `remember`, then `write`."""

    def __init__(self, out: Path, key: Key) -> None:
        self.out, self.key, self.columns = out, key, Columns(key.points, key.titles)
        self.ledger = read_ledger(out) if (out / LEDGER).exists() else Ledger()
        typed_columns = list({column: 0 for hand_in in self.ledger.hand_ins for column in hand_in.typed})
        self._sheet = read_sheet(out, self.columns, typed_columns)
        if not self.ledger.run and (out / WRITTEN).exists():
            self.ledger = read_old_folder(out, key, self._sheet)
        self.ledger.run += 1
        self.entries: list[Entry] = []
        self.shown: dict[str, Shown] = {}
        self.about_returning: list[Sentence] = []
        self._strays: list[Row] = []

    def take(self, download: Sequence[HandIn], roster: Roster | None, worksheet: Worksheet | None) -> None:
        ledger = self.ledger
        earlier = {e.in_lms.number: (e.in_lms.mark, e.for_lms) for e in entries_of(ledger, self.columns)}
        if roster and roster.names:
            ledger.roster = ledger.roster.updated(roster, {student.id for student in find_students(ledger)})
        ledger.worksheet = worksheet or ledger.worksheet
        ledger.receive(download)
        self._strays = read_edits(ledger, self.columns, self._sheet)
        self._tell_whose_marks(earlier)

    def _tell_whose_marks(self, earlier: Mapping[str, tuple[str, str]]) -> None:
        """A new mark in the LMS's sheet may be replaced unasked only if it is the one that we last gave."""
        for entry in entries_of(self.ledger, self.columns):
            theirs, ours = earlier.get(entry.in_lms.number, ("", ""))
            if entry.in_lms.mark == theirs:
                continue
            for hand_in in entry.student.hand_ins:
                hand_in.settled = [flag for flag in hand_in.settled if flag != OTHER_IN_LMS]
            if ours and number(ours) == number(entry.in_lms.mark):
                entry.student.current.settled.append(OTHER_IN_LMS)

    def type_in(self, edits: Sequence[tuple[Shown, Row]]) -> None:
        """Cells from the desk, each with the row as the desk showed it. They come after the sheet's."""
        ledger = self.ledger
        self._strays = read_edits(ledger, self.columns, self._sheet)
        for stamp in ledger.latest:  # what `grade` showed once stays until the teacher settles it
            shown = ledger.shown[stamp]
            flags = shown.cells.get("status", "").split()
            ledger.hand_ins[shown.hand_ins[0]].news += [flag for flag in flags if flag in SHOWN_ONCE]
        for shown, cells in edits:
            ledger.run += 1
            type_cells(ledger, self.columns, shown, cells)
            for place in shown.hand_ins if "status" in cells else ():
                ledger.hand_ins[place].news = []

    def remember(self) -> None:
        """Now nothing can be lost. It comes first, so that no sheet has a stamp that the ledger lacks."""
        ledger = self.ledger
        self.entries = entries_of(ledger, self.columns)
        self.shown = as_shown(ledger, self.entries)
        ledger.shown |= self.shown
        ledger.pages = list(dict.fromkeys([*ledger.pages, *page_names(self.entries, self.key)]))
        ledger.save(self.out)

    def write(self) -> None:
        out, key, ledger = self.out, self.key, self.ledger
        kept = (
            dict.fromkeys(self._sheet[0], "") if self._sheet else {}
        )  # the teacher's columns, even empty ones
        rows = [{**kept, **row.cells, STAMP: stamp} for stamp, row in self.shown.items()]
        write_sheet(out, self.columns, [*rows, *self._strays])
        names, feedback = page_names(self.entries, key), [feedback_of(key, entry) for entry in self.entries]
        for name in set(ledger.pages) - set(names):
            (out / name).unlink(missing_ok=True)
        for name, (_title, _body, page) in zip(names, feedback, strict=True):
            write_whole(out / name, page)
        write_class_page(out, key, dict(zip(names, self.entries, strict=True)), ledger)
        returning = Returning(key, ledger, self.entries, feedback)
        ledger.latest, ledger.pages = list(self.shown), names
        for hand_in in ledger.hand_ins:
            hand_in.news = []
        ledger.save(out)
        returning.write(out / "return")
        self.about_returning = [
            partial(say, "lms.folder", folder=(out / "return").resolve()),
            *returning.sentences,
        ]


@contextmanager
def naming_file_errors(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        path = error.filename2 or error.filename or out
        if str(path).endswith(".part"):
            path = Path(path).parent
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise InputError("grade.disk_full", path=path) from None
        if isinstance(error, PermissionError) and Path(path).suffix == Path(SHEET).suffix:
            raise InputError("grade.locked", path=path) from None
        raise InputError("grade.file_error", path=path, reason=error.strerror) from None
