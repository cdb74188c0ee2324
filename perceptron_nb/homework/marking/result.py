"""Marking one notebook. Expected values and scoring stay here, outside the sandbox."""

import sys
from dataclasses import dataclass, field
from typing import Any

from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.notebook import NotANotebook, Notebook
from perceptron_nb.homework.marking.replay import replay
from perceptron_nb.homework.marking.sandbox.session import Sandbox
from perceptron_nb.homework.marking.statements import Statement, reached, read_statements
from perceptron_nb.homework.marking.written import written_answer
from perceptron_nb.homework.trial import Trial, make_trial
from perceptron_nb.homework.verdict import Verdict

MOST_CODE = 5000
UNUSABLE = {"not_a_notebook", "too_large", "unreadable", "wrong_homework"}


@dataclass
class Result:
    status: list[str] = field(default_factory=list)
    student_id: str = ""  # as typed in the notebook
    language: str = "th"
    explanation: str | None = None  # None if it could not be looked for
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)  # a question without one is blank
    code: dict[str, str] = field(default_factory=dict)  # each answer, with what it uses
    ticks: list[str] = field(default_factory=list)

    @property
    def usable(self) -> bool:
        return not UNUSABLE.intersection(self.status)

    @property
    def final(self) -> bool:
        """Whether grading it again could tell us nothing new."""
        return not {"grader_failed", "undecided"}.intersection(self.status)

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Result":
        return cls(**{**stored, "verdicts": {name: Verdict(**v) for name, v in stored["verdicts"].items()}})


def mark(content: bytes, key: Key, sandbox: Sandbox) -> Result:
    try:
        notebook = Notebook(content)
    except NotANotebook:
        return Result(["unreadable"])
    result = Result([], notebook.student_id, notebook.language)
    if notebook.homework not in (None, key.homework):
        result.status.append("wrong_homework")
        return result
    other_class = notebook.class_code not in (None, key.class_code)
    statements, trials = read_statements(notebook.code), _trials(key, notebook.student_id, other_class)
    result.explanation = written_answer(notebook.cells, key)
    result.code = {question.name: _code(question.name, statements) for question in key.questions}
    result.ticks = [question.name for question in key.questions if question.name in notebook.ticks]
    for name, verdict in replay(statements, trials, key, sandbox).items():
        if verdict.hint == "hw.syntax" and notebook.python > sys.version_info[:2] and name in result.ticks:
            verdict = Verdict("hw.newer_python", verdict.detail)
        result.verdicts[name] = verdict
        result.marks[name] = verdict.mark(key.points[name])
    for name in result.code.keys() - trials.keys():
        if result.code[name] in ("", f"{name} = ..."):
            result.verdicts[name], result.marks[name] = Verdict("hw.blank"), "0"
    flags = {
        "wrong_class": other_class,
        "no_id": not notebook.student_id,
        "grader_failed": trials.keys() - result.verdicts.keys(),
        "same_slip": any(verdict.unhelped for verdict in result.verdicts.values()),
        "undecided": any(verdict.undecided for verdict in result.verdicts.values()),
    }
    result.status = [flag for flag, raised in flags.items() if raised]
    return result


def _trials(key: Key, student_id: str, other_class: bool) -> dict[str, Trial]:
    """Those whose numbers are known."""
    trials = {}
    for question in key.questions:
        if question.by_hand and student_id and not other_class:
            trials[question.name] = make_trial(question, key.class_code, student_id)
        elif not question.by_hand and not (other_class and question.details):
            trials[question.name] = key.trials[question.name]
    return trials


def _code(name: str, statements: list[Statement]) -> str:
    names = reached(name, statements)
    return "\n".join(statement.source for statement in statements if statement.binds & names)[-MOST_CODE:]
