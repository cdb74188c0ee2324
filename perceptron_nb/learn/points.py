"""X as the algorithms need it: a private float copy, checked cell by cell."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.messages import InputError

Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = Any  # Floats, or a SciPy CSR matrix; SciPy is not imported for dense input

LARGEST = 1e100  # beyond this, w·x could overflow


def is_sparse(X: object) -> bool:
    return hasattr(X, "tocsr")


def dense(X: Points) -> Floats:
    return np.asarray(X.toarray() if is_sparse(X) else X)


def check_switches(**switches: object) -> None:
    for name, given in switches.items():
        if given not in (True, False):
            raise InputError("input.switch", name=name, given=given)


def is_missing(value: object) -> bool:
    """Whether a cell is None, blank, NaN, or one of pandas' missing values."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is np.ma.masked or str(value) in ("nan", "<NA>", "NaT")


def column_names(X: object) -> tuple[str, ...] | None:
    """A DataFrame's column names, unless they are only positions."""
    names = tuple(getattr(X, "columns", ()))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else None


def as_points(X: Any) -> Points:
    """A float64 copy of X, so that integers cannot wrap round and the caller's data is never touched."""
    names = column_names(X)
    if is_sparse(X):
        _check_shape(X.shape)
        points = X.tocsr().astype(np.float64)
        points.sum_duplicates()
        for at in np.flatnonzero(~(np.abs(points.data) <= LARGEST))[:1]:
            row = int(np.searchsorted(points.indptr, at, side="right")) - 1
            _check_cell(points.data[at], row, points.indices[at], names)
        return points
    table = _as_array(X)
    _check_shape(table.shape)
    if table.dtype.kind not in "biuf":
        for (row, column), value in np.ndenumerate(table):
            _check_cell(value, row, column, names)
    points = np.array(table, dtype=np.float64, order="C")
    for row, column in np.argwhere(~(np.abs(points) <= LARGEST))[:1]:
        _check_cell(points[row, column], row, column, names)
    points.flags.writeable = False
    return points


def _as_array(X: Any) -> NDArray[Any]:
    if isinstance(X, Iterator):  # zip(a, b) is a natural way to write two features
        X = list(X)
    if isinstance(X, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(X), np.nan, X.data)
    try:
        return np.asarray(X)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in X]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            raise InputError("input.ragged", first=lengths[0], row=row + 1, found=length)
    raise InputError("input.not_a_table")


def _check_shape(shape: tuple[int, ...]) -> None:
    if 0 in shape:
        raise InputError("input.empty")
    if len(shape) != 2:
        raise InputError("input.not_a_table")


def _check_cell(value: Any, row: int, column: int, names: tuple[str, ...] | None) -> None:
    place = {"row": row + 1, "column": repr(names[column]) if names else column + 1}
    if is_missing(value):
        raise InputError("input.missing", **place)
    try:
        # Through str, because float() would turn a date or a complex number into something else.
        number = float(value if isinstance(value, bool | np.bool_) else str(value))
    except ValueError:
        raise InputError("input.not_a_number", value=str(value), **place) from None
    if math.isnan(number):
        raise InputError("input.missing", **place)
    if abs(number) > LARGEST:
        raise InputError("input.too_large", value=number, **place)


def lifted(X: Points) -> Points:
    """The bias trick: each x becomes (1, x)."""
    ones = np.ones((X.shape[0], 1))
    if is_sparse(X):
        from scipy import sparse

        return sparse.hstack([ones, X], format="csr")
    return np.hstack([ones, X])


def rows(X: Points) -> list[tuple[Any, Floats]]:
    """Each row as (columns, values), so that `w[columns] @ values` is w·x for dense and sparse alike."""
    if is_sparse(X):
        return [(X.indices[a:b], X.data[a:b]) for a, b in zip(X.indptr, X.indptr[1:], strict=False)]
    return [(..., x) for x in X]


def scores(X: Points, w: Floats) -> Floats:
    """w·x for every row, rounded exactly as in training. `X @ w` may round a near-tie the other way."""
    if is_sparse(X):
        return np.array([w[columns] @ x for columns, x in rows(X)])
    return np.asarray(np.vecdot(X, w))
