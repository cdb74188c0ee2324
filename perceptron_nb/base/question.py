"""What a homework question is. Each topic's `homework.py` lists its own."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from perceptron_nb.base.edits import Slip

TOLERANCE = 0.0051  # an answer may be rounded to two decimals
ROUNDED_ON_THE_WAY = 0.025  # for a teacher's trace, whose every row may have been rounded so
Wrong = list[tuple[str, Callable[..., Any]]]  # wrong answers, each with the message key of its hint
Item = TypeVar("Item")
Numbers = list[float]
Words = Mapping[str, str]  # a teacher's own text, in one language or both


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

    def different(self, count: int, choices: Sequence[Item]) -> list[Item]:
        left = list(choices)
        return [left.pop(self.number(0, len(left) - 1)) for _ in range(count)]

    def two(self, a: str, b: str, choices: Sequence[int]) -> dict[str, int]:
        """Two different choices, under these names."""
        first = self.pick(choices)
        return {a: first, b: self.pick([choice for choice in choices if choice != first])}


@dataclass(frozen=True)
class TraceStep:
    """A part of a hand trace, judged as following on from the student's own earlier numbers."""

    places: Sequence[int]  # in the answer's numbers
    right: Numbers
    moves: bool = True  # False if nothing should change, which earns nothing by itself


@dataclass(frozen=True)
class Table:
    """The layout of a hand trace."""

    columns: Sequence[str]
    rows: Callable[..., Sequence[str]] = lambda *case: [""]  # their headings
    steps: Callable[..., list[TraceStep]] | None = (
        None  # from the answer and the case; None makes it all one step
    )
    from_zero: bool = False  # a first row of zeros may be the start, and no step
    working: Callable[..., Iterable[str]] = lambda *case: ()  # lines of arithmetic that lead to the answer
    within: float = TOLERANCE
    fair: Callable[..., bool] = lambda *case: True  # whether these numbers test enough for a quiz


@dataclass(frozen=True)
class Question:
    name: str  # of the function or variable that answers it, and of its column
    solution: Callable[..., Any]
    example: Callable[[Dice, int], Sequence[Any]]  # arguments of about this size, which runs from 1 to 10
    slips: Wrong = field(default_factory=list)
    details: Callable[[Dice], dict[str, Any]] | None = None  # drawn for each class, and passed by keyword
    table: Table | None = None  # for a value that is worked out by hand, from the student's own numbers
    points: float = 2
    format_1_points: float | None = (
        None  # if a key of format 1 gives it other points; 0 if that leaves it out
    )
    trains: bool = False  # it takes X, y and epochs and returns weights, so it has a training loop's slips
    gives_line: bool = True  # a wrong `train…` is drawn as a line, unless its result is something else
    source: str = ""  # for one of the course's, such as "hw1.trace". A homework may give it another name.
    own_hints: Mapping[str, Words] = field(default_factory=dict)  # a teacher's, by the keys in `slips`
    variants: int = 0  # a teacher's trace has only so many sets of numbers, as the handout must carry them

    @property
    def by_hand(self) -> bool:
        return self.table is not None


def agree(actual: Numbers | None, expected: Numbers, within: float = TOLERANCE) -> bool:
    if actual is None or len(actual) != len(expected):
        return False
    return all(abs(a - e) <= within + 1e-6 * abs(e) for a, e in zip(actual, expected, strict=True))


def numbered_rows(count: int) -> list[str]:
    """Headings for a table's rows. A lone row needs none."""
    return [str(k + 1) for k in range(count)] if count > 1 else [""]


def row_steps(
    numbers: Numbers, width: int, follow: Callable[[int, Numbers], Sequence[float]], rows: int
) -> list[TraceStep]:
    """A step for each row. `follow(k, before)` gives row k from the row before it, or from zeros."""
    steps, before = [], [0.0] * width
    for k in range(rows):
        places, right = range(k * width, (k + 1) * width), list(follow(k, before))
        steps.append(TraceStep(places, right, moves=not agree(right, before)))
        before = [numbers[place] for place in places]
    return steps


def slipped(answer: Callable[..., Any], *slips: Slip, argument: str = "rule") -> Wrong:
    """What a model answer gives when the rule that it takes as `argument` has each of these slips."""

    def wrong(slip: Slip, *values: Any, **details: Any) -> Any:
        return answer(*values, **details, **{argument: slip.rule})

    return [(slip.hint, partial(wrong, slip)) for slip in slips]


def misread(hint: str, answer: Callable[..., Any], **instead: Any) -> Wrong:
    """The answer with other values in place of the question's own details."""
    return [(hint, lambda *values, **details: answer(*values, **{**details, **instead}))]


def swapped(answer: Callable[..., Any], a: str, b: str) -> Wrong:
    def wrong(*values: Any, **details: Any) -> Any:
        return answer(*values, **{**details, a: details[b], b: details[a]})

    return [("hw.swapped", wrong)]


def plain_rule(answer: Callable[..., Any]) -> Wrong:
    """The answer to the plain question, given for its variant."""
    return [("hw.plain_rule", lambda *values, **_details: answer(*values))]


def one_pass(answer: Callable[..., Any]) -> Wrong:
    return [("hw.one_pass", lambda X, y, _epochs, **details: answer(X, y, 1, **details))]
