"""A key's notebook, put together from the cells of the course's own, with its numbering and its marks."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache

from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.ipynb import Cell
from perceptron_nb.base.messages import language, say
from perceptron_nb.base.notation import brief
from perceptron_nb.course.contents import shipped_lessons
from perceptron_nb.homework.key import Choice, Key
from perceptron_nb.homework.sheets import EXPLANATION, POINTS, SHEETS

FIRST = next(iter(SHEETS))
ABOUT = "about"  # the key of a cell that sets out what the questions after it have in common
_TOTAL = re.compile(r"\d+ marks|คะแนนเต็ม \d+")
_HEADING = re.compile(r"## (?:\d+\.|ข้อ \d+) (.*) \(.*\)")
_LESSON_LINK = re.compile(r"\[([^\]]+)\]\((?!http)[^)]+\.ipynb\)")


def handout(key: Key, packed: str = "") -> list[Cell]:
    """In the language in use. `packed` tells `hw.check` of any questions that its name would not."""
    arguments = f'"{key.homework}", STUDENT_ID, class_code="{key.class_code}"'
    if packed:
        arguments = f'\n    {arguments},\n    questions="{packed}",\n'
    setup = _sources(FIRST)["setup"].partition("homework_check(")[0] + f"homework_check({arguments})"
    end = _text("end", _sources(FIRST)["end"])
    return [_text("title", _opening(key)), _code("setup", setup), *_questions(key), end]


def is_usual(key: Key) -> bool:
    """Whether its name alone tells `hw.check` of every question."""
    own_sheet = (question.source == f"{key.homework}.{question.name}" for question in key.questions)
    return key.homework in SHEETS and all(own_sheet)


def heading(number: int, title: str, points: float) -> str:
    marks = say("hw.one_mark" if points == 1 else "hw.marks", points=points)
    return "## " + say("hw.heading", number=number, title=title, marks=marks)


def wording(key: Key, choice: Choice) -> tuple[str, str]:
    """A question's title and its text, as Markdown."""
    if not choice.source:
        own = key.own[choice.name]
        text = own.text[language()].strip()
        if not own.question:
            return say("hw.explain"), f"{text}\n\n{say('hw.write_here')}"
        if not (table := own.question.table):
            return f"`{choice.name}`", text
        how = say("hw.how_to_write", columns=", ".join(table.columns))
        return say("hw.by_hand"), f"{text}\n\n{how} {say('hw.by_steps' if table.steps else 'hw.as_a_whole')}"
    sheet, name = choice.source.split(".")
    first, _, text = _sources(sheet)[f"{_stem(name)}-text"].partition("\n\n")
    return _HEADING.sub(r"\1", first).replace(f"`{name}`", f"`{choice.name}`"), text


def about(choice: Choice) -> str:
    """What its homework says once for several questions, if this is one of those."""
    sheet, _, name = choice.source.partition(".")
    keys = list(_sources(sheet)) if name not in ("", EXPLANATION) else []
    return _sources(sheet)[ABOUT] if ABOUT in keys and keys.index(ABOUT) < keys.index(_stem(name)) else ""


def course_rule(choice: Choice) -> str:
    """The perceptron's rule, if its homework's opening states it."""
    rules = _opening_parts(choice.source.partition(".")[0])[2].splitlines() if choice.source else []
    return next((rule.removeprefix("- ") for rule in rules if "$w = 0$" in rule), "")


def course_lines(sheet: str) -> list[str]:
    """Every line of text in one of the course's homeworks."""
    texts = (cell.source for cell in _cells(sheet, language()).values() if not cell.is_code)
    return [line for text in texts for line in text.splitlines()]


def question_list(sheets: Sequence[str]) -> Iterator[str]:
    """A line for each question that can be chosen: its name, its marks and its text."""
    for sheet in sheets:
        check_choice("HOMEWORK", sheet, SHEETS)
    for source, points in POINTS.items():
        sheet, name = source.split(".")
        if sheet in (sheets or SHEETS):
            text = _sources(sheet)[f"{_stem(name)}-text"].split("\n\n")[1]
            word = f"{source}={points:g}"
            yield f"{word:<26} {brief(re.sub('[`$*]', '', text), 90)}"


def _opening(key: Key) -> str:
    """The first cell has a title, a line with the lessons and the total, a list of rules, and a warning."""
    sheets = [*dict.fromkeys(choice.source.partition(".")[0] for choice in key.chosen if choice.source)]
    title, line, _rules, *warning = _opening_parts(key.homework if key.homework in SHEETS else FIRST)
    if key.title or key.homework not in SHEETS:
        title = f"# {key.title or key.homework}"
    lessons, after = _TOTAL.split(line, maxsplit=1)
    lessons = lessons if sheets == [key.homework] else ""
    total = say("hw.total", points=round(sum(key.points.values()), 6))
    rules = (rule for sheet in sheets or [FIRST] for rule in _opening_parts(sheet)[2].splitlines())
    return "\n\n".join([title, lessons + total + after, "\n".join(dict.fromkeys(rules)), *warning])


def _opening_parts(sheet: str) -> list[str]:
    return _sources(sheet)["title"].split("\n\n")


def _questions(key: Key) -> Iterator[Cell]:
    said = {""}
    for number, choice in enumerate(key.chosen, 1):
        if (common := about(choice)) not in said:
            said.add(common)
            yield _text(ABOUT, common)
        stem, (title, text) = _stem(choice.name), wording(key, choice)
        yield _text(f"{stem}-text", f"{heading(number, title, key.points[choice.name])}\n\n{text}")
        code = _course_code(choice) if choice.source else _own_code(key, choice.name)
        yield from (_code(stem + ending, source) for ending, source in code.items())


def _course_code(choice: Choice) -> dict[str, str]:
    """A question's code cells, by how their keys end."""
    sheet, name = choice.source.split(".")
    return {
        ending: re.sub(rf"\b{name}\b", choice.name, _sources(sheet)[_stem(name) + ending], count=1)
        for ending in ("-show", "", "-check")
        if _stem(name) + ending in _sources(sheet)
    }


def _own_code(key: Key, name: str) -> dict[str, str]:
    own, check = key.own[name], f'hw.check("{name}")'
    if not own.question:
        return _course_code(Choice(EXPLANATION, f"{FIRST}.{EXPLANATION}"))
    if own.question.by_hand:
        return {"-show": f'hw.show("{name}")', "": f"{name} = ...", "-check": check}
    return {"": f"def {name}({', '.join(own.parameters)}):\n    return ...", "-check": check}


def _stem(name: str) -> str:
    """What the keys of a question's cells start with."""
    return "explain" if name == EXPLANATION else name.replace("_", "-")


def _text(key: str, source: str) -> Cell:
    """Without links to the lessons, which may not be beside it."""
    return Cell(False, _LESSON_LINK.sub(r"\1", source), {"perceptron_nb": {"key": key}})


def _code(key: str, source: str) -> Cell:
    return Cell(True, source, {"perceptron_nb": {"key": key}})


def _sources(sheet: str) -> dict[str, str]:
    return {key: cell.source for key, cell in _cells(sheet, language()).items()}


@cache
def _cells(sheet: str, code: str) -> dict[str, Cell]:
    book = json.loads((shipped_lessons() / code / "homework" / f"{sheet}.ipynb").read_bytes())
    return {
        cell["metadata"]["perceptron_nb"]["key"]: Cell(cell["cell_type"] == "code", "".join(cell["source"]))
        for cell in book["cells"]
    }
