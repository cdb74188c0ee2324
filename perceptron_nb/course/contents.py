"""What a course is made of: the notebooks that its `course.toml` lists, or else all that its folder has."""

import copy
import json
import os
import posixpath
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import LANGUAGES, InputError, language, say
from perceptron_nb.base.notation import listed
from perceptron_nb.data.text import decode

IN_CHECKOUT = Path("notebooks")
COURSE_FILE = "course.toml"
PRIVATE = ("key.json", "quiz-key.json", "grades.csv")  # never published, whatever names them
_LINK = re.compile(
    r"```.*?```|`[^`\n]+`|\$[^$\n]+\$"  # code and formulas only look as if they had links
    r"|(?P<before> · )?!?\[(?P<words>[^\[\]]*)\]\(\s*(?P<address><[^>]+>|[^)\s]+)[^)]*\)"
    r'|<a\s[^>]*href="(?P<href>[^"]+)"[^>]*>(?P<inside>.*?)</a>',
    re.S,
)
_QUOTED = re.compile(r"""["']([^"'\n]{1,200}\.\w{1,8})["']""")
_PICTURE = re.compile(r'<img\s[^>]*src="(?P<src>[^"]{1,200})"')
_IMPORTED = re.compile(r"(?m)^\s*(?:import|from) +(\w+)")


def shipped_lessons() -> Path:
    """The notebooks: inside the package once it is installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def lessons_here() -> Path:
    """A teacher's checkout may have lessons of its own."""
    return IN_CHECKOUT if notebooks_in(IN_CHECKOUT) else shipped_lessons()


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks under a folder, relative to it, without Jupyter's hidden checkpoints."""
    found = (path.relative_to(folder) for path in folder.rglob("*.ipynb"))
    return sorted(path for path in found if not any(part.startswith(".") for part in path.parts))


@dataclass(frozen=True)
class Course:
    folder: Path
    pages: list[Path]  # its notebooks, in order, each starting with its language
    title: Mapping[str, str]  # by language; none if it has no name of its own

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(page.parts[0] for page in self.pages))

    def first(self, language: str | None) -> Path:
        """The page to open: in this language, if the course has it."""
        return next((page for page in self.pages if page.parts[0] == language), self.pages[0])

    def name(self) -> str:
        """In the language in use."""
        return self.title.get(language()) or next(iter(self.title.values()), "") or say("site.course")

    @cached_property
    def linked(self) -> list[Path]:
        """The other files in its folder that its text links to."""
        return self._files("markdown", _addresses_in, self.pages)

    @cached_property
    def data(self) -> list[Path]:
        """Those, with any that its code names in quotation marks, or imports."""
        return list(dict.fromkeys(self.linked + self._files("code", _names_in, self.pages)))

    def read_by(self, page: Path) -> list[Path]:
        """The files that one page's code names."""
        return self._files("code", _names_in, [page])

    @property
    def public(self) -> list[Path]:
        """For a website. What code reads may be private, unless the folder is set out as a course."""
        return self.data if (self.folder / COURSE_FILE).is_file() else self.linked

    def _files(self, cell_type: str, named_in: Callable[[str], list[str]], pages: list[Path]) -> list[Path]:
        found = (
            self._target(page, name)
            for page in pages
            for cell in self._books.get(page, {"cells": []})["cells"]
            if cell["cell_type"] == cell_type
            for name in named_in("".join(cell["source"]))
        )
        return [path for path in dict.fromkeys(found) if path and self._is_data(path)]

    def content(self, name: Path) -> bytes:
        """Of a page or a data file, as a student gets it."""
        book, is_mended = copy.deepcopy(self._books.get(name, {"cells": []})), False
        for cell in book["cells"]:
            text = "".join(cell["source"])
            mended = _LINK.sub(partial(self._mended, name), text)
            if cell["cell_type"] == "markdown" and mended != text:
                cell["source"], is_mended = mended.splitlines(keepends=True), True
        if is_mended:
            return json.dumps(book, indent=1, ensure_ascii=False).encode()
        return (self.folder / name).read_bytes()

    def readdressed(self, page: Path, text: str, address_of: Callable[[Path], str]) -> str:
        """A text of this page, with each link to a file of the course given that file's full address."""

        def change(found: re.Match[str]) -> str:
            group = next((name for name in ("address", "href", "src") if found.groupdict().get(name)), None)
            target = self._target(page, found[group]) if group else None
            if not group or not target or target not in (*self.pages, *self.linked):
                return found[0]
            place = "".join(found[group].strip("<>").partition("#")[1:])
            before, after = text[found.start() : found.start(group)], text[found.end(group) : found.end()]
            return before + address_of(target) + place + after

        return re.sub(f"{_LINK.pattern}|{_PICTURE.pattern}", change, text, flags=re.S)

    @cached_property
    def _books(self) -> dict[Path, Any]:
        """As plain JSON, since nbformat takes over a second to load. A damaged one is passed on as it is."""
        books = {}
        for page in self.pages:
            with suppress(ValueError, KeyError, TypeError):
                book = json.loads((self.folder / page).read_bytes())
                books[page] = {**book, "cells": book["cells"]}
        return books

    def _mended(self, page: Path, link: re.Match[str]) -> str:
        """A link that leads to nothing in the course is left as its words. One to a missing twin goes."""
        address = link["address"] or link["href"]
        if not address or re.match(r"[a-zA-Z][\w+.-]+:|#|//", address):
            return link[0]
        target = self._target(page, address)
        if target in self.pages or target in self.linked:
            return link[0]
        if target and target.parts[1:] == page.parts[1:]:
            return ""
        return (link["before"] or "") + (link["words"] or link["inside"] or "")

    def _target(self, page: Path, address: str) -> Path | None:
        """Where an address leads, if that is inside the folder."""
        path = unquote(address.strip("<>").partition("#")[0]).replace("\\", "/")
        target = posixpath.normpath(posixpath.join(page.parent.as_posix(), path))
        return None if target.startswith((".", "/")) or ":" in target else Path(target)

    def _is_data(self, name: Path) -> bool:
        is_hidden = any(part.startswith(".") for part in name.parts) or name.name in PRIVATE
        is_there = os.path.isfile(self.folder / name)  # noqa: PTH113  # a text may be too long to be a name
        return is_there and not is_hidden and name.suffix != ".ipynb"


