"""Sparse and large input, on which a rule is compiled."""

import _thread
import signal
import threading
import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Perceptron

import perceptron_nb as pn
from perceptron_nb.base import compiled, progress

NEVER = 10**9


def compile_after(monkeypatch, pieces):
    """Have each call do that many pieces of its work plainly."""

    def pays(effort, _seconds):
        effort.count = getattr(effort, "count", 0) + 1
        return effort.count > pieces

    monkeypatch.setattr(compiled.Effort, "pays", pays)


def whole_numbers(seed, classes, n=60, width=5):
    random = np.random.default_rng(seed)
    return random.integers(-2, 3, (n, width)) * (random.random((n, width)) < 0.5), np.arange(n) % classes


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("form", [np.asfortranarray, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize(
    ("algorithm", "classes", "options"),
    [
        (pn.perceptron, 2, {}),
        (pn.averaged, 2, {}),
        (pn.multiclass, 4, {}),
        (pn.multiclass, 4, {"average": True}),
    ],
)
def test_compiled_runs_equal_python_runs(algorithm, classes, options, form, seed, monkeypatch):
    X, y = whole_numbers(seed, classes)

    def facts(given):
        run = algorithm(given, y, bool(seed % 2), 7, seed > 1, **options)
        steps = [(s.w.tolist(), np.asarray(s.b).tolist(), s.mistake) for s in run[::13]]
        return steps, run.w.tolist(), run.decision_function(given).tolist(), run.n_mistakes

    compile_after(monkeypatch, NEVER)
    small = facts(X)
    assert facts(form(X)) == small
    compile_after(monkeypatch, 0)
    assert facts(form(X)) == small


def added_in_order(w, x):
    total = 0.0
    for a, b in zip(w, x, strict=True):
        total += a * b
    return total


@pytest.mark.parametrize("width", [3, 37])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("switch", [0, 2, NEVER])
def test_a_near_tie_is_settled_by_one_order_of_adding_in_every_form(switch, form, width, monkeypatch):
    compile_after(monkeypatch, switch)
    X, y = whole_numbers(width, 2, n=150, width=width)
    X, rate, mistakes = X / 10, 0.3, []
    w, errors = [0.1] + [0.0] * width, []
    lifted = [[1.0, *x] for x in X.tolist()]
    for k in range(13 * len(y)):
        x, label = lifted[k % len(y)], y[k % len(y)]
        if (added_in_order(w, x) > 0) != label:
            w = [a + rate * (2 * label - 1) * b for a, b in zip(w, x, strict=True)]
            mistakes.append(k + 1)
            if len(errors) < 100:
                errors.append(sum((added_in_order(w, row) > 0) != y[i] for i, row in enumerate(lifted)))
    run = pn.pocket(form(X), y, True, 13, rate=rate, start=([0] * width, 0.1))
    assert (run.mistake_steps.tolist(), run.errors[1:101].tolist()) == (mistakes, errors)
    assert run.perceptron.predict(form(X)).tolist() == [added_in_order(w, x) > 0 for x in lifted]

    W, y, mistakes = np.zeros((3, width)), np.arange(150) % 3, []
    for k in range(5 * len(y)):
        x, label = X[k % len(y)], y[k % len(y)]
        if (guess := np.argmax([added_in_order(w, x) for w in W.tolist()])) != label:
            W[label], W[guess] = W[label] + x, W[guess] - x
            mistakes.append(k + 1)
    run = pn.multiclass(form(X), y, max_epochs=5)
    assert run.mistake_steps.tolist() == mistakes
    assert run.predict(form(X)).tolist() == [np.argmax([added_in_order(w, x) for w in W]) for x in X]


def test_compiling_waits_for_the_work_and_then_stays(monkeypatch):
    monkeypatch.setattr(compiled, "_loaded", set())
    first, second, third = (lambda: None for _ in range(3))
    effort = compiled.Effort(first)
    assert [effort.pays(0.2) for _ in range(3)] == [False, False, True]
    assert compiled.Effort(first).pays(0) and compiled.Effort(second).pays(0.2)
    assert [compiled.Effort(third).pays(0.05) for _ in range(9)].index(True) in (5, 6)  # many small calls


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_a_large_run_equals_scikit_learns(form):
    X, y = whole_numbers(0, 2, n=6000, width=30)
    theirs = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=3).fit(X, y)
    assert pn.perceptron(form(X), y, max_epochs=3, update_on_tie=True).w.tolist() == theirs.coef_[0].tolist()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_a_compiled_step_rounds_as_training_did(form):
    X, y = whole_numbers(1, 2, n=8000, width=17)
    run = pn.perceptron(form(X / 10), y, max_epochs=1)
    steps = run[1:1500]
    assert sum(step.nearly_tied for step in steps) > 20
    assert all(step.mistake == (step.prediction != step.y) for step in steps)


@pytest.mark.parametrize("compiled_from", [0, NEVER])
def test_sparse_input_is_never_made_dense_or_changed(compiled_from, monkeypatch):
    compile_after(monkeypatch, compiled_from)
    n, width = 5000, 200_000  # 8 GB if dense
    X = sparse.csr_matrix((np.ones(n), np.arange(n) * 40, np.arange(n + 1)), shape=(n, width))
    before, y = X.copy(), np.arange(n) % 3
    pn.multiclass(X, y, max_epochs=1)[2], pn.perceptron(X, y == 0, max_epochs=1)[2]  # compiling takes memory
    tracemalloc.start()
    runs = [pn.averaged(X, y == 0, bias=True), pn.multiclass(X, y, bias=True, average=True)]
    for run in runs:
        assert len(run.predict(X)) == n and run[n // 2].w.shape[-1] == width
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6 and (before != X).nnz == 0


def test_long_work_shows_progress_and_can_be_interrupted(monkeypatch, capsys):
    import tqdm

    monkeypatch.setattr(tqdm, "tqdm", lambda *a, bar=tqdm.tqdm, **k: bar(*a, **k, disable=False))
    X, y = whole_numbers(0, 2, n=6000)
    compile_after(monkeypatch, 0)
    pn.perceptron(X, y, max_epochs=1)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(progress, "PATIENCE", 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts deaf to it
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        pn.perceptron(X, y, max_epochs=30_000)
    assert "Epochs" in capsys.readouterr().out


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "learner", [pn.perceptron, pn.pocket, pn.averaged, partial(pn.multiclass, average=True)]
)
def test_models_of_tenths_are_the_same_to_the_last_bit_dense_or_sparse(learner, classes):
    for seed in range(150):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(-3, 4, (rng.integers(4, 30), 1 + seed % 4)) / 10, np.arange(30) % classes
        forms = X, sparse.csr_array(X)
        first, second = (learner(form, y[: len(X)], bias=seed % 3 == 0, max_epochs=3) for form in forms)
        assert np.array_equal(first.w, second.w) and np.array_equal(first.b, second.b)
        one_by_one = [first.predict([x])[0] for x in X]
        assert all(first.predict(form).tolist() == one_by_one for form in forms)
