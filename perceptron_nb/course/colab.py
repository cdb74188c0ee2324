"""Notebooks for Colab. It opens one file on an empty machine, so each must fetch all that it needs."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from perceptron_nb.base.ipynb import Cell, notebook_file
from perceptron_nb.base.messages import InputError, say, speaking
from perceptron_nb.course.built import BuiltFolder
from perceptron_nb.course.contents import IN_CHECKOUT, Course
from perceptron_nb.course.links import Repository, current_branch

FOLDER = Path("colab")  # in the repository, beside the lessons' own folder
_INSTALL = """# {comment}
import importlib.util

if importlib.util.find_spec("perceptron_nb") is None:
    %pip install --quiet "perceptron-nb{extra} @ git+{address}\""""
_FETCH = """

from pathlib import Path
from urllib.request import urlretrieve

for name, address in {files!r}.items():
    if not Path(name).exists():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        urlretrieve(address, name)"""


def install_cell(repository: Repository, extra: str = "", files: Mapping[str, str] = {}) -> Cell:
    """It does nothing where the library is already installed. `files` gives an address for each name."""
    address = repository.url + (f"@{repository.branch}" if repository.branch else "")
    address = re.sub(r"""[\s"'`$\\{}#%;&|<>^!]""", lambda sign: quote(sign[0]), address)  # a shell reads it
    source = _INSTALL.format(comment=say("colab.installs"), extra=extra, address=address)
    source += _FETCH.format(files=dict(files)) if files else ""
    return Cell(True, source, {"perceptron_nb": {"key": "install"}})


def copies(course: Course, repository: Repository) -> dict[str, bytes]:
    return {page.as_posix(): _copy(course, page, repository) for page in course.pages}


def write_copies(course: Course, repository: Repository) -> None:
    if not repository.colab(""):
        raise InputError("colab.not_github", host=repository.host)
    try:
        folder, wanted = BuiltFolder(FOLDER), copies(course, repository)
        folder.refuse_edits(wanted)
        for name, content in wanted.items():
            folder.write(name, content)
        folder.remove_the_rest()
    except OSError as error:
        raise InputError("cli.folder", folder=FOLDER, reason=error.strerror) from None


def is_up_to_date(course: Course, repository: Repository) -> bool:
    """Links that name no branch will also do for copies that name this checkout's."""
    if not all((FOLDER / page).is_file() for page in course.pages):
        return False
    found = {page.as_posix(): (FOLDER / page).read_bytes().replace(b"\r\n", b"\n") for page in course.pages}
    branches = {repository.branch, repository.branch or current_branch()}
    return any(found == copies(course, replace(repository, branch=branch)) for branch in branches)


def _copy(course: Course, page: Path, repository: Repository) -> bytes:
    """Its links work from Drive too. It has no outputs, as Colab would show the answers to the guesses."""
    from perceptron_nb.course import notebook

    def address_of(target: Path) -> str:
        if target in course.pages:
            return repository.colab((FOLDER / target).as_posix()) or ""
        return repository.raw((IN_CHECKOUT / target).as_posix())

    cells = []
    for cell in notebook.read(course.folder / page, course.content(page)).cells:
        is_code = cell.cell_type == "code"
        cells.append(
            Cell(is_code, cell.source if is_code else course.readdressed(page, _whole(cell), address_of))
        )
    if code := "".join(cell.source for cell in cells if cell.is_code):
        extra = "[words]" if "word_similarity(" in code else ""
        here = page.parent.as_posix()
        files = {posixpath.relpath(file.as_posix(), here): address_of(file) for file in course.read_by(page)}
        with speaking(page.parts[0]):
            cells[:0] = Cell(False, say("colab.welcome")), install_cell(repository, extra, files)
    return notebook_file(cells)


def _whole(cell: Any) -> str:
    """A text with the pictures that were pasted into it."""
    text: str = cell.source
    for name, picture in cell.get("attachments", {}).items():
        for kind, data in picture.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    return text
