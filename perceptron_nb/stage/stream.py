"""Sending frames to the browser, in slices short enough that the student's next cell is not held up."""

import asyncio
import json
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

SLICE_SECONDS = 0.03
ASKED_SLICE_SECONDS = 0.1  # longer, since each one costs a round trip


class Wish(NamedTuple):
    """One thing that a view asks for."""

    choice: str  # the positions of the controls, such as "2,0"
    k: int
    whole: bool  # the scene is wanted too, and not only its frame


@dataclass
class _View:
    """One view of a stage in a browser."""

    ask: int = 0
    wanted: deque[Wish] = field(default_factory=deque)
    chunks: int = 0
    on_the_way: deque[tuple[int, list[Wish]]] = field(default_factory=lambda: deque(maxlen=200))


class Stream:
    """Answers each view's latest request. A new request replaces the one before.

    Colab may lose what an idle kernel sends. So with `only_when_asked`, each slice is the reply to a request.
    """

    def __init__(
        self,
        grant: Callable[[Wish], dict[str, Any]],
        send: Callable[[dict[str, Any], list[bytes]], None],
        only_when_asked: bool = False,
    ) -> None:
        self._grant, self._send, self._only_when_asked = grant, send, only_when_asked
        self._views: dict[str, _View] = {}
        self._timer: asyncio.TimerHandle | None = None

    def ask(self, name: str, ask: int, wishes: Iterable[Wish], chunks_seen: int) -> None:
        """Queue the wishes, most urgent first. The first goes out at once."""
        view = self._views.setdefault(name, _View())
        crossing = {wish for chunk, sent in view.on_the_way if chunk > chunks_seen for wish in sent}
        view.ask, view.wanted = ask, deque(wish for wish in wishes if wish not in crossing)
        self._send_slice(name, view, ASKED_SLICE_SECONDS if self._only_when_asked else 0)
        self._schedule()

    def forget(self, name: str) -> None:
        self._views.pop(name, None)

    def close(self) -> None:
        self._views.clear()

    def _schedule(self) -> None:
        if self._timer is None and any(view.wanted for view in self._views.values()):
            # A real pause, however short, lets the kernel read its sockets between slices.
            self._timer = asyncio.get_running_loop().call_later(0.002, self._go_on)

    def _go_on(self) -> None:
        self._timer = None
        busy = [(name, view) for name, view in self._views.items() if view.wanted]
        for name, view in busy:
            self._send_slice(name, view, SLICE_SECONDS / len(busy))
        self._schedule()

    def _send_slice(self, name: str, view: _View, seconds: float) -> None:
        pieces: list[dict[str, Any]] = []
        deadline = time.perf_counter() + seconds
        while view.wanted and (not pieces or time.perf_counter() < deadline):
            wish = view.wanted.popleft()
            pieces.append({"wish": wish, **self._grant(wish)})
        if self._only_when_asked:
            view.wanted.clear()
        view.chunks += 1
        view.on_the_way.append((view.chunks, [piece["wish"] for piece in pieces]))
        message = {"view": name, "ask": view.ask, "chunk": view.chunks, "more": bool(view.wanted)}
        self._send({"kind": "frames", **message}, [zlib.compress(json.dumps(pieces).encode())])
