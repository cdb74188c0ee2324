"""The notebooks for Colab. tests/deploy/slow_colab.py runs them on Colab's versions."""

import re
import shlex
import shutil
import subprocess

import nbformat
import pytest

from perceptron_nb.cli import main
from perceptron_nb.course.colab import install_cell
from perceptron_nb.course.links import Repository
from tests.conftest import ROOT
from tests.homework.students import handed_in
from tests.homework.teacher import grade, put, sheet

LINK = "https://colab.research.google.com/github/teacher/fork/blob/HEAD/"
RAW = "https://raw.githubusercontent.com/teacher/fork/HEAD/notebooks/"
OWN = (
    '[next](01-perceptron.ipynb#top) ![](<a b.png>) <img src="a b.png"> `[x](a b.png)` [gone](09-balls.ipynb)'
)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("th/01-perceptron", "en/01-perceptron", "th/glossary", "th/projects/questions"):
        (target := tmp_path / f"notebooks/{name}.ipynb").parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / f"notebooks/{name}.ipynb", target)
    cells = [nbformat.v4.new_markdown_cell(OWN), nbformat.v4.new_code_cell('open("../data/ผล.csv")')]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "notebooks/th/mine.ipynb")
    for name in ("notebooks/th/a b.png", "notebooks/data/ผล.csv", "perceptron_nb/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for words in ("init -q", "remote add origin https://me:secret@github.com/teacher/fork.git"):
        subprocess.run(["git", *words.split()], check=True)
    return tmp_path


def test_each_link_opens_a_copy_that_fetches_what_it_needs(clone, capsys):
    before = {path: path.read_bytes() for path in clone.glob("notebooks/**/*.ipynb")}
    assert main(["links", "--lang", "th"]) == 0
    assert "perceptron-nb colab teacher/fork" in capsys.readouterr().out
    assert main(["colab"]) == main(["links"]) == 0
    printed = capsys.readouterr().out
    assert "out of date" not in printed and "secret" not in printed
    books = {name: nbformat.read(name, 4) for name in re.findall(rf"Colab: +{LINK}(\S+)", printed)}
    assert len(books) == 5 and {path: path.read_bytes() for path in before} == before
    for name, book in books.items():
        nbformat.validate(book)
        code = [cell for cell in book.cells if cell.cell_type == "code"]
        assert not any(cell.outputs for cell in code)
        extra = "[words]" * ("questions" in name)
        assert not code or f'"perceptron-nb{extra} @ git+https://github.com/teacher/fork"' in code[0].source
    _, install, text, _ = books["colab/th/mine.ipynb"].cells
    assert repr({"../data/ผล.csv": f"{RAW}data/%E0%B8%9C%E0%B8%A5.csv"}) in install.source
    picture = f"{RAW}th/a%20b.png"
    assert text.source == (
        f"[next]({LINK}colab/th/01-perceptron.ipynb#top) "
        f'![]({picture}) <img src="{picture}"> `[x](a b.png)` gone'
    )


def test_a_changed_lesson_is_noticed_and_an_edited_copy_is_never_lost(clone, capsys):
    assert main(["colab"]) == 0
    (lesson := clone / "notebooks/th/mine.ipynb").write_bytes(lesson.read_bytes().replace(b"next", b"on"))
    assert main(["links"]) == 0 and "out of date" in capsys.readouterr().out
    (copy := clone / "colab/th/mine.ipynb").write_text("saved from Colab", "utf-8")
    assert main(["colab"]) == 1 and "would lose that: th/mine.ipynb" in capsys.readouterr().err
    copy.unlink()
    (clone / "notebooks/th/glossary.ipynb").unlink()
    assert main(["colab"]) == 0 and copy.exists() and not (clone / "colab/th/glossary.ipynb").exists()


def test_colab_needs_github_and_a_clone(clone, capsys):
    assert main(["colab", "https://gitlab.com/a/b"]) == 1 and "only from GitHub" in capsys.readouterr().err
    assert main(["links", "https://gitlab.com/a/b"]) == 0 and "Colab" not in capsys.readouterr().out
    shutil.rmtree(clone / "perceptron_nb")
    assert main(["colab"]) == 1 and "top of your clone" in capsys.readouterr().err
    assert main(["assign", "hw1", "week"]) == 0 and "--repository" in capsys.readouterr().out
    assert "%pip" not in (clone / "week/student/hw1-th.ipynb").read_text("utf-8")


def test_a_branchs_name_stays_one_word_for_the_shell():
    line = install_cell(Repository("github.com", "a/b", 'ภาค/2";$(x)`y`{z}')).source.splitlines()[-1]
    assert len(shlex.split(line)) == 4 and not re.search("[$`{;]", line) and "@ภาค/2" in line


def test_a_handout_installs_by_itself_and_is_marked_as_any_other(clone):
    assert main(["assign", "hw1", "week"]) == 0
    handout = nbformat.read(clone / "week/student/hw1-th.ipynb", 4)
    assert "git+https://github.com/teacher/fork" in handout.cells[1].source
    book = nbformat.reads(handed_in(week := clone / "week", "6610000001"), 4)
    assert any("%pip" in cell.source for cell in book.cells)
    for cell in book.cells:
        cell.metadata = {}  # Colab may not keep it
    put(week, {"hw1.ipynb": nbformat.writes(book).encode()})
    grade(week)
    (row,) = sheet(week).values()
    assert (row["train"], row["status"]) == ("2", "ok")
