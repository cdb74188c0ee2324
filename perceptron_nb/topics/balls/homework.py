"""Homework 9."""

import math
from collections.abc import Iterator
from itertools import islice
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.examples import as_examples
from perceptron_nb.base.notation import number, products
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.question import Dice, Question, Table, misread, slipped
from perceptron_nb.topics.balls import rule, slips, spaces
from perceptron_nb.topics.balls.core_set import CoreSet
from perceptron_nb.topics.kernels.homework import plane_examples
from perceptron_nb.topics.kernels.kernel_functions import RBF


def _slide_case(dice: Dice, size: int) -> list[Any]:
    """The point is 10 from the centre."""
    centre = dice.numbers(2, -5, 5)
    across, up = dice.pick([(6, 8), (8, -6), (-6, 8), (-8, -6), (-8, 6), (6, -8)])
    return [centre, dice.pick((2, 3, 4, 6, 7, 8)), [centre[0] + across, centre[1] + up]]


def _any_slide_case(dice: Dice, size: int) -> list[Any]:
    width = 2 + size // 5
    return [dice.numbers(width, -4, 4), dice.number(1, 5), dice.numbers(width, -4, 4)]


def _mixture(dice: Dice, size: int) -> list[Any]:
    X = np.array(plane_examples(dice, size + 1, 3)[0])
    return [X @ X.T, np.bincount(dice.numbers(4, 0, size), minlength=size + 1) / 4, dice.number(0, size)]


def _scattered(dice: Dice, size: int) -> list[Any]:
    """Three decimals, so that no two points are equally far from a centre."""
    return [[[v / 1000 for v in dice.numbers(2, -9000, 9000)] for _ in range(size + 1)], size]


def _slide(centre: Floats, r: float, x: Floats, rule: ModuleType = rule) -> Any:
    return rule.slide(centre, x, r, math.dist(centre, x))


def _squared_distance(K: Floats, alpha: Floats, row: int, rule: ModuleType = rule) -> float:
    return float(rule.squared_distance(K[row, row], K[row] @ alpha, alpha @ K @ alpha))


def _approach(X: Floats, steps: int, start: int, offset: int, first: int = 1) -> Floats:
    """Bădoiu and Clarkson's simplest search, which only this question has. t counts from `first`."""
    centre = np.full(2, float(start))
    for t in range(first, first + steps):
        furthest = X[np.linalg.norm(X - centre, axis=1).argmax()]
        centre = centre + (furthest - centre) / (t + offset)
    return centre


def _machine_case(dice: Dice, size: int) -> list[Any]:
    """Three decimals, so that no two examples are equally far from a centre."""
    X = [[v / 1000 for v in dice.numbers(2, -1500, 1500)] for _ in range(2 + (size + 1) // 2)]
    y = [*plane_examples(dice, len(X) - 1)[1]]
    return [X, [*y, -y[0]], dice.pick((0.5, 2, 4, 10))]


def _machine(
    X: Floats, y: Ints, C: float, gamma: float, rule: ModuleType = rule, spaces: ModuleType = spaces
) -> Floats:
    space = spaces.FeatureSpace(as_examples(X, y), RBF(gamma), C)
    core = CoreSet(space)
    searches = rule.slide_ball(core, math.sqrt(space.lengths[0]), eps=0.01)
    list(islice(searches, 100))  # a slip may never end
    return np.bincount(core.rows, core.alpha, len(y)).astype(float)


def _slide_working(centre: Floats, r: float, x: Floats) -> Iterator[str]:
    d = math.dist(centre, x)
    yield f"d = ‖v − c‖ = √({products(x - centre, x - centre)}) = {number(d)}"
    kept = min(r / d, 1)
    yield f"R/d = {number(r)} / {number(d)} = {number(r / d)}"
    for name, old, point, new in zip(("c₁", "c₂"), centre, x, _slide(centre, r, x), strict=True):
        yield f"{name} = {products([kept, 1 - kept], [old, point])} = {number(new)}"


SHEETS = {
    "hw9": (
        Question(
            "trace",
            _slide,
            _slide_case,
            slipped(_slide, slips.SHARES_SWAPPED),
            table=Table(("c₁", "c₂"), working=_slide_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "slide",
            _slide,
            _any_slide_case,
            slipped(_slide, slips.SHARES_SWAPPED, slips.MOVED_INSIDE),
            points=1,
            format_1_points=2,
        ),
        Question(
            "squared_distance",
            _squared_distance,
            _mixture,
            slipped(_squared_distance, slips.NO_TWO, slips.NO_CENTRE),
            points=1,
            format_1_points=2,
        ),
        Question(
            "approach",
            _approach,
            _scattered,
            [*misread("hw.from_zero", _approach, first=0), *misread("hw.start_ignored", _approach, start=0)],
            lambda dice: dice.two("start", "offset", range(1, 8)),
        ),
        Question(
            "train_ball",
            _machine,
            _machine_case,
            [
                *slipped(_machine, *slips.DOTS, argument="spaces"),
                *slipped(_machine, slips.SHARES_SWAPPED),
                *misread("hw.other_gamma", _machine, gamma=1),
            ],
            lambda dice: {"gamma": dice.pick((0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7))},
            points=3,
            format_1_points=0,
            gives_line=False,
        ),
    )
}
