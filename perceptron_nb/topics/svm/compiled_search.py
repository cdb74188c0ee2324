"""How compiled code goes through the rule's arrays: one example at a time, which makes none along the way."""

from typing import Any

import numpy as np

from perceptron_nb.base.compiled import allow
from perceptron_nb.base.compiled_rows import meaning_of
from perceptron_nb.topics.svm.rule import add_term, best_partner, highest, lowest, promise

allow(promise)


def _extreme(E: Any, among: Any, sign: int) -> int:
    found, best = 0, -np.inf
    for row in range(len(E)):
        value = sign * E[row] if among[row] else -np.inf
        if value > best:
            found, best = row, value
    return found


allow(_extreme)
meaning_of(lowest)(lambda E, among: lambda E, among: _extreme(E, among, -1))
meaning_of(highest)(lambda E, among: lambda E, among: _extreme(E, among, +1))


@meaning_of(best_partner)
def _best_partner(i: Any, E: Any, k1: Any, k_own: Any, can_fall: Any) -> Any:
    def search(i: Any, E: Any, k1: Any, k_own: Any, can_fall: Any) -> int:
        promises = np.empty(len(E))
        E1, k11 = E[i], k_own[i]
        for row in range(len(E)):
            promises[row] = promise(E1, E[row], k11, k_own[row], k1[row], can_fall[row])
        found, best = 0, 0.0
        for row in range(len(E)):
            if promises[row] > best:
                found, best = row, promises[row]
        return found

    return search


@meaning_of(add_term)
def _add_term(E: Any, change: Any, k: Any) -> Any:
    def each(E: Any, change: Any, k: Any) -> None:
        for row in range(len(E)):
            E[row] += change * k[row]

    return each
