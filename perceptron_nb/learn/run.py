"""A perceptron run: its log of mistakes, and every step rebuilt from that log on demand."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.learn.examples import Examples
from perceptron_nb.learn.points import (
    Floats,
    Points,
    as_points,
    column_names,
    dense,
    is_sparse,
    lifted,
    scores,
)
from perceptron_nb.messages import InputError, say
from perceptron_nb.messages.numbers import brief, number, vector

ROUNDING = 1e-12
BUDGET = 2**18  # floats held for checkpoints, and for one block of a replay


@dataclass(frozen=True, eq=False)
class Step:
    """The state after k visits, and what visit k did. Step 0 has no visit."""

    k: int
    t: int  # 1 + the mistakes so far: `w` is wₜ
    w: Floats
    b: float
    w_before: Floats
    b_before: float
    epoch: int = 0  # counted from 1
    row: int | None = None  # counted from 0, to index X
    x: Floats | None = None
    y: int = 0
    score: float = 0.0  # with the weights before the visit
    mistake: bool = False

    @property
    def prediction(self) -> int:
        return 1 if self.score > 0 else -1

    @property
    def nearly_tied(self) -> bool:
        """Whether the score is so small beside its terms that rounding could decide its sign."""
        terms = 0.0 if self.x is None else float(np.abs(self.w_before) @ np.abs(self.x))
        return abs(self.score) < ROUNDING * (terms + abs(self.b_before))


class Run:
    """A trained model, and the sequence of steps that made it: `run[k]` follows k visits."""

    examples: Examples
    bias: bool
    n_mistakes: int
    n_epochs: int
    converged: bool

    def __len__(self) -> int:
        raise NotImplementedError

    def step(self, k: int) -> Step:
        raise NotImplementedError

    def scorer(self, X: Points) -> Callable[[int], Floats]:
        """A function from k to the scores that the model after k visits gives these checked points."""
        return self._scorer(lifted(X) if self.bias else X)

    def decision_function(self, X: Any) -> Floats:
        """The final model's score for each row of X."""
        names, given = self.examples.feature_names, column_names(X)
        points = as_points(X)
        if names and given and names != given and sorted(names) == sorted(given):
            points = np.ascontiguousarray(points[:, [given.index(name) for name in names]])
        if points.shape[1] != self.examples.X.shape[1]:
            raise InputError("input.width", trained=self.examples.X.shape[1], given=points.shape[1])
        return self.scorer(points)(len(self) - 1)

    def predict(self, X: Any) -> NDArray[Any]:
        """The label that the final model gives to each row of X."""
        return self.examples.labels(self.decision_function(X) > 0)

    def split(self, w: Floats) -> tuple[Floats, float]:
        """(w, b) from weights that have the bias first."""
        return w[self.bias :].copy(), float(w[0]) if self.bias else 0.0

    def weights_text(self, w: Floats, b: float) -> str:
        return f"w = {vector(w)}" + (f", b = {number(b)}" if self.bias else "")

    def __iter__(self) -> Iterator[Step]:
        return map(self.step, range(len(self)))

    @overload
    def __getitem__(self, k: int) -> Step: ...
    @overload
    def __getitem__(self, k: slice) -> list[Step]: ...
    def __getitem__(self, k: int | slice) -> Step | list[Step]:
        if isinstance(k, slice):
            return [self.step(i) for i in range(len(self))[k]]
        if not -len(self) <= k < len(self):
            raise IndexError(say("input.step", given=k, last=len(self) - 1))
        return self.step(operator.index(k) % len(self))

    def __repr__(self) -> str:
        examples, lines = self.examples, []
        if examples.renamed(+1) or examples.renamed(-1):
            positive, negative = (
                "—" if c is None else brief(c) for c in (examples.positive, examples.negative)
            )
            lines.append(say("run.mapping", positive=positive, negative=negative))
        return "\n".join([*lines, self._model(), self._outcome()])

    def _scorer(self, points: Points) -> Callable[[int], Floats]:
        raise NotImplementedError

    def _model(self) -> str:
        raise NotImplementedError

    def _outcome(self) -> str:
        raise NotImplementedError


