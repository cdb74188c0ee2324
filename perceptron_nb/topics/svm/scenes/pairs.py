"""SMO, pair by pair."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import offset_copy

from perceptron_nb.base.markup import paragraphs
from perceptron_nb.base.messages import html
from perceptron_nb.base.notation import number, rounded, signed
from perceptron_nb.base.points import Floats
from perceptron_nb.stage import plane
from perceptron_nb.stage.labels import Labels, write
from perceptron_nb.stage.run_scene import RunScene
from perceptron_nb.stage.scene import Panel
from perceptron_nb.stage.side_chart import count_frame, mark_progress
from perceptron_nb.stage.style import GREEN, GREY, INK, ORANGE, PAPER
from perceptron_nb.topics.kernels.scenes.model_view import ModelView
from perceptron_nb.topics.svm.run import Move, SMORun, SMOStep


class SMOScene(RunScene[SMORun]):
    panels = (Panel(420, 430), Panel(200, 200, aside=True), Panel(190, 160, aside=True))

    def __init__(self, run: SMORun) -> None:
        super().__init__(run)
        self.view = ModelView(run)
        duals = run.duals()
        self.rises = np.diff(duals)
        self.progress = np.linspace(0, 1, len(duals)), duals / (duals[-1] or 1)  # as shares of their ends
        self.backdrop = self.view.backdrop and ("smo", self.view.backdrop)

    def still(self, ax: Any) -> None:
        self.view.still(ax[0])
        ax[1].set(xlim=(-0.25, 1.25), ylim=(-0.25, 1.25), aspect="equal", xlabel="α₁", ylabel="α₂")
        ax[1].set_xticks([0, 1], ["0", "C"])
        ax[1].set_yticks([0, 1], ["0", "C"])
        ax[1].xaxis.labelpad = ax[1].yaxis.labelpad = -10
        ax[1].add_artist(Rectangle((0, 0), 1, 1, fill=False, ec=GREY, lw=1.5))
        count_frame(ax[2], "svm.dual")

    def marks(self, ax: Any) -> None:
        steps = np.unique(np.linspace(0, self.last, 200).astype(int))
        ax[2].plot(*(shares[steps] for shares in self.progress), color=GREEN)
        write(ax[2], f"{self.last:,}", (1, -0.1), (0, -1), size=11)

    def step(self, ax: Any, k: int) -> None:
        step = self.run[k]
        places = self.view.draw(ax[0], step.alpha, step.b, margins=True)
        draw_violators(ax[0], places[step.violators])
        if step.pair and step.move:
            plane.draw_rings(ax[0], places[list(step.pair)])
            _name_pair(ax[0], places, step.pair)
            _draw_move(ax[1], step.move, int(np.prod(self.run.examples.signs[list(step.pair)])), self.run.C)
        mark_progress(ax[2], *(shares[k] for shares in self.progress))

    def caption(self, k: int) -> str:
        step = self.run[k]
        counts = {"count": np.count_nonzero(step.alpha), "broken": len(step.violators)}
        state = html("svm.state", dual=number(step.dual), b=rounded(round(step.b, 9)), **counts)
        rise = html("svm.rise", rise=rounded(self.rises[k - 1])) if k else ""
        return paragraphs(*self.move_lines(step), state, rise)

    def move_lines(self, step: SMOStep) -> list[Markup]:
        if leap := self.run.leaps.get(step.k):
            return [html("svm.leap", count=len(leap.rows))]
        if not (step.pair and (move := step.move)):
            return [html("svm.smo_start")]
        y1, y2 = map(signed, self.run.examples.signs[list(step.pair)])
        slope = {"gap": rounded(move.error_gap), "eta": rounded(move.eta)}
        peak = {"peak": rounded(move.unclipped)} if move.eta > 0 else {}
        bounds = {"low": rounded(move.low), "high": rounded(move.high)}
        landing = "svm.inside" if peak and move.low <= move.unclipped <= move.high else "svm.clipped"
        return [
            html("svm.pair", y1=y1, y2=y2, a1=rounded(move.old[0]), a2=rounded(move.old[1])),
            html("svm.peak" if peak else "svm.no_peak", **slope, **peak),
            html(landing, a1=rounded(move.new[0]), a2=rounded(move.new[1]), **bounds),
        ]


def draw_violators(ax: Axes, places: Floats) -> None:
    """A × at each one's shoulder, so that its shape still shows."""
    shoulder = offset_copy(ax.transData, ax.get_figure(root=True), 6, 6, units="points")
    ax.add_artist(Line2D(*places[:300].T, ls="", marker="x", ms=5, mew=1.3, color=INK, transform=shoulder))


def _name_pair(ax: Axes, places: Floats, pair: tuple[int, int]) -> None:
    """Each name goes just outside its ring, on a side where it hides no point."""
    labels = Labels(ax)
    labels.avoid(places[:: 1 + len(places) // 400], radius=5)
    ring = 0.03 * np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    sides = [np.array([np.cos(angle), np.sin(angle)]) for angle in np.radians(range(90, 450, 45))]
    for row, name in zip(pair, "①②", strict=True):
        labels.add(name, [(places[row] + ring * side, side) for side in sides], backing=False, size=15)


def _draw_move(ax: Axes, move: Move, product: int, C: float) -> None:
    """The pair's segment in the box, from where it was (○) to where it goes (●), and the peak (☆)."""

    def point(a2: float) -> Any:
        return np.array([move.old[0] + product * (move.old[1] - a2), a2]) / C

    ax.plot(*np.c_[point(-C), point(2 * C)], color=GREY, lw=1, ls=":")
    ax.plot(*np.c_[point(move.low), point(move.high)], color=GREEN, lw=3)
    for name, a2, side in (("L", move.low, -1), ("H", move.high, +1)):
        # Beside the segment, and leaning apart, so that they are clear of each other when it is short.
        write(ax, name, point(a2), (product * (1 - side), 1 + side), gap=9, backing=True)
    if move.eta > 0:
        peak = np.clip(move.unclipped, move.low - 0.18 * C, move.high + 0.18 * C)  # a far peak stays in view
        ax.plot(*point(peak), marker="*", ms=17, mec=INK, mew=0.7, mfc=ORANGE)
    for a2, fill in ((move.old[1], PAPER), (move.new[1], INK)):
        ax.plot(*point(a2), marker="o", ms=6.5, mec=INK, mfc=fill)
