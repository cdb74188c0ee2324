from pathlib import Path

import pytest

from tests.controls import live_widgets

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for widget in live_widgets():
        widget.close()
