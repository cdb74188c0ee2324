"""The ways to install the course on a student's computer."""

import shutil

import pytest

from tests.deploy.conftest import FIRST_COMMAND, call, lesson_1_moves, new_environment
from tests.lab import Lab


def test_the_readmes_first_command_in_a_fresh_clone(clone, tmp_path):
    assert FIRST_COMMAND in (clone / "README.th.md").read_text("utf-8")
    with Lab(tmp_path, ["sh", "-c", FIRST_COMMAND + ' "$@"', "sh"], [], cwd=clone) as lab:
        assert "/lab/tree/th/00-start.ipynb" in lab.log.read_text("utf-8")
        assert lesson_1_moves(lab)
    assert call("git", "status", "--short", cwd=clone) == ""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(source, clone, tmp_path):
    if source == "wheel":
        call("uv", "build", "--out-dir", tmp_path / "dist", clone)  # by way of the source archive
        (package,) = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"git+{clone.as_uri()}"
    programs = new_environment(tmp_path / "ไพทอน ของฉัน", package)
    shutil.rmtree(clone)
    edited = tmp_path / "บทเรียน ของฉัน/en/01-perceptron.ipynb"
    edited.parent.mkdir(parents=True)
    edited.write_text("my work", "utf-8")
    with Lab(tmp_path, [programs / "perceptron-nb"], cwd=tmp_path) as lab:
        assert lesson_1_moves(lab)
    assert edited.read_text("utf-8") == "my work"


@pytest.mark.parametrize("machine", ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"])
def test_the_readmes_first_command_needs_no_compiler_and_holds_no_other_machine_back(machine, clone):
    locked = call("uv", "export", "--quiet", "--no-hashes", "--no-emit-project", cwd=clone)
    (clone / "locked.txt").write_text(locked, "utf-8")
    options = ["--python-version", "3.11", "--python-platform", machine, "--no-header", "--no-annotate"]
    with_wheels = call("uv", "pip", "compile", "locked.txt", "--only-binary", ":all:", *options, cwd=clone)
    newest = call("uv", "pip", "compile", "pyproject.toml", *options, cwd=clone)
    heavy = ("numba=", "nbconvert=", "numpy=")
    assert [pin for pin in with_wheels.split() if pin.startswith(heavy)] == [
        pin for pin in newest.split() if pin.startswith(heavy)
    ]
