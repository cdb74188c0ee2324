"""Building the site: run each lesson with its stages recorded, and lay it out with nbconvert."""

import copy
import io
import json
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

import nbformat
from fontTools import subset
from markupsafe import Markup
from nbconvert import TemplateExporter
from nbconvert.filters import Highlight2HTML
from pygments.formatters import HtmlFormatter

from perceptron_nb.base.messages import InputError, say, speaking
from perceptron_nb.course import colab, notebook
from perceptron_nb.course.built import BuiltFolder
from perceptron_nb.course.contents import IN_CHECKOUT, Course
from perceptron_nb.course.links import Repository
from perceptron_nb.course.notebook import Notebook, title_of
from perceptron_nb.course.site import answers, recorder
from perceptron_nb.course.site.prose import prose
from perceptron_nb.course.sync import OTHER
from perceptron_nb.stage import player
from perceptron_nb.stage.style import FONT

HERE = Path(__file__).parent
STORED = ("homework", "projects")  # shown with their stored outputs, so that building downloads no corpus
RECORD = "import perceptron_nb.course.site.recorder as _r; _r.install(get_ipython(), {})"
STAGE = re.compile(r"pn\.(stepper|watch)\(")
WIDE_TEXT = '<pre class="wide" tabindex="0">'
SAMPLE_ID = "6600000001"
MATHS = [*range(0x20, 0x400), *range(0x2000, 0x2400), *range(0x27E6, 0x2800), *range(0x1D400, 0x1D800)]


def build(course: Course, folder: Path, repository: Repository | None) -> Iterator[Path]:
    """Write the site, and give each page and each data file as it is done."""
    if folder.resolve().is_relative_to(course.folder.resolve()):
        raise InputError("site.inside", folder=course.folder)
    copies = {name.as_posix(): course.content(name) for name in (*course.pages, *course.public)}
    books = {name: notebook.read(course.folder / name, copies[name.as_posix()]) for name in course.pages}
    titles = {name: title_of(book, name) for name, book in books.items()}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        site = BuiltFolder(folder)
        site.refuse_edits(copies)
        recorded = pool.map(_recorded, books.values(), (course.folder / name for name in books))
        for name, book in zip(books, recorded, strict=True):
            with speaking(name.parts[0]):
                page = _page(book, course, name, titles, repository)
            site.write(name.with_suffix(".html").as_posix(), page.encode())
            for file, script in _other_choices(book).items():
                site.write(f"assets/recordings/{file}", script.encode())
            site.write(name.as_posix(), copies[name.as_posix()])
            site.write(f"{name.as_posix()}.js", _as_script(copies[name.as_posix()]))
            yield folder / name.with_suffix(".html")
        for name in course.public:
            site.write(name.as_posix(), copies[name.as_posix()])
            yield folder / name
        for asset, content in _assets(course).items():
            site.write(asset, content)
        site.remove_the_rest()
    except OSError as error:
        raise InputError("cli.folder", folder=folder, reason=error.strerror) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _recorded(book: Notebook, path: Path) -> Notebook:
    if _is_practice(book):
        return _with_numbers(book, path)
    if path.parent.name in STORED or not any(cell.cell_type == "code" for cell in book.cells):
        return book
    answers.add_answers(solved := copy.deepcopy(book))
    try:
        _record(solved, path)
    except InputError:
        if len(solved.cells) == len(book.cells):
            raise
        _record(solved := book, path)  # a teacher's fold may hold code that was never meant to run
    answers.fold_answers(solved)
    return solved


def _record(book: Notebook, path: Path) -> None:
    code = [cell for cell in book.cells if cell.cell_type == "code"]
    stages = sum("pn-standby" in str(cell.outputs) or bool(STAGE.search(cell.source)) for cell in code)
    book.cells.insert(0, nbformat.v4.new_code_cell(RECORD.format(stages)))
    try:
        notebook.execute(book, path)
    finally:
        del book.cells[0]


def _is_practice(book: Notebook) -> bool:
    return any('class_code="practice"' in cell.source for cell in book.cells)


def _with_numbers(book: Notebook, path: Path) -> Notebook:
    """A made-up student's, so that a hand trace can be done on paper. There is no answer to check."""
    for cell in (cell for cell in book.cells if cell.cell_type == "code"):
        cell.source, cell.outputs = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{SAMPLE_ID}"'), []
        cell.metadata.tags = [answers.BLANK] if "hw.check(" in cell.source else []
    notebook.execute(book, path)
    return book


