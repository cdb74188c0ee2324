"""Running a lesson with its folded answers filled in, since a reader of the site cannot fill them in.

A `python` block in a fold answers the code cell above. It stands for the whole cell if it ends in an
expression, and otherwise for the definitions of the same names.
"""

import ast
import re

import nbformat

from perceptron_nb.course.notebook import Cell, Notebook

PLACE = "<!-- what the answer shows -->"
BLANK = "skip-execution"  # the tag of a cell that is left for the student to write; nbclient passes it over
_FOLD = re.compile(r"<details>(?:(?!</details>).)*?```python\n(.*?)```.*?(?=</details>)", re.S)


def answered(cell: str, answer: str) -> str | None:
    """The cell's code with the answer in it, or None if that is no answer to it."""
    try:
        statements, given = ast.parse(cell).body, ast.parse(answer).body
    except SyntaxError:
        return None
    if given and isinstance(given[-1], ast.Expr):
        return answer
    new = {_defined(statement): _text(answer, statement) for statement in given}
    if not new or None in new or not new.keys() <= set(map(_defined, statements)):
        return None
    return "\n".join(new.pop(_defined(statement), _text(cell, statement)) for statement in statements)


def add_answers(book: Notebook) -> None:
    """After each fold that answers an exercise, put a code cell to run."""
    cells, exercise = [], None
    for cell in book.cells:
        cells.append(cell)
        if cell.cell_type == "code":
            exercise = cell
        elif (
            exercise and (fold := _FOLD.search(cell.source)) and (code := answered(exercise.source, fold[1]))
        ):
            inside = re.sub(r"(?s)```\s*```text\n.*?```", "```", fold[0], count=1)  # it is shown afresh
            cell.source = cell.source.replace(fold[0], f"{inside}\n\n{PLACE}\n\n", 1)
            cells.append(nbformat.v4.new_code_cell(code, metadata={"answer": True}))
            if _has_a_blank(exercise):
                exercise.metadata.tags, exercise.outputs = [BLANK], []
            exercise = None
    book.cells = cells


def fold_answers(book: Notebook) -> None:
    """Once they have run, give those cells' outputs to their folds."""
    for before, cell in zip(book.cells, book.cells[1:], strict=False):
        if cell.metadata.get("answer"):
            before.metadata.shows = cell.outputs
    book.cells = [cell for cell in book.cells if not cell.metadata.get("answer")]


def _defined(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.Assign):
        return ast.unparse(statement.targets[0])
    return getattr(statement, "name", None)


def _text(source: str, statement: ast.stmt) -> str:
    has_decorators = getattr(statement, "decorator_list", None)  # which its own lines would leave out
    return ast.unparse(statement) if has_decorators else ast.get_source_segment(source, statement) or ""


def _has_a_blank(cell: Cell) -> bool:
    return any(getattr(node, "value", None) is ... for node in ast.walk(ast.parse(cell.source)))
