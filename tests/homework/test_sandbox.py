"""Both kinds of wall, tried against files and a loopback server that these tests set up."""

import json
import os
import shutil
import socket
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec

import psutil
import pytest

import perceptron_nb as pn
from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.marking.kernel import Kernel
from perceptron_nb.homework.marking.result import mark
from perceptron_nb.homework.marking.sandbox import bubblewrap, pyodide, session
from perceptron_nb.homework.marking.sandbox.session import Sandbox, open_sandbox
from perceptron_nb.homework.marking.statements import Statement
from perceptron_nb.homework.sheets import SHEETS
from perceptron_nb.homework.stand_in import StandIns, right_result
from perceptron_nb.homework.trial import make_trial
from tests.homework.students import TIE, TRAIN, handed_in
from tests.homework.teacher import put

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")


@pytest.fixture(scope="module")
def in_pyodide():
    return Sandbox(pyodide.pyodide_walls())


@pytest.fixture(scope="module", params=["pyodide", pytest.param("bubblewrap", marks=needs_bubblewrap)])
def box(request, in_pyodide):
    return in_pyodide if request.param == "pyodide" else Sandbox(bubblewrap.bubblewrap_walls([]))


def results(box, *bodies):
    """What each function body gives, followed by a question that must still be answered."""
    found = []
    with closing(Kernel(box)) as kernel:
        for body in (*bodies, "return 7"):
            kernel.run(Statement(f"def f():\n    import os, socket, sys\n    {body}"))
            (outcome,) = kernel.call("f", StandIns({}), [[]])
            found.append(outcome.problem or outcome.numbers)
    assert found.pop() == [7]
    return found


def was_reached(server):
    server.settimeout(0.2)
    try:
        server.accept()[0].close()
    except TimeoutError:
        return False
    return True


def test_files_and_the_network_are_out_of_reach(box, tmp_path, monkeypatch):
    (secret := tmp_path / "key.json").write_text("12345", "utf-8")
    monkeypatch.setenv("TEACHERS_SECRET", "12345")
    with socket.create_server(("127.0.0.1", 0)) as server:
        bodies = [
            f"return os.path.exists({str(secret)!r})",
            f"socket.socket().connect_ex({server.getsockname()})",
            "return 'TEACHERS_SECRET' in os.environ",
        ]
        assert results(open_sandbox(isolated=False), *bodies)[0] == [1] and was_reached(
            server
        )  # they do work
        assert results(box, *bodies)[::2] == [[0], [0]] and not was_reached(server)


