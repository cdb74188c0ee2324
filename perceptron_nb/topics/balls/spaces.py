"""The points that a ball must hold. Only their dot products are ever asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_nb.base.examples import Examples
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.kernels.kernel_functions import CachedRows, Kernel

EVERY = slice(None)


class Space:
    """Points with their plain dot products."""

    batch = 100_000  # of many points, a search looks at this many in turn

    def __init__(self, X: Floats) -> None:
        self._moved = X - X[0]  # so that points far from the origin lose no digits
        self.lengths = (self._moved**2).sum(axis=1)  # each v·v

    def dots(self, a: Ints, b: Ints | slice) -> Floats:
        """`b` may be `EVERY`."""
        return np.asarray(self._moved[a] @ self._moved[b].T)

    @cached_property
    def with_all(self) -> CachedRows:
        """`[row]` is that row's dot product with every point. A search comes back to its rows."""
        return CachedRows(lambda rows: self.dots(rows, EVERY), np.arange(len(self.lengths)))

    def forget(self) -> None:
        """Let go of whatever was kept only to speed up a search."""
        self.__dict__ = self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("with_all", "_K")}

    def with_centre(self, rows: Ints, core: Ints, alpha: Floats) -> Floats:
        """These rows' dot products with a mixture of the core set."""
        return np.asarray(self._moved[rows] @ (alpha @ self._moved[core]))


class FeatureSpace(Space):
    """An SVM's points, whose dot products are yᵢ yⱼ (k(xᵢ, xⱼ) + 1), and 1/C more for a point with itself."""

    batch = 256

    def __init__(self, examples: Examples, kernel: Kernel, C: float) -> None:
        self._examples, self._kernel, self._C = examples, kernel, C
        self._y = examples.signs.astype(float)
        own = kernel.diagonal(examples.X)
        if np.ptp(own) > 1e-9 * own.max():
            raise InputError("balls.not_constant", kernel=kernel, low=own.min(), high=own.max())
        self.lengths = own + 1 + 1 / C

    @cached_property
    def _K(self) -> Callable[[Ints, Any], Floats]:
        return self._kernel.by_rows(self._examples.X)

    def dots(self, a: Ints, b: Ints | slice) -> Floats:
        found = self._K(a, b) + 1
        found *= self._y[a, None]
        found *= self._y[b]
        itself = (np.arange(len(a)), a) if isinstance(b, slice) else np.nonzero(a[:, None] == b)
        found[itself] += 1 / self._C
        return found

    def with_centre(self, rows: Ints, core: Ints, alpha: Floats) -> Floats:
        y = self._y[core]
        f = self._K(rows, core) @ (alpha * y) + (alpha * y).sum()
        _, in_rows, in_core = np.intersect1d(rows, core, assume_unique=True, return_indices=True)
        own_alpha = np.bincount(in_rows, alpha[in_core], len(rows))
        return np.asarray(self._y[rows] * f + own_alpha / self._C)