class PerceptronRun(Run):
    """The result of `perceptron`."""

    def __init__(
        self,
        examples: Examples,
        points: Points,
        log: NDArray[np.int64],
        bias: bool,
        max_epochs: int,
        update_on_tie: bool,
    ) -> None:
        self.examples, self.bias = examples, bias
        self.max_epochs, self.update_on_tie = max_epochs, update_on_tie
        self.mistake_steps = log
        self.mistake_steps.flags.writeable = False
        self.n_mistakes = len(log)
        self.points = points  # with a leading 1 if there is a bias
        self._n, width = points.shape
        epochs_with_mistakes = (int(log[-1]) - 1) // self._n + 1 if len(log) else 0
        self.converged = epochs_with_mistakes < max_epochs
        self.n_epochs = epochs_with_mistakes + self.converged

        # A bounded number of checkpoints makes any step quick to reach.
        self._stride = max(4096, self.n_mistakes * width // BUDGET + 1)
        w = low = high = np.zeros(width)
        self._checkpoints = [w]
        for first in range(0, self.n_mistakes, self._stride):
            for path in self._replay(w, first, first + self._stride):
                w = path[-1].copy()
                low, high = np.minimum(low, path.min(axis=0)), np.maximum(high, path.max(axis=0))
            self._checkpoints.append(w)
        self._bounds = np.array([low, high])

    @property
    def w(self) -> Floats:
        """The final weights, without the bias."""
        return self.split(self._checkpoints[-1])[0]

    @property
    def b(self) -> float:
        """The final bias; 0 for a run without one."""
        return self.split(self._checkpoints[-1])[1]

    def weight_bounds(self) -> Floats:
        """The least and the greatest value of each weight during the run, as two rows."""
        return self._bounds[:, self.bias :].copy()

    def weights_after(self, mistakes: int) -> tuple[Floats, float]:
        """(w, b) after that many mistakes, which is wₜ for t = mistakes + 1."""
        return self.split(self.after(mistakes))

    def __len__(self) -> int:
        return int(self.n_epochs * self._n + 1)

    def mistakes_by(self, k: int) -> int:
        """How many of the first k visits were mistakes."""
        return int(np.searchsorted(self.mistake_steps, k + 1))

    def step(self, k: int) -> Step:
        earlier, so_far = self.mistakes_by(k - 1), self.mistakes_by(k)
        before = self.after(earlier)
        if k == 0:
            return Step(0, 1, *self.split(before), *self.split(before))
        epoch, row = divmod(k - 1, self._n)
        point = self.points[row : row + 1]
        x = dense(point)[0]
        y, mistake = int(self.examples.signs[row]), so_far > earlier
        return Step(
            k,
            so_far + 1,
            *self.split(before + y * x if mistake else before),
            *self.split(before),
            epoch=epoch + 1,
            row=row,
            x=self.split(x)[0],
            y=y,
            score=float(scores(point, before)[0]),
            mistake=mistake,
        )

    def after(self, mistakes: int) -> Floats:
        """The weights after that many mistakes, bias first."""
        checkpoint = mistakes // self._stride
        w = self._checkpoints[checkpoint]
        for path in self._replay(w, checkpoint * self._stride, mistakes):
            w = path[-1]
        return w

    def path_scores(self, points: Points, first: int, last: int) -> Iterator[Floats]:
        """Blocks of the (lifted) points' scores: a row after each of first..last − 1 mistakes."""
        if first >= last:
            return
        w = self.after(first)
        block = scores(points, w)[None]
        yield block
        size = max(1, BUDGET // points.shape[0])
        for start in range(first, last - 1, size):
            end = min(start + size, last - 1)
            if is_sparse(self.points) or is_sparse(points):  # add up changes of score, never dense weights
                chosen = (self.mistake_steps[start:end] - 1) % self._n
                changes = dense(self.points[chosen] @ points.T) * self.examples.signs[chosen, None]
                block = block[-1] + np.cumsum(changes, axis=0)
                yield block
            else:
                for path in self._replay(w, start, end):
                    w = path[-1]
                    yield np.vecdot(path[:, None], points)

    def _scorer(self, points: Points) -> Callable[[int], Floats]:
        return lambda k: scores(points, self.after(self.mistakes_by(k)))

    def _model(self) -> str:
        return self.weights_text(self.w, self.b)

    def _outcome(self) -> str:
        outcome = "run.converged" if self.converged else "run.not_converged"
        return say(outcome, epochs=self.n_epochs, mistakes=self.n_mistakes)

    def _replay(self, w: Floats, first: int, last: int) -> Iterator[Floats]:
        """Blocks of the weights that mistakes first..last lead to; for sparse X, only the last.

        The updates are added in the order of training, so the rounding is the same too.
        """
        chosen = (self.mistake_steps[first:last] - 1) % self._n
        signs = self.examples.signs[chosen]
        if is_sparse(self.points):
            updates, w = self.points[chosen], w.copy()
            np.add.at(w, updates.indices, updates.data * np.repeat(signs, np.diff(updates.indptr)))
            yield w[None]
            return
        size = max(1, BUDGET // len(w))
        for start in range(0, len(chosen), size):
            path = self.points[chosen[start : start + size]] * signs[start : start + size, None]
            path[0] += w
            w = np.cumsum(path, axis=0, out=path)[-1]
            yield path
