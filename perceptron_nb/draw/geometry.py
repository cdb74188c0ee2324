"""Lesson 2 on the plane: distance to a line, lines through the origin, and weight space."""

import math
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from perceptron_nb.draw import plane
from perceptron_nb.draw.captions import dot_product, visit_line
from perceptron_nb.draw.labels import Labels
from perceptron_nb.draw.perceptron import line_before
from perceptron_nb.draw.scene import Panel, Scene
from perceptron_nb.draw.style import COLOUR, GREEN, GREY, INK, UNDER
from perceptron_nb.draw.views import PlaneView, beside, change_name
from perceptron_nb.learn.examples import as_examples
from perceptron_nb.learn.geometry import as_plane, hesse_form
from perceptron_nb.learn.run import PerceptronRun
from perceptron_nb.messages import InputError, html, say
from perceptron_nb.messages.markup import paragraphs
from perceptron_nb.messages.numbers import factor, number, vector

ORIGIN = np.zeros(2)


class Distance(Scene):
    """The line w·x + b = 0 and a point x, with a slider that multiplies w and b together.

    >>> Distance(w=[3, 4], b=-10, x=[6, 3]).summary()
    'Score 20, signed distance 4'
    """

    FACTORS = (-1, -0.5, 0.2, 0.5, 1, 1.5, 2)
    last = len(FACTORS) - 1
    panels = (Panel(420, 410),)

    def __init__(self, w: Any, b: float, x: Any) -> None:
        (self.w, self.b), self.x = as_plane(w, b, 2), as_plane(x, 0, 2)[0]
        normal, offset = hesse_form(w, b)
        self.distance = float(normal @ self.x + offset)
        self.base, self.foot = -offset * normal, self.x - self.distance * normal

    def still(self, ax: Any) -> None:
        plane.square_frame(ax, np.array([self.x, self.foot, self.base - self.w, self.base + 2 * self.w]))
        plane.name_axes(ax, None)
        plane.draw_boundary(ax, self.w, self.b)
        ax.plot(*np.transpose([self.foot, self.x]), color=GREEN, ls="--", marker="o", markevery=[1], ms=9)

    def step(self, ax: Any, k: int) -> None:
        c, labels = self.FACTORS[k], Labels(ax)
        plane.draw_arrow(ax, self.base, self.base + c * self.w, INK, 1.3)
        labels.add("w", beside(self.base, self.base + c * self.w, 1))
        labels.add("x", [(self.x, (1, 1))])
        labels.add(number(math.copysign(1, c) * self.distance), beside(self.foot, self.x, -1))
        plane.draw_half_planes(labels, c * self.w, c * self.b)

    def caption(self, k: int) -> str:
        c = self.FACTORS[k]
        w, b = c * self.w, c * self.b
        score, length = float(w @ self.x + b), math.hypot(*w)
        return paragraphs(
            html("geometry.times", factor=number(c), w=vector(w), b=number(b)),
            html("geometry.score", sums=f"{dot_product(w, self.x)} + {factor(b)}", score=number(score)),
            html("geometry.length", length=number(length)),
            html(
                "geometry.distance",
                score=number(score),
                length=number(length),
                distance=number(score / length),
            ),
        )

    def summary(self) -> str:
        return say(
            "geometry.distance_summary",
            score=number(float(self.w @ self.x + self.b)),
            distance=number(self.distance),
        )

    def dial(self) -> str:
        return say("geometry.multiply")


class Turn(Scene):
    """Every line through the origin, in steps of 5°, with the examples that it gets wrong.

    >>> import perceptron_nb as pn
    >>> Turn(pn.mangoes()).summary()
    'The fewest wrong, over 72 directions of w: 0'
    """

    last = 71
    panels = (Panel(420, 430), Panel(380, 170, aside=True))

    def __init__(self, X: Any, y: Any = None) -> None:
        self.examples = as_examples(X, y)
        self.points, self.degrees = plane.plane_points(self.examples), np.arange(0, 360, 5)
        directions = np.column_stack([np.cos(np.radians(self.degrees)), np.sin(np.radians(self.degrees))])
        self.ws = directions.round(12) * 0.4 * np.abs(self.points).max()
        self.wrong = (self.ws @ self.points.T > 0) != (self.examples.signs > 0)

    def still(self, ax: Any) -> None:
        plane.square_frame(ax[0], np.vstack([self.points, 0.7 * self.ws]))
        plane.draw_examples(ax[0], self.examples)
        ax[1].plot(self.degrees, self.wrong.sum(axis=1), color=COLOUR[-1], drawstyle="steps-mid")
        ax[1].set(xlim=(-5, 360), ylim=(0, 1.05 * len(self.points)), xticks=range(0, 361, 90))
        ax[1].set(xlabel=self.dial(), ylabel=say("geometry.wrong"))

    def step(self, ax: Any, k: int) -> None:
        labels, w = plane.labels_around(ax[0], self.points), self.ws[k]
        plane.draw_boundary(ax[0], w, 0)
        plane.draw_arrow(ax[0], ORIGIN, w, INK, 1.3)
        plane.draw_rings(ax[0], self.points[self.wrong[k]], len(self.points) <= plane.MOST_NUMBERED)
        labels.add("w", beside(ORIGIN, w, 1))
        plane.draw_half_planes(labels, w, 0)
        ax[1].add_artist(
            Line2D([self.degrees[k]], [self.wrong[k].sum()], color=INK, marker="D", clip_on=False)
        )

    def caption(self, k: int) -> str:
        return html(
            "geometry.turned", degrees=self.degrees[k], wrong=self.wrong[k].sum(), rows=len(self.points)
        )

    def summary(self) -> str:
        return say("geometry.turn_summary", count=len(self.degrees), wrong=self.wrong.sum(axis=1).min())

    def dial(self) -> str:
        return say("geometry.angle")


