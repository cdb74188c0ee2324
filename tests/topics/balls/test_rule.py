"""The ball searches and machines, beside a general solver."""

import tracemalloc

import clarabel
import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import pairwise

import perceptron_nb as pn
from perceptron_nb.topics.balls import core_set, spaces
from tests.topics.kernels.problems import IRIS, problem


def best_ball(K):
    """R*, from the dual as an exact quadratic program."""
    n, settings = len(K), clarabel.DefaultSettings()
    settings.verbose = False
    A, cones = (
        sparse.csc_matrix(np.r_[np.ones((1, n)), -np.eye(n)]),
        [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(n)],
    )
    solver = clarabel.DefaultSolver(
        sparse.triu(2 * K, format="csc"), -K.diagonal(), A, np.eye(1, n + 1)[0], cones, settings
    )
    return np.sqrt(-solver.solve().obj_val)


def lifted_kernel(X, y, C, gamma):
    return np.outer(y, y) * (pairwise.rbf_kernel(X, gamma=gamma) + 1) + np.eye(len(y)) / C


@pytest.mark.usefixtures("_searches")
@pytest.mark.parametrize("eps", [0.3, 1e-2, 1e-5])
@pytest.mark.parametrize("seed", range(4))
def test_the_radius_is_within_eps_of_the_best(seed, eps):
    X, y = problem(seed)
    runs = [
        (pn.enclosing_ball(X + 1e6, eps), X @ X.T),
        (pn.core_svm(X, y, 5, pn.rbf(1), eps), lifted_kernel(X, y, 5, 1)),
    ]
    for run, K in runs:
        assert run.converged and run.radius - 1e-7 <= best_ball(K) <= (1 + eps) * run.radius + 1e-7
        assert run[len(run) // 2].radius == pytest.approx(
            best_ball(K[np.ix_(*[run[len(run) // 2].core] * 2)]), abs=1e-4
        )


@pytest.mark.usefixtures("_searches")
@pytest.mark.parametrize("eps", [1e-2, 1e-4])
@pytest.mark.parametrize("seed", range(4))
def test_the_ball_machine_covers_every_point(seed, eps):
    X, y = problem(seed)
    run, K = pn.ball_svm(X, y, 5, pn.rbf(1), eps), lifted_kernel(X, y, 5, 1)

    def distances(alpha):
        return np.sqrt(K.diagonal() - 2 * K @ alpha + alpha @ K @ alpha)

    assert distances(run.alpha).max() <= (1 + eps) * run.radius + 1e-9 and len(run) <= 1 / eps**2
    assert distances(run[-2].alpha)[run[-2].row] == pytest.approx(run.radius)
    assert run.decision_function(X) == pytest.approx(y * (K @ run.alpha - run.alpha / 5))


def test_the_machines_on_iris():
    core, ball = (machine(*IRIS, 10, pn.rbf(0.5), 1e-6) for machine in (pn.core_svm, pn.ball_svm))
    assert (core.radius, len(core.core), len(ball) - 1) == (pytest.approx(1.44573605, abs=2e-6), 29, 788)
    assert ball.alpha @ lifted_kernel(*IRIS, 10, 0.5) @ ball.alpha > 1.5 * 0.00984728  # not the optimum


def test_the_default_eps_copes_with_wrong_labels():
    run = pn.core_svm(pn.checkerboard(1500, noise=0.05), C=10, kernel=pn.rbf(2))
    assert pn.evaluate(run, pn.checkerboard(seed=1)).accuracy > 0.93


def test_a_full_core_set_is_not_called_converged(monkeypatch):
    monkeypatch.setattr(core_set, "MOST_CORE", 5)
    for machine in (pn.core_svm, pn.ball_svm):
        assert "Not converged" in repr(machine(*IRIS))


@pytest.mark.parametrize("X", [[[1, 2]], [[1, 2]] * 3, [[0, 0], [1, 1], [2, 2]]])
def test_degenerate_balls(X):
    ball = pn.enclosing_ball(X)
    assert ball.centre == pytest.approx(np.mean(X, axis=0)) and pn.stepper(ball, start=-1).frame()["over"][0]


def pass_limits(monkeypatch, *limits):
    """Make small data take the ways that are meant for large."""
    for limit in limits:
        monkeypatch.setattr(core_set, limit, 0)
        monkeypatch.setattr(f"perceptron_nb.topics.balls.run.{limit}", 0)
    if "ONE_BATCH" in limits:
        monkeypatch.setattr(spaces.FeatureSpace, "batch", 7)
        monkeypatch.setattr(spaces.Space, "batch", 7)


@pytest.fixture(params=[0, 1, 2, 3], ids=["one table", "kept up", "in batches", "only samples"])
def _searches(request, monkeypatch):
    pass_limits(monkeypatch, *["ONE_TABLE", "ONE_BATCH", "MOST_SLIDING"][: request.param])


@pytest.mark.parametrize("n", [300, 9000])
def test_keeping_every_dot_with_the_centre_changes_no_step(n, monkeypatch):
    data = pn.moons(n, spread=0.3)
    R = 1.001 * pn.enclosing_ball(data.X, eps=1e-6).radius

    def steps():
        runs = pn.ball_svm(data, kernel=pn.rbf(0.3), eps=1e-3), pn.enclosing_ball(data.X, 1e-6, radius=R)
        return [[step.row for step in run] for run in runs]

    pass_limits(monkeypatch, "ONE_TABLE")
    kept = steps()
    pass_limits(monkeypatch, "MOST_SLIDING")
    assert steps() == kept and min(map(len, kept)) > 3


@pytest.mark.parametrize("limits", [[], ["ONE_TABLE"]])
def test_a_large_core_set_keeps_the_promise_though_its_ball_is_mended_roughly(limits, monkeypatch):
    pass_limits(monkeypatch, *limits)
    data = pn.moons(200, spread=0.4)
    K = lifted_kernel(data.X, data.y, 1, 1)
    core, ball = (machine(data, kernel=pn.rbf(1)) for machine in (pn.core_svm, pn.ball_svm))
    assert (
        len(core.core) > 2 * core_set.EXACT and core.radius - 1e-8 <= best_ball(K) <= (1 + 1e-6) * core.radius
    )
    for run in (core, ball):
        furthest = np.sqrt((K.diagonal() - 2 * K @ run.alpha + run.alpha @ K @ run.alpha).max())
        assert run.converged and furthest <= (1 + 1e-6) * run.radius + 1e-12


def test_a_trained_machine_holds_no_kernel_values():
    X, y = sparse.random(1200, 50, 0.2, "csr", random_state=0), np.arange(1200) % 2
    pn.ball_svm(X[:50], y[:50])
    tracemalloc.start()
    run = pn.ball_svm(X, y, eps=1e-4)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 8 * 1200 * len(run.core) / 4
