"""Editing points, changing scenes and choosing files, in real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.slow_link import slow_link

BLANK = "board = pn.playground(preset='blank'); board.show_code.value = True; board"


def spot(box, x1, x2):
    """Where the picture's own tick labels put a point."""
    ticks = box.locator(".pn-panel").first.locator("svg:nth-child(2) g[id*=tick] use")
    centres = ticks.evaluate_all("all => all.map(e => e.getBoundingClientRect()).map(r => [r.x, r.y])")
    across, up = [c[0] for c in centres[:5]], [c[1] for c in centres[5:]]
    return across[2] + x1 * (across[4] - across[2]) / 4, up[2] + x2 * (up[4] - up[2]) / 4


def holds(box, X, y):
    expect(box.locator("pre")).to_contain_text(f"X = {X}\ny = {y}")
    expect(box.locator(".pn-ghost")).to_have_count(0)


def choose_file(box, button, path):
    with box.page.expect_file_chooser() as chooser:
        box.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def test_mouse_and_touch(show, page):
    box = show(BLANK)

    def tool(name):
        box.get_by_role("button", name=name).click()

    page.mouse.click(*spot(box, 2, 1))
    tool("Add ● −1")
    page.touchscreen.tap(*spot(box, -1.25, 3))
    holds(box, [[2, 1], [-1.25, 3]], [1, -1])
    page.mouse.move(*spot(box, 2, 1))
    page.mouse.down()
    page.mouse.move(*spot(box, 9, -2), steps=25)  # past the edge
    page.mouse.up()
    holds(box, [[5, -2], [-1.25, 3]], [1, -1])
    finger = page.context.new_cdp_session(page)
    for kind, x2 in [("Start", 3), ("Move", 2), ("Move", 0), ("Move", -1), ("End", None)]:
        touches = [] if x2 is None else [dict(zip("xy", spot(box, -1.25, x2), strict=True))]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    holds(box, [[5, -2], [-1.25, -1]], [1, -1])
    tool("Flip")
    page.mouse.click(*spot(box, 5, -2))
    tool("Delete")
    page.touchscreen.tap(*spot(box, -1, -1))
    holds(box, [[5, -2]], [-1])
    for _ in range(4):
        tool("Undo")
    holds(box, [[2, 1], [-1.25, 3]], [1, -1])
    expect(box.locator(".pn-caption")).to_contain_text("Converged")


def test_the_keyboard_edits_points_and_not_the_notebook(show, page):
    box = show(BLANK)
    box.get_by_role("application").focus()
    for key in [
        "ArrowUp",
        "Enter",
        "ArrowRight",
        "Space",
        "f",
        "PageDown",
        "Shift+ArrowLeft",
        "d",
        "d",
        "x",
        "m",
        "a",
    ]:
        page.keyboard.press(key)
    holds(box, [[-0.25, 0.25], [0.25, 0.25]], [1, -1])
    page.keyboard.press("Delete")
    holds(box, [[0.25, 0.25]], [-1])
    expect(page.locator(".jp-Cell")).to_have_count(2)


def test_on_a_slow_link_ghosts_come_at_once_and_no_edit_is_lost(lab, show, page):
    with slow_link(lab.port, 0.4) as port:
        box = show(BLANK, port=port)
        assert page.evaluate("[...document.fonts].some(font => font.family.includes('Sarabun'))")
        places = [spot(box, x1, 1) for x1 in range(4)]
        page.mouse.click(*places[0])
        assert box.locator(".pn-ghost").count() == 1
        for place in places[1:]:
            page.mouse.click(*place)
        holds(box, [[x1, 1] for x1 in range(4)], [1] * 4)
        expect(box.locator(".pn-stage")).to_have_attribute("data-step", "8")
        assert spot(box, 0, 1) == places[0]  # nothing that came late has moved the picture


def test_controls_have_names_in_a_page_that_has_shown_a_widget_before(show):
    for _ in range(2):  # the second time, the stage is ready before its controls are
        expect(show(BLANK).get_by_label("Presets")).to_be_visible()


def test_play_follows_a_new_scene(show):
    box = show(BLANK)
    box.get_by_label("Presets").select_option(label="mangoes")
    expect(stage := box.locator(".pn-stage")).to_have_attribute("data-step", "24")
    box.get_by_role("button", name="Stop and go back").click()
    expect(stage).to_have_attribute("data-step", "0")
    box.get_by_label("Speed").select_option(label="60 / second")
    box.get_by_role("button", name="Play or pause").click()
    expect(stage).to_have_attribute("data-step", "24")
    expect(box.locator("pre")).to_contain_text("start=24")


