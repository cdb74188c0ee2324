"""On Colab's versions: installing, and the steppers in a stand-in for its page and in the classic Notebook.

.ci/full makes that environment, and names this file. It needs npm. No real Colab is reached.
"""

import re
import shutil
import sys
from pathlib import Path

import anywidget
import ipywidgets
import pytest
from playwright.sync_api import expect

from perceptron_nb.cli import main
from tests.deploy.conftest import call
from tests.lab import Lab, chromium, wait_until

PARTS = "base@5.0.0-alpha.3", "base-manager@1.0.0-alpha.2", "controls@4.0.0-alpha.3"
PAGE = '<!doctype html><link rel="stylesheet" href="host.css"><body><script src="host.js"></script>'
START = "import perceptron_nb as pn\npn.use_language('th')"
PENGUINS = "pn.stepper(pn.perceptron(pn.penguins()))"
ORDERS = "mine = pn.stepper(lambda order: pn.perceptron(pn.mangoes().shuffled(order)), order=range(20)); mine"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory, bundle):
    assert ipywidgets.__version__.startswith("7."), "this file is for Colab's versions"
    home = tmp_path_factory.mktemp("classic")
    (folder := home / "บทเรียน ของฉัน").mkdir()
    command = [sys.executable, "-m", "nbclassic", "--allow-root", f"--ServerApp.extra_static_paths={bundle}"]
    with Lab(home, command, [], cwd=folder) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    home = tmp_path_factory.mktemp("host")
    call("npm", "install", "--prefix", home, "esbuild", *(f"@jupyter-widgets/{part}" for part in PARTS))
    (home / "source.js").write_bytes(Path(__file__).with_name("colab_host.js").read_bytes())
    options = (
        "--bundle",
        "--outfile=host.js",
        "--define:global=window",
        "--define:process.env.NODE_ENV='test'",
    )
    call(home / "node_modules/.bin/esbuild", "source.js", *options, cwd=home)
    (home / "host.html").write_text(PAGE, "utf-8")
    (home / "anywidget.js").write_bytes(
        (Path(anywidget.__file__).parent / "nbextension/index.js").read_bytes()
    )
    return home


@pytest.fixture
def colab(server, browser):
    """Run cells in the stand-in, and give the last one's iframe."""
    page = browser.new_page(viewport={"width": 1100, "height": 760})
    page.goto(f"http://127.0.0.1:{server.port}/static/host.html")

    def run(*cells, **faults):
        if not page.locator("iframe").count():
            page.evaluate("([token, faults]) => connect(token, faults)", [server.token, faults])
            cells = START, *cells
        for cell in cells:
            page.evaluate("runCell", cell)
        page.locator("iframe").last.scroll_into_view_if_needed()
        return page.frame_locator(f"iframe >> nth={page.locator('iframe').count() - 1}")

    run.page = page
    yield run
    page.close()
    for kernel in server.api("kernels"):
        server.api(f"kernels/{kernel['id']}", "DELETE")


@pytest.mark.parametrize(
    "name", ["colab/th/01-perceptron", "colab/en/projects/questions", "week/student/hw1-th"]
)
def test_a_notebook_installs_what_it_needs_and_replaces_nothing(name, clone, tmp_path, monkeypatch):
    monkeypatch.chdir(clone)
    call("git", "remote", "add", "origin", "https://github.com/teacher/fork")
    assert main(["colab"]) == main(["assign", "hw1", "week"]) == 0
    # Git reads the teacher's repository from the disk.
    settings = {"COUNT": "1", "KEY_0": f"url.{clone}.insteadOf", "VALUE_0": "https://github.com/teacher/fork"}
    for setting, value in settings.items():
        monkeypatch.setenv(f"GIT_CONFIG_{setting}", value)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (content := tmp_path / "content").mkdir()
    monkeypatch.chdir(content)
    shutil.copy(clone / f"{name}.ipynb", "opened.ipynb")
    call("uv", "venv", "--seed", "--python", sys.executable, machine := tmp_path / "machine")
    call("uv", "pip", "install", "--python", machine, "-r", Path(__file__).with_name("colab.txt"))
    before = set(call(machine / "bin/pip", "freeze").splitlines())
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    call(machine / "bin/jupyter-execute", "--inplace", "opened.ipynb")
    after = set(call(machine / "bin/pip", "freeze").splitlines())
    assert before < after and any(line.startswith("perceptron-nb") for line in after)


