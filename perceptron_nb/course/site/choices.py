"""Recording a stepper at each choice of its controls, so that they work with no Python."""

import hashlib
import math
import time
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import ipywidgets
import numpy as np

from perceptron_nb.base.messages import say
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.stage import player
from perceptron_nb.stage.controlled import Controlled
from perceptron_nb.stage.knobs import TextBox, is_selection, range_of

MOST_STEPS, LEAST_STEPS = 400, 60  # of one choice
MOST_FRAMES, MOST_CHOICES, MOST_SECONDS = 8000, 150, 90  # for one stepper; the time is for making its scenes
MOST_BYTES = 500_000  # of one choice. It is less where there are many, as a page loads up to 40 ahead


@dataclass(frozen=True)
class Knob:
    """A control, as player.js draws it."""

    title: str
    look: str  # range, menu or checkbox
    values: list[Any]
    labels: list[str]
    position: int

    def thinned(self, count: int) -> "Knob":
        """An even spread of its values, in which the one that it holds takes the place of the nearest."""
        spread = np.linspace(0, len(self.values) - 1, count).round().astype(int)
        position = int(np.abs(spread - self.position).argmin())
        spread[position] = self.position
        values, labels = ([each[i] for i in spread] for each in (self.values, self.labels))
        return replace(self, values=values, labels=labels, position=position)


def with_every_choice(stage: Controlled, most_bytes: int) -> dict[str, Any]:
    """Its `html`, the `files` that hold its other choices, and a line on what still `needs` Python."""
    whole = {name: knob for name, control in stage.controls.items() if (knob := _knob(control))}
    knobs = _within(whole, _affordable(stage, whole))
    choices = list(product(*(range(len(knob.values)) for knob in knobs.values())))
    most_steps = min(max(MOST_FRAMES // len(choices), LEAST_STEPS), MOST_STEPS)
    choice_bytes = min(20 * MOST_BYTES // len(choices), MOST_BYTES)
    names, files = {}, {}
    for choice in choices:
        if choice != tuple(knob.position for knob in knobs.values()):
            film = stage.film_with({n: knobs[n].values[at] for n, at in zip(knobs, choice, strict=True)})
            packed = player.record(film, min(stage.slider.value, film.scene.last), most_steps, choice_bytes)
            name = names[",".join(map(str, choice))] = hashlib.sha256(packed.encode()).hexdigest()[:16]
            files[f"{name}.js"] = f'document.currentScript.dataset.scene = "{packed}";'
    opening = player.record(stage.film, stage.slider.value, MOST_STEPS, most_bytes)
    drawn = [{**vars(knob), "values": None} for knob in knobs.values()]
    html = player.box(stage.film, opening, knobs=drawn, files=names)
    return {"html": html, "files": files, "needs": _needs(stage, whole, knobs)}


def _knob(control: Any) -> Knob | None:
    title = getattr(control, "description", "")
    if isinstance(control, TextBox):
        texts = list(dict.fromkeys([control.value, *control.prepared]))
        return Knob(say("site.text") if title == say("control.text") else title, "menu", texts, texts, 0)
    values, position = list(range_of(control).values), range_of(control).position
    if not values or (is_selection(control) and position < 0):
        return None
    if is_selection(control):
        look = "range" if isinstance(control, ipywidgets.SelectionSlider) else "menu"
        return Knob(title, look, values, list(control._options_labels), position)
    if position < 0:  # it was started between two notches
        values.insert(position := bisect(values, control.value), control.value)
    look = "checkbox" if isinstance(control.value, bool) else "range"
    return Knob(title, look, values, [f"{value:g}" for value in values], position)


def _affordable(stage: Controlled, knobs: dict[str, Knob]) -> int:
    """How many choices there is time for."""
    if math.prod(len(knob.values) for knob in knobs.values()) == 1:
        return 1
    began = time.perf_counter()
    stage.film_with({})
    return min(int(MOST_SECONDS / (time.perf_counter() - began)), MOST_CHOICES)


def _within(knobs: dict[str, Knob], most: int) -> dict[str, Knob]:
    """The longest controls lose values until the choices are few enough."""
    counts = {name: min(len(knob.values), max(most, 1)) for name, knob in knobs.items()}
    while math.prod(counts.values()) > max(most, 1):
        counts[max(counts, key=counts.__getitem__)] -= 1
    return {name: knob.thinned(counts[name]) for name, knob in knobs.items()}


def _needs(stage: Controlled, whole: dict[str, Knob], kept: dict[str, Knob]) -> str:
    fixed = [
        f"{getattr(control, 'description', name)} ({brief(control.value, 40)})"
        for name, control in stage.controls.items()
        if name not in whole
    ]
    thinned = [knob.title for name, knob in kept.items() if len(knob.values) < len(whole[name].values)]
    sentences = [
        say("site.controls", names=listed(fixed)) if fixed else "",
        say("site.some_values", names=listed(thinned)) if thinned else "",
        say("site.own_text") if any(isinstance(each, TextBox) for each in stage.controls.values()) else "",
    ]
    return " ".join(filter(None, sentences))
