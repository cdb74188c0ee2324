"""Keeping each Thai notebook and its English twin in step.

Paired cells share a key in their metadata. A code cell also records the code that both last
agreed on, which tells the edited side; a Thai text cell records the English it was checked
against. Code is copied across. Nothing that a person wrote is overwritten or deleted.
"""

import copy
import hashlib
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perceptron_nb.base.messages import LANGUAGES, InputError, say
from perceptron_nb.base.notation import brief
from perceptron_nb.course.contents import notebooks_in
from perceptron_nb.course.notebook import Cell, Notebook, fold_guess, is_guess, read, write

META = "perceptron_nb"
LANGUAGE_LINE = re.compile(r"""(?m)^(pn\.use_language\(["'])(?:th|en)(["']\))""")
OTHER = {"th": "en", "en": "th"}


@dataclass(frozen=True)
class Finding:
    """Something that sync did, or that a person must do."""

    kind: str
    path: Path
    cell: int = 0  # counted from 1
    opening: str = ""

    @property
    def settled(self) -> bool:
        return self.kind in ("copied", "added", "created")

    def __str__(self) -> str:
        place = (
            say("sync.cell", path=self.path, cell=self.cell, opening=self.opening) if self.cell else self.path
        )
        return f"{place}: {say(f'sync.{self.kind}')}"


def lesson_names(folder: Path) -> list[Path]:
    if not all((folder / language).is_dir() for language in LANGUAGES):
        raise InputError("cli.not_lessons", folder=folder)
    return sorted({name for language in LANGUAGES for name in notebooks_in(folder / language)})


def sync(folder: Path, name: Path, accept: bool = False, dry_run: bool = False) -> list[Finding]:
    """Bring one pair of notebooks into step. `accept` records the Thai text as checked."""
    pair = _Pair({language: folder / language / name for language in LANGUAGES})
    findings = list(pair.reconcile(accept))
    for language, path in pair.paths.items():
        if not path.exists() or pair.books[language] != read(path):
            if dry_run:
                findings = [f for f in findings if not f.settled] + [Finding("drift", path)]
            else:
                write(pair.books[language], path)
    return findings


class _Pair:
    def __init__(self, paths: dict[str, Path]) -> None:
        self.paths = paths
        self.books = {language: read(path) for language, path in paths.items() if path.exists()}

    def reconcile(self, accept: bool) -> Iterator[Finding]:
        yield from self._create_missing_twin()
        known = {key for book in self.books.values() for key in _record(book).get("keys", ())}
        for book in self.books.values():
            _give_keys(book)
        orphans = [
            self._finding(self._why_alone(language, cell), language, cell)
            for language in LANGUAGES
            for cell in self.books[language].cells
            if _key(cell) in known and _key(cell) not in self._keys(OTHER[language])
        ]
        if orphans:
            yield from orphans
            return
        for language in LANGUAGES:
            yield from self._add_new_cells(language)
        for thai, english in zip(self.books["th"].cells, self.books["en"].cells, strict=True):
            if _key(thai) != _key(english):
                yield self._finding("order", "th", thai)
                break
        english_cells = {_key(cell): cell for cell in self.books["en"].cells}
        for thai in self.books["th"].cells:
            yield from self._compare(thai, english_cells[_key(thai)], accept)
        for book in self.books.values():
            _record(book).update(format=1, keys=sorted(self._keys("en")))

    def _why_alone(self, language: str, cell: Cell) -> str:
        """A notebook that once had the twin lists its key, unless it was saved from an older tab."""
        return "deleted" if _key(cell) in _record(self.books[OTHER[language]]).get("keys", ()) else "unknown"

    def _create_missing_twin(self) -> Iterator[Finding]:
        for language in LANGUAGES:
            if language not in self.books:
                source = self.books[OTHER[language]]
                for item in (source, *source.cells):  # it may have begun as a copy of another lesson
                    item.metadata.pop(META, None)
                self.books[language] = copy.deepcopy(source)
                self.books[language].cells = []
                yield Finding("created", self.paths[language])

    def _add_new_cells(self, language: str) -> Iterator[Finding]:
        other, position = OTHER[language], 0
        for cell in self.books[language].cells:
            if _key(cell) in (keys := self._keys(other)):
                position = keys.index(_key(cell))
            else:
                cell.metadata[META] = {"key": _key(cell)}
                twin = copy.deepcopy(cell)
                if "id" in twin:
                    twin.id = uuid.uuid4().hex[:8]
                if cell.cell_type == "code":
                    _copy_code(cell, twin, other)
                self.books[other].cells.insert(position, twin)
                yield self._finding("added", other, twin)
            position += 1

    def _compare(self, thai: Cell, english: Cell, accept: bool) -> Iterator[Finding]:
        cells = {"th": thai, "en": english}
        if thai.cell_type != english.cell_type:
            yield self._finding("type", "th", thai)
        elif thai.cell_type != "code":
            if accept:
                _record(thai)["english"] = _digest(english)
            if _record(thai).get("english") != _digest(english):
                yield self._finding("stale", "th", thai)
        else:
            if is_guess(thai) or is_guess(english):
                fold_guess(thai)
                fold_guess(english)
            edited = [language for language, c in cells.items() if _digest(c) != _record(c).get("code")]
            # A tab that was opened before the last sync saves its older record too.
            same_start = _record(thai).get("code") == _record(english).get("code")
            if _digest(thai) != _digest(english) and (len(edited) != 1 or not same_start):
                yield self._finding("conflict" if same_start else "old_tab", "th", thai)
                return
            source = cells[edited[0] if edited else "en"]
            for language, cell in cells.items():
                if cell.source != _in_language(source.source, language):
                    _copy_code(source, cell, language)
                    yield self._finding("copied", language, cell)
                _record(cell)["code"] = _digest(source)

    def _keys(self, language: str) -> list[str]:
        return [_key(cell) for cell in self.books[language].cells]

    def _finding(self, kind: str, language: str, cell: Cell) -> Finding:
        return Finding(
            kind, self.paths[language], self._keys(language).index(_key(cell)) + 1, brief(cell.source, 40)
        )


def _record(item: Notebook | Cell) -> Any:
    item.metadata.setdefault(META, {})
    return item.metadata[META]


def _key(cell: Cell) -> str:
    return str(_record(cell).get("key", ""))


def _give_keys(book: Notebook) -> None:
    """Key the new cells. Pasting or splitting a cell copies its key: an unedited copy keeps it."""
    taken = {""}
    for cell in sorted(book.cells, key=lambda cell: _digest(cell) != _record(cell).get("code")):
        if _key(cell) in taken:
            cell.metadata[META] = {"key": uuid.uuid4().hex[:8]}
        taken.add(_key(cell))


def _in_language(code: str, language: str) -> str:
    return LANGUAGE_LINE.sub(rf"\g<1>{language}\g<2>", code)


def _digest(cell: Cell) -> str:
    return hashlib.sha256(_in_language(cell.source, "en").encode()).hexdigest()[:12]


def _copy_code(source: Cell, target: Cell, language: str) -> None:
    target.update(source=_in_language(source.source, language), outputs=[], execution_count=None)
