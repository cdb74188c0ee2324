"""A scene turned into pictures: a still layer drawn once, and small SVG overlays for each step."""

import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, TypedDict

import matplotlib as mpl
import numpy as np
from markupsafe import escape
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from PIL import Image

from perceptron_nb.base.messages import InputError, language, speaking
from perceptron_nb.stage.scene import Scene
from perceptron_nb.stage.style import BLUE, INK, PAPER, STEP_COLOURS, course_style

PIXELS_PER_INCH = 96
POINTS_PER_INCH = 72
MOST_VECTOR_POINTS = 300  # a browser repaints more than this faster as one image
ID_PREFIX = "\ue000"  # each view puts its own prefix here, as ids are shared by the whole page
THEMED = {INK: "currentColor", PAPER: "var(--pn-paper)", BLUE.lower(): "var(--pn-blue)"}


class Frame(TypedDict):
    """All that the stage needs to show step k."""

    k: int
    under: list[str]  # SVG, one for each panel
    over: list[str]
    caption: str  # HTML
    stop: int | None  # where the jump button leads


@dataclass
class _Marks:
    """Whose marks are on a set of figures just now."""

    scene: Scene | None = None
    artists: list[list[Artist]] = field(default_factory=list)


class Film:
    """The figures of one scene, ready to show any step."""

    def __init__(self, scene: Scene, earlier: "Film | None" = None, live: bool = True) -> None:
        """It shares the figures of an `earlier` film with the same backdrop. Only a `live` one has layers."""
        if not isinstance(scene.last, Integral) or scene.last < 0:
            raise InputError("input.scene_last", given=scene.last)
        self.scene: Scene = scene
        self.language: str = language()
        if earlier and (scene.backdrop is None or scene.backdrop != earlier.scene.backdrop):
            earlier = None
        alike = earlier and type(earlier.scene) is type(scene)
        self.longest: list[str] = earlier.longest if earlier and alike else self._longest_captions()
        with self._drawing():
            if earlier:
                self.figures: list[Figure] = earlier.figures
                self.axes: list[Axes] = earlier.axes
                self.backdrop: list[str] = earlier.backdrop
                self._marks: _Marks = earlier._marks
            else:
                self.figures = [_figure(panel.width, panel.height) for panel in scene.panels]
                self.axes = [figure.add_subplot() for figure in self.figures]
                scene.still(as_given(self.axes))
                self._fix_limits()
                self._fix_layout()
                for ax in self.axes:
                    _rasterise_crowds(ax)
                self.backdrop = [_whole_svg(ax) if live else "" for ax in self.axes]
                self._marks = _Marks()
            marks = zip(self.backdrop, self._put_marks(), strict=True)
            self.still_layers: list[str] = [svg + _svg(artists) for svg, artists in marks]

    def _put_marks(self) -> list[list[Artist]]:
        """This scene's marks, in place of those of any other that shares the figures."""
        marks = self._marks
        if marks.scene is not self.scene:
            for artist in (a for artists in marks.artists for a in artists if a.axes):
                artist.remove()
            before = {artist for ax in self.axes for artist in ax.get_children()}
            try:
                self.scene.marks(as_given(self.axes))
            finally:
                marks.scene = self.scene
                marks.artists = [[a for a in ax.get_children() if a not in before] for ax in self.axes]
        return marks.artists

    def frame(self, k: int) -> Frame:
        """Step k as overlays for the still layer."""
        with self._drawing(), step_drawn(self.scene, self.axes, k) as moving, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser has fonts for emoji
            under = [_svg([a for a in artists if a.get_zorder() < 1]) for artists in moving]
            over = [_svg([a for a in artists if a.get_zorder() >= 1]) for artists in moving]
        stops = self.scene.stops
        later = bisect_right(stops, k)
        stop = int(stops[later]) if later < len(stops) else None
        return Frame(k=k, under=under, over=over, caption=self.caption(k), stop=stop)

    def caption(self, k: int) -> str:
        with speaking(self.language):
            return str(escape(self.scene.caption(k)))

    def _longest_captions(self) -> list[str]:
        """The longest of a sample of captions. The stage keeps room for them, so the page never jumps."""
        stops = self.scene.stops
        first = min(1, self.scene.last)  # it often has more to explain
        sample = {first, *self._sample(5), *map(int, stops[:4]), *map(int, stops[-2:])}
        return sorted(map(self.caption, sorted(sample)), key=len)[-4:]

    def opening(self, frames: Sequence[Frame]) -> dict[str, Any]:
        """All that the stage needs to open on the first of these frames."""
        layers = zip(self.scene.panels, self.still_layers, strict=True)
        panels = [{**panel._asdict(), "still": svg} for panel, svg in layers]
        last = int(self.scene.last)
        return {"panels": panels, "frames": frames, "last": last, "longest": self.longest, "choice": ""}

    def plot_area(self) -> dict[str, list[float]]:
        """Where the first panel's axes are, as shares of its width and height, and their limits."""
        ax = self.axes[0]
        box, limits = ax.get_position().bounds, _limits([ax])[0]
        return {"box": list(map(float, box)), "limits": list(map(float, limits))}

    def png(self, k: int, scale: float = 1.5) -> tuple[bytes, int, int]:
        """Step k and its size in CSS pixels: the main panels in a row, then a column of asides."""
        main: list[Image.Image] = []
        side: list[Image.Image] = []
        with self._drawing():
            self._put_marks()
        with speaking(self.language), course_style(), step_drawn(self.scene, self.axes, k):
            for figure, panel in zip(self.figures, self.scene.panels, strict=True):
                figure.set_dpi(PIXELS_PER_INCH * scale)
                canvas = FigureCanvasAgg(figure)
                canvas.draw()
                (side if panel.aside else main).append(Image.fromarray(np.asarray(canvas.buffer_rgba())))
                figure.set_dpi(POINTS_PER_INCH)
        sheet = _in_columns([*([picture] for picture in main), side])
        data = io.BytesIO()
        sheet.save(data, format="png", compress_level=3)
        return data.getvalue(), round(sheet.width / scale), round(sheet.height / scale)

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        with speaking(self.language), course_style():
            mpl.rcParams["svg.fonttype"] = "none"  # the browser shapes the text, and frames stay small
            yield

    def _sample(self, count: int) -> list[int]:
        return sorted({round(k) for k in np.linspace(0, self.scene.last, count)})

    def _fix_limits(self) -> None:
        """Axes must stay still. Where the scene sets no limits, fit them to a sample of its steps."""
        if any(ax.get_autoscalex_on() or ax.get_autoscaley_on() for ax in self.axes):
            for k in self._sample(40):
                with step_drawn(self.scene, self.axes, k, strict=False):
                    _limits(self.axes)  # reading them applies the autoscaling
        for ax in self.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())

    def _fix_layout(self) -> None:
        with step_drawn(self.scene, self.axes, 0) as moving:
            for artist in (a for ax, artists in zip(self.axes, moving, strict=True) for a in artists):
                artist.set_in_layout(any(artist is ax.title for ax in self.axes))
            for figure in self.figures:
                engine = figure.get_layout_engine()
                if engine:
                    engine.execute(figure)
                figure.set_layout_engine(None)
        for ax in self.axes:
            ax.apply_aspect()


