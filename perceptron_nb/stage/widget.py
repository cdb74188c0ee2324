"""The stage: it shows any scene at the step that a stock slider holds."""

import json
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from markupsafe import Markup, escape

from perceptron_nb.base.messages import InputError, html, say, speaking
from perceptron_nb.data.table import MOST_BYTES
from perceptron_nb.stage import export, player, standby
from perceptron_nb.stage.film import Film, Frame
from perceptron_nb.stage.host import is_guest
from perceptron_nb.stage.main_thread import keep_on_main_thread, parts
from perceptron_nb.stage.picture import Picture
from perceptron_nb.stage.player import joined
from perceptron_nb.stage.rerun import close_with_cell
from perceptron_nb.stage.scene import Scene
from perceptron_nb.stage.stream import Stream, Wish
from perceptron_nb.stage.style import FONT
from perceptron_nb.stage.surroundings import surroundings

FORMATS = (*export.STILL, ".gif", ".html")
WORDS = (
    "play",
    "rewind",
    "speed",
    "waiting",
    "editor",
    "bring_back",
    "save",
    "format",
    "full_screen",
)  # that the scripts need


class _Screen(anywidget.AnyWidget):
    _esm = joined(*player.SHARED_SCRIPTS, "editor.js", "live.js")
    _css = joined("stage.css")
    setup = traitlets.Dict().tag(sync=True)
    font = traitlets.Bytes(zlib.compress(FONT.read_bytes())).tag(sync=True)


