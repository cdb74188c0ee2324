"""What the desk shows of one student, as plain data. Every piece of HTML in it has been escaped."""

from typing import Any

from markupsafe import Markup

from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.class_page import answer_of, flags_of, to_judge, writing_of
from perceptron_nb.homework.marking.gradebook import NEVER_SETTLED, Entry
from perceptron_nb.homework.marking.roster import Roster
from perceptron_nb.homework.sheets import EXPLANATION


def card_of(entry: Entry, key: Key, roster: Roster) -> dict[str, Any]:
    student, cells, named = entry.student, entry.cells, entry.columns.named
    questions = [
        {
            "name": question.name,
            "html": Markup().join(answer_of(entry, question)),
            "open": question.name in to_judge(entry),
        }
        for question in key.questions
    ]
    questions.sort(key=lambda question: not question["open"])
    return {
        "who": " ".join(filter(None, [student.id or "?", student.full_name])),
        "late": entry.late,
        "total": entry.total,
        "cells": {
            **{name: cells[name] for name in key.points},
            "student_id": student.id,
            "file": student.current.file,
            named("adjustment"): cells[named("adjustment")],
            named("comment"): cells[named("comment")],
        },
        "files": [hand_in.file for hand_in in (student.current, *student.alternatives)],
        "writing": Markup().join(writing_of(student)),
        "to_read": bool(key.written) and (student.has_writing or entry.unread),
        "unread": entry.unread or EXPLANATION in entry.outdated,
        "flags": Markup().join(flags_of(entry, roster)) if entry.flags else "",
        "can_settle": any(flag not in NEVER_SETTLED for flag in entry.flags),
        "blanks": entry.blanks,
        "questions": questions,
    }
