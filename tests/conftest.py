import os
import shutil
from pathlib import Path

import pytest

from perceptron_nb.homework.assign import assign
from tests.controls import live_widgets

ROOT = Path(__file__).parents[1]
FULL = bool(os.environ.get("PERCEPTRON_NB_FULL"))  # the slow sweeps of .ci/full


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for widget in live_widgets():
        widget.close()


@pytest.fixture
def week(tmp_path):
    """A folder in which hw1 has been set."""
    assign("hw1", folder := tmp_path / "สัปดาห์ 1")
    return folder


@pytest.fixture
def cases(tmp_path):
    """Awkward notebooks, downloads and rosters, with their key."""
    shutil.unpack_archive(ROOT / "tests/inputs/grading-cases.zip", tmp_path)
    return tmp_path
