"""`pn.logistic`: it checks the input, finds the model, and works out a step when it is asked for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_nb.base.arguments import Features, Items, Label, LabelList
from perceptron_nb.base.checkpoints import Checkpoints
from perceptron_nb.base.checks import (
    MOST_CLASSES,
    MOST_EPOCHS,
    check_between,
    check_count,
    check_size,
    check_switches,
)
from perceptron_nb.base.examples import Examples, Labelled, as_labelled
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief, number, vector
from perceptron_nb.base.points import Floats, dense, is_sparse
from perceptron_nb.base.progress import progress
from perceptron_nb.base.runs import Classifier
from perceptron_nb.topics.logistic import rule
from perceptron_nb.topics.logistic.finish import Outcome, finished, unfinished
from perceptron_nb.topics.logistic.objective import Objective, Weights, probabilities

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene

MOST_CHECKPOINTS, MOST_KEPT = 2000, 2**22  # and the weights in them all, which take 32 MB


def logistic(
    X: Features,
    y: LabelList | None = None,
    C: float = 1.0,
    *,
    bias: bool = True,
    rate: float | None = None,
    max_epochs: int = 100,
    finish: bool = True,
    positive: Label = None,
) -> "LogisticRun":
    """Train logistic regression, which gives each class a probability. Three or more classes use softmax.

    It lowers the mean of −ln P(right label), plus ‖w‖² / (2Cn). C is scikit-learn's: b is not penalised, and
    `float("inf")` means no penalty. The columns of `predict_proba` follow `.classes`. Of two, the second is
    +1, which for a built-in data set need not be the greater label.

    Its steps are `max_epochs` epochs of stochastic gradient descent from w = 0, over the rows in order.
    With no `rate`, one is chosen to suit the data. `finish` adds a last step, to the minimum itself, which
    SciPy's optimiser finds. Without it, the model is the last visit's.

    >>> run = logistic([[1], [2], [3], [4]], ["fail", "fail", "pass", "pass"], rate=0.5)
    >>> run.classes, run.predict_proba([[4]]).round(2).tolist(), run.converged
    (('fail', 'pass'), [[0.19, 0.81]], True)
    >>> run[1].push, run[1].w.tolist(), run[1].b
    (0.5, [-0.25], -0.25)
    """
    check_switches(bias=bias, finish=finish)
    max_epochs = check_count("max_epochs", max_epochs, MOST_EPOCHS)
    try:
        C = check_between("C", C, 1e-12, math.inf)
    except InputError:
        raise InputError("logistic.bad_c", given=brief(repr(C))) from None
    examples = as_labelled(X, y, positive, False, Labelled)
    classes = len(examples.classes)
    if not np.ptp(examples.targets):
        raise InputError("logistic.one_class", label=brief(examples.classes[examples.targets[0]]))
    if classes > MOST_CLASSES:
        raise InputError("input.many_classes", count=classes, most=MOST_CLASSES)
    check_size(classes, max(examples.X.shape))  # the weights, and the scores
    if rate is not None:
        rate = check_between("rate", rate, 1e-250, 1e9)
        if rate >= (limit := 2 * C * len(examples.targets)):
            raise InputError("logistic.rate_too_large", rate=number(rate), limit=number(limit))
    objective = Objective(examples.X, examples.targets, classes, C, bool(bias))
    run = LogisticRun(examples.of_two() if classes == 2 else examples, objective, rate, max_epochs)
    run.train(bool(finish))
    return run


def suitable_rate(objective: Objective) -> float:
    """About 1 / ‖x‖², so that a visit moves its own score by at most 1 or so. It is a round number."""
    values = objective.X.data if is_sparse(objective.X) else objective.X.ravel()
    size = (values @ values + 1 / objective.C) / objective.n + objective.bias
    most = 1 / max(size, 1e-50)
    power = math.floor(math.log10(most))
    return max(float(f"{digit}e{power}") for digit in (1, 2, 5) if digit == 1 or digit * 10.0**power <= most)


@dataclass(frozen=True, eq=False, kw_only=True)
class Step:
    """The weights after k visits. The start and the optimiser's step have no visit, and no `row`."""

    k: int
    w: Floats
    b: Any
    before: Weights
    epoch: int = 0  # counted from 1
    row: int | None = None  # counted from 0, to index X
    x: Floats | None = None
    y: int = 0  # +1 or −1; with more classes, a place in `.classes`
    score: Any = 0.0  # with the weights before the visit; with more classes, one for each
    push: float = 0.0  # the probability that those weights gave to a wrong label


