"""Any classifier on any number of classes: as a run, as an estimator, and in a picture."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image
from scipy import sparse
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import Perceptron
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import perceptron_nb as pn

NAMES = "perceptron pocket averaged voted kernel_perceptron smo core_svm ball_svm multiclass logistic"
LEARNERS = [*(getattr(pn, name) for name in NAMES.split()), pn.train_network]
WINE, KINDS = load_wine(return_X_y=True)
X, y = pn.standardise(WINE), np.array(["red", "ขาว", "rosé"])[KINDS]


def test_smo_votes_in_pairs_as_libsvm_does():
    rng = np.random.default_rng(0)
    points, labels, new = rng.normal(size=(120, 3)), rng.integers(5, size=120), rng.normal(size=(300, 3))
    ours = pn.smo(points, labels, C=3, kernel=pn.rbf(0.5), tol=1e-8)
    theirs = SVC(C=3, gamma=0.5, tol=1e-8, break_ties=True).fit(points, labels)
    assert ours.decision_function(new) == pytest.approx(theirs.decision_function(new), abs=1e-4)
    assert (ours.predict(new) == theirs.predict(new)).all() and len(ours) == 10 and ours.converged


def test_the_perceptron_stands_each_class_against_the_rest_as_scikit_learns_does():
    points = np.round(4 * X)
    ours = pn.perceptron(sparse.csr_array(points), KINDS, bias=False, max_epochs=3, update_on_tie=True)
    theirs = Perceptron(fit_intercept=False, max_iter=3, tol=None, shuffle=False).fit(points, KINDS)
    assert (ours.w == theirs.coef_).all() and (ours.predict(points) == theirs.predict(points)).all()


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_takes_three_classes_and_can_be_saved(learner):
    order = np.random.default_rng(0).permutation(len(y))
    run = learner(X[order], y[order])
    assert run.classes == ("red", "rosé", "ขาว") and pn.evaluate(run, X, y).accuracy > 0.95
    assert repr(run) and run[1] is not None
    assert (pickle.loads(pickle.dumps(run)).decision_function(X) == run.decision_function(X)).all()
    model = make_pipeline(StandardScaler(), pn.Classifier(learner))
    assert cross_val_score(model, WINE, y, cv=3).mean() > 0.9
    assert pn.evaluate(model.fit(WINE, y), WINE, y).accuracy == model.score(WINE, y)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.filterwarnings("ignore::UserWarning:sklearn")
def test_scikit_learns_checks_of_an_estimator(learner):
    few = {"pocket": 10, "voted": 10, "kernel_perceptron": 10}.get(learner.__name__)
    results = check_estimator(pn.Classifier(learner, **({"max_epochs": few} if few else {})))
    assert sum(result["status"] == "passed" for result in results) > 45


def test_a_search_can_set_any_of_the_learners_options():
    grid = {"C": [0.001, 10], "kernel": [pn.linear(), pn.rbf(1)]}
    search = GridSearchCV(pn.Classifier(pn.smo), grid).fit((rings := pn.rings()).X, rings.y)
    assert (search.best_params_["C"], repr(search.best_estimator_.run_.kernel)) == (10, "rbf(1)")


def test_an_estimator_on_trees():
    trees, model = pn.questions(), pn.Classifier(pn.smo, C=100, kernel=pn.tree_kernel("ptk", 1, 1))
    assert cross_val_score(model, trees.X, trees.y, cv=2).mean() > 0.9
    assert pickle.loads(pickle.dumps(model.fit(trees.X, trees.y))).score(trees.X, trees.y) == 1


def my_loop(X, y):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(20):
        for x, label in zip(X, y, strict=True):
            if (1 if w @ x + b > 0 else -1) != label:
                w, b = w + label * x, b + label
            yield w, b


@pytest.mark.parametrize("labels", [y, y == "red"])
def test_a_students_own_learner(labels):
    library = pn.Classifier(pn.perceptron, max_epochs=20).fit(X, labels).decision_function(X)
    for mine in (my_loop, lambda X, y: [*my_loop(X, y)][-1], lambda X, y: pn.perceptron(X, y, True, 20)):
        assert pn.Classifier(mine).fit(X, labels).decision_function(X) == pytest.approx(library)
    for wrong, message in [(lambda X, y: None, "must return w"), (pn.smo(X, y), "no brackets")]:
        with pytest.raises(pn.InputError, match=message):
            pn.Classifier(wrong).fit(X, labels)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda run: run.n_mistakes, r"run\[0\] to run\[2\]"),
        (pn.stepper, "pn.plot"),
        (lambda run: pn.watch(my_loop, X, y), "needs two classes"),
        (lambda run: pn.be_the_perceptron(X[:, :2], y), "needs two classes"),
        (lambda run: pn.perceptron(X, y, positive="red"), "needs two classes"),
        (lambda run: pn.plot(X[:, :2], y, w=[1, 1]), "needs two classes"),
        (lambda run: pn.plot(X[:, :2], y, model=pn.smo), "trained model"),
    ],
)
def test_what_needs_two_classes_says_so(use, message):
    with pytest.raises(pn.InputError, match=message):
        use(pn.perceptron(X, y))


@pytest.mark.parametrize("classes", [2, 3, 14])
def test_each_region_has_the_colour_of_its_own_points(classes):
    angles = np.linspace(0, 2 * np.pi, classes, endpoint=False).repeat(9)
    table = pd.DataFrame({"กว้าง": np.cos(angles), "$y$": np.sin(angles)})
    labels = np.arange(classes).repeat(9)
    swapped = table[["$y$", "กว้าง"]]
    for model in (pn.smo(table, labels, C=1000), DecisionTreeClassifier().fit(table, labels)):
        ax = Figure().add_subplot()
        assert pn.plot(swapped, labels, model=model, ax=ax) is None
        (left, right, bottom, top), tints = ax.images[0].get_extent(), ax.images[0].get_array()
        for line in ax.lines[:classes]:
            across, up = line.get_xydata()[0]
            row, column = (up - bottom) / (top - bottom), (across - left) / (right - left)
            tint = tints[round(299 * row), round(299 * column)]
            assert "#{:02X}{:02X}{:02X}".format(*tint[:3]) == line.get_color()
        ax.figure.savefig(io.BytesIO())  # with no glyph missing
        assert "Predicted wrong: 0" in repr(pn.plot(swapped, labels, model=model))


def test_a_plot_counts_what_the_model_gets_wrong_and_is_saved(tmp_path):
    points, labels = load_iris().data[:, :2], load_iris().target
    picture = pn.plot(points, labels, model=(run := pn.logistic(points, labels)))
    assert repr(picture) == f"Points: 150. Predicted wrong: {len(pn.evaluate(run, points, labels).wrong)}"
    for name in ("a.png", "a.svg", "a.pdf"):
        picture.save(tmp_path / name)
    with Image.open(tmp_path / "a.png") as image:
        assert image.width > 1000 and len(image.getcolors(10**6)) > 100
    with pytest.raises(pn.InputError, match=r"\.svg"):
        picture.save(tmp_path / "a.gif")


@pytest.mark.parametrize("names", [[0, 1, 2], ["a", "b", "c"]])
def test_a_run_against_the_rest_is_judged_on_that_task(names):
    targets = np.arange(60) % 3
    X, y = np.random.default_rng(0).normal(size=(60, 2)) + 2 * np.eye(3, 2)[targets], np.take(names, targets)
    run = pn.pocket(X, y, bias=True)[1]
    wrong = int(((X @ run.w + run.b > 0) != (targets == 1)).sum())
    assert 0 < wrong == len(pn.evaluate(run, X, y).wrong)
    assert repr(pn.plot(X, y, model=run)).endswith(f" {wrong}")


def test_an_option_or_a_model_in_the_wrong_place_is_explained():
    with pytest.raises(pn.InputError, match=r"no option gamma.*kernel=pn\.rbf"):
        pn.Classifier(pn.smo, gamma=1).fit([[0], [1]], [0, 1])
    with pytest.raises(pn.InputError, match="by name"):
        pn.plot(pn.mangoes(), pn.perceptron(pn.mangoes()))