def test_saving_and_loading_points(show, page, tmp_path):
    box = show(BLANK)
    box.get_by_label("Presets").select_option(label="XOR gate")
    holds(box, *(xor := ([[0, 0], [0, 3], [3, 0], [3, 3]], [-1, 1, 1, -1])))
    with page.expect_download() as download:
        box.get_by_role("link", name="Save points").click()
    download.value.save_as(tmp_path / "จุด.csv")
    box.get_by_label("Presets").select_option(label="blank")
    holds(box, [], [])
    with page.expect_file_chooser() as chooser:
        box.get_by_role("button", name="Load points").press("Enter")
    chooser.value.set_files(tmp_path / "จุด.csv")
    holds(box, *xor)


def test_uploads(show, page, tmp_path):
    box = show("pn.upload()")
    (tmp_path / "big.csv").write_bytes(bytes(30_000_000))
    (tmp_path / "odd.csv").write_text("<b>,$x$,kind\n1,2,<i>\n3,1,&amp;\n2,5,<i>\n4,0,&amp;", "utf-8")
    for path, words in [
        (tmp_path / "big.csv", "too large"),
        (ROOT / "tests/inputs/bad_text_in_number.csv", "Line 10"),
        (ROOT / "tests/inputs/03_cp874_excel.csv", "x₂: ความหวาน"),
        (tmp_path / "odd.csv", "Features: <b>, $x$"),
    ]:
        choose_file(box, "Choose a file", path)
        expect(box).to_contain_text(words)
    expect(box.locator(".pn-panel").first).to_contain_text("+1 = <i>")
    box.get_by_role("checkbox", name="$x$").uncheck()
    expect(box.locator(".pn-panel").first).to_contain_text("largest score")


def test_watch_shows_the_line_of_the_cell(show):
    box = show("def mine(X, y):\n    while True:\n        w = 0\n    yield w\npn.watch(mine, pn.mangoes())")
    expect(box).to_contain_text("still running after 3 seconds")
    expect(box.locator(".pn-caption [aria-current=true] code")).to_have_text(re.compile("while True:|w = 0"))


def test_watch_marks_the_wrong_line_beside_the_picture(show):
    helper = "def step(column, move):\n    return move @ column"
    loop = """def mine(start, move, emit, text):
    column = start * emit[:, text[0]]
    for letter in text[1:]:
        yield column
        column = step(column, move)
pn.watch(mine, [0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[1], [1]], [0, 0, 0], rule=pn.hmm_forward)"""
    box = show(helper, loop)
    line = box.locator(".pn-caption [aria-current=true]")
    expect(line).to_have_text("✗ 2return move @ column")
    picture = box.locator(".pn-panel").bounding_box()
    assert line.bounding_box()["x"] > picture["x"] + picture["width"] and box.bounding_box()["height"] < 570


@pytest.mark.parametrize("language", ["th", "en"])
def test_the_upload_shows_every_chosen_feature_and_fits_a_projector(show, tmp_path, language):
    box = show(f"pn.use_language({language!r})", "pn.upload()")
    names = ["น้ำหนัก (กรัม)", "ความหวาน", *(f"measure {i}" for i in range(6))]
    rows = (
        ",".join([*(str((7 * r + c * r) % 11 * 20 ** (c < 1)) for c in range(8)), "pqr"[r % 3]])
        for r in range(12)
    )
    (tmp_path / "wide.csv").write_text("\n".join([",".join([*names, "kind"]), *rows]), "utf-8")
    choose_file(box, re.compile("Choose a file|เลือกไฟล์"), tmp_path / "wide.csv")
    ticks = box.locator(".pn-ticks")
    expect(ticks.locator(":checked")).to_have_count(8)
    assert ticks.evaluate("e => e.scrollHeight <= e.clientHeight")
    assert box.evaluate("e => e.offsetHeight") < 570
    ticks.get_by_text("ความหวาน").click()
    expect(box.locator(".pn-note")).to_contain_text("(กรัม), measure 0")
    expect(ticks.locator(":checked")).to_have_count(7)


def test_the_printed_strategy_scores_twelve_when_it_is_clicked_in(show, page):
    lesson = nbformat.read(ROOT / "notebooks/en/03-convergence.ipynb", 4)
    (line,) = re.findall(r"(?m)^\$x_1\$ = (.*)", "\n".join(cell.source for cell in lesson.cells))
    box = show("pn.mistake_game()")
    box.get_by_role("button", name="Clear").click()
    expect(box.locator(".pn-caption")).to_contain_text("There are no points")
    for x1 in map(float, line.replace("−", "-").split(",")):
        page.mouse.click(*spot(box, x1, 1))
        expect(box.locator(".pn-cursor")).to_have_text(f"({x1}, 1)", use_inner_text=True)
    expect(box.locator(".pn-note")).to_contain_text(re.compile(r"\b12\b.*\b12\b"))


def test_a_click_beside_a_point_adds_one_and_a_click_on_it_does_not(show, page):
    box = show(BLANK)
    for x1 in (1, 1, 1.25):
        page.mouse.click(*spot(box, x1, 1))
    holds(box, [[1, 1], [1.25, 1]], [1, 1])
