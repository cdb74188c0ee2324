"""The trellis under the HMM, the structured perceptron and the CRF. Every score here is a logarithm.

A path's score is `start[first state]`, plus `moves[i, j]` for each move, plus each `cells[t, state]`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_nb.base.compiled import quickest
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import number
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.runs import Steps
from perceptron_nb.topics.hmm import rule

if TYPE_CHECKING:
    from perceptron_nb.stage.scene import Scene

MOVE_SECONDS = 4e-7  # about what it costs to weigh one move plainly


@dataclass(frozen=True)
class CellStep:
    """Step k of the forward algorithm fills this cell. Step 0 fills none."""

    k: int
    position: int | None = None
    state: int | None = None
    log_alpha: float | None = None


class Trellis(Steps[CellStep]):
    """One sequence under one model. Tables have a row for each position and a column for each state."""

    total_name = "Z(x)"

    def __init__(
        self, start: Floats, moves: Floats, cells: Floats, states: Sequence[Any], symbols: Sequence[Any]
    ) -> None:
        self.start, self.moves, self.cells = start, moves, cells
        self.states, self.symbols = states, symbols
        self._empty = len(cells) == 0
        self._seconds = MOVE_SECONDS * cells.size * len(start)

    @cached_property
    def log_alpha(self) -> Floats:
        if self._empty:
            return self.cells
        return quickest(rule.forward, self._seconds, makes_arrays=True)(self.start, self.moves, self.cells)

    @cached_property
    def log_beta(self) -> Floats:
        return quickest(rule.backward, self._seconds, makes_arrays=True)(self.moves, self.cells)

    @property
    def log_z(self) -> float:
        """The logarithm of the sum over all paths."""
        return 0.0 if self._empty else float(np.logaddexp.reduce(self.log_alpha[-1]))

    @property
    def posteriors(self) -> Floats:
        """The probability of each state at each position, given the whole sequence."""
        self.check_possible()
        through = self.log_alpha + self.log_beta
        return np.asarray(np.exp(through - np.logaddexp.reduce(through, axis=1, keepdims=True)))

    @property
    def log_best(self) -> Floats:
        """Viterbi's table: the score of the best path that ends in each cell."""
        return self._viterbi[0]

    @property
    def best_path(self) -> Ints:
        """The states of the likeliest path, as numbers from 0."""
        if np.isinf(self.log_best[-1:]).all():
            self.check_possible()
        return self._viterbi[1]

    @cached_property
    def _viterbi(self) -> tuple[Floats, Ints]:
        if self._empty:
            return self.cells, np.zeros(0, dtype=np.int64)
        return quickest(rule.viterbi, self._seconds, makes_arrays=True)(self.start, self.moves, self.cells)

    def matrix(self, t: int) -> Floats:
        """The factor for each move into position t, counted from 0. At position 0 it has a single row."""
        return np.asarray(np.exp((self.moves if t else self.start[None]) + self.cells[t]))

    def numbered(self, path: Sequence[Any] | Ints) -> Ints:
        """A path whose states are given by number or by name."""
        numbers = {**{i: i for i in range(len(self.states))}, **{s: i for i, s in enumerate(self.states)}}
        if len(path) != len(self.cells) or any(state not in numbers for state in path):
            raise InputError("hmm.path", length=len(self.cells), states=list(self.states))
        return np.array([numbers[state] for state in path], dtype=np.int64)

    def log_score(self, path: Sequence[Any] | Ints) -> float:
        """The logarithm of a path's product. Give its states by number or by name."""
        y = self.numbered(path)
        if self._empty:
            return 0.0
        return quickest(rule.path_score, MOVE_SECONDS * len(y))(self.start, self.moves, self.cells, y)

    def probability(self, path: Sequence[Any] | Ints) -> float:
        """A path's share of the sum over all paths: its probability, given the sequence."""
        self.check_possible()
        return math.exp(self.log_score(path) - self.log_z)

    def check_possible(self) -> None:
        if self.log_z == -np.inf:
            raise InputError("hmm.impossible", position=np.isinf(self.log_alpha).all(axis=1).argmax() + 1)

    def __len__(self) -> int:
        return self.cells.size + 1

    def step(self, k: int) -> CellStep:
        position, state = divmod(k - 1, len(self.states))
        return CellStep(k, position, state, float(self.log_alpha[position, state])) if k else CellStep(0)

    def __repr__(self) -> str:
        return say("hmm.summary", length=len(self.cells), name=self.total_name, log=number(self.log_z))

    def scene(self) -> "Scene":
        from perceptron_nb.topics.hmm.scenes.sweep import Sweep

        return Sweep(self)
