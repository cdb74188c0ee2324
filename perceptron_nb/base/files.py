"""Writing a file safely."""

import threading
from pathlib import Path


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
