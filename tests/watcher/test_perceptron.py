"""pn.watch on right and wrong perceptrons, in each style of yielding."""

import ast
import re
import threading

import numpy as np
import pytest

import perceptron_nb as pn
from perceptron_nb.watcher.call import Call
from perceptron_nb.watcher.inquiry import verdict_of
from perceptron_nb.watcher.record import Recording
from tests.watcher.judging import judged, marked

X = np.array([[2.0, 1], [1, 3], [-1, -2], [3, 1], [0, 1], [1, 2]])
Y = np.array([1, -1, 1, 1, -1, -1])
STYLES = [(every, opening) for every in (True, False) for opening in (True, False)]


def wrong(w, x, y):
    return (1 if w @ x > 0 else -1) != y


def loop(test=wrong, change=lambda w, x, y: y * x, epochs=8, start=0.0, every=True, opening=False):
    def train(X, y):
        w = np.full(X.shape[1], start)
        if opening:
            yield w
        for _ in range(epochs):
            for x, label in zip(X, y, strict=True):
                if updated := test(w, x, label):
                    w += change(w, x, label)  # in place, on purpose
                if every or updated:
                    yield w

    return train


def batch(X, y):
    w = np.zeros(2)
    for _ in range(8):
        w = w + (y * ((X @ w > 0) != (y > 0))) @ X
        yield w


def diagnose(function, X=X, y=Y, **options):
    found = judged(function, X, y, **options)
    return found.cause, found.step


BUGS = {
    "same": {},
    "tie_updates": {"test": lambda w, x, y: y * (w @ x) <= 0},
    "tie_ignored": {"test": lambda w, x, y: y * (w @ x) < 0},
    "tie_positive": {"test": lambda w, x, y: (1 if w @ x >= 0 else -1) != y},
    "labels_01": {"test": lambda w, x, y: (1 if w @ x > 0 else 0) != y},
    "wrong_sign": {"change": lambda w, x, y: -y * x},
    "only_adds": {"change": lambda w, x, y: x},
    "always": {"test": lambda w, x, y: True},
    "when_right": {"test": lambda w, x, y: not wrong(w, x, y)},
    "rate": {"change": lambda w, x, y: 2 * y * x},
    "one_pass": {"epochs": 1},
}


@pytest.mark.parametrize(("every", "opening"), STYLES)
@pytest.mark.parametrize("cause", BUGS)
def test_each_slip_is_named_at_its_first_step(cause, every, opening):
    X_, y_ = (pn.mangoes().X * 1.0, np.array([1, -1, -1, 1, 1, -1, 1, -1])) if cause == "one_pass" else (X, Y)
    theirs = [w.tolist() for w in loop(**BUGS[cause])(X_, y_)]
    ours = [w.tolist() for w in loop()(X_, y_)]
    theirs += theirs[-1:] * (len(ours) - len(theirs))
    first = next((k for k, (a, b) in enumerate(zip(theirs, ours, strict=True), start=1) if a != b), None)
    assert diagnose(loop(**BUGS[cause], every=every, opening=opening), X_, y_) == (cause, first)


def test_timing_exposes_a_slip_that_makes_the_same_weights():
    mangoes, signs = pn.mangoes().X * 1.0, np.array([1, -1, -1, 1, 1, -1, 1, -1])
    assert diagnose(loop(change=lambda w, x, y: (y > 0) * x), mangoes, signs)[1] == 3


def test_it_says_when_the_examples_are_too_easy_and_offers_harder_ones():
    note = pn.watch(loop(), pn.mangoes()).note.value
    harder = map(ast.literal_eval, re.search(r"X = (.*) with y = (.*\])", note).groups())
    assert "Try also" not in pn.watch(loop(every=False), *harder).note.value


def test_whole_numbers_stay_whole():
    assert pn.watch(loop(start=0), pn.mangoes()).cause == "same"


