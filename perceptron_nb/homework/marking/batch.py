"""Marking a download, in parallel, with each result kept so that a second run goes on from the first."""

import errno
import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from markupsafe import Markup

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.data.text import decode
from perceptron_nb.homework.key import Key, read_key
from perceptron_nb.homework.marking import pages
from perceptron_nb.homework.marking.class_page import write_class_page
from perceptron_nb.homework.marking.edits import read_edits
from perceptron_nb.homework.marking.gradebook import Entry, entries_of
from perceptron_nb.homework.marking.ledger import LEDGER, HandIn, Ledger, read_ledger
from perceptron_nb.homework.marking.old_folder import WRITTEN, read_old_folder
from perceptron_nb.homework.marking.result import Result, mark
from perceptron_nb.homework.marking.roster import Roster, read_roster
from perceptron_nb.homework.marking.sandbox.session import Sandbox, open_sandbox
from perceptron_nb.homework.marking.senders import find_senders, is_online_text
from perceptron_nb.homework.marking.sheet import SHEET, STAMP, Columns, read_sheet, write_sheet
from perceptron_nb.homework.marking.stamps import as_shown
from perceptron_nb.homework.marking.students import find_students
from perceptron_nb.homework.marking.submissions import MOST_NOTEBOOK, UNREADABLE, Submission, find_submissions
from perceptron_nb.homework.marking.written import MOST_TEXT


def grade(
    source: Path,
    key_path: Path,
    out: Path,
    roster_path: Path | None = None,
    isolated: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
    fetching: Callable[[Path], None] = lambda folder: None,
) -> list[Entry]:
    """Mark a download into the marks folder. Gives all of that folder's students."""
    key, roster = read_key(key_path), read_roster(roster_path) if roster_path else None
    key.try_own_questions(key.secret)
    private = [key_path, out, *filter(None, [roster_path])]
    handouts = (key_path.parent / "student").glob(f"{key.homework}-??.ipynb")
    try:
        with ExitStack() as opened:
            files = find_submissions(source, opened, [*private, *handouts])
            if not any(file.is_notebook or is_online_text(file.file) for file in files):
                raise InputError("grade.empty", path=source)
            sandbox = open_sandbox([source, *private], isolated, fetching)
            _claim(out, key)
            download = _mark_all(files, key, sandbox, out, progress)
        return record(download, key, out, roster)
    except OSError as error:
        raise _file_error(error, out) from None


def record(download: Sequence[HandIn], key: Key, out: Path, roster: Roster | None = None) -> list[Entry]:
    """Join marked files to what the folder holds and the teacher has typed, then write it all out."""
    columns = Columns(key.points)
    ledger = read_ledger(out) if (out / LEDGER).exists() else Ledger()
    typed_columns = list({column: 0 for hand_in in ledger.hand_ins for column in hand_in.typed})
    sheet = read_sheet(out, columns, typed_columns)
    if not ledger.run and (out / WRITTEN).exists():
        ledger = read_old_folder(out, key, sheet)
    ledger.run += 1
    if roster:
        ledger.roster = ledger.roster.updated(roster, {student.id for student in find_students(ledger)})
    ledger.receive(download)
    strays = read_edits(ledger, columns, sheet)
    entries = entries_of(ledger, columns)
    shown = as_shown(ledger, entries)
    ledger.shown |= shown
    stale, names = ledger.pages, pages.page_names(entries, key)
    ledger.pages = list(dict.fromkeys([*stale, *names]))
    ledger.save(out)  # first, so that a sheet never has a stamp that the ledger lacks
    kept = dict.fromkeys(sheet[0], "") if sheet else {}  # the teacher's columns, even the empty ones
    write_sheet(
        out, columns, [*({**kept, **row.cells, STAMP: stamp} for stamp, row in shown.items()), *strays]
    )
    for name in set(stale) - set(names):
        (out / name).unlink(missing_ok=True)
    by_page = dict(zip(names, entries, strict=True))
    pages.write_feedback(out, key, by_page)
    write_class_page(out, key, by_page, ledger.roster)
    ledger.latest, ledger.pages = list(shown), names
    for hand_in in ledger.hand_ins:
        hand_in.news = []
    ledger.save(out)
    return entries


def _claim(out: Path, key: Key) -> None:
    """One folder holds one assignment's marks, or the teacher's would be carried over to another."""
    label, ours = out / ".grader" / "assignment", f"{key.homework} {key.class_code}".encode()
    if label.exists() and label.read_bytes() != ours:
        raise InputError("grade.other_assignment", path=out)
    write_whole(label, ours)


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
    return HandIn(file.file, digest, result, modified=file.modified)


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


def _file_error(error: OSError, out: Path) -> InputError:
    path = error.filename2 or error.filename or out
    if str(path).endswith(".part"):
        path = Path(path).parent
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return InputError("grade.disk_full", path=path)
    if isinstance(error, PermissionError) and Path(path).name == SHEET:
        return InputError("grade.locked", path=path)
    return InputError("grade.file_error", path=path, reason=error.strerror)
