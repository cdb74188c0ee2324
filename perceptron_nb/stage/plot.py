"""A still picture of labelled points, with a boundary or a model's regions."""

from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from perceptron_nb.base.arguments import Features, Label, LabelList, Model
from perceptron_nb.base.checks import MOST_CLASSES
from perceptron_nb.base.examples import (
    Examples,
    Labelled,
    TheRest,
    as_labelled,
    as_labels,
    for_estimator,
    places_in,
)
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief
from perceptron_nb.base.points import Floats, Ints, as_plane
from perceptron_nb.base.rows import scores
from perceptron_nb.data.dataset import DataSet
from perceptron_nb.stage import plane
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.picture import Picture
from perceptron_nb.stage.scene import Panel, Scene
from perceptron_nb.stage.shaping import keep_shaped
from perceptron_nb.stage.style import CLASS_LOOKS, FAMILIES, GREY, UNDER, course_style

PIXELS = 300  # along each side, at which a model is asked
EDGE = 0, 0, 0, 204  # the colour between two regions
MOST_IN_KEY = 12
COLOURS = [*(colour for colour, _ in CLASS_LOOKS), "#56B4E9", "#7F3C8D", "#8C6D31", "#B8B800", "#444444"]
MARKERS = "o^sDvP*X<>ph"


class Plot(Scene):
    def __init__(self, examples: Labelled, line: tuple[Floats, float] | None, model: Model | None) -> None:
        self.examples, self.line, self.model = examples, line, model
        self.points = plane.plane_points(examples)
        self.few = len(self.points) <= plane.MOST_NUMBERED
        self.panels = (Panel(400, 410) if self.few else Panel(560, 400),)
        self.wrong = np.zeros(len(self.points), dtype=bool)
        if line:
            self.wrong = (scores(self.points, line[0]) + line[1] > 0) != (examples.targets == 1)
        elif model is not None:
            if (width := getattr(model, "n_features_in_", 2)) != 2:
                raise InputError("input.width", trained=width, given=2)
            self.wrong = self._predicted(self.points) != examples.targets

    def still(self, ax: Any) -> None:
        if self.few:
            plane.square_frame(ax, self.points)
        if len(self.examples.classes) == 2:
            plane.draw_examples(ax, self.examples.of_two())
        else:
            self._draw_classes(ax)
        if not self.few:
            ax.margins(0.1)
            ax.autoscale_view()
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        if self.line:
            plane.draw_half_planes(plane.labels_around(ax, self.points), *self.line)
            plane.draw_boundary(ax, *self.line)
        elif self.model is not None:
            self._draw_regions(ax)
        if self.line or self.model is not None:
            plane.draw_rings(ax, self.points[self.wrong], self.few)

    def caption(self, k: int) -> str:
        return ""

    def summary(self) -> str:
        facts = {"rows": len(self.points), "wrong": self.wrong.sum()}
        if self.model is not None:
            return say("scene.points_and_model", **facts)
        return say("scene.points_and_line" if self.line else "scene.points", **facts)

    def _colours(self) -> list[str]:
        return list(islice(cycle(COLOURS), len(self.examples.classes)))

    def _draw_classes(self, ax: Axes) -> None:
        """Ten colours and twelve shapes make sixty looks."""
        size, lines = 9 if self.few else 6 if len(self.points) <= 400 else 4, []
        for c, (colour, marker) in enumerate(zip(self._colours(), cycle(MARKERS))):
            own = self.points[self.examples.targets == c]
            lines.append(ax.add_line(Line2D(*own.T, ls="", marker=marker, color=colour, ms=size, mew=0)))
        names = [brief(label, 14) for label in self.examples.classes]
        if len(names) <= MOST_IN_KEY:
            plane.key_above(ax, lines, names, ncols=3 if max(map(len, names)) > 4 else 6, borderaxespad=0)
        plane.name_axes(ax, self.examples.feature_names)

    def _draw_regions(self, ax: Axes) -> None:
        """A class that none of these points has is grey."""
        limits = (*ax.get_xlim(), *ax.get_ylim())
        across, up = np.meshgrid(np.linspace(*limits[:2], PIXELS), np.linspace(*limits[2:], PIXELS))
        winners = self._predicted(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
        palette = to_rgba_array([*self._colours(), GREY], alpha=0.18)
        tints = (255 * palette).round().astype(np.uint8)[winners]
        tints[1:][winners[1:] != winners[:-1]] = tints[:, 1:][winners[:, 1:] != winners[:, :-1]] = EDGE
        ax.imshow(tints, extent=limits, origin="lower", aspect=ax.get_aspect(), zorder=UNDER)

    def _predicted(self, points: Floats) -> Ints:
        """Places in the examples' classes, or −1 for a label that they lack."""
        model: Any = self.model
        named = DataSet(points, np.empty(len(points)), self.examples.column_names or ())
        labels = model.predict(named if hasattr(model, "examples") else for_estimator(model, named))
        found, which = as_labels(labels)
        place = {label: c for c, label in enumerate(self.examples.classes)}
        return np.array([place.get(label, -1) for label in found])[which]


def plot(
    X: Features,
    y: LabelList | None = None,
    w: ArrayLike | None = None,
    b: float = 0.0,
    *,
    model: Model | None = None,
    ax: Axes | None = None,
    positive: Label = None,
) -> Picture | None:
    """A picture of the points, which has `.save(path)`. Given `ax`, it draws on your own axes instead.

    With w, it adds that boundary. With a trained `model`, it tints the region of each class. Either way, it
    rings the points that are predicted wrong.

    >>> plot([[2, 1], [1, 3]], [1, -1], w=(1, 0))
    Points: 2. On the wrong side of the line: 1
    """
    if model is not None and (w is not None or not hasattr(model, "predict")):
        raise InputError("input.plot_model", given=brief(getattr(model, "__name__", type(model).__name__)))
    if ax is not None and not isinstance(ax, Axes):
        raise InputError("input.plot_axes")
    if hasattr(y, "predict") or hasattr(w, "predict"):
        raise InputError("input.plot_model_by_name")
    line = None if w is None else as_plane(w, b, width=2)
    examples = as_labelled(X, y, positive, False, Examples if line else Labelled)
    if len(examples.classes) > MOST_CLASSES:
        raise InputError("input.many_classes", count=len(examples.classes), most=MOST_CLASSES)
    classes = getattr(model, "classes", [None])
    if isinstance(classes[0], TheRest):
        targets = places_in(tuple(classes), examples.labels(examples.targets))
        examples = replace(examples, classes=tuple(classes), targets=targets)
    scene = Plot(examples, line, model)
    if ax is None:
        return Picture(Film(scene, live=False))
    with course_style():
        scene.still(ax)
        for label in (ax.xaxis.label, ax.yaxis.label, ax.title):  # made before, in the caller's font
            label.set_fontfamily(FAMILIES)
    keep_shaped(ax)
    return None
