"""The segmenters, beside brute force and crfsuite."""

import itertools

import numpy as np
import pycrfsuite
import pytest

import perceptron_nb as pn
from perceptron_nb.base.letters import clings
from perceptron_nb.stage.film import Film
from perceptron_nb.topics.crf import training
from perceptron_nb.topics.crf.run import tagged
from perceptron_nb.topics.crf.tagged import Tagged, Weights
from perceptron_nb.topics.crf.windows import Windows
from tests.base.test_rows import NEVER, compile_after


@pytest.mark.parametrize("seed", range(6))
def test_the_crfs_z_by_brute_force_and_its_gradient_by_differences(seed):
    data = random_tagged(random := np.random.default_rng(seed))

    def brute(w):
        return sum(right @ w - np.log(np.exp(every @ w).sum()) for right, every in listed)

    w, listed = random.normal(size=27), list(every_path(data))
    value, gradient = training.likelihood(data, Weights(*np.split(w.reshape(9, 3), [6])))
    assert value == pytest.approx(brute(w))
    differences = [(brute(w + d) - brute(w - d)) / 2e-6 for d in 1e-6 * np.eye(27)]
    assert np.vstack(gradient).ravel() == pytest.approx(differences, abs=1e-6)


@pytest.mark.parametrize("plain_epochs", [0, 2, NEVER])
@pytest.mark.parametrize("seed", range(6))
def test_the_structured_perceptron_is_the_rule_over_all_paths(seed, plain_epochs, monkeypatch):
    compile_after(monkeypatch, plain_epochs)
    data, w, visited = random_tagged(np.random.default_rng(seed), 1 + seed), np.zeros(27), []
    for right, every in list(every_path(data)) * 5:
        visited.append(w := w + right - every[(every @ w).argmax()])
    assert np.vstack(training.by_mistakes(data, 5)[0]).ravel() == pytest.approx(np.mean(visited, axis=0))


def test_the_crf_agrees_with_crfsuite(tmp_path):
    sentences = pn.thai_sentences(12)
    windows = Windows(list(map("".join, sentences)), 1, ())
    data = tagged(sentences, windows)
    data = Tagged(data.features, data.n_features, data.tags, data.bounds, np.zeros(2))
    trainer = pycrfsuite.Trainer(params={"c2": 0.3, "epsilon": 1e-9, "delta": 1e-12}, verbose=False)
    trainer.set_params({"feature.possible_states": True, "feature.possible_transitions": True})
    spans = [slice(*ends) for ends in itertools.pairwise(data.bounds)]
    for span in spans:
        trainer.append(data.features[span].astype(str).tolist(), data.tags[span].astype(str).tolist())
    trainer.train(str(tmp_path / "model"))
    (tagger := pycrfsuite.Tagger()).open(str(tmp_path / "model"))
    weights, theirs = training.by_gradient(data, 500, 0.3), tagger.info()
    for table, peer in ((weights.features, theirs.state_features), (weights.moves, theirs.transitions)):
        assert [table[int(a), int(b)] for a, b in peer] == pytest.approx(list(peer.values()), abs=3e-3)
    tagger.set(data.features[spans[0]].astype(str).tolist())
    marginals = [tagger.marginal("1", t) for t in range(data.bounds[1])]
    _, alpha, beta = (table[spans[0]] for table in training.tables(data, weights))
    assert np.exp(alpha + beta - np.logaddexp.reduce(alpha[-1]))[:, 1] == pytest.approx(marginals, abs=1e-3)


def test_the_hmm_segmenter_counts():
    model = pn.segmenter([["ab", "a"], ["bb"]], "hmm")
    assert np.exp(model.weights.moves) == pytest.approx(np.array([[1 / 3, 2 / 3], [3 / 4, 1 / 4]]))
    assert np.exp(model.weights.features[1:, 1]) == pytest.approx([3 / 6, 2 / 6])


