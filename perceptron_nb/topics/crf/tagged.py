"""Storage for the rule: tagged texts as arrays, and the weights."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.points import Floats, Ints


class Weights(NamedTuple):
    features: Floats  # a row for each feature, and a column for each tag
    moves: Floats  # from each tag to each tag


@dataclass(frozen=True, eq=False)
class Tagged:
    """Sequences laid end to end. Sequence n runs from `bounds[n]` to `bounds[n + 1]`."""

    features: NDArray[Any]  # a row for each position, with the numbers of the features that hold there
    n_features: int
    tags: Ints
    bounds: Ints
    start: Floats  # 0 for each tag that can come first, and −inf for the others

    def zeros(self) -> Weights:
        return Weights(np.zeros((self.n_features, len(self.start))), np.zeros((len(self.start),) * 2))

    @cached_property
    def holds(self) -> Any:
        """A sparse table, with a 1 where a position (the row) has a feature (the column)."""
        from scipy import sparse

        rows, width = self.features.shape
        entries = np.ones(rows * width), self.features.ravel(), np.arange(rows + 1, dtype=np.int32) * width
        return sparse.csr_array(entries, shape=(rows, self.n_features))

    @cached_property
    def ends(self) -> Ints:
        """Each text's last position."""
        return self.bounds[1:] - 1

    @cached_property
    def text_at(self) -> Ints:
        """The text that each position is in."""
        return np.repeat(np.arange(len(self.ends)), np.diff(self.bounds))

    @cached_property
    def after_a_move(self) -> Ints:
        """The positions that a move leads into."""
        return np.delete(np.arange(len(self.tags)), self.bounds[:-1])

    @cached_property
    def observed(self) -> Weights:
        """How often each feature goes with each tag, and each move is made, on the right paths."""
        counts = self.zeros()
        np.add.at(counts.features, (self.features, self.tags[:, None]), 1)
        np.add.at(counts.moves, (self.tags[self.after_a_move - 1], self.tags[self.after_a_move]), 1)
        return counts
