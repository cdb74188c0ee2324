"""The questions, the student's check, and `assign`."""

import hashlib
import json
import os
import random
import re
from dataclasses import replace

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVC

import perceptron_nb as pn
from perceptron_nb.cli import main
from perceptron_nb.homework.assign import assign
from perceptron_nb.homework.by_hand import judge_trace
from perceptron_nb.homework.feedback import explain
from perceptron_nb.homework.functions import failures, judge_function
from perceptron_nb.homework.key import Choice, read_key
from perceptron_nb.homework.marking.runner import Namespace
from perceptron_nb.homework.sheets import SHEETS
from perceptron_nb.homework.trial import make_trial, student_id
from perceptron_nb.homework.verdict import Outcome, read_outcome
from tests.conftest import FULL, ROOT
from tests.homework.students import HELPERS, SOLUTIONS, TIE, TRAIN, handed_in, solved
from tests.lessons import FOLDER, cells

FORMAT_1_POINTS = {"hw1": [2, 1, 1, 2, 2]}
LATER_DIGESTS = {
    "train_logistic": "a048795f",
    "choose_pair": "f444eaaa",
    "roc_points": "f85355b3",
    "train_svm": "ece6a362",
    "train_ball": "4ce4adc8",
    "partial_kernel": "48d8b443",
    "best_path": "d25bbb02",
    "fit": "029bbf0a",
    "train_paths": "851352cb",
    "descend": "40003efe",
}
DIGESTS = {
    "hw1": "cae14d85",
    "hw2": "02092ef4",
    "hw3": "7a39c053",
    "hw4": "88a99a6a",
    "hw5": "2ef5d278",
    "hw6": "ef5b816d",
    "hw7": "d3a98a74",
    "hw8": "076364fa",
    "hw9": "34986df6",
    "hw10": "20ffb2f2",
    "hw11": "0a2bf587",
    "hw12": "42c20bbc",
    "hw13": "2d5a9dd2",
}


def checked(source, name, homework="hw1", code="practice", student="6510001"):
    names = {"pn": pn, "STUDENT_ID": student}
    exec(f"import numpy as np\n{source}\nhw = pn.homework_check({homework!r}, STUDENT_ID, {code!r})", names)
    return eval(f"hw.check({name!r})", names)


@pytest.mark.parametrize("homework", SHEETS)
def test_solutions_pass_the_check_for_any_class_and_student(homework, tmp_path):
    assert sum(question.points for question in SHEETS[homework]) == 8
    for student in ("6510001", "B77")[: 2 if FULL or homework == "hw1" else 1]:
        assign(homework, folder := tmp_path / student)
        source, code = "\n".join(solved(folder, student).values()), read_key(folder / "key.json").class_code
        for question in SHEETS[homework]:
            assert checked(source, question.name, homework, code, student).hint is None, (code, question.name)


@pytest.mark.parametrize("seed", "abcd")
@pytest.mark.parametrize("homework", SHEETS)
def test_each_known_wrong_answer_gets_its_own_hint(homework, seed):
    for question in SHEETS[homework]:
        trial = make_trial(question, seed, seed)
        for hint, wrong in trial.wrong_answers:
            results = {str(case): Outcome(numbers) for case, numbers in zip(trial.cases, wrong, strict=True)}
            if question.table:
                verdict = judge_trace(trial, question.table, Outcome(wrong[0]))
            else:
                verdict = judge_function(trial, lambda cases, given=results: [given[str(c)] for c in cases])
            assert verdict.hint == hint, question.name
            assert "<b>" in explain(question, verdict)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("> 0", ">= 0", "watch.tie_positive"),
        ("(1 if w @ x > 0 else -1) != t", "t * (w @ x) < 0", "watch.tie_ignored"),
        ("(1 if w @ x > 0 else -1) != t", "t * (w @ x) <= 0", "watch.tie_updates"),
        ("else -1", "else 0", "watch.labels_01"),
        ("w + t", "w - t", "watch.wrong_sign"),
        ("range(epochs)", "range(1)", "hw.one_pass"),
        (
            "t in zip(X, y):\n            if (1 if w @ x",
            "t, s in zip(X, y, X @ w):\n            if (1 if s",
            "watch.batch",
        ),
        ("return w", "print(w)", "hw.no_return"),
        ("return w", "return w / v", "hw.error"),
        ("return w", "return 'w'", "hw.not_numbers"),
        ("return w", "return pn.perceptron(X, y, max_epochs=epochs).w", "hw.library"),
        ("for _ in range(epochs)", "while True", "hw.timeout"),
        ("w + t", "w + 0.1 * t", "hw.rate"),
        ("np.zeros(", "np.random.rand(", "hw.own_start"),
        ("    return w", "            return w", "hw.early_return"),
        ("    return w", "            yield w", "hw.yields"),
        ("return w", "return w, 0", "hw.extra_bias"),
        ("return w", "return map(float, w + 1e-9)", None),
    ],
)
def test_real_wrong_code(old, new, hint):
    assert old in TRAIN
    assert checked(TRAIN.replace(old, new), "train").hint == hint


