"""Homework 11 to 13: HMMs, CRFs and networks."""

from functools import partial
from typing import Any

import numpy as np

from perceptron_nb.homework.by_hand import row_steps
from perceptron_nb.homework.question import Dice, Numbers, Question, Step, Table, slips
from perceptron_nb.learn.points import Floats


def _chances(dice: Dice, rows: int, columns: int) -> list[list[float]]:
    """Rows of tenths that add up to 1, none of them 0."""
    shares = (np.bincount(dice.numbers(10 - columns, 0, columns - 1), minlength=columns) for _ in range(rows))
    return [((row + 1) / 10).tolist() for row in shares]


def _letters(dice: Dice, count: int, letters: str) -> str:
    return "".join(dice.pick(letters) for _ in range(count))


def _hmm(dice: Dice, size: int) -> list[Any]:
    return [_chances(dice, 1, 2)[0], _chances(dice, 2, 2), _chances(dice, 2, 3), _letters(dice, size, "abc")]


def _last_column(start: Floats, move: Floats, emit: Floats, text: str, best: bool, slip: str) -> Floats:
    columns = [emit[:, "abc".index(letter)] for letter in text]
    values = start * (1 if slip == "no_first_emission" else columns[0])
    for column in columns[1:]:
        ways = values[:, None] * (move.T if slip == "moves_transposed" else move)
        values = (ways.max(axis=0) if best != (slip == "sum_and_max") else ways.sum(axis=0)) * column
    return np.asarray(values)


def _two_columns(start: Floats, move: Floats, emit: Floats, text: str, slip: str = "") -> Any:
    return [100 * _last_column(start, move, emit, text[:t], False, slip) for t in (1, 2)]


def _column_steps(trace: Numbers, start: Floats, move: Floats, emit: Floats, text: str) -> list[Step]:
    def column(t: int, before: Numbers) -> Any:
        arriving = before @ move if t else 100 * start
        return _last_column(arriving, move, emit, text[t], False, "")

    return row_steps(trace, 2, column, len(text))


def _forward(start: Floats, move: Floats, emit: Floats, text: str, slip: str = "") -> float:
    total = _last_column(start, move, emit, text, False, slip).sum()
    return float(total if slip == "no_logarithm" else np.log(total))


def _viterbi(start: Floats, move: Floats, emit: Floats, text: str, toll: float, slip: str = "") -> float:
    tolled = move * np.where(np.eye(2), 1, 1 if slip == "no_toll" else toll)
    return float(np.log(_last_column(start, tolled, emit, text, True, slip).max()))


def _joint(start: Floats, move: Floats, emit: Floats, text: str, path: str, slip: str = "") -> float:
    y, x = list(map("BI".index, path)), list(map("abc".index, text))
    moves = (move.T if slip == "moves_transposed" else move)[y[:-1], y[1:]]
    total = start[y[0]] * moves.prod() * emit[y, x][int(slip == "no_first_emission") :].prod()
    return float(total if slip == "no_logarithm" else np.log(total))


def _moves_made(path: str) -> Floats:
    y = np.array(list(map("BI".index, path)))
    return np.bincount(2 * y[:-1] + y[1:], minlength=4).reshape(2, 2).astype(float)


def _update(right: str, guess: str, slip: str = "") -> Floats:
    change = _moves_made(right) - (slip != "only_added") * _moves_made(guess)
    return -change if slip == "paths_swapped" else change


def _table(dice: Dice, rows: int, columns: int = 2) -> list[list[int]]:
    return [dice.numbers(columns, -2, 2) for _ in range(rows)]


