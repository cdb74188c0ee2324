"""A homework's questions as one line of its handout. A teacher's own come as results, without their code."""

import base64
import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from perceptron_nb.base.messages import InputError
from perceptron_nb.base.question import ROUNDED_ON_THE_WAY, Question, Table, numbered_rows
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.sheets import QUESTIONS
from perceptron_nb.homework.trial import Example, Trial, make_trial, replaying, variant_of


@dataclass(frozen=True)
class Carried:
    """What a student's check knows of a teacher's own question."""

    name: str
    parameters: list[str]
    hints: dict[str, dict[str, str]]
    columns: list[str]  # of a hand trace
    results: list[list[Any]]  # each is a case, its right result, then each slip's. A trace has one a variant.
    more: list[Example]

    @property
    def question(self) -> Question:
        return self._question(self.results)

    def trial(self, class_code: str, student: str) -> Trial:
        results = self.results
        if self.columns:
            results = [results[variant_of(self.question, class_code, student) - 1]]
        return Trial(self._question(results), [result[0] for result in results])

    def _question(self, results: Sequence[Sequence[Any]]) -> Question:
        _cases, right, *wrong = zip(*results, strict=True)
        slips = list(zip(self.hints, map(replaying, wrong), strict=True))
        question = Question(
            self.name, replaying(right), lambda *_: (), slips, own_hints=self.hints, gives_line=False
        )
        if not self.columns:
            return question
        headings = numbered_rows(len(right[0]) // len(self.columns))
        table = Table(self.columns, lambda *case: headings, within=ROUNDED_ON_THE_WAY)
        return replace(question, table=table, variants=len(self.results))


def pack(key: Key) -> str:
    entries = [
        {"name": question.name, "source": question.source} if question.source else _carried(question, key)
        for question in key.questions
    ]
    return base64.b64encode(lzma.compress(json.dumps(entries).encode())).decode()


def _carried(question: Question, key: Key) -> dict[str, Any]:
    own = key.own[question.name]
    with own.blamed():
        if question.by_hand:
            variants = map(str, range(1, question.variants + 1))
            trials = [make_trial(replace(question, variants=0), key.class_code, seed) for seed in variants]
        else:
            trials = [key.practice[question.name]]
        results = [
            list(result)
            for trial in trials
            for result in zip(trial.cases, trial.expected, *dict(trial.wrong_answers).values(), strict=True)
        ]
        columns = list(question.table.columns) if question.table else []
        hints = {hint: dict(words) for hint, words in question.own_hints.items()}
        carried = Carried(
            own.name, own.parameters, hints, columns, results, key.more_practice.get(own.name, [])
        )
        return dict(json.loads(json.dumps(vars(carried), default=lambda array: array.tolist())))


def unpack(line: str) -> list[Question | Carried]:
    try:
        entries = json.loads(lzma.decompress(base64.b64decode(line)))
    except (ValueError, lzma.LZMAError):
        raise InputError("hw.changed_check") from None
    try:
        return [
            replace(QUESTIONS[e["source"]], name=e["name"]) if "source" in e else Carried(**e)
            for e in entries
        ]
    except (KeyError, TypeError):
        raise InputError("hw.newer_handout") from None
