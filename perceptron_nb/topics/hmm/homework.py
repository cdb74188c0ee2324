"""Homework 11. Its tables are plain probabilities, for the states B and I and the letters a, b and c."""

import math
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import number, products
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import (
    Dice,
    Numbers,
    Question,
    Table,
    TraceStep,
    Wrong,
    misread,
    row_steps,
    slipped,
)
from perceptron_nb.topics.hmm import learning, rule, slips


def _chances(dice: Dice, rows: int, columns: int) -> list[list[float]]:
    """Rows of tenths that add up to 1, none of them 0."""
    shares = (np.bincount(dice.numbers(10 - columns, 0, columns - 1), minlength=columns) for _ in range(rows))
    return [((row + 1) / 10).tolist() for row in shares]


def letters(dice: Dice, count: int, choices: str) -> str:
    return "".join(dice.pick(choices) for _ in range(count))


def _hmm(dice: Dice, size: int) -> list[Any]:
    return [_chances(dice, 1, 2)[0], _chances(dice, 2, 2), _chances(dice, 2, 3), letters(dice, size, "abc")]


def states_of(path: str) -> Ints:
    return np.array(["BI".index(tag) for tag in path])


def _logs(start: Floats, move: Floats, emit: Floats, text: str) -> tuple[Floats, Floats, Floats]:
    """The tables as the rule takes them."""
    return np.log(start), np.log(move), np.log([emit[:, "abc".index(letter)] for letter in text])


def _columns(start: Floats, move: Floats, emit: Floats, text: str, rule: ModuleType = rule) -> list[Floats]:
    """Every column of α, in per cent."""
    return list((100 * np.exp(rule.forward(*_logs(start, move, emit, text)))).round(12))


def _column_steps(trace: Numbers, start: Floats, move: Floats, emit: Floats, text: str) -> list[TraceStep]:
    def column(t: int, before: Numbers) -> Any:
        if t == 0:
            return _columns(start, move, emit, text[0])[0]
        from_each_state = [_columns(row, move, emit, text[t])[0] for row in move]
        return np.array(before) @ from_each_state / 100

    return row_steps(trace, 2, column, len(text))


def _log_joint(
    start: Floats, move: Floats, emit: Floats, text: str, path: str, rule: ModuleType = rule
) -> Any:
    return rule.path_score(*_logs(start, move, emit, text), states_of(path))


def _log_forward(start: Floats, move: Floats, emit: Floats, text: str, rule: ModuleType = rule) -> float:
    return float(np.logaddexp.reduce(rule.forward(*_logs(start, move, emit, text))[-1]))


def _log_best(
    start: Floats, move: Floats, emit: Floats, text: str, toll: float, rule: ModuleType = rule
) -> float:
    tolled = move * np.array([[1, toll], [toll, 1]])
    delta, _path = rule.viterbi(*_logs(start, tolled, emit, text))
    return float(delta[-1].max())


def _best_path(start: Floats, move: Floats, emit: Floats, text: str, rule: ModuleType = rule) -> Any:
    _delta, path = rule.viterbi(*_logs(start, move, emit, text))
    return path


def nudges(*shape: int) -> Floats:
    """Tiny numbers, no two sums of which are alike. An answer that they change rests on a tie."""
    return 1e-7 * np.sin(np.arange(1, math.prod(shape) + 1) ** 2).reshape(shape)


def _hmm_with_one_best_path(dice: Dice, size: int) -> list[Any]:
    """The longest texts have too many paths to list."""
    while True:
        case = _hmm(dice, 1 + size**2 // 3)
        start, move, emit = _logs(case[0], case[1], np.array(case[2]), case[3])
        one, other = (rule.viterbi(start, move, emit + sign * nudges(*emit.shape))[1] for sign in (+1, -1))
        if np.array_equal(one, other):
            return case


def _tagged_text(dice: Dice, size: int) -> list[Any]:
    return [letters(dice, 2 + size, "abc"), letters(dice, 2 + size, "BII")]


def _fit(text: str, path: str, extra: float) -> tuple[Floats, Floats]:
    posteriors = np.eye(2)[states_of(path)]  # the tags are known
    moves = posteriors[:-1].T @ posteriors[1:]
    emissions = learning.letter_counts(posteriors, np.array(["abc".index(letter) for letter in text]), 3)
    return learning.shares(moves, extra), learning.shares(emissions, extra)


def _fit_backwards(text: str, path: str, extra: float) -> tuple[Floats, Floats]:
    return _fit(text[::-1], path[::-1], extra)


def no_logarithm(answer: Callable[..., float]) -> Wrong:
    return [("hw.no_logarithm", lambda *values: math.exp(answer(*values)))]


_SLIPS = slips.MOVES_TRANSPOSED, slips.NO_FIRST_EMISSION


def _column_working(start: Floats, move: Floats, emit: Floats, text: str) -> Iterator[str]:
    first, second = _columns(start, move, emit, text)
    writes = [emit[:, "abc".index(letter)] for letter in text]
    for j, state in enumerate("BI"):
        yield f"α₁({state}) = 100×{number(start[j])}×{number(writes[0][j])} = {number(first[j])}"
    for j, state in enumerate("BI"):
        yield f"α₂({state}) = ({products(first, move[:, j])})×{number(writes[1][j])} = {number(second[j])}"


SHEETS = {
    "hw11": (
        Question(
            "trace",
            _columns,
            lambda dice, size: _hmm(dice, 2),
            slipped(_columns, *_SLIPS, slips.MAX_FOR_SUM),
            table=Table(("B", "I"), lambda *case: ["α₁", "α₂"], _column_steps, working=_column_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "log_joint",
            _log_joint,
            lambda dice, size: [*_hmm(dice, size), letters(dice, size, "BI")],
            [*slipped(_log_joint, *_SLIPS), *no_logarithm(_log_joint)],
            points=1,
            format_1_points=2,
        ),
        Question(
            "log_forward",
            _log_forward,
            _hmm,
            [*slipped(_log_forward, *_SLIPS, slips.MAX_FOR_SUM), *no_logarithm(_log_forward)],
            points=1,
            format_1_points=2,
        ),
        Question(
            "log_best",
            _log_best,
            _hmm,
            [*slipped(_log_best, *_SLIPS, slips.SUM_FOR_MAX), *misread("hw.no_toll", _log_best, toll=1)],
            lambda dice: {"toll": dice.number(2, 8) / 10},
            points=1,
            format_1_points=2,
        ),
        Question(
            "best_path",
            _best_path,
            _hmm_with_one_best_path,
            slipped(_best_path, *_SLIPS, slips.GREEDY_PATH, slips.PATH_REVERSED),
            format_1_points=0,
        ),
        Question(
            "fit",
            _fit,
            _tagged_text,
            [*misread("hw.other_smoothing", _fit, extra=1), ("hw.moves_transposed", _fit_backwards)],
            lambda dice: {"extra": dice.pick((0.25, 0.5, 1.5, 2, 3))},
            format_1_points=0,
        ),
    )
}