def _chain(dice: Dice, size: int) -> list[Any]:
    return [_table(dice, 2 + size // 2), _table(dice, 2), _letters(dice, 2 + size // 2, "BI")]


def _path_score(cells: Floats, moves: Floats, path: str, slip: str = "") -> float:
    made = _moves_made(path).T if slip == "moves_transposed" else _moves_made(path)
    return float(cells[range(len(path)), list(map("BI".index, path))].sum() + (made * moves).sum())


def _log_z(cells: Floats, moves: Floats, slip: str = "") -> float:
    total = np.maximum if slip == "sum_and_max" else np.logaddexp
    alpha = cells[0]
    for row in cells[1:]:
        alpha = total.reduce(alpha[:, None] + (moves.T if slip == "moves_transposed" else moves)) + row
    return float(np.exp(total.reduce(alpha)) if slip == "no_logarithm" else total.reduce(alpha))


def _move_gradient(cells: Floats, moves: Floats, path: str, penalty: float, slip: str = "") -> Floats:
    nudges = 1e-4 * np.eye(4).reshape(4, 2, 2)
    expected = (
        np.reshape([_log_z(cells, moves + d) - _log_z(cells, moves - d) for d in nudges], (2, 2)) / 2e-4
    )
    surprise = (_moves_made(path) - expected) * (-1 if slip == "paths_swapped" else 1)
    return np.asarray(surprise - (slip != "no_penalty") * 2 * penalty * moves)


def _network(dice: Dice, size: int) -> list[Any]:
    units, inputs = 2 + size // 5, 2 + size // 7
    v = [dice.pick((-3, -2, 2, 3)) for _ in range(units)]
    return [_table(dice, units, inputs), dice.numbers(units, -3, 3), v, dice.numbers(inputs, -3, 3)]


def _output(W: Floats, b: Floats, v: Floats, x: Floats, slip: str = "") -> float:
    return float(v @ (W @ x + b).clip(min=-np.inf if slip == "no_relu" else 0))


def _gradient(W: Floats, b: Floats, v: Floats, x: Floats, slip: str = "") -> Floats:
    z = W @ x + b
    on = z >= 0 if slip == "slope_at_zero" else z > 0
    return np.asarray((v * (on | (slip == "no_relu"))) @ W)


def _rescale(W: Floats, b: Floats, v: Floats, x: Floats, level: float = 0, slip: str = "") -> Floats:
    reference = np.full(len(x), 0 if slip == "no_reference" else level)
    z, z0 = W @ x + b, W @ reference + b
    plain = (z == z0) | (slip == "plain_slope")
    slopes = np.where(plain, z > 0, (z.clip(min=0) - z0.clip(min=0)) / np.where(plain, 1, z - z0))
    return np.asarray((v * slopes) @ W * (1 if slip == "only_multipliers" else x - reference))


_HMM_SLIPS = "hw.moves_transposed", "hw.no_first_emission"
_LIFT_SLIPS = "hw.plain_slope", "hw.only_multipliers"
_trace = partial(Question, "trace")

SHEETS = {
    "hw11": (
        _trace(
            _two_columns,
            lambda dice, size: _hmm(dice, 2),
            slips(_two_columns, *_HMM_SLIPS, "hw.sum_and_max"),
            table=Table(("B", "I"), lambda *case: ["α₁", "α₂"], _column_steps),
        ),
        Question(
            "log_joint",
            _joint,
            lambda dice, size: [*_hmm(dice, size), _letters(dice, size, "BI")],
            slips(_joint, *_HMM_SLIPS, "hw.no_logarithm"),
        ),
        Question(
            "log_forward", _forward, _hmm, slips(_forward, *_HMM_SLIPS, "hw.sum_and_max", "hw.no_logarithm")
        ),
        Question(
            "log_best",
            _viterbi,
            _hmm,
            slips(_viterbi, *_HMM_SLIPS, "hw.sum_and_max", "hw.no_toll"),
            lambda dice: {"toll": dice.number(2, 8) / 10},
        ),
    ),
    "hw12": (
        _trace(
            _update,
            lambda dice, size: ["B" + _letters(dice, 7, "BII") for _ in range(2)],
            slips(_update, "hw.only_added", "hw.paths_swapped"),
            table=Table(("B→B", "B→I", "I→B", "I→I")),
        ),
        Question("path_score", _path_score, _chain, slips(_path_score, "hw.moves_transposed")),
        Question(
            "log_z",
            _log_z,
            lambda dice, size: _chain(dice, size)[:2],
            slips(_log_z, "hw.moves_transposed", "hw.sum_and_max", "hw.no_logarithm"),
        ),
        Question(
            "move_gradient",
            _move_gradient,
            _chain,
            slips(_move_gradient, "hw.paths_swapped", "hw.no_penalty"),
            lambda dice: {"penalty": dice.number(1, 9) / 10},
        ),
    ),
    "hw13": (
        _trace(_rescale, _network, slips(_rescale, *_LIFT_SLIPS), table=Table(("x₁", "x₂"))),
        Question("output", _output, _network, slips(_output, "hw.no_relu")),
        Question("gradient", _gradient, _network, slips(_gradient, "hw.no_relu", "hw.slope_at_zero")),
        Question(
            "rescale",
            _rescale,
            _network,
            slips(_rescale, *_LIFT_SLIPS, "hw.no_reference"),
            lambda dice: {"level": dice.pick((-3, -2, -1, 1, 2, 3))},
        ),
    ),
}
