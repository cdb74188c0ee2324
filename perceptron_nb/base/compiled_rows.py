"""What `X[i]`, `label * x`, `w @ x`, `w += x` and `w -= x` mean in a compiled rule. None makes an array.

Each `@meaning_of` is given the types of an operator's two sides, and answers with a function to compile.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload, register_jitable

from perceptron_nb.base.points import Floats, Points, is_sparse

# Naming the target puts these meanings ahead of numba's own, which are for arrays.
meaning_of = partial(overload, target="cpu", strict=False, jit_options={"forceinline": True})
Meaning = Callable[[Any, Any], Any] | None


class Dense(NamedTuple):
    """A whole table, which stands for its row `i` times `factor`. `near` is as in rows.py."""

    values: Floats
    near: float
    i: int
    factor: float


class Sparse(NamedTuple):
    """The same for a sparse table. Row i has the `columns` and `values` from `starts[i]`."""

    starts: Any
    columns: Any
    values: Floats
    i: int
    factor: float


def compiled_rows(X: Points, near: float) -> Dense | Sparse:
    if is_sparse(X):
        # Unsigned positions spare compiled code the test for negative ones.
        return Sparse(X.indptr.astype(np.uint64), X.indices.view(f"u{X.indices.itemsize}"), X.data, 0, 1.0)
    view = np.ascontiguousarray(X).view()
    view.flags.writeable = False  # numba would compile once more for a writeable array
    return Dense(view, float(near), 0, 1.0)


def _choose(x: Any, dense: Meaning, sparse: Meaning) -> Meaning:
    kind = getattr(x, "instance_class", None)
    return dense if kind is Dense else sparse if kind is Sparse else None


@meaning_of(operator.getitem)
def _row(X: Any, i: Any) -> Meaning:
    return _choose(
        X,
        lambda X, i: Dense(X.values, X.near, i, 1.0),
        lambda X, i: Sparse(X.starts, X.columns, X.values, i, 1.0),
    )


@meaning_of(operator.mul)
def _times(factor: Any, x: Any) -> Meaning:
    return _choose(
        x,
        lambda factor, x: Dense(x.values, x.near, x.i, factor * x.factor),
        lambda factor, x: Sparse(x.starts, x.columns, x.values, x.i, factor * x.factor),
    )


@register_jitable(forceinline=True, fastmath={"reassoc", "contract"})
def _in_any_order(w: Floats, x: Dense) -> float:
    """This lets the sum use the processor's vector instructions."""
    total = 0.0
    for j in range(len(w)):
        total += w[j] * x.values[x.i, j]
    return total


@meaning_of(operator.matmul)
def _dot(w: Any, x: Any) -> Meaning:
    def dense(w: Floats, x: Dense) -> float:
        if x.near < np.inf:
            total: float = _in_any_order(w, x)
            if abs(total) > x.near:
                return x.factor * total
        total = 0.0
        for j in range(len(w)):
            total += w[j] * x.values[x.i, j]
        return x.factor * total

    def sparse(w: Floats, x: Sparse) -> float:
        total = 0.0
        for at in range(x.starts[x.i], x.starts[x.i + 1]):
            total += w[x.columns[at]] * x.values[at]
        return x.factor * total

    return _choose(x, dense, sparse)


@meaning_of(operator.iadd)
def _add(w: Any, x: Any) -> Meaning:
    def dense(w: Floats, x: Dense) -> Floats:
        for j in range(len(w)):
            w[j] += x.factor * x.values[x.i, j]
        return w

    def sparse(w: Floats, x: Sparse) -> Floats:
        for at in range(x.starts[x.i], x.starts[x.i + 1]):
            w[x.columns[at]] += x.factor * x.values[at]
        return w

    return _choose(x, dense, sparse)


@meaning_of(operator.isub)
def _subtract(w: Any, x: Any) -> Meaning:
    def either(w: Floats, x: Any) -> Floats:
        operator.iadd(w, -1 * x)
        return w

    return _choose(x, either, either)
