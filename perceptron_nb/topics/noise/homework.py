"""Homework 4."""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.edits import edited
from perceptron_nb.base.notation import factor, number
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Question, Table, misread, slipped, swapped
from perceptron_nb.topics.logistic import question as logistic
from perceptron_nb.topics.noise import rule, slips
from perceptron_nb.topics.perceptron import rule as perceptron
from perceptron_nb.topics.perceptron import slips as perceptron_slips
from perceptron_nb.topics.perceptron.homework import (
    examples,
    mistake_steps,
    path,
    trained,
    training_case,
    visit_working,
)


def _binary(dice: Dice, size: int) -> list[Any]:
    _, y, epochs = training_case(dice, size)
    return [[dice.numbers(6, 0, 1) for _ in y], y, epochs]


def _pocket(
    X: Floats, y: Ints, epochs: int, training: ModuleType = perceptron, rule: ModuleType = rule
) -> Any:
    every_w = np.vstack([np.zeros(X.shape[1]), path(X, y, epochs, training)])
    *_, kept = rule.pocket(rule.count_errors(every_w @ X.T, y))
    return every_w[kept]


def _sum(X: Floats, y: Ints, epochs: int, training: ModuleType = perceptron) -> Floats:
    return rule.sum_of_weights(X, y, mistake_steps(X, y, epochs, training), steps=epochs * len(y))


def _averaged(X: Floats, y: Ints, epochs: int = 1, training: ModuleType = perceptron) -> Floats:
    return _sum(X, y, epochs, training) / (epochs * len(y))


def _mean_of_updates(X: Floats, y: Ints, epochs: int = 1) -> Any:
    """A wrong answer: each new w counts once, however long it lasted."""
    every_w = path(X, y, epochs)
    is_new = np.diff(every_w, axis=0, prepend=0).any(axis=1)
    return every_w[is_new].mean(axis=0) if is_new.any() else every_w[0]


def _winnow(X: Floats, y: Ints, epochs: int, threshold: int, up: int, down: int, sign: str = ">") -> Floats:
    """Winnow is the perceptron with a threshold, and with an update that multiplies."""
    edits = {
        "score > 0": f"score {sign} {threshold}",
        "w += rate * label * x": f"w *= ({up} if label > 0 else 1 / {down}) ** x",
    }
    return trained(X, y, epochs, edited(perceptron, edits), start=1)


def _averaged_working(X: Floats, y: Ints) -> Iterator[str]:
    yield from visit_working(X, y)
    for name, column, mean in zip(("w[0]", "w[1]"), path(X, y).T, _averaged(X, y), strict=True):
        yield f"Σ {name} / {len(y)} = ({' + '.join(map(factor, column))}) / {len(y)} = {number(mean)}"


SHEETS = {
    "hw4": (
        Question(
            "trace",
            _averaged,
            lambda dice, size: examples(dice, 5),
            [("hw.last_w", partial(trained, epochs=1)), ("hw.mean_of_updates", _mean_of_updates)],
            table=Table(("w[0]", "w[1]"), working=_averaged_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "train_pocket",
            _pocket,
            training_case,
            [
                ("hw.last_w", trained),
                *slipped(_pocket, slips.LATEST_BEST),
                *slipped(_pocket, *perceptron_slips.TIES, argument="training"),
            ],
            trains=True,
        ),
        Question(
            "train_averaged",
            _averaged,
            training_case,
            [
                ("hw.last_w", trained),
                ("hw.mean_of_updates", _mean_of_updates),
                ("hw.sum_not_mean", _sum),
                *slipped(_averaged, *perceptron_slips.TIES, argument="training"),
            ],
            trains=True,
        ),
        Question(
            "train_variant",
            _winnow,
            _binary,
            [*misread("hw.equal_case", _winnow, sign=">="), *swapped(_winnow, "up", "down")],
            lambda dice: {"threshold": dice.number(2, 6), **dice.two("up", "down", (2, 4, 8))},
            points=1,
            format_1_points=2,
            trains=True,
        ),
        logistic.QUESTION,
    )
}
