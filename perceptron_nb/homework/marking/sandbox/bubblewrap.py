"""Walls for Linux: this machine's own Python, where it sees only itself and has no network."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from perceptron_nb.homework.marking import runner
from perceptron_nb.homework.marking.sandbox.walls import (
    PACKAGES,
    PYTHON,
    START_PYTHON,
    Walls,
    python_environment,
)


def bubblewrap_walls(private: Sequence[Path]) -> Walls | None:
    """`private` paths stay hidden even if they lie among Python's own files. They need bubblewrap 0.8."""
    if not (bwrap := shutil.which("bwrap")):
        return None
    command = [*_words(bwrap, private), *START_PYTHON, "/runner.py", "--sandboxed"]
    return Walls("bubblewrap", command, {**python_environment(), "HOME": "/tmp"})


def _words(bwrap: str, private: Sequence[Path]) -> list[str]:
    base = Path(sys.base_prefix).resolve()
    libraries = [*map(Path, ("/usr/lib", "/usr/lib64", "/lib", "/lib64")), base / "lib", base / "lib64"]
    needed = [*libraries, *PACKAGES, PYTHON, Path("/etc/ld.so.cache")]
    visible = [path for path in dict.fromkeys(needed) if path.exists()]
    words = [bwrap, "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"]
    words += ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"]
    if os.getuid() == 0:  # the runner then hands the notebook to an ordinary user
        words += [word for right in ("SETUID", "SETGID", "KILL") for word in ("--cap-add", f"CAP_{right}")]
    else:
        words += ["--unshare-user", "--disable-userns"]
    words += ["--dev", "/dev", "--remount-ro", "/dev"]
    words += ["--perms", "1777", "--size", str(2**24), "--tmpfs", "/tmp"]
    for path in visible:
        words += [word for parent in reversed(path.parents[:-1]) for word in ("--dir", str(parent))]
        words += ["--ro-bind", str(path), str(path)]
    # The library holds the solutions. The runner needs none of it.
    homes = ("perceptron_nb", "python*/*-packages/perceptron_nb")
    copies = [copy for path in visible for home in homes for copy in path.glob(home)]
    for path in dict.fromkeys([*copies, *(p.resolve() for p in private)]):
        if path.exists() and any(path.is_relative_to(shown) for shown in visible):
            if path.is_dir():
                words += ["--tmpfs", str(path), "--remount-ro", str(path)]
            else:
                words += ["--ro-bind", os.devnull, str(path)]
    return [*words, "--ro-bind", runner.__file__, "/runner.py", "--remount-ro", "/", "--chdir", "/tmp"]
