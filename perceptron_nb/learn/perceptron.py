"""The course's perceptron rule."""

from array import array
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.learn.examples import as_examples
from perceptron_nb.learn.points import Points, check_switches, lifted, rows
from perceptron_nb.learn.run import PerceptronRun
from perceptron_nb.messages import InputError


def perceptron(
    X: Any,
    y: Any = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    positive: Any = None,
) -> PerceptronRun:
    """Run the perceptron over the rows of X, in order, until an epoch has no mistake.

    It starts from w = 0 and predicts +1 only if w·x > 0. On a mistake it adds x if the label
    is +1 and subtracts x if it is −1. `update_on_tie` also updates when w·x = 0 and the label
    is −1, as scikit-learn does. Of two numeric labels the greater is +1; otherwise the first
    row's label is, unless `positive` names it. A data set can stand for both X and y.

    >>> run = perceptron([[2, 1], [1, 3]], ["ripe", "unripe"])
    >>> run.w.tolist(), run.n_mistakes, run.converged
    ([3.0, -1.0], 3, True)
    >>> run.predict([[4, 0]]).tolist()
    ['ripe']
    """
    if isinstance(max_epochs, bool) or not isinstance(max_epochs, Integral) or max_epochs < 1:
        raise InputError("input.epochs", given=max_epochs)
    check_switches(bias=bias, update_on_tie=update_on_tie)
    examples = as_examples(X, y, positive)
    points = lifted(examples.X) if bias else examples.X
    log = _mistaken_visits(points, examples.signs, max_epochs, update_on_tie)
    return PerceptronRun(examples, points, log, bool(bias), int(max_epochs), bool(update_on_tie))


def _mistaken_visits(
    X: Points, signs: NDArray[np.int64], max_epochs: int, update_on_tie: bool
) -> NDArray[np.int64]:
    """The visits, counted from 1, at which w was updated."""
    examples = list(zip(rows(X), signs.tolist(), strict=True))
    w = np.zeros(X.shape[1])
    log, visit = array("q"), 0
    for _epoch in range(max_epochs):
        mistakes_before = len(log)
        for (columns, x), y in examples:
            visit += 1
            score = w[columns].dot(x)
            prediction = 1 if score > 0 else -1  # a tie predicts −1
            if prediction != y or (update_on_tie and score == 0):
                w[columns] += y * x
                log.append(visit)
        if len(log) == mistakes_before:
            break
    return np.array(log, dtype=np.int64)
