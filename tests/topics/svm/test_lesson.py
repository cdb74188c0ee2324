"""What lessons 8 and 8b claim."""

import re

import numpy as np
import pytest
from matplotlib.lines import Line2D
from scipy.optimize import minimize_scalar

import perceptron_nb as pn
from perceptron_nb.stage.film import Film, step_drawn
from perceptron_nb.topics.svm import rule
from tests.lessons import run_cells
from tests.watcher.test_mechanism import smo


def test_8_no_order_finds_the_widest_line():
    scene = pn.Widest(pn.mangoes())
    assert max(scene.margins) < 0.95 * scene.widest


X, y = np.array([[4, 3], [0, 0], [2, 2]]), np.array([+1, -1, +1])


def test_8_scaling_one_line():
    wide, widest = (pn.Margin(X, y, w=[s, s], b=-2 * s, C=1) for s in (0.5, 0.25))
    assert wide.yf.tolist() == [2.5, 1, 1] and not wide.slack.any()
    assert widest.slack.tolist() == [0, 0.5, 0.5] and widest.summary().endswith("1.0625")


def test_8_the_strip_narrows_but_the_slack_stays_and_the_two_problems_meet():
    made = run_cells(8, "soft")
    scenes = [made["best_line"](C) for C in (0.01, 0.1, 1, 10)]
    assert (np.diff([scene.width for scene in scenes]) < 0).all() and scenes[-1].slack.sum() > 1
    assert not pn.separable(made["cloud"], bias=True)
    for scene in scenes:
        primal = float(scene.summary().rpartition("= ")[2])
        assert primal == pytest.approx(pn.smo(made["cloud"], C=scene.C).dual, rel=1e-3)


def test_8_the_best_reply_to_a_price():
    scene = pn.Prices()
    for alpha, w, dual in zip(scene.ALPHAS, scene.replies, scene.duals, strict=True):
        found = minimize_scalar(lambda w, alpha=alpha: w**2 / 2 + alpha * (1 - 2 * w))
        assert (w, dual) == pytest.approx((found.x, found.fun), abs=1e-6)


def test_8_the_kkt_picture():
    run = run_cells(8, "kkt-code")["curved"]
    scene = pn.KKT(run)
    assert "Every example" in scene.caption(scene.last) and "α = 0: 62." in scene.caption(scene.last)
    assert "off the green step" in scene.caption(5)
    with pytest.raises(pn.InputError, match="smo"):
        pn.KKT(pn.perceptron(X, y))


def test_8b_three_steps_by_hand():
    steps = pn.smo(X, y, C=0.5)[1:]
    assert [step.pair for step in steps] == [(0, 1), (2, 0), (2, 1)]
    found = [[step.move.eta, step.move.unclipped, *(X @ (X.T @ (step.alpha * y)) - y)] for step in steps]
    right = [[25, 0.08, 1, 1, 0.12], [5, -0.096, 0.12, 1, -0.36], [8, 0.25, 2.5, 1, 1]]
    assert found == pytest.approx(np.array(right))
    assert rule.ends(1.5, 1, -1, -1, 2) == (0.5, 2) and rule.move_pair(1.5, 1, -1, -1, -3, 2, 2) == (0.5, 2)


def test_8b_every_caption_shows_the_dual_rising_though_violators_come_back():
    run = pn.smo(pn.moons(20, spread=0.2), C=1, kernel=pn.rbf(1))
    scene = run.scene()
    rises = [re.search(r"dual by (\S+)\.<", scene.caption(k))[1] for k in range(1, len(run))]
    assert 0 < min(float(rise.replace("−", "-")) for rise in rises) < 1e-5
    assert (np.diff([len(step.violators) for step in run]) > 0).any()


def test_8b_twins_have_no_peak_and_a_flat_score_no_contour():
    scene = pn.smo([[1, 1], [1, 1], [3, 3]], [1, -1, 1], C=5).scene()
    film = Film(scene)
    with step_drawn(film.scene, film.axes, scene.last) as (model, box, _):
        assert not [line for line in model if isinstance(line, Line2D) and line.get_linestyle() == "--"]
        assert "*" not in [line.get_marker() for line in box if isinstance(line, Line2D)]


def test_8b_the_work_grows_by_many_tens():
    made = run_cells("8b", "growth")
    assert 30 < 10 * len(made["large"]) / len(made["small"]) < 100


def test_a_move_is_called_clipped_only_if_it_ends_at_a_bound():
    """A student's own sums land a hair away from the peak that the caption works out."""
    moons = pn.moons(12)
    scene = pn.watch(smo, moons.X, moons.y, rule=pn.smo, C=1, kernel=pn.rbf(1)).film.scene
    captions = " ".join(map(scene.caption, range(1, scene.last + 1)))
    clipped = re.findall(r"Clipped</b> to \[L, H\] = \[(.*?), (.*?)\]: <b>α₂ = (.*?),", captions)
    assert clipped and "is within" in captions
    assert all(new in (low, high) for low, high, new in clipped)
