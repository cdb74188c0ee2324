"""What surrounds the rule: which examples it works on next, and a leap where pairs would only zigzag.

Small data is one block, on which the rule runs from start to end. Of large data, each round takes the
examples that violate most, runs the rule on those alone, and then brings every error up to date at once.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from perceptron_nb.base.compiled import Effort, compiled
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.progress import progress
from perceptron_nb.topics.kernels.kernel_functions import BLOCK, Kernel, Linear
from perceptron_nb.topics.kernels.rule import score
from perceptron_nb.topics.svm.kept_rows import KeptRows
from perceptron_nb.topics.svm.leap import Leap, leap, rounding
from perceptron_nb.topics.svm.rule import rooms, step

ONE_BLOCK, LEAST_BLOCK, MOST_BLOCK = 640, 128, 1024  # examples
WIDE = 15  # with fewer features, a kernel's value is worked out again as quickly as it is fetched
MOST_KEPT = 5000  # of more examples, too few rows could be kept to help
PATIENCE = 1500  # steps on one block, after which the pairs are taken to be zigzagging
STEP_SECONDS = 1e-5  # about what a step costs plainly
COARSE = 0.01  # with more rounding than this in a score, the errors prove nothing


class Solver:
    """`log` has a row for each step, as the rule hands them out. A step in `leaps` moved many α at once."""

    def __init__(self, X: Any, y: Ints, kernel: Kernel, C: float, tol: float, max_steps: int) -> None:
        self.X, self.y, self.kernel, self.C, self.tol = X, y, kernel, C, tol
        self.alpha, self.E = np.zeros(len(y)), -y.astype(float)
        self.leaps: dict[int, Leap] = {}
        self._parts: list[Floats] = [np.empty((0, 6))]
        self._steps, self._max_steps, self._patience = 0, max_steps, PATIENCE
        self._leaping, self._largest_k = 0, 0.0
        self._effort = Effort(_some_steps)
        if len(y) <= ONE_BLOCK:
            self._solve(np.arange(len(y)), kernel.matrix(X, X), self.E, tol)
        else:
            for _ in progress(self._rounds(), "svm.rounds"):
                pass
        self.log = np.concatenate(self._parts)
        self.is_precise = rounding(self._largest_k, self.alpha.sum()) <= max(tol, COARSE)

    def _rounds(self) -> Iterator[None]:
        K = self.kernel.by_rows(self.X)
        is_costly = self.kernel.numeric and self.X.shape[1] >= WIDE and not isinstance(self.kernel, Linear)
        if is_costly and len(self.y) <= MOST_KEPT:
            K = KeptRows(K, len(self.y))
        rows = np.empty(0, dtype=np.int64)
        while self._steps < self._max_steps:
            rows, gap = self._next_block(rows)
            if gap < self.tol:
                return
            before = self.alpha[rows]
            self._solve(rows, K(rows, rows), self.E[rows], max(self.tol, gap / 10))
            moved = self.alpha[rows] != before
            self._add_terms(K, rows[moved], (self.alpha[rows] - before)[moved])
            yield

    def _add_terms(self, K: Callable[[Ints, Any], Floats], rows: Ints, change: Floats) -> None:
        """Bring every error up to date, after these α have changed by this much."""
        if isinstance(self.kernel, Linear):
            self.E += self.kernel.scores(self.X, self.X[rows], change, self.y[rows])
            return
        size = max(BLOCK // (len(rows) + 1), 256) if self.kernel.numeric else len(self.E)
        for start in range(0, len(self.E), size):
            part = slice(start, start + size)
            self.E[part] += score(change, self.y[rows], K(rows, part).T)

    def _next_block(self, last: Ints) -> tuple[Ints, float]:
        """The free examples, or the latest of them, with the worst violators; and the widest gap."""
        positive, below, above = self.y > 0, self.alpha < self.C, self.alpha > 0
        low = np.where(np.where(positive, below, above), self.E, np.inf)
        high = np.where(np.where(positive, above, below), -self.E, np.inf)
        gap = -float(low.min() + high.min())
        free = below & above
        kept = np.flatnonzero(free) if free.sum() <= MOST_BLOCK else last[free[last]][-MOST_BLOCK:]
        low[kept] = high[kept] = np.inf
        count = max(LEAST_BLOCK, len(kept) // 2) // 2
        new = np.zeros(len(low), dtype=bool)
        new[low.argpartition(count)[:count]] = new[high.argpartition(count)[:count]] = True
        new[kept] = False
        return np.concatenate([kept, new.nonzero()[0]]), gap

    def _solve(self, rows: Ints, K: Floats, E: Floats, tol: float) -> None:
        """Until these examples meet the conditions among themselves. E is theirs, and changes in place."""
        alpha, y, k_own = self.alpha[rows], self.y[rows], K.diagonal().copy()
        K = np.ascontiguousarray(K)
        self._largest_k = max(self._largest_k, np.abs(k_own).max())
        while (room := min(self._patience, self._max_steps - self._steps)) > 0:
            log = np.empty((room, 6))
            count = self._some_steps()(alpha, E, K, k_own, y, self.C, tol, log)
            self._effort.pays(STEP_SECONDS * count)
            log[:count, :2] = rows[log[:count, :2].astype(np.int64)]
            self._note(log[:count].copy())
            if count < room or self._steps == self._max_steps:
                break
            # Leaps may take as long as the pairs have, and no longer.
            if found := leap(alpha, E, K, y, self.C, self._steps - self._leaping):
                self._leaping += found.effort
                self._note(np.zeros((1, 6)))
                self.leaps[self._steps] = found._replace(rows=rows[found.rows])
                self._patience = 10 + found.effort
        self.alpha[rows] = alpha

    def _some_steps(self) -> Callable[..., int]:
        if not self._effort.pays(0):
            return _some_steps
        import perceptron_nb.topics.svm.compiled_search  # noqa: F401

        return compiled(_some_steps, makes_arrays=True)

    def _note(self, steps: Floats) -> None:
        self._parts.append(steps)
        self._steps += len(steps)


def _some_steps(
    alpha: Floats, E: Floats, K: Floats, k_own: Floats, y: Ints, C: float, tol: float, log: Floats
) -> int:
    """As many as the rule takes, or as fill the log. Its own loop, compiled, would never let go of K."""
    can_rise, can_fall = rooms(alpha, y, C)
    for count in range(len(log)):
        taken = step(alpha, E, K, k_own, y, C, tol, can_rise, can_fall)
        if taken is None:
            return count
        i, j, new_a1, new_a2, gap, eta = taken
        for column, value in enumerate((float(i), float(j), new_a1, new_a2, gap, eta)):
            log[count, column] = value  # a whole row at once takes far longer to compile
    return len(log)
