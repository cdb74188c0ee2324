"""The controls of a stepper's parameters, and the values that each can take."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import ipywidgets
import numpy as np

from perceptron_nb.base.messages import InputError, catalogue, say

MOST_CHOICES = 100_000
MOST_NOTCHES = 1001  # of a slider that holds a number: with more, its values are not listed
NUMBERS = ipywidgets.IntSlider, ipywidgets.FloatSlider, ipywidgets.FloatLogSlider, ipywidgets.BoundedIntText


class TextBox(ipywidgets.Textarea):
    """It grows with its text."""

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__(texts[0], rows=2, _dom_classes=["pn-typing"])
        self.prepared = list(dict.fromkeys(texts))


def text_box(text: str, *prepared: str) -> TextBox:
    """A control for `stepper`: a text to edit, with a menu of other texts. The website offers just these.

    >>> box = text_box("good", "bad", "not bad")
    >>> box.value, box.prepared
    ('good', ['good', 'bad', 'not bad'])
    >>> box.close()
    """
    if not all(isinstance(each, str) for each in (text, *prepared)):
        raise InputError("input.text_box")
    return TextBox([text, *prepared])


class Range(NamedTuple):
    """A control's values. It has none if anything can be typed in."""

    values: Sequence[Any] = ()
    position: int = -1  # of the value that it holds, if that is one of them


def is_selection(control: Any) -> bool:
    return isinstance(getattr(control, "index", ()), int | None)


def range_of(control: Any) -> Range:
    if is_selection(control):
        return Range(control._options_values, -1 if control.index is None else control.index)
    if isinstance(control.value, bool):
        return Range([False, True], int(control.value))
    if not isinstance(control, NUMBERS) or control.max - control.min >= MOST_NOTCHES * (control.step or 0):
        return Range()
    notches = np.arange(math.floor((control.max - control.min) / control.step + 1e-9) + 1)
    values = control.min + control.step * notches
    is_log = isinstance(control, ipywidgets.FloatLogSlider)
    values = control.base**values if is_log else values.round(12)
    (held,) = np.nonzero(np.isclose(control.value, values, rtol=1e-9, atol=1e-15))
    return Range(values.tolist(), int(held[0]) if len(held) else -1)


def offer(name: str, given: Any) -> Any:
    """What was given for a parameter, checked: a text, a control, or a list of choices."""
    if isinstance(given, str | ipywidgets.ValueWidget):
        return given
    choices = list(islice(given, MOST_CHOICES + 1)) if isinstance(given, Iterable) else []
    if not choices:
        raise InputError("input.control", name=name)
    if len(choices) > MOST_CHOICES:
        raise InputError("input.too_many", name=name, most=MOST_CHOICES)
    return choices


def first_value(offered: Any) -> Any:
    if isinstance(offered, ipywidgets.ValueWidget):
        return offered.value
    return offered if isinstance(offered, str) else offered[0]


def control_for(name: str, offered: Any) -> Any:
    """It is labelled with its name. The lessons' own names are translated."""
    if isinstance(offered, list):
        offered = ipywidgets.SelectionSlider(options=[(str(choice), choice) for choice in offered])
    control = TextBox([offered]) if isinstance(offered, str) else offered
    if not getattr(control, "description", True):
        control.description = say(f"control.{name}") if name in catalogue("control") else name
    return control.add_class("pn-whole") if is_selection(control) else control