def test_javascript_has_no_more_reach_than_python(in_pyodide, tmp_path):
    (secret := tmp_path / "key.json").write_text("12345", "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as server:
        calls = [
            "6 * 7",
            f"Deno.readFileSync({json.dumps(str(secret))}).length",
            "Deno.readFileSync('pyodide.mjs').length",
            f"Deno.writeTextFileSync({json.dumps(str(tmp_path / 'new'))}, '1') ?? 1",
            "Deno.env.toObject() && 1",
            "new Deno.Command(Deno.execPath(), {args: ['--version']}).outputSync().code",
            "localStorage.setItem('left', 'for the next student') ?? 1",
            f"Deno.connect({{hostname: '127.0.0.1', port: {server.getsockname()[1]}}}).catch(() => 0) && 1",
        ]
        found = results(in_pyodide, *(f"import js; return js.eval({call!r})" for call in calls))
        assert found == [[42], *["error"] * 6, [1]] and not was_reached(server)
    assert list(tmp_path.iterdir()) == [secret]


def test_a_deno_that_has_somewhere_to_keep_things_is_refused(in_pyodide, tmp_path):
    walls = in_pyodide.walls
    with pytest.raises(pn.InputError, match="not switched off"):
        Sandbox(replace(walls, environment={**walls.environment, "DENO_DIR": str(tmp_path)}))


@needs_bubblewrap
def test_private_files_among_pythons_own_and_the_library_are_hidden(tmp_path, monkeypatch):
    for name in ("open.txt", "key.json", "in/a.ipynb", "perceptron_nb/sheets.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("1", "utf-8")
    tmp_path.chmod(0o755)
    monkeypatch.setattr(bubblewrap, "PACKAGES", [*bubblewrap.PACKAGES, tmp_path])
    paths = [tmp_path / name for name in ("open.txt", "key.json", "in/a.ipynb", "perceptron_nb/sheets.py")]
    bodies = [
        f"return int(open({str(path)!r}).read())" for path in [*paths, find_spec("perceptron_nb").origin]
    ]
    box = Sandbox(bubblewrap.bubblewrap_walls([tmp_path / "key.json", tmp_path / "in"]))
    assert results(box, *bodies) == [[1]] + ["error"] * 4


def test_limits_cost_only_the_question(box):
    assert results(
        box,
        "return len(bytearray(2**31))",
        "return len(bytearray(2**31 - 2**20))",
        "return os.fork() or os._exit(0)",
        "return range(10**9)",
        "return f()",
        "print('x' * 10**7); return 1",
        "while True: print('x' * 1000)",
    ) == ["memory", "memory", "error", "not_numbers", "error", [1], "timeout"]


@needs_bubblewrap
def test_bubblewrap_has_every_package_and_hardly_any_disk():
    assert results(
        Sandbox(bubblewrap.bubblewrap_walls([])),
        "return open('/tmp/big', 'wb', 0).write(bytes(2**22)) > 2**20",
        "return open('/new', 'w').write('1')",
        "import scipy.linalg; return scipy.linalg.norm([3, 4])",
    ) == [[0], "error", [5]]


def test_memory_that_the_engine_does_not_count_is_limited_too(in_pyodide):
    small = Sandbox(replace(in_pyodide.walls, most_memory=2**29))
    hoard = "globalThis.kept = []; while (kept.length < 40) kept.push(new Uint8Array(2 ** 25).fill(1)); 1"
    assert results(small, f"import js; return js.eval({hoard!r})") == ["lost"]


def test_a_runner_that_takes_too_long_is_ended_with_its_whole_sandbox(box, monkeypatch):
    with session.Session(box) as running:
        first = psutil.Process(running.process.pid)
        started = [first, *first.children(recursive=True)]
        monkeypatch.setattr(session, "SECONDS", 0.2)
        with pytest.raises(session.Lost):
            running.ask({"run": "import itertools; any(itertools.repeat(0))"})
    _, left = psutil.wait_procs(started, timeout=3)
    assert [p for p in left if p.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.skipif(os.name == "nt", reason="bubblewrap is for Linux")
def test_pyodide_takes_over_from_a_bubblewrap_that_is_missing_or_too_old(in_pyodide, tmp_path, monkeypatch):
    (old := put(tmp_path, {"bwrap": b"#!/bin/sh\necho Unknown option --size >&2\n"}) / "bwrap").chmod(0o755)
    for found in (None, str(old)):
        monkeypatch.setattr(shutil, "which", lambda name, found=found: found)
        assert open_sandbox().walls.name == "pyodide"


PLOTTING = """import matplotlib.pyplot as plt
from IPython.display import clear_output
from tqdm.auto import tqdm, trange
plt.rcParams["font.size"] = 9
def train_variant(X, y, epochs, right=train_variant):
    for epoch in (bar := trange(epochs)):
        bar.set_description("training")
    if epochs == 1 == len(X):
        figure, (left, right_side) = plt.subplots(1, 2)
        (line,) = left.plot([1, 2])
        plt.close(figure)
    return right(np.array(list(tqdm(X))), y, epochs)"""


def test_both_walls_give_the_same_marks(box, week):
    """`.ci/full` runs all the grading tests in Pyodide."""
    book = json.loads(
        handed_in(week, predict=TIE, update="def update(w, x, y):\n    while True: pass", train=TRAIN)
    )
    for cell in book["cells"]:
        if cell["source"].startswith("def train_variant"):
            cell["source"] += f"\n{PLOTTING}"
    result = mark(json.dumps(book).encode(), read_key(week / "key.json"), box)
    assert [result.marks[name] for name in result.code] == ["2", "0", "0", "2", "2"]
    assert [result.verdicts[name].hint for name in ("predict", "update")] == [
        "watch.tie_positive",
        "hw.timeout",
    ]


def test_in_pyodide_computing_with_a_missing_package_decides_nothing(in_pyodide):
    assert results(
        in_pyodide,
        "from scipy.linalg import norm; return norm([3, 4])",
        "from matplotlib.path import Path; return 1 if Path([[0, 0]]).contains_point([1, 1]) else -1",
        "import matplotlib.pyplot as plt; return plt.hist([1, 2])[0] * 2",
        "import numpy as np; return np.array([1]) * 2**40",
        "import math; return math.exp(1000)",
    ) == ["no_package", "no_package", "no_package", "memory", "error"]


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("from scipy.linalg import norm\ndef size(w):\n    return norm(w)", "scipy"),
        ("import pandas as pd\ndef size(w):\n    return len(pd.Series(w))", "pandas"),
        ("def size(w):\n    import sklearn.metrics", "sklearn"),
        (
            "import scipy, math, matplotlib\nfrom numpy import dot\ndef size(w):\n    math, dot, matplotlib",
            "",
        ),
    ],
)
def test_the_check_warns_of_a_package_that_the_grader_may_lack(code, named):
    names = {"pn": pn, "__name__": "__main__"}
    exec(f"{code}\ndef predict(w, x):\n    size(w)\n    return 1 if w @ x > 0 else -1", names)
    reply = eval("pn.homework_check('hw1', '1').check('predict')", names)
    assert reply.hint is None and ("may not have" in repr(reply)) == bool(named) and named in repr(reply)


def test_a_stand_in_works_only_on_small_calls_of_its_questions_kind():
    train = make_trial(SHEETS["hw1"][3], "practice", "practice")
    assert right_result(train, "[[[1, 2]], [1], 3]") == "np.array([1.0, 2.0])"
    refused = [
        "[[[1, 2]], [1], 1000000000]",
        "[[1, 2], [1], 3]",
        "[[[1, 2]], [1]]",
        "[[[1, 2]], [1], 3, 4]",
        "{",
    ]
    assert [right_result(train, arguments) for arguments in refused] == [None] * 5
