"""The inputs that an answer is tried on."""

import itertools
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from perceptron_nb.base.question import Dice, Numbers, Question, agree
from perceptron_nb.data.text import clean
from perceptron_nb.homework.marking.runner import as_arguments, plain

CASES = 30
MORE_CASES = 500  # for practice only: a fault that the secret inputs may meet is all but sure to show here
MOST_DRAWS = 10_000  # in search of a hand trace that shows every slip
Example = tuple[Sequence[Any], Numbers]  # arguments, and their right result


@dataclass(frozen=True)
class Trial:
    """A question with its inputs, smallest first."""

    question: Question
    cases: Sequence[Sequence[Any]]
    details: Mapping[str, Any] = field(default_factory=dict)

    def answers(self, function: Callable[..., Any]) -> list[Numbers]:
        return [plain(function(*as_arguments(case), **self.details)) for case in self.cases]

    @cached_property
    def expected(self) -> list[Numbers]:
        return self.answers(self.question.solution)

    @cached_property
    def wrong_answers(self) -> list[tuple[str, list[Numbers]]]:
        return [(hint, self.answers(slip)) for hint, slip in self.question.slips]


def make_trial(question: Question, class_code: str, seed: str) -> Trial:
    """`seed` is the student's ID for a question by hand; otherwise a secret, or anything for practice."""
    details = question.details(Dice(class_code, question.name)) if question.details else {}
    if question.variants:
        seed = str(variant_of(question, class_code, seed))
    dice = Dice(class_code, question.name, seed)
    one = partial(Trial, question, details=details)

    hints = [None, *(hint for hint, _ in question.slips)]
    confused = {(i, j) for j in range(len(hints)) for i in range(j) if hints[i] != hints[j]}

    def told_apart(case: Sequence[Any]) -> set[tuple[int, int]]:
        """The confused pairs, among the solution and the slips, that give different answers here."""
        trial = one([case])
        answers = [trial.expected[0], *(wrong[0] for _, wrong in trial.wrong_answers)]
        return {(i, j) for i, j in confused if not agree(answers[i], answers[j])}

    draw = partial(_draw, question, dice)
    if question.by_hand:  # numbers on which every known slip shows
        for case in map(draw, itertools.repeat(4, MOST_DRAWS)):
            if told_apart(case) == confused:
                break
        return one([case])
    cases = [draw(1 + i * 10 // CASES) for i in range(CASES)]
    for i in range(1000):  # a small case for each slip, so that none can pass by luck
        if confused and (found := told_apart(case := draw(1 + i // 8 % 10))):
            cases.append(case)
            confused -= found
    return one(sorted(cases, key=_size))


def variant_of(question: Question, class_code: str, student: str) -> int:
    return Dice(class_code, question.name, student).number(1, question.variants)


def more_practice(practice: Trial, class_code: str) -> list[Example]:
    """Many further inputs, smallest first, each with its right result."""
    dice = Dice(class_code, practice.question.name, "more practice")
    examples: list[Example] = []
    for i in range(MORE_CASES):
        with suppress(ArithmeticError, LookupError, ValueError):  # a teacher's own may fail on a rare input
            case = _draw(practice.question, dice, 1 + i * 10 // MORE_CASES)
            (right,) = replace(practice, cases=[case]).expected
            if all(map(math.isfinite, right)):
                examples.append((case, right))
    return examples


def given_trial(name: str, examples: Sequence[Example]) -> Trial:
    """A trial whose right results are known, though its solution is not."""
    solution = replaying(right for _, right in examples)
    return Trial(Question(name, solution, lambda *_: (), gives_line=False), [case for case, _ in examples])


def replaying(results: Iterable[Numbers]) -> Callable[..., Numbers]:
    """A function that gives these results in turn. A trial asks for each just once."""
    remaining = iter(list(results))
    return lambda *_case: next(remaining)


def _draw(question: Question, dice: Dice, size: int) -> list[Any]:
    return [value.tolist() if hasattr(value, "tolist") else value for value in question.example(dice, size)]


def _size(case: Sequence[Any]) -> int:
    return sum(len(str(value)) if isinstance(value, dict | str) else len(plain(value)) for value in case)


def student_id(text: object) -> str:
    """An ID without spaces or dashes, in capitals and Western digits."""
    kept = (c for c in clean(str(text)).upper() if c not in " -.…")
    return "".join(str(unicodedata.decimal(c)) if c.isdecimal() else c for c in kept)
