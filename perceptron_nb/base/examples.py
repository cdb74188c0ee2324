"""Labelled examples: checked points, with the caller's labels mapped to +1 and −1, or to class numbers."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.columns import Names, column_names, in_order
from perceptron_nb.base.labels import as_number, noted_positive, plain_spelling, sorted_labels
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.base.points import LARGEST, Points, as_points, is_missing, is_sparse, size_of


class TheRest(str):
    """The label that stands for every class but one."""


@dataclass(frozen=True, eq=False)
class Labelled:
    """Rows with any number of classes."""

    points: Points  # with a leading 1 if there is a bias
    bias: bool
    classes: tuple[Any, ...]  # the caller's labels; of two, the one that stands for −1 is first
    targets: NDArray[np.int64]  # each row's place in `classes`
    feature_names: Names  # to show
    column_names: Names  # to match new rows by; a file with no header has none

    @cached_property
    def X(self) -> Points:
        return self.points[:, 1:] if self.bias else self.points

    def labels(self, places: NDArray[Any]) -> NDArray[Any]:
        """The caller's labels for places in `classes`, or for decisions that a row is +1."""
        alike = len(set(map(type, self.classes))) == 1
        return np.take(
            np.array(self.classes, dtype=None if alike else object), places.astype(np.intp, copy=False)
        )

    def checked(self, X: Any, borrow: bool = False) -> Points:
        """New rows for a model of these examples. Named columns are put in the order of training."""
        points = in_order(as_points(rows_of(X), borrow=borrow), column_names(X), self.column_names)
        if points.shape[1] != (width := self.points.shape[1] - self.bias):
            raise InputError("input.width", trained=width, given=points.shape[1])
        return points if is_sparse(points) else np.ascontiguousarray(points)

    def to_score(self, X: Any) -> tuple[Points, float]:
        """New rows, not copied, with their `size_of`. That one pass over them is also their check."""
        points = in_order(as_points(rows_of(X), only_shape=True), column_names(X), self.column_names)
        size = size_of(points)
        if points.shape[1] != self.points.shape[1] - self.bias or not size <= LARGEST:
            self.checked(X)  # which says what is wrong
        return points, size

    @cached_property
    def size(self) -> float:
        return size_of(self.points)

    def of_two(self) -> "Examples":
        """The same rows, once they are known to have two classes."""
        return Examples(*(getattr(self, field.name) for field in fields(self)))

    def wrong_by(self, model: Any) -> int:
        """How many of these examples a model gets wrong."""
        return int(np.sum(model.predict(self.X) != self.labels(self.targets)))

    def targets_of(self, y: Any) -> NDArray[np.int64]:
        """The places of new labels in `classes`."""
        return places_in(self.classes, y)


class Examples(Labelled):
    """Rows with two classes."""

    @cached_property
    def signs(self) -> NDArray[np.int64]:
        return 2 * self.targets - 1

    @property
    def positive(self) -> Any:
        return self.classes[1]

    @property
    def negative(self) -> Any:
        return self.classes[0]

    def test_set(self, data: Any) -> "Examples":
        """Another data set, with the columns and the +1 of these examples."""
        targets = self.targets_of(getattr(data, "y", None))
        return replace(self.of_two(), points=self.checked(data), bias=False, targets=targets)

    @property
    def numeric(self) -> bool:
        """Whether the caller's labels are numbers. True and False count as 1 and 0."""
        return all(isinstance(label, Real) for label in self.classes)

    @property
    def other_numbers(self) -> bool:
        """Whether they are numbers other than −1 and +1."""
        return self.numeric and (self.renamed(+1) or self.renamed(-1))

    def label(self, sign: int) -> Any:
        """The caller's label for +1 or −1."""
        return self.positive if sign > 0 else self.negative

    def renamed(self, sign: int) -> bool:
        """Whether the caller's label for this sign is anything but the sign itself."""
        return str(self.label(sign)) not in (str(sign), str(float(sign)))

    def mapping(self) -> list[str]:
        """A line that says which label is +1, unless the labels are the signs."""
        if not (self.renamed(+1) or self.renamed(-1)):
            return []
        negative, positive = ("—" if label is None else brief(label) for label in self.classes)
        return [say("run.mapping", positive=positive, negative=negative)]


Kind = TypeVar("Kind", bound=Labelled)


def places_in(classes: tuple[Any, ...], y: Any) -> NDArray[np.int64]:
    found, labels = as_labels(y)
    return np.array([_place(classes, label) for label in found], dtype=np.int64)[labels]


