"""A fresh lesson answers no guess before the student acts."""

import io
import shutil
import sys

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from perceptron_nb.course.contents import notebooks_in
from perceptron_nb.course.notebook import is_guess
from tests.browser.conftest import assert_folded
from tests.conftest import FULL, ROOT
from tests.lab import Lab, wait_until

FOLDER = ROOT / "notebooks"
BOOKS = {name.as_posix(): nbformat.read(FOLDER / name, 4) for name in notebooks_in(FOLDER)}
WITH_GUESSES = [name for name, book in BOOKS.items() if any(map(is_guess, book.cells))]


@pytest.fixture(scope="module")
def binder(tmp_path_factory):
    """Plain JupyterLab on the repository's own files, as Binder and nbgitpuller give them."""
    home = tmp_path_factory.mktemp("binder")
    shutil.copytree(FOLDER, home / "notebooks")
    options = ["--allow-root", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly"]
    with Lab(home, (sys.executable, "-m", "jupyterlab"), options, cwd=home / "notebooks") as lab:
        lab.setting("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
        yield lab


def assert_nothing_shows(lab, page, name):
    lab.open(page, name, kernel=FULL)
    assert_folded(page, BOOKS[name])
    lab.end_sessions()


@pytest.mark.parametrize(
    "name", [name for name in WITH_GUESSES if FULL or name.startswith(("en/01", "en/projects"))]
)
def test_from_the_repository(binder, page, name):
    assert_nothing_shows(binder, page, name)


def test_in_a_local_copy(page, tmp_path):
    with Lab(tmp_path) as fresh:
        for name in WITH_GUESSES if FULL else ["th/01-perceptron.ipynb"]:
            assert_nothing_shows(fresh, page, name)


def test_running_a_folded_cell_shows_its_answer(binder, page):
    binder.open(page, "en/02-geometry.ipynb")
    page.locator(".jp-Cell h1").click(position={"x": 5, "y": 5})
    for _ in range(4):
        page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Cell").nth(3).get_by_text("Not converged by epoch 1,000")).to_be_visible()
    binder.end_sessions()


@pytest.mark.parametrize(
    "run",
    ["pn.perceptron(pn.mangoes())", "pn.smo(pn.moons(20), kernel=pn.rbf(1))", "pn.Expected(['ตา', 'กลม'])"],
)
def test_a_side_chart_shows_the_run_only_so_far(show, run):
    box = show(f"pn.stepper({run})")

    def coloured():
        shot = Image.open(io.BytesIO(box.locator(".pn-side .pn-panel").last.screenshot())).convert("RGB")
        right_half = np.asarray(shot)[:, shot.width // 2 :]
        return np.sum(np.ptp(right_half, axis=2) > 100)

    assert coloured() == 0
    box.get_by_role("slider").press("End")
    wait_until(lambda: coloured() > 50)
