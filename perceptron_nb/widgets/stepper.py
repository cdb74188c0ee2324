"""The stepper: a stage with a slider, Play, and buttons that step."""

from typing import Any

import ipywidgets

from perceptron_nb.draw.perceptron import scene_for
from perceptron_nb.draw.scene import Scene
from perceptron_nb.learn.run import PerceptronRun
from perceptron_nb.messages import InputError, say
from perceptron_nb.widgets.stage import Stage

SPEEDS = (1, 2, 5, 20, 60)  # steps a second


class Stepper(Stage):
    def __init__(self, scene: Scene, start: int = 0) -> None:
        super().__init__(scene, start)
        speed = 1 if scene.last <= 50 else 5 if scene.last <= 500 else 60
        self.play = ipywidgets.Play(start, min=0, max=scene.last, interval=1000 // speed, show_repeat=False)
        self.speed = ipywidgets.Dropdown(
            options=[(say("stage.per_second", steps=s), s) for s in SPEEDS], value=speed
        )
        self.speed.observe(self.guarded(self._change_speed), "value")
        # In a browser, stage.js answers these buttons itself, with no trip to the kernel.
        buttons = [self._button("back", say("stage.back")), self._button("next", say("stage.next"))]
        if len(scene.stops):
            buttons.append(self._button("jump", scene.stop_name()))
        row = ipywidgets.HBox([*buttons, self.play, self.speed, self.slider], _dom_classes=["pn-controls"])
        self.arrange(above=[row], unseen=[ipywidgets.jslink((self.slider, "value"), (self.play, "value"))])

    def _button(self, move: str, text: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=text, _dom_classes=[f"pn-{move}"])
        button.on_click(self.guarded(lambda _button: self._move(move)))
        return button

    def _move(self, move: str) -> None:
        if move == "jump":
            self.slider.value = self.frame()["stop"] or self.slider.max
        else:
            self.slider.value += 1 if move == "next" else -1

    def _change_speed(self, change: Any) -> None:
        self.play.interval = 1000 // change.new


def stepper(run: PerceptronRun | Scene, start: int = 0) -> Stepper:
    """A widget that steps through a run, or through a `Scene` of your own, from step `start`.

    >>> import perceptron_nb as pn
    >>> widget = stepper(pn.perceptron(pn.mangoes()))
    >>> widget.slider.max
    24
    >>> widget.close()
    """
    if not isinstance(run, PerceptronRun | Scene):
        raise InputError(
            "input.not_steppable", given=run.__name__ if isinstance(run, type) else type(run).__name__
        )
    return Stepper(run if isinstance(run, Scene) else scene_for(run), start)
