"""Homework 8."""

from collections.abc import Iterator
from itertools import islice
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import factor, number
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Numbers, Question, Table, TraceStep, misread, slipped
from perceptron_nb.topics.kernels.homework import plane_examples
from perceptron_nb.topics.kernels.kernel_functions import RBF
from perceptron_nb.topics.kernels.rule import score
from perceptron_nb.topics.svm import conditions, rule, slips


def _pair_case(dice: Dice, size: int) -> list[Any]:
    C = dice.number(3, 4 + size)
    alpha = dice.numbers(2, 0, C)
    y = plane_examples(dice, 2)[1]
    return [alpha, y, dice.number(-9 - size, 9 + size), dice.pick((1, 2, 4)), C]


def _kkt_case(dice: Dice, size: int) -> list[Any]:
    C = dice.number(1, 5)
    return [[C * v / 2 for v in dice.numbers(size, 0, 2)], [v / 4 for v in dice.numbers(size, -4, 12)], C]


def _pair(alpha: Floats, y: Ints, gap: float, eta: float, C: float, rule: ModuleType = rule) -> list[float]:
    return [*rule.ends(*alpha, *y, C), *rule.move_pair(*alpha, *y, gap, eta, C)]


def _pair_steps(trace: Numbers, alpha: Floats, y: Ints, gap: float, eta: float, C: float) -> list[TraceStep]:
    """The bounds; α₂, clipped to the student's own bounds; and α₁, from their own α₂."""
    low, high, _, own_second = trace
    second = rule.clip(rule.peak(alpha[1], y[1], gap, eta), low, high)
    first = rule.follow(alpha[0], alpha[1], own_second, y[0], y[1])
    return [
        TraceStep([0, 1], _pair(alpha, y, gap, eta, C)[:2]),
        TraceStep([3], [second], moves=low < high and second != alpha[1]),
        TraceStep([2], [first], moves=own_second != alpha[1]),
    ]


def _dual(alpha: Floats, X: Floats, y: Ints, rule: ModuleType = conditions) -> Any:
    return rule.dual(alpha, y, score(alpha, y, X @ X.T))


def _violators(alpha: Floats, yf: Floats, C: float, tolerance: float, rule: ModuleType = conditions) -> int:
    return int(rule.violators(alpha, yf, C, tolerance).sum())


def _choice_case(dice: Dice, size: int) -> list[Any]:
    """The errors all differ, and some example can rise and some can fall."""
    n, C = size + 2, 2 * dice.number(1, 3)
    alpha = [C // 2 * halves for halves in dice.numbers(n, 0, 2)]
    alpha[dice.number(0, n - 1)] = C // 2
    return [alpha, [error / 4 for error in dice.different(n, range(-20, 21))], plane_examples(dice, n)[1], C]


def _choice(alpha: Floats, E: Floats, y: Ints, C: float, rule: ModuleType = conditions) -> Any:
    return rule.extreme_pair(alpha, y, E, C)


def _svm_case(dice: Dice, size: int) -> list[Any]:
    """With no two points at one place, the RBF kernel leaves just one best α."""
    n = 2 + (size + 1) // 2
    X = dice.different(n, [[across, up] for across in range(-2, 3) for up in range(-1, 2)])
    y = [*plane_examples(dice, n - 1)[1]]
    return [X, [*y, -y[0]], dice.pick((0.5, 1, 2, 4))]


def _svm(X: Floats, y: Ints, C: float, gamma: float, steps: int | None = None) -> Floats:
    K, alpha = RBF(gamma).matrix(X, X), np.zeros(len(y))
    for i, j, new_a1, new_a2, *_ in islice(
        rule.smo(np.zeros(len(y)), -y.astype(float), K, K.diagonal(), y, C, tol=1e-6), steps
    ):
        alpha[[int(i), int(j)]] = new_a1, new_a2
    return alpha


_PAIR_SLIPS = slips.OTHER_BOUNDS, slips.NOT_CLIPPED, slips.CLIPPED_LATE


def _pair_working(alpha: Floats, y: Ints, gap: float, eta: float, C: float) -> Iterator[str]:
    low, high, first, second = map(number, _pair(alpha, y, gap, eta, C))
    a1, a2, cap = map(number, [*alpha, C])
    best = number(rule.peak(alpha[1], y[1], gap, eta))
    if y[0] == y[1]:
        yield f"L = max(0, α₁ + α₂ − C) = max(0, {a1} + {a2} − {cap}) = {low}"
        yield f"H = min(C, α₁ + α₂) = min({cap}, {a1} + {a2}) = {high}"
    else:
        yield f"L = max(0, α₂ − α₁) = max(0, {a2} − {a1}) = {low}"
        yield f"H = min(C, C + α₂ − α₁) = min({cap}, {cap} + {a2} − {a1}) = {high}"
    yield f"α₂* = α₂ + y₂ (E₁ − E₂) / η₁₂ = {a2} + {factor(y[1])}×{factor(gap)} / {number(eta)} = {best}"
    yield f"α₂′ = min(max({best}, {low}), {high}) = {second}"
    yield f"α₁′ = α₁ + y₁y₂ (α₂ − α₂′) = {a1} + {factor(y[0] * y[1])}×({a2} − {second}) = {first}"


SHEETS = {
    "hw8": (
        Question(
            "trace",
            _pair,
            _pair_case,
            slipped(_pair, *_PAIR_SLIPS),
            table=Table(("L", "H", "α₁′", "α₂′"), steps=_pair_steps, working=_pair_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "dual",
            _dual,
            lambda dice, size: [dice.numbers(size, 0, 3), *plane_examples(dice, size)],
            [("hw.no_labels", lambda alpha, X, y: _dual(alpha, X, abs(y))), *slipped(_dual, slips.NO_HALF)],
            points=1,
            format_1_points=2,
        ),
        Question(
            "smo_step",
            _pair,
            _pair_case,
            slipped(_pair, *_PAIR_SLIPS, slips.NO_Y2),
            points=1,
            format_1_points=2,
        ),
        Question(
            "count_violators",
            _violators,
            _kkt_case,
            slipped(_violators, slips.EQUAL_CASE, slips.AT_CAP),
            lambda dice: {"tolerance": dice.number(1, 6) / 4},
            points=1,
            format_1_points=2,
        ),
        Question(
            "choose_pair",
            _choice,
            _choice_case,
            slipped(_choice, *slips.CHOOSING),
            points=1,
            format_1_points=0,
        ),
        Question(
            "train_svm",
            _svm,
            _svm_case,
            [
                ("hw.no_ceiling", lambda X, y, C, gamma: _svm(X, y, 1e6, gamma)),
                ("hw.times_label", lambda X, y, C, gamma: _svm(X, y, C, gamma) * y),
                *misread("hw.other_gamma", _svm, gamma=1),
                *misread("hw.one_pair", _svm, steps=1),
            ],
            lambda dice: {"gamma": dice.pick((0.4, 0.5, 0.6, 0.7, 0.8, 1.25, 1.5, 2))},
            points=3,
            format_1_points=0,
            gives_line=False,
        ),
    )
}
