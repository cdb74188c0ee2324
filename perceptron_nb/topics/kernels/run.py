"""`pn.kernel_perceptron`: it checks the input, drives the rule, and rebuilds any step from its mistakes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_nb.base.arguments import Items, Label, LabelList
from perceptron_nb.base.checks import check_count, check_switches
from perceptron_nb.base.examples import Examples
from perceptron_nb.base.many_classes import train_on
from perceptron_nb.base.mistakes import MistakeLog, Visit, log_mistakes
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.progress import progress
from perceptron_nb.topics.kernels import rule
from perceptron_nb.topics.kernels.dual import DualRun, ManyDuals, kernel_examples
from perceptron_nb.topics.kernels.kernel_functions import Kernel, KernelLike, as_kernel

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene


def kernel_perceptron(
    X: Items,
    y: LabelList | None = None,
    kernel: KernelLike | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    positive: Label = None,
) -> "KernelRun":
    """Run the perceptron with a kernel (linear by default). `.alpha` counts each example's mistakes.

    >>> import perceptron_nb as pn
    >>> run = kernel_perceptron(pn.gate("xor"), kernel=pn.polynomial(2))
    >>> run.converged, run.predict(pn.gate("xor")).tolist() == pn.gate("xor").y.tolist()
    (True, True)
    """
    check_switches(bias=bias, update_on_tie=update_on_tie)
    kernel = as_kernel(kernel)
    max_epochs = check_count("max_epochs", max_epochs)

    def train(examples: Examples) -> KernelRun:
        K = kernel.cached_rows(examples.X)
        signs: Any = examples.signs.tolist()  # Python reads a list faster than an array
        epochs = rule.train(np.zeros(len(signs)), K, signs, max_epochs, bool(bias), bool(update_on_tie))
        mistake_steps = log_mistakes(progress(epochs, "run.training", max_epochs), len(signs))
        return KernelRun(examples, kernel, mistake_steps, bool(bias), max_epochs, bool(update_on_tie))

    return train_on(kernel_examples(X, y, positive, kernel, both=False), train, many=ManyDuals)


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelStep(Visit):
    """`alpha` and `b` are as the visit left them."""

    alpha: Floats
    b: float
    y: int = 0
    terms: Floats | None = None  # αᵢ yᵢ k(xᵢ, x) before the visit
    score: float = 0.0


class KernelRun(MistakeLog, DualRun[KernelStep]):
    """The result of `kernel_perceptron`."""

    def __init__(
        self,
        examples: Examples,
        kernel: Kernel,
        mistake_steps: Ints,
        bias: bool,
        max_epochs: int,
        update_on_tie: bool,
    ) -> None:
        super().__init__(mistake_steps, len(examples.signs), max_epochs)
        self.examples = examples
        self.kernel = kernel
        self.bias = bias
        self.update_on_tie = update_on_tie
        self.alpha, self.b = self._after(len(self) - 1)

    def step(self, k: int) -> KernelStep:
        visit = self.visit(k)
        alpha, b = self._after(k)
        if k == 0:
            return KernelStep(**visit, alpha=alpha, b=b)
        X, signs, row = self.examples.X, self.examples.signs, visit["row"]
        alpha_before, b_before = self._after(k - 1)
        terms = alpha_before * signs + 0.0
        used = np.flatnonzero(terms)
        if len(used):
            terms[used] *= self.kernel.matrix(X[row : row + 1], X[used])[0]
        score = float(terms.sum() + b_before)
        return KernelStep(**visit, alpha=alpha, b=b, y=int(signs[row]), terms=terms, score=score)

    def scene(self) -> "Scene":
        from perceptron_nb.topics.kernels.scenes.visits import KernelScene

        return KernelScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.kernels.judge import KernelJudge

        return KernelJudge(self)

    def _after(self, k: int) -> tuple[Floats, float]:
        alpha = np.bincount(self.mistaken_rows(0, self.mistakes_by(k)), minlength=self.n_rows).astype(float)
        return alpha, float(alpha @ self.examples.signs) if self.bias else 0.0
