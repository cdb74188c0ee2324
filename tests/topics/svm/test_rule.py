"""SMO, beside libsvm."""

import itertools
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import pairwise
from sklearn.svm import SVC

import perceptron_nb as pn
from perceptron_nb.data.dataset import DataSet
from perceptron_nb.topics.svm.rounds import ONE_BLOCK
from tests.base.test_rows import NEVER, compile_after
from tests.topics.kernels.problems import IRIS, PEERS, problem


@pytest.mark.parametrize(("kernel", "peer"), PEERS)
@pytest.mark.parametrize("C", [0.01, 1, 20])
@pytest.mark.parametrize("seed", range(4))
def test_smo_agrees_with_libsvm(kernel, peer, C, seed):
    X, y = problem(seed)
    run, theirs = pn.smo(X, y, C, kernel, tol=1e-6), SVC(C=C, tol=1e-6, **peer).fit(X, y)
    signed, vectors = theirs.dual_coef_[0], theirs.support_vectors_
    assert run.dual == pytest.approx(
        np.abs(signed).sum() - signed @ kernel(vectors, vectors) @ signed / 2, rel=1e-5
    )
    assert run.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=5e-3)
    assert len(run) < 1_000_000, "it must stop by itself, and not at max_steps"
    assert run.converged and run.alpha.min() >= 0 and run.alpha.max() <= C and abs(run.alpha @ y) < 1e-9


@pytest.mark.parametrize(
    ("kernel", "dual", "b", "count"),
    [(pn.linear(), 15.759872, 6.7811, 23), (pn.rbf(0.5), 18.423154, -0.1237, 32)],
)
def test_smo_on_iris(kernel, dual, b, count):
    run = pn.smo(*IRIS, kernel=kernel, tol=1e-6)
    assert (run.dual, run.b, len(run.support)) == (
        pytest.approx(dual, abs=1e-5),
        pytest.approx(b, abs=1e-3),
        count,
    )


@pytest.mark.parametrize("seed", range(4))
def test_each_smo_step_is_the_best_on_its_segment(seed):
    X, y = problem(seed, 20)
    run, Q = pn.smo(X, y, 2, pn.rbf(1)), np.outer(y, y) * pairwise.rbf_kernel(X, gamma=1)
    assert run.duals() == pytest.approx([step.dual for step in run])
    for before, step in itertools.pairwise(run):
        (i, j), tried = step.pair, np.tile(before.alpha, (50, 1))
        tried[:, j] = np.linspace(step.move.low, step.move.high, 50)
        tried[:, i] += y[i] * y[j] * (before.alpha[j] - tried[:, j])
        assert tried.min() > -1e-12 and tried.max() < 2 + 1e-12 and len(before.violators)
        assert step.dual >= (tried.sum(axis=1) - np.einsum("ti,ij,tj->t", tried, Q, tried) / 2).max() - 1e-9


def test_smo_with_no_peak():
    twins = pn.smo([[1, 1], [1, 1]], [1, -1], C=5)
    assert (twins.alpha.tolist(), twins[1].move.eta) == ([5, 5], 0)
    assert "no peak" in pn.stepper(twins, start=1).frame()["caption"]
    run = pn.smo(*problem(1), kernel=lambda A, B: np.tanh(A @ B.T - 1))  # not a true kernel
    assert run.converged and min(step.move.eta for step in run[1:]) < 0 and (np.diff(run.duals()) > 0).all()


