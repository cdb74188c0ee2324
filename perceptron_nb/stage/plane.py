"""Marks on the plane of two features: points, boundaries, half-planes and arrows."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrow, PathPatch, Polygon, Rectangle
from matplotlib.path import Path

from perceptron_nb.base.examples import Examples, Labelled
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.notation import brief, signed
from perceptron_nb.base.points import Floats, dense
from perceptron_nb.stage.labels import Labels, write
from perceptron_nb.stage.style import CLASS_LOOKS, COLOUR, GREY, INK, MARKER, PINK, UNDER

MOST_NUMBERED = 16
GRID = 60
GHOST: dict[str, Any] = {"color": GREY, "lw": 1.8, "ls": "--", "label": "ghost"}
YOURS: dict[str, Any] = {
    "color": PINK,
    "lw": 3,
    "ls": (0, (3, 1.5)),
    "zorder": 3.5,
}  # a wrong step, in `watch`
TINT = {+1: 0.2, -1: 0.07}  # unequal, so that the two sides differ in greyscale too


def plane_points(examples: Labelled) -> Floats:
    """The examples' two features, as a dense array."""
    X = examples.X
    if X.shape[1] != 2:
        raise InputError("input.two_features", given=X.shape[1])
    return dense(X)


def draw_examples(ax: Axes, examples: Examples) -> None:
    """The points with their key and axis names."""
    draw_points(ax, plane_points(examples), examples.signs)
    draw_key(ax, examples)
    name_axes(ax, examples.feature_names)


def draw_points(ax: Axes, X: Floats, signs: Any) -> None:
    """Each class in its own marker; a few points are numbered as well."""
    few = len(X) <= MOST_NUMBERED
    draw_classes(ax, X, signs, size=10 if few else 6 if len(X) <= 150 else 4)
    if few and not _crowded(ax, X):
        rows_at = defaultdict(list)
        for row, point in enumerate(X, start=1):
            rows_at[tuple(point)].append(str(row))
        for point, rows in rows_at.items():
            write(ax, brief(",".join(rows), 12), point, _outwards(np.array(point)), gap=11, size=10)


def _crowded(ax: Axes, X: Floats) -> bool:
    """Whether most points are so near another that their numbers would pile up."""
    gaps = np.linalg.norm(X[:, None] - X, axis=2)
    nearest = np.where(gaps > 0, gaps, np.inf).min(axis=1)
    return bool(2 * (nearest < np.ptp(ax.get_xlim()) / 25).sum() > len(X))


def name_axes(ax: Axes, names: tuple[str, ...] | None) -> None:
    ax.set_xlabel(f"x₁: {brief(names[0], 40)}" if names else "x₁", parse_math=False)
    ax.set_ylabel(f"x₂: {brief(names[1], 40)}" if names else "x₂", parse_math=False)


def draw_classes(ax: Axes, points: Floats, signs: Any, size: float) -> None:
    for sign in (-1, +1):
        draw_class(ax, points[signs == sign], sign, size)


def draw_class(ax: Axes, points: Floats, sign: int, size: float) -> Line2D:
    look: dict[str, Any] = {"marker": MARKER[sign], "color": COLOUR[sign], "alpha": 0.85}
    return ax.add_line(
        Line2D(points[:, 0], points[:, 1], ls="", ms=size, mew=0, label=f"class {sign}", **look)
    )


def draw_many_classes(ax: Axes, points: Floats, targets: Any, names: list[str]) -> None:
    """Up to five classes, with their key."""
    lines = [
        ax.plot(*points[targets == c].T, marker, color=colour, ms=7, mew=0)[0]
        for c, (colour, marker) in enumerate(CLASS_LOOKS[: len(names)])
    ]
    key_above(ax, lines, names, ncols=3)


def draw_rings(ax: Axes, points: Floats, few: bool = True) -> None:
    """Ring the points that a boundary gets wrong."""
    size, width = (19, 2.6) if few else (10, 1.0)
    ax.add_artist(Line2D(*points.T, ls="", marker="o", ms=size, mew=width, mec=INK, mfc="none", zorder=4))


def draw_key(ax: Axes, examples: Examples) -> None:
    """Which label is +1 and which is −1, above the axes."""
    signs = [sign for sign in (+1, -1) if sign in examples.signs]
    handles = [Line2D([], [], ls="", marker=MARKER[s], color=COLOUR[s], ms=9) for s in signs]
    names = [
        f"{signed(s)} = {brief(examples.label(s), 14)}" if examples.renamed(s) else signed(s) for s in signs
    ]
    key_above(ax, handles, names, ncols=2, borderaxespad=0)


