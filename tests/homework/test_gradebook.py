"""The gradebook is about students, and loses nothing. These notebooks are read, but their code is not run."""

import itertools
import os
import random
import shutil
import zipfile

import pytest

from perceptron_nb.base.messages import speaking
from tests.conftest import FULL, ROOT
from tests.homework.students import work
from tests.homework.teacher import (
    cells,
    class_page,
    feedback,
    grade,
    moodle,
    pages,
    put,
    rows_of,
    save,
    sheet,
)

NAMES = ["Ann Lee", "มะลิ ใจดี", "José Díaz", "Dao Rung"]
A, B, C, D = IDS = ["6510001", "6510002", "0510003", "651000000004"]
CLOCK = itertools.count(10**9, 10)


@pytest.fixture
def run(week, quick):
    """Grade a download of just these files, in which each new content has a later time."""
    times = {}

    def run(files=None, roster=False, by="student_id"):
        if files is not None:
            shutil.rmtree(week / "in", ignore_errors=True)
            for name, content in files.items():
                path = put(week, {name: content}) / name
                os.utime(path, (when := times.setdefault(content, next(CLOCK)), when))
        lines = ["student_id,name", *map(",".join, zip(IDS, NAMES, strict=True))]
        (week / "class.csv").write_text("\n".join(lines), "utf-8")
        return grade(week, by=by, roster_path=week / "class.csv" if roster else None)

    return run


def typing(week, edits, by="student_id", **how):
    rows = sheet(week, by)
    save(week, [row | edits.get(key, {}) for key, row in rows.items()], **how)


TYPED = {"explanation": "1.5", "comment": "ดีมาก", "adjustment": "-1", "ที่นั่ง": "A1"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("hw1.ipynb", "hw1 (1).ipynb"),
        ("hw1.ipynb", "downloads/week/hw1.ipynb"),
        (moodle("Ann Lee", 5), moodle("Ann Lee", 5, "hw1 (1).ipynb")),
        (moodle("Ann Lee", 5), "CS101/Ann Lee_5_assignsubmission_file_final.ipynb"),
        ("leeann_41_900_hw1.ipynb", "leeann_LATE_41_977_hw1-1.ipynb"),
        ("Ann Lee/HW1/Version 1/a.ipynb", "Submitted files/Ann Lee/HW1/Version 2/b.ipynb"),
    ],
)
@pytest.mark.parametrize("roster", [False, True])
def test_what_was_typed_follows_the_student(first, second, roster, week, run):
    run({first: work(A)}, roster)
    typing(week, {A: TYPED})
    (row,) = run({second: work(A, saved=1)}).values()
    assert {column: row[column] for column in TYPED} == TYPED
    assert [*cells(row, "file status total"), row["other files"]] == [second, "ok", "8.5", first]
    assert "ดีมาก" in feedback(week, A) and "8.5 / 10" in feedback(week, A)


def test_a_changed_answer_is_flagged_until_it_is_marked_again(week, run):
    run({"a.ipynb": work(A), "b.ipynb": work(B), "c.ipynb": work(C)})
    typing(week, {id_: {"explanation": "1"} for id_ in IDS})
    run({"a.ipynb": work(A, "second"), "b.ipynb": work(B, "second"), "c.ipynb": work(C, train=False)})
    typing(week, {A: {"comment": "only a comment"}})
    assert [run()[id_]["status"] for id_ in (A, B, C)] == ["changed_since_marked"] * 2 + ["ok"]
    typing(week, {A: {"explanation": "2"}, B: {"status": ""}})
    assert [cells(run()[id_], "status total") for id_ in (A, B)] == [["ok", "10"], ["ok", "9"]]
    assert run({"b.ipynb": work(B, "third")})[B]["status"] == "changed_since_marked"


def test_a_mark_typed_in_an_old_copy_of_the_sheet_is_about_the_old_answer(week, run):
    left_open = run({"a.ipynb": work(A, train=False)})
    run({"a.ipynb": work(A, "second"), "b.ipynb": work(B)})
    typing(week, {B: {"explanation": "2"}})
    run()
    save(week, [left_open[A] | {"explanation": "1"}])
    rows = run()
    assert cells(rows[A], "status train adjustment total") == ["changed_since_marked", "2", "", "9"]
    assert rows[B]["total"] == "10"


