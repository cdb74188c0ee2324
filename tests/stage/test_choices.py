"""A stepper's parameters: their values, and the scenes that the browser asks for."""

import ipywidgets as w
import pytest

import perceptron_nb as pn
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.knobs import range_of
from perceptron_nb.stage.stream import Wish
from tests.conftest import ROOT


def shuffled(order):
    return pn.perceptron(pn.mangoes().shuffled(order))


@pytest.mark.parametrize(
    ("control", "values", "position"),
    [
        (lambda: w.Dropdown(options=[("a", 5), ("b", 7)], value=7), [5, 7], 1),
        (lambda: w.RadioButtons(options=[1, 2], value=None), [1, 2], -1),
        (lambda: w.Checkbox(True), [False, True], 1),
        (lambda: w.IntSlider(4, min=1, max=8, step=3), [1, 4, 7], 1),
        (lambda: w.FloatSlider(0.3, min=0, max=0.3, step=0.1), [0, 0.1, 0.2, 0.3], 3),
        (lambda: w.FloatSlider(0.25, min=0, max=0.3, step=0.1), [0, 0.1, 0.2, 0.3], -1),
        (lambda: w.FloatLogSlider(10, min=-1, max=1, step=1), [0.1, 1, 10], 2),
        (lambda: w.IntSlider(max=10**9), [], -1),
        (lambda: w.FloatText(), [], -1),
        (lambda: w.SelectMultiple(options=[1, 2]), [], -1),
    ],
)
def test_the_values_of_a_teachers_own_control(control, values, position):
    found = range_of(control())
    assert (list(found.values), found.position) == (values, position)


def test_a_choice_that_is_drawn_ahead_is_that_choices_own_scene():
    made = []
    stepper = pn.stepper(lambda order: made.append(order) or shuffled(order), order=range(10, 15))
    for k, opens_at in [(-1, len(shuffled(13)) - 1), (2, 2), (999, len(shuffled(13)) - 1)]:
        scene = stepper.grant(Wish("3", k, True))["scene"]
        assert scene["frames"][0] == pn.stepper(shuffled(13), start=opens_at).frame()
    assert made == [10, 13] and stepper.controls["order"].value == 10


def test_a_move_in_the_browser_trains_nothing_until_the_scene_is_needed():
    made = []
    stepper = pn.stepper(lambda order: made.append(order) or shuffled(order), order=range(5))
    for index in range(1, 5):
        stepper.controls["order"].set_state({"index": index})
    assert made == [0]
    assert stepper.film.scene.summary() == repr(shuffled(4)) and made == [0, 4]


def test_a_choice_that_fails_says_why_and_the_others_still_work():
    stepper = pn.stepper(lambda C: pn.smo(pn.moons(20), C=C or 1 / 0), C=[1, -1, 0, 2])
    captions = [stepper.grant(Wish(str(at), -1, True))["scene"]["frames"][0]["caption"] for at in (1, 2, 3)]
    assert ["pn-problem" in caption for caption in captions] == [True, True, False]
    assert "C must be" in captions[0] and "ZeroDivisionError" in captions[1]


def test_films_that_share_their_figures_keep_their_own_marks():
    first, second = (pn.smo(pn.moons(20), C=C, kernel=pn.rbf(1)).scene() for C in (0.1, 10))
    alone, shared = Film(first), Film(first)
    assert Film(second, earlier=shared).figures is shared.figures
    assert (shared.frame(3), shared.png(3)) == (alone.frame(3), alone.png(3))


def test_choices_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("perceptron_nb.stage.controlled.MOST_FILMS", 3)
    stepper = pn.stepper(shuffled, order=range(9))
    for order in range(9):
        stepper.grant(Wish(str(order), 0, True))
        assert len(stepper._films) <= 3


def test_no_script_or_style_names_a_class_of_jupyterlabs():
    files = [path for kind in ("py", "js", "css") for path in (ROOT / "perceptron_nb").rglob(f"*.{kind}")]
    assert [path for path in files if ".jp-" in (text := path.read_text("utf-8")) or ".lm-" in text] == []
