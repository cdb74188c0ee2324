"""Compiling a rule with numba. That takes a second, so work starts plainly, and switches once it pays."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from inspect import isfunction
from types import ModuleType
from typing import Any, TypeVar, cast

from perceptron_nb.base.edits import edited

Function = TypeVar("Function", bound=Callable[..., Any])
FIRST_SECONDS, LATER_SECONDS = 0.5, 0.1  # what compiling is taken to cost: the first time, it imports numba
SMALL_JOBS = 0.2  # work from earlier calls counts for this much, as there may be no more of it

_loaded: set[Callable[..., Any]] = set()
_earlier: defaultdict[Callable[..., Any], float] = defaultdict(float)


class Effort:
    """One call's count of its plain work. The seconds are estimates, so every machine decides alike."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._seconds = SMALL_JOBS * _earlier[function]

    def pays(self, seconds: float) -> bool:
        """Whether to compile for the next piece of work, which would plainly take this long."""
        if self._function not in _loaded:
            self._seconds += seconds
            _earlier[self._function] += seconds
            if self._seconds > (LATER_SECONDS if _loaded else FIRST_SECONDS):
                _loaded.add(self._function)
        return self._function in _loaded


def compiled(function: Function, worthwhile: bool = True, makes_arrays: bool = False) -> Function:
    """The same function as machine code, which numba keeps on disk for the next time.

    One that makes no arrays need not count the references to any, which can take longer than its arithmetic.
    """
    return cast(Function, _compile(function, makes_arrays)) if worthwhile else function


def quickest(function: Function, seconds: float, makes_arrays: bool = False) -> Function:
    """The function for one piece of work, which would plainly take this long."""
    return compiled(function, Effort(function).pays(seconds), makes_arrays)


@cache
def compiled_in(rule: ModuleType, makes_arrays: bool = False, **functions: Callable[..., Any]) -> ModuleType:
    """A copy of a rule, in which each of these names stands for that function, compiled."""
    return edited(rule, {}, **{name: compiled(f, True, makes_arrays) for name, f in functions.items()})


@cache
def _compile(function: Any, makes_arrays: bool) -> Any:
    import numba

    _allow_helpers_of(function)
    return numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=makes_arrays)(function)


def _allow_helpers_of(function: Any) -> None:
    """Tell numba of each function that this one calls, so that a rule needs no marks of its own."""
    for name in function.__code__.co_names:
        helper = function.__globals__.get(name)
        if isfunction(helper) and helper is not function:
            allow(helper)


@cache
def allow(helper: Any) -> None:
    from numba.extending import register_jitable

    register_jitable(forceinline=True, error_model="numpy")(helper)
    _allow_helpers_of(helper)
