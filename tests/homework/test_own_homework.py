"""Questions chosen from several homeworks, and the guide's examples of a teacher's own."""

import json
import re
import shutil

import nbformat
import numpy as np
import pytest

import perceptron_nb as pn
from perceptron_nb.base.messages import speaking
from perceptron_nb.cli import main
from perceptron_nb.homework.assign import assign
from perceptron_nb.homework.by_hand import judge_trace
from perceptron_nb.homework.choosing import new_key
from perceptron_nb.homework.handout import handout
from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.sheets import POINTS, SHEETS
from perceptron_nb.homework.trial import make_trial
from perceptron_nb.homework.verdict import Outcome
from tests.conftest import ROOT
from tests.homework.students import handed_in
from tests.homework.teacher import cells, class_page, feedback, grade, put


def examples_in(guide):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / guide).read_text("utf-8"), re.S)


@pytest.fixture
def own(tmp_path):
    """The guide's three files, as Notepad saves them."""
    files = {}
    for name, source in zip(
        ("count_near", "halving", "explanation"), examples_in("own-homework.md"), strict=True
    ):
        (path := tmp_path / f"{name}.py").write_text(source, "utf-8-sig", newline="\r\n")
        files[name] = str(path)
    return files


def text_of(content):
    return "\n".join(cell.source for cell in nbformat.reads(content.decode(), 4).cells)


def replies(content):
    """Run a notebook as its student would. Gives what each `hw` cell showed."""
    names, shown = {"__name__": "__main__"}, {}
    for cell in nbformat.reads(content.decode(), 4).cells:
        if cell.cell_type == "code" and cell.source.startswith("hw."):
            shown[cell.source] = eval(cell.source, names)
        elif cell.cell_type == "code":
            exec(cell.source, names)
    return shown


def test_both_guides_have_the_same_examples():
    assert examples_in("own-homework.md") == examples_in("own-homework.th.md")


@pytest.mark.parametrize("homework", SHEETS)
@pytest.mark.parametrize("language", ["th", "en"])
def test_with_no_choice_made_the_handout_is_the_practice_copy(homework, language):
    key = new_key(homework, [])
    with speaking(language):
        made = [cell.source.replace(key.class_code, "practice") for cell in handout(key)]
    practice = nbformat.read(ROOT / "notebooks" / language / "homework" / f"{homework}.ipynb", 4)
    assert made == [re.sub(r"\[([^\]]+)\]\(\.\./.*?\)", r"\1", cell.source) for cell in practice.cells]
    # A question must stand without its neighbours, whatever its number.
    assert not re.search(r"(?m)^[^#].*(?i:questions? \d|from here on|(?<!หัว)ข้อ ?\d)", "\n".join(made))


def test_questions_are_dropped_added_and_given_marks(tmp_path, capsys):
    words = ["train=4.5", "train_variant=0", "hw11.trace", "hw3.explanation=1"]
    assert main(["assign", "hw1", str(tmp_path), words[0], "--lang", "en", *words[1:]]) == 0
    assert "train 4.5, trace_hw11 1, explanation 1. Total: 10.5" in capsys.readouterr().out
    book = handed_in(tmp_path, language="en")
    assert re.findall("(?m)^## (.*)", text_of(book))[:-1] == [
        "1. By hand (2 marks)",
        "2. `predict` (1 mark)",
        "3. `update` (1 mark)",
        "4. `train` (4.5 marks)",
        "5. By hand (1 mark)",
        "6. Explain (1 mark)",
    ]
    assert (
        "10.5 marks" in text_of(book)
        and "the states are B" in text_of(book)
        and "1,000 times" in text_of(book)
    )
    assert "คะแนนเต็ม 10.5" in text_of(handed_in(tmp_path))
    assert [reply.hint for reply in replies(book).values()] == [None] * 8
    rows = grade(tmp_path, put(tmp_path, {"a.ipynb": book, "b.ipynb": handed_in(tmp_path, "2", blank=True)}))
    assert cells(rows["a.ipynb"], "train trace_hw11 explanation total status") == [
        "4.5",
        "1",
        "",
        "9.5",
        "ok",
    ]
    assert cells(rows["b.ipynb"], "explanation total") == [
        "0",
        "0",
    ]  # no line of the handout is taken for theirs
    assert "raise the bound" in class_page(tmp_path) and "worth 0.5" in class_page(tmp_path)


