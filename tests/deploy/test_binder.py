"""Binder without Docker: read the image's recipe, and follow it in a clean environment."""

import os
import re

from tests.deploy.conftest import call, lesson_1_moves, new_environment
from tests.lab import Lab

PREINSTALLED = ["jupyterlab==4.4.9", "notebook==7.4.7", "ipywidgets==8.1.7", "ipykernel==7.0.1"]


def test_the_recipe_installs_the_package_after_copying_it(clone):
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan", "."]
    recipe = call("uv", "tool", "run", "--from", "jupyter-repo2docker", "repo2docker", *options, cwd=clone)
    steps = [
        "py-2d3-2e11",  # the lock file for Python 3.11, with its name escaped
        r"COPY .* src/ \$\{REPO_DIR\}",
        r'install .*-r "binder/requirements.txt"',
        r"RUN \./binder/postBuild",
    ]
    places = [re.search(step, recipe).start() for step in steps]
    assert places == sorted(places)


def test_the_install_steps_give_a_working_lesson(clone, tmp_path):
    home = clone.rename(tmp_path / "jovyan")
    programs = new_environment(tmp_path / "image", *PREINSTALLED)
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "HOME": str(home)}
    call(programs / "pip", "install", "--no-compile", "-r", "binder/requirements.txt", cwd=home)
    call(programs / "pip", "check")
    call(programs / "gitpuller", "--help")
    call("sh", "binder/postBuild", cwd=home, env={**os.environ, **env})
    with Lab(tmp_path, [programs / "jupyter-lab", "--allow-root"], [], cwd=home, env=env) as lab:
        assert lesson_1_moves(lab, "notebooks/th/01-perceptron.ipynb")


def test_the_pins_cover_every_dependency(clone):
    pins = (clone / "binder/requirements.txt").read_text("utf-8").splitlines()[2:]
    (clone / "pins.txt").write_text("\n".join(pins), "utf-8")
    options = ["--constraints", "pins.txt", "--no-header", "--no-annotate"]
    needed = call("uv", "pip", "compile", "pyproject.toml", *options, cwd=clone).split()
    assert set(needed) <= set(pins), "run binder/pin"