def _addresses_in(text: str) -> list[str]:
    return [link["address"] or link["href"] or "" for link in _LINK.finditer(text)] + _PICTURE.findall(text)


def _names_in(code: str) -> list[str]:
    return _QUOTED.findall(code) + [f"{module}.py" for module in _IMPORTED.findall(code)]


def read_course(folder: Path) -> Course:
    path = folder / COURSE_FILE
    try:
        settings = tomllib.loads(decode(path.read_bytes()) or "") if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError("contents.unreadable", path=path, reason=error) from None
    title, lessons = settings.pop("title", ""), settings.pop("lessons", None)
    languages = settings.pop("languages", list(LANGUAGES))
    title = dict.fromkeys(LANGUAGES, title) if isinstance(title, str) else title
    languages = [languages] if isinstance(languages, str) else languages
    if settings or not (
        isinstance(title, dict) and isinstance(languages, list) and isinstance(lessons, list | None)
    ):
        raise InputError("contents.settings", path=path)
    for code in languages:
        check_choice(f"languages ({path})", code, LANGUAGES)
    found = {code: sorted(notebooks_in(folder / code), key=_usual_order) for code in languages}
    if lessons is not None:
        everything = list(dict.fromkeys(name for names in found.values() for name in names))
        chosen = dict.fromkeys(lesson_called(str(word), everything, path) for word in lessons)
        found = {code: [name for name in chosen if name in names] for code, names in found.items()}
    if not (pages := [code / name for code, names in found.items() for name in names]):
        raise InputError("contents.no_lessons", folder=folder)
    return Course(folder, pages, {code: str(words) for code, words in title.items() if words})


def lesson_called(word: str, names: Sequence[Path], where: Path) -> Path:
    """By its file's name, with or without its folder and its ending; or by its number, such as 4b."""
    word = word.replace("\\", "/").removesuffix(".ipynb").casefold()
    spellings: list[Callable[[Path], str]] = [
        lambda name: name.with_suffix("").as_posix(),
        lambda name: name.stem,
        lambda name: name.stem.partition("-")[0],
        lambda name: re.sub(r"^0(?=\d)", "", name.stem.partition("-")[0]),
    ]
    for spelling in spellings:
        if alike := [name for name in names if spelling(name).casefold() == word]:
            break
    if len(alike) != 1:
        raise InputError(
            "contents.no_such_lesson", given=word, path=where, names=listed((n.stem for n in names), 60)
        )
    return alike[0]


def _usual_order(name: Path) -> tuple[int, list[str]]:
    """Lessons before the folders beside them, and hw2 before hw10."""
    parts = re.split(r"(\d+)", str(name))
    return len(name.parts), [part.zfill(6) if part.isdigit() else part for part in parts]