def test_a_total_never_freezes(week, run):
    left_open = run({"a.ipynb": work(A)})[A]
    for typed, total in [("1", "9"), ("2", "10"), ("0,5", "8.5")]:
        save(week, [left_open | {"explanation": typed}])
        assert cells(run()[A], "status adjustment total") == ["ok", "", total]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"total": "5"}, ["typed_total", "-3", "5", None]),
        ({"total": "10", "explanation": "2"}, ["ok", "", "10", None]),
        ({"total": "absent"}, ["typed_total", "", "8", "total: absent"]),
        ({"total": "5", "adjustment": "−1"}, ["typed_total", "−1", "7", "total: 5"]),
        ({"total": "14"}, ["odd_total typed_total", "6", "14", None]),
        ({"other files": "we spoke", "note": "ill"}, ["ok", "", "8", "ill | we spoke"]),
        ({"status": "asked for more time"}, ["ok", "", "8", "asked for more time"]),
    ],
)
def test_what_is_typed_over_the_graders_own_cells_is_kept(typed, expected, week, run):
    run({"a.ipynb": work(A)})
    typing(week, {A: typed})
    row = run()[A]
    assert [*cells(row, "status adjustment total"), row.get("note")] == expected
    assert cells(run()[A], "status total") == ["odd_total" if "odd" in expected[0] else "ok", expected[2]]


@pytest.mark.parametrize("bad", ["20", "1/2", "2-Jan", "-1", "?", "nan"])
def test_an_impossible_mark_is_flagged_and_not_added(bad, week, run):
    run({"a.ipynb": work(A), "b.ipynb": work(B)})
    typing(week, {A: {"explanation": bad}, B: {"train": bad}})
    for _ in range(2):
        rows = run()
        assert cells(rows[A], "status explanation total") == ["bad_mark", bad, "8"]
        assert cells(rows[B], "status train total") == ["bad_mark", bad, ""]
        typing(week, {A: {"status": "ok"}})
    typing(week, {B: {"train": ""}})
    assert cells(run()[B], "status train total") == ["ok", "2", "8"]


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8-sig", ","), ("cp874", ";"), ("cp1252", ","), ("utf-16", "\t")]
)
@pytest.mark.parametrize("stamps", [True, False])
def test_a_spreadsheets_own_changes_are_not_typing(encoding, separator, stamps, week, run):
    run({moodle(name, n): work(id_) for n, (name, id_) in enumerate(zip(NAMES, IDS, strict=True))}, True)
    typing(week, {A: {"comment": "- good"}, B: TYPED})
    before = run()
    rows = {id_: dict(row) for id_, row in before.items()}
    rows[A]["comment"], rows[C]["student_id"], rows[D]["student_id"] = "#NAME?", C[1:], "6.51E+11"
    for row in rows.values():
        row |= {"explanation": "2"} if stamps else {"explanation": "2", "row stamp": ""}
    save(week, list(rows.values())[::-1], encoding, separator)
    after = run()
    unchanged = "file name status comment adjustment ที่นั่ง"
    assert [cells(row, unchanged) for row in after.values()] == [cells(r, unchanged) for r in before.values()]
    assert [after[id_]["total"] for id_ in IDS] == ["10", "9", "10", "10"]


def test_thai_that_a_western_encoding_destroys_is_restored_or_flagged(week, run):
    run({"a.ipynb": work(A), "b.ipynb": work(B)})
    typing(week, {A: {"comment": "ดีมาก"}})
    run()
    typing(week, {A: {"comment": "ดีมาก, well done"}, B: {"comment": "ดีมาก"}}, encoding="cp1252")
    assert [cells(row, "status comment") for row in run().values()] == [
        ["ok", "ดีมาก, well done"],
        ["lost_text", "?????"],
    ]
    assert "???" not in feedback(week, B)


