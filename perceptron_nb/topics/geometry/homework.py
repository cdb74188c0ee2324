"""Homework 2 and 3."""

import math
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.edits import edited
from perceptron_nb.base.notation import number, products, vector
from perceptron_nb.base.points import Floats, Ints, lifted
from perceptron_nb.base.question import (
    Dice,
    Numbers,
    Question,
    Table,
    TraceStep,
    misread,
    one_pass,
    plain_rule,
    slipped,
    swapped,
)
from perceptron_nb.topics.geometry import rule, slips
from perceptron_nb.topics.perceptron import rule as perceptron
from perceptron_nb.topics.perceptron import slips as perceptron_slips
from perceptron_nb.topics.perceptron.homework import (
    examples,
    mistake_steps,
    path,
    trained,
    training_case,
    visit_names,
    visit_steps,
    visit_working,
)


def _off_origin(dice: Dice, size: int) -> list[Any]:
    """The last two points lie in one direction with opposite labels, so only a bias can part them."""
    X, y, epochs = training_case(dice, size)
    X[-1][0] = X[-1][0] or 1
    return [[*X, [2 * v for v in X[-1]]], [*y, -y[-1]], epochs]


def _nonzero(dice: Dice, size: int) -> list[int]:
    return [dice.pick((-4, -3, -2, 2, 3, 4)), *dice.numbers(1 + size // 4, -4, 4)]


def _line_and_examples(dice: Dice, size: int) -> list[Any]:
    w = _nonzero(dice, size)
    return [w, *examples(dice, size, len(w))]


def _with_margin(dice: Dice, size: int) -> list[Any]:
    w = dice.pick([(3, 4), (4, 3), (-3, 4), (4, -3)])
    X = [x for x in (dice.numbers(2, -6, 6) for _ in range(60)) if abs(np.dot(w, x)) >= 5][:size]
    return [list(w), X, [1 if np.dot(w, x) > 0 else -1 for x in X]]


def _biased_path(X: Floats, y: Ints, rule: ModuleType = perceptron) -> Floats:
    """The handout's table has b last."""
    return np.roll(path(lifted(X), y, 1, rule), -1, axis=1)


def _biased_steps(trace: Numbers, X: Floats, y: Ints) -> list[TraceStep]:
    return visit_steps(trace, np.c_[X, np.ones(len(X))], y)


def _train_bias(X: Floats, y: Ints, epochs: int, rule: ModuleType = perceptron, start: int = 0) -> Any:
    weights = trained(lifted(X), y, epochs, rule, start=np.append(start, np.zeros(X.shape[1])))
    return weights[1:], weights[0]


def _long_bias(X: Floats, y: Ints, epochs: int, start: int, step: int, rule: ModuleType = perceptron) -> Any:
    return _train_bias(X, y, epochs, edited(rule, perceptron_slips.bias_step(step)), start)


def _distance(w: Floats, b: float, x: Floats, rule: ModuleType = rule) -> float:
    return float(rule.signed_distance(w, b, x))


def _margin(w: Floats, X: Floats, y: Ints, rule: ModuleType = rule) -> Any:
    return rule.margin(w, 0, X, y)


def _bound(w: Floats, X: Floats, y: Ints, rule: ModuleType = rule) -> list[float]:
    R, gamma = rule.radius(X), rule.margin(w, 0, X, y)
    return [round(R**2, 9), gamma, rule.mistake_bound(R, gamma)]


def _bound_steps(trace: Numbers, w: Floats, X: Floats, y: Ints) -> list[TraceStep]:
    """R², γ, and the bound from the student's own R² and γ."""
    square, margin, _ = _bound(w, X, y)
    own_bound = trace[0] / (trace[1] * trace[1] or math.nan)
    return [
        TraceStep([0], [square]),
        TraceStep([1], [margin]),
        TraceStep([2], [own_bound], moves=own_bound != 0),
    ]


def _count(X: Floats, y: Ints, epochs: int, rule: ModuleType = perceptron) -> int:
    return len(mistake_steps(X, y, epochs, rule))


def _wide(X: Floats, y: Ints, epochs: int, plus: int, minus: int, sign: str = "<") -> Floats:
    test = f"label * score {sign} ({plus} if label > 0 else {minus})"
    return trained(X, y, epochs, edited(perceptron, {perceptron_slips.TEST: test}))


def _biased_working(X: Floats, y: Ints) -> Iterator[str]:
    yield "x = (x₁, x₂, 1),  w = (w₁, w₂, b)"
    yield from visit_working(np.c_[X, np.ones(len(X))], y)


def _bound_working(w: Floats, X: Floats, y: Ints) -> Iterator[str]:
    square, margin, bound = _bound(w, X, y)
    length = math.hypot(*w)
    yield f"R² = max‖x‖² = max{vector([x @ x for x in X])} = {number(square)}"
    yield f"‖w‖ = √({products(w, w)}) = {number(length)}"
    yield f"γ = min(y w·x) / ‖w‖ = min{vector(y * (X @ w))} / {number(length)} = {number(margin)}"
    yield f"R²/γ² = {number(square)} / {number(margin)}² = {number(bound)}"


SHEETS = {
    "hw2": (
        Question(
            "trace",
            _biased_path,
            lambda dice, size: _off_origin(dice, 3)[:2],
            slipped(_biased_path, *perceptron_slips.BIAS),
            table=Table(
                ("w[0]", "w[1]", "b"), visit_names, _biased_steps, from_zero=True, working=_biased_working
            ),
        ),
        Question(
            "signed_distance",
            _distance,
            lambda dice, size: [_nonzero(dice, size), dice.number(-6, 6), _nonzero(dice, size)],
            slipped(
                _distance,
                slips.NOT_DIVIDED,
                slips.B_NOT_DIVIDED,
                slips.B_IN_LENGTH,
                slips.UNSIGNED,
                slips.SQUARED_LENGTH,
            ),
        ),
        Question(
            "train_bias",
            _train_bias,
            _off_origin,
            [
                *slipped(
                    _train_bias, *perceptron_slips.BIAS, *perceptron_slips.IN_A_VISIT, *perceptron_slips.BATCH
                ),
                *one_pass(_train_bias),
                ("hw.bias_first", lambda *values: _train_bias(*values)[::-1]),
                ("hw.no_bias", trained),
            ],
            trains=True,
        ),
        Question(
            "train_variant",
            _long_bias,
            _off_origin,
            [
                *plain_rule(_train_bias),
                *misread("hw.start_ignored", _long_bias, start=0),
                *slipped(_long_bias, perceptron_slips.TIE_UPDATES, perceptron_slips.TIE_POSITIVE),
            ],
            lambda dice: {"start": dice.pick((-5, -4, -3, -2, 2, 3, 4, 5)), "step": dice.number(2, 9)},
            trains=True,
        ),
    ),
    "hw3": (
        Question(
            "trace",
            _bound,
            _with_margin,
            slipped(_bound, slips.NOT_DIVIDED, slips.MARGIN_NOT_SQUARED),
            table=Table(("R²", "γ", "R²/γ²"), steps=_bound_steps, working=_bound_working),
        ),
        Question(
            "margin",
            _margin,
            _line_and_examples,
            slipped(_margin, slips.NOT_DIVIDED, slips.UNSIGNED_MARGIN, slips.FURTHEST),
        ),
        Question(
            "count_mistakes",
            _count,
            training_case,
            [
                *slipped(_count, *perceptron_slips.TIES),
                *one_pass(_count),
                ("hw.t_not_m", lambda *values: _count(*values) + 1),
            ],
        ),
        Question(
            "train_variant",
            _wide,
            training_case,
            [
                *plain_rule(trained),
                *misread("hw.equal_case", _wide, sign="<="),
                *swapped(_wide, "plus", "minus"),
            ],
            lambda dice: dice.two("plus", "minus", range(2, 10)),
            trains=True,
        ),
    ),
}
