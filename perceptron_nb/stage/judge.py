"""What `pn.watch` asks of an algorithm: which steps are legal, when it is done, and its usual slips."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from perceptron_nb.base.attempt import Unusable
from perceptron_nb.base.edits import Slip
from perceptron_nb.base.messages import InputError, html
from perceptron_nb.base.notation import brief
from perceptron_nb.base.points import Bools, Floats
from perceptron_nb.stage.scene import Scene

CLOSE = 1e-4  # a loop in float32 drifts this far


class Hint:
    """A sentence from the catalogue. Wherever one is asked for, plain text will do too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __html__(self) -> Markup:
        return html(self.key, **self.values)

    def __str__(self) -> str:
        return self.key.partition(".")[2]


Words: TypeAlias = Hint | str
Suspect: TypeAlias = tuple[Words, "Judge"]  # a cause, and a judge for whom that is the rule


@dataclass(eq=False, repr=False, slots=True)
class State:
    """The algorithm after k steps. `value` is what a loop yields there, and `memory` is anything else."""

    value: Floats
    memory: Any = None
    k: int = 0
    before: "State | None" = None
    yielded: int | None = None  # the yield that it was matched with

    def then(self, value: ArrayLike, memory: Any = None) -> "State":
        """The state one step later."""
        return State(np.asarray(value, dtype=float), memory, self.k + 1, self)

    def path(self) -> list["State"]:
        """Every state from the start to this one."""
        states = [self]
        while states[-1].before:
            states.append(states[-1].before)
        return states[::-1]


