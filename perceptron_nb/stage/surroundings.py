"""What a stage's controls and notes say, for a saved picture."""

from collections.abc import Iterator
from typing import Any

import ipywidgets
from markupsafe import Markup

from perceptron_nb.base.notation import brief
from perceptron_nb.stage.export import Surroundings

NOTES = {"pn-note", "pn-text"}


def surroundings(stage: Any) -> Surroundings:
    shown = [widget for widget in _on_screen(stage) if widget is not stage.slider]
    notes = [
        widget for widget in shown if isinstance(widget, ipywidgets.HTML) and NOTES & {*widget._dom_classes}
    ]
    settings = filter(None, map(_setting, shown))
    return Surroundings(
        settings=Markup(" · ").join(settings),
        notes="".join(f"<div>{note.value}</div>" for note in notes),
        plain="pn-wrong" in stage._dom_classes,
    )


def _on_screen(widget: Any) -> Iterator[Any]:
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _on_screen(child)


def _setting(control: Any) -> str:
    """Nothing for a button, or for a control that has no name."""
    if not isinstance(control, ipywidgets.ValueWidget) or isinstance(control, ipywidgets.HTML):
        return ""
    name, value = getattr(control, "description", ""), control.value
    if isinstance(value, bool):
        return name if value else ""
    shown = getattr(control, "label", None) or (f"{value:g}" if isinstance(value, float) else value)
    return f"{name}: {brief(shown, 200)}" if name else ""
