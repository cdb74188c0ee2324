"""Tables as people save them. The files in inputs/ depend on their exact bytes."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest

import perceptron_nb as pn
from perceptron_nb.data.text import clean
from tests.conftest import ROOT

INPUTS = ROOT / "tests/inputs"
WEIGHTS = [92.5, 48, 110, 55.5, 61.2, 78.4, 125.8, 42.7, 83, 70.6, 66.3, 101.9]
SWEETNESS = [7.5, 1.5, 8, 2, 0, 6.5, 9.2, 1, 2.5, 8.4, 3.1, 6]
SMALL = [[1.5, 20], [3, 41], [2.25, 7], [8, 0]]
BODY = "1.5,20,a\n3,41,b\n2.25,7,a\n8,0,b\n"
PLAIN = "u,v,kind\n" + BODY


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "ตาราง 1").write_bytes(content if isinstance(content, bytes) else content.encode())
        return pn.read_table(tmp_path / "ตาราง 1", **options)

    return read


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("path", sorted(INPUTS.glob("[01]*")), ids=lambda path: path.stem)
def test_every_sample_gives_the_one_table(path):
    table = pn.read_table(path)
    assert table.X.T.tolist() == [WEIGHTS, SWEETNESS]
    orange, lime = (1, -1) if path.suffix == ".svm" else ("ส้ม", "มะนาว")
    assert table.y.tolist() == [orange if sweetness > 4.5 else lime for sweetness in SWEETNESS]
    if path.suffix != ".svm":
        assert (table.feature_names, table.label_name) == (("น้ำหนัก", "ความหวาน"), "ชนิด")


@pytest.mark.parametrize("language", ["th", "en"])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing_value", ["'ความหวาน'", " 5"]),
        ("text_in_number", ["'น้ำหนัก'", " 10", "'ไม่ได้ชั่ง'"]),
    ],
)
def test_the_bad_samples(name, words, language):
    pn.use_language(language)
    with pytest.raises(pn.InputError) as error:
        pn.perceptron(pn.read_table(INPUTS / f"bad_{name}.csv"))
    assert [word for word in words if word not in str(error.value)] == []


SAME = {
    "no header": BODY,
    "a title and no header": "My fruit\n\n" + BODY,
    "old Mac lines": PLAIN.replace("\n", "\r"),
    "pipes": PLAIN.replace(",", " | "),
    "Excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "spaces and decimal commas": PLAIN.replace(",", "  ").replace(".", ","),
    "quoted decimal commas": 'u,v,kind\n"1,5",20,a\n3,41,b\n"2,25",7,a\n8,0,b',
    "label first": "kind,u,v\na,1.5,20\nb,3,41\na,2.25,7\nb,8,0",
    "pandas' index": ",u,v,kind\n0,1.5,20,a\n1,3,41,b\n2,2.25,7,a\n3,8,0,b",
    "R's row names": '"u" "v" "kind"\n"1" 1.5 20 "a"\n"2" 3 41 "b"\n"3" 2.25 7 "a"\n"4" 8 0 "b"',
    "NumPy's header": "# u v kind\n" + BODY.replace(",", " "),
    "names and notes": 'name,u,v,kind,note\nP,1.5,20,a,\nQ,3,41,b,"two\nlines"\nR,2.25,7,a,\nS,8,0,b,',
    "student IDs": "รหัสนิสิต,u,v,kind\n6531,1.5,20,a\n6577,3,41,b\n6502,2.25,7,a\n6590,8,0,b",
    "a row of units": "u,v,kind\ncm,kg,\n" + BODY,
    "units in the cells": "u,v,kind\n1.5 kg,฿20,a\n3 kg,฿41,b\n2.25 kg,฿7,a\n8 kg,฿0,b",
    "a repeated header": PLAIN.replace("2.25", "u,v,kind\n2.25"),
    "a total and a footnote": PLAIN + "14.75,68,รวม\nSource: our class",
    "a shuffled index": ",u,v,kind\n7,1.5,20,a\n0,3,41,b\n12,2.25,7,a\n3,8,0,b",
    "pandas' own names": ",0,1,target\n0,1.5,20,a\n1,3,41,b\n2,2.25,7,a\n3,8,0,b",
    "a column named after a class": "u,v,a\n" + BODY,
    "a title with commas": "Fruit, March, 2024\nName:,Som,\n" + PLAIN,
    "a mean and a deviation": PLAIN + "3.7,17,Mean\n2.9,18,SD",
    "dates": "day,u,v,kind\n4 มี.ค. 67,1.5,20,a\n5 มี.ค. 67,3,41,b\n6 มี.ค. 67,2.25,7,a\n7 มี.ค. 67,8,0,b",
    "a side note": workbook(A=[row.split(",") for row in PLAIN.replace("41,b", "41,b,,check").split()]),
    "years as names": "2567,2568,kind\n" + BODY,
    "a sheet of notes first": workbook(about=[["Read me"]], data=[row.split(",") for row in PLAIN.split()]),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_ordinary_variations(content, read):
    table = read(content)
    assert (table.X.tolist(), table.y.tolist()) == (SMALL, ["a", "b", "a", "b"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.replace("3,41", "3,5,41"), "Line 3 has an extra value, 'b', in column 4"),
        (PLAIN.replace("3,41,b", "3,41"), "Line 3, column 'kind': the cell is empty"),
        (PLAIN.replace("8,0,b", ",,b"), "Line 5, column 'u': the cell is empty"),
        (PLAIN.replace("1.5,20", "?,?"), "Line 2, column 'u': '\\?'"),
        (BODY.replace("1.5", "one"), "Line 1, column 'column 1': 'one'"),
        (PLAIN.replace("41,b", '41,"b'), "Line 3 has a quotation mark"),
        (PLAIN.replace("41,b", "41,N/A"), "Line 3, column 'kind': 'N/A' marks a missing value"),
        ('u,v,kind\n1,2,"a\nb"\n\n3,x,c\n4,5,c', "Line 5, column 'v'"),
        ("u v kind\n1 2 a\n3 b\n4 5 a\n6 7 b", "Line 3 has 2 values"),
        ("u;kind\n1,234;a\n5;b", "Line 2, column 'u': '1,234' could be a decimal"),
        ("1,2,sort\n" + BODY, "header=True or header=False"),
        ("+1 1:2 2:3\n-1 1:2 x", "Line 2: 'x'"),
        ("sex,size,u\nm,big,1.5\nf,big,2\nm,small,3\nf,small,4", "label=: 'sex', 'size'"),
        (workbook(A=[[1, "a"], [2, "b"]], B=[[1, "a"], [2, "b"]]), "sheet=: 'A', 'B'"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save it as"),
        (workbook(A=[[1, "a"]])[:900], "Save it as"),
        ("1,NA,7.5\n0,48,1.5\n1,110,8\n0,55,2", "Line 1, column 'column 2': 'NA'"),
        ("u,kind\n7.5%,a\n8,b\n2%,b", "Line 3, column 'u': '8' has no % sign"),
        (PLAIN.replace("41", "41²"), "Line 3, column 'v': '41²'"),
        (PLAIN + "77 5 b", "Line 6"),
        ("u,kind\n13,500,a\n12,100,b\n11,900,a", "Line 2 has an extra value"),
        ("fruit,u,seeds\na,1.5,1\nb,3,1\na,2,0\nb,8,0", "label=: 'fruit', 'seeds'"),
        ("", "No table of numbers"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_broken_or_ambiguous_file_is_named_as_such(content, message, read):
    with pytest.raises(pn.InputError, match=message):
        read(content)


def test_thousands_and_decimals(read):
    assert read('u,kind\n"1,234",a\n5,b').X[0, 0] == 1234
    assert read("u;v;kind\n1.234;2,5;a\n1,234;3;b").X[:, 0].tolist() == [1234, 1.234]
    assert read("u;kind\n1,234;a\n5;b", decimal=",").X[0, 0] == 1.234
    assert read("u,v,kind\n−7.5,12%,a\n1e3,0,b").X.tolist() == [[-7.5, 0.12], [1000, 0]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp874", "utf-16"])
def test_a_very_short_thai_file(encoding, read):
    assert read("x1,x2,y\n1,-2,ช\n3,4,ญ".encode(encoding)).y.tolist() == ["ช", "ญ"]


def test_labels_that_are_one_number_are_one_class(read):
    assert read("u,y\n2.5,1\n3,0\n4,1.0\n5,+1").y.tolist() == [1, 0, 1, 1]


def test_a_y_coordinate_is_not_the_label(read):
    assert read("x,y,out\n0,0,0\n0,1,0\n1,0,0\n1,1,1").feature_names == ("x", "y")


def test_it_says_what_it_used_and_left_out(read):
    assert str(
        read("Fruit\nno,name,u,v,kind\n1,P,1.5,20,a\n2,Q,3,41,b\n3,R,2,7,a\n4,S,8,0,b", features="V")
    ).split("\n") == [
        "Examples: 4 (a: 2, b: 2). Features: v",
        "Label: kind",
        "Columns left out: no (a running number, ID or date), name (not chosen), u (not chosen)",
        "Not read as examples (titles, notes or totals): line 1",
    ]
    with pytest.raises(pn.InputError, match="cannot also be a feature"):
        read(PLAIN, label="u", features=["u", "v"])
    with pytest.raises(pn.InputError, match="'u', 'v', 'kind'"):
        read(PLAIN, label="kinds")


def test_uneven_scales_are_explained_until_they_are_mended():
    table = pn.read_table(INPUTS / "01_clean_utf8.csv")
    assert "น้ำหนัก are about 14 times" in repr(table)
    assert "pn.standardise" in pn.stepper(pn.perceptron(table)).note.value
    run = pn.perceptron(pn.standardise(table), bias=True)
    assert (run.converged, pn.stepper(run).note.value) == (True, "")


def test_shuffling_does_not_swap_the_classes(read):
    assert {pn.perceptron(read(PLAIN).shuffled(seed)).examples.positive for seed in range(8)} == {"b"}


def test_size_limits(read, monkeypatch):
    packed = io.BytesIO(workbook(A=[[1, "a"], [2, "b"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(41_000_000))
    monkeypatch.setattr(openpyxl, "load_workbook", None)  # it must be refused unopened
    for content in (bytes(10_000_001), packed.getvalue(), "+1 999999999:1", "1," * 600_000 + "\n1,2"):
        with pytest.raises(pn.InputError, match="too large"):
            read(content)


def test_both_spellings_of_sara_am_are_one():
    assert {clean(word) for word in ("น้ำ", "นํ้า", "น้ํา", " น้\u200bำ\u00a0")} == {"น้ำ"}


@pytest.mark.parametrize("seed", range(30))
def test_random_tables_come_back_exactly(seed, read):
    rng = np.random.default_rng(seed)
    X = rng.normal(0, 50, (rng.integers(6, 30), rng.integers(1, 5))).round(rng.choice([1, 2, 4]))
    y = np.resize(rng.permutation([["ใช่", "ไม่ใช่"], ["1", "0"], ["cat", "dog"]][seed % 3]), len(X))
    separator = rng.choice(list(",;\t "))
    mark = "." if separator == "," else rng.choice(list(".,"))
    rows = [[*(str(v).replace(".", mark) for v in x), label] for x, label in zip(X, y, strict=True)]
    header = [[*(f"ค่า{i}" for i in range(X.shape[1])), "คำตอบ"]] * (seed % 2)
    table = read("\r\n".join(map(separator.join, header + rows)).encode(rng.choice(["utf-8-sig", "cp874"])))
    assert (table.X.tolist(), table.y.astype(str).tolist()) == (X.tolist(), y.tolist())


def test_the_upload_control():
    upload = pn.upload()
    pick = upload.pickers
    upload.load(
        "<i>.csv", b"<b>,$x$,z,kind\n100,2,1,a\n300,4,0,b\n500,1,2,c\n200,3,7,a\n900,1,3,b\n700,2,2,c"
    )
    assert (upload.table.feature_names, upload.table.y[:2].tolist()) == (("<b>", "$x$", "z"), ["not c"] * 2)
    assert "&lt;b&gt;, $x$" in upload.note.value and "&lt;i&gt;.csv" in upload.note.value
    assert "largest score" in upload.film.still_layers[0] and "Tick <b>standardise" in upload.note.value
    upload.features.value, pick["positive"].value, upload.standardise.value = ["<b>", "$x$"], "a", True
    assert "x₂: $x$, standardised" in upload.film.still_layers[0] and "Tick" not in upload.note.value
    assert (upload.table.X[0].tolist(), upload.table.positive) == ([100, 2], "a")


def test_a_bad_upload_never_leaves_the_last_table_in_place():
    upload = pn.upload()
    upload.guarded(upload.load)("bad.csv", (INPUTS / "bad_missing_value.csv").read_bytes())
    assert "Line 5" in upload.problem.value
    with pytest.raises(pn.InputError, match="Line 5"):
        upload.table  # noqa: B018
    upload.features.value = ["น้ำหนัก"]
    assert (upload.table.X.shape, upload.problem.value) == ((12, 1), "")
