"""Gradient descent on one weight or two, as a walk down the loss."""

import math
from typing import Any, Literal

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from perceptron_nb.base.arguments import Features, Label, LabelList
from perceptron_nb.base.checks import check_between, check_choice, check_count
from perceptron_nb.base.examples import Labelled, as_labelled
from perceptron_nb.base.markup import paragraphs
from perceptron_nb.base.messages import InputError, html, say
from perceptron_nb.base.notation import factor, number, vector
from perceptron_nb.base.points import Floats, dense
from perceptron_nb.stage import plane
from perceptron_nb.stage.labels import write
from perceptron_nb.stage.scene import Panel, Scene
from perceptron_nb.stage.style import BLUE, GREEN, GREY, INK, VERMILION
from perceptron_nb.topics.logistic import adaline, rule
from perceptron_nb.topics.logistic.objective import Weights
from perceptron_nb.topics.logistic.scenes.probabilities import draw_sigmoid, padded

MOST_ROWS, MOST_STEPS, LARGEST = 5000, 1000, 1e9
LOST = 1e12  # times the first loss: the walk ends there, long before anything overflows


class Downhill(Scene):
    """Gradient descent on all the examples at once, from w = 0 with no bias, for one feature or two.

    `loss` is "squared", the mean of ½(y − w·x)², or "logistic", the mean of ln(1 + exp(−y w·x)). Labels
    become ±1, but the squared loss takes numbers as they are, unless they are just 0 and 1.
    `.path` has each w, and `.losses` each loss.

    >>> walk = Downhill([[1], [3]], [-1, 1], rate=0.1)
    >>> walk.path[:3, 0].round(3).tolist(), walk.losses[:2].round(3).tolist()
    ([0.0, 0.1, 0.15], [0.5, 0.425])
    """

    def __init__(
        self,
        X: Features,
        y: LabelList | None = None,
        rate: float = 0.1,
        loss: Literal["squared", "logistic"] = "squared",
        steps: int = 20,
        *,
        positive: Label = None,
    ) -> None:
        check_choice("loss", loss, ("squared", "logistic"))
        self.rate = check_between("rate", rate, 1e-20, LARGEST)
        self.squared = loss == "squared"
        self._read(as_labelled(X, y, positive, False, Labelled))
        walk = [(w := np.zeros(self.X.shape[1]), *self._gradient(w))]
        for _ in range(check_count("steps", steps, MOST_STEPS)):
            w = w - self.rate * walk[-1][2]
            walk.append((w, *self._gradient(w)))
            if walk[-1][1] > LOST * walk[0][1]:
                break
        self.path, self.losses, self.slopes = map(np.array, zip(*walk, strict=True))
        self.last = len(walk) - 1
        self.flat = len(w) == 2
        self.goal, self.has_bottom = self._bottom()
        self.panels = (Panel(440, 440), *[Panel(260, 220, aside=True)] * (self.labelled or not self.flat))

    def _read(self, data: Labelled) -> None:
        rows, features = data.X.shape
        if features > 2 or rows > MOST_ROWS:
            raise InputError("logistic.downhill_size", features=features, rows=rows, most=MOST_ROWS)
        self.X = dense(data.X)
        given = {data.classes[place] for place in set(data.targets.tolist())}
        numbers = all(isinstance(label, int | float) for label in given)
        self.labelled = not (self.squared and numbers) or given <= {-1, 1} or given == {0, 1}
        if not self.labelled:
            self.y = data.labels(data.targets).astype(float)
        elif len(data.classes) == 2:
            self.y = data.of_two().signs.astype(float)
        else:
            raise InputError("logistic.downhill_labels", count=len(given))
        if not max(np.abs(self.X).max(), np.abs(self.y).max()) <= LARGEST:
            raise InputError("logistic.downhill_large")

    def _gradient(self, w: Floats) -> tuple[float, Floats]:
        if self.squared:
            return adaline.gradient(w, self.X, self.y)
        return rule.gradient(w, np.zeros(()), self.X, self.y, C=math.inf)[:2]

    def _bottom(self) -> tuple[Floats, bool]:
        """The lowest point if there is one, and otherwise one well on the way down. No rate affects it."""
        most_curved = self.X.T @ self.X / len(self.y) / (1 if self.squared else 4)
        inverse = np.linalg.pinv(most_curved)  # steps of this size never overshoot
        trail = [np.zeros(self.X.shape[1])]
        for _ in range(1000):
            move = inverse @ self._gradient(trail[-1])[1]
            if np.abs(move).max() <= 1e-6 * np.abs(trail[-1]).max() or np.abs(self.X @ move).max() < 1e-14:
                return trail[-1], True
            trail.append(trail[-1] - move)
        return trail[20], False

    def still(self, ax: Any) -> None:
        hill, *beside = np.atleast_1d(ax)
        reach = np.abs(self.goal).max() or 1 / (np.abs(self.X).max() or 1)
        if self.flat:
            self._draw_contours(hill, reach)
        else:
            self._draw_curve(hill, reach)
        if self.has_bottom:
            hill.plot(*self._places(self.goal[None], self._gradient(self.goal)[0]).T, "*", color=GREEN, ms=15)
        for data in beside:
            self._draw_data(data)

    def _draw_curve(self, ax: Axes, reach: float) -> None:
        across = self.goal + np.linspace(-2.2, 2.2, 161) * reach
        heights = np.array([self._gradient(w[None])[0] for w in across])
        top = min(heights.max(), 5 * self.losses[0]) or 1
        ax.plot(across, heights, color=BLUE)
        ax.set(
            xlim=across[[0, -1]], ylim=(-0.04 * top, 1.04 * top), xlabel="w", ylabel=say("logistic.mean_loss")
        )

    def _draw_contours(self, ax: Axes, reach: float) -> None:
        plane.frame_points(ax, self.goal + np.array([[-reach], [reach]]), room=0.9)
        heights = np.array([self._gradient(w)[0] for w in plane.grid(ax)])
        lowest = min(heights.min(), self._gradient(self.goal)[0])
        depth = self.losses[0] - lowest or np.ptp(heights)
        for share in (
            0.1,
            0.25,
            0.5,
            0.75,
            1,
            1.5,
            2,
            2.5,
            3,
            4,
            5,
            7,
            10,
        ):  # the contour through w = 0 is at 1
            plane.draw_zero_contour(
                ax, (heights - lowest) / (depth or 1) - share**2, color=BLUE, lw=0.9, alpha=0.6
            )
        ax.set(xlabel=say("logistic.weight_of", feature="x₁"), ylabel=say("logistic.weight_of", feature="x₂"))

    def _draw_data(self, ax: Axes) -> None:
        points = self.X if self.flat else np.column_stack([self.X, self.y if self.squared else self.y > 0])
        across, up = np.vstack([points, [0, 0]]).T
        ax.set(xlim=padded(across), ylim=padded(up), xlabel="x₁" if self.flat else "x")
        ax.set_ylabel("x₂" if self.flat else "y" if self.squared else "P(+1)")
        if self.labelled:
            plane.draw_classes(ax, points, self.y, size=8 if len(points) <= plane.MOST_NUMBERED else 5)
        else:
            ax.plot(*points.T, "o", color=BLUE)

    def _places(self, path: Floats, losses: Any) -> Floats:
        return path if self.flat else np.column_stack([path, np.atleast_1d(losses)])

    def step(self, ax: Any, k: int) -> None:
        hill, *beside = np.atleast_1d(ax)
        low, _, high, _ = plane.corners(hill)
        middle, half = (low + high) / 2, (high - low) / 2
        places = self._places(self.path[: k + 1], self.losses[: k + 1])
        hill.add_artist(Line2D(*places.T, color=VERMILION, lw=1.5, marker="o", ms=5))
        if (np.abs(places[k] - middle) > half).any():
            write(hill, say("logistic.off_picture"), (middle[0], high[1]), (0, -1), backing=True)
        else:
            hill.add_artist(Line2D(*places[k:].T, color=INK, marker="o", ms=10, zorder=4))
            self._draw_slope(hill, k, half[0])
        for data in beside:
            self._draw_model(data, self.path[k])

    def _draw_slope(self, ax: Axes, k: int, half_width: float) -> None:
        """The tangent; or on the contours, the step that comes next."""
        if not self.flat:
            run = np.array([-0.35, 0.35]) * half_width
            ax.add_artist(
                Line2D(self.path[k] + run, self.losses[k] + self.slopes[k] * run, color=INK, lw=1.5)
            )
        elif k < self.last:
            move = self.path[k + 1] - self.path[k]
            tip = self.path[k] + move / max(np.abs(move).max() / (10 * half_width), 1)
            plane.draw_arrow(ax, self.path[k], tip, GREY)

    def _draw_model(self, ax: Axes, w: Floats) -> None:
        if self.flat:
            plane.draw_boundary(ax, w, 0)
        elif self.squared:
            plane.draw_boundary(ax, np.array([w[0], -1]), 0)  # y = w x
        else:
            draw_sigmoid(ax, Weights(w, 0), color=INK)

    def caption(self, k: int) -> str:
        show = vector if self.flat else lambda values: number(values[0])
        path, slope = _without_dust(self.path), _without_dust(self.slopes)[k]
        w = show(path[k])
        lines = [html("logistic.here", k=k, w=w, loss=number(self.losses[k]), gradient=show(slope))]
        if k < self.last:
            times = vector(slope) if self.flat else factor(slope[0])
            sums = Markup("{} − {}×{} = <b>{}</b>").format(w, number(self.rate), times, show(path[k + 1]))
            lines.append(html("logistic.next_w", sums=sums))
        if self.losses[k] > LOST * self.losses[0]:
            lines.append(html("logistic.diverged"))
        elif k and self.losses[k] > (1 + 1e-9) * self.losses[k - 1] + 1e-15 * self.losses[0]:
            lines.append(html("logistic.rose", before=number(self.losses[k - 1])))
        return paragraphs(*lines)

    def summary(self) -> str:
        first, final = map(number, self.losses[[0, -1]])
        return say("logistic.walked", steps=self.last, rate=number(self.rate), first=first, final=final)


def _without_dust(walk: Floats) -> Floats:
    """What rounding leaves in place of 0, beside the numbers of the step before, is shown as 0."""
    before = np.abs(np.vstack([walk[:1], walk[:-1]]))
    return np.where(np.abs(walk) < 1e-12 * np.maximum(before, np.abs(walk[0])), 0, walk)
