"""The weights after any mistake of a run, found by adding up its logged updates again."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from perceptron_nb.base.checkpoints import Checkpoints
from perceptron_nb.base.examples import Examples
from perceptron_nb.base.mistakes import BUDGET
from perceptron_nb.base.points import Floats, Ints, Points, dense, is_sparse, size_of
from perceptron_nb.base.rows import each_ones_scores, scores
from perceptron_nb.topics.perceptron.variant import Variant

BLOCK = 2**17  # scores that are worked out at once, which fit the processor's cache


class WeightPath:
    """The weights have the bias first. Updates are added in the order of training, so they round alike."""

    def __init__(self, examples: Examples, variant: Variant, mistake_steps: Ints, final: Floats) -> None:
        self.final = final
        self._start = variant.start
        self._mistake_steps = mistake_steps
        self._points = examples.points
        self._factors = variant.training_rate * examples.signs  # of each row's update
        self._stride = max(4096, len(mistake_steps) * len(final) // BUDGET + 1)

    def after(self, mistakes: int) -> Floats:
        return self.final if mistakes == len(self._mistake_steps) else self._checkpoints[mistakes]

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest value of each weight, as two rows."""
        w = low = high = self._start
        for first in range(0, len(self._mistake_steps), self._stride):
            for block in self._replay(w, first, first + self._stride):
                w = block[-1].copy()
                low = np.minimum(low, block.min(axis=0))
                high = np.maximum(high, block.max(axis=0))
            self._checkpoints.offer(first + self._stride, w)
        return np.array([low, high])

    def scores(self, points: Points, first: int, last: int) -> Iterator[Floats]:
        """Blocks of the (lifted) points' scores: a row after each of first..last − 1 mistakes."""
        if first >= last:
            return
        w, size = self.after(first), size_of(points)
        block = scores(points, w, size)[None]
        yield block
        by_changes = is_sparse(self._points) and self._is_exact(points)
        count = max(1, BLOCK // max(points.shape[0], 1 if by_changes else len(w) // 8))
        for start in range(first, last - 1, count):
            rows = self._rows(start, min(start + count, last - 1))
            if by_changes:  # adding up changes of score needs no dense weights
                changes = dense(self._points[rows] @ points.T) * self._factors[rows, None]
                block = block[-1] + np.cumsum(changes, axis=0)
                yield block
            else:
                weights = self._after_each(w, rows)
                w = weights[-1]
                yield each_ones_scores(points, weights, size)

    def _is_exact(self, points: Points) -> bool:
        """Small whole numbers add up alike in any order."""
        parts = self._points.data, points.data if is_sparse(points) else points, self._factors, self._start
        return all(np.array_equal(part, np.rint(part).clip(-1000, 1000)) for part in parts)

    @cached_property
    def _checkpoints(self) -> Checkpoints[Floats]:
        return Checkpoints(self._start, self._advance, self._stride)

    def _rows(self, first: int, last: int) -> Ints:
        return (self._mistake_steps[first:last] - 1) % len(self._factors)

    def _advance(self, w: Floats, first: int, last: int) -> Floats:
        for block in self._replay(w, first, last):
            w = block[-1]
        return w.copy()

    def _replay(self, w: Floats, first: int, last: int) -> Iterator[Floats]:
        """Blocks of the weights that mistakes first..last lead to from w; for sparse X, only the last."""
        rows = self._rows(first, last)
        if is_sparse(self._points):
            updates, factors = self._points[rows], self._factors[rows]
            w = w.copy()
            np.add.at(w, updates.indices, updates.data * np.repeat(factors, np.diff(updates.indptr)))
            yield w[None]
            return
        size = max(1, BUDGET // len(w))
        for start in range(0, len(rows), size):
            block = self._after_each(w, rows[start : start + size])
            w = block[-1]
            yield block

    def _after_each(self, w: Floats, rows: Ints) -> Floats:
        """The weights that an update for each of these rows leads to in turn, from w."""
        block = dense(self._points[rows]) * self._factors[rows, None]
        block[0] += w
        return np.cumsum(block, axis=0, out=block)
