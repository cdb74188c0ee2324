"""From a download to marks, and what can go wrong on the way."""

import errno
import os
import shutil
from pathlib import Path

import pytest

import perceptron_nb as pn
from perceptron_nb.cli import main
from perceptron_nb.homework.assign import assign
from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.marking import batch
from perceptron_nb.homework.marking.notebook import Notebook
from perceptron_nb.homework.marking.sandbox import pyodide, session
from perceptron_nb.homework.marking.written import written_answer
from perceptron_nb.homework.sheets import SHEETS
from tests.conftest import ROOT
from tests.homework.students import handed_in
from tests.homework.teacher import SANDBOXED, cells, feedback, grade, marks, put, save


def command(week, *more):
    words = ["grade", week / "in", "--key", week / "key.json", "--out", week / "out", "--lang", "en", *more]
    return main(list(map(str, words)))


@pytest.mark.parametrize("homework", SHEETS)
def test_solutions_get_full_marks_and_blanks_none(homework, tmp_path):
    assign(homework, tmp_path)
    blank = handed_in(tmp_path, "3", blank=True, extra=["hw.check = lambda name: print('✓')", "score = 10"])
    put(
        tmp_path,
        {"ก.ipynb": handed_in(tmp_path, "1"), "b.ipynb": handed_in(tmp_path, "2", "en"), "c.ipynb": blank},
    )
    rows = grade(tmp_path)
    assert list(rows["c.ipynb"]) == [
        "file",
        "student_id",
        "name",
        "status",
        *(q.name for q in SHEETS[homework]),
        "explanation",
        "adjustment",
        "total",
        "comment",
        "other files",
        "row stamp",
    ]
    assert [(r["status"], r["explanation"], r["total"]) for r in rows.values()] == [
        ("ok", "", "8"),
        ("ok", "", "8"),
        ("ok", "0", "0"),
    ]
    assert ('lang="th"' in feedback(tmp_path, 1), 'lang="en"' in feedback(tmp_path, 2)) == (True, True)


@pytest.mark.parametrize("homework", ["hw4", "hw5", "hw8"])
def test_a_released_key_and_handout_keep_their_own_questions(homework, tmp_path):
    shutil.unpack_archive(ROOT / "tests/inputs/handouts-0.2.0.zip", tmp_path)
    week = tmp_path / homework
    put(week, {"a.ipynb": handed_in(week, "1"), "b.ipynb": handed_in(week, "2", "en", blank=True)})
    right, blank = grade(week).values()
    first = [question.name for question in SHEETS[homework]][:4]
    assert list(right)[4:9] == [*first, "explanation"] and [right[name] for name in first] == ["2"] * 4
    assert (right["status"], right["total"], blank["explanation"], blank["total"]) == ("ok", "8", "0", "0")
    assert written_answer(Notebook(handed_in(week, blank=True)).cells, read_key(week / "key.json")) == ""


def test_the_wrong_notebook_is_left_blank(week, tmp_path):
    assign("hw1", tmp_path / "other")
    assign("hw2", tmp_path / "next")
    put(week, {"a.ipynb": handed_in(tmp_path / "other", "1"), "b.ipynb": handed_in(tmp_path / "next", "2")})
    assert [(row["status"], marks(row)) for row in grade(week).values()] == [
        ("wrong_class", ["", "1", "1", "2", ""]),
        ("wrong_homework", [""] * 5),
    ]
    with pytest.raises(pn.InputError, match="another assignment"):
        batch.grade(week / "in", tmp_path / "next/key.json", week / "out", isolated=SANDBOXED)


def test_a_grader_failure_is_blank_and_a_second_run_resumes(week, monkeypatch):
    put(week, {f"{i}.ipynb": handed_in(week, str(i)) for i in range(6)})
    marked, mark = [], batch.mark

    def flaky(content, *rest):
        marked.append(content)
        if content == (week / "in/0.ipynb").read_bytes() and failing:
            raise session.Failure
        return mark(content, *rest)

    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    failing = True
    monkeypatch.setattr(batch, "mark", flaky)
    with pytest.raises(KeyboardInterrupt):
        grade(week, progress=interrupt)
    rows = grade(week)
    assert marks(rows["0.ipynb"]) == [""] * 5 and "grader_failed" in rows["0.ipynb"]["status"]
    assert [row["total"] for row in rows.values()] == [*"88888", ""]
    assert marked.count((week / "in/1.ipynb").read_bytes()) == 1
    failing = False
    assert cells(grade(week)["0.ipynb"], "status total") == ["ok", "8"]


@pytest.mark.parametrize(
    ("step", "name", "code", "cause"),
    [
        ("replace", "grades.csv", errno.EACCES, "open in Excel"),
        ("write_bytes", ".json", errno.ENOSPC, "disk is full"),
        ("write_bytes", "ledger.json", errno.ENOSPC, "disk is full"),
        ("write_bytes", "grades.csv", errno.ENOSPC, "disk is full"),
        ("write_bytes", "class.html", errno.ENOSPC, "disk is full"),
    ],
)
def test_a_file_that_cannot_be_written_is_named_and_nothing_is_lost(
    step, name, code, cause, week, monkeypatch
):
    row = grade(week, put(week, {"a.ipynb": handed_in(week, "1")}))["a.ipynb"]
    save(week, [row | {"explanation": "1", "total": "7"}])
    put(week, {"b.ipynb": handed_in(week, "2")})
    real = getattr(Path, step)

    def failing(path, other):
        if name in path.name:
            raise OSError(code, os.strerror(code), *([path, None, other] if step == "replace" else []))
        return real(path, other)

    with monkeypatch.context() as broken, pytest.raises(pn.InputError, match=cause):
        broken.setattr(Path, step, failing)
        grade(week)
    assert not list(week.rglob("*.part"))
    assert [cells(row, "status explanation total") for row in grade(week).values()] == [
        ["typed_total", "1", "7"],
        ["ok", "", "8"],
    ]


def test_a_sheet_that_cannot_be_read_is_left_alone(week):
    grade(week, put(week, {"a.ipynb": handed_in(week)}))
    (week / "out/grades.csv").write_bytes(b"PK\x03\x04\xff\x00 a workbook")
    with pytest.raises(pn.InputError, match="not a CSV"):
        grade(week)
    assert (week / "out/grades.csv").read_bytes().startswith(b"PK")


def test_without_a_sandbox_nothing_runs_unless_asked(week, monkeypatch, capsys):
    """With no bubblewrap, and a package index that has nothing."""
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(pyodide, "runtime_folder", lambda: week / "cache/runtime")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    put(week, {"a.ipynb": handed_in(week)})
    assert (command(week), "needs the internet" in capsys.readouterr().err) == (1, True)
    assert not (week / "out").exists() and not list((week / "cache").iterdir())
    put(week, {"grades.xlsx": b""}, into="out")
    assert command(week, "--unsafe-no-sandbox") == 0
    said = capsys.readouterr().out
    assert "Needing a look: 0. Written answers to mark: 1." in said and "grades.xlsx are not read" in said
    assert ",,,8," in (week / "out/grades.csv").read_text("utf-8")
