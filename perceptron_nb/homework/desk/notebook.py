"""The notebook in a marks folder that opens its desk."""

import json
import os
from contextlib import suppress
from pathlib import Path

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.ipynb import Cell, notebook_file
from perceptron_nb.base.messages import LANGUAGES, InputError, language, say, speaking
from perceptron_nb.homework.key import Key, read_key

DESK = "desk.ipynb"
KEY_PATH = Path(".grader/key-path")
LABEL = Path(".grader/assignment")


def write_desk(out: Path, key_path: Path) -> None:
    """The key's path is kept as seen from the folder, so that the two can be moved together."""
    key_path = key_path.resolve()
    is_near = key_path.anchor == out.resolve().anchor
    write_whole(
        out / KEY_PATH, os.fsencode(os.path.relpath(key_path, out.resolve()) if is_near else key_path)
    )
    if (out / DESK).exists():
        return
    how = []
    for code in LANGUAGES:
        with speaking(code):
            how.append(say("desk.how"))
    source = f'import perceptron_nb as pn\n\npn.use_language("{language()}")\npn.marking_desk()'
    # With these, a digit that misses the desk cannot turn its cell into a heading.
    fixed = {"editable": False, "deletable": False}
    comments = "".join(f"# {line}\n" for line in how)
    write_whole(out / DESK, notebook_file([Cell(True, comments + source, fixed)]))


def clear_desk(out: Path) -> None:
    """A widget that was saved with its notebook would open as an error, which looks like lost work."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        book = json.loads((out / DESK).read_bytes())
        for cell in book["cells"]:
            if "marking_desk(" in "".join(cell["source"]) and cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        write_whole(out / DESK, json.dumps(book, indent=1, ensure_ascii=False).encode())


def label_of(key: Key) -> bytes:
    return f"{key.homework} {key.class_code}".encode()


def key_of(out: Path) -> Key:
    if not (out / KEY_PATH).is_file():
        raise InputError("desk.no_marks", folder=out.resolve())
    path = out / os.fsdecode((out / KEY_PATH).read_bytes())
    if not path.is_file() or label_of(key := read_key(path)) != (out / LABEL).read_bytes():
        raise InputError("desk.no_key", path=path.resolve())
    return key