class Judge:
    """An algorithm, as `pn.watch` needs it. Subclass it, and pass the class as `rule`.

    >>> import perceptron_nb as pn
    >>> class Halving(Judge):
    ...     def __init__(self, x):
    ...         self.start = x
    ...
    ...     def legal(self, before, given):
    ...         yield before.then(before.value / 2)
    >>> pn.watch(lambda x: iter([x / 2, x / 4, x / 6]), 24, rule=Halving).step
    3
    """

    start: Any = None  # the value at step 0, which a loop may yield first
    memory: Any = None  # and its memory
    opening = True  # if false, the first yield cannot be the start
    repeats = False  # if true, yielding the same value again is no step
    likely = True  # if false, a reading may clear the loop, but no slip is looked for in it
    lenient = False  # if true, it accepts so much that it is asked only when nothing else fits
    most_steps = 200_000  # that are compared
    evidence = 300  # steps past the first wrong one, over which a slip is tried
    dashed = False  # whether `mark` draws a dashed line, for which the table is then the key
    usual: Sequence[str] = ()  # offers that a function gets, in turn, for arguments of unknown names
    handed: frozenset[str] = frozenset()  # the options that the student's function takes
    chosen: frozenset[str] = frozenset()  # the rule's arguments that were not left to its defaults

    # ---- The rule

    def legal(self, before: State, given: Floats) -> Iterable[State]:
        """Each state that may come next. Where the choices are many, `given` shows which one was made."""
        raise InputError("watch.judge_needs", name=type(self).__name__)

    def unfinished(self, last: State) -> Words | None:
        """What still fails, if it is too soon to stop."""
        return Hint("watch.no_steps") if last.k == 0 else None

    def longest_run(self) -> int:
        """In steps. It tells a slow loop from an endless one."""
        return self.most_steps

    def slips(self) -> Iterable[Suspect]:
        """The usual mistakes, the likelier first."""
        return ()

    def but(self, **changes: Any) -> Self:
        """A copy with these attributes changed."""
        if unknown := [name for name in changes if not hasattr(self, name)]:
            raise InputError("watch.judge_but", name=type(self).__name__, attribute=unknown[0])
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    def slipped(self, slips: Iterable[Slip]) -> Iterator[Suspect]:
        """Each slip takes the place of the attribute that holds its clean rule."""
        for slip in slips:
            (name,) = (name for name, value in vars(self).items() if value is slip.clean)
            yield Hint(slip.hint), self.but(**{name: slip.rule})

    def variants(self, values: Sequence[Floats], first_yield: Callable[..., Any]) -> Iterable[Suspect]:
        """Rules that other books teach. `first_yield(*data)` tries the student's function on other data."""
        return ()

    def small_data(self) -> Iterable[Sequence[Any]]:
        """If these data are long: short ones of the same kind, on which a slip shows soon."""
        return ()

    def tolerance(self, right: Floats) -> Any:
        """How far rounding may have moved these numbers."""
        return CLOSE * np.abs(right).max(where=np.isfinite(right), initial=1e-5)

    def differs(self, given: Floats, right: Floats) -> Bools:
        return np.asarray(~(np.abs(given - right) <= self.tolerance(right)) & (given != right))

    def identity(self, state: State) -> Hashable:
        """Of two states that fit what was yielded, one is enough if this is equal."""
        return state.k

    def overdue(self, last: State) -> State | None:
        """The step that a loop which stopped here should have gone on to, if there is just one."""
        return None

    def stepwise(self) -> Self:
        """The same judge, for a loop that yields after every step."""
        return self

    # ---- What the student's function gets, and what it yields

    def arguments(self, data: Sequence[Any]) -> Sequence[Any]:
        """Fresh copies of the data."""
        return copy.deepcopy(data)

    def offers(self) -> dict[str, Callable[[], Any]]:
        """What else it gets if it names them, beside the options as they were given."""
        return {}

    def converted(self) -> tuple[Words, Sequence[Any]] | None:
        """A cause, and other arguments: if the function is right on those, then that is the cause."""
        return None

    def read(self, value: Any) -> Floats:
        """A copy of what was yielded, as numbers."""
        return numbers_of(value, "watch.not_numbers")

    def readings(self, values: Sequence[Floats]) -> Iterable["Judge"]:
        """A judge for each way in which the yields may be meant, the likelier first."""
        return [self]

    def meaning(self, value: Floats) -> Floats:
        """What was read, in the layout of a state's value."""
        return value

    # ---- What is shown. `at` is the place of the first wrong number in a state's value, if one is wrong.

    def scene(self, states: Sequence[State]) -> Scene | None:
        """The algorithm's picture of these states. Its captions give the arithmetic."""
        return None

    def place(self, state: State, at: int | None) -> int:
        """The scene's step for this state."""
        return state.k

    def arithmetic(self, state: State) -> str:
        """How this state follows from the one before, if its scene does not say."""
        return ""

    def caption(self, scene: Scene, state: State, at: int | None) -> str:
        return scene.caption(self.place(state, at))

    def mark(self, ax: Any, right: State, given: Floats, at: int) -> None:
        """Draw the student's value over the right one. Without this, the scene is of the student's value."""

    def name(self, state: State, at: int) -> str:
        """What one number of the value is called."""
        return str(list(map(int, np.unravel_index(at, state.value.shape)))) if state.value.size > 1 else ""

    def remarks(self, states: Sequence[State], right: bool) -> Iterable[Words]:
        """Anything else that the student should know."""
        return ()


class ListedJudge(Judge):
    """For an algorithm with no choices, whose steps can be listed beforehand."""

    start: Any = ()

    def steps(self) -> Sequence[Floats]:
        raise NotImplementedError

    @cached_property
    def listed(self) -> Sequence[Floats]:
        return self.steps()

    def but(self, **changes: Any) -> Self:
        changed = super().but(**changes)
        vars(changed).pop("listed", None)
        return changed

    def legal(self, before: State, given: Floats) -> Iterator[State]:
        if before.k < len(self.listed):
            yield before.then(self.listed[before.k])


def numbers_of(
    value: Any, refusal: str, fits: Callable[[Floats], object] = np.size, **facts: object
) -> Floats:
    """A copy of a yielded value, if it is numbers that fit. `refusal` is the key of what is said if not."""
    try:
        numbers = np.array(value, dtype=float)
    except (TypeError, ValueError):
        numbers = None
    if value is None or numbers is None or not fits(numbers):
        raise unusable(refusal, value, **facts)
    return numbers


def unusable(refusal: str, value: object, **facts: object) -> Unusable:
    return Unusable(refusal, value=brief(repr(value), 60), **facts)
