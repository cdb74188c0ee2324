"""The student's own table: a file button, column pickers, and the perceptron on the result."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets
import numpy as np
import traitlets
from markupsafe import Markup

from perceptron_nb.base.labels import sorted_labels
from perceptron_nb.base.markup import paragraphs
from perceptron_nb.base.messages import InputError, html, say
from perceptron_nb.base.notation import brief
from perceptron_nb.data.dataset import DataSet, scale_warning, standardise
from perceptron_nb.data.sets import lookalikes
from perceptron_nb.data.table.columns import Table, likely_label, make_table, why_not_a_feature
from perceptron_nb.data.table.files import Grid, grids
from perceptron_nb.data.table.layout import Layout, find_layout
from perceptron_nb.data.table.read import sheets_with_tables
from perceptron_nb.stage.rerun import resume_work
from perceptron_nb.stage.scene import Panel, Scene
from perceptron_nb.stage.stepper import Stepper
from perceptron_nb.stage.ticks import Ticks
from perceptron_nb.stage.widget import row
from perceptron_nb.topics.perceptron.run import perceptron
from perceptron_nb.topics.perceptron.scenes.visits import PerceptronScene

MOST_VISITS = 200_000  # a large table gets fewer epochs, so that a picker answers in about a second
MOST_CLASSES = 50


class Sample(DataSet):
    """What `.table` is until a file is chosen. It must never pass for the student's own."""

    def __repr__(self) -> str:
        return f"{say('upload.sample_table')}\n{super().__repr__()}"


class TableScene(PerceptronScene):
    panels = (Panel(440, 330), Panel(380, 110, aside=True))  # low, to leave room for the pickers


class NoTable(Scene):
    panels = (Panel(40, 10),)

    def still(self, ax: Any) -> None:
        ax.set(xlim=(0, 1), ylim=(0, 1))
        ax.set_axis_off()

    def caption(self, k: int) -> str:
        return ""