def key_above(ax: Axes, handles: list[Line2D], names: list[str], **look: Any) -> None:
    """A legend above the axes. The names are the user's, so a $ in one is not maths."""
    key = ax.legend(handles, names, loc="lower center", bbox_to_anchor=(0.5, 1), handletextpad=0, **look)
    for text in key.get_texts():
        text.set_parse_math(False)


def frame_points(ax: Axes, points: Floats, room: float = 0.6) -> None:
    """Equal axes round the points, wherever the origin is."""
    low, high = points.min(axis=0), points.max(axis=0)
    half, (across, up) = room * (float((high - low).max()) or 2.0), (low + high) / 2
    ax.set(xlim=(across - half, across + half), ylim=(up - half, up + half), aspect="equal")
    ax.locator_params(nbins=6, steps=[1, 2, 5, 10])


def square_frame(ax: Axes, points: Floats) -> None:
    """Equal axes around the points and the origin, so that right angles look right."""
    frame_points(ax, np.vstack([points, [0, 0]]), room=0.64)
    ax.axhline(0, color=GREY, lw=0.6, zorder=1)
    ax.axvline(0, color=GREY, lw=0.6, zorder=1)


def corners(ax: Axes) -> Floats:
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def cut(polygon: Floats, w: Floats, b: float) -> tuple[Floats, Floats, Floats]:
    """A convex polygon cut by w·x + b = 0: its positive part, the rest, and the ends of the cut.

    There is no division by a weight, so w = 0 and vertical lines need no special case.
    """
    scores = polygon @ w + b
    positive: list[Floats] = []
    rest: list[Floats] = []
    ends: list[Floats] = []
    for i, (p, s) in enumerate(zip(polygon, scores, strict=True)):
        q, s_next = polygon[(i + 1) % len(polygon)], scores[(i + 1) % len(polygon)]
        (positive if s > 0 else rest).append(p)
        if (s > 0) != (s_next > 0):
            crossing = p + (q - p) * (s / (s - s_next))
            for part in (positive, rest, ends):
                part.append(crossing)
    shape = (-1, len(w))
    return np.reshape(positive, shape), np.reshape(rest, shape), np.reshape(ends, shape)


def band(ax: Axes, w: Floats, b: float) -> Floats:
    """The corners of the part of the picture where w·x + b is between −1 and +1."""
    return cut(cut(corners(ax), w, b + 1)[0], w, b - 1)[1]


def shade(ax: Axes, polygon: Any, colour: str, alpha: float, zorder: float = UNDER) -> None:
    """Tint a polygon, which may be empty."""
    if len(polygon):
        ax.add_artist(Polygon(polygon, color=colour, alpha=alpha, lw=0, zorder=zorder))


def regions(ax: Axes, w: Floats, b: Floats) -> Iterator[Floats]:
    """The part of the picture in which each class wins. A tie goes to the earlier class."""
    for c in range(len(w)):
        region = corners(ax)
        for other in range(len(w)):
            sign = 1 if other < c else -1
            if other != c and len(region):
                lead = sign * (w[c] - w[other]), sign * (b[c] - b[other])
                region = cut(region, *lead)[other > c]
        yield region


def draw_regions(ax: Axes, w: Floats, b: Floats) -> None:
    for region, (colour, _) in zip(regions(ax, w, b), CLASS_LOOKS, strict=False):
        if len(region):
            shade(ax, region, colour, 0.15)
            ax.add_artist(Polygon(region, fill=False, ec=INK, lw=1.2))


def draw_boundary(ax: Axes, w: Floats, b: float, **look: Any) -> None:
    """The line w·x + b = 0 from edge to edge, if it crosses the picture."""
    ends = cut(corners(ax), w, b)[2]
    if len(ends):
        ax.add_artist(Line2D(ends[:, 0], ends[:, 1], **{"color": INK, "label": "boundary", **look}))


def draw_zero_contour(ax: Axes, heights: Floats, **look: Any) -> None:
    """The boundary of any model, from its scores on `grid(ax)`."""
    xs, ys = grid(ax).T.reshape(2, GRID, GRID)
    for piece in contour_generator(xs, ys, heights.reshape(GRID, GRID)).lines(1e-12):
        ax.add_artist(Line2D(*np.asarray(piece).T, **look))


