"""A verdict in words, for the check cell and for the feedback page."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from perceptron_nb.homework.question import Verdict
from perceptron_nb.messages import html


def explain(name: str, verdict: Verdict, by_hand: bool = False) -> Markup:
    if verdict.hint is None:
        return html("hw.right", name=name)
    parts = [Markup("<p><b>✗ <code>{}</code></b> {}</p>").format(name, html(verdict.hint, name=name))]
    if verdict.detail:
        parts.append(Markup("<pre>{}</pre>").format(verdict.detail))
    rows = {}
    if verdict.arguments is not None and not by_hand:
        rows["smallest"] = f"{name}({', '.join(map(written, verdict.arguments))})"
    for key, numbers in (("expected", verdict.expected), ("actual", verdict.actual)):
        if numbers is not None:
            rows[key] = written(numbers[0] if len(numbers) == 1 else numbers[:30])
    row = Markup(
        '<tr><th style="text-align: left">{}</th><td style="text-align: left"><code>{}</code></td></tr>'
    )
    if rows:
        cells = Markup().join(row.format(html(f"hw.{key}"), value) for key, value in rows.items())
        parts.append(Markup("<table>{}</table>").format(cells))
    return Markup("\n").join(parts)


def written(value: Any) -> str:
    """As Python, so that it can be pasted into a cell."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(written, value))}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else repr(value)
