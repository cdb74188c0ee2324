"""The desk's side in Python, asked as its script asks. tests/browser/test_desk.py uses the screen."""

import errno
import json
import shutil
from pathlib import Path

import pytest

import perceptron_nb as pn
from tests.homework.students import work
from tests.homework.teacher import cells, feedback, grade, moodle, put, rows_of, save, sheet

pytestmark = pytest.mark.usefixtures("quick")


class Screen:
    def __init__(self, week):
        self.desk, self.cards = pn.marking_desk(week / "out"), {}
        self.ask()

    def ask(self, *edits):
        self.reply = json.loads(
            json.dumps(self.desk.answer({"id": 1, "edits": edits, "held": [*self.cards]}))
        )
        self.cards |= self.reply.get("cards", {})
        self.stamps = [row["stamp"] for row in self.reply.get("rows", ())] or self.stamps

    def type(self, place, **typed):
        self.ask({"stamp": self.stamps[place], "cells": typed})

    def __getitem__(self, place):
        return self.cards[self.stamps[place]]


@pytest.fixture
def screen(week):
    put(week, {moodle("Ann", 1): work("1001", text="<script>x</script>"), moodle("Bo", 2): work("1002")})
    grade(week)
    return Screen(week)


def test_a_mark_is_in_every_file_at_once_and_can_be_changed_back(screen, week):
    assert "&lt;script&gt;" in screen[0]["writing"] and screen[0]["unread"]
    for mark in ("1", "2", "1", "", "1.5"):
        screen.type(0, explanation=mark, comment=f"ได้ {mark}")
        assert cells(rows_of(week)[0], "explanation status") == [mark, "ok"]
    assert (screen[0]["total"], screen[0]["unread"], len(screen.reply["cards"])) == ("9.5", False, 1)
    assert "ได้ 1.5" in feedback(week, 1001) and "9.5" in (week / "out/return/marks.csv").read_text("utf-8")
    assert "note" not in (row := grade(week, by="student_id")["1001"]) and row["total"] == "9.5"


def test_the_desk_and_a_sheet_that_stayed_open_lose_nothing_to_each_other(screen, week):
    open_copy = rows_of(week)
    screen.type(0, explanation="2")
    save(week, [open_copy[0] | {"comment": "typed"}, open_copy[1] | {"explanation": "1"}])
    screen.type(1, comment="at the desk")
    assert [cells(row, "explanation comment status") for row in rows_of(week)] == [
        ["2", "typed", "ok"],
        ["1", "at the desk", "ok"],
    ]


def test_a_mark_for_an_answer_that_has_since_been_replaced_is_flagged_until_given_again(screen, week):
    grade(week, put(week, {moodle("Ann", 1): work("1001", text="better")}, into="later"))
    screen.type(0, explanation="1")
    assert "changed_since_marked" in screen[0]["flags"] and screen[0]["unread"]
    screen.type(0, explanation="1")
    assert (screen[0]["flags"], screen[0]["unread"], rows_of(week)[0]["status"]) == ("", False, "ok")


def test_flags_are_settled_and_one_that_is_shown_once_waits_for_the_teacher(screen, week):
    save(week, [rows_of(week)[0] | {"total": "5"}, rows_of(week)[1]])
    grade(week, put(week, {moodle("Cy", 3): work("")}))
    screen.type(1, explanation="1")
    assert [row["status"] for row in rows_of(week)] == ["typed_total", "ok", "no_id unknown_sender"]
    screen.type(0, status="")
    screen.type(2, student_id="1003", trace="2")
    assert {id_: row["status"] for id_, row in sheet(week, "student_id").items()} == dict.fromkeys(
        ["1001", "1002", "1003"], "ok"
    )


def test_a_mark_is_kept_while_excel_has_the_sheet(screen, week, monkeypatch):
    real = Path.replace

    def locked(path, target):
        if target.name == "grades.csv":
            raise OSError(errno.EACCES, "in use", path, None, target)
        return real(path, target)

    with monkeypatch.context() as excel:
        excel.setattr(Path, "replace", locked)
        screen.type(0, explanation="2")
        screen.type(1, explanation="1")
    assert screen.reply["saved"] and "Your marks are kept" in screen.reply["problem"]
    screen.ask()
    assert [cells(row, "total status") for row in rows_of(week)] == [["10", "ok"], ["9", "ok"]]


def test_a_week_can_be_moved_but_needs_its_own_key(screen, week, tmp_path):
    moved = Path(shutil.copytree(week, tmp_path / "elsewhere"))
    shutil.rmtree(week)
    assert Screen(moved)[1]["who"] == "1002 Bo"
    (moved / "key.json").unlink()
    with pytest.raises(pn.InputError, match="no longer at"):
        pn.marking_desk(moved / "out")


def test_the_widgets_state_holds_no_students_work(screen):
    assert "1001" not in json.dumps({**screen.desk.get_state(), "layout": repr(screen.desk)})