def test_columns_and_rows_of_the_teachers_own(week, run):
    rows = run({"a.ipynb": work(A), "b.ipynb": work(B)})
    paper = {"student_id": C, "total": "7", " Comment": "on paper"}
    save(week, [rows[A] | {" Comment": "Well done", "seat": "4"}, paper, {"file": "Average", "total": "7.5"}])
    for _ in range(2):
        rows = run()
        assert [cells(row, "student_id total comment seat") for row in rows.values()] == [
            [C, "7", "on paper", ""],
            [A, "8", "Well done", "4"],
            [B, "8", "", ""],
            ["", "7.5", "", ""],
        ]
    assert "Well done" in feedback(week, A)
    save(week, [{column: cell for column, cell in row.items() if column != "seat"} for row in rows.values()])
    assert "seat" not in run()[A]


@pytest.mark.parametrize("lost", ["grades.csv", ".grader/ledger.json"])
def test_either_the_sheet_or_the_ledger_is_enough(lost, week, run):
    run({"a.ipynb": work(A)})
    typing(week, {A: TYPED})
    before = run()
    (week / "out" / lost).unlink()
    assert run() == before


def test_late_files_alone_keep_everyone_else_and_an_old_download_undoes_nothing(week, run):
    on_time = {moodle("Ann Lee", 1): work(A), moodle("Dao Rung", 4): work(D, train=False)}
    run(on_time, roster=True)
    typing(week, {A: TYPED})
    row, page = run()[A], feedback(week, A)
    for files in ({moodle("Dao Rung", 4): work(D), moodle("José Díaz", 3): work(A)}, on_time):
        rows = run(files)
        assert (rows[A], feedback(week, A)) == (row, page)
        assert (rows[D]["total"], rows[C]["status"], len(pages(week))) == ("8", "mismatched_id", 3)


@pytest.mark.parametrize(
    "paths",
    [
        (moodle("Ann Lee", 1), moodle("Dao Rung", 4)),
        ("leeann_41_900_hw1.ipynb", "rungdao_44_901_hw1.ipynb"),
        ("Ann Lee/hw1.ipynb", "Dao Rung/hw1.ipynb"),
        ("mine.ipynb", "homework.ipynb"),
    ],
)
@pytest.mark.parametrize("roster", [False, True])
def test_a_borrowed_id_never_sends_a_page_to_its_owner(paths, roster, week, run):
    run(dict(zip(paths, [work(A), work(A, "copied")], strict=True)), roster, by="file")
    typing(week, {paths[1]: {"comment": "See me"}}, by="file")
    rows = run(by="file")
    if roster and paths[0] != "mine.ipynb":
        assert cells(rows[paths[1]], "student_id name status") == [D, "Dao Rung", "mismatched_id"]
    else:
        assert [cells(row, "student_id status") for row in rows.values()] == [
            ["", "duplicate_id unknown_sender"]
        ] * 2
        assert (len(pages(week)), len(pages(week, "held"))) == (0, 2)
        typing(week, {paths[1]: {"student_id": D}}, by="file")
        assert [row["status"] for row in run().values()] == ["ok", "ok"]
    assert ("See me" in feedback(week, A), "See me" in feedback(week, D), pages(week, "held")) == (
        False,
        True,
        {},
    )


def test_another_sections_roster_leaves_the_first_section_alone(week, run):
    before = run({moodle("Ann Lee", 1): work(D)}, roster=True)[A], feedback(week, A)
    (week / "other.csv").write_text("student_id,name\n6520001,Eve Stone", "utf-8")
    source = put(week, {moodle("Eve Stone", 9): work("6520001")}, into="other")
    rows = grade(week, source, "student_id", roster_path=week / "other.csv")
    assert ((rows[A], feedback(week, A)), rows["6520001"]["status"]) == (before, "ok")


def test_a_sender_who_is_not_in_the_roster_cannot_take_a_classmates_id(week, run):
    rows = run({moodle("Eve Stone", 9): work(A), moodle("Mali Jaidee", 2): work(B)}, roster=True)
    assert {id_: row["status"] for id_, row in rows.items()} == {"": "mismatched_id unknown_sender", B: "ok"}
    assert rows[B]["name"] == "Mali Jaidee (มะลิ ใจดี)" and "could not be matched" in class_page(week)


