"""Homework 7."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import number, products, signed, vector
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Question, Table, misread, one_pass, plain_rule, slipped
from perceptron_nb.topics.kernels import rule, slips
from perceptron_nb.topics.kernels.kernel_functions import RBF, Polynomial


def plane_examples(dice: Dice, size: int, reach: int = 2) -> list[Any]:
    return [[dice.numbers(2, -reach, reach) for _ in range(size)], [dice.pick((1, -1)) for _ in range(size)]]


def _training_case(dice: Dice, size: int) -> list[Any]:
    return [*plane_examples(dice, size), dice.number(1, 1 + size // 2)]


def _score_case(dice: Dice, size: int) -> list[Any]:
    alpha, (X, y) = dice.numbers(size, 1, 5), plane_examples(dice, size)
    return [alpha, X, y, dice.numbers(2, -2, 2), dice.number(1, 5) / 10]


def _alphas(
    X: Floats, y: Ints, epochs: int = 2, degree: int = 2, constant: int = 1, rule: ModuleType = rule
) -> Floats:
    K = Polynomial(degree, constant).matrix(X, X)
    alpha = np.zeros(len(X))
    list(rule.train(alpha, K, y, epochs))
    return alpha


def _rbf_score(alpha: Floats, X: Floats, y: Ints, x: Floats, gamma: float, rule: ModuleType = rule) -> float:
    return float(rule.score(alpha, y, RBF(gamma).matrix(x[None], X)[0]))


def _distance_not_squared(alpha: Floats, X: Floats, y: Ints, x: Floats, gamma: float) -> float:
    return float(rule.score(alpha, y, np.exp(-gamma * np.linalg.norm(X - x, axis=1))))


def _alphas_working(X: Floats, y: Ints) -> Iterator[str]:
    K, alpha = Polynomial(2, 1).matrix(X, X), np.zeros(len(X))
    yield from (f"k(x{i + 1}, ·) = {vector(row)}" for i, row in enumerate(K))
    mistakes = [*rule.train(np.zeros(len(X)), K, y, 2), np.zeros(len(X), dtype=bool)]  # a clean epoch ends it
    for wrong in mistakes[:2]:
        for i in range(len(X)):
            score = f"f(x{i + 1}) = {products(alpha * y, K[i])} = {number(K[i] @ (alpha * y))}"
            alpha[i] += wrong[i]
            yield f"{score},  y = {signed(y[i])} {'✗' if wrong[i] else '✓'}  α = {vector(alpha)}"


SHEETS = {
    "hw7": (
        Question(
            "trace",
            _alphas,
            lambda dice, size: plane_examples(dice, 4),
            slipped(_alphas, slips.NO_LABELS, slips.SIGNED_ALPHA),
            table=Table(("α₁", "α₂", "α₃", "α₄"), working=_alphas_working),
        ),
        Question(
            "rbf_score",
            _rbf_score,
            _score_case,
            [*slipped(_rbf_score, slips.NO_LABELS), ("hw.distance_not_squared", _distance_not_squared)],
        ),
        Question(
            "fit_alpha",
            _alphas,
            _training_case,
            [
                *slipped(_alphas, *slips.ALL),
                *misread("hw.no_constant", _alphas, constant=0),
                *one_pass(_alphas),
            ],
        ),
        Question(
            "fit_variant",
            _alphas,
            _training_case,
            [*plain_rule(_alphas), *slipped(_alphas, *slips.ALL)],
            lambda dice: {"degree": dice.number(3, 5), "constant": dice.number(2, 6)},
        ),
    )
}
