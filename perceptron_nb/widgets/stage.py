"""The stage: it shows any scene at the step that a stock slider holds."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from markupsafe import Markup

from perceptron_nb.draw.export import save_step
from perceptron_nb.draw.film import Film, Frame
from perceptron_nb.draw.plot import Picture
from perceptron_nb.draw.scene import Scene
from perceptron_nb.draw.style import FONT
from perceptron_nb.messages import InputError, html, say, speaking
from perceptron_nb.widgets.kernel import close_with_cell, keep_on_main_thread, parts
from perceptron_nb.widgets.stream import Stream

# Stored in the notebook, so it works with no kernel: it hides the widget's output until that
# holds a live stage. stage.css hides the still picture and this note from then on.
_STANDBY = Markup(
    "<style>.jp-OutputArea-child:has(.pn-standby) + .jp-OutputArea-child:not(:has(.pn-stage))"
    ' {{display: none}}</style><p class="pn-standby"><em>{}</em></p>'
)


class _Screen(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("stage.js").read_text("utf-8")
    _css = Path(__file__).with_name("stage.css").read_text("utf-8")
    setup = traitlets.Dict().tag(sync=True)


class Stage(ipywidgets.VBox):
    """A scene under rows of controls. Subclasses make the controls and pass them to `arrange`."""

    def __init__(self, scene: Scene, start: int = 0) -> None:
        self._owned: list[ipywidgets.Widget] = []
        self.film = Film(scene)
        if start not in range(scene.last + 1):
            raise InputError("input.step", given=start, last=scene.last)
        opening = self.film.frame(int(start))  # a fault in the scene is raised here, in its cell
        still = self.film.still_layers()
        super().__init__(_dom_classes=["pn-box"])
        self.slider = ipywidgets.IntSlider(
            start, 0, scene.last, description=say("stage.step"), readout_format="d"
        )
        self.problem = ipywidgets.HTML(_dom_classes=["pn-problem"])
        self._screen = _Screen(
            setup={
                # Frames travel on the box's own channel: anywidget drops a model's messages for
                # good if its script takes over 2 s to load, as it can on a slow laptop.
                "channel": f"anywidget:{self.model_id}",
                "slider": f"anywidget:{self.slider.model_id}",
                "panels": [{**p._asdict(), "still": svg} for p, svg in zip(scene.panels, still, strict=True)],
                "frame": opening,
                "longest": self.film.longest_captions(),
                "words": {
                    name: say(f"stage.{name}") for name in ("step", "play", "rewind", "speed", "waiting")
                },
                "language": self.film.language,
            }
        )
        self._stream = Stream(self._frame_or_apology, self.send)
        self.on_msg(self.guarded(self._answer))

    def arrange(
        self,
        above: Sequence[ipywidgets.Widget] = (),
        beside: Sequence[ipywidgets.Widget] = (),
        unseen: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        """Lay out the controls, and take charge of their threads and their closing."""
        screen = self._screen
        if beside:
            column = ipywidgets.VBox(beside, _dom_classes=["pn-beside"])
            screen = ipywidgets.HBox([screen, column], _dom_classes=["pn-columns"])
        self.children = [*above, screen, self.problem]
        self._owned = list(
            {part for widget in (self, self.slider, *unseen) for part in parts(widget)} - {self}
        )
        for widget in (self, *self._owned):
            keep_on_main_thread(widget)
        close_with_cell(self)

    def guarded(self, handler: Callable[..., None]) -> Callable[..., None]:
        """A control's handler that shows its failure. ipywidgets alone would only log it."""

        def run(*arguments: Any) -> None:
            with speaking(self.film.language):
                try:
                    handler(*arguments)
                except Exception as error:
                    self.problem.value = html("stage.control_failed", error=_describe(error))
                    raise

        return run

    def frame(self) -> Frame:
        """What the stage shows at the slider's step."""
        return self.film.frame(self.slider.value)

    def save(self, path: str | Path) -> None:
        """Save the current step as a PNG, SVG or PDF file."""
        save_step(self.film, self.slider.value, Path(path))

    def close(self) -> None:
        if self.comm is not None:
            self._stream.close()
            super().close()
            for widget in self._owned:
                widget.close()

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if request["kind"] == "frames":
            self._stream.ask(request["view"], request["ask"], request["steps"], request["seen"])
        elif request["kind"] == "font":
            self.send({"kind": "font"}, [zlib.compress(FONT.read_bytes())])
        elif request["kind"] == "gone":
            self._stream.forget(request["view"])

    def _frame_or_apology(self, k: int) -> Frame:
        try:
            return self.film.frame(k)
        except Exception as error:
            with speaking(self.film.language):
                apology = html("stage.step_failed", k=k, error=_describe(error))
            blank = [""] * len(self.film.axes)
            caption = Markup('<p class="pn-problem">{}</p>').format(apology)
            return Frame(k=k, under=blank, over=blank, caption=caption, stop=None)

    def _ipython_display_(self) -> None:
        """A still picture, a note, and the widget: exactly one of the two pictures is ever seen."""
        with speaking(self.film.language):
            display(Picture(self.film, self.slider.value))
            display({"text/html": str(_STANDBY.format(say("stage.standby"))), "text/plain": ""}, raw=True)
        if self.comm is not None:
            display({**self._repr_mimebundle_(), "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({type(self.film.scene).__name__})"


def _describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
