"""What a perceptron's scene draws. Warnings are errors here, missing glyphs among them."""

import io
import re
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrow, Polygon
from PIL import Image

import perceptron_nb as pn
from perceptron_nb.stage.film import Film
from perceptron_nb.stage.style import course_style
from perceptron_nb.topics.perceptron.scenes.visits import PerceptronScene


def drawn(run, k):
    scene, axes = run.scene(), Figure().subplots(1, 2)
    with course_style():
        scene.still(axes)
        scene.marks(axes)
        scene.step(axes, k)
    return axes[0]


def line(ax, name):
    return next((found.get_xydata() for found in ax.lines if found.get_label() == name), None)


def words(html):
    return (
        " ".join(re.sub("<br>|</p>|</li>", " ", html).replace("\u00a0", " ").split())
        .replace("<b>", "")
        .replace("</b>", "")
    )


def texts(svg):
    root = ElementTree.fromstring(f'<svg xmlns:xlink="x">{svg}</svg>')
    return [text.text for text in root.iter("text")]


@pytest.mark.parametrize("seed", range(6))
def test_the_boundary_and_half_planes_are_the_runs(seed):
    rng = np.random.default_rng(seed)
    run = pn.perceptron(rng.integers(-4, 5, (8, 2)), [1, -1] * 4, bias=True, max_epochs=2)
    for k in run.mistake_steps[-3:]:
        step, ax = run[k], drawn(run, k)
        for name, w, b in (("boundary", step.w, step.b), ("ghost", step.w_before, step.b_before)):
            ends = line(ax, name)
            if ends is None:
                assert len({w @ (x1, x2) + b > 0 for x1 in ax.get_xlim() for x2 in ax.get_ylim()}) == 1
                continue
            assert ends @ w + b == pytest.approx([0, 0], abs=1e-9)
            assert np.isclose(ends[:, :, None], [ax.get_xlim(), ax.get_ylim()]).any(axis=(1, 2)).all()
        sides = [patch.get_path() for patch in ax.patches if type(patch) is Polygon]
        probes = rng.uniform(*np.transpose([ax.get_xlim(), ax.get_ylim()]), (200, 2))
        above = probes @ step.w + step.b > 0
        assert [side.contains_points(probes).tolist() for side in sides] == [
            s.tolist() for s in (above, ~above) if s.any()
        ]


def test_w_looks_perpendicular_and_the_arrows_add_up():
    run = pn.perceptron(pn.penguins())
    step, ax = run[617], drawn(run, 617)
    new, old, change = (
        np.array([p._x, p._y, p._dx, p._dy]) * 3 for p in ax.patches if isinstance(p, FancyArrow)
    )
    assert "1/3" in ax.get_xlabel()
    assert old == pytest.approx([0, 0, *step.w_before])
    assert change == pytest.approx([*step.w_before, *(step.y * step.x)])
    assert new == pytest.approx([0, 0, *step.w])
    ax.apply_aspect()
    along, arrow = (
        np.diff(ax.transData.transform(p), axis=0)[0] for p in (line(ax, "boundary"), [[0, 0], step.w])
    )
    assert along @ arrow == pytest.approx(0, abs=1e-6)


def test_special_boundaries():
    assert line(drawn(pn.perceptron([[1, 0]], [1]), 1), "boundary")[:, 0] == pytest.approx([0, 0])
    assert line(drawn(pn.perceptron([[0, 1]], [1]), 1), "boundary")[:, 1] == pytest.approx([0, 0])
    assert line(drawn(pn.perceptron([[0, 1]], [1]), 0), "boundary") is None
    assert line(drawn(pn.perceptron([[0.01, 0.02]], [1], bias=True), 1), "boundary") is None  # off screen
    assert "no line to draw" in PerceptronScene(pn.perceptron([[0, 1]], [1])).caption(0)


ODD = {
    "w returns to 0": ([[1, 2], [1, 2]], [1, -1]),
    "only the origin": ([[0, 0], [0, 0]], [1, -1]),
    "one class, never a mistake": ([[1, 0], [2, 1]], [-1, -1]),
    "one point": ([[3, 0]], ["a"]),
    "tiny": ([[1e-30, 2e-30], [3e-30, 0]], [1, -1]),
    "huge": ([[1e90, 2e90], [3e90, 0]], [1, -1]),
    "one feature": ([[1], [2], [3]], [1, 1, -1]),
    "many features": (np.eye(9), [1, -1, 1] * 3),
}


@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("data", ODD.values(), ids=ODD)
def test_odd_data_draws(data, bias):
    pn.use_language("th")
    film = Film(PerceptronScene(pn.perceptron(*data, bias=bias, max_epochs=2)))
    pictures = [*film.still_layers]
    for k in range(film.scene.last + 1):
        frame = film.frame(k)
        assert frame["under"][0] and frame["over"][0]
        pictures += [*frame["under"], *frame["over"], frame["caption"]]
    assert not re.search(r"\b(nan|inf)\b", "".join(pictures))
    assert film.png(film.scene.last)[0].startswith(b"\x89PNG")


def test_duplicate_points_are_named_together():
    assert "1,3" in texts(
        Film(PerceptronScene(pn.perceptron([[1, 2], [2, 0], [1, 2]], [1, 1, -1]))).still_layers[0]
    )


