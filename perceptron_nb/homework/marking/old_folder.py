"""A marks folder in format 1, which had a row for each file, read as a ledger."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.ledger import HandIn, Ledger, Shown
from perceptron_nb.homework.marking.result import UNUSABLE, Result
from perceptron_nb.homework.marking.senders import Sender, find_senders
from perceptron_nb.homework.marking.sheet import Row, spellings
from perceptron_nb.homework.marking.students import text_digest
from perceptron_nb.homework.sheets import EXPLANATION

WRITTEN = Path(".grader/written.json")  # each file's row, as the grader alone would have it


def read_old_folder(out: Path, key: Key, sheet: Sequence[Row]) -> Ledger:
    ledger = Ledger(run=2)
    ledger.pages = [f"feedback/{path.name}" for path in out.glob("feedback/*-" + "[0-9a-f]" * 8 + ".html")]
    status = {row.get("file", "").removeprefix("'"): row.get("status", "") for row in sheet}
    stored = sorted(out.glob(".grader/*/*-*.json"), key=lambda path: path.stat().st_mtime)
    for name, row in json.loads((out / WRITTEN).read_bytes()).items():
        listed = [status[spelling] for spelling in spellings(name) if spelling in status]
        if sheet and not listed:  # the teacher took the row out
            continue
        file = re.sub(r";'(?=[\s\"]*[=+@-])", ";", name)
        # Results were stored by content and by path. A row kept the content that was marked, if that changed.
        ending = f"-{hashlib.sha256(file.encode()).hexdigest()[:8]}.json"
        versions = {path.name.removesuffix(ending): path for path in stored if path.name.endswith(ending)}
        marked = row.pop("digest")
        later = [digest for digest in versions if digest != marked] if "changed_since" in str(listed) else []
        run = 1 if listed == ["file_gone"] else 2
        ledger.latest.append(f"file {name}")
        cells = {column: value for column, value in row.items() if column != "status"}
        answers = {EXPLANATION: text_digest(_result(versions.get(marked), row, key).explanation or "")}
        ledger.shown[f"file {name}"] = Shown([len(ledger.hand_ins)], cells, marked, answers)
        for digest, when in [(marked, 1), (later[-1], 2)] if later else [(marked, run)]:
            result = _result(versions.get(digest), row, key)
            ledger.hand_ins.append(
                HandIn(file, digest or "-", result, first_run=when, arrived=when, runs=[when])
            )
    senders = find_senders([(hand_in.file, hand_in.result) for hand_in in ledger.hand_ins])
    for hand_in in ledger.hand_ins:
        hand_in.sender = senders.get(hand_in.file, Sender())
    return ledger


def _result(path: Path | None, row: Row, key: Key) -> Result:
    if path is None:
        status = [flag for flag in row["status"].split() if flag in {*UNUSABLE, "grader_failed"}]
        return Result(status, row["student_id"], marks={q.name: row[q.name] for q in key.questions})
    stored = json.loads(path.read_bytes())
    result = Result.from_stored({name: value for name, value in stored.items() if name != "digest"})
    marks = {
        name: "0" if verdict.hint else f"{key.points[name]:g}" for name, verdict in result.verdicts.items()
    }
    return replace(result, marks=marks)