class Stage(ipywidgets.VBox):
    """A scene under rows of controls. Subclasses make the controls and pass them to `arrange`."""

    def __init__(self, scene: Scene, start: int = 0) -> None:
        self._owned: list[ipywidgets.Widget] = []
        self._knobs: list[ipywidgets.Widget] = []  # the controls whose moves the browser follows by itself
        self._film, self._version, self._is_guest = Film(scene), 0, is_guest()
        self.language = self._film.language
        if start not in range(scene.last + 1):
            raise InputError("input.step", given=start, last=scene.last)
        # A fault in the scene is raised here, in its cell.
        self._staged = self._staging(self._film, int(start))
        super().__init__(_dom_classes=["pn-box", "pn-guest"] if self._is_guest else ["pn-box"])
        name = scene.dial()
        self.slider = ipywidgets.IntSlider(
            start, 0, scene.last, description=name or say("stage.step"), readout=not name, readout_format="d"
        )
        self.slider.add_class("pn-slider").add_class("pn-whole")
        self.problem = ipywidgets.HTML(_dom_classes=["pn-problem"])
        # The widgets that live.js works with. Frames travel on the box's own channel: anywidget drops
        # a model's messages for good if its script takes over 2 s to load, as it can on a slow laptop.
        self._links: dict[str, ipywidgets.Widget] = {"channel": self, "slider": self.slider}
        self._stream = Stream(self.grant, self._send_current, only_when_asked=self._is_guest)
        self.on_msg(self.guarded(lambda _widget, request, buffers: self.answer(request, buffers)))

    @property
    def film(self) -> Film:
        return self._film

    def show(self, scene: Scene, k: int) -> None:
        """Replace the scene, and go to its step k."""
        self.show_film(Film(scene, earlier=self._film), k)

    def show_film(self, film: Film, k: int) -> None:
        scene = film.scene
        k = min(k, scene.last)
        self._staged = self._staging(film, k)
        self._film, self._version, self.problem.value = film, self._version + 1, ""
        self._stream.close()
        self._send_scene()
        # One at a time: sent together, the browser may clamp the new step to the old range.
        self.slider.max = max(self.slider.max, scene.last)
        self.slider.value = k
        self.slider.max = scene.last

    def answer(self, request: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        """Handle a message from the browser."""
        if request["kind"] == "gone":
            self._stream.forget(request["view"])
        elif request["kind"] == "ping":
            self.send({"kind": "pong"})
        elif request["kind"] == "save":
            self._send_saved(request)
        elif request["kind"] == "file":
            self.load(request["name"], bytes(buffers[0]) if buffers else None)
        elif request["kind"] == "hello" and request["version"] != self._version:
            self._send_scene()
        elif request["kind"] == "frames" and request["version"] == self._version:
            wishes = (Wish(*wish) for wish in request["wishes"])
            self._stream.ask(request["view"], request["ask"], wishes, request["seen"])

    def grant(self, wish: Wish) -> dict[str, Any]:
        return {"frame": frame_or_apology(self.film, wish.k)}

    def extras(self, film: Film) -> dict[str, Any]:
        """What else the browser needs with each scene."""
        return {}

    def load(self, name: str, content: bytes | None) -> None:
        """Take a file that was chosen with the `opener` button. One that is too large has no content."""
        raise NotImplementedError

    def work(self) -> Any:
        """What the student has made here, for the stage that replaces this one when its cell runs again."""

    def resume(self, work: Any) -> None:
        """Take over an earlier stage's `work()`."""

    def opener(self, text: str) -> ipywidgets.Button:
        """A button that live.js answers with the browser's file dialog."""
        return ipywidgets.Button(description=text, _dom_classes=["pn-open"])

    def button(self, text: str, action: Callable[[], None], *classes: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=text, _dom_classes=classes)
        button.on_click(self.guarded(lambda _button: action()))
        return button

    def arrange(
        self,
        above: Sequence[ipywidgets.Widget] = (),
        beside: Sequence[ipywidgets.Widget] = (),
        below: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        """Lay out the controls, and take charge of their threads and their closing."""
        setup: dict[str, Any] = {
            **{name: widget.model_id for name, widget in self._links.items()},
            "knobs": [knob.model_id for knob in self._knobs],
            "guest": self._is_guest,
            "scene": self._staged,
            "words": {name: say(f"stage.{name}") for name in WORDS},
            "formats": FORMATS,
            "most_bytes": MOST_BYTES,
            "language": self.language,
        }
        if self._is_guest:
            setup["words"]["waiting"] = say("stage.waiting_as_guest")
        screen = self._screen = _Screen(setup=setup)
        if beside:
            column = ipywidgets.VBox(beside, _dom_classes=["pn-beside"])
            screen = ipywidgets.HBox([screen, column], _dom_classes=["pn-columns"])
        self.children = list(dict.fromkeys([*above, screen, self.problem, *below]))
        self._owned = list({part for widget in (self, self.slider) for part in parts(widget)} - {self})
        for widget in (self, *self._owned):
            keep_on_main_thread(widget)
        close_with_cell(self)

    def guarded(self, handler: Callable[..., None]) -> Callable[..., None]:
        """A control's handler that shows its failure. ipywidgets alone would only log it."""

        def run(*arguments: Any) -> None:
            with speaking(self.language):
                try:
                    handler(*arguments)
                except InputError as error:
                    self.problem.value = escape(error)
                except Exception as error:
                    self.problem.value = html("stage.control_failed", error=describe(error))
                    raise

        return run

    def frame(self) -> Frame:
        """What the stage shows at the slider's step."""
        return self.film.frame(self.slider.value)

    def save(self, path: str | Path) -> None:
        """Save the current step as PNG, SVG or PDF; or the run, as a GIF or a self-contained HTML page."""
        export.save(path, FORMATS, lambda kind: self._as_file(kind, self.slider.value, Path(path).stem))

    def _as_file(self, kind: str, k: int, title: str) -> bytes:
        if kind == ".html":
            recording = self.recording(k, player.MOST_STEPS, player.MOST_BYTES)
            return player.page(recording, self.language, title).encode()
        if kind == ".gif":
            return export.animation(self.film, surroundings(self))
        return export.picture(self.film, k, kind[1:], surroundings(self))

    def _send_saved(self, request: dict[str, Any]) -> None:
        """To the view whose Save button was pressed. It is answered even if the picture fails."""
        kind, k = request["format"], min(int(request["k"]), self.film.scene.last)
        name = type(self.film.scene).__name__.removesuffix("Scene") or "picture"
        reply = {"kind": "saved", "view": request["view"], "name": f"{name}-{k}{kind}"}
        content = []
        try:
            content.append(self._as_file(kind, k, name))
        finally:
            self.send(reply, content)

    def recording(self, k: int, most_steps: int, most_bytes: int) -> Markup:
        """The stage for a page with no kernel, open at step k."""
        packed = player.record(self.film, k, most_steps, most_bytes)
        return player.box(self.film, packed, wrong="pn-wrong" in self._dom_classes)

    def needs_python(self) -> str:
        """A sentence about the controls that a page with no kernel lacks, if there are any."""
        return ""

    def close(self) -> None:
        if self.comm is not None:
            self._stream.close()
            super().close()
            for widget in self._owned:
                widget.close()

    def _staging(self, film: Film, k: int) -> dict[str, Any]:
        return {**film.opening([film.frame(k)]), **self.extras(film)}

    def _send_scene(self) -> None:
        self._send_current({"kind": "scene"}, [zlib.compress(json.dumps(self._staged).encode())])

    def _send_current(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.send({**message, "version": self._version}, buffers)

    def _ipython_display_(self) -> None:
        """A still picture, a note, and the widget: exactly one picture is ever seen."""
        with speaking(self.language):
            display(Picture(self.film, self.slider.value))
            note = standby.with_recording(self) if self._is_guest else standby.note()
            display({"text/html": str(note), "text/plain": ""}, raw=True)
        if self.comm is not None:
            view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
            display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({type(self.film.scene).__name__})"


def row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(controls, _dom_classes=["pn-controls"])


def frame_or_apology(film: Film, k: int) -> Frame:
    try:
        return film.frame(k)
    except Exception as error:
        with speaking(film.language):
            apology = html("stage.step_failed", k=k, error=describe(error))
        blank = [""] * len(film.axes)
        caption = Markup('<p class="pn-problem">{}</p>').format(apology)
        return Frame(k=k, under=blank, over=blank, caption=caption, stop=None)


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
