import pytest

from perceptron_nb.homework.marking import batch, result
from perceptron_nb.homework.verdict import Verdict


class NoSandbox:
    closed = False

    def __init__(self, *_):
        pass

    def close(self):
        pass


@pytest.fixture
def quick(monkeypatch):
    """A question is right if the notebook says `name = True`."""

    def replay(statements, trials, *_):
        code = [statement.source for statement in statements]
        return {name: Verdict(None if f"{name} = True" in code else "hw.wrong") for name in trials}

    monkeypatch.setattr(result, "replay", replay)
    monkeypatch.setattr(batch, "open_sandbox", NoSandbox)
