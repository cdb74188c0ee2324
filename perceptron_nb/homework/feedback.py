"""A verdict in words, for the check cell and for the feedback page."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from perceptron_nb.homework.marking.runner import as_arguments
from perceptron_nb.homework.question import Numbers, Question, Table, agree
from perceptron_nb.homework.stand_in import as_python
from perceptron_nb.homework.verdict import Verdict
from perceptron_nb.messages import html, say
from perceptron_nb.messages.markup import table as html_table

MOST_SHOWN = 30
_PARAGRAPH = Markup("<p>{}</p>")


def explain(question: Question, verdict: Verdict, reveal: bool = False) -> Markup:
    """Until `reveal`, a hand trace's right numbers are kept back."""
    name = question.name
    if verdict.hint is None:
        parts = [html("hw.right", name=name)]
    else:
        sign = "?" if verdict.undecided else "✗"
        cause = html(verdict.hint, name=name)
        parts = [Markup("<p><b>{} <code>{}</code></b> {}</p>").format(sign, name, cause)]
    if verdict.helpers:
        parts.append(_PARAGRAPH.format(html("hw.helped", helpers=", ".join(verdict.helpers))))
    if verdict.detail:
        parts.append(Markup("<pre>{}</pre>").format(verdict.detail))
    if question.table:
        parts += _trace(question.table, verdict, reveal)
    elif verdict.arguments is not None:
        parts.append(_call(name, verdict))
    return Markup("\n").join(parts)


def _call(name: str, verdict: Verdict) -> Markup:
    arguments = as_arguments(verdict.arguments or (), int if verdict.whole else float)
    rows = {"smallest": f"{name}({', '.join(map(as_python, arguments))})"}
    for key, numbers in (("expected", verdict.expected), ("actual", verdict.actual)):
        if numbers is not None:
            rows[key] = written(numbers[0] if len(numbers) == 1 else numbers[:MOST_SHOWN])
    row = Markup(
        '<tr><th style="text-align: left">{}</th><td style="text-align: left"><code>{}</code></td></tr>'
    )
    cells = Markup().join(row.format(html(f"hw.{key}"), value) for key, value in rows.items())
    return Markup("<table>{}</table>").format(cells)


def _trace(table: Table, verdict: Verdict, reveal: bool) -> list[Markup]:
    """The student's own table, with its first wrong step marked."""
    if verdict.arguments is None or verdict.actual is None or verdict.expected is None:
        return []
    headings, width = table.rows(*verdict.arguments), len(table.columns)
    actual, expected = verdict.actual[:MOST_SHOWN], verdict.expected
    parts, marked = [], range(0)
    if len(actual) != len(expected):
        parts.append(html("hw.count", given=len(verdict.actual), wanted=len(expected)))
    place = _first_wrong(table, verdict.arguments, actual, expected)
    if place is not None and len(actual) % width == 0:
        row, column = divmod(place, width)
        by_rows = len(headings) > 1
        marked = range(row * width, (row + 1) * width) if by_rows else range(place, place + 1)
        where = say("hw.row", row=row + 1) if by_rows else table.columns[column]
        parts.append(html("hw.first_wrong", where=where))
    if table.steps and reveal:
        parts.append(html("hw.follow_on"))
    parts = [_PARAGRAPH.format(Markup(" ").join(parts)), _grid("hw.actual", table, headings, actual, marked)]
    return [*parts, _grid("hw.expected", table, headings, expected)] if reveal else parts


def _first_wrong(table: Table, case: Sequence[Any], actual: Numbers, expected: Numbers) -> int | None:
    """In the order of the working, which need not be the order of the answer."""
    steps = table.steps(expected, *as_arguments(case)) if table.steps else []
    order = [place for step in steps for place in step.places] or range(len(expected))
    return next((i for i in order if i < len(actual) and not agree([actual[i]], [expected[i]])), None)


def _grid(
    title: str, table: Table, headings: Sequence[str], numbers: Numbers, marked: range = range(0)
) -> Markup:
    cells = [
        Markup("<mark><b>{}</b></mark>").format(written(value)) if place in marked else written(value)
        for place, value in enumerate(numbers)
    ]
    width, rows = len(table.columns), []
    for k, start in enumerate(range(0, len(cells), width)):
        heading = headings[k] if k < len(headings) else "?"
        rows.append(
            [f"✗ {heading}" if marked and marked[0] // width == k else heading, *cells[start:][:width]]
        )
    return html_table([say(title), *table.columns], *rows)


def written(value: Any) -> str:
    """As Python, so that it can be pasted into a cell."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(written, value))}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else repr(value)