TEXTBOOK = """def {name}(X, y, epochs):
    w, b = {start}, 0
    for x, t in list(zip(X, y)) * epochs:
        if (w @ x + {input} * b > 0) != (t > 0):
            w, b = w + {rate} * t * x, b + {rate} * t * {input}
    return (w, b) if {input} else w"""
ZERO, RANDOM = "np.zeros(X.shape[1])", "np.random.default_rng().normal(0, 0.05, X.shape[1])"


@pytest.mark.parametrize(
    ("start", "rate", "input", "hint"),
    [
        (RANDOM, 0.1, 0, "hw.start_and_rate"),
        (f"0.05 + {ZERO}", 0.01, 0, "hw.start_and_rate"),
        (RANDOM, 1, 1, "hw.own_start"),
        (RANDOM, -1, 0, "hw.varies"),  # it is not right for any variant
        (ZERO, 1, -1, "hw.threshold"),
        (ZERO, 0.5, -1, "hw.threshold"),
        (RANDOM, 0.5, -1, "hw.start_and_rate"),
    ],
)
def test_a_textbooks_perceptron_is_recognised(start, rate, input, hint):
    name, homework = ("train_bias", "hw2") if input else ("train", "hw1")
    assert (
        checked(TEXTBOOK.format(name=name, start=start, rate=rate, input=input), name, homework).hint == hint
    )


KEEPER = """def {name}(X, y, epochs):
    w = {start}
    held = [w]
    for x, t in list(zip(X, y)) * epochs:
        if (w @ x > 0) != (t > 0):
            w = w + {rate} * t * x
        held.append(w)
    return {kept}"""
POCKET, MEAN = "min(held, key=lambda w: ((X @ w > 0) != (y > 0)).sum())", "np.mean(held[1:], axis=0)"


@pytest.mark.parametrize(
    ("name", "kept", "rate", "hint"),
    [
        ("train_pocket", POCKET, 1, "hw.own_start"),
        ("train_pocket", POCKET, 0.1, "hw.start_and_rate"),
        ("train_pocket", POCKET.replace("min", "max"), 1, "hw.varies"),
        ("train_pocket", "w", 1, "hw.varies"),
        ("train_averaged", MEAN, 1, "hw.own_start"),
        ("train_averaged", MEAN, 0.5, "hw.start_and_rate"),
        ("train_averaged", "w", 1, "hw.varies"),
    ],
)
def test_a_textbooks_start_is_recognised_only_if_the_right_weights_are_kept(name, kept, rate, hint):
    assert checked(KEEPER.format(name=name, start=RANDOM, rate=rate, kept=kept), name, "hw4").hint == hint


@pytest.mark.parametrize("start", ["np.zeros(X.shape[1])", "np.array([0] * X.shape[1])"])
def test_the_smallest_failing_call_can_be_pasted_and_comes_with_a_picture(start, capsys):
    source = TRAIN.replace("w = w + t", "w -= t").replace("np.zeros(X.shape[1])", start)
    call, numbers = repr(checked(source, "train")).split("failing call ")[1].split(" Expected ")
    expected, yours = map(eval, numbers.split(" Yours "))
    exec(source, names := {"np": np})
    assert eval(call, names).tolist() == yours == [-value for value in expected]
    assert "On the wrong side" in capsys.readouterr().out