def test_a_homework_of_every_trace_with_no_written_question(tmp_path):
    assign("กลางภาค", tmp_path, [f"{name}.trace" for name in SHEETS], "สอบกลางภาค <1>")
    book = handed_in(tmp_path, explanation="")
    assert text_of(book).startswith("# สอบกลางภาค <1>") and not any(r.hint for r in replies(book).values())
    (row,) = grade(tmp_path, put(tmp_path, {"a.ipynb": book})).values()
    total = sum(POINTS[f"{name}.trace"] for name in SHEETS)
    assert (row["total"], row["status"], "explanation" in row) == (f"{total:g}", "ok", False)
    assert "สอบกลางภาค &lt;1&gt;" in feedback(tmp_path, 6510001)
    assert f",{total:g}," in (tmp_path / "out/return/marks.csv").read_text("utf-8")


def test_a_teachers_own_questions_have_hints_details_and_a_trace(own, tmp_path):
    assign("mine", week := tmp_path / "week", [own["explanation"], own["count_near"], own["halving"] + "=3"])
    assert [path.name for path in (week / "student").iterdir()] == ["mine-th.ipynb"]
    blank = handed_in(week, "1", blank=True)
    assert "X @ w" not in text_of(blank) and "def count_near(w, X, y):" in text_of(blank)
    limit = int(re.search(r"น้อยกว่า (\d)", text_of(blank))[1])
    files, shown = {}, {}
    for student, sign, slip in [("1", "<", 0), ("2", "<=", 4)]:
        numbers = repr(replies(handed_in(week, student, blank=True))['hw.show("halving")'])
        a, b, c = np.array(json.loads(numbers.removeprefix("X = ")))
        second = a / 2 + b + slip
        files[f"{student}.ipynb"] = book = handed_in(
            week,
            student,
            count_near=f"def count_near(w, X, y):\n    return np.count_nonzero(X.dot(w) * y {sign} {limit})",
            halving=f"halving = {np.array([a, second, second / 2 + c]).tolist()}",
        )
        shown[student] = (
            numbers,
            *(repr(replies(book)[f'hw.check("{n}")']) for n in ("count_near", "halving")),
        )
    assert shown["1"][0] != shown["2"][0] and all("✓" in reply for reply in shown["1"][1:])
    assert f"ค่าที่เท่ากับ {limit} พอดีไม่นับ" in shown["2"][1] and "แถวที่ 2" in shown["2"][2]
    pn.use_language("en")
    rows = grade(week, put(week, {**files, "3.ipynb": handed_in(week, "3", blank=True)}))
    assert [cells(row, "count_near halving explanation") for row in rows.values()] == [
        ["3", "3", ""],
        ["0", "2", ""],
        ["0", "0", "0"],
    ]
    assert "พอดีไม่นับ" in feedback(week, 2) and "] / 2 + [" in feedback(week, 2)
    assert f"Exactly {limit} is not" in class_page(week) and "ไม่มีเส้นตรงใดแบ่งได้" in class_page(week)


def test_rounding_on_the_way_costs_nothing(own, tmp_path):
    path = tmp_path / "halving.py"
    source = path.read_text("utf-8").replace("w / 2 + X[k]", "w * 4 / 3 + X[k] / 7")
    path.write_text(source.replace("[X[0]]", "[X[0] / 7]"), "utf-8")
    question = (key := new_key("mine", [own["halving"]])).questions[0]
    for student in map(str, range(60)):
        trial = make_trial(question, key.class_code, student)
        X, rounded, exact = np.array(trial.cases[0][0]), [np.zeros(2)], [np.zeros(2)]
        for k, x in enumerate(X):
            rounded.append((rounded[-1] * 4 / 3 + x / 7).round(2))
            exact.append(exact[-1] * 4 / 3 + x / 7 + 5 * (k == 1))
        carried, slipped = (
            judge_trace(trial, question.table, Outcome(np.round(rows[1:], 2).ravel().tolist()))
            for rows in (rounded, exact)
        )
        assert carried.right and slipped.part == (2 / 3 if X[0].any() else 1 / 2)


