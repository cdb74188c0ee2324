"""The marks folder's memory: every file ever handed in, all that the teacher typed, and every row shown."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.homework.marking.result import Result
from perceptron_nb.homework.marking.roster import Roster
from perceptron_nb.homework.marking.senders import Sender
from perceptron_nb.homework.marking.sheet import Row
from perceptron_nb.homework.marking.worksheet import Worksheet
from perceptron_nb.homework.sheets import EXPLANATION

FORMAT = 2
LEDGER = Path(".grader/ledger.json")


class Typed(NamedTuple):
    """A cell that the teacher typed in, or emptied, with digests of what it was about."""

    value: str
    run: int
    files: str = ""
    answer: str = ""


@dataclass(eq=False)
class HandIn:
    """One file with one content. A row that the teacher added has no digest."""

    file: str
    digest: str
    result: Result
    sender: Sender = field(default_factory=Sender)
    modified: float = 0
    first_run: int = 0  # that had its content
    arrived: int = 0  # the last run in which its content came anew
    chosen: int = 0  # the run in which the teacher made it the one that counts
    runs: list[int] = field(default_factory=list)  # all that had the file
    typed: dict[str, Typed] = field(default_factory=dict)  # by column
    settled: list[str] = field(default_factory=list)  # the flags that the teacher took away
    news: list[str] = field(default_factory=list)  # flags that are shown once
    was: dict[str, str] = field(default_factory=dict)  # automatic marks that an earlier grader gave
    copy: str = ""  # in the marks folder, of a document or a picture that the teacher may need to open


@dataclass
class Shown:
    """A row as the teacher's copy of the sheet last had it. Any other value in that copy was typed."""

    hand_ins: list[int]  # by place in the ledger; the first is the one that counts
    cells: Row
    files: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # digests, by column
    doubtful: list[int] = field(default_factory=list)  # the files that may be someone else's
    past: dict[str, list[str]] = field(default_factory=dict)  # what each cell held before


@dataclass
class Ledger:
    run: int = 0
    hand_ins: list[HandIn] = field(default_factory=list)
    roster: Roster = field(default_factory=lambda: Roster({}, {}))
    shown: dict[str, Shown] = field(default_factory=dict)  # by the stamp in the row's last column
    latest: list[str] = field(default_factory=list)  # the stamps of the last sheet that was written
    pages: list[str] = field(default_factory=list)
    worksheet: Worksheet | None = None  # the latest that was given as the roster
    format: int = FORMAT

    def receive(self, download: Iterable[HandIn]) -> None:
        """Add a download's files to those that are known."""
        by_content = defaultdict(list)
        for known in self.hand_ins:
            by_content[known.digest].append(known)
        for new in download:
            twins = [
                twin
                for twin in by_content[new.digest]
                if twin.sender.who == new.sender.who or not (twin.sender.lms and new.sender.lms)
            ]
            new.first_run = min((twin.first_run for twin in twins), default=self.run)
            # Grading an old download again must not bring back what a student has since replaced.
            old = [twin.arrived for twin in twins if new.modified <= twin.modified]
            new.arrived = max(old, default=self.run)
            for twin in twins:
                _regrade(twin, new.result)
            if same := next((twin for twin in twins if twin.file == new.file), None):
                same.sender, same.arrived, same.copy = new.sender, new.arrived, new.copy
                same.modified = max(same.modified, new.modified)
            else:
                self.hand_ins.append(new)
            (same or new).runs.append(self.run)

    def save(self, out: Path) -> None:
        def fields(value: Any) -> dict[str, Any]:
            return {name: getattr(value, name) for name in value.__dataclass_fields__}

        write_whole(out / LEDGER, json.dumps(self, default=fields).encode())


def _regrade(hand_in: HandIn, result: Result) -> None:
    def marks(of: Result) -> dict[str, str]:
        return {**of.marks, EXPLANATION: "0" if of.explanation == "" else ""}

    before, after = marks(hand_in.result), marks(result)
    if changed := {name: mark for name, mark in before.items() if mark and mark != after.get(name)}:
        hand_in.was = changed | hand_in.was
        hand_in.news.append("regraded")
    hand_in.result = result


def read_ledger(out: Path) -> Ledger:
    try:
        stored = json.loads((out / LEDGER).read_bytes())
        if stored["format"] > FORMAT:
            raise InputError("grade.newer_key", path=out)
        stored["hand_ins"] = list(map(_hand_in, stored["hand_ins"]))
        stored["shown"] = {stamp: Shown(**row) for stamp, row in stored["shown"].items()}
        if stored.get("worksheet"):
            stored["worksheet"] = Worksheet(**stored["worksheet"])
        return Ledger(**{**stored, "roster": Roster(**stored["roster"])})
    except InputError:
        raise
    except (ValueError, KeyError, TypeError):
        raise InputError("grade.bad_ledger", path=out / LEDGER) from None


def _hand_in(stored: dict[str, Any]) -> HandIn:
    typed = {column: Typed(*cell) for column, cell in stored["typed"].items()}
    result, sender = Result.from_stored(stored["result"]), Sender(**stored["sender"])
    return HandIn(**{**stored, "result": result, "sender": sender, "typed": typed})
