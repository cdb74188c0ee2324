"""`pn.smo`: it checks the input, drives the rule, and rebuilds any step from the log of pairs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_nb.base.arguments import Items, Label, LabelList
from perceptron_nb.base.checks import check_between, check_count
from perceptron_nb.base.examples import Examples
from perceptron_nb.base.many_classes import train_on
from perceptron_nb.base.messages import say
from perceptron_nb.base.notation import number
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.kernels.dual import DualRun, ManyDuals, kernel_examples
from perceptron_nb.topics.kernels.kernel_functions import Kernel, KernelLike, Linear, as_kernel
from perceptron_nb.topics.svm import conditions, rule
from perceptron_nb.topics.svm.leap import Leap
from perceptron_nb.topics.svm.rounds import Solver

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene


def smo(
    X: Items,
    y: LabelList | None = None,
    C: float = 1.0,
    kernel: KernelLike | None = None,
    tol: float = 1e-3,
    max_steps: int = 1_000_000,
    *,
    positive: Label = None,
) -> "SMORun":
    """Train a support vector machine (linear by default), until the KKT conditions hold within `tol`.

    With three or more classes, it trains one for each pair, and they vote.

    >>> run = smo([[2, 2], [0, 0], [4, 3]], [1, -1, 1])
    >>> run.alpha.tolist(), run.w.tolist(), run.b, run.dual
    ([0.25, 0.25, 0.0], [0.5, 0.5], -1.0, 0.25)
    """
    C = check_between("C", C, 1e-9, 1e9)
    tol = check_between("tol", tol, 1e-12, 1)
    max_steps = check_count("max_steps", max_steps)
    kernel = as_kernel(kernel)
    train = partial(_solved, kernel=kernel, C=C, tol=tol, max_steps=max_steps)
    return train_on(kernel_examples(X, y, positive, kernel), train, in_pairs=True, many=ManyDuals)


def _solved(examples: Examples, kernel: Kernel, C: float, tol: float, max_steps: int) -> "SMORun":
    solver = Solver(examples.X, examples.signs, kernel, C, tol, max_steps)
    return SMORun(examples, kernel, C, tol, solver.log, solver.E, solver.leaps, solver.is_precise)


class Move(NamedTuple):
    """One pair's update. The bounds and `unclipped` are for α₂."""

    old: tuple[float, float]
    error_gap: float  # E₁ − E₂
    eta: float
    low: float
    high: float
    unclipped: float
    new: tuple[float, float]


@dataclass(frozen=True, eq=False)
class SMOStep:
    """The state after k updates, and update k. A leap moves many α, so it has no pair."""

    k: int
    alpha: Floats
    b: float
    dual: float
    violators: Ints  # the rows that break the KKT conditions
    pair: tuple[int, int] | None = None
    move: Move | None = None


class SMORun(DualRun[SMOStep]):
    """The result of `smo`. `.dual` is the value of the dual."""

    def __init__(
        self,
        examples: Examples,
        kernel: Kernel,
        C: float,
        tol: float,
        log: Floats,
        errors: Floats,
        leaps: Mapping[int, Leap] = {},
        is_precise: bool = True,
    ) -> None:
        self.examples = examples
        self.kernel = kernel
        self.C = C
        self.tol = tol
        self._pairs = log[:, :2].astype(np.int64)
        self._numbers = log[:, 2:]  # the new α₁ and α₂, E₁ − E₂ and η
        self._final_errors = errors
        self.leaps = leaps  # by step
        final = self._state(len(log))
        self.alpha, self.b, self.dual = final.alpha, final.b, final.dual
        self.is_precise = is_precise
        self.converged = is_precise and len(final.violators) == 0

    @property
    def w(self) -> Floats:
        """The weights, which only the linear kernel has."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError(say("svm.no_w"))
        return np.asarray(self.examples.X.T @ (self.alpha * self.examples.signs))

    def __len__(self) -> int:
        return len(self._pairs) + 1

    def step(self, k: int) -> SMOStep:
        if k == 0 or k in self.leaps:
            return self._state(k)
        i, j = self._pairs[k - 1].tolist()
        new1, new2, gap, eta = self._numbers[k - 1].tolist()
        a1, a2 = self._alpha(k - 1)[[i, j]].tolist()
        y1, y2 = self.examples.signs[[i, j]].tolist()
        low, high = rule.ends(a1, a2, y1, y2, self.C)
        move = Move((a1, a2), gap, eta, low, high, rule.peak(a2, y2, gap, eta), (new1, new2))
        return replace(self._state(k), pair=(i, j), move=move)

    def duals(self) -> Floats:
        """The dual after each step."""
        alpha, gains = np.zeros(len(self.alpha)), [0.0]
        for (i, j), (new1, new2, gap, eta) in zip(self._pairs.tolist(), self._numbers.tolist(), strict=True):
            if leap := self.leaps.get(len(gains)):
                alpha[leap.rows] = leap.alpha
                gains.append(leap.rise)
                continue
            change = abs(new2 - alpha[j])
            gains.append(change * (abs(gap) - eta * change / 2))
            alpha[i], alpha[j] = new1, new2
        return np.cumsum(gains)

    def outcome(self) -> str:
        if not self.is_precise:
            return say("svm.smo_rounded")
        key = "svm.smo_done" if self.converged else "svm.smo_stopped"
        return say(key, dual=number(float(f"{self.dual:.4g}")))

    def scene(self) -> "Scene":
        from perceptron_nb.topics.svm.scenes.pairs import SMOScene

        return SMOScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.svm.judge import SMOJudge

        return SMOJudge(self)

    def _state(self, k: int) -> SMOStep:
        alpha, y = self._alpha(k), self.examples.signs
        E = self._final_errors if k == len(self._pairs) else self.scores(self.examples.X, alpha, 0) - y
        f = E + y
        b = conditions.middle_bias(alpha, y, E, self.C)
        violators = np.flatnonzero(conditions.violators(alpha, y * (f + b), self.C, self.tol / 2))
        free = (alpha > 0) & (alpha < self.C)
        if free.any() and len(violators) == 0:  # at the optimum, a free example lies on its edge: E + b = 0
            b = -float(E[free].mean())
        return SMOStep(k, alpha, b + 0.0, conditions.dual(alpha, y, f), violators)

    def _alpha(self, k: int) -> Floats:
        """Each α is as the latest step that moved it left it."""
        alpha, done = np.zeros(len(self._final_errors)), 0
        for at in (at for at in self.leaps if at <= k):
            alpha[self._pairs[done : at - 1].ravel()] = self._numbers[done : at - 1, :2].ravel()
            alpha[self.leaps[at].rows], done = self.leaps[at].alpha, at
        alpha[self._pairs[done:k].ravel()] = self._numbers[done:k, :2].ravel()  # of repeats, the last stays
        return alpha
