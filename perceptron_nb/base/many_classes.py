"""Three or more classes, from a learner that knows only two."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from perceptron_nb.base.arguments import Items
from perceptron_nb.base.checks import MOST_CLASSES, check_size
from perceptron_nb.base.examples import Examples, Labelled, TheRest, as_labelled
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.progress import progress
from perceptron_nb.base.rows import class_scores
from perceptron_nb.base.runs import Classifier

MOST_IN_PAIRS = 100  # classes, which make 4,950 pairs
Run = TypeVar("Run", bound=Classifier[Any])


class OnlyForTwo(InputError, AttributeError):
    """It is an AttributeError too, so that `hasattr` works."""


class PairOfClasses(Examples):
    """Its rows are picked out when they are asked for. Else ten classes would keep nine copies of them."""

    def __init__(self, everything: Labelled, rows: Ints, classes: tuple[Any, Any], targets: Ints) -> None:
        same = {name: getattr(everything, name) for name in ("bias", "feature_names", "column_names")}
        vars(self).update(same, classes=classes, targets=targets, _everything=everything, _rows=rows)

    points = property(lambda self: self._everything.points[self._rows])
    X = property(lambda self: self._everything.X[self._rows])


class Contest(NamedTuple):
    """One run's share of the work. With no `minus`, its class stands against all the rest."""

    plus: int
    minus: int | None = None

    def rows(self, targets: Ints) -> Any:
        return (
            slice(None)
            if self.minus is None
            else np.flatnonzero((targets == self.plus) | (targets == self.minus))
        )

    def examples(self, everything: Labelled) -> Examples:
        rows, names = self.rows(everything.targets), everything.classes
        rival = TheRest(say("run.the_rest")) if self.minus is None else names[self.minus]
        classes = rival, names[self.plus]
        targets = (everything.targets[rows] == self.plus).astype(np.int64)
        if self.minus is None:
            return replace(everything, classes=classes, targets=targets).of_two()
        return PairOfClasses(everything, rows, classes, targets)


class ManyClasses(Classifier[Any]):
    """A run of two classes for each class against the rest, or for each pair. `run[k]` is the k-th."""

    def __init__(self, examples: Labelled, contests: Sequence[Contest], runs: Sequence[Any]) -> None:
        self.examples, self.contests, self.runs = examples, contests, list(runs)
        self.converged = all(run.converged for run in runs)
        self.in_pairs = contests[0].minus is not None

    def __len__(self) -> int:
        return len(self.runs)

    def step(self, k: int) -> Any:
        return self.runs[k]

    def decision_function(self, X: Items) -> Floats:
        """Each class's own score; or its wins in the pairs, and under ⅓ more or less to settle a draw."""
        scores = self.each_score(X)
        if not self.in_pairs:
            return scores
        plus, minus = np.eye(len(self.classes))[np.array(self.contests).T]
        wins = (scores > 0) @ plus + (scores <= 0) @ minus
        lead = scores @ (plus - minus)
        return np.asarray(wins + lead / (3 * (np.abs(lead) + 1)))

    def each_score(self, X: Items) -> Floats:
        """A column for each run."""
        points, size = self.examples.to_score(X)
        check_size(points.shape[0], len(self.runs))
        if hasattr(self.runs[0], "w"):
            return class_scores(points, self._weights, size)
        return np.column_stack([run.scorer(points, size)(len(run) - 1) for run in self.runs])

    @cached_property
    def _weights(self) -> Floats:
        return np.column_stack([self.b, self.w])

    def scene(self) -> Any:
        raise InputError("run.step_one", count=len(self.classes), last=len(self) - 1)

    def judge(self) -> Any:
        raise InputError(
            "input.classes", count=len(self.classes), labels=self._labels(), first=self.classes[0]
        )

    def __getattr__(self, name: str) -> Any:
        """`.w` has a row for each run, and `.b` a number. The rest is found only in the runs themselves."""
        if name.startswith("_") or "runs" not in vars(self) or not hasattr(self.runs[0], name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        if name in ("w", "b"):
            return np.array([getattr(run, name) for run in self.runs])
        raise OnlyForTwo("run.only_for_two", name=name, count=len(self.classes), last=len(self) - 1)

    def __repr__(self) -> str:
        key = "run.in_pairs" if self.in_pairs else "run.against_the_rest"
        done = sum(run.converged for run in self.runs)
        return say(key, labels=self._labels(), runs=len(self), converged=done)

    def _labels(self) -> str:
        return listed(map(brief, self.classes))


def any_classes(
    X: Any, y: Any, positive: Any, bias: bool, prepare: Callable[[Any], Any] | None = None
) -> Labelled:
    """Checked examples. To name a `positive` label is to say that there are two."""
    examples = as_labelled(X, y, positive, bias, Labelled if positive is None else Examples, prepare)
    classes = examples.classes
    if len(classes) > MOST_CLASSES:
        raise InputError("input.many_classes", count=len(classes), most=MOST_CLASSES)
    if len(classes) > 2 and any(isinstance(label, float) and not label.is_integer() for label in classes):
        raise InputError("input.measurements", labels=listed(classes, 5))
    if len(classes) > max(2, len({str(label).strip() for label in classes})):
        raise InputError("input.alike_labels", labels=listed(map(repr, classes)))
    return examples


def train_on(
    examples: Labelled,
    train: Callable[[Examples], Run],
    in_pairs: bool = False,
    many: type[ManyClasses] = ManyClasses,
) -> Run:
    """`train`'s own run for two classes. For more, it is a `ManyClasses` of them."""
    count = len(examples.classes)
    if count == 2:
        return train(examples.of_two())
    if in_pairs and count > MOST_IN_PAIRS:
        raise InputError("input.many_classes", count=count, most=MOST_IN_PAIRS)
    if in_pairs:
        contests = [Contest(plus, minus) for minus, plus in combinations(range(count), 2)]
    else:
        contests = [Contest(plus) for plus in range(count)]
    runs = [train(each.examples(examples)) for each in progress(contests, "run.training", len(contests))]
    return cast(Run, many(examples, contests, runs))


def of_each(run: Any, keep: Callable[[Any], Run]) -> Run:
    """What `keep` makes of a run of two classes, or of each run in a `ManyClasses`."""
    if isinstance(run, ManyClasses):
        return cast(Run, ManyClasses(run.examples, run.contests, list(map(keep, run.runs))))
    return keep(run)
