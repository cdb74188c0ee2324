"""A hidden Markov model's tables, checked and laid out as a trellis."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_nb.base.checks import check_size
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import listed
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.topics.hmm.trellis import Trellis

if TYPE_CHECKING:
    from perceptron_nb.stage.judge import Judge
    from perceptron_nb.stage.scene import Scene

MOST_OBSERVATIONS = 10_000_000


class HMMRun(Trellis):
    """A trellis whose factors are probabilities, so that the sum over its paths is P(x)."""

    total_name = "P(x)"
    kind = "forward"  # the table that its stepper fills

    def __init__(
        self,
        tables: Sequence[Floats],
        columns: Ints,
        states: Sequence[Any],
        alphabet: Sequence[Any],
        seen: Sequence[Any],
    ) -> None:
        """`tables` are start, transition and emission. `columns` are the observations' places in the last."""
        self.tables = tables
        self.columns = columns
        self.alphabet = alphabet  # the names of the emission table's columns
        with np.errstate(divide="ignore"):
            start, moves, self.log_emission = map(np.log, tables)
        super().__init__(start, moves, np.ascontiguousarray(self.log_emission.T[columns]), states, seen)

    @property
    def log_probability(self) -> float:
        """ln P(x). It is −inf if the model cannot produce the observations."""
        return self.log_z

    def scene(self) -> "Scene":
        from perceptron_nb.topics.hmm.scenes.sweep import Sweep

        return Sweep(self, self.kind)

    def judge(self) -> "Judge":
        from perceptron_nb.topics.hmm.judge import JUDGES

        return JUDGES[self.kind](self)


def hmm_forward(
    start: ArrayLike,
    transition: ArrayLike,
    emission: ArrayLike,
    observations: Iterable[Hashable],
    *,
    states: Sequence[Hashable] | None = None,
    symbols: Sequence[Hashable] | None = None,
) -> HMMRun:
    """Run the forward algorithm. The run also gives `.log_beta`, `.posteriors` and Viterbi's `.best_path`.

    `transition` and `emission` have a row for each state. Observations are columns of `emission`,
    counted from 0, unless `symbols` names the columns.

    >>> run = hmm_forward([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]], [0, 1, 2])
    >>> round(float(np.exp(run.log_probability)), 5), run.best_path.tolist()
    (0.03628, [0, 0, 1])
    """
    first = _table("start", start, 1)
    moves = _table("transition", transition, 2)
    emits = _table("emission", emission, 2)
    states = list(range(len(first)) if states is None else states)
    symbols = list(range(emits.shape[1]) if symbols is None else symbols)
    if moves.shape != (len(first),) * 2 or len(emits) != len(first):
        raise InputError("hmm.shapes", count=len(first), transition=moves.shape, emission=emits.shape)
    for name, given, count in (("states", states, len(first)), ("symbols", symbols, emits.shape[1])):
        if len(given) != count or len(set(given)) != count:
            raise InputError("hmm.names", name=name, count=count)
    if not isinstance(observations, Iterable):
        raise InputError("hmm.symbol", given=observations, position=1, symbols=listed(symbols))
    if isinstance(observations, np.ndarray):  # hmmlearn's are a column
        observations = (observations[:, 0] if observations.shape[1:] == (1,) else observations).tolist()
    seen = list(islice(observations, MOST_OBSERVATIONS + 1))
    if len(seen) > MOST_OBSERVATIONS:
        raise InputError("input.too_many", name="observations", most=MOST_OBSERVATIONS)
    check_size(len(seen), len(first))
    return HMMRun((first, moves, emits), _columns(seen, symbols), states, symbols, seen)


def hmm_backward(
    start: ArrayLike,
    transition: ArrayLike,
    emission: ArrayLike,
    observations: Iterable[Hashable],
    *,
    states: Sequence[Hashable] | None = None,
    symbols: Sequence[Hashable] | None = None,
) -> HMMRun:
    """The same run as `hmm_forward`, for `stepper` and `watch` to take as the backward algorithm.

    >>> np.exp(hmm_backward([1], [[1]], [[0.5, 0.5]], [0, 1]).log_beta).tolist()
    [[0.5], [1.0]]
    """
    run = hmm_forward(start, transition, emission, observations, states=states, symbols=symbols)
    run.kind = "backward"
    return run


def hmm_viterbi(
    start: ArrayLike,
    transition: ArrayLike,
    emission: ArrayLike,
    observations: Iterable[Hashable],
    *,
    states: Sequence[Hashable] | None = None,
    symbols: Sequence[Hashable] | None = None,
) -> HMMRun:
    """The same run as `hmm_forward`, for `stepper` and `watch` to take as Viterbi's algorithm.

    >>> hmm_viterbi([1, 0], [[0, 1], [1, 0]], [[1], [1]], [0, 0, 0]).best_path.tolist()
    [0, 1, 0]
    """
    run = hmm_forward(start, transition, emission, observations, states=states, symbols=symbols)
    run.kind = "viterbi"
    return run


def _columns(seen: list[Any], symbols: list[Any]) -> Ints:
    column_of = {symbol: column for column, symbol in enumerate(symbols)}
    columns: list[int] = []
    try:
        columns.extend(map(column_of.__getitem__, seen))
    except (KeyError, TypeError):  # it got as far as the one that is no symbol
        at = len(columns)
        raise InputError("hmm.symbol", given=seen[at], position=at + 1, symbols=listed(symbols)) from None
    return np.fromiter(columns, np.int64, len(columns))


def _table(name: str, given: Any, dimensions: int) -> Floats:
    try:
        table = np.array(given, dtype=float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != dimensions or not table.size or not (table >= 0).all():
        raise InputError("hmm.table", name=name)
    for row, total in enumerate(np.atleast_2d(table).sum(axis=1), 1):
        if abs(total - 1) > 1e-6:
            raise InputError("hmm.row_sum", name=name, row=row, total=total)
    return table
