"""A quiz on paper, and the working that its answer sheet shows."""

import json
import math
import re

import numpy as np
import pytest
from markupsafe import Markup

from perceptron_nb.cli import main
from perceptron_nb.homework.marking.runner import as_arguments
from perceptron_nb.homework.sheets import SHEETS
from perceptron_nb.homework.trial import make_trial
from tests.homework.lms import Moodle, Person, as_csv

SUM = re.compile(r"(?:[-+\d.()*/, ]|sqrt|min|max)+")


def as_python(text):
    return text.translate(str.maketrans({"−": "-", "×": "*", "√": "sqrt", "²": "**2"}))


@pytest.mark.parametrize("homework", SHEETS)
def test_the_workings_arithmetic_is_right_and_reaches_the_answer(homework):
    question, sums = SHEETS[homework][0], 0
    for student in range(25):
        trial = make_trial(question, "practice", str(student))
        text = as_python("\n".join(question.table.working(*as_arguments(trial.cases[0]))))
        for chain in re.split(r"\n|,?  | [✓✗]", text):
            values = [
                eval(part, {"sqrt": math.sqrt}) for part in chain.split(" = ")[1:] if SUM.fullmatch(part)
            ]
            assert all(np.allclose(value, values[0], rtol=1e-4, atol=1e-4) for value in values), chain
            sums += len(values) > 1
        written = np.array(re.findall(r"-?\d+(?:\.\d+)?", text), dtype=float)
        assert all(np.isclose(written, right, atol=1e-4).any() for right in trial.expected[0]), text
    assert sums or homework in ("hw5", "hw6")  # which count, and add vectors


def quiz(folder, *words, students=3):
    names = "\n".join(f"661000000{i},<b>นักศึกษา {i}" for i in range(students))
    (folder / "class.csv").write_text(f"student_id,name\n{names}", "utf-8")
    status = main(["quiz", words[0], str(folder / "quiz"), *words[1:], "--roster", str(folder / "class.csv")])
    return status or [(folder / "quiz" / name).read_text("utf-8") for name in ("quiz.html", "answers.html")]


def numbers_in(page):
    return re.findall(r"X = (.*?)</code>, <code>y = (.*?)</code>", page)


def test_each_student_has_their_own_numbers_and_the_answers_are_for_those(tmp_path):
    papers, answers = quiz(tmp_path, "hw1", "--lang", "en")
    assert papers.count('class="paper"') == 5 == len({*numbers_in(papers)}) and "&lt;b&gt;นักศึกษา 2" in papers
    assert numbers_in(papers) == numbers_in(answers) and "w·x =" not in papers and "such as" not in papers
    for (X, y), answer in zip(numbers_in(papers), answers.split("<h3>")[1:], strict=True):
        w, rows = np.zeros(2, dtype=int), []
        for x, label in zip(np.array(json.loads(X)), json.loads(y), strict=True):
            w = w + label * x * ((w @ x > 0) != (label > 0))
            rows += map(str, w)
        assert re.findall("<td>(.*?)</td>", answer) == rows
        assert "w + x" in answer and "w − x" in answer and "[0, 0]" not in X
    assert len({answer.count("✗") for answer in answers.split("<h3>")[1:]}) == 1 and "exactly 0" in papers


def test_an_lms_sheet_with_no_ids_still_names_its_papers(tmp_path):
    lms = Moodle({1: Person("Ann Lee", ""), 2: Person("Bo Chan", "")}, "de")
    (tmp_path / "sheet.csv").write_bytes(as_csv(lms.rows()))
    assert main(["quiz", "hw1", str(tmp_path), "--roster", str(tmp_path / "sheet.csv"), "--spare", "0"]) == 0
    assert re.findall("<b>(.*?)</b> ·", (tmp_path / "quiz.html").read_text("utf-8")) == ["Ann Lee", "Bo Chan"]


def test_a_reprint_keeps_everyones_numbers_and_another_folder_draws_anew(tmp_path, capsys):
    first = numbers_in(quiz(tmp_path, "hw1")[0])
    assert numbers_in(quiz(tmp_path, "hw1", students=4)[0])[:3] == first[:3]
    assert quiz(tmp_path, "hw2") == 1 and "already exists" in capsys.readouterr().err
    (other := tmp_path / "other").mkdir()
    assert numbers_in(quiz(other, "hw1")[0]) != first


@pytest.mark.parametrize("language", ["th", "en"])
def test_every_trace_prints(language, tmp_path):
    papers, answers = quiz(
        tmp_path, "all", *(f"{name}.trace" for name in SHEETS), "--lang", language, students=1
    )
    text = Markup(papers.partition("</style>")[2]).striptags()
    assert not re.search(r"[$`]|such as|เช่น \[", text) and answers.count("<pre>") == 3 * len(SHEETS)


def test_a_function_cannot_go_on_paper(tmp_path, capsys):
    assert quiz(tmp_path, "hw1", "train") == 1 and "These are not: train" in capsys.readouterr().err
