"""`pn.stepper`: a stepper whose scene is made anew from the values of its controls."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, runtime_checkable

import ipywidgets
from IPython.core.getipython import get_ipython
from markupsafe import Markup, escape

from perceptron_nb.base.messages import InputError, html, say, speaking
from perceptron_nb.base.notation import brief
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.knobs import TextBox, control_for, first_value, is_selection, offer, range_of
from perceptron_nb.stage.rerun import resume_work
from perceptron_nb.stage.scene import Scene
from perceptron_nb.stage.stepper import Stepper
from perceptron_nb.stage.stream import Wish
from perceptron_nb.stage.widget import describe, frame_or_apology, row

MOST_FILMS = 60
RANGE_TRAITS = ["options", "min", "max", "step"]


@runtime_checkable
class HasScene(Protocol):
    """A run, or any other result that names its own picture."""

    def scene(self) -> Scene: ...


class Failure(Scene):
    """In place of a scene that could not be made."""

    def __init__(self, error: Exception, like: Scene) -> None:
        self.panels = like.panels
        is_ours = isinstance(error, InputError)
        self.message = escape(error) if is_ours else html("stage.control_failed", error=describe(error))

    def still(self, ax: Any) -> None:
        for panel in ax if isinstance(ax, list) else [ax]:
            panel.axis((0, 1, 0, 1))
            panel.set_axis_off()

    def caption(self, k: int) -> str:
        return Markup('<p class="pn-problem">{}</p>').format(self.message)


class Controlled(Stepper):
    """A choice, such as "2,0", is the position of each control; −1 stands for whatever that one holds.

    The browser asks for the choices near the one in use, and swaps them in itself. Any other change, such as
    typing, or one made from Python, sends it a new scene, and all that was drawn ahead is dropped.
    """

    def __init__(self, make: Callable[..., Scene], offered: dict[str, Any], start: int) -> None:
        self._make, self._shell, began = make, get_ipython(), time.perf_counter()
        scene = make(**{name: first_value(each) for name, each in offered.items()})
        self._seconds = time.perf_counter() - began  # that the latest scene took to make
        super().__init__(scene, scene.last if start == -1 else start)
        self.controls = {name: control_for(name, each) for name, each in offered.items()}
        self._knobs = list(self.controls.values())
        self._choice = self._held_choice()
        self._films = {self._choice: self._film}
        self._staged |= self.extras(self._film)
        for knob in self._knobs:
            knob.add_class(f"pn-knob-{knob.model_id}")
            if range_of(knob).values:
                knob.add_class("pn-ahead")
            knob.observe(self.guarded(self._moved), "index" if is_selection(knob) else "value")
            knob.observe(self.guarded(self._remake), RANGE_TRAITS)
        texts = {name: knob for name, knob in self.controls.items() if isinstance(knob, ipywidgets.Textarea)}
        self._given_texts = {name: box.value for name, box in texts.items()}
        self.note.value = escape(scene.advice())
        self.transport.add_class("pn-steps")
        controls = [part for knob in self._knobs for part in (knob, *self._menus(knob))]
        settings = [row(*controls), self.problem] if controls else []
        self.arrange(above=[*settings, self.transport], below=[self.note])

    @property
    def film(self) -> Film:
        return self._film_of(self._choice)

    def film_with(self, values: dict[str, Any]) -> Film:
        """The scene for these values of some controls. If it cannot be made, the picture says why."""
        with speaking(self.language):
            try:
                return self._filmed(values)
            except Exception as error:
                return Film(Failure(error, like=self._film.scene))

    def grant(self, wish: Wish) -> dict[str, Any]:
        film = self._film_of(wish.choice)
        if not wish.whole:
            return {"frame": frame_or_apology(film, wish.k)}
        last = int(film.scene.last)
        steps = dict.fromkeys([last if wish.k < 0 else min(wish.k, last), last])
        opening = film.opening([frame_or_apology(film, k) for k in steps])
        return {"scene": {**opening, "choice": wish.choice, "seconds": self._seconds}}

    def extras(self, film: Film) -> dict[str, Any]:
        ranges = []
        for knob in self._knobs:
            values = range_of(knob).values
            ranges.append({"count": len(values), "values": None if is_selection(knob) else values})
        return {"choice": self._held_choice(), "ranges": ranges, "seconds": self._seconds}

    def show_film(self, film: Film, k: int) -> None:
        super().show_film(film, k)
        self._choice = self._held_choice()
        self._films = {self._choice: film}

    def work(self) -> Any:
        return {(name, given): self.controls[name].value for name, given in self._given_texts.items()}

    def resume(self, work: Any) -> None:
        """What was typed stays, unless the cell now gives another text."""
        for name, given in self._given_texts.items():
            self.controls[name].value = work.get((name, given), given)

    def close(self) -> None:
        self._stop_watching_cells()
        super().close()

    def _held_choice(self) -> str:
        return ",".join(str(range_of(knob).position) for knob in self._knobs)

    def _filmed(self, values: dict[str, Any]) -> Film:
        began = time.perf_counter()
        scene = self._make(**{name: knob.value for name, knob in self.controls.items()} | values)
        self._seconds = time.perf_counter() - began
        return Film(scene, earlier=self._film)

    def _film_of(self, choice: str) -> Film:
        if choice not in self._films:
            if len(self._films) >= MOST_FILMS:
                self._drop_other_films()
            positions = zip(self.controls.items(), map(int, choice.split(",")), strict=True)
            values = {name: range_of(knob).values[at] for (name, knob), at in positions if at >= 0}
            self._films[choice] = self.film_with(values)
            if self._shell:
                self._shell.events.register("post_run_cell", self._drop_other_films)
        return self._films[choice]

    def _drop_other_films(self, _result: object = None) -> None:
        """After a cell has run, the same values might give another scene."""
        self._stop_watching_cells()
        self._films = {choice: film for choice, film in self._films.items() if choice == self._choice}
        self._send_current({"kind": "stale"}, [])

    def _stop_watching_cells(self) -> None:
        if self._shell:
            with suppress(ValueError):
                self._shell.events.unregister("post_run_cell", self._drop_other_films)

    def _moved(self, change: Any) -> None:
        from_browser = change.name in change.owner._property_lock
        if from_browser and range_of(change.owner).position >= 0:
            self._choice, self.problem.value = self._held_choice(), ""
        else:
            self._remake()

    def _remake(self, _change: object = None) -> None:
        """As in stage.js: runs often begin alike, so one that looks the same at this step shows its end."""
        before, film = self._films.get(self._choice), self._filmed({})
        k = self.landing(film.scene)
        if before and k < film.scene.last and k <= before.scene.last and _look(before, k) == _look(film, k):
            k = film.scene.last
        self.show_film(film, k)

    def _menus(self, box: Any) -> list[ipywidgets.Dropdown]:
        """For a text box that has prepared texts."""
        if not isinstance(box, TextBox) or len(box.prepared) == 1:
            return []
        options = [(say("stage.prepared"), ""), *((brief(text, 40), text) for text in box.prepared)]
        menu = ipywidgets.Dropdown(options=options, _dom_classes=["pn-wide", "pn-prepared"])
        menu.tooltip = say("stage.prepared")
        menu.observe(self.guarded(partial(_fill, box)), "value")
        return [menu]


def _fill(box: TextBox, change: Any) -> None:
    if change.owner.index:
        change.owner.index = 0  # so that the same one can be chosen again
        box.value = change.new


def _look(film: Film, k: int) -> list[list[str]]:
    frame = film.frame(k)
    return [film.still_layers, frame["under"], frame["over"]]


def stepper(
    run: HasScene | Scene | Callable[..., HasScene | Scene],
    start: int = 0,
    **controls: Iterable[object] | ipywidgets.ValueWidget,
) -> Controlled:
    """A widget that steps through a run, or a `Scene` of your own, from step `start` (−1 is the last).

    Each further argument adds a control: a list of choices, a text to edit, or an ipywidgets control.
    The first argument is then a function that makes the run or scene from their values.

    >>> import perceptron_nb as pn
    >>> widget = stepper(lambda order: pn.perceptron(pn.mangoes().shuffled(order)), order=range(5))
    >>> widget.controls["order"].value = 3
    >>> widget.close()
    """
    if controls and not callable(run):
        raise InputError("input.control", name=next(iter(controls)))

    def make(**values: Any) -> Scene:
        return _scene(run(**values) if controls and callable(run) else run)

    widget = Controlled(make, {name: offer(name, given) for name, given in controls.items()}, start)
    resume_work(widget)
    return widget


def _scene(run: object) -> Scene:
    if isinstance(run, Scene):
        return run
    if isinstance(run, HasScene) and not isinstance(run, type) and callable(run.scene):
        return run.scene()
    raise InputError("input.not_steppable", given=getattr(run, "__name__", type(run).__name__))
