"""SVMs as enclosing balls (Tsang, Kwok and Cheung 2005; Tsang, Kocsor and Kwok 2007).

Both aim at the SVM with squared slack and a penalised bias, which is not quite the one that `smo` solves.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron_nb.base.arguments import Items, Label, LabelList
from perceptron_nb.base.checks import check_between
from perceptron_nb.base.examples import Examples
from perceptron_nb.base.many_classes import train_on
from perceptron_nb.topics.balls.run import BallRun, BallStep, Search, search
from perceptron_nb.topics.balls.spaces import FeatureSpace
from perceptron_nb.topics.kernels.dual import DualRun, ManyDuals, kernel_examples
from perceptron_nb.topics.kernels.kernel_functions import Kernel, KernelLike, as_kernel, rbf_for

if TYPE_CHECKING:
    from perceptron_nb.stage.scene import Scene


class BallMachine(BallRun, DualRun[BallStep]):
    """The result of `core_svm` or `ball_svm`. Its α add up to 1."""

    def __init__(self, examples: Examples, kernel: Kernel, C: float, found: Search) -> None:
        super().__init__(found)
        self.examples = examples
        self.kernel = kernel
        self.C = C
        self.b = float(self.alpha @ examples.signs)

    def step(self, k: int) -> BallStep:
        step = super().step(k)
        return replace(step, b=float(step.alpha @ self.examples.signs))

    def scene(self) -> "Scene":
        from perceptron_nb.topics.balls.scenes.searches import MachineScene

        return MachineScene(self)


def _train(
    X: Items,
    y: LabelList | None,
    positive: Label,
    C: float,
    given: KernelLike | None,
    eps: float,
    fixed: bool,
) -> BallMachine:
    C = check_between("C", C, 1e-9, 1e9)
    kernel = as_kernel(given)
    examples = kernel_examples(X, y, positive, kernel)
    if given is None:
        kernel = rbf_for(examples.X)

    def train(two: Examples) -> BallMachine:
        space = FeatureSpace(two, kernel, C)
        common_length = float(space.lengths.max() ** 0.5)
        return BallMachine(two, kernel, C, search(space, eps, common_length if fixed else None))

    return train_on(examples, train, in_pairs=True, many=ManyDuals)


def core_svm(
    X: Items,
    y: LabelList | None = None,
    C: float = 1.0,
    kernel: KernelLike | None = None,
    eps: float = 1e-6,
    *,
    positive: Label = None,
) -> BallMachine:
    """The core vector machine. If it has `.converged`, its `.radius` R has R ≤ R* ≤ (1 + eps) R.

    The kernel must have the same k(x, x) for every example. By default it is an RBF as wide as the data.
    A larger `eps` is faster, but can cost much accuracy if labels are wrong or C is large.

    >>> core_svm([[0], [1], [5], [6]], [1, 1, -1, -1]).predict([[0.5], [5.5]]).tolist()
    [1, -1]
    """
    return _train(X, y, positive, C, kernel, eps, fixed=False)


def ball_svm(
    X: Items,
    y: LabelList | None = None,
    C: float = 1.0,
    kernel: KernelLike | None = None,
    eps: float = 1e-6,
    *,
    positive: Label = None,
) -> BallMachine:
    """The ball vector machine, which needs no solver and does not reach the SVM's optimum.

    It promises only that every example lies within (1 + eps) times its fixed `.radius`.

    >>> ball_svm([[0], [1], [5], [6]], [1, 1, -1, -1]).predict([[0.5], [5.5]]).tolist()
    [1, -1]
    """
    return _train(X, y, positive, C, kernel, eps, fixed=True)