def test_the_check_says_when_only_an_earlier_answer_is_at_fault():
    calling = f"{TIE}\n{TRAIN.replace('(1 if w @ x > 0 else -1)', 'predict(w, x)')}"
    reply = checked(calling, "train")
    assert (reply.hint, "calls predict" in repr(reply)) == ("hw.earlier", True)
    assert checked(calling.replace("w + t", "w - t"), "train").hint == "watch.wrong_sign"


def test_listing_a_large_trees_fragments_is_no_endless_loop():
    tree = {"label": "x", "children": []}
    for children in (1, 3, 3, 2):
        tree = {"label": "A", "children": [tree] * children}
    exec(f"{HELPERS}\ndef fragments(tree):\n    return len(grown(tree))", names := {"np": np})
    assert Namespace(names).calls("fragments", [[tree]], {})[0].get("numbers") == [730**2]
    assert checked(f"{HELPERS}\n{SOLUTIONS['hw10']['delta']}", "delta", "hw10", "e74088d1").hint is None


def test_the_check_tells_of_an_empty_explanation():
    replies = [
        checked(source, "explanation") for source in ("", 'explanation = """\n"""', "explanation = 'x'")
    ]
    assert [reply.hint for reply in replies] == ["hw.not_explained", "hw.not_explained", None]


COUNT = """def count_mistakes(X, y, epochs):
    w, count = np.zeros(X.shape[1]), 0
    for x, t in list(zip(X, y)) * epochs:
        if (w @ x > 0) != (t > 0):
            w, count = w + t * x, count + {}
    return count"""
RARE_FAULTS = [
    ("hw1", "predict", "def predict(w, x):\n    return 1 if w @ x > 0 or not x.any() else -1"),
    ("hw1", "train", TRAIN.replace("for _ in range(epochs)", "for _ in range(min(epochs, 5))")),
    (
        "hw1",
        "train",
        TRAIN.replace(
            "    return w", "        if not w.any():\n            break\n    return w * (abs(w).max() < 8)"
        ),
    ),
    ("hw3", "count_mistakes", COUNT.format("x.any()")),
]


@pytest.mark.parametrize(("homework", "name", "source"), RARE_FAULTS)
def test_a_rare_fault_that_a_secret_input_meets_does_not_pass_the_check(homework, name, source):
    (question,) = (question for question in SHEETS[homework] if question.name == name)
    exec(source, names := {"np": np})

    def fails(code, seed):
        trial = make_trial(question, code, seed)
        return bool(failures(trial, list(map(read_outcome, Namespace(names).calls(name, trial.cases, {})))))

    # These are the keys on which a check of the usual 30 inputs would have misled the student.
    codes = [code for code in map(str, range(60 if FULL else 25)) if fails(code, "secret")]
    missed = [code for code in codes if not fails(code, "practice")]
    assert missed
    assert [code for code in missed if checked(source, name, homework, code).hint is None] == []


def share(homework, numbers, student="6510001"):
    question = SHEETS[homework][0]
    trial = make_trial(question, "practice", student)
    verdict = judge_trace(trial, question.table, Outcome([float(v) for v in np.ravel(numbers)]))
    assert "<table" in explain(question, verdict) or verdict.right
    return 1 if verdict.right else verdict.part


@pytest.mark.parametrize("homework", ["hw1", "hw2"])
def test_a_slip_in_a_trace_costs_one_update(homework):
    for student in map(str, range(40)):
        ((X, y),) = make_trial(SHEETS[homework][0], "practice", student).cases
        X = np.c_[X, np.ones(len(X))] if homework == "hw2" else np.array(X)
        w, rows, right_updates, slip = 0 * X[0], [], 0, random.Random(student).randrange(len(X))
        for k, (x, label) in enumerate(zip(X, y, strict=True)):
            mistake = (w @ x > 0) != (label > 0)
            w = w + mistake * label * x + (k == slip) * 10
            right_updates += mistake and x.any() and k != slip
            rows.append(w)
        expected = right_updates / (right_updates + 1)
        assert share(homework, rows, student) == expected
        assert share(homework, [0 * w, *rows], student) == expected


