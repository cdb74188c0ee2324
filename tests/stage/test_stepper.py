"""The stage, the stepper and the quiz, driven from Python."""

import asyncio
import gc
import json
import re
import time
import weakref
import zlib

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest

import perceptron_nb as pn
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.main_thread import parts
from perceptron_nb.stage.stream import Stream, Wish
from tests.conftest import ROOT
from tests.controls import live_widgets, move_everything


def mango_stepper():
    return pn.stepper(pn.perceptron(pn.mangoes()))


def button(stage, text):
    return next(w for w in parts(stage) if isinstance(w, ipywidgets.Button) and w.description == text)


def scene(step, **more):
    return type("Mine", (pn.Scene,), {"last": 9, "step": lambda self, ax, k: step(ax, k), **more})()


def test_the_buttons_step():
    stepper, visited = mango_stepper(), []
    for text in ["Back", "Next", "Next", "Back"] + ["Next mistake"] * 5 + ["Next"]:
        button(stepper, text).click()
        visited.append(stepper.slider.value)
    assert visited == [0, 1, 2, 1, 3, 4, 9, 11, 24, 24]
    stepper.speed.value = 20
    assert stepper.play.interval == 50


def test_the_teachers_example_runs():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/new-stepper.md").read_text("utf-8"), re.S)[1]
    assert len([line for line in example.splitlines() if line]) <= 16
    exec(example, {})
    (stepper,) = (widget for widget in live_widgets() if hasattr(widget, "film"))
    assert move_everything() == 5
    stepper.slider.value = 2
    assert stepper.frame()["caption"] == "After 2 steps, x = 1.280"


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, k: ax.plot([0, k], [0, k * k]),
        lambda ax, k: ax.bar(range(k + 1), 1),
        lambda ax, k: ax.errorbar([k], [k], yerr=1),
        lambda ax, k: ax.contourf(np.outer([0, 1, 2], [k, 1, 3])),
        lambda ax, k: ax.imshow(np.eye(10)[k].reshape(2, 5)),
        lambda ax, k: ax.set_title(f"k = {k}"),
        lambda ax, k: (ax.scatter([k], [0], label="point"), ax.legend(), ax.annotate("here", (k, 0))),
    ],
    ids=["plot", "bar", "errorbar", "contourf", "imshow", "title", "legend"],
)
def test_a_frame_does_not_depend_on_the_frames_before(draw):
    film = Film(scene(draw))
    artists, first = len(film.axes[0].get_children()), film.frame(3)
    others = [film.frame(k) for k in (9, 0, 5)]
    assert film.frame(3) == first
    assert (first["under"], first["over"]) != (others[0]["under"], others[0]["over"])
    assert (len(film.axes[0].get_children()), film.axes[0].containers) == (artists, [])


def test_limits_fit_the_whole_scene_and_stay_still():
    film = Film(scene(lambda ax, k: ax.plot([k], [k * k], "o")))
    assert film.axes[0].get_ylim() == pytest.approx((0, 81), abs=5)


def test_a_step_that_edits_the_still_picture_is_told_so():
    for step in (lambda ax, k: ax.set_xlim(0, k + 1), lambda ax, k: ax.lines[0].set_ydata([0, k])):
        with pytest.raises(pn.InputError, match="Set the limits in still"):
            pn.stepper(scene(step, still=lambda self, ax: ax.plot([0, 1])))
    assert live_widgets() == []


def test_a_plain_caption_is_text():
    stepper = pn.stepper(scene(lambda ax, k: None, caption=lambda self, k: "<b>1 < 2"))
    assert stepper.frame()["caption"] == "&lt;b&gt;1 &lt; 2"


def test_a_widget_keeps_its_language():
    pn.use_language("th")
    stepper = mango_stepper()
    pn.use_language("en")
    assert "เริ่มต้น" in stepper.frame()["caption"]


@pytest.mark.parametrize(
    ("make", "handler"),
    [
        (mango_stepper, "perceptron_nb.stage.stepper.Stepper._move"),
        (mango_stepper, "perceptron_nb.stage.stepper.Stepper._change_speed"),
        (lambda: pn.be_the_perceptron(pn.mangoes()), "perceptron_nb.activities.quiz_scene.QuizScene.judge"),
    ],
)
def test_a_planted_fault_is_shown_and_fails_the_tests(make, handler, monkeypatch):
    monkeypatch.setattr(handler, lambda *_: 1 / 0)
    stage = make()
    with pytest.raises((AssertionError, ZeroDivisionError)):
        move_everything()
    assert "That did not work" in stage.problem.value
    assert "ZeroDivisionError" in stage.problem.value


