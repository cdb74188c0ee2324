"""One notebook's marks: what the student ran earns what the check showed, on any machine."""

import json
import random

import nbformat
import pytest

from perceptron_nb.homework.assign import assign
from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.marking import kernel
from perceptron_nb.homework.marking.result import mark
from perceptron_nb.homework.marking.sandbox import session
from perceptron_nb.homework.trial import make_trial
from tests.homework.students import TIE, TRAIN, handed_in, solved
from tests.homework.teacher import FULL_MARKS, SANDBOXED, cells, class_page, feedback, grade, marks, put

UPDATE = "def update(w, x, y):\n    return w + y * x if predict(w, x) != y else w"
CALLING = """def train(X, y, epochs):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for x, t in zip(X, y):
            w = update(w, x, t)
    return w"""


@pytest.fixture(scope="module")
def box():
    return session.open_sandbox(isolated=SANDBOXED)


@pytest.fixture
def marked(week, box):
    def marked(content=None, **changes):
        return mark(content or handed_in(week, **changes), read_key(week / "key.json"), box)

    return marked


def earned(result):
    return [result.marks.get(name, "") for name in result.code]


def test_every_notebook_that_showed_its_ticks_gets_full_marks(cases, box):
    key = read_key(cases / "key.json")
    found = {path.stem: earned(mark(path.read_bytes(), key, box)) for path in cases.glob("full-marks/*")}
    expected = dict.fromkeys(found, FULL_MARKS)
    if box.walls.name == "pyodide":  # which has no scikit-learn
        expected["sklearn_metric"] = ["2", "1", "1", "", "2"]
    assert found == expected and len(found) == 13


def test_the_hint_names_the_cause(cases, box):
    key = read_key(cases / "key.json")
    found = {path.stem: mark(path.read_bytes(), key, box).verdicts["train"] for path in cases.glob("hints/*")}
    assert {name: verdict.hint for name, verdict in found.items()} == {
        "bias_returned": "hw.extra_bias",
        "random_start": "hw.own_start",
        "rate_quarter": "hw.rate",
        "return_in_loop": "hw.early_return",
        "yield_left_in": "hw.yields",
    }


def test_untidy_notebooks_lose_nothing(week, marked):
    right = solved(week, "6510001")
    reordered = json.loads(handed_in(week))
    reordered["cells"].reverse()
    bare = ["STUDENT_ID = 6510001\nimport numpy as np", *right.values()]
    sign = "def predict(w, x):\n    return S[int(dot(w, x) > 0)]"
    notebooks = {
        "reordered": json.dumps(reordered).encode(),
        "deleted": json.dumps({"cells": [{"cell_type": "code", "source": s} for s in bare]}).encode(),
        "bom": b"\xef\xbb\xbf" + handed_in(week),
        "utf-16": handed_in(week).decode().encode("utf-16"),
        "copies": handed_in(week, extra=[TIE, "def train(X, y, epochs):\n    return ...", "trace = ..."]),
        "above its blank": handed_in(week, predict="", helpers=f"{right['helpers']}\n{right['predict']}"),
        "magics": handed_in(week, predict="%%time\n!ls\n%matplotlib inline\nnp.dot?\n" + right["predict"]),
        "constants below": handed_in(week, predict=sign, extra=["S = [-1]\nS.append(1)"]),
        "setdefault": handed_in(week, predict=f"S = {{1: 1}}\nS.setdefault(0, -1)\n{sign}"),
        "minus sign": handed_in(week, trace=right["trace"].replace("-", "−").replace("]]", "−0]]")),
        "star": handed_in(week, train="from numpy import *\n" + TRAIN.replace("np.", "")),
        "own name reused": handed_in(week, train=f"{TRAIN}\ntrain = train(np.eye(2), [1, 1], 1)"),
        "prints and plots": handed_in(week, train=TRAIN.replace("return", "print(w); pn.plot(w); return")),
        "sleeps": handed_in(week, train=TRAIN.replace("return", "import time; time.sleep(9); return")),
        "broken neighbour": handed_in(week, predict=right["predict"] + "\ndef draft(:\n    pass"),
        "kept by another answer": handed_in(
            week,
            trace="trace = []",
            train=TRAIN.replace("    return", "    trace.append(w)\n    return"),
            extra=[right["trace"].replace("=", "+=")],
        ),
        "widgets": handed_in(week, extra=["import ipywidgets\nipywidgets.interact(lambda k: k, k=9)"]),
    }
    assert {
        name: got for name, book in notebooks.items() if (got := earned(marked(book))) != FULL_MARKS
    } == {}


