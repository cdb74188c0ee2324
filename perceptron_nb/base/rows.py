"""X as a rule takes it: `w @ X[i]` and `w += label * X[i]` work, plainly or compiled, dense or sparse.

The order of adding decides how w·x rounds, and so can decide a near-tie. One order is the right one: from the
first column to the last. A quicker sum is used only where it is too far from a tie for that to matter.
"""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from perceptron_nb.base.points import Floats, Points, is_sparse, lifted, size_of

Rows: TypeAlias = Any  # a table of numbers, or what `as_rows` gives in its place
EVERY_COLUMN = slice(None)


def doubt(width: int, x_size: float, w_size: float) -> float:
    """Two ways of adding up w·x differ by less than this, if x and w are no longer than that."""
    return 2.0**-51 * width * x_size * w_size + 1e-300


class Row:
    """A row that is 0 outside its `columns`. A score within `near` of 0 is added up in order."""

    __slots__ = ("columns", "near", "values")
    __array_priority__ = 1.0  # so that NumPy leaves `w @ x`, `w += x` and `w -= x` to the methods below

    def __init__(self, columns: Any, values: Floats, near: float) -> None:
        self.columns, self.values, self.near = columns, values, near

    def __rmatmul__(self, w: Floats) -> Any:
        if self.columns is not EVERY_COLUMN:
            w = w[self.columns]
        if self.near < np.inf and abs(score := w.dot(self.values)) > self.near:
            return score
        return np.add.accumulate(w * self.values)[-1] if len(w) else 0.0

    def __rmul__(self, factor: float) -> Any:
        if self.columns is EVERY_COLUMN:
            return factor * self.values
        return Row(self.columns, factor * self.values, self.near)

    def __radd__(self, w: Floats) -> Floats:
        w[self.columns] += self.values
        return w

    def __rsub__(self, w: Floats) -> Floats:
        w[self.columns] -= self.values
        return w


def as_rows(X: Points, for_compiled: bool, near: float = np.inf) -> Rows:
    if for_compiled:
        from perceptron_nb.base.compiled_rows import compiled_rows

        return compiled_rows(X, near)
    if is_sparse(X):
        columns = X.indices.astype(np.intp)
        return [Row(columns[a:b], X.data[a:b], near) for a, b in pairwise(X.indptr.tolist())]
    return [Row(EVERY_COLUMN, x, near) for x in X]


def in_order(X: Points, W: Floats) -> Floats:
    """w·x for each row, added from the first column to the last. W is one w, or one for each row of X."""
    if W.shape[-1] > X.shape[1]:
        X = lifted(X)
    if not is_sparse(X):
        return np.asarray(np.add.accumulate(X * W, axis=1)[:, -1])
    X = X.sorted_indices()
    rows = np.repeat(np.arange(X.shape[0]), np.diff(X.indptr))
    return np.bincount(rows, X.data * np.broadcast_to(W, X.shape)[rows, X.indices], X.shape[0]).astype(float)


class Addends:
    """X, for which `factors @ X` adds up the rows from the first to the last."""

    __array_priority__ = 1.0

    def __init__(self, X: Points) -> None:
        self._X = X

    def __rmatmul__(self, factors: Floats) -> Floats:
        if not len(used := np.flatnonzero(factors)):
            return np.zeros(self._X.shape[1])
        rows, factors = self._X[used], factors[used].astype(float)
        if is_sparse(rows):
            terms = rows.data * factors.repeat(np.diff(rows.indptr))
            return np.bincount(rows.indices, terms, rows.shape[1]).astype(float)
        rows *= factors[:, None]
        # NumPy adds in order, except along the numbers of a lone column.
        return np.asarray(rows.sum(axis=0) if rows.shape[1] > 1 else rows.cumsum()[-1:])


def scores(X: Points, w: Floats, size: float | None = None) -> Floats:
    """w·x for every row, on the side of 0 where training puts it. One weight more is a bias, put first."""
    found, near = _quickly(X, w, size)
    if len(close := np.flatnonzero(np.abs(found) <= near)):
        found[close] = in_order(X[close], w)
    return found


def class_scores(X: Points, W: Floats, size: float | None = None) -> Floats:
    """The same with a column for each row of W. The winner is the one that training finds."""
    found, near = _quickly(X, W, size)
    each = np.ascontiguousarray(found.T)
    rivals = (each >= each.max(axis=0) - 2 * near).sum(axis=0, dtype=np.uint16)
    if len(close := np.flatnonzero(rivals > 1)):
        tied = X[close]
        found[close] = np.column_stack([in_order(tied, w) for w in W])
    return found


def each_ones_scores(X: Points, W: Floats, size: float | None = None) -> Floats:
    """A row of `scores` for each row of W."""
    found, near = _quickly(X, W, size)
    found = found.T
    if (sizes := np.abs(found)).min() <= near:
        which, close = np.nonzero(sizes <= near)
        for part in np.array_split(np.arange(len(close)), 1 + len(close) * W.shape[1] // 2**20):
            found[which[part], close[part]] = in_order(X[close[part]], W[which[part]])
    return found


def _quickly(X: Points, W: Floats, size: float | None) -> tuple[Floats, float]:
    bias = W.shape[-1] - X.shape[1]
    weights = W[..., bias:]
    found = np.asarray(X @ weights.T if is_sparse(X) else (weights @ X.T).T)
    if bias:
        found += W[..., 0]
    longest = float(np.sqrt(np.vecdot(W, W).max()))
    return found, doubt(W.shape[-1], bias + (size_of(X) if size is None else size), longest)
