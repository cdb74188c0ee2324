"""Homework 5."""

import math
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import number, signed
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Question, Table, misread, slipped, swapped
from perceptron_nb.topics.evaluation import rule, slips
from perceptron_nb.topics.perceptron.homework import examples

OUTCOMES = ("TP", "FP", "FN", "TN")


def _scored(dice: Dice, size: int) -> list[Any]:
    return [dice.numbers(size + 1, -4, 4), examples(dice, size + 1)[1]]


def _confusion(scores: Floats, y: Ints, threshold: float, rule: ModuleType = rule) -> list[int]:
    return list(rule.confusion(scores, y, threshold))


def _precision_recall(y: Ints, predictions: Floats, rule: ModuleType = rule) -> list[float]:
    tp, fp, fn, _tn = rule.confusion(predictions, y, 0)
    return [rule.precision(tp, fp), rule.recall(tp, fn)]


def _wilson(errors: int, n: int, z: float, rule: ModuleType = rule) -> list[float]:
    return list(rule.wilson(errors / n, n, z))


def _least_cost(
    scores: Floats, y: Ints, alarm: int, miss: int, lowest: Sequence[float] = (-math.inf,)
) -> int:
    """The lowest threshold calls every example +1."""
    counts = (rule.confusion(scores, y, threshold) for threshold in (*lowest, *scores))
    return min(alarm * fp + miss * fn for _tp, fp, fn, _tn in counts)


def _both_classes(dice: Dice, size: int) -> list[Any]:
    scores, y = _scored(dice, size)
    return [scores, [*y[:-1], -y[0]]]


def _roc_points(scores: Floats, y: Ints, rule: ModuleType = rule) -> Floats:
    return np.column_stack(rule.roc(scores, y))


def _confusion_working(scores: Floats, y: Ints, threshold: float) -> Iterator[str]:
    for i, score in enumerate(scores):
        outcome = OUTCOMES[_confusion(scores[i : i + 1], y[i : i + 1], threshold).index(1)]
        side = ">" if outcome.endswith("P") else "≤"
        yield f"{number(score)} {side} {number(threshold)},  y = {signed(y[i])}  →  {outcome}"
    yield ",  ".join(
        f"{name} = {n}" for name, n in zip(OUTCOMES, _confusion(scores, y, threshold), strict=True)
    )


SHEETS = {
    "hw5": (
        Question(
            "trace",
            _confusion,
            lambda dice, size: [*_scored(dice, 9), dice.pick((-2, -1, 1, 2))],
            slipped(_confusion, slips.EQUAL_CASE, slips.FP_FN),
            table=Table(OUTCOMES, working=_confusion_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "precision_recall",
            _precision_recall,
            lambda dice, size: [[1, *examples(dice, size)[1]] for _ in range(2)],
            [
                *slipped(_precision_recall, slips.FP_FN),
                ("hw.per_cent", lambda *values: np.multiply(_precision_recall(*values), 100)),
            ],
            points=1,
            format_1_points=2,
        ),
        Question(
            "wilson",
            _wilson,
            lambda dice, size: [dice.number(0, size * size), 3 * size * size, dice.pick((1.28, 1.96, 2.58))],
            [*slipped(_wilson, slips.WALD), ("hw.fixed_z", lambda errors, n, z: _wilson(errors, n, 1.96))],
        ),
        Question(
            "least_cost",
            _least_cost,
            _scored,
            [*misread("hw.all_positive", _least_cost, lowest=()), *swapped(_least_cost, "alarm", "miss")],
            lambda dice: dice.two("alarm", "miss", range(1, 10)),
        ),
        Question(
            "roc_points", _roc_points, _both_classes, slipped(_roc_points, *slips.ROC), format_1_points=0
        ),
    )
}
