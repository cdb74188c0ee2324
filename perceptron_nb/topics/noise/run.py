"""`pn.pocket`, `pn.averaged` and `pn.voted`, which read their models from a perceptron's log."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from perceptron_nb.base.arguments import Features, Label, LabelList
from perceptron_nb.base.many_classes import of_each
from perceptron_nb.base.messages import say
from perceptron_nb.base.mistakes import MistakeLog
from perceptron_nb.base.points import Floats, Ints, Points, lifted
from perceptron_nb.base.rows import Addends, Rows
from perceptron_nb.topics.noise import rule
from perceptron_nb.topics.perceptron.run import LinearRun, PerceptronRun, Step, perceptron
from perceptron_nb.topics.perceptron.variant import Start

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene


def pocket(
    X: Features,
    y: LabelList | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    rate: float = 1,
    start: Start = None,
    positive: Label = None,
) -> "PocketRun":
    """Run `perceptron`, with the same arguments, and keep the weights that had fewest training errors.

    >>> pocket([[1], [2], [3]], [1, 1, -1]).predict([[1], [2], [3]]).tolist()
    [1, 1, 1]
    """
    run = perceptron(X, y, bias, max_epochs, update_on_tie, rate=rate, start=start, positive=positive)
    return of_each(run, PocketRun)


def averaged(
    X: Features,
    y: LabelList | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    rate: float = 1,
    start: Start = None,
    positive: Label = None,
) -> "AveragedRun":
    """Run `perceptron`, with the same arguments, and keep the mean of the weights after every visit.

    >>> averaged([[4, 0], [2, 2]], [1, -1], max_epochs=1).w.tolist()
    [3.0, -1.0]
    """
    run = perceptron(X, y, bias, max_epochs, update_on_tie, rate=rate, start=start, positive=positive)
    return of_each(run, AveragedRun)


def voted(
    X: Features,
    y: LabelList | None = None,
    bias: bool = False,
    max_epochs: int = 100,
    update_on_tie: bool = False,
    *,
    rate: float = 1,
    start: Start = None,
    positive: Label = None,
) -> "VotedRun":
    """Run `perceptron`, with the same arguments, and give each wₜ a vote for every visit that it lasted.

    >>> voted([[4, 0], [2, 2]], [1, -1]).votes.tolist()
    [0, 1, 3]
    """
    run = perceptron(X, y, bias, max_epochs, update_on_tie, rate=rate, start=start, positive=positive)
    return of_each(run, VotedRun)


def kept_outcome(name: str, log: MistakeLog, wrong: int) -> str:
    """What "pocket", "averaged" or "voted" kept, and the training examples that it gets `wrong`.

    The mean of a run that converged can still be a poor model, so that is said too.
    """
    lines = [say(f"noise.{name}", epochs=log.n_epochs, mistakes=log.n_mistakes)]
    if wrong or not log.converged:
        outcome = "noise.kept_lags" if log.converged else "noise.kept_not_converged"
        lines.append(say(outcome, wrong=wrong, total=log.n_rows))
    return "\n".join(lines)


class KeeperRun(LinearRun):
    """A model that is kept from the run `.perceptron`, whose mistakes and epochs it shares."""

    name: str

    def __init__(self, run: PerceptronRun) -> None:
        super().__init__(run.examples, run.variant, run.mistake_steps, run.max_epochs)
        self.perceptron = run

    def step(self, k: int) -> Step:
        return self.perceptron.step(k)

    def outcome(self) -> str:
        return kept_outcome(self.name, self, self.examples.wrong_by(self))

    def scene(self) -> "Scene":
        from perceptron_nb.topics.noise.scenes.kept import KeeperScene

        return KeeperScene(self)


class LinearKeeper(KeeperRun):
    """It keeps one line. `run[k].w` and `run[k].b` are that line after k visits."""

    def kept(self, k: int) -> Floats:
        """The weights kept after k visits, as they were trained."""
        raise NotImplementedError

    @property
    def w(self) -> Floats:
        return self.split(self.kept(len(self) - 1))[0]

    @property
    def b(self) -> float:
        return self.split(self.kept(len(self) - 1))[1]

    def step(self, k: int) -> Step:
        w, b = self.split(self.kept(k))
        w_before, b_before = self.split(self.kept(max(k - 1, 0)))
        return replace(super().step(k), w=w, b=b, w_before=w_before, b_before=b_before)

    def _scoring(self, k: int) -> tuple[Floats, int]:
        return self.kept(k), 1

    def _model(self) -> str:
        return self.weights_text(self.w, self.b)


class PocketRun(LinearKeeper):
    """The result of `pocket`. `.errors` counts the training examples that each wₜ gets wrong."""

    name = "pocket"

    def __init__(self, run: PerceptronRun) -> None:
        super().__init__(run)
        blocks = run.path.scores(run.points, 0, run.n_mistakes + 1)
        self.errors: Ints = np.concatenate([rule.count_errors(block, run.examples.signs) for block in blocks])
        self._in_pocket = np.fromiter(rule.pocket(self.errors.tolist()), dtype=np.int64)

    def best(self, k: int) -> int:
        """The mistakes behind the weights that are in the pocket after k visits."""
        return int(self._in_pocket[self.mistakes_by(k)])

    def judge(self) -> "Judge":
        from perceptron_nb.topics.noise.judge import PocketJudge

        return PocketJudge(self)

    def kept(self, k: int) -> Floats:
        return self.perceptron.after(self.best(k))


class AveragedRun(LinearKeeper):
    """The result of `averaged`."""

    name = "averaged"

    def kept(self, k: int) -> Floats:
        return self._sum(k) / max(k, 1)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.noise.judge import AveragedJudge

        return AveragedJudge(self)

    def _sum(self, k: int) -> Floats:
        return self._final_sum if k == len(self) - 1 else self._added_up(k)

    @cached_property
    def _final_sum(self) -> Floats:
        return self._added_up(len(self) - 1)

    def _added_up(self, k: int) -> Floats:
        so_far = self.mistake_steps[: self.mistakes_by(k)]
        points: Rows = Addends(self.points)
        updates = rule.sum_of_weights(points, self.examples.signs, so_far, k)
        return np.asarray(max(k, 1) * self.variant.start + self.variant.training_rate * updates)

    def _scoring(self, k: int) -> tuple[Floats, int]:
        return self._sum(k), max(k, 1)


class VotedRun(KeeperRun):
    """It has no one line, so no `.w`; `run[k].w` is the perceptron's. Scores are shares of the vote."""

    name = "voted"

    def __init__(self, run: PerceptronRun) -> None:
        super().__init__(run)
        self.votes = rule.count_votes(run.mistake_steps, len(run) - 1)

    def scorer(self, X: Points, size: float | None = None) -> Callable[[int], Floats]:
        points = lifted(X) if self.bias else X
        # Steps are mostly asked for in turn, so the tally of the first `counted` voters is kept.
        counted = 0
        tally = np.zeros(points.shape[0])

        def share(k: int) -> Floats:
            nonlocal counted, tally
            newest = self.mistakes_by(k)
            tally = tally + self._tally(points, counted, newest) - self._tally(points, newest, counted)
            counted = newest
            earned = rule.count_votes(self.mistake_steps[:newest][-1:], k)[-1:]  # by the newest, so far
            (its_scores,) = self.perceptron.path.scores(points, newest, newest + 1)
            return (tally + rule.vote(its_scores, earned)) / max(k, 1)

        return share

    def _tally(self, points: Points, first: int, last: int) -> Floats:
        """The vote of the voters from `first` up to `last`."""
        total = np.zeros(points.shape[0])
        for block in self.perceptron.path.scores(points, first, last):
            total += rule.vote(block, self.votes[first : first + len(block)])
            first += len(block)
        return total

    def _model(self) -> str:
        return say("noise.voters", count=np.count_nonzero(self.votes))
