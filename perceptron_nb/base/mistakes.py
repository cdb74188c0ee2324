"""What the perceptrons share: a log of mistakes, from which every step is rebuilt."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_nb.base.messages import InputError, say
from perceptron_nb.base.points import Bools, Ints

MOST_MISTAKES = 100_000_000  # their log takes 800 MB
BUDGET = 2**18  # floats held for checkpoints, and for one block of a replay


def log_mistakes(epochs: Iterable[Bools], n: int) -> Ints:
    """The visits, counted from 1, that were mistakes. Each item marks those of the next visits."""
    steps, visits = array("q"), 0
    for wrong in epochs:
        (mistakes,) = wrong.nonzero()
        mistakes += visits + 1
        steps.frombytes(mistakes.data.cast("B"))
        visits += len(wrong)
        if len(steps) > MOST_MISTAKES:
            raise InputError("input.too_many_mistakes", most=MOST_MISTAKES, epochs=visits // n)
    return np.asarray(steps)


@dataclass(frozen=True, eq=False, kw_only=True)
class Visit:
    """Step k of a perceptron: the k-th visit to an example. Step 0 is the start, with no visit."""

    k: int
    t: int  # 1 + the mistakes so far
    epoch: int = 0  # counted from 1
    row: int | None = None  # counted from 0, to index X
    mistake: bool = False


class MistakeLog:
    """The visits, counted from 1, at which a run over n rows made a mistake."""

    def __init__(self, mistake_steps: Ints, n: int, max_epochs: int) -> None:
        mistake_steps.flags.writeable = False
        self.mistake_steps = mistake_steps
        self.n_mistakes = len(mistake_steps)
        self.n_rows = n
        self.max_epochs = max_epochs
        epochs_with_mistakes = (int(mistake_steps[-1]) - 1) // n + 1 if self.n_mistakes else 0
        self.converged = epochs_with_mistakes < max_epochs
        self.n_epochs = min(epochs_with_mistakes + 1, max_epochs)

    def __len__(self) -> int:
        return int(self.n_epochs * self.n_rows + 1)

    def mistakes_by(self, k: int) -> int:
        """How many of the first k visits were mistakes."""
        return int(self.mistake_steps.searchsorted(k + 1))

    def mistaken_rows(self, first: int, last: int) -> Ints:
        """The row of each mistake from `first` up to `last`, which are counted from 0."""
        return (self.mistake_steps[first:last] - 1) % self.n_rows

    def visit(self, k: int) -> dict[str, Any]:
        """The fields of step k's `Visit`."""
        if k == 0:
            return {"k": 0, "t": 1}
        epoch, row = divmod(k - 1, self.n_rows)
        so_far = self.mistakes_by(k)
        mistake = so_far > self.mistakes_by(k - 1)
        return {"k": k, "t": so_far + 1, "epoch": epoch + 1, "row": row, "mistake": mistake}

    def outcome(self) -> str:
        key = "run.converged" if self.converged else "run.not_converged"
        return say(key, epochs=self.n_epochs, mistakes=self.n_mistakes)