def test_windows_name_what_they_number():
    windows = Windows(["ตากลม"], 1, {"ตา", "ตาก", "ลม"})
    assert windows.describe("ตากลม", 2) == ["า[·]", "[ก]", "[·]ล", "า[ก]", "[ก]ล", "า[ก]ล"]
    assert (windows.of("ตากลม") == windows.training).all()
    assert (windows.of("xากลม")[2, :7] == windows.training[2, :7]).all() and not windows.of("x")[0, 2]
    assert windows._words("ตากลม").tolist() == [[3, 0, 0, 2, 0], [0, 0, 2, 3, 0], [0, 3, 3, 0, 2]]


def test_any_text_joins_back_and_no_word_starts_with_a_mark(model):
    random, alphabet = np.random.default_rng(0), [*"กขมเาัิ่้ำๆ aZé1๑.\n\t\0\u200b\u200d\u0301\ud800😀🏽🇹🇭"]
    for length in [0, *random.integers(1, 30, size=80)]:
        text = "".join(alphabet[i] for i in random.integers(len(alphabet), size=length))
        words = model.segment(text)
        assert "".join(words) == text and all(words)
        assert not any(clings(word[0]) for word in words[1:])


def test_scripts_that_training_lacks_are_cut_where_they_change(model):
    words = ["ไป", "iPhone15", " ", "1,250.50", "👩‍👩‍👧", "🇹🇭", "👍🏽", "!", "!"]
    assert model.segment("".join(words))[-8:] == words[1:]
    assert pn.segmenter([["the", "cat"]], model.method, dictionary=False).segment("thecat") == ["the", "cat"]


def test_typed_text_stays_text():
    crf = pn.segmenter([["ตา", "กลม"]], "crf", dictionary=False)
    for text in ("", "่", "<b>$x$</b>😀", "ตากลม" * 50):
        frame = Film(pn.Cuts(text, crf)).frame(0)
        assert "<b>$" not in frame["caption"]


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: pn.segmenter(["ตา กลม"]), "sentences"),
        (lambda: pn.segmenter([["ตา", None]]), "sentences"),
        (lambda: pn.segmenter([[], [""]]), "no_sentences"),
        (lambda: pn.segmenter([["ก" * 2_000_001]]), "too_long"),
        (lambda: pn.segmenter([["ตา"]], dictionary="words.txt"), "dictionary"),
        (lambda: pn.segmenter([["ตา"]], "hmm").segment(["ตา"]), "text"),
        (lambda: pn.segmenter([["ตา"]], dictionary=False).confidence("ตา"), "no_confidence"),
        (lambda: pn.word_f1(str.split, [["a", " ", "b"]]), "changed"),
    ],
)
def test_bad_sentences_are_named(call, key):
    with pytest.raises(pn.InputError) as raised:
        call()
    assert raised.value.key == f"crf.{key}"


def random_tagged(random, count=4, tags=3):
    bounds = np.cumsum([0, *random.integers(1, 5, size=count)])
    features = (random.integers(3, size=(bounds[-1], 2)) + np.array([0, 3])).astype(np.int32)
    return Tagged(features, 6, random.integers(tags, size=bounds[-1]), bounds, np.zeros(tags))


def counted(data, first, path):
    """φ(x, y), flat."""
    phi = data.zeros()
    for t, tag in enumerate(path):
        phi.features[data.features[first + t], tag] += 1
        if t:
            phi.moves[path[t - 1], tag] += 1
    return np.vstack(phi).ravel()


def every_path(data):
    """For each sequence, the right path's φ and every path's, with the last tag changing most slowly."""
    for first, end in itertools.pairwise(data.bounds):
        paths = (path[::-1] for path in itertools.product(range(len(data.start)), repeat=end - first))
        yield counted(data, first, data.tags[first:end]), np.array([counted(data, first, p) for p in paths])


@pytest.fixture(scope="module", params=["hmm", "perceptron", "crf"])
def model(request):
    return pn.segmenter([*pn.thai_sentences(40), ["่", "ำ", "ก", "ั"]], request.param, dictionary=False)
