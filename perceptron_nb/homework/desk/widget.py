"""The desk's side in Python. Each change goes the way of one typed in grades.csv, and renews every file."""

import copy
from pathlib import Path
from typing import Any

import anywidget

from perceptron_nb.base.messages import InputError, catalogue, language, say, speaking
from perceptron_nb.homework.desk.cards import card_of
from perceptron_nb.homework.desk.notebook import key_of
from perceptron_nb.homework.marking.folder import MarksFolder, naming_file_errors
from perceptron_nb.homework.marking.ledger import Shown
from perceptron_nb.homework.marking.sheet import Columns, Row

HERE = Path(__file__).parent


class Desk(anywidget.AnyWidget):
    """Students' work travels in messages, never in the widget's state, so no saved notebook holds any."""

    _esm = (HERE / "desk.js").read_text("utf-8")
    _css = (HERE / "desk.css").read_text("utf-8")

    def __init__(self, folder: Path) -> None:
        self.folder, self.key, self.language = folder.resolve(), key_of(folder), language()
        self._columns = Columns(self.key.points)
        self._shown: dict[str, Shown] = {}  # by stamp: every row that the browser has been given
        super().__init__()
        self.on_msg(lambda _widget, request, _buffers: self.send(self.answer(request)))

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Take the request's edits. The reply has a card for each row that the browser does not hold."""
        reply: dict[str, Any] = {"to": request["id"], "saved": False, "problem": ""}
        with speaking(request.get("language") or self.language):
            reply["setup"] = self._setup()
            try:
                with naming_file_errors(self.folder):
                    marks = MarksFolder(self.folder, self.key)
                    marks.type_in(
                        [self._edit(edit["stamp"], edit["cells"]) for edit in request.get("edits", ())]
                    )
                    marks.remember()
                    reply |= {"saved": True, **self._rows(marks, request.get("held", ()))}
                    marks.write()
                reply["returning"] = [sentence() for sentence in marks.about_returning]
            except InputError as error:
                locked = error.key == "grade.locked" and reply["saved"]
                reply["problem"] = say("desk.locked", **error.values) if locked else str(error)
        return reply

    def _edit(self, stamp: str, cells: Row) -> tuple[Shown, Row]:
        return copy.deepcopy(self._shown[stamp]), {column: cell.strip() for column, cell in cells.items()}

    def _rows(self, marks: MarksFolder, held: list[str]) -> dict[str, Any]:
        """A student is known by the first of their files to arrive, and a state of their row by its stamp."""
        self._shown |= copy.deepcopy(marks.shown)
        entries = dict(zip(marks.shown, marks.entries, strict=True))
        return {
            "rows": [
                {"student": min(shown.hand_ins), "stamp": stamp} for stamp, shown in marks.shown.items()
            ],
            "cards": {
                stamp: card_of(entry, self.key, marks.ledger.roster)
                for stamp, entry in entries.items()
                if stamp not in held
            },
        }

    def _setup(self) -> dict[str, Any]:
        return {
            "language": language(),
            "words": {name: sentence[language()] for name, sentence in catalogue("desk_screen").items()},
            "title": self.key.title or self.key.homework,
            "points": self.key.points,
            "rubric": self.key.rubric(),
            "comment": self._columns.named("comment"),
            "adjustment": self._columns.named("adjustment"),
        }

    def __repr__(self) -> str:
        return f"Desk({self.key.homework!r})"


def marking_desk(folder: str | Path = ".") -> Desk:
    """A teacher's screen for marking the written answers in a folder that `perceptron-nb grade` wrote.

    >>> import perceptron_nb as pn
    >>> try:
    ...     marking_desk("no such folder")
    ... except pn.InputError as error:
    ...     print(error.key)
    desk.no_marks
    """
    return Desk(Path(folder).expanduser())
