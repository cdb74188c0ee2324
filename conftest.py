"""Set-up shared by the tests, the notebooks and the docstring examples."""

import os

import pytest

from perceptron_nb.messages import speaking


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
