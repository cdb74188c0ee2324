"""A table's columns: matching them by name, and measuring their scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import listed

Names = tuple[str, ...] | None
IS = " = "  # in the name of a 0/1 column that stands for one value of a text, such as "island = Dream"


def column_names(table: object) -> Names:
    """The names of a data set's or a DataFrame's columns. Positions are not names."""
    if hasattr(table, "column_names"):
        return tuple(table.column_names) or None
    names = tuple(getattr(table, "columns", ()))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else None


def in_order(X: Any, given: Names, wanted: Names) -> Any:
    """X, whose columns have the `given` names, in the `wanted` order. With no names, it stays as it is."""
    if not given or not wanted or given == wanted:
        return X
    texts = {name.partition(IS)[0] for name in given if IS in name}
    unseen = tuple(name for name in wanted if name not in given and name.partition(IS)[0] in texts)
    if unseen and isinstance(X, np.ndarray) and X.ndim == 2:  # values that these rows happen not to have
        X, given = np.pad(X, [(0, 0), (0, len(unseen))]), given + unseen
    known = {name.partition(IS)[0] for name in wanted if IS in name}
    for column, _, value in (name.partition(IS) for name in given if name not in wanted and IS in name):
        if column in known:
            raise InputError("input.new_value", column=column, value=value[:60])
    if set(given) != set(wanted):
        raise InputError("input.columns", missing=_only_in(wanted, given), extra=_only_in(given, wanted))
    place = {name: column for column, name in enumerate(given)}
    if not len(place) == len(given) == len(wanted):
        raise InputError("input.repeated_columns")
    order = [place[name] for name in wanted]
    return X[order] if X.ndim == 1 else X[:, order]


def _only_in(these: tuple[str, ...], those: tuple[str, ...]) -> str:
    known = set(those)
    return listed(repr(name[:60]) for name in these if name not in known) or "—"


def shift_and_scale(X: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """What to subtract from each column, and then divide it by, for mean 0 and standard deviation 1."""
    varies = np.ptp(X, axis=0) > 1e-12 * np.abs(X[0])  # a constant's deviation need not come out as exactly 0
    return np.where(varies, X.mean(axis=0), X[0]), np.where(varies, X.std(axis=0), 1)
