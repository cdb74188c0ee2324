"""Grading beside nbgrader on the same 30 notebooks, then at 200 and 2,000, then 120 in Pyodide.

uv run --with nbgrader python -m benchmarks.grading
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

from perceptron_nb.homework.assign import assign
from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.marking.sandbox.pyodide import pyodide_walls
from tests.homework.students import TIE, handed_in


def timed(command, cwd):
    """Seconds, and the peak memory of the main process in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def notebooks(folder, count):
    for i in range(count):
        yield str(6500000 + i), handed_in(folder, str(6500000 + i), **({} if i % 3 else {"predict": TIE}))


def ours(folder, count):
    (folder / f"in{count}").mkdir()
    for student, content in notebooks(folder, count):
        (folder / f"in{count}/{student}.ipynb").write_bytes(content)
    words = ["grade", f"in{count}", "--key", "key.json", "--out", f"out{count}"]
    result = timed([sys.executable, "-m", "perceptron_nb", *words], folder)
    assert (folder / f"out{count}/grades.csv").read_text("utf-8").count(",,,8,") == count * 2 // 3
    return result


def for_nbgrader(content, trials):
    """The same notebook, with each check cell turned into an nbgrader test of the same inputs."""
    book = nbformat.reads(content.decode(), 4)
    for cell in book.cells:
        if cell.source.startswith("hw.check") and (name := cell.source.split('"')[1]) in trials:
            cases = json.dumps(list(zip(trials[name].cases, trials[name].expected, strict=True)))
            call = f"{name}(*[np.array(a, float) if isinstance(a, list) else a for a in case])"
            cell.source = f"for case, expected in {cases}:\n    assert np.allclose({call}, expected)"
            marks = {"grade": True, "grade_id": name, "points": 1, "locked": True, "solution": False}
            cell.metadata.nbgrader = {**marks, "schema_version": 3}
    return book


def nbgrader(folder, count):
    trials, command = read_key(folder / "key.json").trials, [sys.executable, "-m", "nbgrader"]
    for student, content in notebooks(folder, count):
        for place in (folder / "source/hw1", folder / f"submitted/{student}/hw1"):
            place.mkdir(parents=True, exist_ok=True)
            nbformat.write(for_nbgrader(content, trials), place / "hw1.ipynb")
    timed([*command, "generate_assignment", "hw1"], folder)
    return timed([*command, "autograde", "hw1"], folder)[0]


def main(folder):
    assign("hw1", folder)
    seconds, peer = ours(folder, 30)[0], nbgrader(folder, 30)
    print(f"30 notebooks: {seconds:.1f} s; nbgrader {peer:.1f} s ({peer / seconds:.1f}x)", flush=True)
    for count in (200, 2000):
        print("{} notebooks: {:.1f} s, {:.0f} MB".format(count, *ours(folder, count)), flush=True)
    pyodide_walls()  # so that fetching it is not timed
    os.environ["PERCEPTRON_NB_SANDBOX"] = "pyodide"
    print(f"120 notebooks in Pyodide: {ours(folder, 120)[0]:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
