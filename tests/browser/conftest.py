import pytest
from playwright.sync_api import expect

from tests.lab import Lab, chromium, find_browser, run_all

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        pytest.skip("no browser: install Chromium, or put Chrome's or Edge's path in PERCEPTRON_NB_BROWSER")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(browser, lab):
    """A projector-sized page, which must raise no script error and ask nothing of the outside."""
    page, problems = browser.new_page(viewport={"width": 1280, "height": 720}, has_touch=True), []
    page.on("pageerror", lambda error: "blob:" in str(error.stack) and problems.append(error))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or problems.append(request.url))
    yield page
    page.close()
    lab.end_sessions()
    for path in (lab.home / "config/lab/user-settings").rglob("*.jupyterlab-settings"):
        path.unlink()
    assert problems == []


@pytest.fixture
def show(lab, page):
    """Run cells in a new notebook, and give its first widget once that is live and on screen."""

    def show(*cells, port=None):
        lab.open(page, lab.notebook("import perceptron_nb as pn", *cells), port)
        run_all(page)
        return reveal(page.locator(".pn-box").first)

    return show


def reveal(box):
    """Scroll to a widget, and wait for the page to stop moving."""
    box.locator(".pn-stage").wait_for(state="attached")
    top = None
    while top != (top := box.evaluate("e => e.getBoundingClientRect().top")):
        box.evaluate("e => e.scrollIntoView({block: 'center'})")
        box.page.wait_for_timeout(400)
    return box
