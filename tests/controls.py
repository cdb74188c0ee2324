"""Finding every live control and moving it to both ends, as the notebook tests do inside a kernel."""

import tempfile

import ipywidgets as w

from perceptron_nb.stage.ticks import Ticks
from perceptron_nb.stage.widget import Stage


def live_widgets():
    registry = getattr(w.widgets.widget, "_instances", None)
    return list((w.Widget.widgets if registry is None else registry).values())  # as ipywidgets 7 calls it


def move_everything(save=False):
    """Give the number of controls moved. Any stage that then cannot draw, or shows a problem, is an error.

    With `save`, each stage is also saved as a PDF.
    """
    from perceptron_nb.stage.main_thread import parts

    moved = set()
    for stage in [widget for widget in live_widgets() if isinstance(widget, Stage)]:
        if save:
            with tempfile.TemporaryDirectory() as folder:
                stage.save(f"{folder}/stage.pdf")
        for control in dict.fromkeys([stage.slider, *parts(stage)]):
            for _ in _positions(control):
                moved.add(control)
                assert not stage.problem.value, stage.problem.value
                frame = stage.frame()
                assert any(frame["over"]) or (stage.slider.value == 0 and frame["caption"])
    for control in set(live_widgets()) - moved:
        for _ in _positions(control):
            moved.add(control)
    return len(moved)


def _positions(control):
    if isinstance(control, w.Button):
        yield control.click()
    elif isinstance(control, Ticks):
        yield from (setattr(control, "value", names) for names in (control.options[:1], control.value))
    elif hasattr(control, "options"):  # a picker has none until a file is chosen
        ends = (len(control.options) - 1, 0) if control.options else ()
        yield from (setattr(control, "index", end) for end in ends)
    elif hasattr(control, "max"):
        yield from (setattr(control, "value", end) for end in (control.max, control.min))
    elif isinstance(control, w.Textarea):
        yield from (setattr(control, "value", text) for text in (f"{control.value.upper()} ", control.value))
    elif isinstance(control, w.Text):  # the playground's first weights
        yield from (setattr(control, "value", text) for text in ("1, -2", control.value))
    elif isinstance(getattr(control, "value", None), bool):
        yield from (setattr(control, "value", not control.value) for _ in range(2))
    else:
        inert = (w.Box, w.HTML, w.Layout, w.Style, w.Output)
        assert isinstance(control, inert) or hasattr(control, "_esm"), f"no way to move {control!r}"
