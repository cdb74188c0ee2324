"""Marks and feedback go back through stand-ins for each LMS's importer. No real LMS was tried."""

import html
import io
import shutil
import subprocess
import zipfile

import nbformat
import pytest

from perceptron_nb.cli import main
from tests.conftest import ROOT
from tests.homework.lms import Canvas, Moodle, Person, as_csv, from_csv
from tests.homework.students import work
from tests.homework.teacher import class_page, feedback, moodle, put, rows_of, save

pytestmark = pytest.mark.usefixtures("quick")
COMMENT = "- ดีมาก: w·x < 0\nเขียน <b>ชัด</b>"


def people(first=501):
    return {
        first: Person("มะลิ ใจดี", "6610000001"),
        first + 1: Person("Ann Lee", "6610000002", comment="See me, please.\nRoom 4"),
        first + 2: Person("Bo Chan", "6610000003", grade=55, comment="From last time"),
        first + 3: Person("Cy Absent", "6610000004", grade=12),
    }


@pytest.fixture
def grade(week, capsys):
    """Run the command, typing these cells first. Gives what it said."""

    def grade(*more, roster=None, **typed):
        if typed:
            save(week, [row | typed.get(f"s{row['student_id'][-1:]}", {}) for row in rows_of(week)])
        if roster:
            more = "--roster", put(week, {"sheet.csv": roster}, into=".") / "sheet.csv", *more
        words = [
            "grade",
            week / "in",
            "--key",
            week / "key.json",
            "--out",
            week / "out",
            "--lang",
            "en",
            *more,
        ]
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    return grade


def returned(week, name):
    return (week / "out/return" / name).read_bytes()


def hand_in_to_moodle(week, lms):
    """The second is worth 6 and the others 8, before their written answers. The last student is absent."""
    sent = list(lms.people.items())[:3]
    put(week, {moodle(p.name, number): work(p.id, train=p.name != "Ann Lee") for number, p in sent})


@pytest.mark.parametrize("language", ["en", "th", "de"])
@pytest.mark.parametrize("left_out", [(), (2,), (2, 3, 10)], ids=["whole", "no IDs", "no comments"])
def test_moodle_takes_the_marks_and_the_feedback(language, left_out, week, grade):
    lms = Moodle(people(), language, left_out=left_out)
    lms.people[502].status = "Submitted for grading - 2 days 3 hours late - Graded"
    lms.people[503].status = "Submitted for grading - Extension granted until: 9 January 2027, 11:59 PM"
    hand_in_to_moodle(week, lms)
    assert "marks for 0" in grade(roster=as_csv(lms.rows()))
    assert from_csv(returned(week, "worksheet.csv")) == lms.rows()

    said = grade(s1={"explanation": "1.5"}, s2={"explanation": "0", "adjustment": "-1", "comment": COMMENT})
    assert "marks for 2" in said and "settled them: 1 (6610000003 Bo Chan)" in said
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    lms.upload_feedback(returned(week, "feedback.zip"))
    mali, ann, bo, cy = lms.people.values()
    assert [p.grade for p in (mali, ann, bo, cy)] == [95, 50, 55, 12]
    assert (mali.comment, bo.comment, bo.files, cy.files) == ("", "From last time", {}, {})
    assert "6610000001" in mali.files["feedback.html"] and "5 / 10" in ann.files["feedback.html"]
    added = "" if 10 in left_out else f"\n{COMMENT}"
    assert html.unescape(ann.comment.replace("<br>", "\n")) == f"See me, please.\nRoom 4{added}"
    assert "<b>" not in ann.comment and "<br>-" not in ann.comment
    assert [row["handed in late"] for row in rows_of(week)] == ["", "2 days 3 hours late", ""]
    assert "2 days 3 hours late" in class_page(week) and "as late" in ann.files["feedback.html"]
    assert "Cy Absent" in class_page(week) and "Cy Absent" in said

    before = ann.comment
    grade(roster=as_csv(lms.rows()))  # a fresh worksheet has our comment already
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    assert ann.comment == before


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp874"), ("\t", "utf-16"), (",", "utf-8")])
def test_a_worksheet_that_a_spreadsheet_saved(separator, encoding, week, grade):
    lms = Moodle(people(), "th", maximum=5)
    hand_in_to_moodle(week, lms)
    rows = [[cell.removesuffix(".00") for cell in row] for row in lms.rows()]
    grade(roster=as_csv([["Week 1"], [" "], *rows, ["average", "", "", "", "", "4"]], separator, encoding))
    grade(s1={"explanation": "2", "adjustment": "3"}, s2={"explanation": "1"})
    assert from_csv(returned(week, "worksheet.csv"))[1][5] == ""  # 13 out of 10 needs a look
    grade(s1={"status": ""})
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    assert [person.grade for person in lms.people.values()][:2] == [5, 3.5]


