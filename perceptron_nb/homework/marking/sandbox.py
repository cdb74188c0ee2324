"""Starting the runner inside bubblewrap, where it sees only Python and has no network."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy

from perceptron_nb.homework.marking import runner
from perceptron_nb.messages import InputError

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
PACKAGES = list(
    dict.fromkeys([Path(sysconfig.get_path("purelib")).resolve(), Path(numpy.__file__).resolve().parents[1]])
)
ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}


class Failure(Exception):
    """The grader failed, and not the student."""


class Sandbox:
    def __init__(self, private: Sequence[Path] = (), isolated: bool = True) -> None:
        """`private` paths stay hidden even if they lie among Python's own files."""
        self.isolated = isolated
        start = [str(PYTHON), "-I", "-S", "-B"]
        self.command = [*_walls(private), *start, "/runner.py"] if isolated else [*start, runner.__file__]
        try:
            probe = self.run(
                [{"name": "f", "statements": ["import decimal, numpy.linalg", "f = abs"], "cases": [[-1]]}]
            )
            if probe != [[[1.0]]]:
                raise Failure(probe)
        except Failure as error:
            raise InputError("grade.no_sandbox", reason=str(error)[-300:]) from None

    def run(self, jobs: Sequence[dict[str, Any]]) -> list[Any]:
        """For each job, what the runner says of each case; None where the runner itself failed."""
        if self.isolated:
            return self._start(jobs)
        return [self._start([job])[0] for job in jobs]  # Windows cannot fork

    def _start(self, jobs: Sequence[dict[str, Any]]) -> list[Any]:
        request = json.dumps({"jobs": jobs, "packages": list(map(str, PACKAGES)), "sandboxed": self.isolated})
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            home = "/tmp" if self.isolated else scratch
            environment = {**ONE_THREAD, "HOME": home, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
            seconds = runner.WALL_SECONDS * len(jobs) + (30 if hasattr(os, "fork") else 0)
            try:
                done = subprocess.run(
                    self.command,
                    input=request.encode(),
                    capture_output=True,
                    cwd=scratch,
                    env=environment,
                    timeout=seconds,
                    start_new_session=True,
                )
            except subprocess.TimeoutExpired as error:
                if not hasattr(os, "fork"):
                    return [[{"problem": "timeout"}]]
                raise Failure(error) from None
            except OSError as error:
                raise Failure(error) from None
        lines = done.stdout.split(b"\n")[:-1]
        if len(lines) != len(jobs):
            if not hasattr(os, "fork") and not done.stderr:
                return [[{"problem": "exit"}]]
            raise Failure(done.stderr.decode(errors="replace"))
        return list(map(_parse, lines))


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return [{"problem": "exit"}]


def _walls(private: Sequence[Path]) -> list[str]:
    if not (bwrap := shutil.which("bwrap")):
        raise InputError("grade.no_sandbox", reason="bwrap not found")
    base = Path(sys.base_prefix).resolve()
    libraries = [Path(p) for p in ("/usr/lib", "/usr/lib64", "/lib", "/lib64")] + [
        base / "lib",
        base / "lib64",
    ]
    visible = [
        p for p in dict.fromkeys([*libraries, *PACKAGES, PYTHON, Path("/etc/ld.so.cache")]) if p.exists()
    ]
    words = [bwrap, "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"]
    words += ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"]
    if os.getuid() == 0:  # the runner then hands each question to an ordinary user
        words += [word for right in ("SETUID", "SETGID", "KILL") for word in ("--cap-add", f"CAP_{right}")]
    else:
        words += ["--unshare-user", "--disable-userns"]
    words += [
        "--dev",
        "/dev",
        "--remount-ro",
        "/dev",
        "--perms",
        "1777",
        "--size",
        str(2**24),
        "--tmpfs",
        "/tmp",
    ]
    for path in visible:
        words += [word for parent in reversed(path.parents[:-1]) for word in ("--dir", str(parent))]
        words += ["--ro-bind", str(path), str(path)]
    # The library holds the solutions. The runner needs none of it.
    copies = [
        c
        for p in visible
        for pattern in ("perceptron_nb", "python*/*-packages/perceptron_nb")
        for c in p.glob(pattern)
    ]
    for path in dict.fromkeys([*copies, *(p.resolve() for p in private)]):
        if path.exists() and any(path.is_relative_to(shown) for shown in visible):
            words += (
                ["--tmpfs", str(path), "--remount-ro", str(path)]
                if path.is_dir()
                else ["--ro-bind", os.devnull, str(path)]
            )
    return [*words, "--ro-bind", runner.__file__, "/runner.py", "--remount-ro", "/", "--chdir", "/tmp"]
