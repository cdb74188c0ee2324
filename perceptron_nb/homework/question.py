"""What a question is, and the inputs that an answer to it is tried on."""

import hashlib
import itertools
import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from perceptron_nb.data.text import clean
from perceptron_nb.homework.marking.runner import as_arguments, plain

CASES = 30
MORE_CASES = 500  # for practice only: a fault that the secret inputs may meet is all but sure to show here
TOLERANCE = 0.0051  # an answer may be rounded to two decimals
Item = TypeVar("Item")
Numbers = list[float]
Example = tuple[Sequence[Any], Numbers]  # arguments, and their right result


class Dice:
    """Random whole numbers that are the same in every version of Python and NumPy, as old keys need."""

    def __init__(self, *seed: str) -> None:
        self._seed, self._count = "\n".join(seed), itertools.count()

    def number(self, low: int, high: int) -> int:
        """From low to high, both included."""
        digest = hashlib.sha256(f"{self._seed}\n{next(self._count)}".encode()).digest()
        return low + int.from_bytes(digest[:8]) % (high - low + 1)

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [self.number(low, high) for _ in range(count)]

    def pick(self, choices: Sequence[Item]) -> Item:
        return choices[self.number(0, len(choices) - 1)]


@dataclass(frozen=True)
class Step:
    """A part of a hand trace, judged as following on from the student's own earlier numbers."""

    places: Sequence[int]  # in the answer's numbers
    right: Numbers
    moves: bool = True  # False if nothing should change, which earns nothing by itself


@dataclass(frozen=True)
class Table:
    """The layout of a hand trace."""

    columns: Sequence[str]
    rows: Callable[..., Sequence[str]] = lambda *case: [""]  # their headings
    steps: Callable[..., list[Step]] | None = None  # from the answer and the case; None makes it all one step
    from_zero: bool = False  # a first row of zeros may be the start, and no step


@dataclass(frozen=True)
class Question:
    name: str  # of the function or variable that answers it, and of its column
    solution: Callable[..., Any]
    example: Callable[[Dice, int], Sequence[Any]]  # arguments of about this size, which runs from 1 to 10
    slips: Sequence[tuple[str, Callable[..., Any]]] = ()  # the message key of a hint, and that wrong answer
    details: Callable[[Dice], dict[str, Any]] | None = None  # drawn for each class, and passed by keyword
    table: Table | None = None  # for a value that is worked out by hand, from the student's own numbers
    points: float = 2
    trains: bool = False  # it takes X, y and epochs and returns weights, so it has a training loop's slips

    @property
    def by_hand(self) -> bool:
        return self.table is not None


def slips(solution: Any, *names: str) -> list[tuple[str, Any]]:
    """The wrong answers that a solution gives when it is told to make a slip."""
    return [(name, partial(solution, slip=name.partition(".")[2])) for name in names]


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


def agree(actual: Numbers | None, expected: Numbers) -> bool:
    if actual is None or len(actual) != len(expected):
        return False
    return all(abs(a - e) <= TOLERANCE + 1e-6 * abs(e) for a, e in zip(actual, expected, strict=True))


def make_trial(question: Question, class_code: str, seed: str) -> Trial:
    """`seed` is the student's ID for a question by hand; otherwise a secret, or anything for practice."""
    details = question.details(Dice(class_code, question.name)) if question.details else {}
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
        return one([next(case for case in map(draw, itertools.repeat(4)) if told_apart(case) == confused)])
    cases = [draw(1 + i * 10 // CASES) for i in range(CASES)]
    for i in range(1000):  # a small case for each slip, so that none can pass by luck
        if confused and (found := told_apart(case := draw(1 + i // 8 % 10))):
            cases.append(case)
            confused -= found
    return one(sorted(cases, key=_size))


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
    results = iter([right for _, right in examples])
    return Trial(Question(name, lambda *_: next(results), lambda *_: ()), [case for case, _ in examples])


def _draw(question: Question, dice: Dice, size: int) -> list[Any]:
    return [value.tolist() if hasattr(value, "tolist") else value for value in question.example(dice, size)]


def _size(case: Sequence[Any]) -> int:
    return sum(len(str(value)) if isinstance(value, dict | str) else len(plain(value)) for value in case)


def student_id(text: object) -> str:
    """An ID without spaces or dashes, in capitals and Western digits."""
    kept = (c for c in clean(str(text)).upper() if c not in " -.…")
    return "".join(str(unicodedata.decimal(c)) if c.isdecimal() else c for c in kept)
