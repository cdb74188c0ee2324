"""A key's notebook, put together from the cells of the course's own, with its numbering and its marks."""

import copy
import re
from collections.abc import Iterator
from functools import cache

from nbformat.v4 import new_code_cell, new_markdown_cell

from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import language, say
from perceptron_nb.base.notation import brief
from perceptron_nb.course import notebook
from perceptron_nb.course.launch import shipped_lessons
from perceptron_nb.course.notebook import Cell, Notebook
from perceptron_nb.homework.key import Choice, Key
from perceptron_nb.homework.sheets import EXPLANATION, POINTS, SHEETS

FIRST = next(iter(SHEETS))
ABOUT = "about"  # the key of a cell that sets out what the questions after it have in common
_TOTAL = re.compile(r"\d+ marks|คะแนนเต็ม \d+")
_HEADING = re.compile(r"## (?:\d+\.|ข้อ \d+) (.*) \(.*\)")


def handout(key: Key, packed: str = "") -> Notebook:
    """In the language in use. `packed` tells `hw.check` of any questions that the homework does not have."""
    book = copy.deepcopy(_book(FIRST, language()))
    setup = _cell(FIRST, "setup")
    arguments = f'"{key.homework}", STUDENT_ID, class_code="{key.class_code}"'
    if packed:
        arguments = f'\n    {arguments},\n    questions="{packed}",\n'
    setup.source = setup.source.partition("homework_check(")[0] + f"homework_check({arguments})"
    book.cells = [
        _keyed("title", new_markdown_cell(_opening(key))),
        setup,
        *question_cells(key),
        _cell(FIRST, "end"),
    ]
    book.metadata.pop("perceptron_nb")  # only `sync` needs these
    for place, cell in enumerate(book.cells):
        cell.update(id=f"cell-{place}", metadata={"perceptron_nb": {"key": cell.metadata.perceptron_nb.key}})
        if cell.cell_type == "code":  # stored outputs show the practice class's details
            cell.update(outputs=[], execution_count=None)
        else:  # the lessons may not be beside it
            cell.source = re.sub(r"\[([^\]]+)\]\((?!http)[^)]+\.ipynb\)", r"\1", cell.source)
    return book


def question_cells(key: Key) -> Iterator[Cell]:
    introduced = set()
    for number, choice in enumerate(key.chosen, 1):
        sheet = choice.source.partition(".")[0]
        if sheet not in introduced and (about := about_cell(choice)):
            introduced.add(sheet)
            yield about
        title, text = wording(key, choice)
        stem, source = _stem(choice.name), f"## {heading(number, title, key.points[choice.name])}\n\n{text}"
        yield _keyed(f"{stem}-text", new_markdown_cell(source))
        code = _course_code(choice) if choice.source else _own_code(key, choice.name)
        yield from (_keyed(stem + ending, new_code_cell(source)) for ending, source in code.items())


def heading(number: int, title: str, points: float) -> str:
    marks = say("hw.one_mark" if points == 1 else "hw.marks", points=points)
    return say("hw.heading", number=number, title=title, marks=marks)


def wording(key: Key, choice: Choice) -> tuple[str, str]:
    """A question's title and its text, as Markdown."""
    if not choice.source:
        own = key.own[choice.name]
        text = own.text[language()].strip()
        if not own.question:
            return say("hw.explain"), f"{text}\n\n{say('hw.write_here')}"
        return say("hw.by_hand") if own.question.by_hand else f"`{choice.name}`", text
    sheet, name = choice.source.split(".")
    first, _, text = _cell(sheet, f"{_stem(name)}-text").source.partition("\n\n")
    return _HEADING.sub(r"\1", first).replace(f"`{name}`", f"`{choice.name}`"), text


def about_cell(choice: Choice) -> Cell | None:
    sheet, _, name = choice.source.partition(".")
    keys = list(_cells(sheet, language())) if name not in ("", EXPLANATION) else []
    return _cell(sheet, ABOUT) if ABOUT in keys and keys.index(ABOUT) < keys.index(_stem(name)) else None


def is_usual(key: Key) -> bool:
    """Whether its name alone tells `hw.check` of every question."""
    return all(question.source == f"{key.homework}.{question.name}" for question in key.questions)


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
    return str(_cell(sheet, "title").source).split("\n\n")


def _course_code(choice: Choice) -> dict[str, str]:
    """A question's code cells, by how their keys end."""
    sheet, name = choice.source.split(".")
    cells = _cells(sheet, language())
    return {
        ending: re.sub(rf"\b{name}\b", choice.name, cells[_stem(name) + ending].source, count=1)
        for ending in ("-show", "", "-check")
        if _stem(name) + ending in cells
    }


def _own_code(key: Key, name: str) -> dict[str, str]:
    own, check = key.own[name], f'hw.check("{name}")'
    if not own.question:
        return _course_code(Choice(EXPLANATION, f"{FIRST}.{EXPLANATION}"))
    if own.question.by_hand:
        return {"-show": f'hw.show("{name}")', "": f"{name} = ...", "-check": check}
    return {"": f"def {name}({', '.join(own.parameters)}):\n    return ...", "-check": check}


def _keyed(key: str, cell: Cell) -> Cell:
    cell.metadata.update(perceptron_nb={"key": key})
    return cell


def _stem(name: str) -> str:
    """What the keys of a question's cells start with."""
    return "explain" if name == EXPLANATION else name.replace("_", "-")


def _cell(sheet: str, key: str) -> Cell:
    return copy.deepcopy(_cells(sheet, language())[key])


def _cells(sheet: str, code: str) -> dict[str, Cell]:
    return {cell.metadata.perceptron_nb.key: cell for cell in _book(sheet, code).cells}


@cache
def _book(sheet: str, code: str) -> Notebook:
    return notebook.read(shipped_lessons() / code / "homework" / f"{sheet}.ipynb")


def course_lines(sheet: str, code: str) -> list[str]:
    """Every line of text in one of the course's homeworks."""
    texts = (cell.source for cell in _book(sheet, code).cells if cell.cell_type != "code")
    return [line for text in texts for line in text.splitlines()]


def question_list(sheets: list[str]) -> Iterator[str]:
    """A line for each question that can be chosen: its name, its marks and its text."""
    for sheet in sheets:
        check_choice("HOMEWORK", sheet, SHEETS)
    for source, points in POINTS.items():
        sheet, name = source.split(".")
        if sheet in (sheets or SHEETS):
            text = _cell(sheet, f"{_stem(name)}-text").source.split("\n\n")[1]
            yield f"{f'{source}={points:g}':<26} {brief(re.sub('[`$*]', '', text), 90)}"
