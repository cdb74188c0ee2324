"""The stepper: a stage with a slider, Play, and buttons that step."""

from typing import Any

import ipywidgets

from perceptron_nb.base.messages import say
from perceptron_nb.stage.player import SPEEDS, opening_speed
from perceptron_nb.stage.scene import Scene
from perceptron_nb.stage.widget import Stage, row


class Stepper(Stage):
    """Subclasses and callers place `.transport`, the row that holds the slider, with `arrange`."""

    def __init__(self, scene: Scene, start: int = 0) -> None:
        super().__init__(scene, start)
        self.controls: dict[str, Any] = {}
        self.note = ipywidgets.HTML(_dom_classes=["pn-note"])
        if scene.dial():
            self.transport = row(self.slider)
            return
        speed = opening_speed(scene.last)
        self.play = ipywidgets.Play(start, min=0, max=scene.last, interval=1000 // speed, show_repeat=False)
        self.speed = ipywidgets.Dropdown(
            options=[(say("stage.per_second", steps=s), s) for s in SPEEDS], value=speed
        )
        self.speed.observe(self.guarded(self._change_speed), "value")
        # In a browser, stage.js answers these buttons itself, with no trip to the kernel.
        buttons = [self._button("back", say("stage.back")), self._button("next", say("stage.next"))]
        if len(scene.stops) or type(scene).stop_name is not Scene.stop_name:
            buttons.append(self._button("jump", scene.stop_name()))
        self._links["play"] = self.play
        self.transport = row(*buttons, self.play, self.speed, self.slider)

    def restage(self, scene: Scene) -> None:
        self.show(scene, self.landing(scene))

    def landing(self, scene: Scene) -> int:
        """Another scene opens at the same step, or at its end if this one is at its end."""
        return scene.last if self.slider.value == self.slider.max else min(self.slider.value, scene.last)

    def _button(self, move: str, text: str) -> ipywidgets.Button:
        return self.button(text, lambda: self._move(move), f"pn-{move}")

    def _move(self, move: str) -> None:
        if move == "jump":
            self.slider.value = self.frame()["stop"] or self.slider.max
        else:
            self.slider.value += 1 if move == "next" else -1

    def _change_speed(self, change: Any) -> None:
        self.play.interval = 1000 // change.new