def test_no_clutter_between_the_cells_costs_a_mark(week, marked):
    clutter = [
        "pn.playground()",
        "w = input()",
        "while True: pass",
        "exit()",
        "import os; os._exit(1)",
        "import absent",
        "x = = 1",
        "print(undefined)",
        "for lr in (0.1, 0.5): pass",
        "a, b = pn.mangoes().split()",
        "raise KeyboardInterrupt",
        "big = bytearray(2**40)",
    ]
    for seed in range(4):
        dice, book = random.Random(seed), json.loads(handed_in(week))
        for source in dice.sample(clutter, 6):
            book["cells"].insert(dice.randrange(len(book["cells"])), nbformat.v4.new_code_cell(source))
        result = marked(json.dumps(book).encode())
        assert (earned(result), result.status) == (FULL_MARKS, []), seed


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("return (", "hw.syntax"),
        ("while True: print(w)", "hw.timeout"),
        ("while True: predict(w, x)", "hw.timeout"),
        ("exit()", "hw.exit"),
        ("return w / v", "hw.error"),
        ("return pn.perceptron([x], [y]).w", "hw.library"),
    ],
)
def test_a_fault_costs_only_its_question(body, hint, marked):
    result = marked(update=f"def update(w, x, y):\n    {body}", train=CALLING)
    assert (earned(result), result.verdicts["update"].hint) == (["2", "1", "0", "2", "2"], hint)


@pytest.mark.parametrize("predict", [TIE, "", "def predict(w, x):\n    while True: pass", "def predict(:"])
def test_one_slip_costs_once(predict, marked):
    result = marked(predict=predict, update=UPDATE, train=CALLING)
    assert earned(result) == ["2", "0", "1", "2", "2"]
    assert result.verdicts["train"].helpers == ["predict"]


def test_a_right_helper_is_kept_since_more_than_its_result_may_be_used(marked):
    in_place = "def update(w, x, y):\n    w += y * x * (predict(w=w, x=x) != y)\n    return w"
    result = marked(predict=TIE, update=in_place, train=CALLING.replace("w = update", "update"))
    assert earned(result) == ["2", "0", "1", "2", "2"]


TIED = "t * (w @ x) <= 0"


@pytest.mark.parametrize(
    ("update", "call"),
    [
        (f"def update(w, x, t):\n    w += t * x * ({TIED})\n    return w", "update(w, x, t)"),
        (f"def update(w, x, t, lr=1):\n    return w + lr * t * x * ({TIED})", "w = update(w, x, t, 1)"),
        (f"def update(w, x, t):\n    return w + t * x * ({TIED})\nstep = update", "w = step(t=t, x=x, w=w)"),
        (
            f"def update(w, x, t):\n    return list(w + t * x * ({TIED}))",
            "w = np.array(update(w, x, t) + [])",
        ),
    ],
)
def test_a_lent_answer_keeps_the_students_habits(update, call, marked):
    result = marked(update=update, train=CALLING.replace("w = update(w, x, t)", call))
    assert (earned(result), result.status) == (["2", "1", "0", "2", "2"], [])


def test_a_call_that_no_right_answer_can_replace_is_flagged(marked):
    update = f"def update(w, x, t, lr=1):\n    return w + lr * t * x * ({TIED})"
    result = marked(update=update, train=CALLING.replace("x, t)", "x / 2, t, 2)"))
    assert (earned(result)[3], result.status, result.verdicts["train"].helpers) == ("0", ["same_slip"], [])