@pytest.mark.parametrize("homework", SHEETS)
def test_a_trace_of_zeros_earns_nothing_and_a_right_one_all(homework):
    for student in map(str, range(10)):
        (right,) = make_trial(SHEETS[homework][0], "practice", student).expected
        assert (share(homework, right, student), share(homework, 0 * np.array(right), student)) == (1, 0)
        assert share(homework, right[:-1], student) < 1
        assert share(homework, right * 2, student) < 1


def test_a_miscopied_row_costs_once_and_the_last_row_repeated_earns_nothing():
    for student in map(str, range(40)):
        right = np.reshape(make_trial(SHEETS["hw1"][0], "practice", student).expected[0], (5, 2))
        updates = np.diff(right, axis=0, prepend=0).any(axis=1)
        miscopied = right + np.c_[[0, 0, 10, 0, 0]]
        others = updates.sum() - updates[2]
        assert share("hw1", miscopied, student) >= others / (others + 1)
        assert share("hw1", [right[-1]] * 5, student) == 0 or (right[0] == right[-1]).all()


def test_a_start_row_is_accepted_and_a_short_trace_earns_its_part():
    (right,) = make_trial(SHEETS["hw1"][0], "practice", "6510001").expected
    assert share("hw1", [0, 0, *right]) == 1
    assert 0 < share("hw1", right[:-2]) == share("hw1", [*right[:-2], 9]) < 1
    assert "Your answer" in repr(checked(f"trace = [{right[:2]}, ...]", "trace"))


def test_copying_a_pair_that_cannot_move_earns_nothing():
    trial = make_trial(SHEETS["hw8"][0], "practice", "6598765")
    assert trial.cases[0][0] == trial.expected[0][2:] == [0, 7]
    assert (share("hw8", [0, 7, 0, 7], "6598765"), share("hw8", [7, 8, 0, 7], "6598765")) == (0, 1)


def test_later_steps_follow_on_from_the_students_own_numbers():
    def trial(homework):
        return make_trial(SHEETS[homework][0], "practice", "6510001")

    square, margin, _ = trial("hw3").expected[0]
    assert share("hw3", [square + 1, margin, (square + 1) / margin**2]) == 2 / 3
    ((_, y, *_),), ((low, high, first, second),) = trial("hw8").cases, trial("hw8").expected
    assert share("hw8", [low, high, first - y[0] * y[1] / 4, second + 1 / 4]) == 2 / 3
    ((_, move, emit, text),) = trial("hw11").cases
    column = np.array([10, 20]) @ move * np.array(emit)[:, "abc".index(text[1])]
    assert (share("hw11", [10, 20, *column]), share("hw11", [10, 20, 1, 1])) == (1 / 2, 0)


def test_a_trace_is_the_students_own_and_is_not_given_away(tmp_path):
    assign("hw1", tmp_path)
    source, code = solved(tmp_path, "6510001")["trace"], read_key(tmp_path / "key.json").class_code
    assert checked(source, "trace", code=code, student=" ๖๕๑-๐๐๐๑ ").hint is None
    reply = repr(checked(source, "trace", code=code, student="6510002"))
    assert "first wrong step" in reply and "Expected" not in reply
    assert (checked(source, "trace", student="").hint, student_id("b 65\u200b1")) == ("hw.no_id", "B651")


def test_a_filled_in_handout_runs_in_a_kernel(tmp_path):
    assign("hw2", tmp_path)
    book = nbformat.reads(handed_in(tmp_path).decode(), 4)
    NotebookClient(book).execute()
    assert str(book).count("ถูกต้อง</p>") == 4
    assert "มีคำตอบแล้ว" in str(book)