def test_the_mark_goes_to_the_sender_and_never_to_a_typed_id(week, grade):
    lms = Moodle(people())
    lms.people[504].grade = None
    files = {
        moodle("มะลิ ใจดี", 501): work("6610000003", text=""),  # a classmate's ID
        moodle("Ann Lee", 502): work("6610000002", text="", train=False),
        "by email/6610000004.ipynb": work("6610000004", text="", saved=1),
        moodle("Dee Elsewhere", 777): work("6610000009", text=""),
    }
    put(week, files)
    grade(roster=as_csv(lms.rows()))
    assert "6610000009 Dee Elsewhere" in grade(s9={"status": ""})
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    lms.upload_feedback(returned(week, "feedback.zip"))
    assert [(p.grade, len(p.files)) for p in lms.people.values()] == [(80, 1), (60, 1), (55, 0), (80, 1)]


@pytest.mark.parametrize("first", [701, 502], ids=["other numbers", "numbers that are classmates'"])
def test_another_assignments_worksheet_is_not_filled_in(first, week, grade):
    hand_in_to_moodle(week, lms := Moodle(people()))
    grade(roster=as_csv(lms.rows()))
    said = grade(roster=as_csv(Moodle(people(first)).rows()), s1={"explanation": "2"})
    assert "this assignment's own worksheet" in said and not (week / "out/return/worksheet.csv").exists()
    lms.upload_feedback(returned(week, "feedback.zip"))
    assert "6610000001" in lms.people[501].files["feedback.html"]


def test_a_worksheet_with_a_scale_is_not_filled_in_whatever_else_is_a_number(week, grade):
    hand_in_to_moodle(week, lms := Moodle(people()))
    headings, *rows = lms.rows()
    rows = [[*row[:5], "1", "", row[5], "Poor\nGood", *row[7:]] for row in rows]
    sheet = as_csv([[*headings[:5], "Group", "Marker", "Grade", "Scale", *headings[7:]], *rows])
    assert "no column with the maximum" in grade(roster=sheet)


def test_replacing_a_mark_is_told_and_so_is_a_flag_that_was_not_looked_at(week, grade):
    put(week, {moodle("Bo Chan", 503): work("6610000001", text="")})
    assert "marks for 0" in grade(roster=as_csv(Moodle(people()).rows()))
    said = grade(s3={"status": rows_of(week)[0]["status"].replace("other_in_lms", "")})
    assert "already had, for 1 (6610000003 Bo Chan)" in said and "their flags: 1 (6610000003" in said


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_mark_that_was_changed_in_the_lms_stays_until_the_teacher_chooses(language, week, grade):
    lms = Moodle(people(), language, maximum=15)
    mali, ann, *_ = lms.people.values()

    def round_trip(**typed):
        grade(**typed)
        lms.upload_worksheet(returned(week, "worksheet.csv"))
        return mali.grade, ann.grade, [row["status"] for row in rows_of(week)[:2]]

    hand_in_to_moodle(week, lms)
    grade(roster=as_csv(lms.rows()))
    grade(s1={"explanation": "1"}, s2={"explanation": "1"})
    assert round_trip(s1={"explanation": "0"}) == (12, 10.5, ["ok", "ok"])
    assert "12 / 15" in feedback(week, "6610000001")

    mali.grade, ann.grade = 13.5, 11  # on appeal; the first was once our mark too
    assert round_trip(roster=as_csv(lms.rows())) == (13.5, 11, ["other_in_lms"] * 2)
    assert "an adjustment of 1 keeps" in class_page(week) and "of 0.3333 keeps" in class_page(week)
    assert round_trip(s1={"status": ""}, s2={"adjustment": "0.3333"}) == (12, 11, ["ok", "ok"])

    # Our own marks, come back in a fresh sheet, give way to new ones. A second appeal does not.
    ann.grade = 14
    now = round_trip(roster=as_csv(lms.rows()), s1={"explanation": "2"})
    assert now == (15, 14, ["ok", "other_in_lms"])
    mali.grade = 13.5
    assert round_trip(roster=as_csv(lms.rows()))[0] == 13.5


