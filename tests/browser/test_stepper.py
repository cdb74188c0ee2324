"""The stage in real JupyterLab."""

import io
import os
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import reveal, round_trip, wait_for_frames
from tests.conftest import FULL
from tests.lab import menu, prompts, run_all, wait_for_cells, wait_for_kernel, wait_until
from tests.slow_link import slow_link

MANGOES = "stepper = pn.stepper(pn.perceptron(pn.mangoes())); stepper"
PENGUINS = "pn.stepper(pn.perceptron(pn.penguins()))"
WATCH = """box => {
    const seen = (window.seen = []);
    const look = () => {
        const stage = box.querySelector('.pn-stage');
        const marks = stage.querySelector('svg:last-child').childElementCount;
        seen.push([box.offsetHeight, +stage.dataset.step, marks]);
        if (box.isConnected) requestAnimationFrame(look);
    };
    look();
}"""


def at_step(box, k):
    expect(box.locator(".pn-stage")).to_have_attribute("data-step", str(k))


def drag_across(box):
    """Drag the slider from end to end, and say whether the box stayed where it was."""
    frame = reveal(box).bounding_box()
    page, track = box.page, box.locator(".noUi-base").first.bounding_box()
    box.get_by_role("slider").first.hover()
    page.mouse.down()
    page.mouse.move(track["x"] - 5, track["y"], steps=5)
    page.mouse.move(track["x"] + track["width"] + 5, track["y"], steps=40)
    page.mouse.up()
    return box.bounding_box() == frame


def last_number(page):
    """JupyterLab writes an output's text a little after the cell's count."""
    output = page.locator(".jp-OutputArea-output").last
    expect(output).to_have_text(re.compile(r"^\s*\d+\s*$"))
    return int(output.inner_text())


def pictures(page):
    return page.locator(".jp-OutputArea img:visible").count(), page.locator(".pn-stage:visible").count()


@pytest.mark.parametrize("language", ["th", "en"] if FULL else ["th"])
def test_a_student_goes_from_the_start_page_through_lesson_1(lab, page, language):
    lab.open(page, f"{language}/00-start.ipynb")
    page.locator(".jp-RenderedMarkdown strong a").first.click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("01-perceptron.ipynb")
    page.get_by_role("tab", name="00-start.ipynb").locator(".lm-TabBar-tabCloseIcon").click()
    if page.locator(".jp-Dialog").count():
        page.get_by_role("button", name="Discard").click()
    wait_for_kernel(page)
    run_all(page)
    boxes = page.locator(".pn-box")
    expect(boxes).to_have_count(page.locator(".pn-standby").count())
    assert page.locator(".jp-OutputPlaceholder:visible, [data-mime-type*='stderr']").count() == 0
    for box in (boxes.filter(has=page.locator(".pn-jump"))).all():
        frame = reveal(box).bounding_box()
        view = page.locator(".jp-Notebook:visible").bounding_box()
        assert frame["width"] < view["width"] and frame["height"] < view["height"] - 60  # its cell fits too
        last = int(float(box.get_by_role("slider").get_attribute("aria-valuemax")))
        if last == 0:  # an exercise that is still blank
            continue
        box.evaluate(WATCH)
        # The page may shift once, just after a jump to a far cell. A stepper would move it every time.
        assert any(drag_across(box) for _ in range(3))
        at_step(box, last)
        heights, steps, marks = zip(*page.evaluate("seen"), strict=True)
        assert (len(set(heights)), len(set(steps)) > 3, min(marks) > 0) == (1, True, True)
    assert page.evaluate(
        "[...document.fonts].some(f => f.family.includes('Sarabun') && f.status == 'loaded')"
    )


def test_everything_works_by_keyboard(show, page):
    box = show(MANGOES, "pass")
    box.get_by_role("button", name="Back", exact=True).focus()
    for key, step in [
        ("Tab", 0),
        ("Enter", 1),
        ("Space", 2),
        ("Tab", 2),
        ("Enter", 3),
        ("Enter", 4),
        ("Enter", 9),
    ]:
        page.keyboard.press(key)
        at_step(box, step)
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(box.get_by_label("Speed")).to_be_focused()
    page.keyboard.press("End")
    page.keyboard.press("Tab")
    expect(box.get_by_role("slider", name="step")).to_be_focused()
    for key, step in [("ArrowRight", 10), ("ArrowUp", 11), ("ArrowLeft", 10), ("End", 24), ("Home", 0)]:
        page.keyboard.press(key)
        at_step(box, step)
    box.get_by_role("button", name="Play or pause").press("Enter")
    expect(box.locator(".pn-stage")).to_have_attribute(
        "data-step", "24", timeout=8000
    )  # 24 s at the first speed
    box.get_by_role("button", name="Back", exact=True).press("Enter")
    at_step(box, 23)