def test_a_mistyped_id_in_the_sheet_never_joins_two_senders(week, run):
    run({moodle("Ann Lee", 1): work(A), moodle("Dao Rung", 4): work(D)}, roster=True)
    typing(week, {D: {"student_id": A, "comment": "See me"}})
    assert [row["status"] for row in run(by="name").values()] == ["ok", "duplicate_id unknown_sender"]
    assert "See me" not in feedback(week, A)
    typing(week, {"Dao Rung": {"student_id": ""}}, by="name")
    assert run()[D]["comment"] == "See me"


def test_two_files_with_one_id_and_one_name_wait_for_the_teacher(week, run):
    row = run({"hw1.ipynb": work(A), "hw1(1).ipynb": work(A, "other")})[A]
    assert (*cells(row, "file status"), pages(week)) == ("hw1(1).ipynb", "several_files", {})
    run({"hw1.ipynb": work(A), f"{B}.ipynb": work(A, "other")})
    typing(week, {"": {"student_id": B}})
    assert [cells(row, "file status") for row in run().values()] == [
        ["hw1.ipynb", "ok"],
        [f"{B}.ipynb", "ok"],
    ]


@pytest.mark.parametrize(("mine", "late"), [("mine.ipynb", "late.ipynb"), ("Ann/hw1.ipynb", "Bo/hw1.ipynb")])
def test_a_late_file_with_a_borrowed_id_is_held_until_its_sender_is_typed(mine, late, week, run):
    run({mine: work(A)})
    typing(week, {A: TYPED})
    run({late: work(A, "copied", train=False)})
    assert pages(week) == {}
    typing(week, {A: {"student_id": B}})
    assert [cells(row, "file status comment total") for row in run().values()] == [
        [mine, "ok", "ดีมาก", "8.5"],
        [late, "ok", "", "6"],
    ]


@pytest.mark.parametrize(
    ("older", "newer", "expected"),
    [
        ("leeann_41_900_hw1.ipynb", "leeann_41_977_hw1.ipynb", ["ok", "8"]),
        (moodle("Ann Lee", 1), moodle("Ann Lee", 1), ["several_files", "6"]),
    ],
)
def test_an_older_download_graded_last_never_counts_unnoticed(older, newer, expected, week, run):
    run({newer: work(A)})
    source = put(week, {older: work(A, train=False)}, into="older")
    os.utime(source / older, (0, 10**8))
    assert cells(grade(week, source, "student_id")[A], "status total") == expected


def test_the_teacher_chooses_a_file_by_naming_it(week, run):
    draft, final = moodle("Ann Lee", 1, "z draft.ipynb"), moodle("Ann Lee", 1, "final.ipynb")
    assert run({final: work(A), draft: work(A, "", train=False)})[A]["status"] == "several_files"
    assert run()[A]["explanation"] == "" and "<blockquote>first<" in class_page(week)
    typing(week, {A: {"file": final}})
    assert [cells(run()[A], "file status total") for _ in range(2)] == [[final, "ok", "8"]] * 2
    assert run({draft: work(A, "newer", train=False)})[A]["file"] == draft


def test_an_old_copy_saved_over_a_newer_sheet_erases_nothing(week, run):
    untouched = run({"a.ipynb": work(A)})[A]
    save(week, [untouched | {"explanation": "2", "train": "1", "comment": "Good", "total": "9"}])
    run()
    save(week, [untouched])
    assert cells(run()[A], "status explanation comment train note adjustment") == (
        ["old_copy", "2", "Good", "2", "train: 1", ""]
    )
    typing(week, {A: {"comment": ""}})
    assert cells(run()[A], "status explanation comment") == ["ok", "2", ""]


