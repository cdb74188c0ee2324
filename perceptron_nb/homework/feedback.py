"""A verdict in words, for the check cell and for the feedback page."""

from collections.abc import Collection, Sequence
from typing import Any

from markupsafe import Markup, escape

from perceptron_nb.base.markup import table as html_table
from perceptron_nb.base.messages import html, language, say
from perceptron_nb.base.question import Numbers, Question, Table, TraceStep, Words, agree
from perceptron_nb.homework.by_hand import judged_steps
from perceptron_nb.homework.marking.runner import as_arguments
from perceptron_nb.homework.stand_in import as_python
from perceptron_nb.homework.trial import Trial
from perceptron_nb.homework.verdict import Verdict

MOST_SHOWN = 30
_PARAGRAPH = Markup("<p>{}</p>")
_MARKED = Markup("<mark><b>{}</b></mark>")


def explain(question: Question, verdict: Verdict, reveal: bool = False) -> Markup:
    """Until `reveal`, a hand trace's right numbers are kept back."""
    name = question.name
    if verdict.hint is None:
        parts = [html("hw.right", name=name)]
    else:
        sign = "?" if verdict.undecided else "✗"
        cause = hint_of(question, verdict.hint)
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


def hint_of(question: Question, hint: str) -> Markup:
    if hint in question.own_hints:
        return escape(own_words(question.own_hints[hint]))
    return html(hint, name=question.name)


def own_words(words: Words) -> str:
    """In the language in use, if the teacher wrote it in that."""
    return words.get(language()) or next(iter(words.values()))


def own_numbers(trial: Trial, parameters: Sequence[str] = ()) -> Markup:
    """What a question takes from the student's ID, or from the class. A teacher's own names its arguments."""
    question = trial.question
    numbers = list(map(written, trial.cases[0])) if question.by_hand else []
    if not question.source:
        pairs = zip(parameters, numbers, strict=False)
        return Markup(", ").join(Markup("<code>{} = {}</code>").format(*pair) for pair in pairs)
    sheet, name = question.source.split(".")
    return html(f"hw.{sheet}_{name}", **trial.details, **dict(zip("abcde", numbers, strict=False)))


def working(table: Table, case: Sequence[Any]) -> Markup:
    lines = list(table.working(*as_arguments(case)))
    return Markup("<pre>{}</pre>").format("\n".join(map(str, lines))) if lines else Markup()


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
    """The student's own table, with its first wrong step marked, or once it is graded, every one."""
    if verdict.arguments is None or verdict.actual is None or verdict.expected is None:
        return []
    headings, width = table.rows(*verdict.arguments), len(table.columns)
    actual, expected = verdict.actual[:MOST_SHOWN], verdict.expected
    steps = judged_steps(table, verdict.arguments, actual, expected)
    wrong = [step for step, right in steps if not right and step.places[0] < len(actual)]

    def where(step: TraceStep) -> str:
        columns = ", ".join(table.columns[place % width] for place in step.places)
        return say("hw.row", row=step.places[0] // width + 1) if headings[0] else columns

    sentences = []
    if len(actual) != len(expected):
        sentences.append(html("hw.count", given=len(verdict.actual), wanted=len(expected)))
    if wrong:
        sentences.append(html("hw.first_wrong", where=where(wrong[0])))
    if wrong and table.steps and reveal:
        sentences.append(html("hw.follow_on"))
        for step in wrong:
            if not agree(step.right, [expected[place] for place in step.places], table.within):
                sentences.append(html("hw.from_yours", where=where(step), numbers=written(step.right)))
    marked = {place for step in (wrong if reveal else wrong[:1]) for place in step.places}
    parts = [
        _PARAGRAPH.format(Markup(" ").join(sentences)),
        grid("hw.yours", table, headings, actual, marked),
    ]
    if reveal:
        parts += [grid("hw.expected", table, headings, expected), working(table, verdict.arguments)]
    return parts


def grid(
    title: str, table: Table, headings: Sequence[str], numbers: Numbers, marked: Collection[int] = ()
) -> Markup:
    width, rows = len(table.columns), []
    for start in range(0, len(numbers), width):
        places = range(start, min(start + width, len(numbers)))
        heading = headings[start // width] if start // width < len(headings) else "?"
        cells = [_MARKED.format(written(numbers[i])) if i in marked else written(numbers[i]) for i in places]
        rows.append([f"✗ {heading}" if any(i in marked for i in places) else heading, *cells])
    return html_table([say(title), *table.columns], *rows)


def written(value: Any) -> str:
    """As Python, so that it can be pasted into a cell."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(written, value))}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else repr(value)
