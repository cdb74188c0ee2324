"""The scenes of a perceptron run: on the plane for two features, and as scores for any other number."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from perceptron_nb.draw import plane
from perceptron_nb.draw.captions import explain_step
from perceptron_nb.draw.labels import Labels, Place
from perceptron_nb.draw.scene import Panel, Scene
from perceptron_nb.draw.style import GREEN, GREY, INK, VERMILION
from perceptron_nb.learn.points import Floats, scores
from perceptron_nb.learn.run import PerceptronRun, Step
from perceptron_nb.messages import say


def scene_for(run: PerceptronRun) -> Scene:
    return OnThePlane(run) if run.examples.X.shape[1] == 2 else AsScores(run)


class RunScene(Scene):
    """A main picture, the step's arithmetic, and the mistakes of the whole run."""

    panels = (Panel(440, 450), Panel(380, 125, aside=True))

    def __init__(self, run: PerceptronRun) -> None:
        self.run, self.last, self.stops = run, len(run) - 1, run.mistake_steps

    def still(self, ax: Any) -> None:
        self.still_main(ax[0])
        draw_mistake_count(ax[1], self.run)

    def step(self, ax: Any, k: int) -> None:
        step = self.run[k]
        self.step_main(ax[0], step)
        ax[1].add_artist(Line2D([k, k], ax[1].get_ylim(), color=INK, lw=1))
        ax[1].add_artist(Line2D([k], [step.t - 1], color=INK, marker="D", ms=6, clip_on=False))

    def caption(self, k: int) -> str:
        return explain_step(self.run, self.run[k])

    def summary(self) -> str:
        return repr(self.run)

    def stop_name(self) -> str:
        return say("stage.next_mistake")

    def still_main(self, ax: Axes) -> None:
        raise NotImplementedError

    def step_main(self, ax: Axes, step: Step) -> None:
        raise NotImplementedError


class OnThePlane(RunScene):
    """The points, the boundary, and each update as a sum of arrows."""

    def __init__(self, run: PerceptronRun) -> None:
        super().__init__(run)
        self.points = plane.plane_points(run.examples)
        # Weights can outgrow the data by far. One scale for every arrow keeps the sums true
        # and the points large enough to see.
        self.shrink = _shrink_factor(self.points, run.weight_bounds())

    def still_main(self, ax: Axes) -> None:
        plane.square_frame(ax, np.vstack([self.points, self.run.weight_bounds() / self.shrink]))
        plane.draw_examples(ax, self.run.examples)
        if self.shrink > 1:
            ax.set_xlabel(f"{ax.get_xlabel()}\n{say('scene.shrunk', factor=self.shrink)}", parse_math=False)

    def step_main(self, ax: Axes, step: Step) -> None:
        self.draw(ax, step, step.x, step.mistake)

    def draw(self, ax: Axes, step: Step, x: Floats | None, ringed: bool) -> None:
        """The weights of a step, with the example x marked."""
        labels, origin = plane.labels_around(ax, self.points), np.zeros(2)
        if x is not None:
            ax.add_artist(Line2D([0, x[0]], [0, x[1]], color=GREEN, lw=1.5, ls=":"))  # x as a vector
            plane.draw_visit(ax, x, ringed)
            labels.avoid(x, radius=10, cost=10)
        if step.t > 1:
            plane.draw_boundary(ax, *self.run.weights_after(step.t - 2), ghost=True)
        plane.draw_boundary(ax, step.w, step.b)
        old, new = step.w_before / self.shrink, step.w / self.shrink
        if step.mistake:
            draw_update(labels, old, new, "+x" if step.y > 0 else "−x")
        else:
            plane.draw_arrow(ax, origin, new, INK, thickness=1.3)
            labels.add("w" if new.any() else "w = 0", _beside(origin, new, side=1))
        plane.draw_half_planes(labels, step.w, step.b)


