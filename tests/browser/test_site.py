"""The static site and a saved stepper, opened from disk with no network. The slow sweep builds every page."""

import io
import re
import shutil
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

import perceptron_nb as pn
from perceptron_nb.cli import main
from perceptron_nb.course.contents import notebooks_in
from tests.conftest import FULL, ROOT

LESSONS = ROOT / "notebooks"
PHONE = {"width": 360, "height": 740}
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
        f"https://colab.research.google.com/github/teacher/fork/blob/term2/colab/{name.as_posix()}" in links
    )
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
    assert page.locator(".cell:has(.pn-stage, .needs a[href*=mybinder])").count() >= stages
    assert (
        page.get_by_text(re.compile("Changing these needs|only some values|ค่าต่อไปนี้ต้องใช้|เพียงบางค่า")).count()
        == 0
    )
    for box in page.locator(".pn-player").all():
        stage = box.locator(".pn-stage")
        for control in box.locator(".pn-knob :is(input, select):enabled, .pn-steps input:visible").all():
            pictures = set()
            for key in ("Home", "End"):
                control.press(key)
                expect(stage).to_have_attribute("aria-busy", "false")
                pictures.add(stage.inner_html())
            assert len(pictures) == 2, control.get_attribute("aria-label")
        if box.locator(".pn-steps:visible").count():
            assert stage.get_attribute("data-step") == stage.get_attribute("data-last")

    page.set_viewport_size(PHONE)
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
    page.wait_for_function(
        "all('.wide').every(e => e.scrollWidth < e.clientWidth + 8 || e.matches('.more-right'))"
    )


def test_the_language_switch_keeps_the_place_the_steps_and_the_open_folds(site, page):
    page.goto((site / "index.html").as_uri())
    page.locator("main").get_by_role("link", name="บทที่ 1 เรียนรู้จากการทายผิด").first.click()
    page.wait_for_url("**/th/01-perceptron.html")  # a click returns before the new page's scripts have run
    page.evaluate("Promise.all([...players, document.fonts.ready])")
    page.get_by_role("slider").first.press("End")
    page.locator("main summary").nth(1).click()
    cell = page.locator(".cell:has(h2)").nth(4).get_attribute("id")
    page.locator(f"#{cell}").evaluate("cell => cell.scrollIntoView()")
    page.locator(".twin").click()
    page.wait_for_url("**/en/01-perceptron.html*")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.wait_for_function(
        f"Math.abs(document.getElementById('{cell}').getBoundingClientRect().top - 56) < 30"
    )
    expect(page.locator(".pn-stage").first).to_have_attribute("data-step", "24")
    assert page.evaluate("all('main details').flatMap((fold, i) => fold.open ? [i] : [])") == [1]
    assert b"Sarabun" in page.pdf()


def test_the_switch_keeps_the_place_inside_a_long_cell(site, page):
    page.set_viewport_size(PHONE)
    visit(page, site / "th/glossary.html")
    page.locator("tbody tr").nth(100).evaluate("row => row.scrollIntoView()")
    page.locator(".twin").click()
    page.wait_for_url("**/en/glossary.html*")
    page.wait_for_function(
        "Math.abs(document.querySelectorAll('tbody tr')[100].getBoundingClientRect().top) < 150"
    )


def test_the_glossary_is_searched_and_shown_by_lesson(site, page):
    visit(page, site / "th/glossary.html")
    rows, search = page.locator("tbody tr:visible"), page.get_by_role("searchbox")
    for words in ("Support VECTOR", "ซัพพอร์ต"):
        search.fill(words)
        assert 0 < rows.count() < 12 and "support vector" in " ".join(rows.all_inner_texts())
    search.fill("zzz")
    expect(page.get_by_role("status")).to_have_text("ไม่พบคำนี้")
    search.fill("")
    page.get_by_role("combobox").select_option("4b")
    assert rows.count() > 3 and all("4b" in row.split("\t")[-1] for row in rows.all_inner_texts())


def test_from_a_folder_a_notebook_is_downloaded_and_homework_says_that_it_is_for_practice(site, page):
    visit(page, site / "en/homework/hw1.html")
    expect(page.locator("main")).to_contain_text("This is the practice copy")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download this notebook").first.click()
    assert saved.value.suggested_filename == "hw1.ipynb"
    assert saved.value.path().read_bytes() == (site / "en/homework/hw1.ipynb").read_bytes()


