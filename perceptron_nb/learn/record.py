"""Running a student's training loop safely, and recording the weights that it yields."""

import ctypes
import io
import linecache
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from perceptron_nb.learn.points import LARGEST, Floats
from perceptron_nb.messages import InputError
from perceptron_nb.messages.numbers import brief

SECONDS = 3.0
MOST_NUMBERS = 2_000_000  # kept from one loop
MOST_PRINTED = 5000


@dataclass
class Recording:
    """Copies of the weights, each kept once however many times in a row it was yielded."""

    weights: list[Floats] = field(default_factory=list)
    first_yields: list[int] = field(default_factory=list)  # where each first came, counted from 0
    yields: int = 0
    problem: InputError | None = None
    line: tuple[int, str] | None = None  # the student's own line at which the problem arose


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in the loop lets it through."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def record(function: Callable[..., Any], X: Any, y: Any, seconds: float = SECONDS) -> Recording:
    """Call `function(X, y)` on copies. It runs in a thread, the one way to stop it on every system."""
    found, printed, over = Recording(), _Printed(), threading.Event()
    started: list[Any] = []

    def work() -> None:
        try:
            with np.errstate(all="ignore"):
                started.append(function(X.copy(), y.copy()))
                _collect(started[0], X.shape[1], found, over)
        except _Stop:
            pass
        except _Unusable as error:
            found.problem = error
        except BaseException as error:
            found.problem = InputError(
                "watch.exception", error=f"{type(error).__name__}: {brief(error, 300)}"
            )
            found.line = _own_line(traceback.extract_tb(error.__traceback__), function)

    thread = threading.Thread(target=work, daemon=True)
    with redirect_stdout(printed):
        thread.start()
        try:
            thread.join(seconds)
            if frame := sys._current_frames().get(thread.ident or 0) if thread.is_alive() else None:
                found.problem = InputError("watch.endless", seconds=seconds)
                found.line = _own_line(traceback.extract_stack(frame), function) or _paused_at(started)
        finally:
            over.set()
            _stop(thread)
    print(printed.getvalue(), end="\n…\n" if printed.tell() == MOST_PRINTED else "")
    return found


class _Unusable(InputError):
    """The function ran, but did not give weights."""


def _collect(result: Any, width: int, found: Recording, over: threading.Event) -> None:
    if not isinstance(result, Iterator):
        raise _Unusable("watch.no_yield")
    for value in result:
        if over.is_set():
            return
        if isinstance(value, int) and value == 0 and not found.weights:  # `w = 0` is a fair start
            value = np.zeros(width)
        w = _as_weights(value, [len(found.weights[0])] if found.weights else [width, width + 1])
        if not found.weights or (w != found.weights[-1]).any():
            if len(found.weights) * (width + 20) > MOST_NUMBERS:
                raise _Unusable("watch.too_many", count=len(found.weights))
            found.weights.append(w)
            found.first_yields.append(found.yields)
        found.yields += 1


def _as_weights(value: Any, lengths: list[int]) -> Floats:
    """A copy of w, or of the pair (w, b) with the bias first."""
    try:
        if isinstance(value, tuple | list) and len(value) == 2 and any(map(np.ndim, value)):
            value = np.hstack([np.ravel(part) for part in sorted(value, key=np.size)])
        w = np.array(value, dtype=float).ravel()
    except (TypeError, ValueError):
        w = None
    if value is None or w is None or len(w) not in lengths:
        raise _Unusable("watch.not_weights", value=brief(repr(value), 60), count=lengths[0])
    if not (np.abs(w) <= LARGEST * 1e10).all():
        raise _Unusable("watch.not_finite", value=brief(repr(value), 60))
    return w


def _own_line(stack: traceback.StackSummary, function: Callable[..., Any]) -> tuple[int, str] | None:
    """The innermost line that is in the function's own file or cell, or in another cell."""
    home = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in stack if frame.filename == home or "ipykernel_" in frame.filename]
    return (own[-1].lineno or 0, own[-1].line or "") if own else None


def _paused_at(generators: list[Any]) -> tuple[int, str] | None:
    """A loop that yields for ever is often caught between two yields."""
    frames = [frame for generator in generators if (frame := getattr(generator, "gi_frame", None))]
    return next(
        ((f.f_lineno, linecache.getline(f.f_code.co_filename, f.f_lineno).strip()) for f in frames), None
    )


def _stop(thread: threading.Thread) -> None:
    """Raise _Stop in the thread, again and again, since a bare `except:` may swallow it."""
    deadline = time.monotonic() + 1
    while thread.is_alive() and time.monotonic() < deadline:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Stop))
        thread.join(0.002)
