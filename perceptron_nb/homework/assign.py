"""Setting a homework: the notebooks to hand out, and the key to keep."""

import os
from collections.abc import Sequence
from pathlib import Path

from perceptron_nb.base.files import keep_from_git, write_whole
from perceptron_nb.base.ipynb import notebook_file
from perceptron_nb.base.messages import LANGUAGES, InputError, speaking
from perceptron_nb.course.colab import install_cell
from perceptron_nb.course.links import Repository
from perceptron_nb.homework.choosing import new_key
from perceptron_nb.homework.handout import handout, is_usual
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.packing import pack


def assign(
    homework: str,
    folder: Path,
    questions: Sequence[str | Path] = (),
    title: str = "",
    repository: Repository | None = None,
) -> Key:
    """With a `repository`, a handout installs the library from there if it must."""
    paths = {language: folder / "student" / f"{homework}-{language}.ipynb" for language in LANGUAGES}
    for path in (folder / "key.json", *paths.values()):
        if path.exists():  # work that is already handed out could never be graded again
            raise InputError("grade.exists", path=path)
    try:
        key = new_key(homework, list(map(str, questions)), title)
        packed = "" if is_usual(key) else pack(key)
        write_key(key, folder / "key.json")
        for language in key.languages:
            with speaking(language):
                opening, *rest = handout(key, packed)
                install = [install_cell(repository)] if repository else []
                write_whole(paths[language], notebook_file([opening, *install, *rest]))
    except OSError as error:
        raise InputError("grade.file_error", path=error.filename, reason=error.strerror) from None
    return key


def write_key(key: Key, path: Path) -> None:
    """For its owner's eyes only, and never over another."""
    keep_from_git(path.parent, path.name)
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key.text())