def test_late_work_is_named_until_something_is_taken_off(week, grade):
    lms = Moodle(people())
    lms.people[502].status = "Submitted for grading - 2 days late"
    hand_in_to_moodle(week, lms)
    assert "nothing taken off: 1 (6610000002 Ann Lee)" in grade(roster=as_csv(lms.rows()))
    assert "taken off" not in grade(s2={"adjustment": "-1"})


def test_a_name_with_spaces_and_no_quotation_marks(capsys):
    assert main(["grade", "ML", "-", "week", "1.zip", "--key", "key.json", "--lang", "th"]) == 1
    assert "- week 1.zip ถ้าชื่อไฟล์มีช่องว่าง" in capsys.readouterr().err


def test_git_leaves_out_what_the_guides_put_in_a_clone(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    put(
        tmp_path, dict.fromkeys(["count_near.py", "a b.zip", "a.csv", "conftest.py", "a/b.py"], b""), into="."
    )
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    seen = subprocess.run(["git", "ls-files", "-o", "--exclude-standard"], cwd=tmp_path, capture_output=True)
    assert seen.stdout.decode().split() == [".gitignore", "a/b.py", "conftest.py"]


def test_a_document_can_be_opened_and_git_gets_nothing_private(week, grade):
    put(week, {moodle("Bo Chan", 503, name): b"%PDF" for name in ("work.PDF", "run.exe")})
    put(week, {moodle("Ann Lee", 502): work("6610000002")})
    grade()
    (copy,) = (week / "out/attached").iterdir()
    assert copy.read_bytes() == b"%PDF" and f"attached/{copy.name}" in class_page(week)
    subprocess.run(["git", "init", "-q"], cwd=week, check=True)
    seen = subprocess.run(["git", "ls-files", "-oz", "--exclude-standard"], cwd=week, capture_output=True)
    names = {name for name in seen.stdout.decode().split("\0") if not name.startswith(("in/", "student/"))}
    assert names == {".gitignore", "out/.gitignore", ""}


def test_a_registrars_list_with_an_id_and_a_section_is_not_canvass(week, grade):
    put(week, {"a.ipynb": work("6610000001")})
    grade(roster=as_csv([["No", "ID", "Name", "Section"], ["1", "6610000001", "Ann Lee", "2"]]))
    assert from_csv(returned(week, "marks.csv"))[1:] == [["Ann Lee", "6610000001", "", ""]]


def test_a_comment_that_is_only_part_of_an_earlier_word_is_added(week, grade):
    hand_in_to_moodle(week, lms := Moodle(people()))
    lms.people[501].comment = "ยังไม่ดี"
    grade(roster=as_csv(lms.rows()))
    grade(s1={"explanation": "2", "comment": "ดี"})
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    assert lms.people[501].comment == "ยังไม่ดี<br>ดี"


def test_anonymous_marking(week, grade):
    lms = Moodle(people(), left_out=(1, 2, 3))
    lms.people[503].grade = lms.people[504].grade = None
    put(week, {moodle("Participant", number): work(p.id, text="") for number, p in lms.people.items()})
    grade(roster=as_csv(lms.rows()))
    lms.upload_worksheet(returned(week, "worksheet.csv"))
    assert [person.grade for person in lms.people.values()] == [80] * 4


@pytest.fixture
def canvas(week):
    assignments = {"Quiz 1 (70)": "5.00", "Homework 11 (71)": "10.00", "การบ้านชุดที่ 1 (77)": "20.00"}
    lms = Canvas(people(41), assignments, {(41, "Quiz 1 (70)"): "4.00", (43, "การบ้านชุดที่ 1 (77)"): "EX"})
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("hw1.ipynb", work("6610000002", text="$x$ <i>\n\n# big", train=False))
    files = {
        lms.download_name(41): work("6610000001", text="$x$ <i>\n\n# big"),
        lms.download_name(42, late=True, file="mine.zip"): packed.getvalue(),
        lms.download_name(43): work("6610000003"),
    }
    put(week, files)
    return lms


def test_canvas_takes_the_marks_and_a_notebook_of_feedback(canvas, week, grade):
    before = dict(canvas.marks)
    grade(roster=as_csv(canvas.rows()))
    said = grade(s1={"explanation": "2", "comment": "ดี"}, s2={"explanation": "0.5"}, s3={"explanation": "1"})
    assert "Excused in Canvas, and left so: 1" in said
    canvas.import_gradebook(returned(week, "worksheet.csv"))
    canvas.upload_feedback(returned(week, "feedback.zip"))
    ours = {(41, "การบ้านชุดที่ 1 (77)"): "20.00", (42, "การบ้านชุดที่ 1 (77)"): "13.00"}
    assert {cell: mark for cell, mark in canvas.marks.items() if mark} == before | ours
    book = nbformat.reads(canvas.people[41].files["hw1.ipynb"].decode(), 4)
    nbformat.validate(book)
    (text,) = (cell.source for cell in book.cells)
    assert "ดี" in text and "10 / 10" in text and not {"\n", "$"} & {*text} and "<i>" not in text
    assert zipfile.ZipFile(io.BytesIO(canvas.people[42].files["mine.zip"])).namelist() == ["feedback.html"]
    assert [row["handed in late"] for row in rows_of(week)] == ["", "LATE", ""]


def test_a_column_that_cannot_be_told_is_asked_for_once(canvas, week, grade):
    canvas.assignments = {"Week one (5)": "8,00", "Week two (6)": "8,00"}
    sheet = as_csv(canvas.rows(), ";")
    assert "Week one, Week two" in grade(roster=sheet) and not (week / "out/return/worksheet.csv").exists()
    assert "Week one (5)" in grade("--grade-column", "Week 1")
    grade("--grade-column", "week one")
    grade(roster=sheet, s1={"explanation": "1"})
    canvas.import_gradebook(returned(week, "worksheet.csv"), ";")
    assert canvas.marks[41, "Week one (5)"] == "7,20"


def test_teams_and_classroom_get_a_list_in_order_of_name(week, grade):
    names = ["อนันต์ มีสุข", "เกศินี ดีใจ", "ขวัญ ใจงาม", "=Bo Chan", "ann Lee"]
    roster = as_csv([["student_id", "name"], *([f"661000000{i}", name] for i, name in enumerate(names))])
    put(week, {f"{name}/HW1/Version 1/a.ipynb": work(f"661000000{i}") for i, name in enumerate(names[:4])})
    grade(roster=roster)
    assert "marks for 1" in grade(s1={"explanation": "2", "comment": "ดี"})
    assert from_csv(returned(week, "marks.csv"))[1:] == [
        ["ann Lee", "6610000004", "", ""],
        ["'=Bo Chan", "6610000003", "", ""],
        ["เกศินี ดีใจ", "6610000001", "10", "ดี"],
        ["ขวัญ ใจงาม", "6610000002", "", ""],
        ["อนันต์ มีสุข", "6610000000", "", ""],
    ]
    assert [path.name for path in (week / "out/return").iterdir()] == ["marks.csv"]
