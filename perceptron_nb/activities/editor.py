"""A stepper whose points can be edited, with undo. editor.js is its other half."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import ipywidgets

from perceptron_nb.activities.board import REACH
from perceptron_nb.base.messages import InputError, say
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.rerun import running_cell
from perceptron_nb.stage.scene import Scene
from perceptron_nb.stage.stepper import Stepper

MOST_POINTS = 100
MOST_UNDOS = 200
SNAP = 0.25  # sums of quarters are exact, so a tie on the board is a true tie


class Point(NamedTuple):
    x1: float
    x2: float
    label: int
    noisy: bool = False  # its label was flipped by the noise control


@dataclass(frozen=True)
class State:
    """All that Undo restores."""

    points: tuple[Point, ...] = ()
    algorithm: str = "perceptron"
    bias: bool = False
    noise: int = 0  # per cent
    order: str = "placed"
    seed: int = 0
    rate: float = 1
    start: tuple[float, ...] = (0, 0)  # w, and then any b


def within_limit(points: Sequence[Point]) -> tuple[Point, ...]:
    if len(points) > MOST_POINTS:
        raise InputError("board.full", most=MOST_POINTS)
    return tuple(points)


class Editor(Stepper):
    def __init__(self, state: State, tools: Sequence[str]) -> None:
        self.state = self._opening = state
        self._tools, self._cell = tools, running_cell()
        self._history: list[State] = []
        self._dragging = False  # whether the gesture under way already has its place in the history
        scene = self.scene_of(state)
        super().__init__(scene, scene.last)
        options = [(say(f"board.{tool}"), tool) for tool in tools]
        self.tool = ipywidgets.ToggleButtons(options=options, _dom_classes=["pn-tools"])
        self.undo = self.button(say("board.undo"), self._undo)

    def scene_of(self, state: State) -> Scene:
        raise NotImplementedError

    def admit(self, points: Sequence[Point]) -> tuple[Point, ...]:
        """The points, if the board can hold them."""
        return within_limit(points)

    def change(self, state: State) -> None:
        """Go to a new state, which Undo can take back."""
        self._remember(state)
        self.refresh()

    def refresh(self) -> None:
        self.restage(self.scene_of(self.state))

    def work(self) -> dict[str, Any]:
        return {"opening": self._opening, "state": self.state, "history": self._history}

    def resume(self, work: dict[str, Any]) -> None:
        """If the cell now asks for other points, it gets them, and Undo brings the earlier ones back."""
        self._history = [*work["history"], work["state"]]
        if work["opening"] == self._opening:
            self._undo()

    def needs_python(self) -> str:
        return say("site.points")

    def extras(self, film: Film) -> dict[str, Any]:
        rules = {"snap": SNAP, "reach": REACH, "tools": self._tools, "cell": self._cell}
        return {"editing": {**film.plot_area(), **rules, "points": self.state.points}}

    def answer(self, request: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if request["kind"] != "edits":
            return super().answer(request, buffers)
        before, refusal = self.state, None
        try:
            for edit in request["edits"]:
                try:
                    points = self.admit([Point(*point) for point in edit["points"]])
                except InputError as error:
                    refusal = error
                    self._dragging = self._dragging and edit["continues"]
                else:
                    self._remember(
                        replace(self.state, points=points), merge=edit["continues"] and self._dragging
                    )
                    self._dragging = True
            if self.state != before:
                self.refresh()
        finally:
            self.send({"kind": "edited", "view": request["view"]})
        if refusal:
            raise refusal

    def _remember(self, state: State, merge: bool = False) -> None:
        if state != self.state and not merge:
            self._history = [*self._history[1 - MOST_UNDOS :], self.state]
        self.state = state

    def _undo(self) -> None:
        if self._history:
            self.state = self._history.pop()
            self.refresh()