def test_an_answers_own_slip_is_not_blamed_on_right_earlier_ones(marked):
    result = marked(update=UPDATE.replace("y):", "y, lr=1):"), train=CALLING.replace("x, t)", "-x, t, 2)"))
    assert (earned(result)[3], result.status, result.verdicts["train"].helpers) == ("0", [], ())


def test_a_path_may_be_lent_as_a_tuple(tmp_path, box):
    assign("hw12", tmp_path)
    log_z = """from itertools import product
def log_z(cells, moves):
    return np.log(sum(np.exp(path_score(cells, moves, p)) for p in product("BI", repeat=len(cells))))"""
    book = handed_in(tmp_path, path_score="path_score = lambda c, m, p: along(c, m.T, p)", log_z=log_z)
    assert earned(mark(book, read_key(tmp_path / "key.json"), box)) == ["1", "0", "1", "2", "3"]


def test_a_second_slip_is_named_as_its_own(marked):
    result = marked(predict=TIE, update=UPDATE, train=CALLING.replace("range(epochs)", "range(1)"))
    assert (earned(result), result.verdicts["train"].hint) == (["2", "0", "1", "0", "2"], "hw.one_pass")


def test_a_lent_answer_never_earns_its_own_question(marked):
    keeps = "def predict(w, x):\n    return np.kept(w, x)"
    hands_back = UPDATE.replace("return", "np.kept = predict; return")
    assert earned(marked(predict=keeps, update=hands_back))[:3] == ["2", "0", "1"]
    # Nor is a later answer lent to an earlier one, or the variation's numbers to the plain rule.
    by_update = "def predict(w, x):\n    return 1 if np.array_equal(update(w, x, 1), w) and x.any() else -1"
    with_more = "def train_variant(X, y, epochs):\n    return train(X, y, epochs, 1, 1, 1)"
    assert earned(marked(predict=by_update, update="", train="", train_variant=with_more)) == list("20000")


def test_the_librarys_answer_earns_nothing(marked):
    result = marked(update="from perceptron_nb.homework.sheets.core import _update as update", train=TRAIN)
    assert (earned(result), result.verdicts["update"].hint) == (["2", "1", "0", "2", "2"], "hw.library")


def test_a_fault_that_the_check_cannot_show_is_forgiven_but_a_table_of_its_inputs_is_not(week, marked):
    key = read_key(week / "key.json")
    public = [*key.practice["train"].cases, *(case for case, _ in key.more_practice["train"])]
    secret = [case for case in key.trials["train"].cases if case not in public]

    def wrong_on(cases):
        return TRAIN.replace("return w", f"return w + ([X.tolist(), y.tolist(), epochs] in {cases})")

    assert marked(train=wrong_on(secret[-1:])).verdicts["train"].right
    assert marked(train=wrong_on(secret)).verdicts["train"].hint == "hw.only_practice"
    shown = marked(train=wrong_on([secret[-1], public[-1]])).verdicts["train"]
    assert (shown.hint, shown.arguments) == ("hw.rare", public[-1])  # and the secret one stays secret


BROKEN = """import pathlib, sys, tempfile
sys.path.append(tempfile.mkdtemp())
pathlib.Path(sys.path[-1], "broken.py").write_text("raise RuntimeError('not on this machine')")
import broken"""


def test_a_timer_such_as_an_older_matplotlib_sets_costs_nothing(marked):
    timed = TRAIN.replace("return", "t = threading.Timer(5, print); t.start(); t.cancel(); return")
    assert earned(marked(train=f"import threading\n{timed}")) == FULL_MARKS


