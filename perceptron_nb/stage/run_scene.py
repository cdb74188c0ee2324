"""What the scenes of runs share."""

from typing import Any, Generic, TypeVar, cast

import numpy as np

from perceptron_nb.base.messages import say
from perceptron_nb.base.mistakes import MistakeLog
from perceptron_nb.base.runs import Steps
from perceptron_nb.stage.labels import write
from perceptron_nb.stage.scene import Panel, Scene
from perceptron_nb.stage.side_chart import count_frame, mark_progress
from perceptron_nb.stage.style import VERMILION

Run = TypeVar("Run", bound=Steps[Any])


class RunScene(Scene, Generic[Run]):
    """It has a step for each of the run's."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.last = len(run) - 1

    def summary(self) -> str:
        return repr(self.run)


class VisitScene(RunScene[Run]):
    """For any kind of perceptron. Its jump button goes to the next mistake."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.log = cast(MistakeLog, run)
        self.stops = self.log.mistake_steps

    def stop_name(self) -> str:
        return say("stage.next_mistake")


class ChartedScene(VisitScene[Run]):
    """A subclass draws the model in the first panel. The second charts the mistakes so far."""

    panels = (Panel(440, 450), Panel(380, 110, aside=True))

    def still(self, ax: Any) -> None:
        count_frame(ax[1])

    def marks(self, ax: Any) -> None:
        mistakes, total = self.log.n_mistakes, max(self.log.n_mistakes, 1)
        counts = np.unique(np.linspace(1, total, 400).astype(int))[:mistakes]
        steps, heights = np.r_[0, self.log.mistake_steps[counts - 1], self.last], np.r_[0, counts, mistakes]
        ax[1].plot(steps / self.last, heights / total, drawstyle="steps-post", color=VERMILION)
        write(ax[1], f"{self.last:,}", (1, -0.1), (0, -1), size=11)

    def step(self, ax: Any, k: int) -> None:
        at, so_far = k / self.last, self.log.mistakes_by(k)
        height = so_far / max(self.log.n_mistakes, 1)
        mark_progress(ax[1], at, height)
        if k == self.last:  # no sooner, since this number is often the lesson's guess
            write(ax[1], f"{so_far:,}", (1.02, height), (1, 0), size=11)