def test_more_features_never_get_a_flat_boundary():
    run = pn.perceptron([[1, 2, 3], [3, 1, -1]], [1, -1])
    ax = drawn(run, 1)
    assert line(ax, "boundary") is None
    assert [line(ax, f"class {sign}").tolist() for sign in (-1, 1)] == [[[2, 2 / 14]], [[1, 1]]]


@pytest.mark.parametrize(
    ("k", "sentences", "rule"),
    [
        (0, ["w = (0, 0)"], "Start with w = 0"),
        (1, ["0×(−2) + 0×3 = 0", "A tie", "w<sub>2</sub> = (0, 0) + (−2, 3) = (−2, 3)"], "w ← w + x"),
        (2, ["(−2)×(−1) + 3×(−3) = −7", "predict −1", "w<sub>2</sub> = (−2, 3)"], "keep w"),
        (3, ["example 3", "Mistake 2", "(−2, 3) − (−2, 1) = (0, 2)"], "w ← w − x"),
        (24, ["Epoch 3, example 8", "Converged"], "Stop after"),
    ],
)
def test_the_caption_has_the_steps_numbers_and_its_line_of_the_rule(k, sentences, rule):
    caption = str(PerceptronScene(pn.perceptron(pn.mangoes())).caption(k))
    assert [s for s in sentences if s not in words(caption)] == []
    (executing,) = re.findall('aria-current="step">(.*?)</li>', caption)
    assert rule in executing


def test_the_caption_says_when_rounding_or_the_cap_decided():
    scene = PerceptronScene(pn.perceptron([[0.1, 0.2, -0.3], [1, 1, 1]], [1, -1], max_epochs=1))
    assert "rounding decides" in scene.caption(2)
    assert "Not converged" in scene.caption(2)


def test_users_text_stays_text():
    table = pd.DataFrame([[1, 2], [2, -1]], columns=["ราคา $ ต่อ $", "<b>#000000 url(#a)"])
    film = Film(PerceptronScene(pn.perceptron(table, ["$x^$", "<i>&"])))
    shown = texts(film.still_layers[0])
    assert {"x₁: ราคา $ ต่อ $", "x₂: <b>#000000 url(#a)", "−1 = $x^$", "+1 = <i>&"} <= set(shown)


def ink(text):
    """The dark pixels of a line of text, as (row, column)."""
    with course_style():
        canvas = FigureCanvasAgg(Figure((4, 2)))
        canvas.figure.text(0.2, 0.3, text, size=48)
        canvas.draw()
    return np.argwhere(np.asarray(canvas.buffer_rgba())[..., 0] < 128)


def test_thai_is_shaped():
    assert len(ink("ที่นี่ น้ำ ปู่ ฝั่ง ผู้ใหญ่ ηγθ")) > 1000
    tone_alone, vowel, both = (ink(text)[:, 0].min() for text in ("ท่", "ที", "ที่"))
    assert both < min(tone_alone, vowel) - 5  # the tone mark rises over the vowel


def test_a_missing_glyph_would_be_noticed():
    with pytest.raises(UserWarning, match="missing from"):
        ink("漢")


def test_the_two_sides_differ_in_greyscale():
    film = Film(PerceptronScene(pn.perceptron([[1, 0], [-1, 0]], [1, -1])))
    grey = Image.open(io.BytesIO(film.png(1, scale=1)[0])).convert("L")
    assert grey.getpixel((120, 120)) - grey.getpixel((360, 120)) > 15


def test_a_students_matplotlib_settings_neither_leak_in_nor_change():
    def frame():
        return Film(PerceptronScene(pn.perceptron(pn.mangoes()))).png(3)

    plain = frame()
    with mpl.rc_context({"axes.facecolor": "red", "font.size": 30}):
        assert frame() == plain
        assert mpl.rcParams["font.size"] == 30


def test_many_points_become_one_image():
    X = np.random.default_rng(0).normal(size=(10_000, 2))
    still = Film(PerceptronScene(pn.perceptron(X, X[:, 0] > 0, max_epochs=1))).still_layers[0]
    assert "<image" in still
    assert still.count("<use") < 100


@pytest.mark.parametrize("learn", [pn.pocket, pn.averaged, pn.voted])
@pytest.mark.parametrize("data", ODD.values(), ids=ODD)
def test_the_keepers_draw_odd_data_too(learn, data):
    film = Film(learn(*data, bias=True, max_epochs=2).scene())
    assert not re.search(r"\b(nan|inf)\b", str([film.frame(k) for k in (0, 1, film.scene.last)]))


@pytest.mark.parametrize("learn", [pn.pocket, pn.averaged, pn.voted])
def test_the_kept_boundary_is_where_the_model_changes_its_mind(learn):
    model = learn(pn.noisy(), bias=True, max_epochs=3)
    ax = drawn(model, len(model) - 1)
    kept = np.vstack([found.get_xydata() for found in ax.lines if found.get_linewidth() == 3.5])
    sides = model.predict(kept + 0.3), model.predict(kept - 0.3)
    assert (sides[0] != sides[1]).all()