def test_other_causes():
    assert diagnose(loop(**BUGS["tie_positive"], change=lambda w, x, y: 2 * y * x))[0] == "tie_positive"
    assert diagnose(lambda X, y: loop(opening=True)(X[::-1], y[::-1]))[0] == "order"
    assert diagnose(batch) == ("batch", 2)
    assert diagnose(loop(start=1.0, opening=True)) == ("own_start", 0)
    assert diagnose(loop(change=lambda w, x, y: y * x * [1, 3])) == ("unknown", 1)


@pytest.mark.parametrize("seed", range(10))
def test_a_right_loop_is_never_blamed(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(-9, 10, (7, 1 + seed % 4)) / 10, rng.choice([-1, 1], 7)

    def plain_python(X, y):
        w = [0] * len(X[0])
        for _ in range(150):
            for x, label in zip(X.tolist(), y, strict=True):
                if (sum(a * b for a, b in zip(w[::-1], x[::-1], strict=True)) > 0) != (label > 0):
                    w = [a + label * b for a, b in zip(w, x, strict=True)]
                    yield tuple(w)

    assert diagnose(plain_python, points, labels) == ("same", None)


def test_rounding_is_not_the_students_fault():
    def rounds(w, x, y):
        return (round(w @ x, 9) > 0) != (y > 0)

    points = np.array([[0.1, 0.2, -0.3], [1, 1, 1]])
    widget = pn.watch(loop(rounds), points, [1, -1])
    assert widget.step is None and "At step 2 the score is 0 but for <b>rounding" in widget.note.value


@pytest.mark.parametrize("pack", [lambda w, b: (w, b), lambda w, b: [b, *w], lambda w, b: [*w, b]])
@pytest.mark.parametrize(("sign", "cause"), [(1, "same"), (-1, "bias_sign"), (0, "bias_fixed")])
def test_a_bias_in_any_form(pack, sign, cause):
    def train(X, y):
        w, b = np.zeros(2), 0
        for x, label in list(zip(X, y, strict=True)) * 12:
            if (w @ x + b > 0) != (label > 0):
                w, b = w + label * x, b + sign * label
            yield pack(w, b)

    assert pn.watch(train, pn.gate("and")).cause == cause


def test_it_opens_at_the_difference_with_both_sets_of_numbers():
    def spoils(X, y):
        assert y.tolist() == [1, -1]
        yield from loop(**BUGS["tie_updates"])(X, y)
        X[:] = 0

    points = np.array([[2.0, 1], [1, 3]])
    widget = pn.watch(spoils, points, ["ripe", "green"])
    assert (widget.slider.value, points.tolist()) == (4, [[2, 1], [1, 3]])
    caption = widget.frame()["caption"]
    assert "</i></th><td><mark>2</mark></td><td><mark>−4</mark></td>" in caption
    assert "<th>right</th><td>3</td><td>−1</td>" in caption and "w·x = 3×1 + (−1)×3 = 0" in caption
    assert marked(widget) == ["if updated := test(w, x, label):", "w += change(w, x, label)"]
    assert "the tie" in widget.note.value
    assert "your loop was given +1 for ripe and −1 for green" in widget.note.value


def test_an_exception_shows_the_students_own_line():
    def train(X, y):
        yield X[0]
        yield np.stack([X[0], y]) < 2

    widget = pn.watch(train, X, Y)
    assert "ValueError" in widget.note.value and "(1) were all right" in widget.note.value
    assert (widget.step, marked(widget)) == (2, ["yield np.stack([X[0], y]) < 2"])
    assert "y]) &lt; 2" in widget.frame()["caption"]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda X, y: np.zeros(2), "never yields"),
        (lambda X, y: iter([None]), "It should yield w"),
        (lambda X, y: iter([[1, 2, 3, 4]]), "It should yield w"),
        (lambda X, y: iter([X[0] / 0]), "overflowed"),
        (lambda X: iter([]), "TypeError"),
        (lambda X, y: exit(), "SystemExit"),
    ],
)
def test_other_failures_get_advice(function, words):
    assert words in pn.watch(function, X, Y).note.value


def silent(X, y):
    while True:
        pass
    yield


def stubborn(X, y):
    while True:
        try:
            print("again")
        except Exception:
            continue
    yield


def never_done(X, y):
    while True:
        yield X[0]


