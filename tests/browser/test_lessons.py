"""Each lesson's sliders and text boxes, in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_folded, reveal
from tests.conftest import FULL, ROOT
from tests.lab import run_all

# test_stepper.py goes through the start page and lesson 1.
LESSONS = [path.stem for path in sorted(ROOT.glob("notebooks/en/[0-9]*.ipynb"))][2:]
# Every lesson's controls are moved in nbval's kernel. These two have each kind of control between them.
SAMPLE = ["08-svm", "10-trees"]


def assert_fits(box):
    assert box.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert box.evaluate("e => e.offsetHeight") < 570, box.inner_text()


@pytest.mark.parametrize("language", ["th", "en"] if FULL else ["th"])
@pytest.mark.parametrize("lesson", LESSONS if FULL else SAMPLE)
def test_every_control_moves_its_picture_and_fits_a_projector(lab, page, lesson, language):
    book = nbformat.read(lab.folder / language / f"{lesson}.ipynb", 4)
    nbformat.write(book, lab.folder / language / f"moved-{lesson}.ipynb")
    lab.open(page, f"{language}/moved-{lesson}.ipynb")
    assert_folded(page, book)
    run_all(page)
    assert page.locator("[data-mime-type*='stderr'], mjx-merror").count() == 0
    boxes = page.locator(".pn-box").all()
    assert boxes
    for box in boxes:
        stage = reveal(box).locator(".pn-stage")
        knobs = box.locator(".widget-slider:not(.pn-slider) [role=slider], .pn-typing textarea").all()
        for knob in knobs:
            is_text = knob.get_attribute("role") != "slider"
            changing = "data-version" if is_text else "data-choice"
            before = stage.get_attribute(changing)
            if is_text:
                knob.fill(knob.input_value().upper() + " ")
            else:
                at_end = knob.get_attribute("aria-valuenow") == knob.get_attribute("aria-valuemax")
                knob.press("Home" if at_end else "End")
            expect(stage).not_to_have_attribute(changing, before)
            expect(stage).to_have_attribute("aria-busy", "false")
            for slider in box.locator(".pn-slider [role=slider]").all():  # its range follows the picture
                expect(slider).to_have_attribute("aria-valuemax", f"{stage.get_attribute('data-last')}.0")
        for slider in box.locator(".pn-slider [role=slider]:visible").all():
            for key, end in [("Home", "min"), ("End", "max")]:
                slider.press(key)
                step = slider.get_attribute(f"aria-value{end}").split(".")[0]
                expect(stage).to_have_attribute("data-step", step)
                assert_fits(box)
        assert_fits(box)  # some stages have no steps
        expect(box.locator(".pn-problem")).to_have_text("")
