"""How a trained model does on a test set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.arguments import Items, LabelList, Model
from perceptron_nb.base.examples import for_estimator, is_data_set, places_in
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import percent
from perceptron_nb.base.points import Floats
from perceptron_nb.base.runs import Classifier
from perceptron_nb.topics.evaluation.intervals import error_interval


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    classes: tuple[Any, ...]
    targets: NDArray[np.int64]  # places in `classes`
    scores: Floats  # a column for each class

    @property
    def predictions(self) -> NDArray[np.int64]:
        return np.asarray(self.scores.argmax(axis=1))

    @property
    def shortfall(self) -> Floats:
        """How far each row's right class scored below the winner."""
        return np.asarray(self.scores.max(axis=1) - self.scores[np.arange(len(self.targets)), self.targets])

    @property
    def wrong(self) -> NDArray[np.int64]:
        """The rows that were predicted wrong, the most confident first."""
        rows = np.flatnonzero(self.predictions != self.targets)
        return rows[np.argsort(-self.shortfall[rows], kind="stable")]

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predictions == self.targets))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        return error_interval(len(self.targets) - len(self.wrong), len(self.targets))

    @property
    def confusion(self) -> NDArray[np.int64]:
        """Counts, with a row for each right class and a column for each prediction."""
        size = len(self.classes)
        return np.bincount(self.targets * size + self.predictions, minlength=size**2).reshape(size, size)

    def __repr__(self) -> str:
        (low, high), total = map(percent, self.interval), len(self.targets)
        right = total - len(self.wrong)
        return say(
            "evaluation.accuracy", share=percent(self.accuracy), low=low, high=high, right=right, total=total
        )


def evaluate(run: Model, X: Items, y: LabelList | None = None) -> Evaluation:
    """A run's `.accuracy` on X and y, or on a data set, with its `.interval` and `.confusion` matrix.

    It takes a fitted scikit-learn estimator too.

    >>> import perceptron_nb as pn
    >>> evaluate(pn.perceptron(pn.mangoes()), pn.mangoes())
    Accuracy 100% (95% interval 67.6% to 100%): 8 right out of 8
    """
    if isinstance(run, Classifier):
        classes, scores = run.classes, run.decision_function(X)
    elif hasattr(run, "classes_"):
        classes = tuple(run.classes_.tolist())
        scores = np.eye(len(classes))[places_in(classes, run.predict(for_estimator(run, X)))]
    else:
        raise InputError("input.not_a_model", given=type(run).__name__)
    targets = places_in(classes, getattr(X, "y", None) if y is None and is_data_set(X) else y)
    if len(targets) != len(scores):
        raise InputError("input.lengths", rows=len(scores), labels=len(targets))
    both = scores if scores.ndim == 2 else np.column_stack([np.zeros(len(scores)), scores])
    return Evaluation(classes, targets, both)
