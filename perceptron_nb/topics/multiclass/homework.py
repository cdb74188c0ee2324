"""Homework 6."""

import math
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.edits import edited
from perceptron_nb.base.notation import vector
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Question, Table, misread, one_pass, plain_rule, slipped, swapped
from perceptron_nb.topics.multiclass import rule, slips


def _classes(dice: Dice, size: int) -> list[Any]:
    X = [dice.numbers(3, 0, 3) for _ in range(size)]
    return [X, dice.numbers(size, 0, 2), dice.number(1, 1 + size // 2)]


def _document(dice: Dice, size: int) -> list[int]:
    return [dice.number(0, size + 1) for _ in range(dice.number(2, size + 3))]


def _fit(X: Floats, y: Ints, epochs: int = 1, rule: ModuleType = rule) -> Floats:
    W = np.zeros((3, X.shape[1]))
    list(rule.train(W, X, y.astype(int), epochs))
    return W


def _uneven(X: Floats, y: Ints, epochs: int, up: int, down: int, rule: ModuleType = rule) -> Floats:
    return _fit(X, y, epochs, edited(rule, {"+= x": f"+= {up} * x", "-= x": f"-= {down} * x"}))


def _cosine(a: Floats, b: Floats, power: float = 0.5, most: float = 1) -> float:
    """A word counts at `most` once. The squared lengths are raised to `power`."""
    u, v = (np.bincount(words.astype(int), minlength=20).clip(0, most) for words in (a, b))
    return float(u @ v / math.pow((u @ u) * (v @ v), power))


def _fit_working(X: Floats, y: Ints) -> Iterator[str]:
    W, names = np.zeros((3, X.shape[1])), ["w₀", "w₁", "w₂"]
    for k, (x, label) in enumerate(zip(X, y.astype(int), strict=True), 1):
        scores, guesses = W @ x, np.zeros(1, dtype=int)
        rule.epoch(W, np.array([x]), np.array([label]), guesses)
        (guess,) = guesses
        visit = f"{k}. W x = {vector(scores)}  →  ŷ = {guess},  y = {label}"
        if guess == label:
            yield f"{visit} ✓"
        else:
            towards = f"{names[label]} + x = {vector(W[label])}"
            yield f"{visit} ✗  {towards},  {names[guess]} − x = {vector(W[guess])}"


SHEETS = {
    "hw6": (
        Question(
            "trace",
            _fit,
            lambda dice, size: _classes(dice, 4)[:2],
            slipped(_fit, *slips.ALL),
            table=Table(("x₁", "x₂", "x₃"), lambda X, y: ["w₀", "w₁", "w₂"], working=_fit_working),
        ),
        Question(
            "cosine",
            _cosine,
            lambda dice, size: [_document(dice, size), _document(dice, size)],
            [
                *misread("hw.repeats", _cosine, most=math.inf),
                *misread("hw.no_root", _cosine, power=1),
                *misread("hw.no_lengths", _cosine, power=0),
            ],
        ),
        Question("fit_classes", _fit, _classes, [*slipped(_fit, *slips.ALL), *one_pass(_fit)], trains=True),
        Question(
            "fit_variant",
            _uneven,
            _classes,
            [*plain_rule(_fit), *swapped(_uneven, "up", "down"), *slipped(_uneven, *slips.ALL)],
            lambda dice: dice.two("up", "down", range(1, 7)),
            trains=True,
        ),
    )
}
