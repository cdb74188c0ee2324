"""`pn.perceptron`: it checks the input, drives the rule, and rebuilds any step from the log of mistakes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_nb.base.arguments import Features, Items, Label, LabelList
from perceptron_nb.base.checks import check_count, check_switches
from perceptron_nb.base.epochs import epochs_of
from perceptron_nb.base.examples import Examples
from perceptron_nb.base.many_classes import any_classes, train_on
from perceptron_nb.base.mistakes import MistakeLog, Visit, log_mistakes
from perceptron_nb.base.notation import number, vector
from perceptron_nb.base.points import Floats, Ints, Points, dense, size_of
from perceptron_nb.base.rows import doubt, in_order, scores
from perceptron_nb.base.runs import Classifier
from perceptron_nb.topics.perceptron import rule
from perceptron_nb.topics.perceptron.variant import Start, Variant, as_variant
from perceptron_nb.topics.perceptron.weight_path import WeightPath

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene

ROUNDING = 1e-12


def perceptron(
    X: Features,
    y: LabelList | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    rate: float = 1,
    start: Start = None,
    positive: Label = None,
) -> "PerceptronRun":
    """Run the perceptron over the rows of X, in order, until an epoch has no mistake.

    It starts from w = 0 and predicts +1 only if w·x > 0. On a mistake it adds x if the label
    is +1 and subtracts x if it is −1. `update_on_tie` also updates when w·x = 0 and the label
    is −1, as scikit-learn does. Of the two labels, the greater in sort order is +1, unless
    `positive` names the other. A data set can stand for both X and y. With three or more classes, each
    is trained against the rest.

    For a textbook's version, `rate` multiplies each update, and `start` is the first w, or the pair (w, b).

    >>> run = perceptron([[2, 1], [1, 3]], ["ripe", "green"])
    >>> run.w.tolist(), run.n_mistakes, run.converged
    ([3.0, -1.0], 3, True)
    >>> run.predict([[4, 0]]).tolist()
    ['ripe']
    >>> perceptron([[1, 2]], [1], rate=0.1, start=[0.05, -0.03]).w.round(2).tolist()
    [0.15, 0.17]
    """
    check_switches(bias=bias, update_on_tie=update_on_tie)
    max_epochs = check_count("max_epochs", max_epochs)

    def train(examples: Examples) -> PerceptronRun:
        return run_on(examples, as_variant(examples, start, rate, update_on_tie), max_epochs)

    return train_on(any_classes(X, y, positive, bias), train)


def run_on(examples: Examples, variant: Variant, max_epochs: int) -> "PerceptronRun":
    X, y, w, rate = examples.points, examples.signs, variant.start.copy(), variant.training_rate
    longest = size_of(w) + rate * examples.size * (max_epochs * len(y)) ** 0.5  # lesson 3's ceiling on ‖w‖
    near = doubt(len(w), examples.size, longest)
    epochs = epochs_of(rule, w, X, y, near, max_epochs, variant.update_on_tie, rate)
    return PerceptronRun(examples, variant, log_mistakes(epochs, len(y)), max_epochs, w)


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Visit):
    """`w` is wₜ, the weights after the visit."""

    w: Floats
    b: float
    w_before: Floats
    b_before: float
    x: Floats | None = None
    y: int = 0
    score: float = 0.0  # with the weights before the visit
    rate: float = 1.0

    @property
    def prediction(self) -> int:
        return rule.predict(self.score)

    @property
    def nearly_tied(self) -> bool:
        """Whether the score is so small beside its terms that rounding could decide its sign."""
        terms = 0.0 if self.x is None else float(np.abs(self.w_before) @ np.abs(self.x))
        return abs(self.score) < ROUNDING * (terms + abs(self.b_before))


class LinearRun(MistakeLog, Classifier[Step]):
    """The perceptron, or a model that is kept from its run. `run[k]` follows k visits."""

    examples: Examples

    def __init__(self, examples: Examples, variant: Variant, mistake_steps: Ints, max_epochs: int) -> None:
        super().__init__(mistake_steps, len(examples.signs), max_epochs)
        self.examples = examples
        self.variant = variant
        self.bias = examples.bias
        self.points = examples.points  # with a leading 1 if there is a bias

    def scorer(self, X: Points, size: float | None = None) -> Callable[[int], Floats]:
        """A function from k to the scores that the model after k visits gives these checked points."""

        def after(k: int) -> Floats:
            weights, visits = self._scoring(k)
            found = scores(X, weights, size)
            return found if self.variant.scale == visits == 1 else self.variant.scale * (found / visits)

        return after

    def decision_function(self, X: Items) -> Floats:
        return self.scorer(*self.examples.to_score(X))(len(self) - 1)

    def split(self, weights: Floats) -> tuple[Floats, float]:
        """(w, b) from weights as they were trained: with the bias first, and not yet scaled."""
        weights = self.variant.scale * weights
        return (weights[1:], float(weights[0])) if self.bias else (weights, 0.0)

    def weights_text(self, w: Floats, b: float) -> str:
        return f"w = {vector(w)}" + (f", b = {number(b)}" if self.bias else "")

    def __repr__(self) -> str:
        return "\n".join([*self.examples.mapping(), self._model(), self.outcome()])

    def _scoring(self, k: int) -> tuple[Floats, int]:
        """The weights after k visits, and what to divide their scores by. Dividing last keeps a tie exact."""
        raise NotImplementedError

    def _model(self) -> str:
        raise NotImplementedError


class PerceptronRun(LinearRun):
    """The result of `perceptron`."""

    def __init__(
        self, examples: Examples, variant: Variant, mistake_steps: Ints, max_epochs: int, w: Floats
    ) -> None:
        super().__init__(examples, variant, mistake_steps, max_epochs)
        self.path = WeightPath(examples, variant, mistake_steps, w)

    @property
    def w(self) -> Floats:
        """The final weights, without the bias."""
        return self.split(self.path.final)[0]

    @property
    def b(self) -> float:
        """The final bias; 0 for a run without one."""
        return self.split(self.path.final)[1]

    def after(self, mistakes: int) -> Floats:
        """The weights after that many mistakes, as they were trained."""
        return self.path.after(mistakes)

    def weights_after(self, mistakes: int) -> tuple[Floats, float]:
        """(w, b) after that many mistakes, which is wₜ for t = mistakes + 1."""
        return self.split(self.after(mistakes))

    def weight_bounds(self) -> Floats:
        """The least and the greatest value of each weight during the run, as two rows."""
        return self.variant.scale * self.path.bounds[:, self.bias :]

    def step(self, k: int) -> Step:
        visit = self.visit(k)
        before = self.after(self.mistakes_by(k - 1))
        w_before, b_before = self.split(before)
        if k == 0:
            return Step(**visit, w=w_before.copy(), b=b_before, w_before=w_before, b_before=b_before)
        point = self.points[visit["row"] : visit["row"] + 1]
        x = dense(point)[0]
        y = int(self.examples.signs[visit["row"]])
        score = self.variant.scale * float(in_order(point, before)[0])
        w, b = self.split(before + self.variant.training_rate * y * x if visit["mistake"] else before)
        seen: dict[str, Any] = {"x": x[self.bias :].copy(), "y": y, "score": score, "rate": self.variant.rate}
        return Step(**visit, **seen, w=w, b=b, w_before=w_before, b_before=b_before)

    def scene(self) -> "Scene":
        from perceptron_nb.topics.perceptron.scenes.visits import PerceptronScene

        return PerceptronScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.perceptron.judge import PerceptronJudge

        return PerceptronJudge(self)

    def _scoring(self, k: int) -> tuple[Floats, int]:
        return self.after(self.mistakes_by(k)), 1

    def _model(self) -> str:
        return self.weights_text(self.w, self.b)
