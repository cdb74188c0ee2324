"""The questions of each homework, from every topic's `homework.py`. Their wording is in the notebooks.

Keys in teachers' hands depend on a question's inputs, which its slips help to choose. So never change or
remove a question, but add one at the end of its sheet. Points may change, since a key records its own; give a
question its `format_1_points` when they do, or when it is new.
"""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from perceptron_nb import topics
from perceptron_nb.base.question import Question

EXPLANATION, EXPLANATION_POINTS = "explanation", 2


def _gather() -> dict[str, tuple[Question, ...]]:
    sheets = {}
    for file in Path(topics.__file__).parent.glob("*/homework.py"):
        sheets.update(import_module(f"{topics.__name__}.{file.parent.name}.homework").SHEETS)
    in_order = sorted(sheets, key=lambda name: (len(name), name))  # hw9, then hw10
    return {name: tuple(replace(q, source=f"{name}.{q.name}") for q in sheets[name]) for name in in_order}


SHEETS = _gather()
QUESTIONS = {question.source: question for sheet in SHEETS.values() for question in sheet}
# What a homework can be made of, with the usual marks. Each sheet's written question comes last.
POINTS = {
    source: points
    for name, sheet in SHEETS.items()
    for source, points in [
        *((q.source, q.points) for q in sheet),
        (f"{name}.{EXPLANATION}", EXPLANATION_POINTS),
    ]
}