def test_assign_keeps_secrets_and_never_replaces_a_key(tmp_path, capsys):
    assert [main(["assign", "hw1", str(tmp_path / name)]) for name in "aab"] == [0, 1, 0]
    assert "already exists" in capsys.readouterr().err
    first, second = (read_key(tmp_path / name / "key.json") for name in "ab")
    handouts = "".join(path.read_text("utf-8") for path in (tmp_path / "a/student").iterdir())
    assert first.class_code in handouts and first.secret not in handouts and '"outputs": [\n' not in handouts
    assert first.trials["train"].cases != second.trials["train"].cases
    assert os.name == "nt" or (tmp_path / "a/key.json").stat().st_mode & 0o077 == 0
    assert len({str(make_trial(SHEETS["hw1"][-1], str(code), "").details) for code in range(8)}) > 5


def test_a_format_1_key_still_draws_the_same_questions(tmp_path):
    stored, digests = json.loads((ROOT / "tests/inputs/key-1.json").read_bytes()), {}
    for homework in SHEETS:
        (tmp_path / "old.json").write_text(json.dumps(stored | {"homework": homework}), "utf-8")
        key = read_key(tmp_path / "old.json")
        assert list(key.points.values()) == [*FORMAT_1_POINTS.get(homework, [2] * 4), 2]
        trials = [
            *key.trials.values(),
            make_trial(SHEETS[homework][0], key.class_code, "651"),
        ]
        drawn = [(t.details, t.cases, [[round(v, 6) + 0 for v in e] for e in t.expected]) for t in trials]
        digests[homework] = hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:8]
    assert digests == DIGESTS


def test_the_later_questions_still_draw_the_same_inputs():
    digests = {}
    for question in (
        question for sheet in SHEETS.values() for question in sheet if question.format_1_points == 0
    ):
        trial = make_trial(question, "0a1b2c3d", "for the tests only")
        digests[question.name] = hashlib.sha256(
            json.dumps([trial.details, trial.cases]).encode()
        ).hexdigest()[:8]
    assert digests == LATER_DIGESTS


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 4}, "newer"),
        ({"chosen": [Choice("later", "hw1.not_yet_written", 2)]}, "newer"),
        ({"chosen": [Choice("trace", "hw1.trace", "2")]}, "key"),
        ({"chosen": ["trace"]}, "key"),
    ],
)
def test_a_key_that_cannot_be_followed_is_refused(week, changes, words):
    (week / "key.json").write_text(replace(read_key(week / "key.json"), **changes).text(), "utf-8")
    with pytest.raises(pn.InputError, match=words):
        read_key(week / "key.json")


@pytest.mark.parametrize("homework", SHEETS)
@pytest.mark.parametrize("language", ["th", "en"])
def test_the_handout_states_each_questions_marks(homework, language):
    text = "\n".join(
        cell.source for cell in cells(FOLDER / language / f"homework/{homework}.ipynb", "markdown")
    )
    stated = re.findall(r"(?m)^## .*\((\d+) (?:marks?|คะแนน)\)", text)
    assert list(map(int, stated)) == [*(question.points for question in SHEETS[homework]), 2]


def test_the_svm_to_be_trained_is_scikit_learns():
    (question,) = (question for question in SHEETS["hw8"] if question.name == "train_svm")
    trial = make_trial(question, "a", "b")
    for (X, y, C), alpha in zip(trial.cases, trial.expected, strict=True):
        peer = SVC(C=C, gamma=trial.details["gamma"], tol=1e-8).fit(X, y)
        assert np.bincount(peer.support_, abs(peer.dual_coef_[0]), len(y)) == pytest.approx(alpha, abs=1e-4)


@pytest.mark.parametrize(("homework", "name"), [("hw8", "train_svm"), ("hw9", "train_ball")])
def test_wrong_alphas_are_not_drawn_as_a_line(homework, name, capsys):
    assert checked(f"def {name}(X, y, C):\n    return np.ones(len(y))", name, homework).hint == "hw.wrong"
    assert capsys.readouterr().out == ""
