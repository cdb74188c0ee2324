"""The stepper in Notebook 7 and in Firefox. .ci/full installs them, and names this file."""

import shutil
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

import perceptron_nb as pn
from perceptron_nb.course.contents import read_course, shipped_lessons
from perceptron_nb.course.launch import copy_lessons
from tests.lab import Lab, chromium, run_all, wait_until

LESSON = "th/01-perceptron.ipynb"


def test_notebook_7(tmp_path):
    copy_lessons(read_course(shipped_lessons()), tmp_path / "lessons")
    command = [
        sys.executable,
        "-m",
        "notebook",
        "--allow-root",
        "--JupyterNotebookApp.expose_app_in_browser=True",
    ]
    with Lab(tmp_path, command, [], cwd=tmp_path / "lessons") as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.port}/notebooks/{LESSON}?token={server.token}")
        page.wait_for_function("""() => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return context?.isReady && context.session?.kernel?.status === 'idle';
        }""")
        run_all(page)  # until it ends, the notebook may take the keyboard back
        box = page.locator(".pn-box").first
        box.get_by_role("slider").press("End")
        box.locator(".pn-stage[data-step='24']").wait_for()
        box.locator(".pn-back").click()
        box.locator(".pn-stage[data-step='23']").wait_for()
        assert page.locator(".jp-OutputArea:has(.pn-box)").first.locator("img:visible").count() == 0


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        driver.set_window_size(1280, 900)
        yield driver


def find(driver, selector):
    return wait_until(lambda: driver.find_elements("css selector", selector))[0]


def steps_and_plays(driver, slider):
    find(driver, slider).send_keys(Keys.END)
    assert "ลู่เข้า" in find(driver, ".pn-stage[data-step='24']").text
    find(driver, ".pn-back").click()
    find(driver, ".pn-stage[data-step='23']")
    find(driver, ".widget-play button").click()
    assert find(driver, ".pn-stage[data-step='24'] .pn-panel").size["height"] > 300


def test_firefox_in_jupyterlab(firefox, tmp_path):
    with Lab(tmp_path) as lab:
        name = lab.notebook(
            "import perceptron_nb as pn\npn.use_language('th')\npn.stepper(pn.perceptron(pn.mangoes()))"
        )
        firefox.get(f"http://127.0.0.1:{lab.port}/lab/tree/{name}?token={lab.token}")
        wait_until(lambda: "| Idle" in find(firefox, "#jp-main-statusbar").text)
        wait_until(lambda: not firefox.find_elements("id", "jupyterlab-splash"))
        find(firefox, ".cm-content").send_keys(Keys.CONTROL, Keys.ENTER)
        find(firefox, ".pn-stage[data-step='0']")
        steps_and_plays(firefox, ".pn-slider [role=slider]")
        assert not find(firefox, ".jp-OutputArea img").is_displayed()


def test_firefox_with_a_saved_stepper(firefox, tmp_path):
    pn.use_language("th")
    pn.stepper(pn.perceptron(pn.mangoes())).save(tmp_path / "run.html")
    firefox.get((tmp_path / "run.html").as_uri())
    steps_and_plays(firefox, "input")
