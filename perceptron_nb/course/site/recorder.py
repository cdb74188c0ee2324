"""The part of a site's build that runs in the kernel: a stage displays itself as a recording."""

from functools import partial
from typing import Any

from IPython.display import display

from perceptron_nb.base.messages import speaking
from perceptron_nb.course.site.choices import MOST_STEPS, with_every_choice
from perceptron_nb.stage.controlled import Controlled
from perceptron_nb.stage.stepper import Stepper
from perceptron_nb.stage.widget import Stage

MIME = "application/vnd.perceptron-nb.recording+json"
PAGE_BYTES = 1_200_000  # for all of a page's recordings, so that with its text and fonts it is under 2 MB


def install(shell: Any, stages: int) -> None:
    shell.display_formatter.ipython_display_formatter.for_type(
        Stage, partial(_record, PAGE_BYTES // max(stages, 3))
    )


def _record(most_bytes: int, stage: Stage) -> None:
    with speaking(stage.language):
        if isinstance(stage, Controlled):
            shown = with_every_choice(stage, most_bytes)
        else:
            html = stage.recording(stage.slider.value, MOST_STEPS, most_bytes)
            shown = {"html": html, "needs": stage.needs_python(), "files": {}}
        display({MIME: {**shown, "note": stage.note.value if isinstance(stage, Stepper) else ""}}, raw=True)
