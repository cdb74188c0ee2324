"""Further checks in the kernel that nbval started for a notebook, so that no lesson is trained twice."""

from collections import defaultdict

import nbformat
from nbval.plugin import IPyNbCell

from tests.conftest import FULL, ROOT

# The topic whose in_kernel.py checks a notebook's slow results, and the function that does.
CLAIMS = {"09-balls": ("balls", "lesson"), "12-crf": ("crf", "lesson"), "segmenter": ("crf", "project")}
# Binder guarantees little memory, so the first lessons must not load these.
HEAVY = {"pandas", "scipy", "sklearn", "numba", "pythainlp", "matplotlib.pyplot"}
UNUSED = {"01": HEAVY} | dict.fromkeys(["02", "03", "04", "05"], frozenset({"numba", "pythainlp", "pooch"}))


def further_cells(notebook):
    """Items to follow the notebook's last cell. They must print nothing, so no exception is swallowed."""
    if not notebook.path.is_relative_to(ROOT / "notebooks"):
        return
    language, *folders, _name = notebook.path.relative_to(ROOT / "notebooks").parts
    code = [cell for cell in notebook.nb.cells if cell.cell_type == "code"]
    if language == "en" and notebook.path.stem in CLAIMS:
        topic, check = CLAIMS[notebook.path.stem]
        claims = f"from tests.topics.{topic} import in_kernel\nin_kernel.{check}(globals())"
        yield _item(notebook, "its claims hold", claims)
    if notebook.path.stem == "table":
        saved = "assert len([*results.iterdir()]) == 2\nimport shutil\nshutil.rmtree(results)"
        yield _item(notebook, "it saves a picture and a model", saved)
    if unused := UNUSED.get(notebook.path.stem[:2]):
        yield _item(notebook, "it loads nothing heavy", f"assert not {unused} & set(sys.modules)")
    widgets = sum("pn-standby" in str(cell.outputs) for cell in code)
    # The languages share their code, and the projects their widgets, so only the slow sweep moves them all.
    if widgets and (FULL or (language == "th" and "projects" not in folders)):
        moving = f"from tests.controls import move_everything\nassert move_everything({FULL}) >= {widgets}"
        yield _item(notebook, "every control moves to both ends", moving)


def _item(notebook, name, code):
    cell = nbformat.v4.new_code_cell(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}", execution_count=1
    )
    options = defaultdict(bool, check=True)
    return IPyNbCell.from_parent(
        notebook, name=name, cell_num=len(notebook.nb.cells), cell=cell, options=options
    )
