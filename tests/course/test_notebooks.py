"""Checks on every shipped notebook, beyond nbval's comparison of outputs."""

import re
import subprocess
import sys

import nbformat
import pytest
import yaml
from nbconvert import HTMLExporter

from perceptron_nb.cli import main
from perceptron_nb.course.contents import notebooks_in
from perceptron_nb.course.notebook import CLEAR_PIXEL, is_guess
from perceptron_nb.course.site.prose import prose as site_prose
from tests.conftest import ROOT
from tests.lessons import FOLDER, cells

NAMES = notebooks_in(FOLDER)
EXPORTER = HTMLExporter()
every_notebook = pytest.mark.parametrize("path", [pytest.param(FOLDER / n, id=n.as_posix()) for n in NAMES])


@pytest.mark.parametrize("guide", ["hub.md", "hub.th.md"])
def test_on_kubernetes_students_work_on_their_own_disk(guide):
    """repo2docker makes --target-repo-dir the working folder, and Jupyter serves the working folder."""
    text = (ROOT / "docs" / guide).read_text("utf-8")
    config = yaml.safe_load(re.search(r"```yaml\n(.*?)```", text, re.S)[1])
    disk, library = config["singleuser"]["storage"]["homeMountPath"], re.search(r"-repo-dir (/\S+)", text)[1]
    assert config["hub"]["config"]["KubeSpawner"]["working_dir"] == disk
    assert not library.startswith(disk)


def test_the_languages_are_in_step(capsys):
    assert main(["sync", str(FOLDER), "--check"]) == 0, capsys.readouterr().out


@every_notebook
def test_it_is_stored_with_outputs_and_no_widget_state(path):
    book = nbformat.read(path, 4)
    nbformat.validate(book)
    assert "widgets" not in book.metadata
    assert path.stat().st_size < 600_000
    code = "".join(cell.source for cell in cells(path, "code"))
    assert "pn.stepper(" not in code or "pn-standby" in str(book), "its controls would never be moved"
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1)), "nbval does not compare a cell that has no count"
    pictures = sum("image/png" in o.get("data", {}) for cell in cells(path, "code") for o in cell.outputs)
    assert EXPORTER.from_notebook_node(book)[0].count('src="data:image/png') == pictures


@every_notebook
def test_its_text(path):
    for cell in cells(path, "markdown"):
        prose = re.sub(r"```.*?```|`[^`]*`", "", cell.source, flags=re.S)
        assert prose.count("$") % 2 == 0
        for formula in re.findall(r"\$\$?([^$]+)\$\$?", prose):
            assert not re.search("[\u0e00-\u0e7f]", formula), "MathJax parts Thai marks from their letters"
        for link in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (path.parent / link).exists(), link
        assert prose.count("<details>") == prose.count("</details>")
    assert not any("interact" in cell.source for cell in cells(path, "code"))


@every_notebook
def test_every_table_is_read_as_one(path):
    """One row with a cell too many turns a whole table into plain text on the site."""
    for cell in cells(path, "markdown"):
        if tables := len(re.findall(r"(?m)^\| *:?--", cell.source)):
            assert site_prose(cell, path).count("<table") == tables, cell.source[:80]


def test_nbval_fails_when_a_stored_number_is_altered(tmp_path):
    text = (FOLDER / "en/01-perceptron.ipynb").read_text("utf-8")
    assert text.count("Mistakes in all: 25") == 2
    (tmp_path / "altered.ipynb").write_text(
        text.replace("Mistakes in all: 25", "Mistakes in all: 26"), "utf-8"
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        str(ROOT / "pyproject.toml"),
        "-p",
        "no:cacheprovider",
        "-n0",
        str(tmp_path),
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 1
    assert "2 failed" in done.stdout


@every_notebook
def test_no_stored_output_answers_the_guess_above_it(path):
    """The cell after a guess is folded, unless it prints no result or is a stepper short of its last step."""
    every = nbformat.read(path, 4).cells
    english = nbformat.read(FOLDER.joinpath("en", *path.relative_to(FOLDER).parts[1:]), 4)
    for text, cell in zip(english.cells, every[1:], strict=False):
        if cell.cell_type != "code":
            continue
        assert bool(cell.metadata.get("jupyter", {}).get("outputs_hidden")) == is_guess(cell), cell.source
        if is_guess(cell):
            assert cell.outputs[0].data == {"image/png": CLEAR_PIXEL} and len(cell.outputs) > 1
        elif "**Guess" in text.source.rpartition("</details>")[2] and "pn.stepper(" in cell.source:
            assert "start=-1" not in cell.source or "pn.TreePair" in cell.source, cell.source
        elif "**Guess" in text.source.rpartition("</details>")[2]:
            assert not cell.outputs or "pn.plot(" in cell.source or "thai_sentences" in cell.source, (
                cell.source
            )
