"""Reading, running and writing one lesson file."""

import base64
import io
import os
import re
import subprocess
from pathlib import Path
from typing import Any, TypeAlias

import nbformat
from PIL import Image

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError

Notebook: TypeAlias = Any  # nbformat's NotebookNode, whose fields are not typed
Cell: TypeAlias = Any
BLANK = "perceptron_nb_blank"
CLEAR_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNgYAAAAAMAASsJTYQAAAAASUVORK5CYII="


def read(path: Path, content: bytes | None = None) -> Notebook:
    """The file, or else this content that stands for it."""
    try:
        return nbformat.reads((content or path.read_bytes()).decode("utf-8-sig"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError("cli.unreadable", path=path, reason=str(error)[:120]) from None


def write(notebook: Notebook, path: Path) -> None:
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode())


def is_guess(cell: Cell) -> bool:
    """Whether its output answers a guess. It takes a tag to say so, as running a cell unfolds it."""
    return cell.cell_type == "code" and "guess" in cell.metadata.get("tags", ())


def fold_guess(cell: Cell) -> None:
    if not is_guess(cell):
        cell.metadata.tags = [*cell.metadata.get("tags", ()), "guess"]
    fold(cell)


def fold(cell: Cell) -> None:
    """Hide a cell's stored outputs until it is run.

    JupyterLab shows a line of the first output even so. A blank picture goes first, which nbval passes over.
    """
    cell.metadata.update(collapsed=True, jupyter={**cell.metadata.get("jupyter", {}), "outputs_hidden": True})
    if cell.outputs and BLANK not in cell.outputs[0].get("metadata", {}):
        blank = nbformat.v4.new_output("display_data", {"image/png": CLEAR_PIXEL}, metadata={BLANK: True})
        cell.outputs.insert(0, blank)


def execute(notebook: Notebook, path: Path) -> None:
    """Run the notebook from the top, in the folder of its `path`."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["TQDM_DISABLE"] = "1"  # no progress bars
    client = NotebookClient(
        notebook, timeout=600, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    try:
        client.execute(cwd=str(path.parent), stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        raise InputError("cli.cell_failed", path=path, error=f"{error.ename}: {error.evalue}") from None


def shrunk(png: str) -> str:
    """The picture in 256 colours. It looks the same, and takes a third of the room."""
    picture = Image.open(io.BytesIO(base64.b64decode(png)))
    if picture.mode != "RGB":  # a teacher's own picture may be transparent
        return png
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(smaller := io.BytesIO(), "png")
    return base64.b64encode(smaller.getvalue()).decode()


def run(path: Path) -> None:
    """Run the notebook and store its outputs, without what differs from run to run."""
    notebook, as_it_was = read(path), read(path)
    execute(notebook, path)
    if read(path) != as_it_was:
        raise InputError("sync.saved_meanwhile", path=path)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # The widget died with this kernel. Its still picture is in the output before.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = shrunk(output.data["image/png"])
        if is_guess(cell) or cell.metadata.get("jupyter", {}).get("outputs_hidden"):
            fold(cell)
    write(notebook, path)


def title_of(book: Notebook, name: Path) -> str:
    text = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    return found[1] if (found := re.search(r"(?m)^# +(.+)", text)) else name.stem
