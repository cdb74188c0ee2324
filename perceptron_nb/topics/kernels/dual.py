"""A model kept as one α for each example: f(x) = Σ αᵢ yᵢ k(xᵢ, x) + b."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.arguments import Items
from perceptron_nb.base.checks import check_size
from perceptron_nb.base.columns import column_names, in_order
from perceptron_nb.base.examples import Examples, Labelled, rows_of
from perceptron_nb.base.many_classes import ManyClasses, any_classes
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.points import Floats
from perceptron_nb.base.runs import Classifier
from perceptron_nb.topics.kernels.kernel_functions import Kernel

State = TypeVar("State")


class DualRun(Classifier[State]):
    """Each step has an `.alpha` and a `.b` too."""

    examples: Examples
    kernel: Kernel
    alpha: Floats
    b: float

    @property
    def support(self) -> NDArray[np.intp]:
        """The rows whose α is above 0."""
        return np.flatnonzero(self.alpha)

    def scores(self, items: Any, alpha: Floats, b: float) -> Floats:
        """f for examples that the kernel has prepared."""
        return self.kernel.scores(items, self.examples.X, alpha, self.examples.signs) + b

    def decision_function(self, X: Items) -> Floats:
        return self.scores(_prepared(X, self.examples, self.kernel), self.alpha, self.b)

    def __repr__(self) -> str:
        used = say("kernels.used", kernel=self.kernel, count=len(self.support), total=len(self.alpha))
        return "\n".join([*self.examples.mapping(), used, self.outcome()])

    def outcome(self) -> str:
        raise NotImplementedError


class ManyDuals(ManyClasses):
    """Its runs share their examples, so each kernel value is worked out once."""

    def each_score(self, X: Items) -> Floats:
        kernel, targets = self.runs[0].kernel, self.examples.targets
        items = _prepared(X, self.examples, kernel)
        check_size(max(items.shape[0], len(targets)), len(self.runs))
        alpha, signs = np.zeros((2, len(targets), len(self.runs)))
        for column, (contest, run) in enumerate(zip(self.contests, self.runs, strict=True)):
            rows = contest.rows(targets)
            alpha[rows, column], signs[rows, column] = run.alpha, run.examples.signs
        return np.asarray(kernel.scores(items, self.examples.X, alpha, signs) + self.b)


def _prepared(X: Items, examples: Labelled, kernel: Kernel) -> Any:
    if kernel.numeric:
        return examples.checked(X, borrow=True)
    items = kernel.prepare(rows_of(X))
    if items.ndim == 2:  # a table, for a kernel of the user's own
        return in_order(items, column_names(X), examples.column_names)
    return items


def kernel_examples(X: Any, y: Any, positive: Any, kernel: Kernel, both: bool = True) -> Labelled:
    """`both` demands examples of two classes at least."""
    examples = any_classes(X, y, positive, False, kernel.prepare)
    if both and not np.ptp(examples.targets):
        raise InputError("kernels.one_class")
    return examples
