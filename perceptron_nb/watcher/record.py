"""Recording what a student's loop yields."""

import io
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from typing import Any

import numpy as np

from perceptron_nb.base.attempt import SECONDS, Line, Unusable, attempt
from perceptron_nb.base.points import Floats
from perceptron_nb.watcher.call import Call

MOST_NUMBERS = 20_000_000  # kept from one loop
BRIEFLY = 0.5  # seconds, for a few yields


class Recording:
    """`values` has an array for each yield. Equal ones in a row are the same array."""

    def __init__(
        self,
        call: Call,
        arguments: Sequence[Any] | None = None,
        most: int | None = None,
        seconds: float = SECONDS,
    ) -> None:
        self.call = call
        self._luck = _luck()
        self._record(arguments, most, seconds)

    def repeat(self, seconds: float) -> None:
        """Record the same run afresh, with more time."""
        with self.as_before():
            self._record(None, None, seconds)

    def _record(self, arguments: Sequence[Any] | None, most: int | None, seconds: float) -> None:
        call = self.call
        self.values: list[Floats] = []
        started = []

        def work() -> None:
            started.append(call(arguments))
            if not isinstance(started[0], Iterator):
                raise Unusable("watch.no_yield")
            self._collect(islice(started[0], most))

        began = time.monotonic()
        self.problem, self.line = attempt(work, call.function, seconds)
        self.seconds = time.monotonic() - began
        # A loop that yields for ever, or yields the wrong kind of thing, is caught at its `yield`.
        if self.problem and not self.line and started and (frame := getattr(started[0], "gi_frame", None)):
            self.line = Line(frame.f_code, frame.f_lineno)

    def _collect(self, yields: Iterator[Any]) -> None:
        read, values = self.call.judge.read, self.values
        latest, kept = None, 0
        for yielded in yields:
            value = read(yielded)
            if value.tobytes() == latest:
                values.append(values[-1])
                continue
            latest, kept = value.tobytes(), kept + value.size + 20
            if kept > MOST_NUMBERS:
                raise Unusable("watch.too_many", count=len(values))
            values.append(value)

    @contextmanager
    def as_before(self) -> Iterator[None]:
        """For running the function again: silently, and with the same random numbers."""
        now = _luck()
        _set_luck(self._luck)
        try:
            with redirect_stdout(io.StringIO()):
                yield
        finally:
            _set_luck(now)

    def again(self, arguments: Sequence[Any], most: int | None = None) -> "Recording":
        with self.as_before():
            return Recording(self.call, arguments, most, seconds=BRIEFLY if most else SECONDS)

    def on(self, data: Sequence[Any], most: int) -> "Recording":
        with self.as_before():
            return Recording(self.call.on(data), most=most, seconds=BRIEFLY)

    def first_yield(self, *arguments: Any) -> Floats | None:
        return next(iter(self.again(arguments, most=1).values), None)


def _luck() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()  # noqa: NPY002


def _set_luck(luck: tuple[Any, Any]) -> None:
    random.setstate(luck[0])
    np.random.set_state(luck[1])  # noqa: NPY002