def test_an_own_question_may_have_a_columns_name_and_is_checked_on_many_inputs(tmp_path):
    source = (
        "TEXT = 'Halve it.'\nadjustment = lambda n: n / 2\nexample = lambda dice, size: [dice.number(0, 99)]"
    )
    (tmp_path / "adjustment.py").write_text(source, "utf-8")
    assert main(["assign", "hw1", str(tmp_path), "--question", str(tmp_path / "adjustment.py")]) == 0
    book = handed_in(tmp_path, adjustment="adjustment = lambda n: n / 2", explanation="")
    row = grade(tmp_path, put(tmp_path, {"a.ipynb": book}))["a.ipynb"]
    assert cells(row, "adjustment adjustment_ explanation total") == ["2", "", "0", "10"]
    assert "คะแนนเต็ม 12" in text_of(book)
    rare = handed_in(tmp_path, adjustment="adjustment = lambda n: n / 2 * (n % 10 != 7)")
    assert replies(rare)['hw.check("adjustment")'].hint


def test_a_released_key_and_handout_with_an_own_question(tmp_path):
    shutil.unpack_archive(ROOT / "tests/inputs/own-question-0.2.0.zip", tmp_path)
    answer = (
        "def count_wrong(w, X, y):\n    return len([t for x, t in zip(X, y) if (dot(w, x) > 0) != (t > 0)])"
    )
    book = handed_in(tmp_path, count_wrong=answer, explanation="")
    assert [reply.hint for source, reply in replies(book).items() if "count_wrong" in source] == [None]
    (row,) = grade(tmp_path, put(tmp_path, {"a.ipynb": book})).values()
    assert cells(row, "count_wrong explanation total status") == ["3", "0", "11", "ok"]


def test_a_format_2_key(week):
    stored = json.loads((week / "key.json").read_bytes())
    del stored["chosen"], stored["title"]
    (week / "old.json").write_text(
        json.dumps({**stored, "format": 2, "question_points": {"train": 3}}), "utf-8"
    )
    old, new = read_key(week / "old.json"), read_key(week / "key.json")
    assert (
        old.points == {"train": 3, "explanation": 2}
        and old.trials["train"].cases == new.trials["train"].cases
    )


@pytest.mark.parametrize(
    ("homework", "words", "cause"),
    [
        ("hw99", [], "'hw13'"),
        ("my test", ["hw1.trace"], "no spaces"),
        ("../up", ["hw1.trace"], "no spaces"),
        ("hw1", ["trian=3"], "hw1.train,"),
        ("mine", ["trace"], "hw2.trace"),
        ("hw1", ["train=many"], "must be a number"),
        ("hw1", ["train=-1"], "must be a number"),
        ("mine", ["hw1.trace=0"], "No question"),
        ("mine", ["hw1.explanation", "hw2.explanation"], "only one written"),
        ("hw1", ["absent.py"], "absent.py"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_named_and_nothing_is_written(homework, words, cause, tmp_path):
    with pytest.raises(pn.InputError, match=re.escape(cause)):
        assign(homework, tmp_path / "week", words)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("count_near", "def example", "def examples", "has no example"),
        ("count_near", "<= limit", "< limit", "right on every input"),
        ("count_near", "X @ w) < limit", "X @ v) < limit", "NameError"),
        ("count_near", '"th": "คืน', '"thai": "คืน', "language in common"),
        ("halving", '"w[1]"]', '"w[1]", "a", "b"]', "do not fill whole rows"),
        ("halving", "rows = [X[0]]", "rows = [X[1]]", "NEXT_ROW does not give"),
        ("explanation", "POINTS = 3", "POINTS = 0", "must be a number"),
    ],
)
def test_a_fault_in_a_teachers_file_is_named(name, old, new, cause, own, tmp_path):
    path = tmp_path / f"{name}.py"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(pn.InputError, match=cause):
        assign("mine", tmp_path / "week", list(own.values()))


def test_a_damaged_line_in_the_handout_is_named():
    with pytest.raises(pn.InputError, match="Copy that cell again"):
        pn.homework_check("mine", "1", "abc", questions="/Td6WFoAAATm1rRG")


def test_the_questions_are_listed(capsys):
    assert main(["questions", "--lang", "en"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split("=")[0] for line in lines] == list(POINTS) and "Return the prediction" in lines[1]
