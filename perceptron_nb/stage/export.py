"""A stage as the bytes of a file: one step as a picture, or its steps as a GIF."""

import copy
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError, say, speaking
from perceptron_nb.stage.film import PIXELS_PER_INCH, Film, as_given, step_drawn
from perceptron_nb.stage.lettering import Lettering
from perceptron_nb.stage.scene import Panel, Scene
from perceptron_nb.stage.style import course_style

STILL = (".png", ".svg", ".pdf")
MOST_IN_GIF = 120
GIF_SCALE = 1.5
MARGIN, SIDE_WIDTH = 12, 460  # CSS pixels


def chosen_steps(scene: Scene, most: int, start: int = 0) -> list[int]:
    """Every step that fits, or else a third each: in a row from `start`, stops, and an even spread."""
    if scene.last < most:
        return list(range(scene.last + 1))
    third, stops = most // 3, scene.stops
    some_stops = [int(stops[i]) for i in np.linspace(0, len(stops) - 1, min(third, len(stops))).astype(int)]
    spread = np.linspace(0, scene.last, most - third - len(some_stops)).round().astype(int).tolist()
    return sorted({*range(start, min(start + third, scene.last)), *some_stops, *spread})


@dataclass(frozen=True)
class Surroundings:
    """What a stage shows round its scene."""

    settings: str = ""  # the controls' values, as HTML
    notes: str = ""  # HTML
    plain: bool = False  # it hides the rule and the side panels


class Sheet:
    """A stage on one figure, as on screen: the panels, and beside them the caption and the asides."""

    def __init__(self, film: Film, steps: Sequence[int], round_it: Surroundings) -> None:
        self.film, self.round_it = film, round_it
        self.scene = scene = copy.copy(film.scene)  # still() may keep hold of the axes that it is given
        asides = [panel for panel in scene.panels if panel.aside and not round_it.plain]
        main = [panel for panel in scene.panels if not panel.aside]
        self.side_left = MARGIN + sum(panel.width for panel in main) + MARGIN
        self.side_width = max([SIDE_WIDTH, *(panel.width for panel in asides)])
        self.captions = {k: self._caption(k) for k in steps}
        caption_height = max(caption.height for caption in self.captions.values())
        self.width = self.side_left + (self.side_width + MARGIN if caption_height or asides else 0)
        self.top = MARGIN + max(self._heading(k).height for k in (steps[0], steps[-1]))
        beside = _flowed(asides, self.side_left, self.top + caption_height, self.side_width)
        in_a_row = _flowed(main, MARGIN, self.top, self.side_left)
        lowest = (
            top + panel.height for panel, (_, top) in zip(main + asides, in_a_row + beside, strict=True)
        )
        self.height = max(self.top + caption_height, *lowest) + MARGIN
        places = [(beside or [(0, 0)]).pop(0) if panel.aside else in_a_row.pop(0) for panel in scene.panels]
        self.figure = Figure((self.width / PIXELS_PER_INCH, self.height / PIXELS_PER_INCH))
        self.page = (
            Affine2D().scale(1 / self.width, -1 / self.height).translate(0, 1) + self.figure.transFigure
        )
        self.axes = self._draw_panels(places)
        self.edges = [
            TransformedBbox(Bbox.from_bounds(left, top + panel.height, panel.width, -panel.height), self.page)
            for panel, (left, top) in zip(scene.panels, places, strict=True)
        ]

    def content(self, k: int, kind: str, scale: float) -> bytes:
        words = self._heading(k).artists(MARGIN, MARGIN, self.page)
        words += self.captions[k].artists(self.side_left, self.top, self.page)
        for artist in words:
            self.figure.add_artist(artist)
        with step_drawn(self.scene, self.axes, k, strict=False) as moving:
            for artists, edge in zip(moving, self.edges, strict=True):
                for patch in (a for a in artists if isinstance(a, Patch) and not a.get_clip_on()):
                    patch.set_clip_path(None)
                    patch.set(clip_on=True, clip_box=edge)  # or a chart's cover would hide its neighbour
            self.figure.savefig(content := io.BytesIO(), format=kind, dpi=scale * PIXELS_PER_INCH)
        for artist in words:
            artist.remove()
        return content.getvalue()

    def _caption(self, k: int) -> Lettering:
        return Lettering(
            self.film.caption(k), self.side_width, without="pn-rule" if self.round_it.plain else ""
        )

    def _heading(self, k: int) -> Lettering:
        scene = self.scene
        step = f"<b>{say('stage.step')} {k:,} / {scene.last:,}</b>" if scene.last and not scene.dial() else ""
        line = " · ".join(filter(None, [step, self.round_it.settings]))
        return Lettering(f"<p>{line}</p>{self.round_it.notes}", self.width - 2 * MARGIN)

    def _draw_panels(self, places: Sequence[tuple[float, float]]) -> list[Axes]:
        """Each plot has the place in its panel that it has on screen."""
        axes = [self.figure.add_axes((0, 0, 1, 1)) for _ in places]
        self.scene.still(as_given(axes))
        for ax, live, panel, (left, top) in zip(axes, self.film.axes, self.scene.panels, places, strict=True):
            x, y, wide, tall = live.get_position().bounds
            bottom = self.height - top - panel.height
            corner = (left + x * panel.width) / self.width, (bottom + y * panel.height) / self.height
            ax.set_position((*corner, wide * panel.width / self.width, tall * panel.height / self.height))
            ax.set(
                xlim=live.get_xlim(), ylim=live.get_ylim(), visible=not (panel.aside and self.round_it.plain)
            )
        self.scene.marks(as_given(axes))
        return axes


