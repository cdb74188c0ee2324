"""A control does something where it opens, and a picture holds all that a student types."""

import re
from itertools import pairwise

import pytest

import perceptron_nb as pn
from perceptron_nb.base.letters import clusters, visible
from perceptron_nb.base.messages import sentence_files
from perceptron_nb.stage.film import Film, step_drawn
from perceptron_nb.stage.picture import Picture
from tests.conftest import ROOT
from tests.topics.perceptron.test_scenes import texts

VILLAGES, BOARD = pn.rings(100).X, pn.checkerboard(400)
FOX = "(S (NP (D the) (A quick) (N fox)) (VP (V jumps) (PP (P over) (NP (D the) (A lazy) (N dog)))))"


@pytest.mark.parametrize(
    ("make", "choices"),
    [
        (lambda eps: pn.enclosing_ball(VILLAGES, eps), [0.01, 0.03, 0.1, 0.3, 1]),
        (lambda eps: pn.core_svm(BOARD, C=10, kernel=pn.rbf(2), eps=eps), [0.01, 0.003, 0.001]),
    ],
)
def test_every_notch_of_eps_changes_the_picture_from_where_it_opens(make, choices):
    widget = pn.stepper(make, eps=choices)
    seen = [widget.frame()["over"]]
    for eps in choices[1:]:
        widget.controls["eps"].value = eps
        seen.append(widget.frame()["over"])
    assert all(before != after for before, after in pairwise(seen))


def test_a_control_that_shows_at_this_step_leaves_the_step_alone():
    widget = pn.stepper(lambda order: pn.perceptron(pn.mangoes().shuffled(order)), order=range(3))
    widget.controls["order"].value = 1
    assert widget.slider.value == 0


def test_the_playgrounds_seed_always_does_something():
    board = pn.playground()
    placed = board.X
    board.controls["seed"].value = 1
    assert placed != board.X and board.controls["order"].value == "shuffled"
    board.undo.click()
    board.controls["noise"].value = 30
    noisy = board.y
    board.controls["seed"].value = 2
    assert placed == board.X and board.y != noisy


@pytest.mark.parametrize("length", [1, 32, 33, 34, 64, 65, 200])
def test_a_typed_sentence_is_shown_whole_with_a_bar_between_each_two_letters(length):
    crf = pn.segmenter([["ตา", "กลม"], ["ลม", "แรง"]], "crf", dictionary=False)
    letters = clusters("วันนี้ไปนั่งตากลม 2 วัน" * 20)[:length]
    frame = pn.stepper(pn.Cuts("".join(letters), crf)).frame()
    assert [text for text in texts(frame["over"][0]) if not re.fullmatch(r"\d\d|[5-9]", text)] == [
        visible(letter) for letter in letters
    ]
    assert frame["under"][0].count("--pn-blue") == length - 1


@pytest.mark.parametrize(
    "kernel", [pn.tree_kernel("ptk", 1, 1), pn.tree_kernel("ptk"), pn.tree_kernel("subset")]
)
def test_the_numbers_of_an_eight_word_table_are_large_and_apart(kernel):
    scene = pn.TreePair(FOX, FOX, kernel)
    film = Film(scene)
    assert scene.grid.panel.width <= 860  # or a notebook 1280 pixels wide would shrink it
    with film._drawing(), step_drawn(scene, film.axes, scene.last) as (_, drawn):
        numbers = [artist for artist in drawn if hasattr(artist, "get_text") and artist.get_text()]
        boxes = [number.get_window_extent() for number in numbers]
    assert len(numbers) == len(scene.pairs) and min(number.get_fontsize() for number in numbers) >= 11
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_screen_reader_hears_the_step_and_not_how_the_run_ends():
    picture = Picture(pn.stepper(pn.perceptron(pn.mangoes())).film, 2)
    assert "Mistakes in all: 5" in repr(picture)
    assert "example 2" in picture.alt and "in all" not in picture.alt


def test_no_text_names_a_colour_that_the_dark_theme_swaps():
    sentences = [path.read_text("utf-8") for path in sentence_files()]
    lessons = [
        re.sub(r'"image/png": ".*', "", p.read_text("utf-8")) for p in ROOT.glob("notebooks/*/*.ipynb")
    ]
    assert not re.findall(r"(?i)\b(?:black|white)\b|สีดำ|สีขาว", "".join([*sentences, *lessons]))
