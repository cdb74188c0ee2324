"""Every public feature beside its peer, in one run: python -m benchmarks.speed [WORD]

A ratio is the peer's time over ours, so above 1 we are faster. With a word, only rows that have it are timed.
Widgets in a browser are in latency.py, and grading in grading.py. Set OMP_NUM_THREADS=1 on a busy machine.
"""

import io
import os
import pickle
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from hmmlearn.hmm import CategoricalHMM
from matplotlib.figure import Figure
from pythainlp.tokenize import word_tokenize
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression, Perceptron, SGDClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import perceptron_nb as pn
from perceptron_nb.base import compiled
from perceptron_nb.topics.kernels.kernel_functions import rbf_for

EPOCHS = 10
PERCEPTRON = partial(Perceptron, max_iter=EPOCHS, tol=None, shuffle=False)
AVERAGED = partial(SGDClassifier, "perceptron", penalty=None, average=True, max_iter=EPOCHS, tol=None)


def best_ms(*calls, seconds=0.06):
    """The calls take turns, so that a busy spell slows them all."""
    best, began, rounds = np.full(len(calls), np.inf), time.perf_counter(), 0
    while time.perf_counter() < began + (seconds if rounds >= 5 else max(seconds, 1)):
        rounds += 1
        for i, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - start)
    return 1000 * best


def noisy(n, width, classes=2, per_row=None):
    rng = np.random.default_rng(n)
    if per_row:
        X = sparse.random(n, width, per_row / width, "csr", random_state=rng)
    else:
        X = rng.normal(size=(n, width))
    y = (X @ rng.normal(size=(width, classes))).argmax(axis=1)
    return X, np.where(rng.random(n) < 0.05, rng.integers(classes, size=n), y)


def tables():
    cancer, grams, moons = load_breast_cancer(return_X_y=True), pn.penguins("g"), pn.moons(4000, spread=0.3)
    return {
        "iris, 3 classes": load_iris(return_X_y=True),
        "penguins, raw": (grams.X, np.array(grams.y == grams.y[0], dtype=int)),
        "cancer, raw": cancer,
        "cancer, scaled": (scale(cancer[0]), cancer[1]),
        "digits, 10 classes": load_digits(return_X_y=True),
        "1,500 x 25": noisy(1500, 25),
        "4,000 moons": (moons.X, np.array(moons.y > 0, dtype=int)),
        "2,500 sparse": noisy(2500, 8000, per_row=15),
        "30,000 x 3": noisy(30_000, 3),
        "80,000 x 40": noisy(80_000, 40),
        "10,000 x 500": noisy(10_000, 500),
        "30,000 sparse": noisy(30_000, 40_000, per_row=25),
    }


def learners(X, y):
    """A name, a learner, its options, and a peer or None."""
    n, few_classes, kernel = len(y), len(set(y)) == 2, rbf_for(X)
    passes = {"bias": True, "max_epochs": EPOCHS}
    yield "perceptron", pn.perceptron if few_classes else pn.multiclass, passes, PERCEPTRON
    yield "averaged", pn.averaged, passes, AVERAGED
    yield "logistic", pn.logistic, {}, LogisticRegression
    if n <= 4000:
        yield "smo linear", pn.smo, {}, partial(SVC, kernel="linear")
        for learner in (pn.smo, pn.core_svm, pn.ball_svm):
            yield f"{learner.__name__} rbf", learner, {"kernel": kernel}, partial(SVC, gamma=kernel.gamma)
        yield "kernel_perceptron", pn.kernel_perceptron, {**passes, "kernel": kernel}, None
        yield "pocket", pn.pocket, passes, None
        yield "voted", pn.voted, passes, None
    if n <= 2000:
        network = partial(MLPClassifier, 8, solver="sgd", batch_size=n, max_iter=300, n_iter_no_change=300)
        yield "train_network", pn.train_network, {}, network


