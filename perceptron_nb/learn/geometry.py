"""Lines and planes, written as w·x + b = 0."""

import math
from typing import Any

import numpy as np

from perceptron_nb.learn.points import Floats
from perceptron_nb.messages import InputError


def as_plane(w: Any, b: Any, width: int | None = None) -> tuple[Floats, float]:
    """A checked copy of w and b."""
    try:
        normal, offset = np.asarray_chkfinite(w, dtype=float), np.asarray_chkfinite(b, dtype=float).item()
    except (TypeError, ValueError):
        raise InputError("input.plane") from None
    if normal.ndim != 1 or not len(normal):
        raise InputError("input.plane")
    if width not in (None, len(normal)):
        raise InputError("input.plane_width", needed=width, given=len(normal))
    return normal.copy(), offset


def hesse_form(w: Any, b: float = 0.0) -> tuple[Floats, float]:
    """The plane w·x + b = 0 as (w/‖w‖, b/‖w‖), whose score for a point is its signed distance.

    >>> normal, offset = hesse_form([3, 4], -10)
    >>> normal.tolist(), offset
    ([0.6, 0.8], -2.0)
    """
    normal, offset = as_plane(w, b)
    length = math.hypot(*normal)
    if length == 0:
        raise InputError("input.zero_normal")
    return normal / length, offset / length
