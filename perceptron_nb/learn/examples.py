"""Labelled examples: checked points, with the caller's two labels mapped to +1 and −1."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.learn.points import Points, as_points, column_names, is_missing
from perceptron_nb.messages import InputError


@dataclass(frozen=True, eq=False)
class Examples:
    X: Points
    signs: NDArray[np.int64]
    positive: Any
    negative: Any
    feature_names: tuple[str, ...] | None

    def label(self, sign: int) -> Any:
        """The caller's label for +1 or −1."""
        return self.positive if sign > 0 else self.negative

    def renamed(self, sign: int) -> bool:
        """Whether the caller's label for this sign is anything but the sign itself."""
        return str(self.label(sign)) not in (str(sign), str(float(sign)))

    def labels(self, is_positive: NDArray[np.bool_]) -> NDArray[Any]:
        """The caller's labels for an array of decisions."""
        alike = type(self.positive) is type(self.negative)
        pair = np.array([self.negative, self.positive], dtype=None if alike else object)
        return np.take(pair, is_positive.astype(int))


def as_examples(X: Any, y: Any = None, positive: Any = None) -> Examples:
    """Check X and y. With no y, X is a data set that has `.X`, `.y` and `.feature_names`."""
    names = column_names(X)
    if y is None and hasattr(X, "feature_names") and hasattr(X, "X"):
        if positive is None:
            positive = getattr(X, "positive", None)
        X, y, names = X.X, X.y, tuple(X.feature_names) or None
    points, labels = as_points(X), _as_labels(y)
    if len(labels) != points.shape[0]:
        raise InputError("input.lengths", rows=points.shape[0], labels=len(labels))
    positive, negative = _two_classes(list(dict.fromkeys(labels)), _plain(positive))
    signs = np.array([1 if label == positive else -1 for label in labels], dtype=np.int64)
    return Examples(points, signs, positive, negative, names)


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, np.generic) else label


def _as_labels(y: Any) -> list[Any]:
    column = np.asarray(list(y) if isinstance(y, Iterator) else y, dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1 or any(isinstance(label, list | tuple | set | dict | np.ndarray) for label in column):
        raise InputError("input.not_a_list")
    for row, label in enumerate(column):
        if is_missing(label):
            raise InputError("input.missing_label", row=row + 1)
    return [_plain(label) for label in column]


def _value(label: Any) -> float:
    """The number that a label reads as, or NaN."""
    try:
        return float(label)
    except (TypeError, ValueError):
        return math.nan


def _two_classes(classes: list[Any], positive: Any) -> tuple[Any, Any]:
    """(positive, negative), from the distinct labels in order of appearance."""
    listed = ", ".join(map(repr, classes[:5])) + (", …" if len(classes) > 5 else "")
    if len(classes) > 2:
        raise InputError("input.classes", count=len(classes), labels=listed, first=classes[0])
    if len(classes) == 1:
        only = classes[0]
        classes = [only, _opposite(only) if positive is None or positive == only else positive]
    first, second = classes
    if positive is None:
        return (second, first) if _value(second) > _value(first) else (first, second)
    if positive not in classes:
        raise InputError("input.positive", given=positive, labels=listed)
    return (first, second) if first == positive else (second, first)


def _opposite(only: Any) -> Any:
    """A name for the class that never appears, chosen so that a lone 0, −1 or False stays negative."""
    if isinstance(only, bool):
        return not only
    if math.isnan(_value(only)):
        return None
    other = -1 if _value(only) > 0 else 1
    return type(only)(other)