def test_the_quiz_by_keyboard(show):
    box = show("pn.be_the_perceptron([[3, -3], [-1, -1]], [1, -1])")
    box.get_by_role("button", name="Predict +1").press("Enter")
    expect(box).to_contain_text("Not quite")
    box.get_by_role("button", name="Predict −1").press("Enter")
    box.get_by_role("button", name="Add x").press("Space")
    at_step(box, 2)
    expect(box.locator(".pn-panel")).to_contain_text("new w")


def test_scrubbing_needs_no_kernel_and_python_can_move_the_slider(show, page):
    box = show(MANGOES, "stepper.slider.value = 24")
    at_step(box, 24)
    wait_for_frames(box, 25)
    page.locator(".jp-CodeCell .cm-content").last.fill("import time; time.sleep(20)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-InputPrompt").last).to_have_text("[*]:")
    for k in range(23, 17, -1):
        box.get_by_role("button", name="Back", exact=True).click()
        at_step(box, k)
    assert prompts(page)[-1] == "[*]:"


def test_pause_is_at_once_on_a_slow_link(lab, show, page):
    with slow_link(lab.port, 0.3) as port:
        box = show(PENGUINS, port=port)
        play = box.get_by_role("button", name="Play or pause")
        wait_for_frames(box, 200)
        play.click()
        page.wait_for_function("document.querySelector('.pn-stage').dataset.step > 60")
        paused = play.evaluate("b => (b.click(), +document.querySelector('.widget-readout').textContent)")
        box.evaluate(WATCH)
        for _ in range(2):  # a stale step would come back as an echo, or as the answer to one
            round_trip(page)
        assert {step for _, step, _ in page.evaluate("seen")} == {paused}
        expect(box.locator(".widget-readout")).to_have_text(str(paused))


def test_a_million_steps(show):
    box = show("pn.stepper(pn.perceptron(pn.penguins('g'), max_epochs=5000))")
    box.get_by_role("slider").press("End")
    at_step(box, 4180 * 342)
    box.get_by_role("slider").press("Home")
    box.get_by_role("button", name="Next mistake").evaluate("b => { for (let i = 0; i < 6; i++) b.click() }")
    expect(box.locator(".pn-caption")).to_contain_text("Mistake 6.")


def test_only_a_visible_stage_draws(show, page):
    slow = """import time
drawn = []
class Slow(pn.Scene):
    last = 400
    def still(self, ax): ax.axis((0, 1, 0, 1))
    def step(self, ax, k): drawn.append(k); time.sleep(0.05)
pn.stepper(Slow())"""
    box = show(slow, "print('.\\n' * 90)", "len(drawn)")

    def count():
        before = prompts(page)[-1]
        page.locator(".jp-CodeCell .cm-content").last.press("Control+Enter")
        wait_until(lambda: prompts(page)[-1] not in (before, "[*]:", "[ ]:"))
        return last_number(page)

    page.locator(".jp-CodeCell").last.scroll_into_view_if_needed()
    count()
    hidden = count()
    assert count() == hidden < 400
    wait_for_frames(reveal(box), hidden + 5)
    assert hidden < count() < 400  # streaming did not hold the cell up


def test_running_a_cell_again_leaves_one_picture_and_no_old_widgets(show, page):
    box = show(MANGOES, "import ipywidgets; len(ipywidgets.widgets.widget._instances)")
    count = last_number(page)
    for _ in range(2):
        run_all(page)
    for k in range(1, 21):
        box.get_by_role("button", name="Next", exact=True).click()
        at_step(box, k)
    assert pictures(page) == (0, 1)
    assert page.locator(".jp-OutputArea-child").count() == 4
    assert last_number(page) == count


