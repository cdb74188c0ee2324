"""Tree kernels, beside KeLP's published values and lists of fragments."""

import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from markupsafe import Markup

import perceptron_nb as pn
from perceptron_nb.data import corpora
from perceptron_nb.topics.trees import run as tree_kernels
from perceptron_nb.topics.trees.brackets import parse_tree
from tests.base.test_rows import NEVER, compile_after

CAT = "(VP (V brought) (NP (D a) (N cat)))"
DOG = CAT.replace("cat", "dog")


def random_tree(dice, depth=3):
    if not depth or (depth < 3 and dice.random() < 0.3):
        return dice.choice("xy")
    return (
        f"({dice.choice('AB')} {' '.join(random_tree(dice, depth - 1) for _ in range(dice.randint(1, 3)))})"
    )


def subset_fragments(tree, node, lam):
    """Each fragment that starts at the node, with its feature's value."""
    below = tree.children[node]
    ways = [[(tree.labels[c], 1), *subset_fragments(tree, c, lam)] for c in below]
    for choice in product(*ways) if below else ():
        yield (tree.labels[node], *(f for f, _ in choice)), lam**0.5 * np.prod([v for _, v in choice])


def partial_fragments(tree, node, lam, mu):
    below, label = tree.children[node], tree.labels[node]
    yield (label,), mu**0.5 * lam
    for places in (p for size in range(len(below)) for p in combinations(range(len(below)), size + 1)):
        skipped = places[-1] - places[0] + 1 - len(places)
        for choice in product(*(list(partial_fragments(tree, below[p], lam, mu)) for p in places)):
            yield (label, *(f for f, _ in choice)), mu**0.5 * lam**skipped * np.prod([v for _, v in choice])


def features(text, fragments, *decays):
    tree, found = parse_tree(text), Counter()
    for node in range(len(tree.labels)):
        for fragment, value in fragments(tree, node, *decays):
            found[fragment] += value
    return found


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("lam", "mu"), [(1, 1), (0.7, 0.4)])
@pytest.mark.parametrize("kind", ["subset", "ptk"])
def test_it_is_the_dot_product_of_listed_fragments(kind, lam, mu, compiled, monkeypatch):
    compile_after(monkeypatch, 0 if compiled else NEVER)
    monkeypatch.setattr(tree_kernels, "AT_ONCE", 5)
    dice = random.Random(0)
    trees = [t for t in (random_tree(dice) for _ in range(40)) if len(t) < 36][:12]
    how = (subset_fragments, lam) if kind == "subset" else (partial_fragments, lam, mu)
    listed = [features(tree, *how) for tree in trees]
    expected = np.array([[sum(a[f] * b[f] for f in a) for b in listed] for a in listed])
    assert len(trees) == 12 and pn.tree_kernel(kind, lam, mu, False)(trees, trees) == pytest.approx(expected)
    cosines = expected / np.sqrt(np.outer(*[expected.diagonal()] * 2))
    assert pn.tree_kernel(kind, lam, mu)(trees[:7], trees) == pytest.approx(cosines[:7])


@pytest.mark.parametrize(
    ("kind", "decay", "values"),
    [("subset", 0.4, [2.98304, 2.2336]), ("ptk", 1, [48, 34]), ("ptk", 0.4, [0.7600656, 0.6544452])],
)
def test_worked_values(kind, decay, values):
    assert pn.tree_kernel(kind, decay, decay, normalize=False)([CAT], [CAT, DOG])[0] == pytest.approx(values)


@pytest.mark.corpora
@pytest.mark.parametrize(("name", "kind", "leaf"), [("sstk", "subset", 1), ("ptk", "ptk", 5)])
def test_kelps_published_values(name, kind, leaf):
    trees, published = pn.trec("grct")[1].X, corpora.content(f"trec-qc/{name}_scores.txt").split()
    assert len(published) == 499
    assert np.diag(pn.tree_kernel(kind, leaf=leaf)(trees, trees), 1) == pytest.approx(
        list(map(float, published)), abs=1e-6
    )


def test_sptk_with_plain_equality_is_ptk_and_similar_words_lie_between():
    trees = pn.questions().X[:20]
    assert np.array_equal(
        pn.tree_kernel("ptk", similarity=str.__eq__)(trees, trees), pn.tree_kernel("ptk")(trees, trees)
    )
    half = pn.tree_kernel("ptk", 1, 1, False, lambda a, b: 1 if a == b else 0.5 * ({a, b} == {"cat", "dog"}))
    assert half([CAT], [DOG]).item() == (48 + 34) / 2


def alike(neighbours):
    return lambda a, b: 1 if a == b else neighbours * ({a, b} in ({"a", "b"}, {"b", "c"}))


