"""Driving a perceptron's rule: plainly at first, and compiled once that pays. Both give the same run."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.compiled import Effort, compiled_in
from perceptron_nb.base.points import Floats, Ints, Points, is_sparse
from perceptron_nb.base.progress import progress
from perceptron_nb.base.rows import as_rows

SCORE_SECONDS = 1e-6  # about what one score costs plainly, with its share of the updates
BATCH = 6000  # numbers that are worth one call of compiled code


def epochs_of(
    rule: ModuleType, w: Floats, X: Points, y: Ints, near: float, max_epochs: int, *options: Any
) -> Iterator[Any]:
    """What the rule's `train` hands out. One item may hold several epochs, end to end."""
    effort, seconds = Effort(rule.epoch), SCORE_SECONDS * len(y) * (w.size // X.shape[1])
    left, plain = max_epochs, None
    while left and not effort.pays(seconds):
        if plain is None:  # Python reads a list faster than an array
            weights = list(w) if w.ndim == 2 else w
            plain = rule.train(weights, as_rows(X, False, near), y.tolist(), max_epochs, *options)
        if (record := next(plain, None)) is None:
            return
        yield record
        left -= 1
    # An epoch over copies of small data is that many epochs: after one with no mistake, w never changes.
    copies = 1 if is_sparse(X) else min(max(BATCH // X.size, 1), max(left // 4, 1))
    for times, epochs in ((copies, left // copies), (1, left % copies)):
        if epochs:
            rows = as_rows(np.tile(X, (times, 1)) if times > 1 else X, True, near)
            train = compiled_in(rule, epoch=rule.epoch).train(w, rows, np.tile(y, times), epochs, *options)
            done = 0
            for record in progress(train, "run.training", epochs):
                yield record
                done += 1
            if done < epochs:  # it has converged
                return
