"""Homework 6: documents as vectors, and many classes."""

import math
from functools import partial
from typing import Any

import numpy as np

from perceptron_nb.homework.question import Dice, Question, Table
from perceptron_nb.homework.sheets.core import swapped, training, two
from perceptron_nb.learn.points import Floats


def _fit(X: Floats, y: Any, epochs: int, up: int = 1, down: int = 1, slip: str = "") -> Floats:
    W = np.zeros((3, X.shape[1]))
    for x, label in list(zip(X, map(int, y), strict=True)) * epochs:
        scores = W @ x
        said = 2 - scores[::-1].argmax() if slip == "last_on_tie" else scores.argmax()
        if said != label:
            W[np.arange(3) != label if slip == "all_others" else said] -= down * x
            W[label] += up * x
    return W


def _classes(dice: Dice, size: int) -> list[Any]:
    return [
        [dice.numbers(3, 0, 3) for _ in range(size)],
        dice.numbers(size, 0, 2),
        dice.number(1, 1 + size // 2),
    ]


def _slips(**fixed: Any) -> list[tuple[str, Any]]:
    named = [(f"hw.{slip}", partial(_fit, **fixed, slip=slip)) for slip in ("last_on_tie", "all_others")]
    return [
        *named,
        ("hw.only_added", lambda *values, **d: partial(_fit, **{**fixed, **d, "down": 0})(*values)),
    ]


def _document(dice: Dice, size: int) -> list[int]:
    return [dice.number(0, size + 1) for _ in range(dice.number(2, size + 3))]


def _cosine(a: Any, b: Any, power: float = 0.5, counts: bool = False) -> float:
    u, v = (np.bincount(words.astype(int), minlength=20).clip(0, None if counts else 1) for words in (a, b))
    return float(u @ v / math.pow((u @ u) * (v @ v), power))


SHEETS = {
    "hw6": (
        Question(
            "trace",
            partial(_fit, epochs=1),
            lambda dice, size: _classes(dice, 4)[:2],
            _slips(epochs=1),
            table=Table(("x₁", "x₂", "x₃"), lambda X, y: ["w₀", "w₁", "w₂"]),
        ),
        Question(
            "cosine",
            _cosine,
            lambda dice, size: [_document(dice, size), _document(dice, size)],
            [
                ("hw.repeats", partial(_cosine, counts=True)),
                ("hw.no_root", partial(_cosine, power=1)),
                ("hw.no_lengths", partial(_cosine, power=0)),
            ],
        ),
        training("fit_classes", _fit, _classes, [*_slips(), ("hw.one_pass", lambda X, y, _: _fit(X, y, 1))]),
        training(
            "fit_variant",
            _fit,
            _classes,
            [("hw.plain_rule", lambda *values, **_: _fit(*values)), *swapped(_fit, "up", "down"), *_slips()],
            lambda dice: two(dice, "up", "down", range(1, 7)),
        ),
    )
}
