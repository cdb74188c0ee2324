"""`pn.enclosing_ball`: it checks the input, drives a search, and rebuilds any step from the points found."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from perceptron_nb.base.arguments import Features
from perceptron_nb.base.checks import check_between
from perceptron_nb.base.compiled import quickest
from perceptron_nb.base.edits import edited
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import rounded
from perceptron_nb.base.points import Floats, Ints, as_points, dense
from perceptron_nb.base.progress import progress
from perceptron_nb.base.runs import Steps
from perceptron_nb.topics.balls import rule
from perceptron_nb.topics.balls.core_set import (
    MOST_SLIDING,
    ONE_BATCH,
    ONE_TABLE,
    CoreSet,
    CoreSetWithDots,
    Full,
    KeptCoreSet,
    SlidingCoreSet,
    closeness,
)
from perceptron_nb.topics.balls.spaces import Space

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene

MOST_MOVES = 200_000
PAIR_SECONDS = 5e-6  # about what the core set's solver costs plainly, for each pair of its points


def enclosing_ball(X: Features, eps: float = 1e-3, radius: float | None = None) -> "PlainBall":
    """Nearly the smallest ball round the rows of X: its `.radius` R has R ≤ R* ≤ (1 + eps) R.

    Given a `radius` of at least R*, it only moves the `.centre`, until all are within (1 + eps) times that.

    >>> ball = enclosing_ball([[0, 0], [3, 1], [6, 8]])
    >>> ball.centre.tolist(), ball.radius, ball.core.tolist()
    ([3.0, 4.0], 5.0, [0, 2])
    """
    if radius is not None:
        radius = check_between("radius", radius, 1e-100, 1e100)
    points = dense(as_points(X))
    return PlainBall(points, search(Space(points), eps, radius))


class Search(NamedTuple):
    """What a search leaves behind. Step k found `rows[k]` outside, at `distances[k]` from the centre."""

    space: Space
    eps: float
    fixed: bool  # whether only the centre moved
    rows: list[int]
    distances: list[float]
    core: Ints
    shares: Floats  # the α of the core set
    radius: float
    converged: bool


def search(space: Space, eps: float, fixed_radius: float | None) -> Search:
    """Grow a core set's smallest ball; or, given a radius, only move the centre."""
    eps = check_between("eps", eps, 1e-9, 1)
    core: CoreSet
    n = len(space.lengths)
    if fixed_radius is None:
        core = KeptCoreSet(space) if ONE_TABLE < n <= ONE_BATCH else CoreSetWithDots(space)
        steps = _solver().grow_ball(core, eps)
    else:
        core = SlidingCoreSet(space) if ONE_TABLE < n <= MOST_SLIDING else CoreSet(space)
        steps = rule.slide_ball(core, fixed_radius, eps)
    rows, distances, radius, converged = [0], [0.0], fixed_radius or 0.0, False
    with suppress(Full):
        for v, radius in progress(islice(steps, MOST_MOVES), "balls.searching"):
            rows.append(int(v.row))
            distances.append(float(v.d))
            # Now and then, see that it can end: no ball is smaller than the spread of the centre's points.
            is_due = fixed_radius and len(rows) % 16 == 0
            if is_due and rule.radius(core.alpha, core.vv, core.cc) > (1 + eps) * radius:
                raise InputError("balls.too_small", radius=radius)
        converged = len(rows) <= MOST_MOVES
    space.forget()
    return Search(
        space, eps, fixed_radius is not None, rows, distances, core.rows, core.alpha, radius, converged
    )


@cache
def _solver() -> ModuleType:
    """The rule, whose `smallest_ball` is compiled once that pays."""

    def smallest_ball(alpha: Floats, *others: Any) -> None:
        quickest(rule.smallest_ball, PAIR_SECONDS * len(alpha) ** 2, makes_arrays=True)(alpha, *others)

    return edited(rule, {}, smallest_ball=smallest_ball)


@dataclass(frozen=True, eq=False)
class BallStep:
    """The ball after k points have been found outside it. `row` is the latest of them."""

    k: int
    alpha: Floats
    radius: float
    core: Ints
    row: int
    distance: float  # of that row from the centre before
    b: float = 0.0


class BallRun(Steps[BallStep]):
    """A search for a ball that, grown by a share `eps`, holds every point."""

    def __init__(self, found: Search) -> None:
        self._found = found
        self.eps = found.eps
        self.fixed = found.fixed
        self.core = found.core
        self.radius = found.radius
        self.converged = found.converged
        self.alpha = self._for_every_row(found.core, found.shares)

    def __len__(self) -> int:
        return len(self._found.rows)

    def step(self, k: int) -> BallStep:
        rows = self._found.rows[: k + 1]
        core = np.array(list(dict.fromkeys(rows)))
        if k == len(self) - 1:
            alpha, radius = self.alpha, self.radius
        elif self.fixed:
            alpha, radius = self._after_slides(k), self.radius
        else:
            alpha, radius = self._smallest_ball(core)
        return BallStep(k, alpha, radius, core, rows[k], self._found.distances[k])

    def outcome(self) -> str:
        facts = {"steps": len(self) - 1, "core": len(self.core), "radius": f"{self.radius:.5g}"}
        return say("balls.done" if self.converged else "balls.stopped", **facts)

    def _after_slides(self, k: int) -> Floats:
        """Each slide gave its point a share, of which every later slide kept a part."""
        kept = self.radius / np.array(self._found.distances[1 : k + 1])
        given = np.append(1, 1 - kept)
        kept_since = np.append(np.cumprod(kept[::-1])[::-1], 1)
        return self._for_every_row(np.array(self._found.rows[: k + 1]), given * kept_since)

    def _smallest_ball(self, core: Ints) -> tuple[Floats, float]:
        space = self._found.space
        dots, vv = space.dots(core, core), space.lengths[core]
        shares, vc = np.eye(1, len(core))[0], dots[0].copy()
        _solver().smallest_ball(shares, vv, vc, dots, closeness(self.eps, self.radius / 10, vv.max()))
        return self._for_every_row(core, shares), rule.radius(shares, vv, float(shares @ vc))

    def _for_every_row(self, rows: Ints, shares: Floats) -> Floats:
        return np.bincount(rows, shares, len(self._found.space.lengths)).astype(float)


class PlainBall(BallRun):
    """The result of `enclosing_ball`."""

    def __init__(self, X: Floats, found: Search) -> None:
        super().__init__(found)
        self.X = X
        self.centre = self.alpha @ X

    def scene(self) -> "Scene":
        from perceptron_nb.topics.balls.scenes.searches import BallScene

        return BallScene(self)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.balls.judge import BallJudge

        return BallJudge(self)

    def __repr__(self) -> str:
        return f"{say('balls.centre', centre=', '.join(map(rounded, self.centre[:6])))}\n{self.outcome()}"
