"""The note between a stage's still picture and its widget. It is stored, so it needs no kernel."""

from typing import Any

from markupsafe import Markup

from perceptron_nb.base.messages import say
from perceptron_nb.stage import player

MOST_STEPS, MOST_BYTES = 40, 150_000  # they are drawn while the cell runs
# A widget's output is hidden until it holds a stage: once its kernel has gone, it would hold an error.
_NOTE = Markup(
    "<style>div:has(> div > .pn-standby) + div .jupyter-widgets:not(.pn-box *, :has(.pn-stage))"
    ' {{display: none}}</style><p class="pn-standby"><em>{}</em></p>'
)
# The frame's own script gives it a height, and hides the still picture. live.js later hides them both.
_RECORDING = Markup(
    "<style>[data-pn-recorded] {{display: none !important}} .pn-guest:not([data-live])"
    " {{height: 0; overflow: hidden; visibility: hidden}}</style>"
    '<div class="pn-standby"><iframe title="{title}" srcdoc="{page}"'
    ' style="width: 100%; height: 0; border: 0"></iframe><p><em>{note}</em></p></div>'
)


def note() -> Markup:
    return _NOTE.format(say("stage.standby"))


def with_recording(stage: Any) -> Markup:
    """A stepper that plays, in case the live one never starts."""
    title = stage.film.scene.summary()
    recording = stage.recording(stage.slider.value, MOST_STEPS, MOST_BYTES)
    page = player.page(recording, stage.language, title)
    return _RECORDING.format(title=title, page=str(page), note=say("stage.recorded"))
