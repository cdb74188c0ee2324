"""Each lesson's time and its kernel's peak memory, beside an empty kernel: python -m benchmarks.lessons"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import perceptron_nb as pn
from tests.lab import Lab, chromium

# As if the student had scrolled past every widget, which draws its frames. Linux only.
PEAK = """import sys
if "perceptron_nb.stage.widget" in sys.modules:
    import ipywidgets
    for stage in [w for w in ipywidgets.widgets.widget._instances.values() if hasattr(w, "film")]:
        for k in range(min(stage.slider.max, 100)):
            stage.film.frame(k)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


def measure(book):
    marks = []
    book.cells.append(nbformat.v4.new_code_cell(PEAK))
    NotebookClient(book, on_cell_execute=lambda **_: marks.append(time.perf_counter())).execute(
        stderr=subprocess.DEVNULL
    )
    return marks[-1] - marks[0], int(book.cells[-1].outputs[0].text) / 1024


def opening_ms(epochs):
    run, times = pn.perceptron([[1, 2], [1, 2]], [1, -1], max_epochs=epochs), []
    for _ in range(7):
        start = time.perf_counter()
        pn.stepper(run).close()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def server_memory():
    """JupyterLab with a lesson open, less the libraries' pages that it can share with a kernel."""
    with tempfile.TemporaryDirectory() as home, Lab(Path(home)) as lab, chromium() as browser:
        lab.open(browser.new_page(), "th/12-crf.ipynb")
        memory = lab.process.memory_info()
        return (memory.rss - memory.shared) / 2**20


def main():
    print(f"{'the server':28} {server_memory():13.0f} MB")
    empty = measure(nbformat.v4.new_notebook())[1]
    print(f"{'an empty kernel':28} {empty:13.0f} MB")
    for path in sorted((Path(__file__).parents[1] / "notebooks/th").glob("[0-9]*.ipynb")):
        with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
            (first, peak), (seconds, memory) = (measure(nbformat.read(path, 4)) for _ in range(2))
        print(
            f"{path.stem:28} {seconds:5.1f} s {memory:5.0f} MB ({memory / empty:.1f}x); "
            f"with nothing compiled {first:.1f} s, {peak:.0f} MB"
        )
    short, long = opening_ms(10), opening_ms(500_000)
    print(f"opening 20 steps {short:.0f} ms, 1,000,000 steps {long:.0f} ms ({long / short:.2f}x)")


if __name__ == "__main__":
    main()
