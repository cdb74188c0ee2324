"""A script for Pyodide. It writes a zip of the standard library or of NumPy, as bytecode, to standard output.

Compiling them at each start would take longer than marking the notebook.
"""

import importlib.util
import io
import marshal
import site
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path


def files_of(what: str) -> Iterator[tuple[str, bytes]]:
    if what == "numpy":
        packages = Path(site.getsitepackages()[0])
        for path in packages.rglob("*"):
            if path.suffix in (".py", ".so") and "tests" not in path.parts:
                yield path.relative_to(packages).as_posix(), path.read_bytes()
    else:
        library = zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))
        for name in library.namelist():
            yield name, library.read(name)


def bytecode(name: str, source: bytes) -> bytes:
    no_source_to_check = bytes(12)
    return importlib.util.MAGIC_NUMBER + no_source_to_check + marshal.dumps(compile(source, name, "exec"))


def main() -> None:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files_of(sys.argv[-1]):
            if name.endswith(".py"):
                archive.writestr(f"{name}c", bytecode(name, content))
            else:
                archive.writestr(name, content)
    sys.stdout.buffer.write(packed.getvalue())
    sys.stdout.flush()


if __name__ == "__main__":
    main()