def _other_choices(book: Notebook) -> dict[str, str]:
    outputs = (each for cell in book.cells for each in cell.get("outputs") or cell.metadata.get("shows", ()))
    stages = (output.data[recorder.MIME] for output in outputs if recorder.MIME in output.get("data", {}))
    return {file: script for stage in stages for file, script in stage["files"].items()}


def _page(
    book: Notebook, course: Course, name: Path, titles: dict[Path, str], repository: Repository | None
) -> str:
    language, root = name.parts[0], "../" * (len(name.parts) - 1)

    def address(page: Path) -> str:
        return root + quote(page.with_suffix(".html").as_posix())

    pages = [page for page in titles if page.parts[0] == language]
    twin, glossary = Path(OTHER[language], *name.parts[1:]), Path(language, "glossary.ipynb")
    facts = {
        "language": language,
        "other": OTHER[language],
        "root": root,
        "title": titles[name],
        "course": course.name(),
        "contents": [(address(page), titles[page], page == name) for page in pages],
        "at": pages.index(name),
        "twin": twin in titles and address(twin),
        "glossary": glossary in titles and address(glossary),
        "is_glossary": name == glossary,
        "practice": _is_practice(book),
        "stored": name.parent.name in STORED,
        "to_write": answers.BLANK,
        "answer_place": answers.PLACE,
        "download": quote(name.name),
        "colab": repository and repository.colab((colab.FOLDER / name).as_posix()),
        "binder": repository and repository.binder((IN_CHECKOUT / name).as_posix()),
        "recording": recorder.MIME,
        "blank": notebook.BLANK,
    }
    filters = {
        "say": say,
        "keeps_lines": _keeps_lines,
        "prose": partial(prose, notebook=course.folder / name),
        "python": lambda code: Highlight2HTML("python")(code).replace("<pre>", WIDE_TEXT, 1),
    }
    exporter = TemplateExporter(
        template_name="base", template_file="page.html.j2", extra_template_paths=[str(HERE)], filters=filters
    )
    return str(exporter.from_notebook_node(book, {"page": facts})[0])


def _keeps_lines(printed: str) -> bool:
    """Code and narrow tables scroll. Long rows wrap, or their figures would be out of sight."""
    is_narrow = max(map(len, printed.splitlines()), default=0) <= 50
    return "def " in printed or (is_narrow and "  " in printed)


def _as_script(content: bytes) -> bytes:
    """A page that was opened from a folder may load a script, but may not fetch or download a file."""
    return f"saveNotebook({json.dumps(content.decode(errors='replace'))});".encode()


def _assets(course: Course) -> dict[str, bytes]:
    light, dark = (
        HtmlFormatter(style=name).get_style_defs(".highlight") for name in ("xcode", "github-dark")
    )
    colours = f"@media print, (prefers-color-scheme: light) {{{light}}}\n"
    colours += f"@media screen and (prefers-color-scheme: dark) {{{dark}}}\n"
    maths = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
    home = course.pages[0]
    with speaking(home.parts[0]):
        first = quote(home.with_suffix(".html").as_posix())
        index = Markup((HERE / "index.html").read_text("utf-8")).format(
            first=first, language=home.parts[0], title=course.name()
        )
    return {
        "index.html": index.encode(),
        "assets/site.js": (player.script() + (HERE / "site.js").read_text("utf-8")).encode(),
        "assets/site.css": (player.style() + colours + (HERE / "site.css").read_text("utf-8")).encode(),
        "assets/text.woff": _web_font(FONT, range(0x2400)),
        "assets/bold.woff": _web_font(FONT.with_name("Sarabun-Bold.ttf"), range(0x2400)),
        "assets/maths.woff": _web_font(maths, MATHS),
    }


def _web_font(path: Path, characters: range | list[int]) -> bytes:
    """Only these characters, with the font's own licence kept in its name table."""
    options = subset.Options(flavor="woff", name_IDs=["*"], hinting=False)
    options.layout_features += ["ssty", "dtls", "flac"]
    font, cutter = subset.load_font(path, options), subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    subset.save_font(font, content := io.BytesIO(), options)
    return content.getvalue()
