"""Storage for the rule: the core set with its α, and the batches in which all the points are searched."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.balls.spaces import EVERY, Space
from perceptron_nb.topics.kernels.kernel_functions import FEW_ROWS

ALL_AT_ONCE = 1000  # up to this many points, each search finds the furthest of them all
KEPT_UP = 8000  # up to this many it does too, by keeping each one's v·c up to date
EXACT = 64  # a core set this small always gets its smallest ball
MOST_CORE = 4000  # their dot products take 128 MB


class Point(NamedTuple):
    """A point that was found outside the ball, at a distance d from its centre."""

    row: int
    vv: float
    vc: float
    d: float


class Full(Exception):
    """The core set has no room for another point."""


class CoreSet:
    """`rows`, `alpha` and `vv` have an entry for each of its points."""

    def __init__(self, space: Space) -> None:
        n = len(space.lengths)
        self.space = space
        self.cc = float(space.lengths[0])
        self._room = min(n, MOST_CORE)
        self._rows = np.zeros(self._room, dtype=np.int64)
        self._alpha = np.eye(1, self._room)[0]
        self._vv = np.zeros(self._room)
        self._place: dict[int, int] = {}
        if n <= ALL_AT_ONCE:
            batches = [np.arange(n)]
            self._with_all: Floats | None = np.empty((n, n))  # each core point's dot product with every point
        else:
            batches = np.array_split(np.random.default_rng(0).permutation(n), math.ceil(n / space.batch))
            self._with_all = None
        self._n_batches = len(batches)
        self._turns = cycle(batches)
        self._join(0)

    def add(self, v: Point) -> None:
        """A new point joins with a share of 0. One that has fallen outside again is there already."""
        if v.row not in self._place:
            self._join(int(v.row))

    def all_on(self, v: Point) -> Floats:
        """The shares whose mixture is v alone."""
        shares = np.zeros(len(self.alpha))
        shares[self._place[v.row]] = 1
        return shares

    def batches(self) -> Iterator[tuple[Ints, Floats, Floats]]:
        """Once round all the points, from where the last search stopped: their rows, v·v and v·c."""
        for rows in islice(self._turns, self._n_batches):
            if self._with_all is None:
                yield rows, self.space.lengths[rows], self.space.with_centre(rows, self.rows, self.alpha)
            else:
                yield rows, self.space.lengths, self.alpha @ self._with_all[: len(self.alpha)]

    def _join(self, row: int) -> None:
        at = len(self._place)
        if at == self._room:
            raise Full
        self._place[row] = at
        self._rows[at] = row
        self._vv[at] = self.space.lengths[row]
        self.rows, self.alpha, self.vv = self._rows[: at + 1], self._alpha[: at + 1], self._vv[: at + 1]
        if self._with_all is not None:
            self._with_all[at] = self.space.dots(self.rows[at:], EVERY)


class SlidingCoreSet(CoreSet):
    """Its centre only slides, so every point's v·c follows from one row of dot products."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._all = np.arange(len(space.lengths))
        self._vc = space.dots(self.rows, EVERY)[0]
        self._towards: tuple[int, float] | None = None  # the last point's place, and its share before

    def add(self, v: Point) -> None:
        super().add(v)
        self._towards = self._place[v.row], self.alpha[self._place[v.row]]

    def batches(self) -> Iterator[tuple[Ints, Floats, Floats]]:
        if self._towards:
            place, before = self._towards
            given = (self.alpha[place] - before) / (1 - before)
            self._vc += given * (self.space.dots(self.rows[place : place + 1], EVERY)[0] - self._vc)
            self._towards = None
        yield self._all, self.space.lengths, self._vc


class CoreSetWithDots(CoreSet):
    """It also keeps `dots`, its points' dot products with one another, and `vc`, theirs with the centre."""

    def __init__(self, space: Space) -> None:
        room = min(len(space.lengths), MOST_CORE)
        self.dots = np.zeros((room, room))
        self._vc = np.zeros(room)
        super().__init__(space)

    def add(self, v: Point) -> None:
        self._beyond = v.d**2 - (float(self.alpha @ self.vv) - self.cc)  # d² − R²
        super().add(v)

    def closeness(self, eps: float, radius: float) -> float:
        """A large core set's ball is only mended roughly while points are still far outside it.

        Any α gives an R that is no more than the best, so the search's promise holds all the same.
        """
        return max(closeness(eps, radius, self.vv), self._beyond / 2 if len(self.rows) > EXACT else 0)

    def _join(self, row: int) -> None:
        super()._join(row)
        size = len(self.rows)
        if self._with_all is None:
            new = self.space.dots(self.rows[-1:], self.rows)[0]
        else:
            new = self._with_all[size - 1, self.rows]
        self.dots[size - 1, :size] = self.dots[:size, size - 1] = new
        self.vc = self._vc[:size]
        self.vc[-1] = new @ self.alpha


class KeptCoreSet(CoreSetWithDots):
    """A step changes few α, so every point's v·c follows from a few rows of dot products."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._all = np.arange(len(space.lengths))
        self._all_vc, self._counted = np.zeros(len(self._all)), np.zeros(len(self._alpha))

    def batches(self) -> Iterator[tuple[Ints, Floats, Floats]]:
        (moved,) = (self.alpha != self._counted[: len(self.alpha)]).nonzero()
        for first in range(0, len(moved), FEW_ROWS):
            places = moved[first : first + FEW_ROWS]
            self._all_vc += self.space.with_all(self.rows[places], self.alpha[places] - self._counted[places])
        self._counted[moved] = self.alpha[moved]
        yield self._all, self.space.lengths, self._all_vc


def closeness(eps: float, radius: float, vv: Floats) -> float:
    """Squared distances this close are equal: to an eighth of eps for such a radius, or else to rounding."""
    return float(max(min(eps, 1e-4) * radius**2 / 4, 1e-14 * vv.max(), 1e-300))