def as_given(axes: list[Axes]) -> Any:
    """A scene with one panel gets its Axes, and one with more gets a list."""
    return axes[0] if len(axes) == 1 else axes


@contextmanager
def step_drawn(scene: Scene, axes: list[Axes], k: int, strict: bool = True) -> Iterator[list[list[Artist]]]:
    """Draw step k, give its artists for each panel, and take them away again."""
    limits, titles = _limits(axes) if strict else None, [ax.get_title() for ax in axes]
    still = {artist for ax in axes for artist in ax.get_children()}
    marks = [a for ax in axes for a in (*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images)]
    for mark in marks:
        mark.stale = False
    for ax in axes:
        ax.set_prop_cycle(STEP_COLOURS)  # or colours would depend on which steps came before
    try:
        scene.step(as_given(axes), k)
        if strict and (_limits(axes) != limits or any(mark.stale for mark in marks)):
            raise InputError("input.scene_moved")
        yield [[a for a in ax.get_children() if a not in still or a is ax.title] for ax in axes]
    finally:
        for ax, title in zip(axes, titles, strict=True):
            for artist in ax.get_children():
                if artist not in still:
                    artist.remove()
            ax.containers[:] = [c for c in ax.containers if still.issuperset(c.get_children())]
            ax.title.set_text(title)


def _in_columns(columns: Sequence[Sequence[Image.Image]]) -> Image.Image:
    widths = [max((picture.width for picture in column), default=0) for column in columns]
    heights = [sum(picture.height for picture in column) for column in columns]
    sheet = Image.new("RGB", (sum(widths), max(heights)), PAPER)
    left = 0
    for column, width in zip(columns, widths, strict=True):
        top = 0
        for picture in column:
            sheet.paste(picture, (left, top))
            top += picture.height
        left += width
    return sheet


def _figure(width: int, height: int) -> Figure:
    size = width / PIXELS_PER_INCH, height / PIXELS_PER_INCH
    figure = Figure(figsize=size, dpi=POINTS_PER_INCH, layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def _limits(axes: Sequence[Axes]) -> list[tuple[float, ...]]:
    return [(*ax.get_xlim(), *ax.get_ylim()) for ax in axes]


def _rasterise_crowds(ax: Axes) -> None:
    for collection in ax.collections:
        collection.set_rasterized(np.shape(collection.get_offsets())[0] > MOST_VECTOR_POINTS)
    for line in ax.lines:
        line.set_rasterized(line.get_marker() != "None" and np.size(line.get_xdata()) > MOST_VECTOR_POINTS)


def _whole_svg(ax: Axes) -> str:
    title, text, figure = ax.get_title(), io.StringIO(), ax.get_figure(root=True)
    assert figure is not None
    ax.title.set_text("")  # a title belongs to the step, which may change it
    figure.savefig(text, format="svg", dpi=2 * PIXELS_PER_INCH, transparent=True)
    ax.title.set_text(title)
    return _for_the_page(text.getvalue())


def _svg(artists: list[Artist]) -> str:
    """Only these artists, straight through the SVG renderer: no axes, ticks or layout."""
    figure = artists[0].get_figure(root=True) if artists else None
    if figure is None:
        return ""
    text = io.StringIO()
    renderer = RendererSVG(
        *figure.bbox.size, text, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    for artist in sorted(artists, key=Artist.get_zorder):
        artist.draw(renderer)
    renderer.finalize()
    return _for_the_page(text.getvalue())


def _for_the_page(svg: str) -> str:
    """The inside of a matplotlib SVG, made to share a page with others and to follow its theme."""
    body = svg[svg.index("</defs>") + len("</defs>") : svg.rindex("</svg>")]  # after the global style

    def adapt(tag: re.Match[str]) -> str:
        text = re.sub(r'( id="|url\(#|href="#)', rf"\1{ID_PREFIX}", tag[0])
        for colour, themed in THEMED.items():
            text = text.replace(colour, themed)
        return text

    return re.sub(r"<[^>]+>", adapt, re.sub(r">\s*\n\s*<", "><", body.strip()))