def classifiers(wanted):
    for table, (X, y) in tables().items():
        for name, learner, options, peer in learners(X, y):
            if wanted not in f"{name} {table}":
                continue
            run, estimator = learner(X, y, **options), pn.Classifier(learner, **options)
            theirs = peer and peer().fit(X, y)
            fit = peer and partial(peer().fit, X, y)
            shuffled = partial(peer(shuffle=True).fit, X, y) if peer is PERCEPTRON else fit  # as ours does
            yield name, table, "function", lambda: learner(X, y, **options).predict(X[:1]), fit  # noqa: B023
            yield name, table, "estimator", partial(estimator.fit, X, y), shuffled
            yield name, table, "predict", partial(run.predict, X), peer and partial(theirs.predict, X)
            yield name, table, "save", partial(pickle.dumps, run), peer and partial(pickle.dumps, theirs)


def texts():
    spam, thai = pn.sms_spam()[0].X.tolist(), pn.wisesight()[0].X.tolist()
    bag = pn.bag_of_words(spam)
    for table, given, peer in [
        ("40 English", spam[:40], CountVectorizer(binary=True)),
        ("SMS spam", spam, CountVectorizer(binary=True)),
        ("2,000 Thai", thai[:2000], CountVectorizer(binary=True, tokenizer=word_tokenize)),
    ]:
        for way, ours, theirs in [
            ("function", pn.bag_of_words, peer.fit),
            ("estimator", pn.BagOfWords().fit_transform, peer.fit_transform),
            ("predict", bag.transform, peer.transform),
        ]:
            yield "bag_of_words", table, way, partial(ours, given), partial(theirs, given)


def their_plot(X, y, model):
    ax = Figure((5.8, 4.2)).add_subplot()
    DecisionBoundaryDisplay.from_estimator(model, X, ax=ax, grid_resolution=300, response_method="predict")
    ax.scatter(*X.T, c=y)
    ax.figure.savefig(io.BytesIO(), dpi=144)


def my_loop(X, y):
    w = np.zeros(X.shape[1])
    for _ in range(EPOCHS):
        for x, label in zip(X, y, strict=True):
            w = w + label * x * ((1 if w @ x > 0 else -1) != label)
            yield w


def the_rest(folder):
    for n in (300, 30_000):
        table, (X, y), path = f"{n:,} rows", noisy(n, 2), folder / f"{n}.csv"
        pd.DataFrame({"u": X[:, 0].round(2), "v": X[:, 1].round(2), "kind": y}).to_csv(path, index=False)
        yield "read_table", table, "function", partial(pn.read_table, path), partial(pd.read_csv, path)
        yield "standardise", table, "function", partial(pn.standardise, X), partial(scale, X)
        run = pn.perceptron(X, y, max_epochs=EPOCHS)
        drawn = partial(their_plot, X, y, PERCEPTRON().fit(X, y))
        yield "plot", table, "function", partial(pn.plot, X, y, model=run), drawn
        yield "stepper", table, "widget", lambda run=run: pn.stepper(run).close(), None
        yield "stepper", table, "save", partial(pn.stepper(run).save, folder / "a.png"), None
        yield "watch", table, "widget", partial(pn.watch, my_loop, X, 2 * y - 1, max_epochs=EPOCHS), None
        hmm = CategoricalHMM(3)
        hmm.startprob_, hmm.transmat_, hmm.emissionprob_ = np.ones(3) / 3, *np.full((2, 3, 3), 1 / 3)
        given = hmm.startprob_, hmm.transmat_, hmm.emissionprob_, y
        forward = lambda given=given: pn.hmm_forward(*given).log_probability  # noqa: E731
        yield "hmm_forward", table, "function", forward, partial(hmm.score, y[:, None])
    trees, network = pn.questions().X, pn.train_network(pn.digits(), hidden=32, epochs=5).network
    yield "tree_kernel", "questions", "function", partial(pn.tree_kernel("ptk"), trees, trees), None
    yield "deeplift", "digits", "function", partial(pn.deeplift, network, np.ones(64), np.zeros(64)), None
    sentences = pn.thai_sentences(200)
    for method in ("hmm", "perceptron", "crf"):
        train = partial(pn.segmenter, sentences, method, dictionary=False)
        yield f"segmenter {method}", "200 lines", "function", train, None
    for words in ("links a/b", "questions", "worksheet 1"):
        command = [sys.executable, "-m", "perceptron_nb", *words.split()]
        call = partial(subprocess.run, command, cwd=folder, capture_output=True, check=True)
        yield words.split()[0], "", "command", call, None


