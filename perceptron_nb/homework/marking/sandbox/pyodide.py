"""Walls for any system: Python as WebAssembly (Pyodide), in a JavaScript engine (Deno) with no permissions.

Both are fetched on first use, so a student's install does not carry them. Every file is pinned by its hash.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from perceptron_nb.base.messages import InputError
from perceptron_nb.homework.marking import runner
from perceptron_nb.homework.marking.sandbox.walls import Walls

HERE = Path(__file__).parent
DENO, NUMPY, PYODIDE = "2.9.9", "2.6.0", "314.0.8"
DENO_WHEELS = [
    "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b",  # Windows
    "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b",  # macOS, Apple silicon
    "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71",  # macOS, Intel
    "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1",  # Linux, x86-64
    "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc",  # Linux, Arm
]
NUMPY_WHEEL = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
NUMPY_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
PROGRAM = "deno.exe" if os.name == "nt" else "deno"
NO_STORAGE = "no-storage"  # an empty file, where Deno expects a folder to keep things in
MOST_MEMORY = runner.LIMITS["AS"]
ENGINE = [
    "--liftoff-only",  # a notebook is marked before optimising the WebAssembly would pay
    f"--wasm-max-mem-pages={MOST_MEMORY * 3 // 4 // 2**16}",  # so that Python meets its own limit first
]


def runtime_folder() -> Path:
    import pooch

    return Path(pooch.os_cache("perceptron-nb")) / f"deno-{DENO}-pyodide-{PYODIDE}-numpy-{NUMPY}"


def pyodide_walls(announce: Callable[[Path], None] = lambda folder: None) -> Walls:
    """`announce` is told if the runtime must first be fetched."""
    if not (folder := runtime_folder()).exists():
        announce(folder)
        _fetch(folder)
    return _walls(folder, Path(runner.__file__))


def _walls(folder: Path, script: Path) -> Walls:
    readable = ".," + str(script).replace(",", ",,")
    command = [
        str(folder / PROGRAM),
        "run",
        "--no-prompt",
        "--no-remote",
        "--no-npm",
        "--no-config",
        "--no-lock",
    ]
    command += [
        f"--allow-read={readable}",
        f"--v8-flags={','.join(ENGINE)}",
        str(HERE / "boot.mjs"),
        str(script),
    ]
    environment = {"DENO_DIR": str(folder / NO_STORAGE), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return Walls("pyodide", command, environment, folder, MOST_MEMORY)


def _fetch(folder: Path) -> None:
    """The folder appears in one move, so it is never there in part."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as temporary:
        work = Path(temporary)
        (new := work / "runtime").mkdir()
        (new / NO_STORAGE).touch()
        _pip(work, f"deno=={DENO}", DENO_WHEELS, "install", "--no-user", "--target", "deno")
        next(path for path in work.glob(f"deno/*/{PROGRAM}") if path.is_file()).rename(new / PROGRAM)
        _pip(work, f"numpy=={NUMPY}", [NUMPY_WHEEL], "download", *NUMPY_PLATFORM)
        next(work.glob("numpy-*.whl")).rename(new / "numpy.zip")
        _fetch_pyodide(work, new)
        _precompile(new)
        try:
            new.rename(folder)
        except OSError:
            if not folder.exists():  # if it does, another grader was quicker
                raise


def _pip(work: Path, package: str, hashes: Sequence[str], *words: str) -> None:
    """pip follows the user's own settings, such as a university's mirror."""
    pins = " ".join(f"--hash=sha256:{digest}" for digest in hashes)
    (work / "wanted.txt").write_text(f"{package} {pins}", "ascii")
    options = ["--quiet", "--no-input", "--no-deps", "--only-binary=:all:", "--require-hashes"]
    _call([sys.executable, "-m", "pip", *words, *options, "--requirement", "wanted.txt"], work, os.environ)


def _fetch_pyodide(work: Path, new: Path) -> None:
    """Deno follows the user's own .npmrc and NPM_CONFIG_REGISTRY."""
    (work / "package.json").write_text(json.dumps({"dependencies": {"pyodide": PYODIDE}}), "ascii")
    own = {"DENO_DIR": str(work / "cache"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    _call([str(new / PROGRAM), "install"], work, {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ, **own})
    for name, digest in PYODIDE_FILES.items():
        shutil.copyfile(work / "node_modules" / "pyodide" / name, new / name)
        if hashlib.sha256((new / name).read_bytes()).hexdigest() != digest:
            raise InputError("grade.changed_runtime", name=name)


def _precompile(new: Path) -> None:
    walls = _walls(new, HERE / "precompile.py")
    environment = {**walls.environment, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}

    def compiled(what: str) -> bytes:
        return _call([*walls.command, what], new, environment)

    with ThreadPoolExecutor() as pool:
        library, numpy = pool.map(compiled, ["library", "numpy"])
    (new / "python_stdlib.zip").write_bytes(library)
    (new / "numpy.zip").write_bytes(numpy)


def _call(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> bytes:
    done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise InputError("grade.no_runtime", reason=done.stderr.decode(errors="replace").strip()[-400:])
    return done.stdout
