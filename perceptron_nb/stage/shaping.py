"""Thai in matplotlib 3.10, which Colab has. It puts a tone mark on top of a vowel, so that ที่นี่ reads ทีนี.

Here HarfBuzz chooses and places the marks, as it does inside later releases. The text is drawn as outlines.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

_MARK = re.compile("[\u0e31\u0e33-\u0e3a\u0e47-\u0e4e]")  # Thai letters that go above or below another


class _Pen:
    """It collects glyphs' outlines as one matplotlib path."""

    def __init__(self) -> None:
        self.vertices: list[Any] = []
        self.codes: list[Any] = []
        self.origin, self.scale = np.zeros(2), 1.0

    def _add(self, code: Any, *points: tuple[float, float]) -> None:
        self.vertices += [self.origin + self.scale * np.array(point) for point in points]
        self.codes += [code] * len(points)

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add(Path.MOVETO, point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add(Path.LINETO, point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._add(Path.CURVE3, *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add(Path.CURVE4, *points)

    def closePath(self) -> None:
        self._add(Path.CLOSEPOLY, (0, 0))


def outlines(text: str, look: FontProperties) -> tuple[list[Any], list[Any]]:
    """Vertices and codes, at the size at which `TextToPath` gives them."""
    import uharfbuzz

    fonts = [_font(family, look.get_weight(), look.get_style()) for family in look.get_family()]
    pen, across = _Pen(), 0.0

    def font_of(letter: str) -> Any:
        return next((font for font in fonts if font.get_nominal_glyph(ord(letter))), fonts[0])

    for font, letters in groupby(text, font_of):
        run = uharfbuzz.Buffer()
        run.add_str("".join(letters))
        run.guess_segment_properties()
        run.script = "Thai"  # a guess would go by the first letter, which may be Latin
        uharfbuzz.shape(font, run)
        pen.scale = TextToPath.FONT_SCALE / font.face.upem
        for glyph, place in zip(run.glyph_infos, run.glyph_positions, strict=True):
            pen.origin = np.array([across + pen.scale * place.x_offset, pen.scale * place.y_offset])
            font.draw_glyph_with_pen(glyph.codepoint, pen)
            across += pen.scale * place.x_advance
    return pen.vertices, pen.codes


@cache
def _font(family: str, weight: Any, style: Any) -> Any:
    import uharfbuzz

    path = findfont(FontProperties(family=[family], weight=weight, style=style))
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path))))


@lru_cache(1000)
def _top(text: str, look: FontProperties) -> float:
    """How far the text rises above its baseline, in points."""
    heights = (y for _, y in outlines(text, look)[0])
    return float(max(heights) * look.get_size_in_points() / TextToPath.FONT_SCALE)


@contextmanager
def thai_shaped() -> Iterator[None]:
    """While this lasts, text with Thai marks is drawn right, whichever matplotlib is there."""
    if mpl.__version_info__ >= (3, 11):
        yield
        return
    from unittest.mock import patch

    measuring = "_get_text_metrics_with_cache"
    plain_size = getattr(mpl.text, measuring)
    plain_path, plain_effects = TextToPath.get_text_path, Text.get_path_effects

    def size(renderer: Any, text: str, look: FontProperties, ismath: Any, dpi: float) -> Any:
        width, height, descent = plain_size(renderer, text, look, ismath, dpi)
        if _MARK.search(text) and not ismath:
            descent = max(descent, plain_size(renderer, "lp", look, False, dpi)[2])  # as any line has
            height = descent + renderer.points_to_pixels(_top(text, look.copy()))
        return width, height, descent

    def path(self: TextToPath, look: FontProperties, text: str, ismath: Any = False) -> Any:
        if _MARK.search(text) and not ismath:
            return outlines(text, look)
        return plain_path(self, look, text, ismath)

    def effects(label: Text) -> Any:
        """Any effect has a text drawn as outlines. The stage's own SVG leaves it to the browser."""
        as_outlines = _MARK.search(label.get_text()) and mpl.rcParams["svg.fonttype"] == "path"
        return plain_effects(label) or ([Normal()] if as_outlines else [])

    with (
        patch.object(mpl.text, measuring, size),
        patch.object(TextToPath, "get_text_path", path),
        patch.object(Text, "get_path_effects", effects),
    ):
        yield


def keep_shaped(ax: Any) -> None:
    """For a caller's own axes, which are drawn later."""
    if mpl.__version_info__ < (3, 11):
        ax.draw = thai_shaped()(ax.draw)
