"""A teacher's own course: `course.toml` for lab, links and site, and a lesson as a worksheet."""

import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest
from markupsafe import Markup

from perceptron_nb.cli import main
from perceptron_nb.course import launch
from perceptron_nb.course.contents import notebooks_in, read_course
from perceptron_nb.course.notebook import is_guess
from tests.conftest import ROOT

OWN = """# บทของฉัน

[ข้อมูล](data/%E0%B8%9C%E0%B8%A5%20%E0%B9%84%E0%B8%A1%E0%B9%89.csv), [สไลด์](<../slides one.pdf>),
[บทที่ 9](09-balls.ipynb#top), <a href="10-trees.ipynb">ต้นไม้</a>, [เริ่ม](00-start.ipynb),
[นอก](../../outside.txt), [คีย์](key.json), [เว็บ](https://example.org/a.ipynb), `f[0](x)` and $a[1](x)$
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A clone with the guide's course file, in Thai alone."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "notebooks/th", folder := tmp_path / "notebooks/th")
    guide = (ROOT / "docs/teacher.th.md").read_text("utf-8")
    (tmp_path / "notebooks/course.toml").write_text(
        re.search(r"```toml\n(.*?)```", guide, re.S)[1], "utf-8-sig"
    )
    code = 'import helper\nprint(open("data/more.csv", encoding="utf-8").read(), helper.VALUE)'
    cells = [nbformat.v4.new_markdown_cell(OWN), nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "my-lesson.ipynb")
    (folder / "data").mkdir()
    for name in (
        "data/ผล ไม้.csv",
        "data/more.csv",
        "data/unused.csv",
        "../slides one.pdf",
        "key.json",
        "../../outside.txt",
    ):
        (folder / name).write_text("1,2", "utf-8")
    (folder / "helper.py").write_text("VALUE = 77", "utf-8")
    return tmp_path / "notebooks"


PAGES = ["00-start", "01-perceptron", "homework/hw1", "my-lesson", "04b-probabilities", "glossary"]
DATA = {"th/data/ผล ไม้.csv", "th/data/more.csv", "slides one.pdf", "th/helper.py"}


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_lab_copies_the_course_with_its_data_and_no_dead_link(course, tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(launch, "open_lab", lambda _folder, first, *_: opened.append(first))
    assert main(["lab", "mine", "--lang", "en"]) == 0 and opened == ["th/00-start.ipynb"]
    mine = tmp_path / "mine"
    assert files_in(mine) == {*(f"th/{name}.ipynb" for name in PAGES), *DATA}
    assert "การเรียนรู้ของเครื่อง" in capsys.readouterr().out
    for name in notebooks_in(mine):
        for cell in (cell for cell in nbformat.read(mine / name, 4).cells if cell.cell_type == "markdown"):
            assert "English version" not in cell.source
            for link in re.findall(r"(?:\]\(|href=.)((?!http)[^)#\"]+\.\w+)", cell.source):
                assert ((mine / name).parent / unquote(link.strip("<>"))).exists(), (name, link)
    own = nbformat.read(mine / "th/my-lesson.ipynb", 4).cells[0].source
    assert "บทที่ 9, ต้นไม้, [เริ่ม](00-start.ipynb),\nนอก, คีย์, [เว็บ](https" in own
    assert own.endswith("`f[0](x)` and $a[1](x)$\n")


def test_links_are_in_the_courses_order(course, capsys):
    assert main(["links", "owner/name", "--lang", "en"]) == 0
    assert re.findall("(?m)^notebooks/th/(.*).ipynb", capsys.readouterr().out) == PAGES


def test_the_site_has_the_title_the_order_and_the_data(course, tmp_path):
    settings = 'title = "วิชา <ของฉัน>"\nlessons = ["my-lesson", "hw1", "glossary.ipynb"]'
    (course / "course.toml").write_text(settings, "utf-8")
    assert main(["site", "site"]) == 0
    site = tmp_path / "site"
    assert files_in(site) > DATA and not {"th/key.json", "th/data/unused.csv"} & files_in(site)
    page = (site / "th/my-lesson.html").read_text("utf-8")
    assert "วิชา &lt;ของฉัน&gt;" in page and "1,2 77" in page and 'class="twin"' not in page
    assert re.findall(r'<li><a href="../th/(.*?).html', page) == ["my-lesson", "homework/hw1", "glossary"]
    for path in site.rglob("*.html"):
        for link in re.findall(r'href="((?!http|data:)[^"#]+)', path.read_text("utf-8")):
            assert (path.parent / unquote(link)).exists(), (path, link)
    assert "url=th/my-lesson.html" in (site / "index.html").read_text("utf-8")


def test_with_no_course_file_a_site_has_only_what_is_linked(course):
    (course / "course.toml").unlink()
    assert {path.as_posix() for path in read_course(course).public} == {"th/data/ผล ไม้.csv", "slides one.pdf"}


def test_the_whole_course_is_copied_as_it_is():
    whole = read_course(ROOT / "notebooks")
    assert whole.data == [] and sorted(whole.pages) == notebooks_in(whole.folder)
    assert all(whole.content(page) == (whole.folder / page).read_bytes() for page in whole.pages)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("title = “Mine”", "plain kind"),
        ('lesson = ["1"]', "only these three"),
        ('lessons = "1"', "only these three"),
        ('languages = ["thai"]', "'th', 'en'"),
        ('languages = "en"', "no lesson in"),
        ("lessons = [1, 14]", "“14” does not name"),
    ],
)
def test_a_course_file_that_cannot_be_followed_is_named(settings, cause, course, capsys):
    (course / "course.toml").write_text(settings, "utf-8")
    assert main(["links", "owner/name", "--lang", "en"]) == 1 and cause in capsys.readouterr().err


@pytest.mark.parametrize("language", ["th", "en"])
@pytest.mark.parametrize("lesson", sorted((ROOT / "notebooks/en").glob("[01]*")), ids=lambda path: path.stem)
def test_a_worksheet_has_every_question_and_no_answer(lesson, language, tmp_path):
    number = lesson.stem.partition("-")[0]
    words = [
        "worksheet",
        number,
        str(tmp_path / "sheet.html"),
        "--lang",
        language,
        "--lessons",
        str(ROOT / "notebooks"),
    ]
    assert main(words) == 0
    page = (tmp_path / "sheet.html").read_text("utf-8")
    text, book = Markup(page).striptags(), nbformat.read(ROOT / "notebooks" / language / lesson.name, 4)
    sources = "\n".join(cell.source for cell in book.cells)
    folds = re.findall(r"<details>(.*?)</details>", sources, re.S)
    outside = re.sub(r"<details>.*?</details>", "", sources, flags=re.S)
    assert page.count('class="line"') >= 3 * len(folds) and not re.search(
        r"<details|\.ipynb\"|def predict\(score:", page
    )
    assert not re.search("✗ (Not yet|ยังไม่ถูก)", text)
    for phrase in (phrase for fold in folds for phrase in re.findall(r"[A-Za-zก-๛][a-zก-๛ ]{40,}", fold)):
        assert phrase in outside or phrase not in text
    hidden = [out for cell in book.cells if is_guess(cell) for out in cell.outputs[1:]]
    assert not any(
        output.get("data", {}).get("image/png", "none")[-80:] in page.replace("none", "") for output in hidden
    )


def test_a_worksheet_holds_its_pictures(course, tmp_path):
    (course / "รูป 1.png").write_bytes(b"PNG")
    text = '![a](<../รูป 1.png>) <img src="../%E0%B8%A3%E0%B8%B9%E0%B8%9B%201.png">'
    cell = nbformat.v4.new_markdown_cell(text)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), course / "th/pictures.ipynb")
    assert main(["worksheet", "pictures", "--lang", "en"]) == 0
    assert (tmp_path / "pictures-th.html").read_text("utf-8").count("data:image/png;base64,UE5H") == 2


def test_a_worksheet_replaces_no_other_file(tmp_path):
    (mine := tmp_path / "notes.html").write_text("my notes", "utf-8")
    assert [main(["worksheet", "1", str(path)]) for path in (mine, *[tmp_path / "w.html"] * 2)] == [1, 0, 0]
    assert mine.read_text("utf-8") == "my notes"
