"""X as the algorithms need it: a private float copy, checked cell by cell."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.checks import check_size
from perceptron_nb.base.columns import column_names
from perceptron_nb.base.messages import InputError

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Points: TypeAlias = Any  # Floats, or a SciPy CSR matrix; SciPy is not imported for dense input

LARGEST = 1e100  # beyond this, w·x could overflow


def is_sparse(X: object) -> bool:
    return hasattr(X, "tocsr")


def dense(X: Points) -> Floats:
    if not is_sparse(X):
        return np.asarray(X)
    check_size(*X.shape)
    return np.asarray(X.toarray())


def is_missing(value: object) -> bool:
    """Whether a cell is None, blank, NaN, or one of pandas' missing values."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is np.ma.masked or str(value) in ("nan", "<NA>", "NaT")


def as_points(X: Any, lift: bool = False, borrow: bool = False, only_shape: bool = False) -> Points:
    """A float64 copy of X, so that integers cannot wrap round and the caller's data is never touched.

    `lift` puts a 1 before each row, with no second copy. With `borrow`, the result is only read and not kept,
    so it may share X's memory. `only_shape` borrows too, and leaves the numbers for the caller to check.
    """
    names = column_names(X)
    if is_sparse(X):
        _check_shape(X.shape)
        check_size(1, max(X.shape))  # a model has a number for each column, or for each row
        points = _as_floats(X.tocsr())
        if only_shape:
            return points
        if not ((lift or borrow) and points.has_canonical_format):  # lifting makes a copy too
            points = points.copy()
            points.sum_duplicates()
        for at in _first_unusable(points.data):
            row = int(np.searchsorted(points.indptr, at, side="right")) - 1
            _check_cell(points.data[at], row, points.indices[at], names)
        return lifted(points) if lift else points
    table = _as_array(X)
    if table.ndim == 1 and len(table) and isinstance(table[0], str) and not table[0][:1].isdigit():
        raise InputError("input.texts")
    _check_shape(table.shape)
    if table.dtype.kind not in "biuf":
        for (row, column), value in np.ndenumerate(table):
            _check_cell(value, row, column, names)
    if only_shape:
        return table.astype(np.float64, copy=False)
    if borrow and not lift and table.dtype == np.float64 and table.flags.c_contiguous:
        points = table.view()
    else:
        points = np.empty((table.shape[0], lift + table.shape[1]))
        points[:, :lift], points[:, lift:] = 1, table
    for at in _first_unusable(points.ravel()):
        row, column = divmod(at, points.shape[1])
        _check_cell(points[row, column], row, column - lift, names)
    points.flags.writeable = False
    return points


def size_of(X: Points) -> float:
    """No row is longer than this."""
    values = X.data if is_sparse(X) else X.ravel("K")
    with np.errstate(all="ignore"):
        return math.sqrt(values @ values)


def _first_unusable(values: Floats) -> list[int]:
    if size_of(values) <= LARGEST:  # one quick pass clears almost every X
        return []
    return list(np.flatnonzero(~(np.abs(values) <= LARGEST))[:1])


def _as_floats(X: Any) -> Any:
    """SciPy's own `astype` would also sort and copy the positions."""
    if X.dtype == np.float64:
        return X
    if X.dtype == np.bool_ and not X.has_canonical_format:  # True twice in one cell is True, not 2
        X = X.copy()
        X.sum_duplicates()
    return type(X)((X.data.astype(np.float64), X.indices, X.indptr), X.shape)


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
    n = X.shape[0]
    if is_sparse(X):
        from scipy import sparse

        places = np.arange(n + 1, dtype=X.indptr.dtype)
        ones = sparse.csr_array((np.ones(n), 0 * places[1:], places), (n, 1))
        return sparse.hstack([ones, X], format="csr")
    return np.hstack([np.ones((n, 1)), X])


def as_plane(w: Any, b: Any, width: int | None = None) -> tuple[Floats, float]:
    """A checked copy of w and b."""
    try:
        normal, offset = np.asarray_chkfinite(w, dtype=float), np.asarray_chkfinite(b, dtype=float).item()
    except (TypeError, ValueError):
        raise InputError("input.plane") from None
    if normal.ndim != 1 or not len(normal):
        raise InputError("input.plane")
    if width not in (None, len(normal)):
        raise InputError("input.plane_width", needed=width, given=len(normal))
    return normal.copy(), offset
