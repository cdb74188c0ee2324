"""Saving a stepper."""

import re

import matplotlib as mpl
import numpy as np
import pytest
from markupsafe import Markup
from PIL import Image

import perceptron_nb as pn
from perceptron_nb.stage.lettering import Lettering
from perceptron_nb.stage.style import course_style


def test_a_gif_has_each_step_or_a_sample(tmp_path, monkeypatch):
    monkeypatch.setattr("perceptron_nb.stage.export.MOST_IN_GIF", 12)
    for epochs, frames in ((2, [9]), (10**4, range(8, 13))):
        pn.stepper(pn.perceptron(pn.gate("xor"), max_epochs=epochs)).save(tmp_path / "ภาพ" / "run.gif")
        with Image.open(tmp_path / "ภาพ" / "run.gif") as gif:
            assert gif.n_frames in frames and gif.info["loop"] == 0


def test_a_failed_save_keeps_the_old_file(tmp_path):
    class Broken(pn.Scene):
        last = 3

        def step(self, ax, k):
            ax.plot([1 / (k - 2)])

        def still(self, ax):
            ax.set(xlim=(0, 1), ylim=(0, 1))

    (old := tmp_path / "run.gif").write_text("old", "utf-8")
    with pytest.raises(ZeroDivisionError):
        pn.stepper(Broken()).save(old)
    with pytest.raises(pn.InputError, match="could not be saved"):
        pn.stepper(Broken()).save(old / "step.png")
    assert old.read_text("utf-8") == "old"


def words_in(svg):
    """matplotlib notes each text in a comment, before its outlines."""
    return Markup("".join(re.findall(r"<!-- (.*?) -->", svg.read_text("utf-8")))).unescape().replace(" ", "")


# On matplotlib 3.10, Thai is drawn as bare outlines, which test_shaping.py looks at.
@pytest.mark.parametrize("language", ["th", "en"] if mpl.__version_info__ >= (3, 11) else ["en"])
def test_a_picture_has_the_arithmetic_the_step_the_controls_and_the_side_panels(language, tmp_path):
    pn.use_language(language)
    widget = pn.stepper(lambda C, name: pn.smo(pn.moons(20), C=C), C=[1, 37], name="$a$ <b>")
    widget.controls["C"].value, widget.slider.value = 37, 3
    widget.save(tmp_path / "step.svg")
    words = words_in(tmp_path / "step.svg")
    assert Markup(widget.frame()["caption"]).striptags().replace(" ", "") in words
    assert f"3/{widget.slider.max}" in words and "C:37" in words and "name:$a$<b>" in words
    assert (tmp_path / "step.svg").read_text("utf-8").count('id="axes_') == len(widget.film.scene.panels) == 3


def test_a_gifs_frame_is_the_saved_picture_of_its_step(tmp_path):
    class Short(pn.Scene):
        last, panels = 2, [pn.Panel(200, 200), pn.Panel(200, 100, aside=True)]

        def still(self, axes):
            for ax in axes:
                ax.set(xlim=(0, 3), ylim=(0, 1))

        def step(self, axes, k):
            axes[1].axvspan(0, k + 1, color="#ff0000")

    widget = pn.stepper(Short(), start=1)
    for name in ("run.gif", "step.png"):
        widget.save(tmp_path / name)
    with Image.open(tmp_path / "run.gif") as gif, Image.open(tmp_path / "step.png") as png:
        gif.seek(1)
        frame, picture = (
            np.asarray(image.convert("RGB").resize((100, 40), Image.BOX), float) for image in (gif, png)
        )
    assert (frame == [255, 0, 0]).all(axis=2).sum() > 50 and np.abs(frame - picture).mean() < 2


def test_a_saved_watch_has_its_verdict_and_the_marked_line(tmp_path):
    def mine(X, y):
        w = 0 * X[0]
        for x, label in zip(X, y, strict=True):
            w = w + label * x
            yield w

    pn.watch(mine, pn.mangoes()).save(tmp_path / "step.svg")
    assert "Likelycause" in words_in(tmp_path / "step.svg")
    assert "w=w+label*x" in words_in(tmp_path / "step.svg")


def test_lettering_stays_in_its_column_and_loses_no_word():
    thai = "น้ำที่เปลี่ยนแปลงไปเรื่อยๆ" * 6
    table = f"<table><tr><th>{'wide ' * 30}</th><td>7</td></tr></table>"
    markup = f"<p>{'long words ' * 20}w<sub>1</sub></p>{thai}{table}"
    with course_style():
        texts = Lettering(markup, 200).texts
        assert all(x + piece.width <= 206 for x, _, piece in texts)
    assert "".join(piece.text for *_, piece in texts).replace(" ", "") == Markup(markup).striptags().replace(
        " ", ""
    )
    assert not any(re.match("[ะาำัิ-ู็-์]|.*[เ-ไ]$", piece.text) for *_, piece in texts)


def test_a_chart_does_not_tell_the_count_of_mistakes_before_the_end():
    widget = pn.stepper(run := pn.perceptron(pn.gate("xor"), max_epochs=37))
    count, film = f">{run.n_mistakes}<", widget.film
    assert count not in film.still_layers[1] + film.frame(9)["over"][1]
    assert run.n_mistakes != film.scene.last and count in film.frame(film.scene.last)["over"][1]


def test_a_steps_own_words_are_in_the_saved_picture(tmp_path):
    class Worded(pn.Scene):
        def step(self, ax, k):
            ax.text(0.5, 0.5, "WORDS", color="#ff0000", size=30)

    pn.stepper(Worded()).save(tmp_path / "step.png")
    with Image.open(tmp_path / "step.png") as png:
        assert (np.asarray(png.convert("RGB")) == [255, 0, 0]).all(axis=2).sum() > 1000
