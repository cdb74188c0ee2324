"""A lesson as a page to print, with lines to write on in place of its answers."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup
from nbformat.v4 import new_markdown_cell

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError, say, speaking
from perceptron_nb.base.page import PARAGRAPH, page
from perceptron_nb.course import notebook
from perceptron_nb.course.notebook import Cell
from perceptron_nb.course.site.prose import prose

_FOLD = re.compile(r"<details\b(?:(?!<details\b).)*?</details>", re.S | re.I)
_BLANK = re.compile(r"(?<![\[,] )(?<!\[)\.\.\.(?![\],])|= \.\.\.")
_PICTURE = re.compile(r'(!\[[^\]]*\]\(|<img\s[^>]*src=")(<[^>]{1,200}>|[^)"\s:]{1,200})(?=[)"\s])')
LINES = '<div class="whole">' + '<div class="line"></div>' * 3 + "</div>"


def write_worksheet(lesson: Path, language: str, path: Path) -> None:
    book = notebook.read(lesson)
    with speaking(language):
        parts = [PARAGRAPH.format(say("paper.your_name")), PARAGRAPH.format(say("paper.beside_screen"))]
        for cell in book.cells:
            if cell.cell_type == "markdown":
                parts.append(_text(cell, lesson))
            elif cell.cell_type == "code":
                parts += _code(cell)
        content = page(notebook.title_of(book, lesson), parts, headed=False)
    try:
        if path.exists() and LINES.encode() not in path.read_bytes() and path.read_bytes() != content:
            raise InputError("contents.not_a_page", path=path)
        write_whole(path, content)
    except OSError as error:
        raise InputError("grade.file_error", path=path, reason=error.strerror) from None


def _text(cell: Cell, lesson: Path) -> Markup:
    source = cell.source
    while _FOLD.search(source):  # the innermost first
        source = _FOLD.sub(LINES, source)
    source = re.sub(r"(?is)<details\b.*", LINES, source)  # one that was never closed
    source = re.sub(r"( · )?\[[^\]]+\]\((\.\./)+(en|th)/[^)]+\)", "", source)  # the link to its twin
    source = re.sub(r"(?<!!)\[([^\]]+)\]\((?!http)[^)]+\.ipynb[^)]*\)", r"\1", source)
    source = _PICTURE.sub(lambda found: _embedded(found, lesson.parent), source)
    return prose(new_markdown_cell(source, attachments=cell.get("attachments", {})), lesson)


def _embedded(picture: re.Match[str], folder: Path) -> str:
    """The page is written elsewhere, so it must hold its pictures."""
    path = folder / unquote(picture[2].strip("<>"))
    if not (kind := mimetypes.guess_type(path)[0] or "").startswith("image/") or not path.is_file():
        return picture[0]
    return f"{picture[1]}data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _code(cell: Cell) -> Iterator[Markup]:
    """With what it showed, unless that answers a guess or an exercise."""
    if "pn.show_rule(" in cell.source:
        return
    yield Markup("<pre>{}</pre>").format(cell.source)
    if notebook.is_guess(cell) or cell.metadata.get("jupyter", {}).get("outputs_hidden"):
        return
    if _BLANK.search(cell.source) or ("pn.check(" in cell.source and "✗" in str(cell.outputs)):
        yield Markup(LINES)
        return
    for output in cell.outputs:
        data = output.get("data", {})
        if picture := data.get("image/png"):
            about = output.metadata.get("image/png", {})
            image = Markup('<p><img src="data:image/png;base64,{}" alt="{}" width="{:.0f}"></p>')
            yield image.format(picture, about.get("alt", ""), 0.7 * about.get("width", 700))
        elif "text/html" in data:
            yield Markup("" if "pn-standby" in data["text/html"] else data["text/html"])
        elif text := output.get("text") or data.get("text/plain"):
            yield Markup("<blockquote><code>{}</code></blockquote>").format(text.rstrip())
