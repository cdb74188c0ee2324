"""What `watch` asks of every kind of perceptron: it visits the examples in turn, and changes at a mistake."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from perceptron_nb.base.mistakes import MistakeLog
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.stage.judge import Hint, Judge, State, Suspect, Words

NEARLY_TIED = 1e-5
MOST_TIES = 16  # followed both ways between two yields


class Visited(NamedTuple):
    """A state's memory."""

    weights: Floats  # those in training, which need not be what is yielded
    mistake: bool = False
    guess: Any = None  # what was predicted, if it is more than a sign
    by_rounding: bool = False  # the other way than in the library
    kept: Any = None  # for a pocket or a mean
    at_epoch_start: Any = None


def rounding_decides(terms: Floats) -> bool:
    """Whether a sum is 0 but for rounding. Multiples of a power of two do not round."""
    numbers = terms.tolist()  # Python adds up a few numbers faster than NumPy
    return abs(sum(numbers)) < NEARLY_TIED * sum(map(abs, numbers)) and bool((terms * 2**20 % 1).any())


def may_round(*arrays: Floats) -> bool:
    """Whether a sum of products of these numbers can be rounded at all."""
    return any((numbers * 1024 % 1).any() for numbers in arrays)


class VisitJudge(Judge):
    """A subclass says what one visit does. A loop may yield at any one `pace`."""

    paces: Sequence[str] = ("visit", "update", "epoch")
    pace = "visit"  # or "change": when the value does; or "end": once
    yields = 0  # in all
    habit = ""  # a slip in the loops round the visit
    limit_name = "max_epochs"

    def __init__(self, log: MistakeLog, start: Floats) -> None:
        self.n = log.n_rows
        self.rows: Sequence[int] = range(self.n)
        self.max_epochs = log.max_epochs
        self.converges: Callable[[], bool] = lambda: log.converged
        self.begin(start)

    def begin(self, weights: Floats) -> None:
        self.start = weights
        self.memory = Visited(weights)

    def start_slip(self) -> Suspect:
        ones = self.but()
        ones.begin(np.ones_like(self.start))
        return Hint("watch.start"), ones

    def visit(self, weights: Floats, row: int) -> list[Visited]:
        """What a visit may leave. There are two outcomes where rounding decides."""
        raise NotImplementedError

    def weights_of(self, state: State) -> Floats:
        return state.value

    def keep(self, before: State, visited: Visited) -> tuple[Floats, Any]:
        """The value to yield, and what else is kept."""
        return visited.weights, None

    @property
    def limited(self) -> bool:
        """Whether the loop was told how many epochs to run."""
        return self.limit_name in self.handed

    def legal(self, before: State, given: Floats) -> Iterator[State]:
        n, pace = len(self.rows), self.pace
        if self.habit == "any_order":
            for row in self.rows:
                yield from (state for state in self._after(before, row) if state.memory.mistake)
            return
        horizon = self.max_epochs * n
        if not self.limited and pace in ("update", "epoch"):
            horizon += n  # so that a loop which goes on is seen to pass the last step that is compared
        so_far = 0 if before.yielded is None else before.yielded + 1
        closing = pace == "update" and so_far == self.yields - 1  # its last yield may come after its loops
        if before.k >= horizon or closing:
            yield before  # once more, at the end
        if pace != "visit":
            yield from self._ahead(before, pace, min(horizon, self.most_steps + n), closing or pace == "end")
        elif before.k < horizon:
            yield from self._after(before, self.rows[before.k % n])

    def _ahead(self, before: State, pace: str, horizon: int, closing: bool = False) -> Iterator[State]:
        """Go on visiting until a yield is due, or nothing can change. A `closing` one may end any epoch."""
        n, states, calm = len(self.rows), [before], 0
        for k in range(before.k + 1, horizon + 1):
            reached = [state for last in states for state in self._after(last, self.rows[last.k % n])]
            states = []
            for state in reached[:MOST_TIES]:
                if pace == "update":
                    due = state.memory.mistake
                elif pace == "change":
                    due = state.value is not before.value and (state.value != before.value).any()
                else:
                    due = pace == "epoch" and k % n == 0
                if due or (closing and k % n == 0):
                    yield state
                if not due:
                    states.append(state)
            calm = 0 if any(state.memory.mistake for state in states) else calm + 1
            if not states or (calm >= n and k % n == 0):
                return

    def _after(self, before: State, row: int) -> list[State]:
        weights = deciding = self.weights_of(before)
        at_epoch_start = before.memory.at_epoch_start
        if self.habit:
            if before.k % len(self.rows) == 0:
                weights = self.memory.weights if self.habit == "restart" else weights
                at_epoch_start = weights
            deciding = {"batch": at_epoch_start, "by_kept": before.value}.get(self.habit, weights)
        states = []
        for visited in self.visit(deciding, row):
            if deciding is not weights:  # other weights made the prediction, and these get the update
                visited = visited._replace(weights=weights + (visited.weights - deciding))
            if self.habit == "onto_kept" and visited.mistake:
                visited = visited._replace(weights=before.value + (visited.weights - weights))
            value, kept = self.keep(before, visited)
            if kept is not None or self.habit:
                visited = Visited(*visited[:4], kept, at_epoch_start)
            states.append(State(value, visited, before.k + 1, before))
        return states

    def identity(self, state: State) -> Hashable:
        return state.k, self.weights_of(state).tobytes()

    def overdue(self, last: State) -> State | None:
        """With no limit, a loop on data that no rule can fit may stop after any epoch but the first."""
        n = len(self.rows)
        epochs = self.max_epochs
        if not (self.limited or self.converges()):
            epochs = min(epochs, max(2, math.ceil(last.k / n)))
        pace = "change" if "change" in self.paces else "update"
        ahead = self._ahead(last, pace, min(epochs * n, last.k + Judge.most_steps))
        return next(filter(self._unavoidable, ahead), None)

    def _unavoidable(self, state: State) -> bool:
        """Whether it is a mistake however a tie falls."""
        assert state.before is not None
        row = self.rows[state.before.k % len(self.rows)]
        return state.memory.mistake and all(other.memory.mistake for other in self._after(state.before, row))

    def longest_run(self) -> int:
        return min(self.most_steps, self.max_epochs * self.n)

    def unfinished(self, last: State) -> Words | None:
        if not (due := self.overdue(last)):
            return None
        epoch, place = divmod(due.k - 1, len(self.rows))
        still = Hint("watch.still_wrong", row=self.rows[place] + 1, epoch=epoch + 1)
        if not any(state.memory.mistake for state in last.path()):
            return Hint("watch.no_change", still=still)
        if last.k > epoch * len(self.rows):
            return Hint("watch.cut_short", still=still)
        return Hint("watch.one_pass" if epoch == 1 else "watch.few_epochs", still=still)

    def readings(self, values: Sequence[Floats]) -> Iterator[Self]:
        count = len(values)
        whole_epochs = count > 0 and count % self.n == 0
        likely = self._likely_paces(values)
        most_steps = self.most_steps if self.limited else self.longest_run()
        for layout in self.layouts(values):
            layout = layout.but(yields=count, most_steps=most_steps)
            if whole_epochs:  # of visits, so there is probably no start before them
                yield layout.but(opening=False)
            for pace in sorted(self.paces, key=lambda pace: pace == "visit" and count < self.n - 1):
                yield layout.but(pace=pace, likely=pace in likely and not (pace == "visit" and whole_epochs))
            yield layout.but(pace="change", repeats=True, lenient=True)  # it may yield at any moments at all
            if count <= 2:
                yield layout.but(pace="end", lenient=True)

    def _likely_paces(self, values: Sequence[Floats]) -> list[str]:
        """A search for slips is long at a slow pace, so it is made only if the count of yields suits that."""
        count, n = len(values), self.n
        repeated = sum(a is b for a, b in pairwise(values))
        counts_visits = count % n < 2 or count % max(n - 1, 1) == 0  # with the start, or skipping an example
        suits = {
            "visit": True,
            "update": not (repeated and counts_visits and count > 2 * n),
            "epoch": count <= self.max_epochs + 2,
            "change": repeated < 2,
        }
        return [pace for pace in self.paces if suits[pace]]

    def layouts(self, values: Sequence[Floats]) -> Sequence[Self]:
        """A judge for each order in which the numbers may come."""
        return [self]

    def stepwise(self) -> Self:
        return self.but(pace="visit", repeats=False)

    def slips(self) -> Iterator[Suspect]:
        yield Hint("watch.batch"), self.but(habit="batch")
        yield Hint("watch.restart"), self.but(habit="restart")
        if self.n > 1:
            yield Hint("watch.first_skipped"), self.but(rows=self.rows[1:])
            yield Hint("watch.last_skipped"), self.but(rows=self.rows[:-1])
        if self.limited:
            yield Hint("watch.epoch_too_many"), self.but(max_epochs=self.max_epochs + 1)
        yield Hint("watch.order"), self.but(habit="any_order", repeats=True, lenient=True, most_steps=12)

    def remarks(self, states: Sequence[State], right: bool) -> Iterator[Words]:
        if tied := [state.k for state in states if state.memory.by_rounding]:
            yield Hint("watch.rounding", step=tied[0])
        mistaken_lately = any(state.memory.mistake for state in states[(self.max_epochs - 1) * self.n + 1 :])
        if right and self.limited and mistaken_lately:
            yield Hint("watch.at_its_limit", epochs=self.max_epochs)

    def mistake_steps(self, states: Sequence[State]) -> Ints:
        return np.array([state.k for state in states if state.memory.mistake], dtype=np.int64)

    def lengthen(self, log: MistakeLog, states: Sequence[State]) -> None:
        """A loop may go on visiting after it has converged."""
        log.n_epochs = max(log.n_epochs, math.ceil(states[-1].k / self.n))