def _place(classes: tuple[Any, ...], label: Any) -> int:
    """A test file may spell a class with other capitals than the training file did."""
    if label in classes:
        return classes.index(label)
    if isinstance(classes[0], TheRest):
        return 0
    spelt = [plain_spelling(known) if isinstance(known, str) else None for known in classes]
    if isinstance(label, str) and len(label) > 1 and spelt.count(plain_spelling(label)) == 1:
        return spelt.index(plain_spelling(label))
    raise InputError("input.unknown_label", label=label, labels=listed(map(brief, classes)))


def for_estimator(model: Any, X: Any) -> Any:
    """X as a scikit-learn estimator takes it. One that was fitted on named columns gets them, by name."""
    names = getattr(model, "feature_names_in_", None)
    if names is None or not (is_data_set(X) or isinstance(X, np.ndarray)):
        return rows_of(X)
    import pandas

    return pandas.DataFrame(in_order(rows_of(X), column_names(X), tuple(names)), columns=names)


def is_data_set(X: object) -> bool:
    return hasattr(X, "feature_names") and hasattr(X, "X")


def rows_of(X: Any) -> Any:
    return X.X if is_data_set(X) else X


def as_examples(X: Any, y: Any = None, positive: Any = None, bias: bool = False) -> Examples:
    """Check X and y. With no y, X is a data set that has `.X`, `.y` and `.feature_names`."""
    return as_labelled(X, y, positive, bias, Examples)


def as_labelled(
    X: Any, y: Any, positive: Any, bias: bool, kind: type[Kind], prepare: Callable[[Any], Any] | None = None
) -> Kind:
    """`prepare` checks an X that need not be a table of numbers."""
    shown = names = column_names(X)
    if y is None and is_data_set(X):
        if positive is None:
            positive = getattr(X, "positive", None)
        X, y, shown = X.X, X.y, tuple(X.feature_names) or None
    points, (found, labels) = prepare(X) if prepare else as_points(X, lift=bool(bias)), as_labels(y)
    if len(labels) != points.shape[0]:
        raise InputError("input.lengths", rows=points.shape[0], labels=len(labels))
    if positive is None and (noted_positive(y) in found or len(found) == 1):
        positive = noted_positive(y)
    if issubclass(kind, Examples) or len(found) <= 2:
        classes = _two_classes(found, _plain(positive))
    else:
        classes = sorted_labels(found)
    place = {label: i for i, label in enumerate(classes)}
    targets = np.array([place[label] for label in found], dtype=np.int64)[labels]
    return kind(points, bool(bias), tuple(classes), targets, shown, names)


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, np.generic) else label


def as_labels(y: Any) -> tuple[list[Any], NDArray[np.int64]]:
    """The distinct labels in order of appearance, and each row's place among them."""
    if type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biu" and len(y):
        other = y != y[0]
        if other.any() and (y[other] == y[other.argmax()]).all():  # the usual large y, at NumPy's speed
            return [y[0].item(), y[other.argmax()].item()], other.astype(np.int64)
    column = np.asarray(list(y) if isinstance(y, Iterator) else y, dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    try:
        found = dict.fromkeys(labels := column.tolist())
    except TypeError:
        raise InputError("input.not_a_list") from None
    if column.ndim != 1 or any(isinstance(label, tuple) for label in found):
        raise InputError("input.not_a_list")
    if any(map(is_missing, found)):
        raise InputError("input.missing_label", row=list(map(is_missing, labels)).index(True) + 1)
    place = {label: i for i, label in enumerate(found)}
    return list(map(_plain, found)), np.fromiter(map(place.__getitem__, labels), np.int64, len(labels))


def _two_classes(found: list[Any], positive: Any) -> list[Any]:
    """[negative, positive], from the distinct labels."""
    labels = listed(map(repr, found), 5)
    if len(found) > 2:
        raise InputError("input.classes", count=len(found), labels=labels, first=found[0])
    if len(found) == 2:
        classes = sorted_labels(found)
    elif positive is None or positive == found[0]:
        classes = _with_opposite(found[0])
    else:
        classes = [found[0], positive]
    if positive is None or positive == classes[1]:
        return classes
    if positive != classes[0]:
        raise InputError("input.positive", given=positive, labels=labels)
    return classes[::-1]


def _with_opposite(only: Any) -> list[Any]:
    """A lone label, and a name for the class that never appears. A lone 0, −1 or False stays negative."""
    if isinstance(only, bool):
        return [False, True]
    if math.isnan(as_number(only)):
        return [None, only]
    return [type(only)(-1), only] if as_number(only) > 0 else [only, type(only)(1)]
