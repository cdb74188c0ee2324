"""The static site and a saved stepper, opened from disk with no network. The slow sweep builds every page."""

import re
import shutil
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import perceptron_nb as pn
from perceptron_nb.cli import main
from perceptron_nb.course.contents import notebooks_in
from tests.conftest import FULL, ROOT

LESSONS = ROOT / "notebooks"
SAMPLE = "00-start", "01-perceptron", "glossary", "hw1", "text"
NAMES = [name for name in notebooks_in(LESSONS) if FULL or name.stem in SAMPLE]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    for name in NAMES:
        (home / "lessons" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(LESSONS / name, home / "lessons" / name)
    options = ["--lessons", str(home / "lessons"), "--repository", "teacher/fork", "--branch", "term2"]
    assert main(["site", str(home / "เว็บ #1"), *options]) == 0
    return home / "เว็บ #1"


@pytest.fixture
def page(browser):
    """`page.loaded` lists the files that it read."""
    page, problems = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True), []
    page.loaded = set()
    page.on("pageerror", lambda error: problems.append(error))
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("request", lambda request: request.url.startswith("data:") or page.loaded.add(request.url))
    yield page
    page.close()
    assert problems == [] and all(url.startswith("file:") for url in page.loaded)


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate("Promise.all([...players, document.fonts.ready])")


def on_disk(url):
    return ROOT / url2pathname(urlsplit(url).path)


def serious(page):
    found = Axe().run(page, options={"preload": False}).response["violations"]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("name", NAMES, ids=lambda name: name.as_posix())
def test_a_page(site, page, name):
    visit(page, site / name.with_suffix(".html"))
    assert page.locator("main details:not(:has(summary + *))").count() == 0, "an answer is not folded"
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # unfolds everything
    assert sum(on_disk(url).stat().st_size for url in page.loaded) < 2_000_000
    assert serious(page) == []
    assert not re.search(
        r"\$|\*\*[^\s\d]|\\[a-z]{3}", "".join(page.locator(".cell > :is(p, ul, ol, table)").all_inner_texts())
    )

    links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    assert (
        f"https://mybinder.org/v2/gh/teacher/fork/term2?urlpath=lab/tree/notebooks/{name.as_posix()}" in links
    )
    for link in (link for link in links if link.startswith("file:")):
        target = on_disk(link).relative_to(site)
        if FULL or target.stem in SAMPLE:
            text = (site / target).read_text("utf-8")
            assert not (anchor := unquote(urlsplit(link).fragment)) or f'id="{anchor}"' in text
        else:
            assert (LESSONS / target).with_suffix(".ipynb").exists()

    stages = sum("pn-standby" in str(cell.get("outputs")) for cell in nbformat.read(LESSONS / name, 4).cells)
    assert page.locator(".cell:has(.pn-stage, .needs a[href*=mybinder])").count() == stages
    for box in page.locator(".pn-player:has(input:visible)").all():
        box.get_by_role("slider").press("Home")
        expect(stage := box.locator(".pn-stage")).to_have_attribute("data-step", "0")
        first = stage.inner_html()
        box.get_by_role("slider").press("End")
        expect(stage).to_have_attribute("data-step", box.locator("output").text_content().replace(",", ""))
        assert stage.inner_html() != first

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_language_switch_keeps_the_place(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="บทที่ 1 เรียนรู้จากการทายผิด").first.click()
    page.wait_for_url("**/th/01-perceptron.html")  # a click returns before the new page's scripts have run
    page.evaluate("Promise.all([...players, document.fonts.ready])")
    cell = page.locator(".cell:has(h2)").nth(4).get_attribute("id")
    page.locator(f"#{cell}").evaluate("cell => cell.scrollIntoView()")
    page.locator(".twin").click()
    page.wait_for_url("**/en/01-perceptron.html*")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.wait_for_function(
        f"Math.abs(document.getElementById('{cell}').getBoundingClientRect().top - 56) < 30"
    )
    assert b"Sarabun" in page.pdf()


def test_a_saved_stepper_plays_alone(page, tmp_path):
    run = pn.perceptron(pn.mangoes().X, ["</script><b>", "$x$", "$x$", "$x$"] * 2, max_epochs=4)
    pn.stepper(run, start=2).save(tmp_path / "run.HTML")
    visit(page, *tmp_path.iterdir())
    stage = page.locator(".pn-stage")
    for button, step in (("Next", 3), ("Back", 2), ("Next mistake", run.mistake_steps[run.mistakes_by(2)])):
        page.get_by_role("button", name=button, exact=True).click()
        expect(stage).to_have_attribute("data-step", str(step))
    page.get_by_label("Speed").select_option("60")
    page.get_by_label("Play or pause").click()
    expect(stage).to_have_attribute("data-step", "32")
    page.get_by_label("Stop and go back").click()
    expect(stage).to_have_attribute("data-step", "0")
    assert "</script><b>" in stage.text_content() and len(page.loaded) == 1 and serious(page) == []


def test_a_long_run_keeps_some_steps_and_says_so(page, tmp_path, monkeypatch):
    monkeypatch.setattr("perceptron_nb.stage.player.MOST_STEPS", 60)
    pn.stepper(run := pn.perceptron(pn.gate("xor"), max_epochs=5000)).save(tmp_path / "long.html")
    visit(page, tmp_path / "long.html")
    expect(page.locator(".pn-note")).to_contain_text("of the 20,001 steps")
    seen = []
    for _ in range(30):
        page.get_by_role("button", name="Next mistake").click()
        seen.append(int(page.locator(".pn-stage").get_attribute("data-step")))
    assert seen == sorted({*seen}) and seen[-1] > 1000 and all(run[k].mistake for k in seen)
