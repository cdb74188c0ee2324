"""`watch` on programs that were written with no sight of it. The slow sweep takes both sets."""

import functools
import importlib

import numpy as np
import pytest

import perceptron_nb as pn
from tests.conftest import FULL
from tests.watcher.judging import judged, marked
from tests.watcher.lesson_data import lesson_data

RULES = {
    **{
        name: name
        for name in ["perceptron", "pocket", "averaged", "multiclass", "kernel_perceptron", "smo", "deeplift"]
    },
    **dict.fromkeys(["ball", "core_set"], "enclosing_ball"),
    **dict.fromkeys(["subset_tree", "partial_tree"], "TreePair"),
    **{name: f"hmm_{name}" for name in ("forward", "backward", "viterbi")},
    "structured": "segmenter",
    "gradient": "gradients",
}
FILES = [f"{group}.{name}" for group in ("first", "second")[: 1 + FULL] for name in RULES]
# Where the writer's checker and `watch` differ. The first is wrong at once from the start that it really
# takes, and right from another. The second only goes on visiting after it has converged, which is allowed.
DISPUTED = {("first.ball", "wrong_1"): 1, ("second.kernel_perceptron", "wrong_10"): None}
# These choose between two equal errors, so rounding decides whether they go wrong a step later.
TIED = {("second.smo", "wrong_2"): 6, ("second.smo", "wrong_10"): 6}


def load(file):
    programs, name = importlib.import_module(f"tests.watcher.written.{file}"), file.partition(".")[2]
    data, options = programs.DATA, dict(programs.OPTIONS)
    if "kernel" in options:
        kind, *numbers = options["kernel"]
        options["kernel"] = getattr(pn, kind)(*numbers)
    if name.endswith("tree"):
        options = {"kernel": pn.tree_kernel("subset" if name == "subset_tree" else "ptk", **options)}
    if name in ("gradient", "deeplift"):
        data = pn.Network(data[0]), *data[1:]
    if name == "structured":
        options["dictionary"] = False
    return programs, data, {"rule": getattr(pn, RULES[name]), **options}


@pytest.mark.parametrize("file", FILES)
def test_every_right_one_is_accepted(file):
    programs, data, options = load(file)
    assert [judged(getattr(programs, f"right_{i}"), *data, **options).kind for i in range(1, 6)] == [
        "right"
    ] * 5


@pytest.mark.parametrize("file", FILES)
def test_every_wrong_one_is_stopped_at_once_and_most_are_told_why(file):
    programs, data, options = load(file)
    assert len(programs.FIRST_WRONG) == 10 and len(programs.CAUSES) >= 8
    for name, first_wrong in programs.FIRST_WRONG.items():
        verdict = judged(getattr(programs, name), *data, **options)
        stopped = None if verdict.step is None else verdict.at_yield + 1
        expected = DISPUTED.get((file, name), first_wrong)
        assert stopped in (expected, TIED.get((file, name), expected)), name
        if name in programs.CAUSES:
            assert programs.CAUSES[name] in map(str, verdict.causes), name


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *(("first.pocket", f"wrong_{i}") for i in (1, 3, 6, 7, 9)),  # they are right for thousands of steps
        ("second.pocket", "wrong_9"),  # many slips would leave its pocket as stuck
        ("first.perceptron", "wrong_8"),  # a slip gives its first yields too, but not all
    ],
)
def test_the_cause_is_found_in_a_long_run(file, name):
    programs, _, options = load(file)
    data, more = lesson_data(file.partition(".")[2])
    verdict = judged(getattr(programs, name), *data, rule=options["rule"], **more)
    assert programs.CAUSES[name] == verdict.cause


def test_float32_underflows_sooner():
    programs, _, options = load("second.viterbi")
    assert judged(programs.right_4, *lesson_data("viterbi")[0], **options).cause == "underflow"


@pytest.mark.parametrize("file", FILES)
def test_it_plays_in_the_algorithms_own_picture(file):
    programs, data, options = load(file)
    for name in (*programs.FIRST_WRONG, "right_1") if FULL else ("wrong_1", "wrong_4"):
        pn.use_language("th" if name == "wrong_1" else "en")
        widget = pn.watch(getattr(programs, name), *data, **options)
        assert widget.film.scene.scene is not None and any(widget.frame()["over"])
        assert widget.film.frame(0)["caption"]
        if widget.film.scene.verdict.kind == "wrong":
            has_table = (
                "<th>right</th>" in widget.frame()["caption"] or "<th>เฉลย" in widget.frame()["caption"]
            )
            assert marked(widget) and has_table == (widget.film.scene.verdict.due is not None), name


@pytest.mark.parametrize("file", FILES[: len(RULES)])
def test_no_value_is_too_strange_to_be_shown(file):
    """A loop's first yield, spoiled."""
    programs, data, options = load(file)
    spoilers = [np.nan, np.inf, -np.inf, -1e300, -3, 0]

    def spoiled(value, factor):
        if isinstance(value, dict) and "label" not in value:
            return {key: (weight + 1) * factor for key, weight in value.items()}
        if isinstance(value, tuple):
            return tuple(spoiled(part, factor) for part in value)
        return value if isinstance(value, dict) else (np.asarray(value) + 1) * factor

    for factor in spoilers if FULL else spoilers[:1]:

        @functools.wraps(programs.wrong_1)
        def loop(*given, factor=factor, **named):
            for count, value in enumerate(programs.wrong_1(*given, **named)):
                yield spoiled(value, factor) if count == 0 else value

        widget = pn.watch(loop, *data, **options)
        assert widget.step is not None and widget.frame()["caption"]