def test_a_corrected_id_holds_for_the_next_version(week, run):
    assert (run({"a.ipynb": work("651001")}, roster=True)["651001"]["status"], pages(week)) == (
        "not_in_roster",
        {},
    )
    typing(week, {"651001": {"student_id": A, "explanation": "2"}})
    assert cells(run()[A], "status total") == ["ok", "10"]
    (row,) = run({"a.ipynb": work("651001", saved=1)}).values()
    assert cells(row, "student_id status total") == [A, "mismatched_id", "10"]


def test_a_damaged_resubmission_is_flagged_and_the_whole_one_counts(week, run):
    run({moodle("Ann Lee", 1): work(A)})
    assert cells(run({moodle("Ann Lee", 1): work(A)[:50]})[A], "status total") == ["damaged_file", "8"]


@pytest.mark.parametrize("seed", range(200 if FULL else 20))
def test_random_weeks_lose_nothing(seed, week, run):
    """Beside a plain record of each student's latest work, and of all that was typed about them."""
    dice = random.Random(seed)
    layout = dice.choice(["moodle", "canvas", "teams", "folders", "plain"])
    roster, encoding = layout == "folders" or dice.random() < 0.5, "utf-8-sig"
    handed, graded, typed, marked_text, open_sheet, outer = {}, {}, {}, {}, None, ""
    uploads = itertools.count(100)

    def hand_in(id_):
        n, name, upload = IDS.index(id_) + 1, NAMES[IDS.index(id_)], next(uploads)
        own = f"hw1 ({upload}).ipynb"
        path = {
            "moodle": moodle(name, n, dice.choice([own, "hw1.ipynb"])),
            "canvas": f"{''.join(name.lower().split()[::-1])}_{n}_{upload}_{own}",
            "teams": f"{name}/HW1/Version {upload}/{own}",
            "folders": f"{name}/{own}",
            "plain": own,
        }[layout]
        borrowed = roster and layout != "plain" and dice.random() < 0.2
        text, train = dice.choice(["one", "two"]), dice.random() < 0.5
        handed[id_] = path, work(dice.choice(IDS) if borrowed else id_, text, train, upload), text, train

    def grade_and_compare():
        some = (
            dice.sample(list(handed), dice.randint(1, len(handed))) if dice.random() < 0.4 else list(handed)
        )
        rows = run({outer + handed[id_][0]: handed[id_][1] for id_ in some}, roster)
        graded.update({id_: handed[id_] for id_ in some})
        assert rows.keys() == graded.keys()
        for id_, (path, _, text, train) in graded.items():
            row, own = rows[id_], typed.get(id_, {})
            assert row["file"].endswith(path)
            assert {column: row.get(column, "") for column in own} == own
            parts = {"train": 2 * train, "explanation": 0, "adjustment": 0} | {
                c: v for c, v in own.items() if v
            }
            assert float(row["total"]) == 6 + sum(
                float(parts[c]) for c in ("train", "explanation", "adjustment")
            )
            assert "changed" in row["status"] or not own.get("explanation") or marked_text[id_] == text
            readers = [name for name, page in pages(week).items() if f"[{id_}]" in page]
            assert [name.split("-")[0] for name in readers] == [id_] * bool(own.get("comment"))

    hand_in(A)
    grade_and_compare()
    for _ in range(30):
        action = dice.choice(["hand in", "hand in", "move", "open", "type", "type", "grade", "grade"])
        if action == "hand in":
            hand_in(dice.choice(IDS))
        elif action == "move":
            outer = dice.choice(["", "download/", "week one/download/"])
        elif action == "grade":
            grade_and_compare()
        elif action == "open" or not open_sheet:
            grade_and_compare()
            open_sheet = sheet(week, "student_id"), {id_: latest[2] for id_, latest in graded.items()}
            encoding, touched = dice.choice(["utf-8-sig", "utf-8-sig", "cp1252"]), set()
        else:
            rows, texts = open_sheet
            id_, thai = dice.choice(list(rows)), "ดีมาก" * (encoding != "cp1252")
            column, value = dice.choice(
                [
                    ("explanation", dice.choice(["0.5", "1", "2", ""])),
                    ("train", dice.choice(["0.5", "1"])),
                    ("adjustment", dice.choice(["-1", "-2", ""])),
                    ("comment", f'[{id_}] {thai}, "{dice.random()}"\nsecond line'),
                    ("seat", str(dice.randrange(99))),
                ]
            )
            # Emptying a cell again in one window looks like an old copy, and has a test of its own.
            if rows[id_].get(column, "") != value and (value or (id_, column) not in touched):
                touched.add((id_, column))
                rows[id_][column] = typed.setdefault(id_, {})[column] = value
                marked_text |= {id_: texts[id_]} if column == "explanation" else {}
            save(week, dice.sample(list(rows.values()), len(rows)), encoding, dice.choice(",;"))
    grade_and_compare()