def live(outputs):
    """Its stage, once that is the only picture."""
    expect(outputs.locator(".pn-box[data-live] .pn-stage")).to_be_visible()
    expect(outputs.locator("img:visible, iframe:visible, .pn-standby:visible")).to_have_count(0)
    return outputs.locator(".pn-stage")


@pytest.mark.parametrize("loses_idle_messages", [False, True])
def test_a_stepper_scrubs_and_plays(colab, loses_idle_messages):
    outputs = colab(PENGUINS, idle=loses_idle_messages)
    stage = live(outputs)
    for k in range(1, 31):  # its slider would round some of these down
        outputs.locator(".pn-next").click()
        expect(stage).to_have_attribute("data-step", str(k))
    outputs.locator(".widget-play button").first.click()
    expect(stage).to_have_attribute("data-step", re.compile(r"^[3-9]\d\d$"))
    outputs.get_by_title("หยุดและกลับไปขั้นแรก").click()
    expect(stage).to_have_attribute("data-step", "0")
    outputs.get_by_role("slider").press("End")
    expect(stage).to_have_attribute("data-step", stage.get_attribute("data-last"))
    expect(stage).to_contain_text("ลู่เข้า")
    with colab.page.expect_download() as saved:
        outputs.locator(".pn-keep").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_parameter_takes_every_value_and_python_knows(colab):
    outputs = colab(ORDERS, idle=True)
    stage, knob = live(outputs), outputs.get_by_role("slider", name="ลำดับ")
    for order in range(1, 20):
        knob.press("ArrowRight")
        expect(stage).to_have_attribute("data-choice", str(order))
    held = f"(19, {stage.get_attribute('data-last')})"
    wait_until(
        lambda: colab("mine.controls['order'].value, mine.slider.max").locator("body").inner_text() == held
    )


def test_the_quiz_a_typed_text_and_the_playground(colab):
    outputs = colab("pn.be_the_perceptron([[3, -3], [-1, -1]], [1, -1])", idle=True)
    stage = live(outputs)
    outputs.get_by_role("button", name="ทาย −1").click()
    expect(stage).to_have_attribute("data-step", "1")
    outputs = colab(
        "model = pn.segmenter([['ปู่', 'ย่า']] * 3, 'crf', dictionary=False)",
        "pn.stepper(lambda text: pn.Cuts(text, model), text=pn.text_box('ที่นี่', 'ปู่ย่า'))",
    )
    stage = live(outputs)
    outputs.locator(".pn-prepared select").select_option(index=2)
    expect(stage).to_contain_text("ปู่ | ย่า")
    outputs = colab("board = pn.playground(preset='blank'); board")
    stage = live(outputs)
    outputs.locator(".pn-editor").click(position={"x": 250, "y": 60})
    expect(stage).to_have_attribute("data-version", "1")
    expect(colab("board.y").locator("body")).to_have_text("[1]")


@pytest.mark.parametrize("fault", ["script", "buffers"])
def test_if_the_live_stage_fails_a_recording_plays(colab, fault):
    outputs = colab(ORDERS, **{fault: True})
    colab("pass")  # by now, a stage that could start has
    recording = outputs.frame_locator("iframe")
    recording.locator(".pn-next").click()
    expect(recording.locator(".pn-stage")).to_have_attribute("data-step", "1")
    expect(outputs.locator("img:visible, .pn-stage:visible, button:visible")).to_have_count(0)
    assert outputs.locator("iframe").bounding_box()["height"] > 450


def test_in_the_classic_notebook(server, browser):
    name = server.notebook(START, ORDERS)
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.goto(f"http://127.0.0.1:{server.port}/notebooks/{name}?token={server.token}")
    page.wait_for_function(
        "window.Jupyter?.notebook?.kernel?.widget_manager && Jupyter.notebook.kernel.is_connected()"
    )
    for i in range(2):  # the first gives the widgets' manager time to start
        page.evaluate("i => Jupyter.notebook.get_cell(i).execute()", i)
        expect(page.locator(".input_prompt").nth(i)).to_contain_text(f"[{i + 1}]")
    stage = live(page.locator(".output").last)
    page.locator(".pn-next").click()
    expect(stage).to_have_attribute("data-step", "1")
    page.locator(".pn-box select").first.select_option(index=4)
    page.locator(".widget-play button").first.click()
    expect(stage).to_have_attribute("data-step", stage.get_attribute("data-last"))
    page.locator(".pn-ahead .ui-slider-handle").press("End")
    expect(stage).to_have_attribute("data-choice", "19")
    expect(stage).to_have_attribute("data-step", stage.get_attribute("data-last"))
