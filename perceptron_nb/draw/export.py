"""One step of a scene as a file."""

import copy
from pathlib import Path

from matplotlib.figure import Figure

from perceptron_nb.draw.film import PIXELS_PER_INCH, Film
from perceptron_nb.draw.style import STEP_COLOURS, course_style
from perceptron_nb.messages import InputError, speaking

FORMATS = (".png", ".svg", ".pdf")


def save_step(film: Film, k: int, path: Path) -> None:
    """Draw every panel of step k on one figure, and save it in the format that the name gives."""
    if path.suffix.lower() not in FORMATS:
        raise InputError("input.format", given=path.name, formats=", ".join(FORMATS))
    scene = copy.copy(film.scene)  # still() may keep hold of the axes that it is given
    widths, height = [panel.width for panel in scene.panels], max(panel.height for panel in scene.panels)
    with speaking(film.language), course_style():
        figure = Figure((sum(widths) / PIXELS_PER_INCH, height / PIXELS_PER_INCH), layout="constrained")
        axes = list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])
        ax = axes if len(axes) > 1 else axes[0]
        scene.still(ax)
        for new, live in zip(axes, film.axes, strict=True):
            new.set(xlim=live.get_xlim(), ylim=live.get_ylim(), prop_cycle=STEP_COLOURS)
            new.set_box_aspect(live.bbox.height / live.bbox.width)
        scene.marks(ax)
        scene.step(ax, k)
        figure.savefig(path, dpi=2 * PIXELS_PER_INCH)
