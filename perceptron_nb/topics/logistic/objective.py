"""The rule's objective on one data set, for two classes or for more."""

import math
from typing import Any, NamedTuple

import numpy as np

from perceptron_nb.base.points import Floats, Ints, Points, dense, is_sparse
from perceptron_nb.topics.logistic import rule

BLOCK = 2**19  # numbers of X that are worked on at a time


class Weights(NamedTuple):
    """For two classes, a vector and a number. For more, a row and a number for each class."""

    w: Floats
    b: Any

    def scores(self, X: Points) -> Floats:
        return np.asarray(X @ self.w.T + self.b)


def probabilities(scores: Floats) -> Floats:
    """A column for each class."""
    if scores.ndim == 2:
        return rule.softmax(scores)
    return np.column_stack([rule.sigmoid(-scores), rule.sigmoid(scores)])


class Objective:
    """`targets` has each row's class, counted from 0."""

    def __init__(self, X: Points, targets: Ints, classes: int, C: float, bias: bool) -> None:
        self.X = X
        self.targets = targets
        self.classes = classes
        self.C = C
        self.bias = bias
        self.n: int = X.shape[0]
        self.width: int = X.shape[1]
        self.many = classes > 2
        self.y: Floats = np.eye(classes)[targets] if self.many else 2.0 * targets - 1
        each_class = self.y.shape[1:]
        self.zero = Weights(np.zeros((*each_class, self.width)), np.zeros(each_class))

    def blocks(self, first: int, last: int) -> list[slice]:
        """These rows, in pieces that fit the processor's cache even when they are dense."""
        size = max(BLOCK // self.width, 16)
        return [slice(start, min(start + size, last)) for start in range(first, last, size)]

    def gradient(self, weights: Weights) -> tuple[Any, ...]:
        """The rule's objective, d_w and d_b. In blocks, a large dense X is read from memory only once."""
        gradient = rule.softmax_gradient if self.many else rule.gradient
        if is_sparse(self.X) or self.X.size <= BLOCK:
            return gradient(*weights, self.X, self.y, self.C)
        sums: tuple[Any, ...] = (0, 0, 0)
        for rows in self.blocks(0, self.n):
            share = (rows.stop - rows.start) / self.n
            parts = gradient(*weights, self.X[rows], self.y[rows], self.C / share)
            sums = tuple(total + share * part for total, part in zip(sums, parts, strict=True))
        return sums

    def losses(self, weights: Weights) -> Floats:
        """−ln P(right label) for each example."""
        scores = weights.scores(self.X)
        if self.many:
            return -rule.log_softmax(scores)[np.arange(self.n), self.targets]
        return rule.loss(scores, self.y)

    def proves_endless(self, weights: Weights) -> bool:
        """With no penalty, weights that get every example right are always beaten by longer ones."""
        return math.isinf(self.C) and bool(self.losses(weights).max() < math.log(2) - 1e-9)

    def descend(self, rate: float, weights: Weights, first: int, last: int) -> Weights:
        """Stochastic gradient descent: from the weights after `first` visits, those after `last`."""
        for start in range(first - first % self.n, last, self.n):
            for rows in self.blocks(max(first - start, 0), min(last - start, self.n)):
                weights = self._visit(rate, *weights, dense(self.X[rows]), self.y[rows])
        return weights

    def _visit(self, rate: float, w: Floats, b: Any, X: Floats, y: Floats) -> Weights:
        if not self.many:
            return Weights(*rule.epoch(w, b, X, y, rate, self.C, self.n, self.bias))
        for i in range(len(y)):  # each example bears 1/n of the penalty
            _, d_w, d_b = rule.softmax_gradient(w, b, X[i : i + 1], y[i : i + 1], self.C * self.n)
            w, b = w - rate * d_w, b - rate * d_b * self.bias
        return Weights(w, b)
