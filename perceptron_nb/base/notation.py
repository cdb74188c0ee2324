"""Numbers and names as they are written in sentences and pictures."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

MOST_ENTRIES = 6


def number(value: float) -> str:
    """Six significant digits (all of a large whole part), with a real minus sign."""
    text = f"{value:.0f}" if 1e5 <= abs(value) < 1e12 else f"{value + 0.0:.6g}"
    return text.replace("-", "−")


def factor(value: float) -> str:
    """A number to multiply by: in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def products(a: Sequence[float] | Any, b: Sequence[float] | Any) -> str:
    """A dot product, written out."""
    return " + ".join(f"{factor(p)}×{factor(q)}" for p, q in zip(a, b, strict=True))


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


def listed(items: Iterable[object], most: int = 12) -> str:
    """Items with commas between them, cut short if there are many."""
    first = [str(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most]) + (", …" if len(first) > most else "")


def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%").replace("-", "−")


def rounded(value: float) -> str:
    """About three significant digits, for a measure that nobody will add up by hand."""
    return f"{value:,.0f}".replace("-", "−") if abs(value) >= 100 else number(float(f"{value:.3g}"))
