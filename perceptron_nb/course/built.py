"""The folder of a site, or of the copies for Colab.

It remembers what was built there, so that building again replaces nothing else.
"""

import hashlib
from pathlib import Path

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import listed

MARK = ".perceptron-nb-site"  # a line for each file: its name, then a tab and its digest


class BuiltFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._mark = path, path / MARK
        if path.exists() and not self._mark.exists() and (path.is_file() or any(path.iterdir())):
            raise InputError("site.in_use", folder=path)
        lines = self._mark.read_text("utf-8").splitlines() if self._mark.exists() else []
        self._digests = {name: digest for name, _, digest in (line.partition("\t") for line in lines)}
        self._written: set[str] = set()
        for name in self._digests:  # 0.2.0 kept no digests, but wrote its list last
            if not self._digests[name] and self._is_older_than_the_list(name):
                self._digests[name] = _digest((path / name).read_bytes())

    def refuse_edits(self, copies: dict[str, bytes]) -> None:
        """Stop if a person has changed a file that was built, or added one where a copy is to go.

        A file that is already the same as the copy that will replace it has nothing to lose.
        """
        wanted = sorted({*self._digests, *copies})
        if edited := [name for name in wanted if self._would_lose(name, copies.get(name))]:
            raise InputError("site.edited", folder=self.path, names=listed(edited))

    def write(self, name: str, content: bytes) -> None:
        if self._would_lose(name, content):  # it may have been saved since the build began
            raise InputError("site.edited", folder=self.path, names=name)
        write_whole(self.path / name, content)
        self._digests[name] = _digest(content)
        self._written.add(name)
        self._remember()

    def remove_the_rest(self) -> None:
        """A lesson that was withdrawn must not stay published."""
        withdrawn = set(self._digests) - self._written
        for path in list(self.path.rglob("*")):
            name = path.relative_to(self.path).as_posix()
            if name in withdrawn and not self._would_lose(name, None):
                path.unlink()
        self._digests = {name: self._digests[name] for name in self._written}
        self._remember()

    def _would_lose(self, name: str, replacement: bytes | None) -> bool:
        if not (self.path / name).is_file():
            return False
        found = _digest((self.path / name).read_bytes())
        return found != self._digests.get(name) and (replacement is None or found != _digest(replacement))

    def _is_older_than_the_list(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and file.stat().st_mtime <= self._mark.stat().st_mtime

    def _remember(self) -> None:
        lines = (f"{name}\t{digest}\n" for name, digest in sorted(self._digests.items()))
        write_whole(self._mark, "".join(lines).encode())


def _digest(content: bytes) -> str:
    """Git on Windows changes line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
