"""The picture beside a training function that went wrong."""

from typing import Any

from perceptron_nb.base.examples import Examples
from perceptron_nb.base.messages import say
from perceptron_nb.base.points import Floats
from perceptron_nb.stage import plane
from perceptron_nb.stage.plot import Plot
from perceptron_nb.stage.scene import Panel
from perceptron_nb.stage.style import GREEN


class TwoLines(Plot):
    """The boundary that was expected, dashed, with the one that a student's function gave."""

    def __init__(
        self, examples: Examples, expected: tuple[Floats, float], actual: tuple[Floats, float]
    ) -> None:
        super().__init__(examples, actual, model=None)
        self.expected, self.panels = expected, (Panel(340, 350),)

    def still(self, ax: Any) -> None:
        super().still(ax)
        plane.draw_boundary(ax, *self.expected, color=GREEN, ls="--", lw=3)
        ax.set_xlabel(f"x₁\n{say('hw.two_lines')}")
