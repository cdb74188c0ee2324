"""Who sent a file, as the paths in a download from Moodle, Canvas or Teams tell it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from perceptron_nb.homework.marking.result import Result

WORKING_COPY = -1  # the version of a file in Teams that was never turned in
_MOODLE = re.compile(r"(?:^|/)([^/_]+)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?i)(?:([^_]*)_)??(late_)?([1-9]\d*)_(?:([1-9]\d+)_|(?:text|link)\.html$)")
_NUMBERED = re.compile(r"(\D+?) ?(\d{1,4})")
_VERSION = re.compile(r"(?i)[vw]er[sz]|верс|เวอร์|รุ่น")
_ONLINE_TEXT = re.compile(r"_assignsubmission_onlinetext.*\.html$|_\d+_(text|link)\.html$")


@dataclass(frozen=True)
class Sender:
    lms: str = ""  # none for a plain file
    name: str = ""
    number: str = ""  # the LMS's own, which is no student ID
    task: str = ""  # the assignment's folder in Teams
    version: int = 0  # in Teams
    upload: int = 0  # in Canvas, a later upload has a greater number
    late: bool = False  # as Canvas names the file

    @property
    def who(self) -> tuple[str, str]:
        return self.lms, self.number or self.name


Files = Sequence[tuple[str, Result]]


def is_online_text(path: str) -> bool:
    return bool(_ONLINE_TEXT.search(path))


def lms_parts(path: str) -> list[str]:
    """The folders and the file's name, without what is inside a zip of the student's own."""
    return re.sub(r"(?i)(\.zip)/.*", r"\1", path).split("/")


def find_senders(files: Files) -> dict[str, Sender]:
    """By path, without the files that Teams holds for other assignments."""
    senders = _all(files, _moodle)
    if not senders:
        word = _word_for_version([path for path, _ in files])
        teams = _all(files, partial(_teams, word))
        surely = _VERSION.match(word) or any("Submitted files/" in path for path in teams)
        if teams and (surely or _tells_apart(teams, files, fewest=2)):
            return _in_teams(files, teams)
        canvas = _all(files, _canvas)
        notebooks = [path for path, result in files if "not_a_notebook" not in result.status]
        if 2 * sum(path in canvas for path in notebooks) >= len(notebooks) and _tells_apart(canvas, files):
            senders = canvas
    return {path: senders.get(path, Sender()) for path, _ in files}


def _all(files: Files, read: Callable[[str], Sender | None]) -> dict[str, Sender]:
    return {path: sender for path, _ in files if (sender := read(path))}


def _tells_apart(senders: Mapping[str, Sender], files: Files, fewest: int = 1) -> bool:
    """A name such as `hw_2027_01_Mali` only looks like an LMS's. In a real one, senders differ as IDs do."""
    people = {sender.who for sender in senders.values()}
    ids = {result.student_id for path, result in files if path in senders} - {""}
    return len(people) >= max(fewest, 0.75 * len(ids))


def _moodle(path: str) -> Sender | None:
    found = _MOODLE.search(path)
    return Sender("moodle", found[1], found[2]) if found else None


def _canvas(path: str) -> Sender | None:
    if not (found := _CANVAS.match(lms_parts(path)[-1])):
        return None
    name, late, number, upload = found.groups("")
    return Sender("canvas", "" if name == "anon" else name, number, upload=int(upload or 0), late=bool(late))


def _word_for_version(paths: Sequence[str]) -> str:
    """Teams has Student/Assignment/Version 2, in any language. Folders such as "Week 1" lie above that."""
    depths = {
        found[1]: depth
        for path in paths
        for depth, folder in enumerate(lms_parts(path)[:-1])
        if depth > 1 and (found := _NUMBERED.fullmatch(folder))
    }
    return max(depths, key=lambda word: (bool(_VERSION.match(word)), depths[word]), default="")


def _teams(word: str, path: str) -> Sender | None:
    folders = lms_parts(path)[:-1]
    for name, task, folder in zip(folders, folders[1:], folders[2:], strict=False):
        if (found := _NUMBERED.fullmatch(folder)) and found[1] == word:
            return Sender("teams", name, task=task, version=int(found[2]))
    return None


def _in_teams(files: Files, submitted: Mapping[str, Sender]) -> dict[str, Sender]:
    """Its download holds every assignment, and each student's working copy too."""
    tasks = {sender.task for sender in submitted.values()}
    usable = Counter(submitted[path].task for path, result in files if path in submitted and result.usable)
    ours = {task for task in tasks if 2 * usable[task] >= max(usable.values(), default=0)}
    senders = {}
    for path, result in files:
        working = (
            Sender("teams", name, task=task, version=WORKING_COPY)
            for name, task in pairwise(lms_parts(path)[:-1])
            if task in tasks
        )
        sender = submitted.get(path) or next(working, Sender())
        if not sender.lms or sender.task in ours:
            senders[path] = sender
        elif result.usable:  # this homework, handed in to another assignment
            senders[path] = replace(sender, version=min(0, sender.version))
    return senders
