"""What a teacher does: downloads, runs `grade`, and reads and types in the marks folder."""

import csv
import io
import os
import shutil
import zipfile

from perceptron_nb.homework.marking import batch
from perceptron_nb.homework.sheets import SHEETS

# Without bubblewrap, the tests' own harmless notebooks run with no sandbox, as Pyodide is slow to start.
# test_sandbox.py tries it even so, and PERCEPTRON_NB_SANDBOX=pyodide puts every test in it.
SANDBOXED = bool(shutil.which("bwrap") or os.environ.get("PERCEPTRON_NB_SANDBOX"))
FULL_MARKS = ["2", "1", "1", "2", "2"]


def put(folder, files, into="in"):
    for name, content in files.items():
        (path := folder / into / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder / into


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def moodle(name, number, file="hw1.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def grade(folder, source=None, by="file", **options):
    batch.grade(source or folder / "in", folder / "key.json", folder / "out", isolated=SANDBOXED, **options)
    return sheet(folder, by)


def rows_of(folder):
    content = (folder / "out/grades.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def sheet(folder, by="file"):
    rows = rows_of(folder)
    assert len({row[by] for row in rows}) == len(rows)
    return {row[by]: row for row in rows}


def save(folder, rows, encoding="utf-8-sig", separator=","):
    with (folder / "out/grades.csv").open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(
            file, list(dict.fromkeys(c for row in rows for c in row)), delimiter=separator
        )
        writer.writeheader()
        writer.writerows(rows)


def cells(row, columns):
    return [row[column] for column in columns.split()]


def marks(row):
    return [row[question.name] for question in SHEETS["hw1"]]


def feedback(folder, student):
    (page,) = (folder / "out/feedback").glob(f"{student}-*")
    return page.read_text("utf-8")


def pages(folder, kind="feedback"):
    return {page.name: page.read_text("utf-8") for page in (folder / "out" / kind).glob("*.html")}


def class_page(folder):
    return (folder / "out/class.html").read_text("utf-8")
