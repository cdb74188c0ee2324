"""Set-up shared by the tests, the notebooks and the docstring examples."""

import gc
import os

import pytest

from perceptron_nb.base.messages import speaking

# On a slow machine, or a first download, a progress bar would be an output that nbval compares.
os.environ.update(TQDM_DISABLE="1", HF_HUB_DISABLE_PROGRESS_BARS="1")
# Each core has its own test. Threads of linear algebra would only spin while they wait for one another.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
# These come in this order, after all the quick tests. The browser's longest files go first, so that the cores
# finish together.
BROWSER = ("stepper", "playground", "site", "parameters", "work", "desk", "guesses", "lessons")
SLOWER = ("tests/homework", "notebooks", *(f"tests/browser/test_{name}.py" for name in BROWSER))


def pytest_collection_modifyitems(config, items):
    from perceptron_nb.stage.host import is_guest
    from tests.after_notebooks import further_cells

    for notebook in dict.fromkeys(item.parent for item in items if item.path.suffix == ".ipynb"):
        items.extend(further_cells(notebook))
        if is_guest():  # on Colab's versions, a stage's note holds a recording
            notebook.skip_compare += ("text/html",)
    files = {path: place for place, path in enumerate(dict.fromkeys(item.path for item in items))}
    folders = [config.rootpath / folder for folder in SLOWER]
    slowness = {path: [path.is_relative_to(folder) for folder in reversed(folders)] for path in files}
    items.sort(key=lambda item: (slowness[item.path], files[item.path]))
    gc.freeze()  # the tests and their imports live to the end, so no collection need look through them


def pytest_runtest_setup(item):
    """Tests never download a corpus. Those that need one skip until it has been fetched."""
    if (
        item.get_closest_marker("corpora")
        or (item.path.parent.name == "projects" and item.path.stem != "table")
        or item.path.stem == "corpora"
    ):
        from perceptron_nb.data import corpora

        if not all(map(corpora.stored, corpora.FILES)):
            pytest.skip("no corpora: run `perceptron-nb fetch`, or set PERCEPTRON_NB_DATA")


@pytest.fixture(autouse=True)
def _english():
    with speaking("en"):
        yield


def pytest_sessionfinish(session):
    """CI must run everything, so a skipped test fails it."""
    if os.environ.get("CI") and session.config.pluginmanager.get_plugin("terminalreporter").stats.get(
        "skipped"
    ):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
