"""Reaching the objective's minimum with SciPy's L-BFGS, whatever the features' units.

The optimiser is given the rule's own objective and gradient, in coordinates that make the valley round.
The curvature changes on the way down, so the coordinates are chosen again for each round.
"""

import math
from typing import Any, Literal

import numpy as np

from perceptron_nb.base.points import Floats, dense, is_sparse
from perceptron_nb.base.progress import progress
from perceptron_nb.topics.logistic.objective import Objective, Weights, probabilities

Outcome = Literal["converged", "endless", "stopped", "hovering"]

FLAT = 0.01  # the steepest slope in `Valley` that counts as none; a probability is then out by far less
ROUNDS = (10, 20, 40, 80, *[160] * 12)  # iterations
MOST_WHITENED = 200  # features; with more, each is only rescaled, until that proves slow
MOST_AT_FIRST = 32  # the same in the first two rounds, which are often all that it takes
MOST_CURVATURES = 2**23  # numbers kept for whitening, in the longest rounds
MANY_ROWS = 20_000  # from here, the search starts where one on a tenth of the rows ends


class Valley:
    """The summed objective round some weights, in coordinates u in which it curves about 1 in each direction.

    Each class's features are centred and whitened, with more weight on the examples that it is unsure of.
    """

    def __init__(self, objective: Objective, origin: Weights, most_whitened: int = MOST_WHITENED) -> None:
        self.objective = objective
        self.origin = origin
        self.scores = origin.scores(objective.X)
        p = probabilities(self.scores).T
        curvature = p * (1 - p) if objective.many else p[:1] * p[1:]  # a row for each row of weights
        curvature += 1e-6 * curvature.mean() + 1e-30
        total = curvature.sum(axis=1, keepdims=True)
        self.centre = curvature @ objective.X / total * objective.bias
        self.b_unit = objective.bias / np.sqrt(total)
        # The penalty curves it too. The other terms keep a constant feature from being blown up.
        least = 1 / objective.C + 1e-14 * total * self.centre**2 + 1e-300
        self.whitened = objective.width <= most_whitened
        if self.whitened:
            self.w_unit = np.array(list(map(self._whitening, curvature, self.centre, least)))
        else:
            self.w_unit = (least + np.maximum(self._squares(curvature) - total * self.centre**2, 0)) ** -0.5
        self.height, self.slope = self._gradient(origin)
        self.flat = FLAT * math.sqrt(np.clip(self.height, 1e-10, 1))  # a tiny loss has a tiny slope
        if not self.whitened:  # between features that are alike, only the penalty may be curving it
            self.flat *= np.clip(3 * self.w_unit.min() / math.sqrt(objective.C), 1e-4, 1)

    def _whitening(self, curvature: Floats, centre: Floats, least: Floats) -> Floats:
        hessian = np.diag(least)
        for rows in self.objective.blocks(0, self.objective.n):
            spread = dense(self.objective.X[rows]) - centre
            spread *= np.sqrt(curvature[rows, None])
            hessian += spread.T @ spread
        size = np.sqrt(hessian.diagonal())
        alike = hessian / size / size[:, None] + 1e-11 * np.eye(len(size))  # a feature may repeat another
        return np.asarray(np.linalg.inv(np.linalg.cholesky(alike)) / size)

    def _squares(self, curvature: Floats) -> Any:
        X = self.objective.X
        if is_sparse(X):
            return curvature @ X.power(2)
        return sum(curvature[:, rows] @ X[rows] ** 2 for rows in self.objective.blocks(0, len(X)))

    def _weights(self, u: Floats) -> Weights:
        u = u.reshape(len(self.centre), -1)
        w = (u[:, None, 1:] @ self.w_unit)[:, 0] if self.whitened else u[:, 1:] * self.w_unit
        b = self.b_unit[:, 0] * u[:, 0] - np.vecdot(w, self.centre)
        if self.objective.many:  # to add the same to every class would change no probability
            return Weights(self.origin.w + (w - w.mean(axis=0)), self.origin.b + (b - b.mean()))
        return Weights(self.origin.w + w[0], self.origin.b + b[0])

    def _gradient(self, weights: Weights) -> tuple[float, Floats]:
        value, d_w, d_b = self.objective.gradient(weights)
        d_b = d_b.reshape(-1, 1)
        d_w = d_w - d_b * self.centre
        d_u = (self.w_unit @ d_w[..., None])[..., 0] if self.whitened else d_w * self.w_unit
        n = self.objective.n
        return n * value, n * np.concatenate([self.b_unit * d_b, d_u], axis=1).ravel()

    @property
    def at_bottom(self) -> bool:
        return bool(np.abs(self.slope).max() <= self.flat)

    def search(self, iterations: int) -> tuple[Weights, bool]:
        """Lower weights, and whether they are surely at the bottom."""
        from scipy.optimize import minimize

        stride = np.linalg.norm(self.slope)  # L-BFGS first tries a step of length 1. This makes it Newton's.

        def scaled(v: Floats) -> tuple[float, Floats]:
            height, slope = (
                self._gradient(self._weights(stride * v)) if v.any() else (self.height, self.slope)
            )
            return height, stride * slope

        flat = 0.7 * stride * self.flat
        options = {"gtol": flat, "ftol": 0, "maxiter": iterations, "maxcor": 5}
        found = minimize(scaled, 0 * self.slope, jac=True, method="L-BFGS-B", options=options)
        weights = self._weights(stride * found.x)
        # Until a score has moved by 1, the curvature is much as it was, and the test of flatness holds.
        done = np.abs(found.jac).max() <= flat and self.distance(weights) < 1
        return weights, bool(done)

    def distance(self, weights: Weights) -> float:
        """The most by which these weights change a score."""
        return float(np.abs(weights.scores(self.objective.X) - self.scores).max())


