"""These tests install the project as users do, so they need a package index. .ci/run names them."""

import re
import shutil
import subprocess

import pytest

from tests.conftest import ROOT
from tests.lab import chromium, run_all

FIRST_COMMAND = re.search(r"(?m)^pip3 .* perceptron-nb$", (ROOT / "README.md").read_text("utf-8"))[0]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(path, *packages):
    call("uv", "venv", "--seed", path)
    call("uv", "pip", "install", "--python", path, *packages)
    return path / "bin"


def lesson_1_moves(lab, name="th/01-perceptron.ipynb"):
    with chromium() as browser:
        page = browser.new_page()
        lab.open(page, name)
        run_all(page)
        box = page.locator(".pn-box").first
        box.get_by_role("slider").press("End")
        box.locator(".pn-stage[data-step='24']").wait_for()
        return "ลู่เข้า" in box.inner_text()


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The working tree as a new repository, under a Thai name with a space."""
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    target = tmp_path / "วิชา ของฉัน"
    for name in call("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    for words in ("init -q", "add .", "-c user.name=test -c user.email=test@example.org commit -qm test"):
        call("git", *words.split(), cwd=target)
    return target