@pytest.mark.parametrize("function", [silent, stubborn, never_done])
def test_an_endless_loop_is_stopped(function, capsys):
    threads = threading.active_count()
    recording = Recording(Call(function, pn.perceptron, (X, Y), {}), seconds=0.2)
    assert (recording.problem.key, threading.active_count()) == ("watch.endless", threads)
    assert recording.line and len(capsys.readouterr().out) < 6000


def test_a_right_loop_that_is_only_slow_gets_more_time():
    xor, starts = pn.gate("xor"), []

    def slow(X, y, max_epochs):
        starts.append(1)
        for step, state in enumerate(pn.perceptron(X, y, max_epochs=max_epochs)[1:]):
            while len(starts) == 1 and step == 15:  # the first run gets no further
                pass
            yield state.w

    call = Call(slow, pn.perceptron, (xor.X, xor.y), {"max_epochs": 5})
    assert verdict_of(Recording(call, seconds=0.5)).kind == "right" and len(starts) == 2


def once_an_epoch(function):
    def train(X, y):
        yield from list(map(np.copy, function(X, y)))[len(X) - 1 :: len(X)]

    return train


@pytest.mark.parametrize("cause", [cause for cause in BUGS if cause not in ("same", "one_pass")])
def test_a_slip_that_yields_once_an_epoch_is_named_at_its_first_step(cause):
    assert diagnose(once_an_epoch(loop(**BUGS[cause]))) == diagnose(loop(**BUGS[cause]))


