"""Building the website."""

import os
import re

import nbformat
import pytest

from perceptron_nb.cli import main


def test_a_site_overwrites_only_itself(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = lessons(tmp_path / "mine", one="# One <b>", two=r"$\alpha < 1$ [back](one.ipynb#One)")
    lessons(tmp_path / "student", one="my work")
    assert [main(["site", folder, *options]) for folder in ("student", "mine/site", "site")] == [1, 1, 0]
    printed = capsys.readouterr()
    assert "could overwrite" in printed.err and "no Colab or Binder links" in printed.out
    page = (tmp_path / "site/th/two.html").read_text("utf-8")
    assert (
        "<math" in page
        and 'href="one.html#One"' in page
        and "One &lt;b&gt;" in page
        and "mybinder" not in page
    )
    (tmp_path / "site/CNAME").touch()
    (tmp_path / "mine/th/two.ipynb").unlink()
    assert main(["site", "site", *options]) == 0
    assert sorted(path.name for path in (tmp_path / "site/th").iterdir()) == [
        "one.html",
        "one.ipynb",
        "one.ipynb.js",
    ]
    assert (tmp_path / "site/CNAME").exists() and "my work" in (tmp_path / "student/th/one.ipynb").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(("answer", "shown"), [("x = 21", True), ("x = undefined", False), ("y = 21", False)])
def test_a_teachers_folded_answer_is_run_if_it_can_be(answer, shown, tmp_path):
    fold = f"<details><summary>Answer</summary>\n\n```python\n{answer}\n```\n\n</details>\n\nAfter"
    cells = [nbformat.v4.new_code_cell("x = ...\nprint(x, x)"), nbformat.v4.new_markdown_cell(fold)]
    (tmp_path / "mine/en").mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine/en/one.ipynb")
    assert main(["site", str(tmp_path / "site"), "--lessons", str(tmp_path / "mine")]) == 0
    page = (tmp_path / "site/en/one.html").read_text("utf-8")
    assert (bool(re.search("<details>.*21 21.*</details>.*After", page, re.S)), "Ellipsis" in page) == (
        shown,
        not shown,
    )


def test_a_bad_formula_is_named(tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), *lessons(tmp_path / "mine", one=r"$\left( x^$")]) == 1
    assert r"one.ipynb: this formula could not be set: \left( x^" in capsys.readouterr().err


@pytest.mark.parametrize("released", [False, True])
def test_building_again_never_loses_an_edit_made_inside_the_site(released, tmp_path, capsys):
    site = tmp_path / "site"
    command = ["site", str(site), *lessons(tmp_path / "mine", one="first", two="second")]
    assert main(command) == 0
    mark, edited = site / ".perceptron-nb-site", site / "th/two.ipynb"
    if released:  # 0.2.0 listed only the names
        mark.write_text(re.sub(r"\t.*", "", mark.read_text("utf-8")), "utf-8")
    edited.write_bytes(edited.read_bytes().replace(b"second", b"my notes"))
    os.utime(edited, (later := mark.stat().st_mtime + 60, later))
    lessons(tmp_path / "mine", one="revised")
    for withdrawn in (False, True):
        if withdrawn:
            (tmp_path / "mine/th/two.ipynb").unlink()
        before = {path: path.read_bytes() for path in site.rglob("*.*")}
        assert main(command) == 1
        assert "would lose that: th/two.ipynb." in capsys.readouterr().err
        assert {path: path.read_bytes() for path in site.rglob("*.*")} == before
    edited.rename(tmp_path / "kept.ipynb")
    assert main(command) == 0
    assert "revised" in (site / "th/one.html").read_text("utf-8")


def lessons(folder, **texts):
    for language in ("th", "en"):
        (folder / language).mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
            nbformat.write(book, folder / language / f"{name}.ipynb")
    return ["--lessons", str(folder), "--lang", "en"]