def test_smo_keeps_no_square_matrix_and_says_when_it_stops_early():
    data = pn.checkerboard(6000, noise=0.2)  # its matrix would take 288 MB
    assert not pn.smo(data, max_steps=2).converged
    tracemalloc.start()
    run = pn.smo(data, kernel=pn.rbf(2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6
    assert run.decision_function(data) == pytest.approx(
        SVC(gamma=2).fit(data.X, data.y).decision_function(data.X), abs=0.01
    )


def gap_to_the_primal(run, X, y):
    """By weak duality, P − D bounds how far the run is from the optimum. It needs no other solver."""
    f = run.kernel(X, X) @ (run.alpha * y)
    primal = (run.alpha * y) @ f / 2 + run.C * np.maximum(0, 1 - y * (f + run.b)).sum()
    return (primal - run.dual) / primal


@pytest.mark.parametrize(
    "data", [pn.penguins("g"), DataSet(*load_breast_cancer(return_X_y=True))], ids=["grams", "cancer"]
)
def test_raw_features_are_solved_by_leaps(data):
    run = pn.smo(data)
    y = run.examples.signs
    assert run.converged and run.leaps and len(run) < 5000 and gap_to_the_primal(run, data.X, y) < 1e-3
    duals, (first, *_) = run.duals(), run.leaps
    for k in (first - 1, first, min(first + 1, len(run) - 1), len(run) - 1):
        alpha = run[k].alpha
        assert alpha.min() >= 0 and alpha.max() <= 1 and abs(alpha @ y) < 1e-9
        assert duals[k] == pytest.approx(run[k].dual, rel=1e-4)
    assert (np.diff(duals) >= 0).all() and "A leap" in pn.stepper(run, start=first).frame()["caption"]


@pytest.mark.parametrize("seed", range(6))
def test_large_data_is_solved_in_rounds_alike_plainly_and_compiled(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n := rng.integers(ONE_BLOCK + 1, 800), 4)) * 10.0 ** rng.integers(0, 1 + seed % 3, 4)
    X[-20:] = X[:20]  # twins, some with opposite labels
    y = np.where(X[:, 0] * X[:, 1] + rng.normal(size=n) > 0, 1, -1)
    kernel = [pn.linear(), pn.rbf(0.1), lambda A, B: pairwise.laplacian_kernel(A, B)][seed // 2]
    runs = []
    for switch in (NEVER, 2, 0):
        compile_after(monkeypatch, switch)
        runs.append(pn.smo(X, y, C=[1, 100][seed % 2], kernel=kernel, tol=1e-5))
    assert runs[0].converged and gap_to_the_primal(runs[0], X, y) < 1e-3
    assert all(len(run) == len(runs[0]) and (run.alpha == runs[0].alpha).all() for run in runs)
    step = runs[0][len(runs[0]) // 3]
    assert runs[0].duals()[step.k] == pytest.approx(step.dual)
    stopped = pn.smo(X, y, kernel=kernel, max_steps=70)
    assert (len(stopped), stopped.converged) == (71, False)


@pytest.mark.parametrize("room", [700, 150], ids=["every row", "too few rows"])
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_wide_data_keeps_its_rows_and_agrees_with_libsvm(form, room, monkeypatch):
    monkeypatch.setattr("perceptron_nb.topics.svm.kept_rows.CACHE_BYTES", 8 * 700 * room)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(700, 30))
    y = X[:, 0] * X[:, 1] + X[:, 2] > 0
    run, theirs = pn.smo(form(X), y, 3, pn.rbf(0.03), tol=1e-7), SVC(C=3, gamma=0.03, tol=1e-7).fit(X, y)
    assert run.converged and len(run.support) > 150
    assert run.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-5)


def test_compiled_steps_let_go_of_their_kernel_values(monkeypatch):
    compile_after(monkeypatch, 0)
    data = pn.moons(600)  # whose matrix takes 3 MB
    pn.smo(data)
    tracemalloc.start()
    pn.smo(data)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 300_000


def test_pairs_of_classes_keep_no_copies_of_the_rows():
    X, y = np.random.default_rng(0).normal(size=(200, 500)), np.arange(200) % 10
    saved = pickle.dumps(run := pn.smo(X, y))
    assert len(saved) < 1.5 * X.nbytes
    assert np.array_equal(pickle.loads(saved)[0].examples.X, X[y < 2])
    assert run[0].predict(X[y < 2]).tolist() == y[y < 2].tolist()


def test_no_leap_follows_the_rounding_in_a_huge_kernel():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(20, 70, 200), rng.normal(30_000, 10_000, 200).round()])
    y = (X[:, 0] - 45) / 15 + (X[:, 1] - 30_000) / 1e4 + rng.normal(size=200) > 0
    run = pn.smo(X, y, kernel=pn.polynomial(2), max_steps=30_000)
    assert not run.converged and run.dual <= run.alpha.sum()


def test_scores_that_rounding_has_spoilt_do_not_count_as_converged():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    y = X[:, 0] + rng.normal(size=200) > 0
    near, far = (pn.smo(X + offset, y, C=10_000, max_steps=30_000) for offset in (0, 1e6))
    assert near.converged and not far.converged and "standardise" in repr(far)