@pytest.mark.parametrize(
    "use",
    [
        lambda trees, kernel: kernel(trees, trees),
        lambda trees, kernel: pn.smo(trees, [1, -1, 1], kernel=kernel),
        lambda trees, kernel: pn.kernel_perceptron(trees, [1, -1, 1], kernel=kernel),
        lambda trees, kernel: pn.TreePair(f"(S {trees[0]} {trees[1]})", trees[2], kernel),
    ],
)
def test_a_similarity_that_is_no_kernel_is_refused(use):
    """The chain is a kernel up to 1/√2."""
    trees = ["(N a)", "(N b)", "(N c)"]
    assert use(trees, pn.tree_kernel("ptk", similarity=alike(0.707))) is not None
    with pytest.raises(pn.InputError, match=r"not a kernel.*a, b, c"):
        use(trees, pn.tree_kernel("ptk", similarity=alike(0.708)))
    with pytest.raises(pn.InputError, match="symmetric"):
        use(trees, pn.tree_kernel("ptk", similarity=lambda a, b: float(a == b or (a, b) == ("a", "b"))))


def test_a_similarity_that_is_a_kernel_makes_one_on_trees():
    dice = random.Random(0)
    vectors = {label: np.array([dice.random() for _ in range(2)]) for label in "ABxy"}
    trees = [random_tree(dice) for _ in range(30)]
    K = pn.tree_kernel("ptk", 0.8, 0.6, similarity=lambda a, b: vectors[a] @ vectors[b] / 2)(trees, trees)
    assert np.linalg.eigvalsh(K).min() > -1e-9


@pytest.mark.corpora
def test_the_language_models_similarity_is_a_kernel():
    trees = pn.trec()[0].X[:200]
    labels = sorted({label for tree in trees for label in parse_tree(tree).labels})
    table = pn.word_similarity(trees).matrix(labels, labels)
    assert len(labels) > 500 and np.linalg.eigvalsh(table.astype(float)).min() > -1e-4
    assert table.min() >= 0 and table.diagonal() == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_the_picture_lists_the_fragments_that_the_kernel_counts(seed):
    dice = random.Random(seed)
    tree = f"(A {random_tree(dice, 2)} {random_tree(dice, 2)})"
    listed = pn.Fragments(tree)
    counts = Counter(listed.caption(k).rpartition("<p>")[2] for k in range(1, listed.last + 1))
    squares = sum(count**2 for count in counts.values())
    assert squares == pn.tree_kernel("subset", lam=1, normalize=False)([tree], [tree]).item()


def formula_in(caption):
    """As Python. A formula that is a single number is said only once, in bold."""
    first_line = Markup(caption.partition("</b>")[0]).striptags()
    return first_line.split(" = ")[1].replace("×", "*").replace("²", "**2")


@pytest.mark.parametrize("seed", range(10))
def test_each_partial_formula_gives_its_value_on_random_trees(seed):
    dice = random.Random(seed)
    scene = pn.TreePair(random_tree(dice), random_tree(dice), pn.tree_kernel("ptk", 0.6, 0.9))
    for k, pair in enumerate(scene.pairs, start=1):
        formula = formula_in(scene.caption(k))
        assert eval(formula) == pytest.approx(scene.delta[pair], rel=0.01)


def test_trees_as_treebanks_write_them():
    assert parse_tree("\n( (VP\n  (V(brought))\t( NP (D a)(N cat) ) ) )\r\n").text() == CAT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the cat", "starts with a bracket"),
        (None, "starts with a bracket"),
        ("(A (B x)", "still open"),
        ("(A x))", "character 6"),
        ("(A x) (B y)", "goes on"),
        ("(A ())", "no label"),
        ("()", "no label"),
        ("((A x) (B y))", "no label"),
        ("(A " * 50_000 + "x" + ")" * 50_000, "too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_tree_names_itself_and_its_fault(text, message):
    with pytest.raises(pn.InputError, match=f"Tree 2 .*{message}"):
        pn.smo([CAT, text], [1, -1], kernel=pn.tree_kernel("ptk"))


def test_too_many_fragments_to_count():
    wide = "(S " + "(A (B x) (B x) (B x)) " * 280 + ")"
    with pytest.raises(pn.InputError, match="too many fragments"):
        pn.tree_kernel("ptk", 1, 1)([wide], [wide])


@pytest.mark.parametrize("learn", [pn.kernel_perceptron, pn.smo, pn.core_svm, pn.ball_svm])
def test_every_learner_takes_trees(learn):
    data = pn.questions().rows(slice(8))
    run = learn(
        data, kernel=pn.tree_kernel("ptk", 1, 1), **({} if learn is pn.kernel_perceptron else {"C": 100})
    )
    assert pn.evaluate(run, data).accuracy == 1 and pn.stepper(run, start=-1).frame()["over"][0]


@pytest.mark.parametrize(
    "kernel", [pn.tree_kernel("subset", leaf=2), pn.tree_kernel("ptk", 0.9, 0.8, leaf=2)]
)
def test_each_formula_in_the_picture_gives_its_value(kernel):
    scene = pn.TreePair(CAT, DOG.replace("(D a)", "(D a) (A <b>)"), kernel)
    for k, pair in enumerate(scene.pairs, start=1):
        formula = formula_in(scene.caption(k))
        assert eval(formula) == pytest.approx(scene.delta[pair], rel=0.01)
