"""The code that a lesson prints in its text, run as a student would run it.

A `python` block in a fold answers the code cell above, as on the site. A `text` block after any `python`
block is its output.
"""

import ast
import contextlib
import io
import re

import nbformat
import pytest

import perceptron_nb as pn
from perceptron_nb.course.site.answers import answered
from tests.conftest import FULL
from tests.lessons import FOLDER
from tests.watcher.judging import judged

LESSONS = [path.stem for path in sorted(FOLDER.glob("en/[0-9]*.ipynb"))][1:]
BLOCKS = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.S)
CHECKS = re.compile(r"pn\.(check|watch)\(")


@pytest.fixture
def outcomes(monkeypatch):
    """Whether each check has passed. No picture is drawn, as nbval does that."""
    found, check = [], pn.check

    def checking(*arguments, **options):
        found.append((result := check(*arguments, **options)).passed)
        return result

    def watching(*arguments, **options):
        found.append(judged(*arguments, **options).kind == "right")

    for name, function in {"check": checking, "watch": watching}.items():
        monkeypatch.setattr(pn, name, function)
    for name in ("stepper", "plot", "playground", "mistake_game", "be_the_perceptron"):
        monkeypatch.setattr(pn, name, lambda *arguments, **options: None)
    return found


def output_of(statements, names):
    """What a cell of these statements shows."""
    with contextlib.redirect_stdout(shown := io.StringIO()):
        for statement in statements:
            if statement is statements[-1] and isinstance(statement, ast.Expr):
                if (
                    value := eval(compile(ast.Expression(statement.value), "<cell>", "eval"), names)
                ) is not None:
                    print(repr(value))
            else:
                exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    return shown.getvalue()


def read(language, lesson):
    return nbformat.read(FOLDER / language / f"{lesson}.ipynb", 4).cells


def blocks(language, lesson):
    return [block for cell in read(language, lesson) for block in BLOCKS.finditer(cell.source)]


def languages_of(lesson):
    """The languages share their code, so English is run again only if it prints something else."""
    thai, english = ([block[0] for block in blocks(language, lesson)] for language in ("th", "en"))
    return ["th", "en"] if FULL or thai != english else ["th"]


@pytest.mark.parametrize(
    ("lesson", "language"), [(lesson, language) for lesson in LESSONS for language in languages_of(lesson)]
)
def test_each_answer_passes_its_check_and_prints_what_the_text_says(lesson, language, outcomes):
    names, latest, unanswered, answers = {}, "", False, 0
    for cell in read(language, lesson):
        if cell.cell_type == "code":
            assert not unanswered, f"no fold answers {latest}"
            outcomes.clear()
            output_of(ast.parse(latest := cell.source).body, names)
            unanswered = not all(outcomes)
            continue
        for block in BLOCKS.finditer(cell.source):
            before, statements = cell.source[: block.start()], ast.parse(block[1]).body
            if before.count("<details>") > before.count("</details>"):
                assert unanswered, f"the check passes even without {block[1]}"
                outcomes.clear()
                shown = output_of(ast.parse(answered(latest, block[1])).body, names)
                assert outcomes and all(outcomes), (block[1], shown)
                unanswered, answers = False, answers + 1
            else:
                shown = output_of(statements, names)
            assert block[2] is None or shown == block[2]
    assert answers >= 3 and not unanswered


@pytest.mark.parametrize("lesson", LESSONS)
def test_both_languages_print_the_same_code(lesson):
    thai, english = ([block[1] for block in blocks(language, lesson)] for language in ("th", "en"))
    assert thai == english


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_exercise_that_runs_code_checks_itself(lesson):
    """A board or a stepper shows its own outcome."""
    cells = read("en", lesson)
    first = next(i for i, cell in enumerate(cells) if "## Exercises" in cell.source)
    for cell in (cell for cell in cells[first:] if cell.cell_type == "code"):
        assert CHECKS.search(cell.source) or re.match(r"pn\.(playground|stepper)\(", cell.source), cell.source