def from_cold():
    """A new process each time. Ours first has nothing compiled, and then numba's files from that run."""
    data = (
        "import numpy as np; X = np.random.default_rng(0).normal(size=({}, 20)); y = X[:, 0] * X[:, 1] > 0\n"
    )
    for n, ours, theirs in [
        (5000, "perceptron(X, y, max_epochs=10)", "linear_model import Perceptron as M; M(max_iter=10)"),
        (50_000, "perceptron(X, y)", "linear_model import Perceptron as M; M(max_iter=100, tol=None)"),
        (5000, "logistic(X, y)", "linear_model import LogisticRegression as M; M()"),
        (5000, "smo(X, y, kernel=pn.rbf(0.05))", "svm import SVC as M; M()"),
        (3000, "smo(X, y)", "svm import SVC as M; M(kernel='linear')"),
        (3000, "smo(X, y, 1000, pn.rbf(0.005))", "svm import SVC as M; M(C=1000, gamma=0.005)"),
        (1000, "core_svm(X, y)", "svm import SVC as M; M()"),
    ]:
        with tempfile.TemporaryDirectory() as cache:
            times = []
            for code in (*[f"import perceptron_nb as pn; pn.{ours}"] * 2, f"from sklearn.{theirs}.fit(X, y)"):
                call = [sys.executable, "-W", "ignore", "-c", data.format(n) + code]
                start = time.perf_counter()
                subprocess.run(call, env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True)
                times.append(time.perf_counter() - start)
        print("From cold, {:36} {:6,}: {:.1f} s, then {:.1f} s; the peer {:.1f} s".format(ours, n, *times))


def ten_times_the_rows():
    voted = lambda X, y: pn.voted(X, y, max_epochs=EPOCHS).predict(X)  # noqa: E731
    for name, n, call in [
        ("perceptron", 20_000, partial(pn.perceptron, max_epochs=EPOCHS)),
        ("logistic", 20_000, pn.logistic),
        ("pocket", 1000, partial(pn.pocket, max_epochs=EPOCHS)),
        ("voted", 1000, voted),
        ("smo", 1000, partial(pn.smo, kernel=pn.rbf(0.1))),
    ]:
        small, large = best_ms(*(partial(call, *noisy(size, 10)) for size in (n, 10 * n)), seconds=1)
        print(f"Ten times {n:6,} rows, {name:10} {large / small:5.1f}x the time ({large:.0f} ms)")


def main(wanted=""):
    warnings.simplefilter("ignore")
    os.environ["TQDM_DISABLE"] = "1"
    compiled.FIRST_SECONDS = compiled.LATER_SECONDS = -1  # these are the times once compiled
    lines = {}
    with tempfile.TemporaryDirectory() as folder:
        for group in (classifiers(wanted), texts(), the_rest(Path(folder))):
            for name, table, way, ours, theirs in group:
                if wanted in f"{name} {table}":
                    ours()
                    mine, *peer = best_ms(*filter(None, [ours, theirs]))
                    ratio = f"{peer[0] / mine:5.2f}x" if peer else " " * 6
                    lines.setdefault((name, table), []).append(f"{way:>9} {mine:7.2f} ms {ratio}")
    for (name, table), cells in sorted(lines.items(), key=lambda line: line[0][0]):
        print(f"{name:20} {table:18}", *cells)
    if not wanted:
        ten_times_the_rows()
        from_cold()


if __name__ == "__main__":
    main(*sys.argv[1:])