@pytest.mark.parametrize(
    ("before", "inside", "hint"),
    [
        ("import absent\nscale = absent.one", "w = w * scale", "hw.no_package"),
        ("from absent import *", "w = w * one", "hw.no_package"),
        ("", "import absent", "hw.no_package"),
        (BROKEN, "w = w * broken.one", "hw.no_package"),
        ("", "import os; os.abort()", "hw.lost"),
    ],
)
def test_what_depends_on_the_machine_is_blank(before, inside, hint, marked):
    result = marked(train=f"{before}\n" + TRAIN.replace("return", f"{inside}; return"))
    assert (earned(result), result.status) == (["2", "1", "1", "", "2"], ["undecided"])
    assert result.verdicts["train"].hint == hint


def test_a_missing_package_does_not_excuse_an_answer_that_never_uses_it(marked):
    assert earned(marked(train="import absent\n" + TRAIN.replace("return w", "return v")))[3] == "0"


def test_a_slow_machine_leaves_a_blank_that_the_next_run_fills(week, box, monkeypatch):
    limit = 10 if box.walls.name == "pyodide" else 3
    # As an import does on a cold or busy machine. Such lines are not counted.
    waits = f"import time\nend = time.monotonic() + {limit + 1}\nwhile time.monotonic() < end: pass"
    train = f"def load():\n    exec({waits!r}, {{}})\n    return 1\none = load()\n{TRAIN} * one"
    put(week, {"a.ipynb": handed_in(week, language="en", train=train)})
    with monkeypatch.context() as slower:
        slower.setattr(session, "SECONDS", limit)
        row = grade(week)["a.ipynb"]
    assert (marks(row), *cells(row, "status total")) == (["2", "1", "1", "", "2"], "undecided", "")
    assert "endless" not in feedback(week, 6510001) and "def load()" in class_page(week)
    assert cells(grade(week)["a.ipynb"], "status total") == ["ok", "8"]


def test_a_notebook_that_runs_out_of_time_gets_no_zero(marked, monkeypatch):
    monkeypatch.setattr(kernel, "SECONDS", 0)
    result = marked(predict=TIE)
    assert (earned(result), result.status) == ([""] * 5, ["grader_failed"])


def ticked(content, name, python="3.11.0"):
    book = json.loads(content)
    cell = next(cell for cell in book["cells"] if cell["source"] == f'hw.check("{name}")')
    cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": [f"✓ {name} is right."]}}]
    book["metadata"]["language_info"]["version"] = python
    return json.dumps(book).encode()


def test_a_saved_tick_is_shown_to_the_teacher_and_earns_nothing(week):
    deleted_helper = "def train(X, y, epochs):\n    return my_loop(X, y, epochs)"
    files = {
        "a.ipynb": ticked(handed_in(week, "1", train=deleted_helper), "train"),
        "b.ipynb": ticked(handed_in(week, "2"), "train"),
        "c.ipynb": ticked(handed_in(week, "3", train="def train[T, *](X): pass"), "train", python="3.99.0"),
    }
    assert [cells(row, "status train") for row in grade(week, put(week, files)).values()] == [
        ["saw_tick", "0"],
        ["ok", "2"],
        ["undecided saw_tick", ""],
    ]
    assert "return my_loop(X, y, epochs)" in class_page(week)


def test_a_trace_with_one_slip_gets_its_share_and_its_own_table(cases):
    key = read_key(cases / "key.json")
    assert make_trial(key.questions[0], key.class_code, "6900001").expected == [
        [0, 0, 0, 0, -1, 3, -3, 1, -2, -2]
    ]
    book = (cases / "full-marks/trace_pop.ipynb").read_bytes().replace(b"[-2, -2]]", b"[-2, 2]]")
    row = grade(cases, put(cases, {"a.ipynb": book}))["a.ipynb"]
    assert cells(row, "trace total") == ["1.33", "7.33"]
    assert "<b>row 5</b>" in feedback(cases, 6900001) and "<mark><b>2</b></mark>" in feedback(cases, 6900001)
    assert "From your own" not in feedback(cases, 6900001)
    grade(cases, put(cases, {"a.ipynb": book.replace(b"[-3, 1], [-2, 2]]", b"[-3, 2], [-3, 2]]")}))
    assert "From your own numbers, row 5 comes to <code>[-2, -1]</code>" in feedback(cases, 6900001)
