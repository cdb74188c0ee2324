"""Homework 13. Its network is f = v·max(0, W x + b)."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import factor, number, products
from perceptron_nb.base.points import Floats
from perceptron_nb.base.question import Dice, Question, Table, misread, slipped
from perceptron_nb.topics.crf.homework import small_table
from perceptron_nb.topics.deeplift import rule, slips
from perceptron_nb.topics.networks import rule as networks
from perceptron_nb.topics.networks import slips as network_slips
from perceptron_nb.topics.networks.rule import Layers


def _network(dice: Dice, size: int) -> list[Any]:
    units, inputs = 2 + size // 5, 2 + size // 7
    v = [dice.pick((-3, -2, 2, 3)) for _ in range(units)]
    return [small_table(dice, units, inputs), dice.numbers(units, -3, 3), v, dice.numbers(inputs, -3, 3)]


def _layers(W: Floats, b: Floats, v: Floats) -> Layers:
    return [(W, b), (v[None], np.zeros(1))]


def _output(W: Floats, b: Floats, v: Floats, x: Floats, rule: ModuleType = networks) -> float:
    _inputs, sums = rule.forward(_layers(W, b, v), x)
    return float(sums[-1][0])


def _gradient(W: Floats, b: Floats, v: Floats, x: Floats, rule: ModuleType = networks) -> Any:
    layers = _layers(W, b, v)
    _inputs, sums = rule.forward(layers, x)
    return rule.backward(layers, sums, np.ones(1))[0] @ W


def _rescale(W: Floats, b: Floats, v: Floats, x: Floats, level: float = 0, rule: ModuleType = rule) -> Any:
    layers, reference = _layers(W, b, v), np.full(len(x), level)
    at_x, at_reference = networks.forward(layers, x), networks.forward(layers, reference)
    m, _slopes = rule.multipliers(layers, at_x, at_reference, 0, rule.rescale)
    return rule.contributions(m[0], x, reference)


def _descend(
    W: Floats, b: Floats, v: Floats, x: Floats, y: int, steps: int, rate: float, rule: ModuleType = networks
) -> tuple[Floats, Floats, Floats]:
    for _ in range(steps):
        layers = _layers(W, b, v)
        _loss, derivatives = rule.gradient(layers, x[None], np.array([y > 0], dtype=int))
        (W, b), ((v,), _bias) = rule.descend(layers, derivatives, rate)
    return W, b, v


def _descent_case(dice: Dice, size: int) -> list[Any]:
    """No sum starts at 0, where rounding could switch its unit on or off."""
    units, inputs = 2 + size // 5, 2 + size // 7
    while True:
        W = np.reshape(dice.numbers(units * inputs, -99, 99), (units, inputs)) / 100
        b, v = np.reshape(dice.numbers(2 * units, -99, 99), (2, units)) / 100
        rest = v, np.array(dice.numbers(inputs, -2, 2)), dice.pick((-1, +1)), 1 + size // 4
        if np.abs(W @ rest[1] + b).min() > 0.001:
            return [W, b, *rest]


_SLIPS = slipped(_rescale, slips.PLAIN_SLOPE, slips.ONLY_MULTIPLIERS)


def _rescale_working(W: Floats, b: Floats, v: Floats, x: Floats) -> Iterator[str]:
    z = W @ x + b
    slopes = rule.mean_slope(b, z)  # at the reference, z is b
    for j in range(len(z)):
        moved = f"z{j + 1} = {products(W[j], x)} + {factor(b[j])} = {number(z[j])}"
        dh, dz = max(z[j], 0) - max(b[j], 0), z[j] - b[j]
        slope = f"Δh/Δz = {number(dh)} / {factor(dz)}" if dz else "Δz = 0,  dh/dz"
        yield f"{moved},  z{j + 1}⁰ = {number(b[j])},  {slope} = {number(slopes[j])}"
    for i, share in enumerate(_rescale(W, b, v, x)):
        paths = " + ".join(f"{factor(v[j])}×{factor(slopes[j])}×{factor(W[j, i])}" for j in range(len(z)))
        yield f"m{i + 1} Δx{i + 1} = ({paths})×{factor(x[i])} = {number(share)}"


SHEETS = {
    "hw13": (
        Question(
            "trace",
            _rescale,
            _network,
            _SLIPS,
            table=Table(("x₁", "x₂"), working=_rescale_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "output", _output, _network, slipped(_output, network_slips.NO_RELU), points=1, format_1_points=2
        ),
        Question(
            "gradient",
            _gradient,
            _network,
            slipped(_gradient, network_slips.NO_RELU, network_slips.SLOPE_AT_ZERO),
            points=1,
            format_1_points=2,
        ),
        Question(
            "rescale",
            _rescale,
            _network,
            [*_SLIPS, *misread("hw.no_reference", _rescale, level=0)],
            lambda dice: {"level": dice.pick((-3, -2, -1, 1, 2, 3))},
        ),
        Question(
            "descend",
            _descend,
            _descent_case,
            [*slipped(_descend, *network_slips.IN_A_STEP), *misread("hw.no_rate", _descend, rate=1)],
            lambda dice: {"rate": dice.number(2, 7) / 10},
            points=3,
            format_1_points=0,
        ),
    )
}
