"""Storage for the rule: the core set with its α, and the batches in which all the points are searched."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.balls.spaces import EVERY, Space

ONE_TABLE = 400  # up to this many points, all their dot products are worked out at once
ONE_BATCH = 8000  # up to this many, each search finds the furthest of them all
MOST_SLIDING = 200_000  # beyond this many, a slide is quicker with only a sample's v·c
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
        if n <= max(ONE_BATCH, space.batch):
            batches = [np.arange(n)]
        else:
            batches = np.array_split(np.random.default_rng(0).permutation(n), math.ceil(n / space.batch))
        self._n_batches = len(batches)
        self._turns = cycle([(rows, space.lengths[rows]) for rows in batches])
        self._table = space.dots(batches[0], EVERY) if n <= ONE_TABLE else None
        self._core_table = np.empty((n, n) if n <= ONE_TABLE else 0)  # the core set's rows of that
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
        for rows, vv in islice(self._turns, self._n_batches):
            yield rows, vv, self._with_centre(rows)

    def _with_centre(self, rows: Ints) -> Floats:
        if self._table is None:
            return self.space.with_centre(rows, self.rows, self.alpha)
        return np.asarray(self.alpha @ self._core_table[: len(self.alpha)])

    def _join(self, row: int) -> None:
        at = len(self._place)
        if at == self._room:
            raise Full
        self._place[row] = at
        self._rows[at] = row
        self._vv[at] = self.space.lengths[row]
        self.rows, self.alpha, self.vv = self._rows[: at + 1], self._alpha[: at + 1], self._vv[: at + 1]
        if self._table is not None:
            self._core_table[at] = self._table[row]


class SlidingCoreSet(CoreSet):
    """Its centre only slides, so every point's v·c follows from one row of dot products."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._all_vc = space.with_all[0].copy()
        self._towards: tuple[int, float] | None = None  # the last point's row, and its share before

    def add(self, v: Point) -> None:
        super().add(v)
        self._towards = int(v.row), self.alpha[self._place[v.row]]

    def _with_centre(self, rows: Ints) -> Floats:
        if self._towards:
            row, before = self._towards
            given = (self.alpha[self._place[row]] - before) / (1 - before)
            self._all_vc += given * (self.space.with_all[row] - self._all_vc)
            self._towards = None
        return self._all_vc if self._n_batches == 1 else self._all_vc[rows]


class CoreSetWithDots(CoreSet):
    """It also keeps `dots`, its points' dot products with one another, and `vc`, theirs with the centre."""

    def __init__(self, space: Space) -> None:
        room = min(len(space.lengths), MOST_CORE)
        self.dots = np.zeros((room, room))
        self._vc = np.zeros(room)
        self._longest = float(space.lengths.max())
        super().__init__(space)

    def add(self, v: Point) -> None:
        self._beyond = v.d**2 - (float(self.alpha @ self.vv) - self.cc)  # d² − R²
        super().add(v)

    def closeness(self, eps: float, radius: float) -> float:
        """A large core set's ball is only mended roughly while points are still far outside it.

        Any α gives an R that is no more than the best, so the search's promise holds all the same.
        """
        return max(closeness(eps, radius, self._longest), self._beyond / 2 if len(self.rows) > EXACT else 0)

    def _join(self, row: int) -> None:
        super()._join(row)
        size, new = len(self.rows), self._with_core(row)
        self.dots[size - 1, :size] = self.dots[:size, size - 1] = new
        self.vc = self._vc[:size]
        self.vc[-1] = new @ self.alpha

    def _with_core(self, row: int) -> Floats:
        if self._table is None:
            return np.asarray(self.space.dots(np.array([row]), self.rows)[0])
        return np.asarray(self._table[row][self.rows])


class KeptCoreSet(CoreSetWithDots):
    """For one batch. A step changes few α, so every point's v·c follows from a few rows of dot products."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._all_vc, self._counted = np.zeros(len(space.lengths)), np.zeros(len(self._alpha))

    def _with_centre(self, rows: Ints) -> Floats:
        change = self.alpha - self._counted[: len(self.alpha)]
        (moved,) = (change != 0).nonzero()
        for row, amount in zip(self.rows[moved].tolist(), change[moved].tolist(), strict=True):
            self._all_vc += amount * self.space.with_all[row]
        self._counted[moved] = self.alpha[moved]
        return self._all_vc

    def _with_core(self, row: int) -> Floats:
        return self.space.with_all[row][self.rows]


def closeness(eps: float, radius: float, longest: float) -> float:
    """Squared distances this close are equal: to an eighth of eps for such a radius, or else to rounding."""
    return max(min(eps, 1e-4) * radius**2 / 4, 1e-14 * longest, 1e-300)