class Upload(Stepper):
    def __init__(self) -> None:
        self._sheets: dict[str, Grid] = {}
        self._name, self._filling = "", False
        self._content: bytes | None = None
        self._table: DataSet | InputError = Sample(**vars(lookalikes()))
        scene = _trained(self._table)
        super().__init__(scene, scene.last)
        self.add_class("pn-upload")
        self.pickers = {name: _picker(name) for name in ("sheet", "header", "label", "positive", "decimal")}
        self.pickers["header"].options = [(say(f"upload.header_{v}".lower()), v) for v in (None, True, False)]
        self.pickers["decimal"].options = [(say("upload.header_none"), None), ("1.5", "."), ("1,5", ",")]
        self.pickers["header"].index = self.pickers["decimal"].index = 0
        self.features = Ticks(description=say("upload.features"))
        self.standardise = ipywidgets.Checkbox(description=say("upload.standardise"), indent=False)
        self.drop = ipywidgets.ToggleButton(description=say("upload.drop"))
        self.drop.layout.display = "none"  # until a file has gaps
        switches = {"drop": self.drop, "standardise": self.standardise}
        self._settings = {**self.pickers, "features": self.features, **switches}
        for name, control in self._settings.items():
            control.observe(self.guarded(lambda _change, name=name: self._update(name)), "value")
        self.note.value = html("upload.sample")
        choices = row(self.opener(say("upload.choose")), *self.pickers.values(), *switches.values())
        self.arrange(above=[choices, self.features, self.problem, self.note, self.transport])

    @property
    def table(self) -> DataSet:
        """The chosen columns, not standardised. It raises the problem, if the file has one."""
        if isinstance(self._table, InputError):
            raise self._table
        return self._table

    def load(self, name: str, content: bytes | None) -> None:
        self._name, self._content = name, content
        self._update("file")

    def needs_python(self) -> str:
        return say("site.file")

    def work(self) -> Any:
        settings = {name: control.value for name, control in self._settings.items()}
        return self._name, self._content, settings

    def resume(self, work: Any) -> None:
        name, content, settings = work
        if name:
            self.guarded(self.load)(name, content)
        # In the order in which each one's choices depend on the others.
        for setting in ("sheet", "header", "label", "features", "decimal", "drop", "positive", "standardise"):
            with suppress(traitlets.TraitError):  # a picker with nothing to choose from
                self._settings[setting].value = settings[setting]

    def _update(self, changed: str) -> None:
        if self._filling:
            return
        self._filling = True
        try:
            if self._name:
                self._table = self._read(changed)
            shown = standardise(self.table) if self.standardise.value else self.table
            scene = _trained(shown)
            self.show(scene, scene.last)
            self._report(shown)
        except InputError as error:
            # The last file's table must not pass for this one's.
            self._table, self.note.value = error, html("upload.file", name=self._name)
            self.show(NoTable(), 0)
            self._offer(error.key.removeprefix("table."))
            raise
        finally:
            self._filling = False

    def _read(self, changed: str) -> Table:
        """Each picker's choices depend on those before it, so a change refills the later ones."""
        pick = self.pickers
        if changed == "file":
            self._sheets = {}
            for picker in pick.values():
                picker.layout.display = "none"
            pick["header"].index = pick["decimal"].index = 0
            self.features.options = []
            self.drop.value, self.drop.layout.display = False, "none"
        if not self._sheets:
            sheets = grids(self._content)
            self._fill("sheet", sheets_with_tables(sheets))
            self._sheets = sheets
        layout = find_layout(self._sheets[pick["sheet"].value], pick["header"].value)
        self._offer("header")
        if changed in ("file", "sheet", "header"):
            self._fill("label", [column.name for column in layout.columns], chosen=False)
            self.features.options = []
            pick["label"].value = likely_label(layout.columns).name
        if pick["label"].value is None:
            raise InputError("upload.pick_label")
        if changed in ("file", "sheet", "header", "label"):
            self._fill_features(layout)
        missing = "drop" if self.drop.value else "refuse"
        table = make_table(layout, pick["label"].value, self.features.value, pick["decimal"].value, missing)
        return self._two_classes(table)

    def _fill_features(self, layout: Layout) -> None:
        label = self.pickers["label"].value
        others = [column for column in layout.columns if column.name != label]
        self.features.options = [column.name for column in others]
        self.features.value = [c.name for c in others if not why_not_a_feature(c, layout, label)]

    def _two_classes(self, table: Table) -> Table:
        classes, picker = sorted_labels(set(table.y.tolist())), self.pickers["positive"]
        if len(classes) > MOST_CLASSES:
            raise InputError("upload.many_classes", column=table.label_name, count=len(classes))
        if [value for _, value in picker.options] != classes:
            self._fill("positive", classes)
            picker.value = classes[-1]
        if len(classes) == 1:
            return table
        if len(classes) == 2:
            return replace(table, positive=picker.value)
        chosen, rest = str(picker.value), say("upload.rest", label=picker.value)
        note = say("upload.against", label=chosen, count=len(classes))
        y = np.where(table.y == picker.value, chosen, rest)
        return replace(table, y=y, positive=chosen, notes=(*table.notes, note))

    def _fill(self, name: str, values: list[Any], chosen: bool = True) -> None:
        picker = self.pickers[name]
        picker.options = [(brief(value), value) for value in values]
        picker.index = 0 if chosen else None
        picker.layout.display = None if len(values) > 1 else "none"

    def _offer(self, name: str) -> None:
        if name in ("header", "decimal"):
            self.pickers[name].layout.display = None
        elif name in ("gap", "no_value"):
            self.drop.layout.display = None

    def _report(self, shown: DataSet) -> None:
        table = self.table
        lines = [html("upload.sample")]
        if isinstance(table, Table):
            lines = [Markup("{} {}").format(html("upload.file", name=self._name), " · ".join(table.report()))]
        if warning := scale_warning(shown.X, shown.feature_names):
            lines.append(html("upload.uneven", warning=warning))
        self.note.value = paragraphs(*lines)


def _trained(data: DataSet) -> PerceptronScene:
    return TableScene(perceptron(data, bias=True, max_epochs=max(1, min(100, MOST_VISITS // len(data.y)))))


def _picker(name: str) -> ipywidgets.Dropdown:
    picker = ipywidgets.Dropdown(description=say(f"upload.{name}"), _dom_classes=["pn-wide"])
    picker.layout.display = "none"  # until a file gives it something to choose
    return picker


def upload() -> Upload:
    """A widget that reads the student's own file, with column pickers. Its `.table` is the result.

    >>> picker = upload()
    >>> picker.load("fruit.csv", b"mass,kind\\n95,orange\\n40,lime")
    >>> picker.table.feature_names
    ('mass',)
    >>> picker.close()
    """
    picker = Upload()
    resume_work(picker)
    return picker
