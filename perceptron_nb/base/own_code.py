"""Reading a student's function: what it calls, and what is still blank."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType
from typing import Any

from perceptron_nb.base.attempt import Line


def functions_reached(answer: Any) -> list[Any]:
    """An answer, with the notebook's and the library's functions that it names, and that they name."""
    found = [answer] if inspect.isfunction(answer) else []
    for function in found:  # it grows as it goes
        for name in names_in(function.__code__):
            value = function.__globals__.get(name)
            if inspect.isfunction(value) and value not in found:
                own = value.__globals__ is function.__globals__
                found += [value] if own or "perceptron_nb" in str(value.__module__) else []
    return found


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)


def packages_used(answer: Any) -> set[str]:
    """Those that its own functions import, or take something from."""
    packages = set()
    for function in functions_reached(answer):
        for name in names_in(function.__code__):
            value = function.__globals__.get(name)
            home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
            if isinstance(home, str) and home != function.__globals__.get("__name__"):
                packages.add(home)
        packages.update(_imported_in(function.__code__))
    return {package.partition(".")[0] for package in packages}


def _imported_in(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _imported_in(inner)


def first_blank(answer: Any) -> Line | None:
    """The first `...` that stands for missing code, in the function or in the student's own helpers."""
    for function in functions_reached(answer):
        if function.__globals__ is answer.__globals__ and (number := _blank_line(function)):
            return Line(function.__code__, number)
    return None


def _blank_line(function: Any) -> int | None:
    try:
        lines, first = inspect.getsourcelines(function)
        nodes = list(ast.walk(ast.parse(textwrap.dedent("".join(lines)))))
    except (OSError, SyntaxError):  # it has no source, or is a lambda inside a longer statement
        return None
    indexes = {part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node.slice)}
    blanks = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
    return min((first + node.lineno - 1 for node in blanks if node not in indexes), default=None)
