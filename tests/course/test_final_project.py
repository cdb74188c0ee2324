"""The final project: what its text claims, and a student's own file in place of the penguins."""

import contextlib
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest

import perceptron_nb as pn
from tests.lessons import FOLDER, cells


@pytest.fixture
def run_with(tmp_path, monkeypatch):
    """Run every cell, with this code after the settings. It gives the names that they leave."""
    monkeypatch.chdir(tmp_path)

    def run(change):
        names = {}
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in cells(FOLDER / "th/projects/table.ipynb", "code"):
                exec(cell.source + ("\n" + change) * cell.source.startswith("SOURCE ="), names)
        plt.close("all")
        return names

    return run


def test_what_the_text_says_of_the_penguins(run_with):
    made = run_with("")
    shares = {name: right.mean() for name, right in made["right"].items()}
    assert made["leader"] == "RBF SVM" and sorted(shares.values())[-4] >= shares["RBF SVM"] - 0.0201
    confusion = pn.evaluate(made["final"], made["test"]).confusion
    assert confusion[2, :2].sum() + confusion[:2, 2].sum() == 0 < confusion[0, 1]
    dream = made["raw"].groupby("Species").Island.agg(lambda islands: (islands == "Dream").mean())
    assert (dream["Chinstrap"], dream["Gentoo"]) == (1, 0)
    without_island = run_with("FEATURES.remove('Island')")["right"]
    assert max(right.mean() for right in without_island.values()) < shares["RBF SVM"] - 0.07
    with_beak = run_with("FEATURES.append('Culmen Length (mm)')")["right"]
    assert max(right.mean() for right in with_beak.values()) > 0.98
    reordered = pn.read_table(
        made["raw"].query("Island == 'Dream'"), "Species", made["FEATURES"][::-1], missing="drop"
    )
    assert pn.evaluate(made["loaded"], reordered).accuracy > 0.7


@pytest.mark.parametrize("kinds", [["ผ่าน", "ตก"], [1, 2, 3, 4]])
def test_a_students_own_untidy_file(kinds, run_with, tmp_path):
    rng, lines = np.random.default_rng(0), ["รหัส;ชั่วโมง;คะแนน;คณะ;ผล"]
    for i in range(120):
        kind = i * len(kinds) // 120  # sorted by class
        hours = "-" if i % 40 == 7 else f"{kind + rng.normal() / 3:.1f}".replace(".", ",")
        lines.append(f"{6600 + i};{hours};{rng.integers(100)};{rng.choice(['วิศวะ', 'วิทยา'])};{kinds[kind]}")
    (tmp_path / "ของฉัน.csv").write_text("\n".join(lines), "cp874")
    mine = "'ของฉัน.csv', 'ผล', ['ชั่วโมง', 'คะแนน', 'คณะ']"
    made = run_with(f"SOURCE, LABEL, FEATURES = {mine}")
    assert len(made["table"].dropped) == 3 and pn.evaluate(made["loaded"], made["test"]).accuracy > 0.7


@pytest.mark.parametrize("features", [["Body Mass (g)"], ["Island", "Sex"]])
def test_with_too_few_measurements_to_draw_the_model_is_still_saved(features, run_with, tmp_path):
    run_with(f"FEATURES = {features}")
    assert [path.name for path in (tmp_path / "results").iterdir()] == ["model.joblib"]


def test_a_misspelt_value_is_counted_and_then_refused_by_name(run_with):
    made = run_with("")
    made["raw"].loc[0, "Island"] = "Draem"
    table = pn.read_table(made["raw"], "Species", made["FEATURES"], missing="drop")
    assert "Draem (1)" in repr(table) and "Clutch Completion (not numbers)" not in repr(table)
    with pytest.raises(pn.InputError, match=r"'Island'.*'Draem'"):
        pn.evaluate(made["loaded"], table)
