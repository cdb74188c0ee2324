"""Numbers and names as they are written in sentences and pictures."""

from collections.abc import Sequence
from typing import Any

MOST_ENTRIES = 6


def number(value: float) -> str:
    """Six significant digits (all of a large whole part), with a real minus sign."""
    text = f"{value:.0f}" if 1e5 <= abs(value) < 1e12 else f"{value + 0.0:.6g}"
    return text.replace("-", "−")


def factor(value: float) -> str:
    """A number to multiply by: in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def vector(values: Sequence[float] | Any) -> str:
    """A vector in brackets, cut short if it is long."""
    more = ", …" if len(values) > MOST_ENTRIES else ""
    return f"({', '.join(map(number, values[:MOST_ENTRIES]))}{more})"


def signed(sign: int) -> str:
    """+1 or −1."""
    return "+1" if sign > 0 else "−1"


def brief(name: object, width: int = 30) -> str:
    """A user's label or column name on one short line."""
    text = " ".join(str(name).split())
    return text if len(text) <= width else text[: width - 1] + "…"
