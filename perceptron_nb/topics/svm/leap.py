"""Moving all the free α at once.

Where features have very different sizes, the dual is a long thin ridge, and pairs zigzag along it for
millions of steps. But with the other α held still, its peak is where all the free examples have one error,
which is a set of linear equations. We go towards that peak until some α meets 0 or C, hold that one still
too, and solve again.
"""

from typing import NamedTuple

import numpy as np

from perceptron_nb.base.points import Floats, Ints


class Leap(NamedTuple):
    rows: Ints
    alpha: Floats  # their new values
    rise: float  # of the dual
    effort: int  # about how many steps of the rule would take as long


def leap(alpha: Floats, E: Floats, K: Floats, y: Ints, C: float, most_effort: int) -> Leap | None:
    """α and E change in place."""
    rows = np.flatnonzero((alpha > 0) & (alpha < C))
    if len(rows) < 2 or _effort(len(rows)) > most_effort:
        return None
    a, errors, signs = alpha[rows], E[rows], y[rows]
    dots = K[np.ix_(rows, rows)]
    free, rise, effort = np.arange(len(rows)), 0.0, 0
    while len(free) > 1 and effort + _effort(len(free)) <= most_effort:
        among = dots[np.ix_(free, free)]
        way = _towards_peak(among, errors[free])
        slope, bend = -float(errors[free] @ way), float(way @ among @ way)
        effort += _effort(len(free))
        if not slope > 0:
            break
        change = signs[free] * way
        with np.errstate(divide="ignore"):
            room = np.where(change > 0, C - a[free], a[free]) / np.abs(change)
        first = int(room.argmin())
        length = min(slope / bend if bend > 0 else np.inf, room[first])
        a[free] = np.clip(a[free] + length * change, 0, C)
        errors += length * way @ dots[free]
        rise += length * (slope - length * bend / 2)
        if length < room[first]:
            break
        a[free[first]] = C if change[first] > 0 else 0
        free = np.flatnonzero((a > 0) & (a < C))
    if rounding(np.abs(K.diagonal()).max(), alpha.sum() + (a - alpha[rows]).sum()) > 0.1:
        return None  # it would only be following the noise in the errors
    E += (signs * (a - alpha[rows])) @ K[rows]
    alpha[rows] = a
    return Leap(rows, a, rise, effort)


def rounding(largest_k: float, total_alpha: float) -> float:
    """About how far out a score can be, since its terms α y k each keep only 16 digits."""
    return float(2.0**-52 * largest_k * total_alpha)


def _effort(unknowns: int) -> int:
    return 1 + unknowns**2 // 200 + unknowns**3 // 20_000


def _towards_peak(K: Floats, E: Floats) -> Floats:
    """The changes in y α, which add up to 0. Where the dual has no peak, they lead a long way uphill."""
    size = len(E)
    scale = float(np.abs(K).max()) or 1.0
    equations = np.ones((size + 1, size + 1))
    equations[:size, :size] = K / scale + 1e-13 * np.eye(size)
    equations[size, size] = 0
    way = np.linalg.solve(equations, np.append(E.mean() - E, 0))[:size] / scale
    return np.asarray(way - way.mean())