def draw_surface(ax: Axes, heights: Floats, margins: bool = False) -> None:
    """Tint the two sides of a model, from its scores on `grid(ax)`. `margins` adds f = ±1."""
    xs, ys = grid(ax).T.reshape(2, GRID, GRID)
    (left, bottom), _, (right, top), _ = corners(ax)
    whole = Rectangle((left, bottom), right - left, top - bottom)
    table, edge = heights.reshape(xs.shape), 1e-300  # a score of 0 is on the negative side
    contours: Any = contour_generator(xs, ys, table, fill_type="ChunkCombinedCode")
    for sign, levels in ((+1, (edge, np.inf)), (-1, (-np.inf, edge))):
        look: dict[str, Any] = {"color": COLOUR[sign], "alpha": TINT[sign], "lw": 0, "zorder": UNDER}
        if ((heights > 0) == (sign > 0)).all():
            ax.add_artist(whole).set(**look)
        elif (found := contours.filled(*levels))[0][0] is not None:
            ax.add_artist(PathPatch(Path(found[0][0], found[1][0]), **look))
    beyond = 1 + 1e-9  # where f is flat at ±1, its rounding errors would have contours
    for level in (edge, -beyond, beyond) if margins else (edge,):
        if pieces := [np.vstack([piece, [np.nan] * 2]) for piece in contours.lines(level)]:
            style: dict[str, Any] = {} if level == edge else {"ls": "--", "lw": 1.2}
            ax.add_artist(Line2D(*np.vstack(pieces).T, color=INK, **style))


def grid(ax: Axes) -> Floats:
    across, up = np.meshgrid(np.linspace(*ax.get_xlim(), GRID), np.linspace(*ax.get_ylim(), GRID))
    return np.column_stack([across.ravel(), up.ravel()])


def labels_around(ax: Axes, points: Floats) -> Labels:
    """Labels that will keep off these points and their numbers."""
    labels = Labels(ax)
    labels.avoid(points[:: 1 + len(points) // 400], radius=5)
    if len(points) <= MOST_NUMBERED:
        away = np.array([_outwards(point) for point in points])
        labels.avoid(points + away * np.ptp(ax.get_xlim()) / 18, radius=4)
    return labels


def _outwards(point: Any) -> Floats:
    """Where a point's number goes: away from the origin, since the arrows come from there."""
    return np.asarray(point / np.hypot(*point) if np.any(point) else [-0.7, -0.7])


def draw_half_planes(labels: Labels, w: Floats, b: float) -> None:
    """Tint each side of the boundary, and name it in a corner or at an edge where there is room."""
    frame = corners(labels.ax)
    middle, size = frame.mean(axis=0), frame[2] - frame[0]
    spots = np.vstack([frame, (frame + np.roll(frame, 1, axis=0)) / 2])
    for sign, part in zip((+1, -1), cut(frame, w, b)[:2], strict=True):
        if len(part):
            shade(labels.ax, part, COLOUR[sign], TINT[sign])
            places = []
            for spot in spots[np.argsort(-sign * (spots @ w), kind="stable")]:
                inwards = np.sign(np.round((middle - spot) / size, 3))
                room = spot + size * [0.1, 0.035] * (inwards + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]))
                if ((room @ w + b > 0) == (sign > 0)).all():
                    places.append((spot, inwards))
            labels.add(say("scene.side", sign=signed(sign)), places, backing=False)


def draw_arrow(ax: Axes, tail: Floats, tip: Floats, colour: str, thickness: float = 1.0) -> None:
    """An arrow whose point ends exactly at the tip. It needs equal axes."""
    (dx, dy), unit = tip - tail, float(np.ptp(ax.get_xlim())) / 130
    if dx or dy:
        head = min(5 * unit, 0.6 * float(np.hypot(dx, dy)))
        arrow = FancyArrow(
            *(tail[0], tail[1], dx, dy),
            width=min(unit * thickness, head / 3),
            head_length=head,
            head_width=0.75 * head,
            length_includes_head=True,
            color=colour,
            lw=0,
            zorder=3,
        )
        ax.add_artist(arrow)


def draw_visit(ax: Axes, point: Any, mistake: bool) -> None:
    """A thick ring round a mistake; a thin square round any other point being visited."""
    if mistake:
        draw_rings(ax, np.array([point]))
    else:
        ax.add_artist(Line2D(point[:1], point[1:], marker="s", ms=15, mew=1.3, mec=INK, mfc="none", zorder=4))
