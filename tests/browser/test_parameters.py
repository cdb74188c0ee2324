"""A stepper's parameters in real JupyterLab."""

from playwright.sync_api import expect

import perceptron_nb as pn
from tests.browser.conftest import round_trip
from tests.lab import prompts, wait_until
from tests.slow_link import slow_link

ORDERS = """made, data = [], pn.mangoes()
def train(order):
    made.append(order)
    return pn.perceptron(data.shuffled(order))
mine = pn.stepper(train, start=-1, order=range(8)); mine"""
OWN = """import time, ipywidgets as w
class Says(pn.Scene):
    last = 3
    def __init__(self, *values): self.values = values
    def still(self, ax): ax.axis((0, 1, 0, 1))
    def caption(self, k): return repr(self.values)
"""


def run_last(page, code, wait=True):
    before = prompts(page)[-1]
    page.locator(".jp-CodeCell .cm-content").last.fill(code)
    page.keyboard.press("Control+Enter")
    wait_until(lambda: prompts(page)[-1] not in ((before, "[*]:", "[ ]:") if wait else (before,)))
    return page.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output")


def last_step(order):
    return str(len(pn.perceptron(pn.mangoes().shuffled(order))) - 1)


def test_choices_are_drawn_once_a_control_is_in_use_and_then_need_no_kernel(lab, show, page):
    with slow_link(lab.port, 0.1) as port:
        box = show(ORDERS, "pass", port=port)
        stage, knob = box.locator(".pn-stage"), box.get_by_role("slider", name="order")
        box.get_by_role("button", name="Back", exact=True).click()
        box.get_by_role("button", name="Next", exact=True).click()
        expect(run_last(page, "made")).to_have_text("[0]")
        knob.hover()
        expect(stage).to_have_attribute("data-choices", "8")
        run_last(page, "import time; time.sleep(4)", wait=False)
        track = box.locator(".noUi-base").first.bounding_box()
        knob.hover()
        page.mouse.down()
        for order in range(1, 8):
            page.mouse.move(track["x"] + track["width"] * order / 7, track["y"])
            shown = stage.evaluate("stage => [stage.dataset.choice, stage.dataset.step]")
            assert shown == [str(order), last_step(order)]
        page.mouse.up()
        assert prompts(page)[-1] == "[*]:"
        wait_until(lambda: prompts(page)[-1] != "[*]:")
        for _ in range(3):  # a model sends its next change once the last is answered
            round_trip(page)
        state = "mine.controls['order'].value, mine.slider.value, mine.film.scene.last"
        expect(run_last(page, state)).to_have_text(f"(7, {last_step(7)}, {last_step(7)})")

        run_last(page, "data = pn.gate('xor')")  # what was drawn ahead no longer holds
        knob.press("Home")
        expect(stage).to_contain_text("Not converged")
        run_last(page, "data = pn.mangoes(); mine.controls['order'].value = 3; mine.slider.value = 5")
        expect(stage).to_have_attribute("data-choice", "3")
        expect(stage).to_have_attribute("data-last", last_step(3))
        expect(stage).to_have_attribute("data-step", "5")


def test_a_teachers_own_controls_a_typed_text_and_a_choice_that_fails(show, page):
    controls = (
        "a=w.FloatSlider(0.2, max=0.5), b=w.Checkbox(), c=w.Dropdown(options=[1, 0]), d=pn.text_box('x', 'y')"
    )
    box = show(OWN + f"mine = pn.stepper(lambda a, b, c, d: Says(a, b, 1 / c, d), {controls}); mine", "pass")
    caption = box.locator(".pn-caption")
    box.get_by_role("slider", name="a", exact=True).press("ArrowRight")
    box.get_by_label("b", exact=True).check()
    expect(caption).to_have_text("(0.3, True, 1.0, 'x')")
    box.get_by_label("c", exact=True).select_option("0")
    expect(caption).to_contain_text("ZeroDivisionError")
    box.get_by_label("c", exact=True).select_option("1")
    box.get_by_label("or choose a text").select_option("y")
    expect(caption).to_have_text("(0.3, True, 1.0, 'y')")
    expect(box.get_by_label("or choose a text")).to_have_value("or choose a text…")
    box.get_by_label("b", exact=True).uncheck()
    expect(caption).to_have_text("(0.3, False, 1.0, 'y')")
    run_last(page, "mine.controls['c'].options = [4, 5]; mine.controls['c'].value = 4")
    box.get_by_label("c", exact=True).select_option("5")
    expect(caption).to_have_text("(0.3, False, 0.2, 'y')")


def test_a_slow_function_is_not_run_ahead(show, page):
    slow = "made = []\npn.stepper(lambda n: made.append(n) or time.sleep(1.1) or Says(n), n=range(9))"
    box = show(OWN + slow, "pass")
    track = box.locator(".noUi-base").first.bounding_box()
    box.get_by_role("slider", name="n").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"], steps=10)
    page.mouse.up()
    expect(box.locator(".pn-caption")).to_have_text("(4,)")
    expect(run_last(page, "made")).to_have_text("[0, 4]")
