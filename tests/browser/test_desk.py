"""A teacher at the marking desk, and a lecturer with a stepper's two tools."""

import shutil

from playwright.sync_api import expect

from perceptron_nb.homework.assign import assign
from tests.browser.conftest import PROJECTOR
from tests.homework.lms import Moodle, Person, as_csv
from tests.homework.students import TRAIN, handed_in
from tests.homework.teacher import grade, moodle, put, sheet
from tests.lab import wait_until


def test_a_week_is_marked_by_keys_and_returned(lab, page):
    assign("hw1", week := lab.folder / "week")
    lms = Moodle({500 + i: Person(f"นักศึกษา {'กขคง'[i]}", f"661000000{i}") for i in range(4)})
    answers = [
        {"explanation": 'explanation = "<img src=x onerror=alert(1)> คะแนนขยับแค่ x·x"'},
        {},
        {"train": "import absent\n" + TRAIN.replace("return w", "return w * absent.one")},
        {},
    ]
    for (number, person), changes in zip(lms.people.items(), answers, strict=True):
        put(week, {moodle(person.name, number): handed_in(week, person.id, **changes)})
    grade(week, roster_path=put(week, {"sheet.csv": as_csv(lms.rows())}, into=".") / "sheet.csv")

    lab.open(page, "week/out/desk.ipynb")
    page.locator(".jp-CodeCell .jp-InputPrompt").click()
    page.keyboard.press("Shift+Enter")
    desk = page.locator(".pn-desk")
    expect(desk.locator("blockquote")).to_contain_text("<img src=x")
    expect(desk).to_be_focused()
    assert desk.bounding_box()["height"] < PROJECTOR["height"] - 180
    page.keyboard.press("c")
    page.keyboard.type("Give 2 numbers")
    wait_until(lambda: "Give 2 numbers" in (week / "out/grades.csv").read_text("utf-8"))  # with no Enter
    for key in ("Enter", "1", "q", "Shift+Digit1", "7", "2", "0"):  # there is no 7 out of 2
        page.keyboard.press(key)

    expect(desk).to_contain_text("absent.one")  # the flagged row comes next, with its code
    desk.get_by_role("button", name="I have looked").click()
    expect(desk.get_by_role("status")).to_contain_text("First give a mark for: train")
    desk.get_by_label("train/ 2").fill("1.5")
    desk.get_by_role("button", name="I have looked").click(delay=600)  # the save is answered meanwhile
    expect(desk).to_contain_text("worksheet.csv has marks for 4")
    desk.get_by_role("button", name="Written answers").click()
    page.keyboard.press("1")  # a second pass goes from one to the next too
    expect(desk.get_by_label("Student", exact=True).locator(":checked")).to_contain_text("2/4")
    desk.get_by_role("button", name="Return").click()
    desk.get_by_role("button", name="ไทย").click()
    expect(desk).to_contain_text("มีคะแนนของ 4 คน")

    rows = sheet(week, "student_id").values()
    assert [(row["total"], row["comment"], row["status"]) for row in rows] == [
        ("9", "Give 2 numbers", "ok"),
        ("9.5", "Give 2 numbers", "ok"),
        ("9.5", "", "ok"),
        ("8", "", "ok"),
    ]
    lms.upload_worksheet((week / "out/return/worksheet.csv").read_bytes())
    assert [person.grade for person in lms.people.values()] == [90, 95, 95, 80]
    # The page is used again, and its file browser would complain of a folder that has gone.
    page.evaluate("jupyterapp.commands.execute('filebrowser:go-to-path', {path: '/'}).then(() => 0)")
    shutil.rmtree(week)


def test_save_and_full_screen(show, page, tmp_path):
    box = show("pn.stepper(lambda C: pn.smo(pn.moons(20), C=C), C=[1, 10])")
    box.get_by_role("button", name="Next", exact=True).click()
    for kind, start in (("PNG", b"\x89PNG"), ("PDF", b"%PDF")):
        box.get_by_label("Kind of file").select_option(label=kind)
        with page.expect_download() as saved:
            box.get_by_role("button", name="Save").click()
        assert saved.value.suggested_filename == f"SMO-1.{kind.lower()}"
        assert saved.value.path().read_bytes().startswith(start)

    panel = box.locator(".pn-panel").first
    before = panel.bounding_box()["height"]
    box.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.style.zoom")
    assert panel.bounding_box()["height"] > 1.2 * before
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    page.keyboard.press("ArrowRight")
    expect(box.locator(".pn-stage")).to_have_attribute("data-step", "2")
    track = box.locator(".pn-slider .noUi-base").bounding_box()
    page.mouse.click(track["x"] + track["width"] - 1, track["y"] + track["height"] / 2)
    expect(stage := box.locator(".pn-stage")).to_have_attribute("data-step", stage.get_attribute("data-last"))
    box.get_by_role("button", name="Full screen").click()
    page.wait_for_function("!document.fullscreenElement && !document.querySelector('.pn-box').style.zoom")
    assert abs(panel.bounding_box()["height"] - before) < 1
