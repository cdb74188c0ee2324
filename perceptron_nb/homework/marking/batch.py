"""Marking a download, in parallel, with each result kept so that a second run goes on from the first."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path

from markupsafe import Markup

from perceptron_nb.base.files import check_exists, keep_from_git, write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.data.text import decode
from perceptron_nb.homework.desk.notebook import LABEL, label_of, write_desk
from perceptron_nb.homework.key import Key, read_key
from perceptron_nb.homework.marking.folder import MarksFolder, naming_file_errors
from perceptron_nb.homework.marking.ledger import HandIn
from perceptron_nb.homework.marking.result import Result, mark
from perceptron_nb.homework.marking.roster import read_roster
from perceptron_nb.homework.marking.sandbox.session import Sandbox, open_sandbox
from perceptron_nb.homework.marking.senders import find_senders, is_online_text
from perceptron_nb.homework.marking.submissions import MOST_NOTEBOOK, UNREADABLE, Submission, find_submissions
from perceptron_nb.homework.marking.worksheet import Worksheet, read_worksheet
from perceptron_nb.homework.marking.written import MOST_TEXT

_DOCUMENT = re.compile(r"(?i)\.(pdf|docx|txt|png|jpe?g|heic)$")  # none of which runs when it is opened


def grade(
    source: Path,
    key_path: Path,
    out: Path,
    roster_path: Path | None = None,
    isolated: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
    fetching: Callable[[Path], None] = lambda folder: None,
    grade_column: str = "",
    comment_column: str = "",
) -> MarksFolder:
    """Mark a download into the marks folder. The two columns are of an LMS's sheet, if it needs telling."""
    for path in filter(None, [source, key_path, roster_path]):
        check_exists(path)
    key, roster = read_key(key_path), read_roster(roster_path) if roster_path else None
    key.try_own_questions(key.secret)
    private = [key_path, out, *filter(None, [roster_path])]
    handouts = (key_path.parent / "student").glob(f"{key.homework}-??.ipynb")
    with naming_file_errors(out):
        with ExitStack() as opened:
            files = find_submissions(source, opened, [*private, *handouts])
            if not any(file.is_notebook or is_online_text(file.file) for file in files):
                raise InputError("grade.empty", path=source)
            sandbox = open_sandbox([source, *private], isolated, fetching)
            _claim(out, key)
            download = _mark_all(files, key, sandbox, out, progress)
        folder = MarksFolder(out, key)
        worksheet = read_worksheet(roster_path) if roster_path else None
        folder.take(download, roster, _told(worksheet, folder.ledger.worksheet, grade_column, comment_column))
        folder.remember()
        folder.write()
        write_desk(out, key_path)
    return folder


def _told(new: Worksheet | None, kept: Worksheet | None, grades: str, comments: str) -> Worksheet | None:
    """A column that was named once stays named."""
    if not (worksheet := new or kept):
        return None
    before = kept or worksheet
    return replace(
        worksheet,
        grade_heading=grades or before.grade_heading,
        comment_heading=comments or before.comment_heading,
    )


def _claim(out: Path, key: Key) -> None:
    """One folder holds one assignment's marks, or the teacher's would be carried over to another."""
    label, ours = out / LABEL, label_of(key)
    if label.exists() and label.read_bytes() != ours:
        raise InputError("grade.other_assignment", path=out)
    write_whole(label, ours)
    keep_from_git(
        out, ".grader/", "grades.*", "class.html", "desk.ipynb", "feedback/", "held/", "return/", "attached/"
    )


@cache
def _version() -> bytes:
    """A digest of the grader and of the rules that give its answers. A new one marks everything again."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def _mark_all(
    files: Sequence[Submission], key: Key, sandbox: Sandbox, out: Path, progress: Callable[[int, int], None]
) -> list[HandIn]:
    store = out / ".grader" / hashlib.sha256(_version() + key.text().encode()).hexdigest()[:12]
    hand_ins = []
    with ExitStack() as running:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        running.callback(pool.shutdown, cancel_futures=True)
        running.callback(sandbox.close)
        for hand_in in pool.map(partial(_hand_in, key=key, sandbox=sandbox, store=store), files):
            hand_ins.append(hand_in)
            progress(len(hand_ins), len(files))
    senders = find_senders([(hand_in.file, hand_in.result) for hand_in in hand_ins])
    for hand_in in hand_ins:
        hand_in.sender = senders.get(hand_in.file, hand_in.sender)
    return [hand_in for hand_in in hand_ins if hand_in.file in senders]


def _hand_in(file: Submission, key: Key, sandbox: Sandbox, store: Path) -> HandIn:
    try:
        content = file.read()
    except UNREADABLE:
        content = b""
    digest = hashlib.sha256(content or file.file.encode()).hexdigest()[:24]
    stored = store / f"{digest}.json"
    if not file.is_notebook:
        result = Result(["not_a_notebook"], explanation=_text(content) if is_online_text(file.file) else None)
    elif file.size > MOST_NOTEBOOK:
        result = Result(["too_large"])
    elif stored.exists():
        result = Result.from_stored(json.loads(stored.read_bytes()))
    else:
        result = _marked(content, key, sandbox)
        if result.final and not sandbox.closed:
            write_whole(stored, json.dumps(asdict(result)).encode())
    hand_in = HandIn(file.file, digest, result, modified=file.modified)
    if not file.is_notebook and file.size <= MOST_NOTEBOOK and (ending := _DOCUMENT.search(file.file)):
        stem = "_".join(re.findall(r"[\wก-๛]+", file.file.partition("_assignsubmission")[0]))[:40]
        hand_in.copy = f"attached/{stem}-{digest[:6]}{ending[0]}"
        write_whole(store.parents[1] / hand_in.copy, content)
    return hand_in


def _marked(content: bytes, key: Key, sandbox: Sandbox) -> Result:
    try:
        return mark(content, key, sandbox)
    except OSError:  # such as a full disk, which the next file would meet too
        raise
    except Exception:  # whatever else one file does, the batch goes on
        return Result(["grader_failed"])


def _text(page: bytes) -> str:
    """What was typed into the LMS's own box, a paragraph to a line. A picture leaves a mark."""
    body = re.sub(r"(?is)<head\b.*?</head>", "", decode(page[: 50 * MOST_TEXT]) or "")
    lines = re.split(r"(?i)<br\b[^>]*>|</(?:p|div|li|tr|h\d)>", re.sub(r"(?i)<img\b[^>]*>?", "[image]", body))
    return "\n".join(filter(None, (Markup(line).striptags() for line in lines)))[:MOST_TEXT]