def test_without_a_kernel_there_is_one_still_picture_and_no_error(lab, show, page):
    show(MANGOES)
    menu(page, "File", "Save Notebook")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    name = page.locator(".lm-TabBar-tab.jp-mod-current").inner_text()
    lab.end_sessions()
    (lab.folder / "untrusted.ipynb").write_bytes(
        (lab.folder / name).read_bytes().replace(b"stepper =", b"s =")
    )
    for saved in [name, "untrusted.ipynb", "th/00-start.ipynb"]:
        lab.open(page, saved)
        expect(page.locator(".pn-standby")).to_be_visible()
        round_trip(page)
        expect(page.get_by_text("model not found")).to_have_count(int(saved == name))  # unseen
        assert pictures(page) == (1, 0)
        assert "widget" not in page.locator(".jp-Notebook").inner_text().lower()


def test_a_step_that_fails_says_so(show):
    box = show(
        "class Bad(pn.Scene):\n    last = 2\n    def still(self, ax): ax.axis((0, 1, 0, 1))\n"
        "    def step(self, ax, k): ax.plot([1 / (1 - k)])\npn.stepper(Bad())"
    )
    box.get_by_role("button", name="Next").click()
    expect(box.locator(".pn-caption")).to_contain_text("Step 1 could not be drawn. ZeroDivisionError")
    box.get_by_role("button", name="Next").click()
    expect(box.locator(".pn-caption")).to_have_text("Step 2 of 2")


def test_dark_theme_at_phone_width(lab, show, page):
    lab.setting("apputils-extension/themes", theme="JupyterLab Dark")
    box = show("pn.use_language('th')", MANGOES, "display(stepper)")
    page.keyboard.press("Control+b")
    page.set_viewport_size({"width": 390, "height": 844})
    picture, caption = (
        reveal(box).locator(part).first.bounding_box() for part in (".pn-panel", ".pn-caption")
    )
    assert caption["y"] >= picture["y"] + picture["height"]
    assert box.evaluate("e => e.scrollWidth <= e.clientWidth && e.getBoundingClientRect().right < 390")
    box.evaluate(WATCH)
    for k in range(1, 25):
        box.locator(".pn-next").dispatch_event("click")
        at_step(box, k)
    assert len({height for height, _, _ in page.evaluate("seen")}) == 1
    grey = np.asarray(Image.open(io.BytesIO(box.locator(".pn-panel").first.screenshot())).convert("L"))
    assert np.median(grey) < 60 and (grey > 200).sum() > 300  # light ink on dark paper
    ids = page.locator(".pn-stage").evaluate_all(
        "all => all.map(s => [...s.querySelectorAll('[id]')].map(e => e.id))"
    )
    assert len(ids) == 2 and not set(ids[0]) & set(ids[1])


def test_widget_messages_from_a_second_thread_are_handled_on_the_main_one(lab, page):
    """JupyterLab 4.4 to 4.6 do this by default; .ci/full runs it there too."""
    lab.setting("apputils-extension/kernels-settings", commsOverSubshells="perCommTarget")
    setup = """import threading, hashlib, matplotlib.pyplot as plt, perceptron_nb as pn
if "threads" not in dir():
    threads = set()
    get_ipython().events.register("post_execute", lambda: threads.add(threading.current_thread().name))"""
    figures = """digests = set()
for _ in range(25):
    plt.plot([1, 3, 2]); plt.title("$x^2$"); plt.gcf().canvas.draw()
    digests.add(hashlib.sha256(plt.gcf().canvas.buffer_rgba()).hexdigest()); plt.close()
len(digests), threads"""
    lab.open(page, lab.notebook(setup, PENGUINS, figures))
    for _ in range(int(os.environ.get("PERCEPTRON_NB_REPEATS", "1"))):
        menu(page, "Edit", "Clear Outputs of All Cells")
        before = prompts(page)
        menu(page, "Run", "Run All Cells")
        box = page.locator(".pn-box")
        at_step(box, 0)
        for _ in range(20):
            box.get_by_role("slider").press("PageUp")
        wait_for_cells(page, before)
        at_step(reveal(box), box.locator(".widget-readout").inner_text())
        expect(page.locator(".jp-OutputArea-output").last).to_have_text("(1, {'MainThread'})")
