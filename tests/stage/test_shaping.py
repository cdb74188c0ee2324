"""Thai is spelt right in pictures. .ci/full runs this on matplotlib 3.10 too."""

import io

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from PIL import Image
from scipy.ndimage import label

import perceptron_nb as pn
from perceptron_nb.stage.shaping import outlines
from perceptron_nb.stage.style import course_style


def shapes(vertices, codes):
    """The box round each closed outline."""
    boxes = [np.r_[shape.min(axis=0), shape.max(axis=0)] for shape in Path(vertices, codes).to_polygons()]
    return np.array(sorted(map(tuple, np.round(boxes, 3))))


@pytest.mark.parametrize("weight", ["normal", "bold"])
@pytest.mark.parametrize("text", ["ที่นี่", "น้ำ", "ปู่", "ฝั่ง", "ผู้ใหญ่", "กตัญญู", "w γ ขั้นที่ 1"])
def test_marks_are_placed_as_matplotlib_3_11_places_them(text, weight):
    with course_style():
        look = FontProperties(weight=weight)
        ours, theirs = shapes(*outlines(text, look)), shapes(*text_to_path.get_text_path(look, text))
    assert ours == pytest.approx(theirs, abs=1)  # hundredths of the font's size


@pytest.mark.parametrize(("text", "pieces"), [("ที่นี่", 6), ("ปู่", 3), ("น้ำ", 4)])
def test_no_mark_is_lost_under_another_or_cut_off(text, pieces, tmp_path):
    class Word(pn.Scene):
        def still(self, ax):
            ax.axis((0, 1, 0, 1))
            ax.set_axis_off()

        def step(self, ax, k):
            ax.set_title(text, size=60)

        def caption(self, k):
            return ""

    stepper = pn.stepper(Word())
    stepper.save(tmp_path / "a.png")
    stepper.save(tmp_path / "a.gif")
    for picture in (io.BytesIO(stepper.film.png(0)[0]), tmp_path / "a.png", tmp_path / "a.gif"):
        with Image.open(picture) as image:
            ink = np.asarray(image.convert("L")) < 128
        assert label(ink)[1] == pieces and not ink[0].any()
    assert f">{text}</text>" in stepper.frame()["over"][0]  # the browser shapes this one