def test_nothing_piles_up():
    plt.close("all")
    stepper = mango_stepper()
    state = len(str(stepper._screen.get_state()))
    for k in range(75):
        stepper.slider.value = k % 25
        stepper.frame()
    assert (plt.get_fignums(), len(str(stepper._screen.get_state()))) == ([], state)
    stepper.close()
    figures = []
    for _ in range(10):
        stepper = pn.stepper(scene(lambda ax, k: None, still=lambda self, ax: ax.axis((0, 1, 0, 1))))
        figures.append(weakref.ref(stepper.film.figures[0]))
        stepper.close()
    pn.be_the_perceptron(pn.mangoes()).close()
    del stepper
    gc.collect()
    assert live_widgets() == []
    assert [figure for figure in figures if figure()] == []


def test_a_million_steps_open_with_the_work_of_a_few(monkeypatch):
    def opening(epochs):
        run, looked_at = pn.perceptron([[1, 2], [1, 2]], [1, -1], max_epochs=epochs), []
        step = type(run).__getitem__
        with monkeypatch.context() as patch:
            patch.setattr(type(run), "__getitem__", lambda run, k: looked_at.append(k) or step(run, k))
            stepper = pn.stepper(run)
        return stepper, len(looked_at), len(json.dumps(stepper._screen.setup))

    (_, few, _), (stepper, many, size) = opening(50), opening(500_000)
    assert (stepper.slider.max, many) == (1_000_000, few)
    assert size < 80_000
    stepper.slider.value = 999_999
    assert "Mistake 999,999" in stepper.frame()["caption"]


def stream_into(chunks, **options):
    def send(message, data):
        chunks.append(([piece["wish"][1] for piece in json.loads(zlib.decompress(data[0]))], message["more"]))

    return Stream(lambda wish: time.sleep(0.01) or {}, send, **options)


def steps(*numbers):
    return [Wish("", k, False) for k in numbers]


def test_the_stream_sends_the_urgent_frame_first_and_drops_cancelled_ones():
    stream = stream_into(chunks := [])

    async def browser():
        stream.ask("view", 1, steps(5, 6, 4), chunks_seen=0)
        stream.ask("view", 2, steps(20, 5, 21, 19), chunks_seen=0)  # 5 is already on its way
        while chunks[-1][1]:
            await asyncio.sleep(0.01)
        stream.ask("view", 3, steps(5, 7), chunks_seen=len(chunks))  # the view has since let 5 go
        stream.close()
        await asyncio.sleep(0.05)

    asyncio.run(browser())
    assert chunks[:2] == [([5], True), ([20], True)]
    assert [k for sent, _ in chunks[2:] for k in sent] == [21, 19, 5]


def test_as_a_guest_the_stream_sends_nothing_but_replies():
    stream_into(chunks := [], only_when_asked=True).ask("view", 1, steps(*range(50)), chunks_seen=0)
    ((sent, more),) = chunks  # a timer would have needed an event loop
    assert sent == list(range(len(sent))) and len(sent) <= 10 and not more


@pytest.mark.parametrize(
    ("name", "start"), [("ภาพ 1.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_saving_a_step(tmp_path, name, start):
    pn.use_language("th")
    stepper = mango_stepper()
    stepper.save(tmp_path / name)
    first = (tmp_path / name).read_bytes()
    stepper.slider.value = 3
    stepper.save(str(tmp_path / name))
    assert first.startswith(start)
    assert len((tmp_path / name).read_bytes()) > len(first)  # the line and the arrows
    with pytest.raises(pn.InputError, match=r"\.png"):
        stepper.save(tmp_path / "a.txt")


def test_the_quiz_explains_and_only_moves_on_when_right():
    quiz = pn.be_the_perceptron([[3, -3], [-1, -1], [-2, -3], [-1, 3]], [1, -1, -1, 1])
    script = [
        ("plus", 0, "a tie predicts −1"),
        ("minus", 1, "3 + 0×(−3) = 0"),
        ("minus", 1, "Yes"),  # a double click
        ("keep", 1, "w must change"),
        ("subtract", 1, "needs to rise"),
        ("add", 2, "(0, 0) + (3, −3) = (3, −3)"),
        ("minus", 3, "a tie predicts −1"),
        ("subtract", 3, "only learns from mistakes"),
        ("keep", 4, "stays (3, −3)"),
        ("minus", 4, "= 3, which is above 0"),
        ("plus", 5, "Yes"),
        ("add", 5, "needs to fall"),
        ("subtract", 6, "= (5, 0)"),
    ]
    for choice, question, reason in script:
        quiz.buttons[choice].click()
        assert (quiz.slider.value, reason in quiz.feedback.value) == (question, True), choice
    for choice in ["minus", "add", "plus", "keep", "minus", "keep", "minus", "keep", "plus", "keep"]:
        quiz.buttons[choice].click()
    assert "w = (4, 3)" in quiz.question.value
    assert "11 of 16" in quiz.feedback.value
    quiz.buttons["restart"].click()
    assert (quiz.slider.value, quiz.slips) == (0, set())
