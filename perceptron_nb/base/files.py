"""Writing a file safely."""

import threading
from pathlib import Path

from perceptron_nb.base.messages import InputError


def write_whole(path: Path, content: bytes) -> None:
    """In one move, so that an interruption never leaves half a file. One that is already so is left alone."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{threading.get_ident()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_exists(path: Path) -> None:
    if not path.exists():
        raise InputError("cli.no_file", path=path.resolve())


def keep_from_git(folder: Path, *names: str) -> None:
    """Teachers work in a clone that they publish, so answers and marks must not be committed by accident."""
    path = folder / ".gitignore"
    lines = path.read_bytes().splitlines() if path.exists() else []
    if new := [line for name in names if (line := f"/{name}".encode()) not in lines]:
        write_whole(path, b"\n".join([*lines, *new, b""]))
