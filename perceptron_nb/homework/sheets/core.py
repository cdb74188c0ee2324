"""Homework 1 to 5."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from perceptron_nb.homework.by_hand import row_steps
from perceptron_nb.homework.question import Dice, Numbers, Question, Step, Table
from perceptron_nb.learn.points import Floats, lifted
from perceptron_nb.learn.slips import BIAS_SLIPS, COURSE, SLIPS, Variant
from perceptron_nb.messages.numbers import signed, vector

TIE_UPDATES, TIE_IGNORED, TIE_POSITIVE, WRONG_SIGN = (
    next(slip for slip in SLIPS if slip.name == name)
    for name in ("tie_updates", "tie_ignored", "tie_positive", "wrong_sign")
)
Slips = list[tuple[str, Callable[..., Any]]]


def _data(dice: Dice, size: int, width: int | None = None) -> list[Any]:
    """Small whole numbers, which tie often and never round."""
    width = width or (2 if size < 6 else dice.number(1, 4))
    return [[dice.numbers(width, -3, 3) for _ in range(size)], [dice.pick((1, -1)) for _ in range(size)]]


def _training(dice: Dice, size: int) -> list[Any]:
    return [*_data(dice, size), dice.number(1, 1 + size // 2)]


def _off_origin(dice: Dice, size: int) -> list[Any]:
    """The last two points lie in one direction with opposite labels, so only a bias can part them."""
    X, y, epochs = _training(dice, size)
    X[-1][0] = X[-1][0] or 1
    return [[*X, [2 * v for v in X[-1]]], [*y, -y[-1]], epochs]


def _path(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> Floats:
    """The weights after each visit."""
    path = np.zeros((len(X) * epochs, X.shape[1]))
    for visit, w in rule.changes(X, y, epochs):
        path[max(visit - 1, 0) :] = w
    return path


def _train(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> Any:
    return _path(X, y, epochs, rule)[-1]


def _biased_path(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> Floats:
    return np.roll(_path(lifted(X), y, epochs, rule), -1, axis=1)


def _train_bias(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> Any:
    last = _biased_path(X, y, epochs, rule)[-1]
    return last[:-1], last[-1]


def _with_rules(solution: Callable[..., Any], *rules: Variant) -> Slips:
    """The wrong answers that come from the wrong rules that `watch` knows."""
    return [(f"watch.{rule.name}", partial(solution, rule=rule)) for rule in rules]


def _one_pass(solution: Callable[..., Any]) -> Slips:
    return [("hw.one_pass", lambda X, y, epochs, **details: solution(X, y, 1, **details))]


def _update(w: Floats, x: Floats, y: int, rule: Variant = COURSE) -> Any:
    return w + rule.times_x(float(w @ x), y) * x


def _visits(trace: Numbers, X: Floats, y: Any) -> list[Step]:
    return row_steps(trace, X.shape[1], lambda k, w: _update(np.array(w), X[k], y[k]), len(X))


def _biased_visits(trace: Numbers, X: Floats, y: Any) -> list[Step]:
    return _visits(trace, np.c_[X, np.ones(len(X))], y)


def _examples(X: Any, y: Any) -> list[str]:
    return [f"{k + 1}. x = {vector(x)}, y = {signed(y[k])}" for k, x in enumerate(X)]


def _one_step(dice: Dice, size: int) -> list[Any]:
    w, x = _data(dice, 2, width=2 + size // 4)[0]
    return [w, x, dice.pick((1, -1))]


def _uneven(X: Floats, y: Any, epochs: int, start: int, up: int, down: int, rule: Variant = COURSE) -> Any:
    def times_x(score: float, label: int) -> float:
        return rule.times_x(score, label) * (up if label > 0 else down)

    return _train(X, y, epochs, replace(rule, times_x=times_x, start=np.full(X.shape[1], float(start))))


def _distance(w: Floats, b: float, x: Floats) -> float:
    return float(w @ x + b) / math.hypot(*w)


def _nonzero(dice: Dice, size: int) -> list[int]:
    return [dice.pick((-4, -3, -2, 2, 3, 4)), *dice.numbers(1 + size // 4, -4, 4)]


def _long_bias(X: Floats, y: Any, epochs: int, start: int, step: int, rule: Variant = COURSE) -> Any:
    return _train_bias(X, y, epochs, replace(rule, bias_sign=step, start=np.r_[start, np.zeros(X.shape[1])]))


def _with_margin(dice: Dice, size: int) -> list[Any]:
    w = dice.pick([(3, 4), (4, 3), (-3, 4), (4, -3)])
    X = [x for x in (dice.numbers(2, -6, 6) for _ in range(60)) if abs(np.dot(w, x)) >= 5][:size]
    return [list(w), X, [1 if np.dot(w, x) > 0 else -1 for x in X]]


def _margin(w: Floats, X: Floats, y: Any) -> float:
    return float((y * (X @ w)).min()) / math.hypot(*w)


def _bound(w: Floats, X: Floats, y: Any, scale: float = 1, power: int = 2) -> list[float]:
    square, margin = float((X**2).sum(axis=1).max()), scale * _margin(w, X, y)
    return [square, margin, square / margin**power]


def _bound_steps(trace: Numbers, w: Floats, X: Floats, y: Any) -> list[Step]:
    square, margin, _ = _bound(w, X, y)
    own_bound = trace[0] / (trace[1] * trace[1] or math.nan)
    return [Step([0], [square]), Step([1], [margin]), Step([2], [own_bound], moves=own_bound != 0)]


def _count(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> int:
    before = np.vstack([0 * X[:1], _path(X, y, epochs, rule)[:-1]])
    return sum(bool(rule.times_x(w @ X[k % len(X)], y[k % len(X)])) for k, w in enumerate(before))


def _wide(X: Floats, y: Any, epochs: int, plus: int, minus: int, slack: float = 0) -> Any:
    def times_x(score: float, label: int) -> float:
        return label * (label * score < (plus if label > 0 else minus) + slack)

    return _train(X, y, epochs, Variant("wide", times_x))


def _pocket(X: Floats, y: Any, epochs: int, rule: Variant = COURSE, order: int = 1) -> Any:
    seen = np.vstack([0 * X[:1], _path(X, y, epochs, rule)])[::order]
    return seen[((seen @ X.T > 0) != (y > 0)).sum(axis=1).argmin()]


def _averaged(X: Floats, y: Any, epochs: int, rule: Variant = COURSE) -> Any:
    return _path(X, y, epochs, rule).mean(axis=0)


def _mean_of_updates(X: Floats, y: Any, epochs: int) -> Any:
    return np.mean([w for _, w in COURSE.changes(X, y, epochs)] or [0 * X[0]], axis=0)


def _winnow(X: Floats, y: Any, epochs: int, threshold: int, up: int, down: int, slack: float = 0) -> Any:
    w = np.ones(X.shape[1])
    for x, label in list(zip(X, y, strict=True)) * epochs:
        if (w @ x + slack > threshold) != (label > 0):
            w = w * (up if label > 0 else 1 / down) ** x
    return w


def _binary(dice: Dice, size: int) -> list[Any]:
    _, y, epochs = _training(dice, size)
    return [[dice.numbers(6, 0, 1) for _ in y], y, epochs]


def _confusion(scores: Floats, y: Any, threshold: float) -> list[int]:
    said, truth = scores > threshold, y > 0
    return [int((a & b).sum()) for a, b in ((said, truth), (said, ~truth), (~said, truth), (~said, ~truth))]


def _scored(dice: Dice, size: int) -> list[Any]:
    return [dice.numbers(size + 1, -4, 4), _data(dice, size + 1)[1]]


def _precision_recall(y: Any, predictions: Floats) -> list[float]:
    tp, fp, fn, _ = _confusion(predictions, y, 0)
    return [tp / (tp + fp), tp / (tp + fn)]


def _wilson(errors: int, n: int, z: float, pull: float = 1) -> list[float]:
    p, extra = errors / n, pull * z * z / n
    spread = z * math.sqrt((p * (1 - p) + extra / 4) / n)
    return [(p + extra / 2 + side * spread) / (1 + extra) for side in (-1, 1)]


def _least_cost(
    scores: Floats, y: Any, alarm: int, miss: int, lowest: tuple[float, ...] = (-math.inf,)
) -> int:
    counts = (_confusion(scores, y, threshold) for threshold in (*lowest, *scores))
    return min(alarm * fp + miss * fn for _, fp, fn, _ in counts)


def swapped(solution: Callable[..., Any], a: str, b: str) -> Slips:
    return [("hw.swapped", lambda *values, **d: solution(*values, **{**d, a: d[b], b: d[a]}))]


def two(dice: Dice, a: str, b: str, choices: range | tuple[int, ...]) -> dict[str, int]:
    first = dice.pick(choices)
    return {a: first, b: dice.pick([choice for choice in choices if choice != first])}


_trace = partial(Question, "trace")
training = partial(Question, trains=True)
_LOOPS = [slip for slip in SLIPS if not slip.restart]  # which ends as one pass does
_ONLINE = [slip for slip in _LOOPS if not slip.stale]
_TIES = TIE_UPDATES, TIE_IGNORED, TIE_POSITIVE

SHEETS: dict[str, tuple[Question, ...]] = {
    "hw1": (
        _trace(
            partial(_path, epochs=1),
            lambda dice, size: _data(dice, 5),
            _with_rules(partial(_path, epochs=1), TIE_UPDATES, TIE_POSITIVE, WRONG_SIGN),
            table=Table(("w₁", "w₂"), _examples, _visits, from_zero=True),
        ),
        Question(
            "predict",
            lambda w, x: 1 if w @ x > 0 else -1,
            lambda dice, size: _one_step(dice, size)[:2],
            [
                ("watch.tie_positive", lambda w, x: 1 if w @ x >= 0 else -1),
                ("hw.sign_zero", lambda w, x: np.sign(w @ x)),
                ("watch.labels_01", lambda w, x: w @ x > 0),
                ("hw.score", lambda w, x: w @ x),
            ],
            points=1,
        ),
        Question("update", _update, _one_step, _with_rules(_update, *_ONLINE), points=1),
        training(
            "train",
            _train,
            _training,
            [
                *_one_pass(_train),
                *_with_rules(_train, *_LOOPS),
                (
                    "watch.start",
                    partial(_uneven, start=1, up=1, down=1),
                ),
                ("hw.doubled", lambda *values: 2 * _train(*values)),
            ],
        ),
        training(
            "train_variant",
            _uneven,
            _training,
            [
                ("hw.plain_rule", lambda *values, **_: _train(*values)),
                ("hw.start_ignored", lambda *values, **d: _uneven(*values, **{**d, "start": 0})),
                *swapped(_uneven, "up", "down"),
                *_with_rules(_uneven, *_TIES[::2]),
            ],
            lambda dice: {"start": dice.pick((-3, -2, -1, 1, 2, 3)), **two(dice, "up", "down", range(1, 6))},
        ),
    ),
    "hw2": (
        _trace(
            partial(_biased_path, epochs=1),
            lambda dice, size: _off_origin(dice, 3)[:2],
            _with_rules(partial(_biased_path, epochs=1), *BIAS_SLIPS),
            table=Table(("w₁", "w₂", "b"), _examples, _biased_visits, from_zero=True),
        ),
        Question(
            "signed_distance",
            _distance,
            lambda dice, size: [_nonzero(dice, size), dice.number(-6, 6), _nonzero(dice, size)],
            [
                ("hw.not_divided", lambda w, b, x: w @ x + b),
                ("hw.b_not_divided", lambda w, b, x: _distance(w, 0, x) + b),
                ("hw.b_in_length", lambda w, b, x: (w @ x + b) / math.hypot(*w, b)),
                ("hw.unsigned", lambda w, b, x: abs(_distance(w, b, x))),
                ("hw.squared_length", lambda w, b, x: (w @ x + b) / (w @ w)),
            ],
        ),
        training(
            "train_bias",
            _train_bias,
            _off_origin,
            [
                *_with_rules(_train_bias, *BIAS_SLIPS, *_LOOPS),
                *_one_pass(_train_bias),
                ("hw.bias_first", lambda *values: _train_bias(*values)[::-1]),
                ("hw.no_bias", _train),
            ],
        ),
        training(
            "train_variant",
            _long_bias,
            _off_origin,
            [
                ("hw.plain_rule", lambda *values, **_: _train_bias(*values)),
                ("hw.start_ignored", lambda *values, **d: _long_bias(*values, **{**d, "start": 0})),
                *_with_rules(_long_bias, *_TIES[::2]),
            ],
            lambda dice: {"start": dice.pick((-5, -4, -3, -2, 2, 3, 4, 5)), "step": dice.number(2, 9)},
        ),
    ),
    "hw3": (
        _trace(
            _bound,
            _with_margin,
            [
                ("hw.not_divided", partial(_bound, scale=5)),
                ("hw.margin_not_squared", partial(_bound, power=1)),
            ],
            table=Table(("R²", "γ", "R²/γ²"), steps=_bound_steps),
        ),
        Question(
            "margin",
            _margin,
            lambda dice, size: [w := _nonzero(dice, size), *_data(dice, size, len(w))],
            [
                ("hw.not_divided", lambda w, X, y: (y * (X @ w)).min()),
                ("hw.unsigned", lambda w, X, y: np.abs(X @ w).min() / math.hypot(*w)),
                ("hw.furthest", lambda w, X, y: -_margin(w, X, -y)),
            ],
        ),
        Question(
            "count_mistakes",
            _count,
            _training,
            [
                *_with_rules(_count, *_TIES),
                *_one_pass(_count),
                ("hw.t_not_m", lambda *values: _count(*values) + 1),
            ],
        ),
        training(
            "train_variant",
            _wide,
            _training,
            [
                ("hw.plain_rule", lambda *values, **_: _train(*values)),
                ("hw.equal_case", partial(_wide, slack=0.5)),
                *swapped(_wide, "plus", "minus"),
            ],
            lambda dice: two(dice, "plus", "minus", range(2, 10)),
        ),
    ),
    "hw4": (
        _trace(
            partial(_averaged, epochs=1),
            lambda dice, size: _data(dice, 5),
            [
                ("hw.last_w", partial(_train, epochs=1)),
                ("hw.mean_of_updates", partial(_mean_of_updates, epochs=1)),
            ],
            table=Table(("w₁", "w₂")),
        ),
        training(
            "train_pocket",
            _pocket,
            _training,
            [
                ("hw.last_w", _train),
                ("hw.latest_best", partial(_pocket, order=-1)),
                *_with_rules(_pocket, *_TIES),
            ],
        ),
        training(
            "train_averaged",
            _averaged,
            _training,
            [
                ("hw.last_w", _train),
                ("hw.mean_of_updates", _mean_of_updates),
                ("hw.sum_not_mean", lambda *values: _path(*values).sum(axis=0)),
                *_with_rules(_averaged, *_TIES),
            ],
        ),
        training(
            "train_variant",
            _winnow,
            _binary,
            [("hw.equal_case", partial(_winnow, slack=1e-9)), *swapped(_winnow, "up", "down")],
            lambda dice: {"threshold": dice.number(2, 6), **two(dice, "up", "down", (2, 4, 8))},
        ),
    ),
    "hw5": (
        _trace(
            _confusion,
            lambda dice, size: [*_scored(dice, 9), dice.pick((-2, -1, 1, 2))],
            [
                ("hw.equal_case", lambda scores, y, threshold: _confusion(scores, y, threshold - 0.5)),
                ("hw.fp_fn", lambda *values: np.take(_confusion(*values), [0, 2, 1, 3])),
            ],
            table=Table(("TP", "FP", "FN", "TN")),
        ),
        Question(
            "precision_recall",
            _precision_recall,
            lambda dice, size: [[1, *_data(dice, size)[1]] for _ in range(2)],
            [
                ("hw.fp_fn", lambda *values: _precision_recall(*values)[::-1]),
                ("hw.per_cent", lambda *values: np.multiply(_precision_recall(*values), 100)),
            ],
        ),
        Question(
            "wilson",
            _wilson,
            lambda dice, size: [dice.number(0, size * size), 3 * size * size, dice.pick((1.28, 1.96, 2.58))],
            [
                ("hw.wald", partial(_wilson, pull=0)),
                ("hw.fixed_z", lambda errors, n, z: _wilson(errors, n, 1.96)),
            ],
        ),
        Question(
            "least_cost",
            _least_cost,
            _scored,
            [("hw.all_positive", partial(_least_cost, lowest=())), *swapped(_least_cost, "alarm", "miss")],
            lambda dice: two(dice, "alarm", "miss", range(1, 10)),
        ),
    ),
}
