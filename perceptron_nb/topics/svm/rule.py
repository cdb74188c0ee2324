"""SMO (Platt 1998): the SVM, solved two α at a time. Pairs are chosen as in Fan, Chen and Lin 2005.

y has the labels, each +1 or −1. K[i] is a row of the kernel's values, and `k_own[i]` is k(x⁽ⁱ⁾, x⁽ⁱ⁾).
E holds every example's error, f(x) − y. We leave b out of it, since b cancels in E₁ − E₂.
`conditions.py` finds b at the end, and has the dual and the KKT table.
"""

from collections.abc import Iterator

import numpy as np

from perceptron_nb.base.points import Bools, Floats, Ints  # names for kinds of NumPy array

TINY = 1e-12  # stands in for an η₁₂ of 0, so that we never divide by 0


def ends(a1: float, a2: float, y1: int, y2: int, C: float) -> tuple[float, float]:
    """L and H: the range of α₂ for which both α stay between 0 and C."""
    if y1 == y2:  # α₁ + α₂ is fixed
        return max(0, a1 + a2 - C), min(C, a1 + a2)
    return max(0, a2 - a1), min(C, C + a2 - a1)  # α₂ − α₁ is fixed


def peak(a2: float, y2: int, gap: float, eta: float) -> float:
    """α₂*, at which the dual is highest. `gap` is E₁ − E₂."""
    if eta <= 0:  # twins: the dual is a slope with no peak, so go uphill until `clip` stops us
        return np.inf if y2 * gap > 0 else -np.inf
    return a2 + y2 * gap / eta


def clip(best: float, L: float, H: float) -> float:
    return min(max(best, L), H)  # the point of [L, H] that is nearest to the peak


def follow(a1: float, a2: float, new_a2: float, y1: int, y2: int) -> float:
    return a1 + y1 * y2 * (a2 - new_a2)  # so that y₁α₁ + y₂α₂ stays as it was


def move_pair(
    a1: float, a2: float, y1: int, y2: int, gap: float, eta: float, C: float
) -> tuple[float, float]:
    """The new α₁ and α₂."""
    L, H = ends(a1, a2, y1, y2, C)
    best = peak(a2, y2, gap, eta)
    new_a2 = clip(best, L, H)
    new_a1 = follow(a1, a2, new_a2, y1, y2)
    return new_a1, new_a2


def promise(E1: float, E2: Floats, k11: float, k22: Floats, k12: Floats, can_fall: Bools) -> Floats:
    """What each example promises as ②. On a parabola, a move of gap / η to the peak raises D by gap² / 2η."""
    gap = np.minimum(E1 - E2, 0.0)  # a partner helps only if its error is above that of ①
    eta = np.maximum(k11 + k22 - 2 * k12, TINY)
    return can_fall * gap**2 / eta  # we only compare these, so the 2 is left out


def smo(
    alpha: Floats, E: Floats, K: Floats, k_own: Floats, y: Ints, C: float, tol: float
) -> Iterator[tuple[float, ...]]:
    """Hand out each step, until there is none left to take. α and E start at 0 and −y."""
    can_rise, can_fall = rooms(alpha, y, C)
    while taken := step(alpha, E, K, k_own, y, C, tol, can_rise, can_fall):
        yield taken


def step(
    alpha: Floats,
    E: Floats,
    K: Floats,
    k_own: Floats,
    y: Ints,
    C: float,
    tol: float,
    can_rise: Bools,
    can_fall: Bools,
) -> tuple[float, ...] | None:
    """Choose a pair and move it: ① is row i, and ② row j. α, E and the two lists of room change in place.

    A larger y α raises an example's own score. In those terms the KKT table says: E + b ≥ 0 wherever y α can
    still rise, and E + b ≤ 0 wherever it can fall. Such a b exists unless one that can fall has a higher
    error than one that can rise. So the violators come in pairs, and we stop when none is `tol` apart.
    """
    i = lowest(E, can_rise)
    j = best_partner(i, E, K[i], k_own, can_fall)
    gap = E[i] - E[j]
    violates = can_fall[j] and -gap >= tol  # if every promise was 0, j is just the first row
    if not violates and E[highest(E, can_fall)] - E[i] < tol:  # the second test decides
        return None
    eta = k_own[i] + k_own[j] - 2 * K[i, j]
    new_a1, new_a2 = move_pair(alpha[i], alpha[j], y[i], y[j], gap, eta, C)
    new_a1 = snap_to_bounds(new_a1, C, size=alpha[i] + alpha[j] + new_a2)
    for row, new in ((i, new_a1), (j, new_a2)):
        add_term(E, y[row] * (new - alpha[row]), K[row])
        alpha[row] = new
        can_rise[row], can_fall[row] = room(new, y[row], C)
    return i, j, new_a1, new_a2, gap, eta


def rooms(alpha: Floats, y: Ints, C: float) -> tuple[Bools, Bools]:
    """`room` for every example."""
    can_rise = np.empty(len(y), dtype=np.bool_)
    can_fall = np.empty(len(y), dtype=np.bool_)
    for row in range(len(y)):
        can_rise[row], can_fall[row] = room(alpha[row], y[row], C)
    return can_rise, can_fall


def room(a: float, label: int, C: float) -> tuple[bool, bool]:
    """Whether y α can rise, and whether it can fall."""
    if label == +1:
        return a < C, a > 0
    return a > 0, a < C  # with y = −1, y α rises when α falls


def lowest(E: Floats, among: Bools) -> int:
    return int(np.where(among, E, np.inf).argmin())


def highest(E: Floats, among: Bools) -> int:
    return int(np.where(among, E, -np.inf).argmax())


def best_partner(i: int, E: Floats, k1: Floats, k_own: Floats, can_fall: Bools) -> int:
    return int(promise(E[i], E, k_own[i], k_own, k1, can_fall).argmax())


def add_term(E: Floats, change: float, k: Floats) -> None:
    """One example's y α has changed, and with it that example's term in every f(x)."""
    E += change * k


def snap_to_bounds(a: float, C: float, size: float) -> float:
    """`follow` adds up numbers of this size, and rounding can leave its α a hair away from 0 or from C."""
    hair = 1e-14 * size
    if a < hair:
        return 0.0
    return C if a > C - hair else a
