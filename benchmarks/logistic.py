"""Logistic regression beside scikit-learn's: python -m benchmarks.logistic

It needs the corpora. Set OMP_NUM_THREADS=1, or the two libraries' pools of threads get in each other's way.
"""

import warnings
from functools import partial

import numpy as np
from sklearn import datasets
from sklearn.linear_model import LogisticRegression

import perceptron_nb as pn
from benchmarks.speed import best_ms, noisy

CLOSE = 0.01


def problems():
    for name in ("iris", "wine", "breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name, X, y
        yield f"{name}, standardised", pn.standardise(X), y
    penguins = pn.penguins("g")
    yield "penguins in grams", penguins.X, penguins.y == "Gentoo"
    yield "100,000 x 20", *noisy(100_000, 20)
    yield "12,000 x 784", *noisy(12_000, 784)
    corpora = {"SMS spam": pn.sms_spam(), "Wisesight": pn.wisesight(), "Wisesight, 3": pn.wisesight(True)}
    for name, (train, *_) in corpora.items():
        yield name, pn.bag_of_words(train).transform(train).astype(float), np.array(train.y.tolist())


def compare(name, X, y):
    solver = "newton-cholesky" if X.shape[1] < 1000 else "newton-cg"
    exact = LogisticRegression(solver=solver, tol=1e-10, max_iter=1000).fit(X, y).predict_proba(X)

    def error(model):
        return np.abs(model.predict_proba(X) - exact).max()

    run, usual = pn.logistic(X, y), LogisticRegression().fit(X, y)
    stricter = (LogisticRegression(tol=10.0**-power, max_iter=20_000) for power in range(4, 12))
    close = next(model for model in stricter if error(model.fit(X, y)) <= CLOSE)
    fits = [partial(fit, X, y) for fit in (pn.logistic, usual.fit, close.fit)]
    ours, theirs, as_close = best_ms(*fits, seconds=2)
    our_proba, their_proba = best_ms(partial(run.predict_proba, X), partial(usual.predict_proba, X))
    print(
        f"\r{name:28} fit {ours:6.1f} ms, out by {error(run):.4f}; scikit-learn {theirs / ours:.2f}x, out by "
        f"{error(usual):.4f}; within {CLOSE}: {as_close / ours:.2f}x; "
        f"predict_proba {our_proba:.2f} ms, scikit-learn {their_proba / our_proba:.2f}x"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for problem in problems():
        compare(*problem)
