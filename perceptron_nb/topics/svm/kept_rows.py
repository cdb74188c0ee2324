"""Rows of a kernel matrix, kept from one round to the next."""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.kernels.kernel_functions import CACHE_BYTES


class KeptRows:
    """The same values as `K` gives. The rows that are asked for first are kept, up to 64 MB."""

    def __init__(self, K: Callable[[Ints, Any], Floats], n: int) -> None:
        self._K = K
        self._rows = np.empty((min(n, CACHE_BYTES // (8 * n)), n))
        self._place = np.full(n, -1)
        self._count = 0

    def __call__(self, these: Ints, those: Any) -> Floats:
        self._keep(these[self._place[these] < 0][: len(self._rows) - self._count])
        places = self._place[these]
        if isinstance(those, slice):
            found = self._rows[places, those]
        else:  # counting through the whole table is twice as quick as `np.ix_`
            found = self._rows.take(places[:, None] * len(self._place) + those)
        if (missing := places < 0).any():
            found[missing] = self._K(these[missing], those)
        return found

    def _keep(self, new: Ints) -> None:
        if len(new):
            first, self._count = self._count, self._count + len(new)
            self._rows[first : self._count] = self._K(new, slice(None))
            self._place[new] = np.arange(first, self._count)
