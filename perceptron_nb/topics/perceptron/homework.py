"""Homework 1."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.edits import edited
from perceptron_nb.base.mistakes import log_mistakes
from perceptron_nb.base.notation import number, products, signed, vector
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import (
    Dice,
    Numbers,
    Question,
    Table,
    TraceStep,
    misread,
    one_pass,
    plain_rule,
    row_steps,
    slipped,
    swapped,
)
from perceptron_nb.topics.perceptron import rule, slips


def examples(dice: Dice, size: int, width: int | None = None) -> list[Any]:
    """X and y. They are small whole numbers, which tie often and never round."""
    width = width or (2 if size < 6 else dice.number(1, 4))
    return [[dice.numbers(width, -3, 3) for _ in range(size)], [dice.pick((1, -1)) for _ in range(size)]]


def training_case(dice: Dice, size: int) -> list[Any]:
    """X, y and a number of epochs."""
    return [*examples(dice, size), dice.number(1, 1 + size // 2)]


def _one_step(dice: Dice, size: int) -> list[Any]:
    w, x = examples(dice, 2, width=2 + size // 4)[0]
    return [w, x, dice.pick((1, -1))]


def _predict(w: Floats, x: Floats, rule: ModuleType = rule) -> Any:
    return rule.predict(w @ x)


def _update(w: Floats, x: Floats, label: int, rule: ModuleType = rule) -> Floats:
    w = np.array(w, dtype=float)
    rule.epoch(w, [x], [label], wrong=[False])
    return w


def trained(X: Floats, y: Ints, epochs: int, rule: ModuleType = rule, start: Any = 0.0) -> Floats:
    w = np.full(X.shape[1], start, dtype=float)
    list(rule.train(w, X, y, epochs))
    return w


def path(X: Floats, y: Ints, epochs: int = 1, rule: ModuleType = rule) -> Floats:
    """The weights after each visit."""
    w, rows = np.zeros(X.shape[1]), []
    for x, label in list(zip(X, y, strict=True)) * epochs:
        rule.epoch(w, [x], [label], wrong=[False])
        rows.append(w.copy())
    return np.array(rows)


def mistake_steps(X: Floats, y: Ints, epochs: int, rule: ModuleType = rule) -> Ints:
    return log_mistakes(rule.train(np.zeros(X.shape[1]), X, y, epochs), len(y))


def _uneven(
    X: Floats, y: Ints, epochs: int, start: int, up: int, down: int, rule: ModuleType = rule
) -> Floats:
    variant = edited(rule, {slips.UPDATE: f"({up} if label > 0 else -{down}) * x"})
    return trained(X, y, epochs, variant, start)


def visit_names(X: Any, y: Any) -> list[str]:
    return [f"{k + 1}. x = {vector(x)}, y = {signed(y[k])}" for k, x in enumerate(X)]


def visit_steps(trace: Numbers, X: Floats, y: Ints) -> list[TraceStep]:
    return row_steps(trace, X.shape[1], lambda k, w: _update(np.array(w), X[k], y[k]).tolist(), len(X))


def visit_working(X: Floats, y: Ints) -> Iterator[str]:
    before = np.zeros(X.shape[1])
    for k, (x, label, after) in enumerate(zip(X, y, path(X, y), strict=True), 1):
        guess = _predict(before, x)
        change = "✓  w" if guess == label else f"✗  w {'+' if label > 0 else '−'} x"
        score = f"w·x = {products(before, x)} = {number(before @ x)}"
        yield f"{k}. {score}  →  ŷ = {signed(guess)} {change} = {vector(after)}"
        before = after


def _both_ways(X: Floats, y: Ints) -> bool:
    """Some update adds and some subtracts, and no x is all zeros."""
    moved = np.diff(path(X, y), axis=0, prepend=0).any(axis=1)
    return len(set(y[moved])) == 2 and bool(X.any(axis=1).all())


SHEETS = {
    "hw1": (
        Question(
            "trace",
            path,
            lambda dice, size: examples(dice, 5),
            slipped(path, slips.TIE_UPDATES, slips.TIE_POSITIVE, slips.WRONG_SIGN),
            table=Table(
                ("w[0]", "w[1]"),
                visit_names,
                visit_steps,
                from_zero=True,
                working=visit_working,
                fair=_both_ways,
            ),
        ),
        Question(
            "predict",
            _predict,
            lambda dice, size: _one_step(dice, size)[:2],
            slipped(_predict, slips.TIE_POSITIVE, slips.SIGN_ZERO, slips.PREDICTS_01, slips.ONLY_THE_SCORE),
            points=1,
        ),
        Question("update", _update, _one_step, slipped(_update, *slips.IN_A_VISIT), points=1),
        Question(
            "train",
            trained,
            training_case,
            [
                *one_pass(trained),
                *slipped(trained, *slips.IN_A_VISIT, *slips.BATCH),
                *misread("watch.start", trained, start=1),
                ("hw.doubled", lambda *values: 2 * trained(*values)),
            ],
            trains=True,
        ),
        Question(
            "train_variant",
            _uneven,
            training_case,
            [
                *plain_rule(trained),
                *misread("hw.start_ignored", _uneven, start=0),
                *swapped(_uneven, "up", "down"),
                *slipped(_uneven, slips.TIE_UPDATES, slips.TIE_POSITIVE),
            ],
            lambda dice: {"start": dice.pick((-3, -2, -1, 1, 2, 3)), **dice.two("up", "down", range(1, 6))},
            trains=True,
        ),
    )
}