def finished(objective: Objective) -> tuple[Weights, Outcome]:
    """The best weights. The objective has one valley, so where the search starts does not matter."""
    weights, flat = _lowest(objective, _start(objective))
    if objective.proves_endless(weights) or (flat and _is_open_ended(objective, weights)):
        return weights, "endless"
    return weights, "converged" if flat else "stopped"


def unfinished(objective: Objective, weights: Weights) -> Outcome:
    """What can be said of these weights with no optimiser."""
    if objective.proves_endless(weights):
        return "endless"
    may_grow = math.isinf(objective.C) and objective.losses(weights).min() < FLAT**2
    return "converged" if Valley(objective, weights).at_bottom and not may_grow else "hovering"


def _start(objective: Objective) -> Weights:
    n = objective.n
    if n < max(MANY_ROWS, 200 * objective.zero.w.size) or math.isinf(objective.C):
        return objective.zero
    rows = np.random.default_rng(0).integers(n, size=n // 10)
    part = Objective(
        objective.X[rows], objective.targets[rows], objective.classes, objective.C, objective.bias
    )
    return Valley(part, part.zero, MOST_AT_FIRST).search(ROUNDS[0])[0]


def _lowest(objective: Objective, weights: Weights) -> tuple[Weights, bool]:
    for iterations in progress(ROUNDS, "logistic.finishing", len(ROUNDS)):
        valley = Valley(objective, weights, _most_whitened(objective, iterations))
        if valley.at_bottom or (valley.height < 1e-6 and objective.proves_endless(weights)):
            return weights, valley.at_bottom
        weights, done = valley.search(iterations)
        if done:
            return weights, True
    return weights, False


def _most_whitened(objective: Objective, iterations: int) -> int:
    if iterations in ROUNDS[:2]:
        return MOST_AT_FIRST
    if iterations == ROUNDS[-1]:
        return max(MOST_WHITENED, MOST_CURVATURES // objective.zero.w.size)
    return MOST_WHITENED


def _is_open_ended(objective: Objective, weights: Weights) -> bool:
    """With no penalty, a valley can flatten out for ever, as when just one class is separable.

    From twice the weights, a search comes back to a true minimum. In such a valley it stays far away.
    """
    if not math.isinf(objective.C):
        return False
    again, _ = _lowest(objective, Weights(2 * weights.w, 2 * weights.b))
    before, after = (np.log(probabilities(found.scores(objective.X)) + 1e-300) for found in (weights, again))
    return not np.allclose(after, before, rtol=0.2, atol=1)
