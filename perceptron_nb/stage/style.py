"""One look per meaning: colours, markers and the font."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import fontpkg_sarabun
import matplotlib as mpl
from cycler import cycler
from matplotlib.font_manager import fontManager

from perceptron_nb.stage.shaping import thai_shaped

# On the stage, black and white become the theme's text and background colours.
INK, PAPER, GREY = "#000000", "#ffffff", "#888888"
BLUE, VERMILION, GREEN, PINK, ORANGE = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"

COLOUR = {+1: BLUE, -1: VERMILION}
MARKER = {+1: "^", -1: "o"}
CLASS_LOOKS = list(zip((VERMILION, BLUE, GREEN, PINK, ORANGE), "o^sDv", strict=True))  # for three or more
MODELS: dict[str, dict[str, Any]] = {
    "perceptron": {"color": INK, "ls": "-"},
    "pocket": {"color": ORANGE, "ls": (0, (4, 1))},
    "averaged": {"color": GREEN, "ls": "-"},
    "voted": {"color": PINK, "ls": (0, (1, 0.6))},
}
UNDER = 0.5  # the zorder of shading; the stage puts anything below 1 under the still picture
STEP_COLOURS = cycler(color=[VERMILION, GREEN, PINK, ORANGE, BLUE])

FONT = fontpkg_sarabun.ROOT / "files" / "Sarabun-Regular.ttf"
for _file in (FONT, FONT.with_name("Sarabun-Bold.ttf")):
    fontManager.addfont(_file)

FAMILIES = ["Sarabun", "DejaVu Sans"]  # DejaVu has the Greek letters and the arrows
_SETTINGS: dict[Any, Any] = {
    **{key: value for key, value in mpl.rcParamsDefault.items() if not key.startswith(("backend", "inter"))},
    "font.family": FAMILIES,
    "font.size": 12,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "axes.prop_cycle": cycler(color=[BLUE, VERMILION, GREEN, PINK, ORANGE]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.limits": (-4, 7),
    "lines.linewidth": 2,
    "legend.frameon": False,
    "svg.hashsalt": "pn",
}


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in the course's style, whatever the notebook has done to matplotlib's settings."""
    with mpl.rc_context(_SETTINGS), thai_shaped():
        yield