class WeightSpace(Scene):
    """A run twice: among the examples, where w is a line, and among the weights, where each example is one.

    >>> import perceptron_nb as pn
    >>> WeightSpace(pn.perceptron(pn.mangoes())).last
    24
    """

    panels = (Panel(400, 400), Panel(400, 400))

    def __init__(self, run: PerceptronRun) -> None:
        if run.bias:
            raise InputError("input.no_bias")
        self.run, self.last, self.stops = run, len(run) - 1, run.mistake_steps
        self.view = PlaneView.around(run.examples, run.weight_bounds())
        self.normals = self.view.points * run.examples.signs[:, None]  # w is right if it scores these above 0

    def still(self, ax: Any) -> None:
        self.view.still(ax[0])
        ax[0].get_legend().remove()
        reach = np.abs(self.run.weight_bounds()).max() or 1
        plane.square_frame(ax[1], np.array([[-reach, -reach], [reach, reach]]))
        ax[1].set(xlabel=say("geometry.weight", feature="x₁"), ylabel=say("geometry.weight", feature="x₂"))
        for panel, name in zip(ax, ("data_space", "weight_space"), strict=True):
            panel.set_title(say(f"geometry.{name}"), fontsize=13, fontweight="bold")
        self.cone = plane.corners(ax[1])
        for normal in self.normals:
            self.cone = plane.cut(self.cone, normal, 0)[0]
        for normal in self.normals[:: 1 + len(self.normals) // 50]:
            plane.draw_boundary(ax[1], normal, 0, color=GREY, lw=0.7)
        if len(self.cone):
            ax[1].add_artist(Polygon(self.cone, color=GREEN, alpha=0.2, lw=0, zorder=1))
            ax[1].add_artist(Polygon(self.cone, fill=False, ec=GREEN, hatch="--", lw=0, zorder=1))

    def step(self, ax: Any, k: int) -> None:
        step, labels = self.run[k], Labels(ax[1])
        self.view.draw(ax[0], step, line_before(self.run, step))
        if step.row is not None:
            normal, colour = self.normals[step.row], COLOUR[step.y]
            if len(right := plane.cut(plane.corners(ax[1]), normal, 0)[0]):
                ax[1].add_artist(Polygon(right, color=colour, alpha=0.17, lw=0, zorder=UNDER))
            plane.draw_boundary(ax[1], normal, 0, color=colour, lw=2.5)
        path = np.array([self.run.weights_after(t)[0] for t in range(max(0, step.t - 40), step.t)])
        ax[1].add_artist(Line2D(*path.T, color=INK, lw=1.2, marker="o", ms=4))
        ax[1].add_artist(Line2D(*path[-1:].T, color=INK, marker="o", ms=10, zorder=4))
        labels.avoid(path, radius=5)
        if step.mistake:
            plane.draw_arrow(ax[1], step.w_before, step.w, GREEN)
            labels.add(change_name(step), beside(step.w_before, step.w, 1))
        labels.add("w", [(step.w, (dx, dy)) for dx in (1, -1) for dy in (1, -1)])

    def caption(self, k: int) -> str:
        step = self.run[k]
        inside = html("geometry.inside", w=vector(step.w)) if (self.normals @ step.w > 0).all() else Markup()
        if step.row is None:
            return paragraphs(html("geometry.cone"))
        outcome = html("geometry.outside" if step.mistake else "geometry.within", row=step.row + 1)
        return paragraphs(visit_line(step), outcome + " " + inside)

    def summary(self) -> str:
        return repr(self.run)

    def stop_name(self) -> str:
        return say("stage.next_mistake")