class AsScores(RunScene):
    """Each example's score. It stays true in any dimension, where a flat boundary would not."""

    MOST_SHOWN = 200

    def __init__(self, run: PerceptronRun) -> None:
        super().__init__(run)
        self.n = run.examples.X.shape[0]
        self.shown = np.unique(np.linspace(0, self.n - 1, self.MOST_SHOWN).astype(int))
        self.points = run.examples.X[self.shown]

    def still_main(self, ax: Axes) -> None:
        ax.set(xlim=(0.5 - self.n / 40, self.n + 0.5 + self.n / 40), ylim=(-1.25, 1.25))
        name = "scene.row" if len(self.shown) == self.n else "scene.some_rows"
        ax.set(xlabel=say(name, shown=len(self.shown), rows=self.n), ylabel=say("scene.score"))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        ax.axhline(0, color=INK)
        plane.draw_key(ax, self.run.examples)

    def step_main(self, ax: Axes, step: Step) -> None:
        plane.draw_half_planes(Labels(ax), np.array([0.0, 1.0]), 0)
        heights = scores(self.points, step.w) + step.b
        here = 0.0 if step.x is None else float(step.w @ step.x + step.b)
        largest = max(float(np.abs(heights).max()), abs(here)) or 1.0
        for sign in (-1, +1):
            points = np.column_stack([self.shown + 1, heights / largest])
            plane.draw_class(ax, points[self.run.examples.signs[self.shown] == sign], sign, size=6)
        if step.row is not None:
            plane.draw_visit(ax, (step.row + 1, here / largest), step.mistake)


def draw_update(labels: Labels, old: Floats, new: Floats, change: str) -> None:
    """Old w, then ±x from its tip, and their sum, named on the outside of that triangle if possible."""
    origin, outside = np.zeros(2), 1 if _left_of(old) @ new <= 0 else -1
    arrows = [
        (origin, new, INK, 1.3, say("scene.new_w"), -outside),
        *([(origin, old, GREY, 1.0, say("scene.old_w"), outside)] if old.any() else []),
        (old, new, GREEN, 0.8, change, outside),
    ]
    for tail, tip, colour, thickness, _name, _side in arrows:
        plane.draw_arrow(labels.ax, tail, tip, colour, thickness)
        labels.avoid_line(tail, tip)
    for tail, tip, _colour, _thickness, name, side in reversed(arrows):
        labels.add(name, _beside(tail, tip, side))


def _beside(tail: Floats, tip: Floats, side: int) -> list[Place]:
    """Places for an arrow's name, best first: on its left (side 1) or right, past its tip, or opposite."""
    along, left = tip - tail, _left_of(tip - tail)
    near, far = ([(tail + f * along, s * left) for f in (0.55, 0.75, 0.35, 0.9, 0.2)] for s in (side, -side))
    return [*near, (tip, along + side * left), (tip, along if along.any() else -left), *far]


def draw_mistake_count(ax: Axes, run: PerceptronRun) -> None:
    """The running count of mistakes over the whole run."""
    last, total = len(run) - 1, max(run.n_mistakes, 1)
    counts = np.unique(np.linspace(1, total, 400).astype(int))[: run.n_mistakes]
    ax.step(
        [0, *run.mistake_steps[counts - 1], last], [0, *counts, run.n_mistakes], where="post", c=VERMILION
    )
    ax.set(xlim=(-0.02 * last, 1.02 * last), ylim=(-0.1 * total, 1.15 * total), yticks=[0, total])
    ax.set(xlabel=say("stage.step"), ylabel=say("scene.mistakes"))
    ax.xaxis.set_major_locator(MaxNLocator(3 if last > 9999 else 5, integer=True, steps=[1, 2, 4, 5, 10]))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axis.labelpad = 1


def _left_of(v: Floats) -> Floats:
    return np.array([-v[1], v[0]]) if v.any() else np.array([1.0, 1.0])


def _shrink_factor(points: Floats, bounds: Floats) -> int:
    """The least of 1, 2, 3, 5, 10, 20… that stops the arrows from dwarfing the data."""
    data = np.vstack([points.min(axis=0), points.max(axis=0), [0, 0]])
    room, power = np.ptp(data, axis=0).max() * (4.5 if len(points) <= plane.MOST_NUMBERED else 1.5), 1
    while True:
        for factor in (power, 2 * power, 3 * power, 5 * power):
            if np.ptp(np.vstack([data, bounds / factor]), axis=0).max() <= room:
                return factor
        power *= 10
