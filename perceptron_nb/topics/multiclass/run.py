"""`pn.multiclass`: it checks the input, drives the rule, and rebuilds any step from the log of mistakes."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from perceptron_nb.base.arguments import Features, Items, Label, LabelList
from perceptron_nb.base.checkpoints import Checkpoints
from perceptron_nb.base.checks import MOST_CLASSES, check_count, check_size, check_switches
from perceptron_nb.base.compiled import Effort, compiled
from perceptron_nb.base.epochs import SCORE_SECONDS, epochs_of
from perceptron_nb.base.examples import Labelled, as_labelled
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.mistakes import BUDGET, MistakeLog, Visit, log_mistakes
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.base.points import Bools, Floats, Ints, dense
from perceptron_nb.base.rows import Addends, Rows, as_rows, class_scores
from perceptron_nb.base.runs import Classifier
from perceptron_nb.topics.multiclass import rule
from perceptron_nb.topics.multiclass.rule import update
from perceptron_nb.topics.noise.run import kept_outcome

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene


def multiclass(
    X: Features,
    y: LabelList | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    average: bool = False,
    *,
    positive: Label = None,
) -> "MulticlassRun":
    """Run the perceptron with any number of classes. `average` keeps the mean of the weights.

    It predicts the class with the highest score, and the first in `.classes` on a tie. On a mistake
    it adds x to the right class's weights and subtracts x from those of the class it predicted.

    >>> run = multiclass([[1, 0], [0, 1], [-1, -1]], ["a", "b", "c"])
    >>> run.w.tolist(), run.predict([[0, 5]]).tolist()
    ([[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]], ['b'])
    """
    check_switches(bias=bias, update_on_tie=update_on_tie, average=average)
    max_epochs = check_count("max_epochs", max_epochs)
    examples = as_labelled(X, y, positive, bias, Labelled)
    if len(examples.classes) > MOST_CLASSES:
        raise InputError("input.many_classes", count=len(examples.classes), most=MOST_CLASSES)
    check_size(len(examples.classes), max(examples.points.shape))  # the weights, and the scores
    X, y = examples.points, examples.targets
    W = np.zeros((len(examples.classes), X.shape[1]))
    rivals = array("q")  # the class that won at each mistake

    def epochs() -> Iterator[Bools]:
        for guesses in epochs_of(rule, W, X, y, np.inf, max_epochs, bool(update_on_tie)):
            wrong = (guesses.reshape(-1, len(y)) != y).ravel()
            rivals.frombytes(np.compress(wrong, guesses).tobytes())
            yield wrong

    mistake_steps = log_mistakes(epochs(), len(y))
    return MulticlassRun(
        examples, mistake_steps, np.asarray(rivals), W, max_epochs, bool(average), bool(update_on_tie)
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassStep(Visit):
    """Classes are places in the run's `.classes`."""

    w: Floats  # a row for each class
    b: Floats
    x: Floats | None = None
    y: int = 0
    scores: Floats | None = None  # with the weights before the visit
    rival: int | None = None  # at a mistake, the class that x was subtracted from


class MulticlassRun(MistakeLog, Classifier[ClassStep]):
    """The result of `multiclass`. If it averages, `run[k].w` is the mean so far."""

    def __init__(
        self,
        examples: Labelled,
        mistake_steps: Ints,
        rivals: Ints,
        W: Floats,
        max_epochs: int,
        average: bool,
        update_on_tie: bool,
    ) -> None:
        super().__init__(mistake_steps, len(examples.targets), max_epochs)
        self.examples = examples
        self.bias = examples.bias
        self.rivals = rivals
        self.average = average
        self.update_on_tie = update_on_tie
        self._final = W

    @property
    def w(self) -> Floats:
        """The final weights without the bias, as a row for each class."""
        return self.split(self.kept(len(self) - 1))[0]

    @property
    def b(self) -> Floats:
        return self.split(self.kept(len(self) - 1))[1]

    def split(self, W: Floats) -> tuple[Floats, Floats]:
        """(w, b) from weights that have the bias first."""
        if self.bias:
            return W[:, 1:].copy(), W[:, 0] + 0.0
        return W.copy(), np.zeros(len(W))

    def decision_function(self, X: Items) -> Floats:
        points, size = self.examples.to_score(X)
        check_size(points.shape[0], len(self.classes))
        if self.average:  # dividing last keeps a tie exact
            return class_scores(points, self._final_sum, size) / (len(self) - 1)
        return class_scores(points, self._final, size)

    def kept(self, k: int) -> Floats:
        """The model's weights after k visits, bias first."""
        return self._sum(k) / max(k, 1) if self.average else self.after(self.mistakes_by(k))

    def after(self, mistakes: int) -> Floats:
        """The weights in training after that many mistakes, bias first."""
        return self._final if mistakes == self.n_mistakes else self._checkpoints[mistakes]

    def step(self, k: int) -> ClassStep:
        visit = self.visit(k)
        w, b = self.split(self.kept(k))
        if k == 0:
            return ClassStep(**visit, w=w, b=b)
        earlier = self.mistakes_by(k - 1)
        point = self.examples.points[visit["row"] : visit["row"] + 1]
        return ClassStep(
            **visit,
            w=w,
            b=b,
            x=dense(point)[0, self.bias :].copy(),
            y=int(self.examples.targets[visit["row"]]),
            scores=class_scores(point, self.after(earlier))[0],
            rival=int(self.rivals[earlier]) if visit["mistake"] else None,
        )

    def scene(self) -> "Scene":
        from perceptron_nb.topics.multiclass.scenes.visits import ClassScene

        return ClassScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.multiclass.judge import ClassJudge, MeanClassJudge

        return MeanClassJudge(self) if self.average else ClassJudge(self)

    def __repr__(self) -> str:
        classes = say("multiclass.classes", labels=listed(map(brief, self.classes)))
        if self.average:
            return f"{classes}\n{kept_outcome('averaged', self, self.examples.wrong_by(self))}"
        return f"{classes}\n{self.outcome()}"

    @cached_property
    def _checkpoints(self) -> Checkpoints[Floats]:
        stride = max(64, self.n_mistakes * self._final.size // BUDGET + 1)
        return Checkpoints(np.zeros(self._final.shape), self._advance, stride)

    def _advance(self, W: Floats, first: int, last: int) -> Floats:
        rows, W = self.mistaken_rows(first, last), W.copy()
        is_long = Effort(_replay).pays(3 * SCORE_SECONDS * len(rows))
        X = as_rows(self.examples.points[rows], is_long)
        compiled(_replay, is_long)(W, X, self.examples.targets[rows], self.rivals[first:last])
        return W

    def _sum(self, k: int) -> Floats:
        return self._final_sum if k == len(self) - 1 else self._added_up(k)

    @cached_property
    def _final_sum(self) -> Floats:
        return self._added_up(len(self) - 1)

    def _added_up(self, k: int) -> Floats:
        """The sum of the weights after visits 1 to k. As in lesson 4, an update counts while it lasts."""
        count = self.mistakes_by(k)
        rows = self.mistaken_rows(0, count)
        lasted = k - self.mistake_steps[:count] + 1
        times = np.zeros((len(self.classes), self.n_rows))
        np.add.at(times, (self.examples.targets[rows], rows), lasted)
        np.add.at(times, (self.rivals[:count], rows), -lasted)
        return np.array([of_one_class @ Addends(self.examples.points) for of_one_class in times])


def _replay(W: Floats, X: Rows, y: Ints, rivals: Ints) -> None:
    for m in range(len(y)):
        update(W[y[m]], W[rivals[m]], X[m])