class LogisticRun(Classifier[Step]):
    """The result of `logistic`. With three or more classes, `.w` has a row and `.b` a number for each."""

    final: Weights
    outcome: Outcome | None = None
    finished = False  # whether the last step is the optimiser's

    def __init__(self, examples: Labelled, objective: Objective, rate: float | None, max_epochs: int) -> None:
        self.examples = examples
        self.objective = objective
        self.C = objective.C
        self.bias = objective.bias
        self.n_rows = objective.n
        self.n_epochs = self.max_epochs = max_epochs
        self.n_visits = max_epochs * objective.n
        self._given_rate = rate

    def train(self, finish: bool) -> None:
        self.finished = finish
        if finish:
            self.final, self.outcome = finished(self.objective)
        else:
            for _, weights in self.milestones():
                self.final = weights
            self.outcome = unfinished(self.objective, self.final)
        self.converged = self.outcome == "converged"

    @cached_property
    def rate(self) -> float:
        return self._given_rate or suitable_rate(self.objective)

    @property
    def w(self) -> Floats:
        return self.final.w.copy()

    @property
    def b(self) -> Any:
        return _plain(self.final.b)

    def decision_function(self, X: Items) -> Floats:
        points, _size = self.examples.to_score(X)
        check_size(points.shape[0], len(self.classes))
        return self.final.scores(points)

    def predict_proba(self, X: Items) -> Floats:
        """A row for each example, with the probability of each of `.classes`."""
        return probabilities(self.decision_function(X))

    @property
    def _room(self) -> int:
        return min(MOST_KEPT // self.objective.zero.w.size + 1, MOST_CHECKPOINTS)

    @cached_property
    def _checkpoints(self) -> Checkpoints[Weights]:
        descend = partial(self.objective.descend, self.rate)
        return Checkpoints(self.objective.zero, descend, stride=self.n_visits // self._room + 1)

    def milestones(self) -> Iterator[tuple[int, Weights]]:
        """Up to 200 of the descent's steps, with their weights. In a long run, each ends an epoch."""
        unit = self.n_rows if self.n_visits >= 20 * self.n_rows else 1
        gap = unit * (self.n_visits // unit // min(self._room, 200) + 1)
        steps = [*range(0, self.n_visits, gap), self.n_visits]
        return ((k, self.after(k)) for k in progress(steps, "logistic.descending", len(steps)))

    def after(self, k: int) -> Weights:
        """The weights at step k."""
        return self.final if k > self.n_visits else self._checkpoints[k]

    def __len__(self) -> int:
        return 1 + self.n_visits + self.finished

    def step(self, k: int) -> Step:
        before, after = self.after(max(k - 1, 0)), self.after(k)
        state: dict[str, Any] = {"k": k, "w": after.w.copy(), "b": _plain(after.b)}
        state["before"] = Weights(before.w.copy(), _plain(before.b))
        if not 0 < k <= self.n_visits:
            return Step(**state)
        epoch, row = divmod(k - 1, self.n_rows)
        x = dense(self.objective.X[row : row + 1])[0]
        score = before.scores(x)
        if self.objective.many:
            y = int(self.objective.targets[row])
            push = 1 - rule.softmax(score)[y]
        else:
            y = int(self.objective.y[row])
            push = rule.push(score, self.objective.y[row])
        return Step(**state, epoch=epoch + 1, row=row, x=x, y=y, score=_plain(score), push=float(push))

    def scene(self) -> "Scene":
        from perceptron_nb.topics.logistic.scenes.visits import LogisticScene

        return LogisticScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.logistic.judge import LogisticJudge

        return LogisticJudge(self)

    def weights_text(self, w: Floats, b: Any) -> str:
        if self.objective.many:
            return say("logistic.many_weights", classes=len(w), features=w.shape[1])
        return f"w = {vector(w)}" + (f", b = {number(b)}" if self.bias else "")

    def ending(self) -> str:
        return say(f"logistic.{self.outcome}")

    def __repr__(self) -> str:
        mapping = self.examples.mapping() if isinstance(self.examples, Examples) else []
        return "\n".join([*mapping, self.weights_text(*self.final), self.ending()])


def _plain(value: Any) -> Any:
    """A float, or a copy of an array."""
    return value.copy() if np.ndim(value) else float(value)
