"""Right answers to earlier questions, lent to a later one so that one slip costs once."""

import json
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from perceptron_nb.homework.marking.runner import MOST_NUMBERS, as_arguments
from perceptron_nb.homework.question import Trial

MOST_CHARACTERS = 20_000


def helper_sets(called: Sequence[str], wrong: Collection[str]) -> list[list[str]]:
    """Which of the earlier functions that an answer calls to replace: the wrong ones, and then all.

    A right one is kept at first, since the answer may count on more of it than its result.
    """
    first = [name for name in called if name in wrong]
    return [first] if first == list(called) else [first, list(called)]


def right_result(trial: Trial, arguments: str) -> str | None:
    """The model answer for a student's arguments, as Python. None if the question asks for no such call."""
    if len(arguments) > MOST_CHARACTERS:
        return None
    try:
        values = as_arguments(json.loads(arguments))
        if all(_alike(value, usual) for value, usual in zip(values, trial.cases[-1], strict=True)):
            return as_python(trial.question.solution(*values, **trial.details))
    except Exception:  # the arguments may be anything, and the solution a teacher's own
        pass
    return None


def _alike(value: Any, usual: Any) -> bool:
    """Of the same kind, and small, since the model answer runs outside the sandbox."""
    if isinstance(usual, list | tuple):
        return isinstance(value, np.ndarray) and value.ndim == np.ndim(usual) and value.size <= MOST_NUMBERS
    if isinstance(usual, int | float):
        return isinstance(value, int | float) and abs(value) <= max(100, 10 * abs(usual))
    return type(value) is type(usual) and len(str(value)) <= 100 * len(str(usual))


def as_python(value: Any) -> str:
    """Source that gives this value back, with NumPy as `np`."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"np.array({as_python(value.tolist())})"
    if isinstance(value, np.generic | np.ndarray):
        return as_python(value.item())
    if isinstance(value, list | tuple):
        items = ", ".join(map(as_python, value))
        return f"[{items}]" if isinstance(value, list) else f"({items},)"
    return repr(value) if not isinstance(value, float) or np.isfinite(value) else f"float('{value}')"
