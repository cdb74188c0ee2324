"""A student's own learner, which knows only labels of +1 and −1, on any number of classes."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import brief
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.perceptron.variant import as_weights


class OwnModel:
    """One model for two classes. For more, one for each class against the rest."""

    def __init__(self, learn: Callable[[Ints], Any], targets: Ints, width: int) -> None:
        classes = range(targets.max() + 1) if targets.max() > 1 else [1]
        self.models = [_checked(learn(np.where(targets == plus, 1, -1)), width) for plus in classes]
        self.converged = all(getattr(model, "converged", True) for model in self.models)

    def decision_function(self, X: Any) -> Floats:
        scores = np.column_stack([_scores(model, X) for model in self.models])
        return scores if len(self.models) > 1 else scores[:, 0]

    def predict(self, X: Any) -> Ints:
        scores = self.decision_function(X)
        return np.asarray(scores.argmax(axis=1) if scores.ndim == 2 else scores > 0, dtype=np.int64)


def _checked(result: Any, width: int) -> Any:
    """A model that can predict, or else weights with the bias first."""
    if isinstance(result, Iterator):  # a loop that was written for `watch`
        result = next(iter(deque(result, maxlen=1)), None)
    if hasattr(result, "predict"):
        return result
    weights = as_weights(result)
    if len(weights) not in (width, width + 1) or not np.isfinite(weights).all():
        raise InputError("input.not_learned", count=width, given=brief(repr(result), 60))
    return np.append(0, weights) if len(weights) == width else weights


def _scores(model: Any, X: Any) -> Floats:
    if isinstance(model, np.ndarray):
        return np.asarray(X @ model[1:] + model[0])
    return np.asarray(getattr(model, "decision_function", model.predict)(X), dtype=float)