def _flowed(panels: Sequence[Panel], left: float, top: float, width: float) -> list[tuple[float, float]]:
    """Each one's top left corner, in as many rows as they need."""
    corners, used, tallest = [], 0, 0
    for panel in panels:
        if used + panel.width > width:
            top, used, tallest = top + tallest, 0, 0
        corners.append((left + used, top))
        used, tallest = used + panel.width, max(tallest, panel.height)
    return corners


def save(path: str | Path, formats: Sequence[str], content_as: Callable[[str], bytes]) -> None:
    """Write the kind of file that the path's ending names."""
    kind = Path(path).suffix.lower()
    if kind not in formats:
        raise InputError("input.format", given=Path(path).name, formats=", ".join(formats))
    content = content_as(kind)
    try:
        write_whole(Path(path).expanduser(), content)
    except OSError as error:
        raise InputError("stage.not_saved", path=path, reason=error.strerror) from None


def picture(film: Film, k: int, kind: str, round_it: Surroundings) -> bytes:
    """Step k as "png", "svg" or "pdf"."""
    with _drawing(film):
        return Sheet(film, [k], round_it).content(k, kind, scale=2)


def animation(film: Film, round_it: Surroundings) -> bytes:
    """Its heading shows when a step was skipped. It pauses, then repeats."""
    steps, frames = chosen_steps(film.scene, MOST_IN_GIF), []
    with _drawing(film):
        sheet = Sheet(film, steps, round_it)
        for k in steps:
            drawn = Image.open(io.BytesIO(sheet.content(k, "tiff", GIF_SCALE))).convert(
                "RGB"
            )  # not compressed
            frames.append(drawn.quantize(method=Image.Quantize.MAXCOVERAGE))
    pauses = [800 if len(steps) <= 50 else 250] * (len(steps) - 1) + [3000]
    frames[0].save(
        content := io.BytesIO(), "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return content.getvalue()


@contextmanager
def _drawing(film: Film) -> Iterator[None]:
    with speaking(film.language), course_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # such as an emoji in a student's text
        mpl.rcParams["text.hinting"] = "no_hinting"  # so that words are as wide as they were measured to be
        yield