def test_on_a_phone_in_the_dark(site, page):
    page.emulate_media(color_scheme="dark")
    visit(page, site / "th/01-perceptron.html")
    expect(menu := page.locator("header ul")).to_be_in_viewport()  # on a wide screen, always
    page.set_viewport_size(PHONE)
    page.locator("header summary").click()
    expect(menu).to_be_visible()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    assert serious(page) == []
    player = page.locator(".pn-player").first
    shot = np.asarray(Image.open(io.BytesIO(player.locator(".pn-panel").first.screenshot())).convert("L"))
    assert np.median(shot) < 90 and (shot > 220).sum() > 500  # light lines on a dark ground
    player.locator(".pn-panel").last.evaluate("panel => panel.scrollIntoView({block: 'end'})")
    expect(player.get_by_role("button", name="ถัดไป", exact=True)).to_be_in_viewport(ratio=1)
    assert not re.search(r"\(−?\d, −?\d\)", "".join(page.locator("main table").all_inner_texts()))  # no break


def test_a_fold_shows_what_its_answer_does_and_homework_has_numbers(site, page):
    visit(page, site / "en/01-perceptron.html")
    exercise = page.locator(".cell", has_text="pn.watch(from_memory").first
    expect(exercise).to_contain_text("Writing this needs Python")
    assert exercise.locator(".pn-stage, .printed").count() == 0
    fold = exercise.locator("xpath=following-sibling::*[1]").locator("details").first
    expect(fold.locator(".pn-stage")).to_be_hidden()
    fold.locator("summary").click()
    expect(fold.locator(".pn-note").first).to_contain_text("✓")
    fold.get_by_role("slider").press("Home")
    expect(fold.locator(".pn-stage")).to_have_attribute("data-step", "0")
    visit(page, site / "en/homework/hw1.html")
    assert "Put your ID in STUDENT_ID" not in page.locator("main").inner_text()
    assert re.search(r"\[-?\d, -?\d\]", page.locator(".cell", has_text='hw.show("trace")').inner_text())


def test_the_quiz_says_what_the_notebooks_quiz_says(site, page):
    visit(page, site / "en/01-perceptron.html")
    quiz = pn.be_the_perceptron([[3, -3], [-1, -1], [-2, -3], [-1, 3]], [1, -1, -1, 1])
    box, rng = page.locator(".pn-player:has(.pn-beside)"), np.random.default_rng(0)
    while quiz.slider.value < quiz.slider.max:
        button = quiz.buttons[rng.choice([*quiz.scene.choices(quiz.slider.value), "keep"])]
        button.click()
        box.get_by_role("button", name=button.description).dispatch_event("click")
        shown = [text.inner_html() for text in box.locator(".pn-text").all()]
        assert shown == [quiz.question.value, quiz.feedback.value]
    assert "of 16 at the first try" in shown[1] and 0 < len(quiz.slips) < 16
    expect(box.locator(".pn-stage")).to_have_attribute("data-step", "16")
    box.get_by_role("button", name="Start again").click()
    expect(box.locator(".pn-stage")).to_have_attribute("data-step", "0")


OWN = """import ipywidgets as w, perceptron_nb as pn
class Says(pn.Scene):
    def __init__(self, n, *more): self.last, self.values = n, (n, *more)
    def still(self, ax): ax.axis((0, 1, 0, 1))
    def caption(self, k): return repr(self.values)
display(pn.stepper(lambda n, b, t, f: Says(n, b, t, f), start=-1,
    n=w.IntSlider(2, min=1, max=3), b=w.Checkbox(), t=pn.text_box("x", "</script>"), f=w.FloatText(0.5)))
import perceptron_nb.course.site.choices as limits; limits.MOST_CHOICES = 3
pn.stepper(lambda n: Says(0, n), n=range(1001))"""


def test_a_teachers_own_controls_work_and_are_loaded_on_demand(page, tmp_path):
    for language in ("th", "en"):
        (tmp_path / "mine" / language).mkdir(parents=True)
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(OWN)])
        nbformat.write(book, tmp_path / "mine" / language / "one.ipynb")
    assert main(["site", str(tmp_path / "site"), "--lessons", str(tmp_path / "mine")]) == 0
    visit(page, tmp_path / "site/en/one.html")
    assert not any("recordings" in url for url in page.loaded)
    first, second = page.locator(".pn-player").all()
    first.get_by_label("n", exact=True).press("End")
    first.get_by_label("b", exact=True).check()
    first.get_by_label("t", exact=True).select_option(index=1)
    expect(first.locator(".pn-caption")).to_have_text("(3, True, '</script>', 0.5)")
    expect(first.locator(".pn-stage")).to_have_attribute("data-step", "3")
    second.get_by_label("n", exact=True).press("ArrowRight")
    expect(second.locator(".pn-caption")).to_have_text("(0, 500)")
    for line in ("needs Python: f (0.5)", "Typing your own text needs Python", "only some values of n"):
        expect(page.locator("main")).to_contain_text(line)
    first.get_by_role("button", name="Back", exact=True).click()
    page.locator(".twin").click()
    page.wait_for_url("**/th/one.html*")
    expect(first.locator(".pn-caption")).to_have_text("(3, True, '</script>', 0.5)")
    expect(first.locator(".pn-stage")).to_have_attribute("data-step", "2")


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
