"""`perceptron-nb lab` and `perceptron-nb links`."""

import os
import subprocess
import sys
import urllib.error
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest

from perceptron_nb.cli import main
from perceptron_nb.course import launch, links
from perceptron_nb.course.contents import notebooks_in, read_course
from tests.conftest import ROOT
from tests.lab import Lab

LESSON = "notebooks/th/01-perceptron.ipynb"


def test_copying_never_overwrites(tmp_path):
    total = len(notebooks_in(ROOT / "notebooks"))
    assert launch.copy_lessons(read_course(ROOT / "notebooks"), tmp_path) == (total, 0)
    (tmp_path / "th/01-perceptron.ipynb").write_text("my work", "utf-8")
    (tmp_path / "en/00-start.ipynb").unlink()
    assert launch.copy_lessons(read_course(ROOT / "notebooks"), tmp_path) == (1, total - 1)
    assert (tmp_path / "th/01-perceptron.ipynb").read_text("utf-8") == "my work"


@pytest.mark.parametrize(
    ("words", "opened"),
    [
        ([], ("perceptron-lessons", "th/00-start.ipynb", True, None)),
        (["lab", "mine", "--lang", "en"], ("mine", "en/00-start.ipynb", True, None)),
        (["--lang", "en", "lab"], ("perceptron-lessons", "en/00-start.ipynb", True, None)),
        (["--no-browser", "mine", "--port", "9000"], ("mine", "th/00-start.ipynb", False, 9000)),
    ],
)
def test_ways_to_ask_for_the_lab(words, opened, tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "open_lab", lambda folder, *rest: calls.append((str(folder), *rest)))
    assert (main(words), calls) == (0, [opened])
    assert (tmp_path / opened[0] / opened[1]).exists()


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert main([str(tmp_path / "notes")]) == 1
    assert "Name a folder that you can write to" in capsys.readouterr().err


def test_the_server_is_private_even_if_the_users_settings_are_not(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.py").write_text(
        "c.IdentityProvider.token = ''\nc.ServerApp.ip = 'localhost'", "utf-8"
    )
    with Lab(tmp_path) as lab:
        assert lab.api("contents/th/00-start.ipynb")["type"] == "notebook"
        server = psutil.Process(lab.info["pid"])
        sockets = server.net_connections() if psutil.version_info >= (6,) else server.connections()
        assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} == {"127.0.0.1"}
        assert lab.info["hostname"] == "127.0.0.1"
        lab.token = ""
        with pytest.raises(urllib.error.HTTPError, match="403"):
            lab.api("contents")


@pytest.mark.parametrize("encoding", ["cp874", "cp1252"])
@pytest.mark.parametrize(
    ("words", "status"),
    [(["--help"], 0), (["sync", "--check"], 0), (["links", "a/b"], 0), (["sync", "η−✓"], 1)],
)
def test_commands_survive_windows_code_pages(encoding, words, status):
    strict = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    assert (
        (ROOT / "perceptron_nb/__init__.pyi").read_bytes().isascii()
    )  # lazy_loader reads it in any code page
    strict += ["-W", "ignore::EncodingWarning:lazy_loader"]
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run(
        [*strict, "-m", "perceptron_nb", *words], cwd=ROOT, env=environment, capture_output=True
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


@pytest.mark.parametrize(
    "address",
    [
        "owner/course",
        "github.com/owner/course",
        "https://github.com/owner/course/",
        "https://name:secret@github.com/owner/course.git",
        "git@github.com:owner/course.git",
        "ssh://git@github.com:22/owner/course.git",
    ],
)
def test_any_spelling_of_a_github_address(address):
    repository = links.repository(address)
    assert (
        repository.binder(LESSON) == f"https://mybinder.org/v2/gh/owner/course/HEAD?urlpath=lab/tree/{LESSON}"
    )
    assert "secret" not in repository.nbgitpuller(LESSON)


def test_other_hosts():
    assert "/v2/gl/a%2Fb%2Fc/HEAD?" in links.repository("git@gitlab.com:a/b/c.git").binder(LESSON)
    assert "/v2/git/https%3A%2F%2Fgit.example%2Fa%2Fb/HEAD?" in links.repository(
        "https://git.example/a/b"
    ).binder(LESSON)


def test_nbgitpuller_links_decode_to_the_notebook():
    repository = links.repository("https://github.com/owner/course/tree/term/1")
    expected = {
        "repo": ["https://github.com/owner/course"],
        "branch": ["term/1"],
        "urlpath": ["lab/tree/course/บท 1&2.ipynb"],
    }
    on_hub = urlsplit(repository.nbgitpuller("บท 1&2.ipynb", "https://hub.example/class/hub/home"))
    assert (on_hub.path, parse_qs(on_hub.query)) == ("/class/hub/user-redirect/git-pull", expected)
    on_binder = urlsplit(repository.nbgitpuller("บท 1&2.ipynb"))
    inner = urlsplit(parse_qs(on_binder.query)["urlpath"][0])
    assert (on_binder.path, inner.path, parse_qs(inner.query)) == (
        "/v2/gh/owner/course/term%2F1",
        "git-pull",
        expected,
    )


def test_links_come_from_the_remote_and_none_is_invented(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    assert main(["links"]) == 1
    subprocess.run(["git", "remote", "add", "origin", str(tmp_path)], check=True)
    assert main(["links"]) == 1
    assert capsys.readouterr().out == ""
    subprocess.run(["git", "remote", "set-url", "origin", "git@github.com:owner/course.git"], check=True)
    assert main(["links"]) == 0
    assert capsys.readouterr().out.count("/v2/gh/owner/course/") == 2 * len(notebooks_in(ROOT / "notebooks"))