@pytest.mark.parametrize("seed", range(40))
def test_a_loop_from_zero_is_never_told_that_it_starts_elsewhere(seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(-5, 6, (3 + seed % 7, 2)) * 1.0
    labels = np.where(points @ rng.normal(size=2) > 0, 1, -1)
    for bug in [*BUGS.values(), {"change": lambda w, x, y: y * x * [1, 3]}]:
        train = once_an_epoch(loop(**{"epochs": 5 + seed % 6, **bug}))
        assert diagnose(train, points, labels)[0] != "own_start", bug
    assert diagnose(once_an_epoch(loop(epochs=100)), points, labels) == ("same", None)


@pytest.mark.parametrize(("every", "opening"), STYLES)
@pytest.mark.parametrize("start", [1.0, 0.5, 0.31830988, 7.0])
def test_a_loop_that_does_start_elsewhere_is_told(start, every, opening):
    train = loop(start=start, every=every, opening=opening)
    for points, labels in [(X, Y), (pn.mangoes().X - [3, 0], np.array([1, -1, -1, 1, 1, -1, 1, -1]))]:
        assert diagnose(train, points, labels)[0] == "own_start"


@pytest.mark.parametrize("classes", [(0, 1), (False, True), (1, 2), (3, 8), (0.0, 1.0)])
@pytest.mark.parametrize("bug", ["same", "tie_updates", "labels_01", "rate"])
def test_numeric_labels_reach_the_loop_as_they_are(classes, bug):
    labels, train = [classes[sign > 0] for sign in Y.tolist()], loop(**BUGS[bug])
    widget = pn.watch(train, X, labels)
    assert (widget.cause, widget.step is None) == ("labels_unconverted", False)
    assert f"the labels are {classes[0]} and {classes[1]}" in widget.note.value
    made = [w.tolist() for w in train(X, np.array(labels))]
    assert widget.film.scene.verdict.given.tolist() == made[widget.step - 1]
    converted = pn.watch(lambda X, y: loop()(X, np.where(y == classes[1], 1, -1)), X, iter(labels))
    assert converted.step is None and "as they are" in converted.note.value


def test_the_rule_written_for_0_and_1_is_right():
    train = loop(lambda w, x, y: (w @ x > 0) != y, lambda w, x, y: (y - int(w @ x > 0)) * x)
    assert pn.watch(train, X, (Y + 1) // 2).cause == "same"


def test_a_loop_that_converts_its_labels_is_not_told_to():
    def train(X, y):
        yield from loop(**BUGS["tie_updates"], every=False)(X, np.where(y == 1, 1, -1))

    lifted = np.c_[np.ones(4), pn.gate("or").X]
    assert pn.watch(train, lifted, [0, 1, 1, 1]).cause == "tie_updates"


@pytest.mark.parametrize("seed", range(20))
def test_a_loop_whose_only_fault_is_the_labels_is_told_so(seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(-5, 6, (6, 2)) * 1.0
    labels = (points @ rng.normal(size=2) > 0) * 1
    for train in (loop(epochs=100, every=False), once_an_epoch(loop(epochs=100))):
        assert diagnose(train, points, labels)[0] in ("labels_unconverted", "same")


def textbook(rate=1, start=0, bias_input=0, pace="visit", test=wrong):
    def train(X, y):
        X = np.c_[np.full(len(X), bias_input), X] if bias_input else X
        w = start() if callable(start) else np.zeros(X.shape[1]) + start
        for _ in range(40):
            for x, label in zip(X, y, strict=True):
                if updated := test(w, x, label):
                    w = w + rate * label * x
                if pace == "visit" or (pace == "update" and updated):
                    yield w
            if pace == "epoch":
                yield w

    return train


def at_random(count):
    return lambda: np.random.default_rng().normal(0, 0.3, count)


@pytest.mark.parametrize("pace", ["visit", "update", "epoch"])
@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        ({"rate": 0.1}, "rate"),
        ({"start": [0.05, -0.03]}, "own_start"),
        ({"rate": 0.1, "start": [0.05, -0.03]}, "rate_and_start"),
        ({"bias_input": -1}, "threshold"),
        ({"bias_input": -1, "rate": 0.5, "start": [0.3, 0.05, -0.03]}, "threshold"),
    ],
)
def test_a_textbooks_variant_is_recognised(variant, cause, pace):
    widget = pn.watch(textbook(**variant, pace=pace), pn.noisy(12, noise=0.3))
    assert widget.cause == cause and widget.step is not None
    assert "It is right for that, but it is not the course's rule" in widget.note.value


@pytest.mark.parametrize("pace", ["visit", "update"])
def test_an_unseeded_start_is_recognised(pace):
    """These examples cannot be fitted, so there are updates from any start."""
    X, y = [[1, 2], [2, 1], [-1, -2], [3, -1]], [1, -1, 1, 1]
    for _ in range(10):
        assert diagnose(textbook(0.1, at_random(2), pace=pace), X, y)[0] == "rate_and_start"


@pytest.mark.parametrize("pace", ["visit", "update", "epoch"])
def test_watch_takes_a_rate_a_start_and_the_tie(pace):
    options = {"rate": 0.1, "start": [0.05, -0.03]}
    assert diagnose(textbook(**options, pace=pace), **options) == ("same", None)
    assert diagnose(lambda X, y, rate, start: textbook(rate, start)(X, y), **options) == ("same", None)
    assert diagnose(textbook(pace=pace), **options)[0] == "options_unused"
    ties = textbook(test=lambda w, x, y: y * (w @ x) <= 0, pace=pace)
    assert diagnose(ties, update_on_tie=True) == ("same", None)


@pytest.mark.parametrize("rule", [pn.perceptron, pn.pocket, pn.averaged, pn.kernel_perceptron, pn.multiclass])
@pytest.mark.parametrize("seed", range(6))
def test_the_librarys_own_steps_are_right_at_any_pace(rule, seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(-9, 10, (7, 2)) / (10 if seed % 2 else 1), rng.permutation([0, 1] * 4)[:7]
    options = {"max_epochs": 6} | ({"rate": 0.1, "start": [0.3, -1]} if seed > 3 and rule in KEEPERS else {})
    run = rule(points, labels, **options)
    field = "alpha" if rule is pn.kernel_perceptron else "w"
    for steps in (run[1:], list(run), [s for s in run if s.mistake], run[7::7]):
        values = [getattr(step, field) for step in steps]
        assert (
            diagnose(lambda X, y, values=values: iter(values), points, labels, rule=rule, **options)[1]
            is None
        )


KEEPERS = pn.perceptron, pn.pocket, pn.averaged
