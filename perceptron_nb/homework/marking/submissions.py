"""The files in a download from Moodle, Canvas, Teams or Google Classroom. Nothing is unpacked to disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from perceptron_nb.data.text import decode
from perceptron_nb.messages import InputError

MOST_UNPACKED, MOST_FILES, MOST_NOTEBOOK = 2_000_000_000, 20_000, 30_000_000
UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError)
_CLUTTER = re.compile(r"(?i)(^|/)(\.|__MACOSX/|__pycache__/|thumbs\.db$|desktop\.ini$)")
_LAYOUTS = [
    re.compile(r"(^|/)(?P<who>[^/]+)_(?P<lms>\d+)_assignsubmission_[a-z]+[_/]*(?P<own>.*)"),  # Moodle
    re.compile(r"(^|/)(?P<who>[^/]+)/[^/]+/(Version|เวอร์ชัน|รุ่น) (?P<version>\d+)/(?P<own>.*)"),  # Teams
    re.compile(r"(^|/)(?P<who>[^/_]+)(_LATE)?_(?P<lms>\d+)_\d+_(?P<own>.*)"),  # Canvas
]


@dataclass(frozen=True)
class Submission:
    file: str
    size: int
    read: Callable[[], bytes]

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.file.lower().rpartition("/")[2] or self.file.lower().endswith(".json")

    @property
    def sender(self) -> tuple[str, int, str]:
        """The LMS's sender, Teams' version number, and the part of the path that may name a student."""
        for layout in _LAYOUTS:
            if found := layout.search(self.file):
                parts = found.groupdict()
                return (
                    f"{parts['who']} {parts.get('lms', '')}".strip(),
                    int(parts.get("version", 0)),
                    f"{parts['who']}/{parts['own']}",
                )
        return "", 0, self.file


def find_submissions(source: Path, opened: ExitStack, ignore: tuple[Path, ...] = ()) -> list[Submission]:
    """Every notebook, and each other file whose sender handed in no notebook."""
    if source.is_dir():
        skipped = [path.resolve() for path in ignore if not source.resolve().is_relative_to(path.resolve())]
        paths = (
            p for p in source.rglob("*") if p.is_file() and not any(map(p.resolve().is_relative_to, skipped))
        )
        files = [
            Submission(_tidy(p.relative_to(source).as_posix()), p.stat().st_size, p.read_bytes) for p in paths
        ]
    elif source.suffix.lower() == ".ipynb":
        files = [Submission(_tidy(source.name), source.stat().st_size, source.read_bytes)]
    else:
        try:
            files = list(_members(opened.enter_context(zipfile.ZipFile(source)), source.name))
        except zipfile.BadZipFile:
            raise InputError("grade.not_zip", path=source) from None
    found = [inner for file in files if not _CLUTTER.search(file.file) for inner in _opened(file)]
    senders = {file.sender[0] for file in found if file.is_notebook}
    if not senders:
        raise InputError("grade.empty", path=source)
    unique: dict[str, Submission] = {}
    for file in sorted(found, key=lambda file: file.file):
        if file.is_notebook or file.sender[0] not in senders - {""}:
            name = file.file
            while name in unique:  # a zip can hold one name twice
                name = name.replace(".", " (2).", 1) if "." in name else name + " (2)"
            unique[name] = Submission(name, file.size, file.read)
    return list(unique.values())


def _members(archive: zipfile.ZipFile, name: str, most: int = MOST_UNPACKED) -> Iterator[Submission]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > most:
        raise InputError("grade.zip_too_big", name=name, megabytes=most // 10**6, files=MOST_FILES)
    for member in members:
        path = member.filename
        if not member.flag_bits & 0x800:  # not marked as UTF-8, so Python has read it as cp437
            path = decode(path.encode("cp437", "replace"), ("utf_8", "cp874")) or path
        path = path.replace("\\", "/")
        if re.match(r"/|[A-Za-z]:", path) or ".." in path.split("/"):
            raise InputError("grade.unsafe_path", name=name, path=path)
        if not path.endswith("/"):
            yield Submission(_tidy(path), member.file_size, partial(archive.read, member))


def _opened(file: Submission) -> list[Submission]:
    """A student's own zip gives its notebooks. One that is refused stays a file that is not a notebook."""
    if not file.file.lower().endswith(".zip") or file.size > MOST_NOTEBOOK:
        return [file]

    def inside() -> list[Submission]:
        members = _members(zipfile.ZipFile(io.BytesIO(file.read())), file.file, 3 * MOST_NOTEBOOK)
        return [member for member in members if member.is_notebook and not _CLUTTER.search(member.file)]

    def read(place: int) -> bytes:  # opened again each time, so that no class's worth of zips stays in memory
        return inside()[place].read()

    try:
        return [
            Submission(f"{file.file}/{m.file}", m.size, partial(read, i)) for i, m in enumerate(inside())
        ] or [file]
    except (InputError, *UNREADABLE):
        return [file]


def _tidy(name: str) -> str:
    raw = name.encode(errors="surrogateescape")  # a Windows zip unpacked on Linux keeps its Thai bytes
    text = name if name.isprintable() else decode(raw, ("utf_8", "cp874")) or raw.decode(errors="replace")
    return " ".join(unicodedata.normalize("NFC", text).split())
