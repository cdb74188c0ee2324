"""Choosing the walls, and talking to a runner inside them."""

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil

from perceptron_nb.base.messages import InputError
from perceptron_nb.homework.marking.sandbox.bubblewrap import bubblewrap_walls
from perceptron_nb.homework.marking.sandbox.pyodide import pyodide_walls
from perceptron_nb.homework.marking.sandbox.walls import Walls, no_walls

SECONDS = 60  # for one request. Running out of them decides nothing about a mark.
MOST_REPLY = 2**23


class Failure(Exception):
    """The grader failed, and not the student."""


class Lost(Exception):
    """The runner ended, or took too long, in the middle of a student's code."""


class Sandbox:
    """Walls that have been tried, with the runners that are inside them."""

    def __init__(self, walls: Walls) -> None:
        self.walls = walls
        self.closed = False
        self.running: set[Session] = set()
        try:
            with Session(self) as session:
                reports = session.ask({"run": "import decimal, numpy.random"})
            if "problem" in reports[0]:
                raise Failure(reports)
        except (Failure, Lost, OSError) as error:
            raise InputError("grade.no_sandbox", reason=str(error).strip()[-300:]) from None

    def close(self) -> None:
        """End every runner at once, as after Ctrl+C."""
        self.closed = True
        for session in list(self.running):
            session.process.kill()


def open_sandbox(
    private: Sequence[Path] = (),
    isolated: bool = True,
    announce: Callable[[Path], None] = lambda folder: None,
) -> Sandbox:
    """bubblewrap where it works, since it is quicker and has every package. Otherwise Pyodide."""
    if not isolated:
        return Sandbox(no_walls())
    if os.environ.get("PERCEPTRON_NB_SANDBOX") != "pyodide" and (walls := bubblewrap_walls(private)):
        with suppress(InputError):  # it is too old, or the system does not let it work
            return Sandbox(walls)
    return Sandbox(pyodide_walls(announce))


class Session(ExitStack):
    """One runner, for one notebook. Once its code has run, all that the runner says is the student's."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        walls = sandbox.walls
        scratch = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        system = {"HOME": scratch, "USERPROFILE": scratch, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        self.process: Any
        self.process = subprocess.Popen(
            walls.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # which a student cannot use to fill the disk
            cwd=walls.folder or scratch,
            env={**system, **walls.environment},
            start_new_session=True,
        )
        self._ended = threading.Event()
        self.callback(self._end)
        if walls.most_memory:
            threading.Thread(target=self._hold_to, args=[walls.most_memory], daemon=True).start()
        try:
            self.ask({})
            # Not before it has answered: a bubblewrap that is killed as it starts leaves its child behind.
            sandbox.running.add(self)
            self.callback(sandbox.running.discard, self)
            if sandbox.closed:
                raise Lost
        except Lost:
            self.process.kill()
            reason = os.read(self.process.stderr.fileno(), 2**16).decode(errors="replace")
            self.close()
            raise Failure(reason) from None

    def ask(self, request: dict[str, Any], helper: Callable[[str, str], str | None] | None = None) -> Any:
        """The runner's reports. On the way, `helper` answers its calls to stand-ins."""
        timer = threading.Timer(SECONDS, self.process.kill)
        timer.start()
        try:
            reply = self._exchange(request)
            while helper and isinstance(reply, dict):
                reply = self._exchange(helper(str(reply.get("helper")), str(reply.get("arguments"))))
        finally:
            timer.cancel()
        if not isinstance(reply, list):
            raise Lost
        return reply

    def _exchange(self, message: object) -> Any:
        try:
            self.process.stdin.write(json.dumps(message).encode() + b"\n")
            self.process.stdin.flush()
            return json.loads(self.process.stdout.readline(MOST_REPLY))
        except (OSError, ValueError, RecursionError):
            raise Lost from None

    def _hold_to(self, most_memory: int) -> None:
        """JavaScript's arrays and Pyodide's files are in memory that none of the engine's limits covers."""
        with suppress(psutil.Error):
            watched = psutil.Process(self.process.pid)
            while not self._ended.wait(0.05):
                if watched.memory_info().rss > most_memory:
                    self.process.kill()

    def _end(self) -> None:
        self._ended.set()
        with suppress(OSError), self.process:  # leaving it closes the pipes, and waits
            self.process.kill()