@pytest.fixture(params=["0.1.0", "0.2.0"])
def old(request, tmp_path):
    """A marks folder that the release wrote, in three runs with a teacher's typing between them."""
    shutil.unpack_archive(ROOT / f"tests/inputs/week-{request.param}.zip", tmp_path)
    return tmp_path


OLD_ROWS = [
    ["6510001", "ok", "1", "2", "", "10", "ดีมาก", "A1"],
    ["6510002", "typed_total", "1", "1", "-2", "7", "", ""],
    ["6510003", "regraded", "0.5", "", "", "6.5", "", ""],  # `train` no longer pays for `predict`
    [
        "6510004",
        "changed_since_marked",
        "1",
        "1.5",
        "",
        "9.5",
        "Give numbers",
        "",
    ],  # typed on a file that went
    ["6510005", "changed_since_marked", "1", "0.5", "", "8.5", "", ""],
    ["6510006", "mismatched_id", "1", "", "", "8", "See me", ""],
    ["6510007", "ok", "0", "0", "", "0", "", ""],
    ["6510008", "typed_total", "0", "", "5", "5", "", ""],  # an unreadable file
]


def old_rows(folder, source):
    with speaking("en"):
        grade(folder, source, roster_path=folder / "roster.csv")
    return [
        cells(row, "student_id status update explanation adjustment total comment seat")
        for row in rows_of(folder)
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp874"])
def test_a_released_marks_folder_opens_whole(old, encoding):
    save(old, rows_of(old), encoding)
    assert old_rows(old, old / "download.zip") == OLD_ROWS
    again = [
        [id_, "ok" if status in ("typed_total", "regraded") else status, *rest]
        for id_, status, *rest in OLD_ROWS
    ]
    assert old_rows(old, old / "download.zip") == again
    assert "Bo Kim</a></th><td>train</td><td>0</td><td>2</td>" in class_page(old)
    assert [name[:7] for name, page in pages(old).items() if "See me" in page] == ["6510006"]


def test_its_sheet_may_stay_open_through_the_upgrade(old):
    left_open = rows_of(old)
    old_rows(old, old / "download.zip")
    with zipfile.ZipFile(old / "download.zip") as download:
        again = download.read(moodle("Anan Suk", 502)) + b" "
    upgraded = old_rows(old, put(old, {moodle("Anan Suk", 502, "hw1 (1).ipynb"): again})), rows_of(old)
    save(old, left_open)
    assert (old_rows(old, old / "in"), rows_of(old)) == upgraded


def test_it_does_so_when_only_a_late_file_is_graded(old):
    late = (old / "student/hw1-en.ipynb").read_bytes().replace(b'ID = \\"', b'ID = \\"6510009')
    rows = old_rows(old, put(old, {moodle("Ing On", 509): late}))
    assert rows[:8] == [*OLD_ROWS[:2], ["6510003", "ok", "0.5", "", "", "4.5", "", ""], *OLD_ROWS[3:]]
    assert "the tie" in feedback(old, 6510003) and "second try" in class_page(old)


@pytest.mark.parametrize("first", ["status", "seat; row"])
def test_a_column_that_is_put_first_does_not_hide_the_separator(first, week, run):
    rows = run({"a.ipynb": work(A)})
    save(week, [{first: "A1"} | rows[A] | {"explanation": "2"}])
    assert run()[A]["total"] == "10"
