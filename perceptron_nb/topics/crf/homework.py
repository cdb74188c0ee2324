"""Homework 12. `cells` holds each position's scores for B and for I, and any tag may come first."""

from collections.abc import Iterator
from itertools import pairwise, product
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.notation import number
from perceptron_nb.base.points import Floats
from perceptron_nb.base.question import Dice, Question, Table, agree, misread, slipped
from perceptron_nb.topics.crf import rule, slips
from perceptron_nb.topics.crf.rule import log_z
from perceptron_nb.topics.crf.tagged import Tagged, Weights
from perceptron_nb.topics.hmm import rule as hmm
from perceptron_nb.topics.hmm import slips as hmm_slips
from perceptron_nb.topics.hmm.homework import letters, no_logarithm, nudges, states_of

ANY_START = np.zeros(2)


def small_table(dice: Dice, rows: int, columns: int = 2) -> list[list[int]]:
    return [dice.numbers(columns, -2, 2) for _ in range(rows)]


def _chain(dice: Dice, size: int) -> list[Any]:
    return [small_table(dice, 2 + size // 2), small_table(dice, 2), letters(dice, 2 + size // 2, "BI")]


def _change_of_moves(right: str, guess: str, rule: ModuleType = rule) -> Floats:
    w = Weights(features=np.zeros((0, 2)), moves=np.zeros((2, 2)))
    no_features = np.zeros((len(right), 0), dtype=int)
    rule.update(w, no_features, states_of(right), states_of(guess))
    return w.moves


def _path_score(cells: Floats, moves: Floats, path: str, rule: ModuleType = hmm) -> Any:
    return rule.path_score(ANY_START, moves, cells, states_of(path))


def _log_z(cells: Floats, moves: Floats, rule: ModuleType = hmm) -> float:
    return float(log_z(rule.forward(ANY_START, moves, cells)[-1]))


def _best_score(cells: Floats, moves: Floats) -> float:
    delta, _path = hmm.viterbi(ANY_START, moves, cells)
    return float(delta[-1].max())


def _move_gradient(cells: Floats, moves: Floats, path: str, penalty: float) -> Floats:
    """Each position has one feature of its own, whose weights are its cells."""
    n = len(path)
    text = Tagged(np.arange(n)[:, None], n, states_of(path), np.array([0, n]), ANY_START)
    alpha, beta = hmm.forward(ANY_START, moves, cells), hmm.backward(moves, cells)
    return rule.gradient(Weights(cells, moves), text, cells, alpha, beta).moves - 2 * penalty * moves


def _expected_minus_observed(cells: Floats, moves: Floats, path: str, penalty: float) -> Floats:
    return -_move_gradient(cells, moves, path, -penalty)


def _train(
    emit: Floats, moves: Floats, text: str, path: str, visits: int, rule: ModuleType = rule
) -> tuple[Floats, Floats]:
    """A position's one feature is its letter."""
    w = Weights(features=emit.T.astype(float), moves=moves.astype(float))
    x = np.array([["abc".index(letter)] for letter in text])
    for _ in range(visits):
        rule.update(w, x, states_of(path), rule.best_path(w, x, ANY_START))
    return w.features.T, w.moves


def _training_case(dice: Dice, size: int) -> list[Any]:
    """Paths that tie have the same features, so the update is the same whichever is guessed."""
    while True:
        weights = np.reshape(dice.numbers(10, -99, 99), (2, 5)) / 100
        rest = letters(dice, 2 + size // 2, "abc"), letters(dice, 2 + size // 2, "BI"), 1 + size // 4
        nudged = (weights + sign * nudges(2, 5) for sign in (+1, -1))
        one, other = (np.hstack(_train(w[:, :3], w[:, 3:], *rest)).ravel().tolist() for w in nudged)
        if agree(one, other):
            return [weights[:, :3], weights[:, 3:], *rest]


def _moves_working(right: str, guess: str) -> Iterator[str]:
    """Each move's count in the right path, less its count in the guess."""
    for move, change in zip(product("BI", "BI"), _change_of_moves(right, guess).flat, strict=True):
        in_right, in_guess = (list(pairwise(path)).count(move) for path in (right, guess))
        yield f"{'→'.join(move)} = {in_right} − {in_guess} = {number(change)}"


SHEETS = {
    "hw12": (
        Question(
            "trace",
            _change_of_moves,
            lambda dice, size: ["B" + letters(dice, 7, "BII") for _ in range(2)],
            slipped(_change_of_moves, slips.ONLY_ADDED, slips.PATHS_SWAPPED),
            table=Table(("B→B", "B→I", "I→B", "I→I"), working=_moves_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "path_score",
            _path_score,
            _chain,
            slipped(_path_score, hmm_slips.MOVES_TRANSPOSED),
            points=1,
            format_1_points=2,
        ),
        Question(
            "log_z",
            _log_z,
            lambda dice, size: _chain(dice, size)[:2],
            [
                *slipped(_log_z, hmm_slips.MOVES_TRANSPOSED),
                ("hw.sum_and_max", _best_score),
                *no_logarithm(_log_z),
            ],
            points=1,
            format_1_points=2,
        ),
        Question(
            "move_gradient",
            _move_gradient,
            _chain,
            [
                ("hw.paths_swapped", _expected_minus_observed),
                *misread("hw.no_penalty", _move_gradient, penalty=0),
            ],
            lambda dice: {"penalty": dice.number(1, 9) / 10},
        ),
        Question(
            "train_paths",
            _train,
            _training_case,
            [
                *slipped(_train, slips.ALL_ADDED, slips.PATHS_SWAPPED, slips.MOVES_NOT_LEARNED),
                ("hw.one_visit", lambda emit, moves, text, path, _visits: _train(emit, moves, text, path, 1)),
            ],
            points=3,
            format_1_points=0,
            gives_line=False,
        ),
    )
}
