"""What people pass as X and y."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import perceptron_nb as pn

X = [[200, 100], [100, 250], [220, 30]]
y = [1, -1, 1]
NAN = float("nan")


def trace(run):
    return [step.w.tolist() for step in run]


@pytest.mark.parametrize(
    "given",
    [
        X,
        tuple(map(tuple, X)),
        np.array(X, dtype=np.uint8),
        np.array(X, dtype=np.int16, order="F"),
        np.array(X, dtype=np.float32),
        np.array(X).astype(str),
        pd.DataFrame(X, columns=["a", "b"], index=[7, 3, 5]),
        pd.DataFrame(X).convert_dtypes(),
        sparse.csc_array(np.array(X, dtype=np.uint8)),
    ],
    ids=lambda given: type(given).__name__,
)
def test_any_container_gives_one_run(given):
    assert trace(pn.perceptron(given, y)) == trace(pn.perceptron(np.array(X, dtype=float), y))


def test_iterators():
    assert trace(pn.perceptron(iter(X), iter(y))) == trace(pn.perceptron(X, y))


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, 1],
        np.array([1, 0, 1], dtype=np.uint8),
        [True, False, True],
        [2.5, 2, 2.5],
        ["10", "9", "10"],
        ["๑", "๐", "๑"],
        ["สุก", "ดิบ", "สุก"],
        ["a", 7, "a"],
        pd.Series(["z", "b", "z"], index=[2, 1, 0], dtype="category"),
    ],
    ids=str,
)
def test_any_two_labels_give_one_boundary(labels):
    run = pn.perceptron(X, labels)
    assert trace(run) == trace(pn.perceptron(X, y))
    assert run.predict(X).tolist() == list(labels)
    first, second = list(labels)[:2]
    assert f"+1 means {first}, −1 means {second}" in repr(run)


def test_which_label_is_positive():
    def positive(labels, **options):
        return pn.perceptron(X[:2], labels, **options).examples.positive

    assert positive([0, 1]) == 1
    assert positive([0, 1], positive=0) == 0
    assert positive(pd.DataFrame({"label": [0, 1]})) == 1


@pytest.mark.parametrize(
    ("only", "sign"), [(1, 1), (-1, -1), (0, -1), (False, -1), ("0", -1), ("-1", -1), ("a", 1)]
)
def test_one_class(only, sign):
    run = pn.perceptron(X, [only] * 3)
    assert run[1].y == sign
    assert run.predict(X).tolist() == [only] * 3


def test_a_dataframes_columns_are_matched_by_name():
    table = pd.DataFrame(X, columns=["a", "b"])
    assert pn.perceptron(table, y).predict(table[["b", "a"]]).tolist() == y


BAD = {
    "NaN": (([[1, 2], [3, NAN]], [1, -1]), "row 2, column 2.*Fill it in"),
    "None": (([[1, None], [3, 4]], [1, -1]), "missing.*row 1, column 2"),
    "NA": (
        (pd.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), [1, -1]),
        "row 2, column 'a'.*dropna",
    ),
    "masked": ((np.ma.masked_equal([[1, 2], [9, 4]], 9), [1, -1]), "missing.*row 2, column 1"),
    "sparse NaN": ((sparse.csr_array([[0, 0], [0, NAN]]), [1, -1]), "missing.*row 2, column 2"),
    "infinite": (([[1, float("inf")]], [1]), "inf in row 1, column 2"),
    "huge": (([[1e200, 1]], [1]), "1e100"),
    "text": (([[1, "two"]], [1]), "'two' in row 1, column 2"),
    "complex": (([[1j, 2]], [1]), "not a real number"),
    "date": ((pd.DataFrame({"day": pd.to_datetime(["2020-01-01"])}), [1]), "column 'day'.*not a real number"),
    "ragged": (([[1, 2], [3]], [1, -1]), "row 1 has 2 but row 2 has 1"),
    "empty": (([], []), "at least one example"),
    "no features": (([[], []], [1, -1]), "at least one feature"),
    "flat": (([1, 2], [1, -1]), "one row per example"),
    "images": ((np.zeros((2, 3, 3)), [1, -1]), "reshape"),
    "lengths": ((X, [1, -1]), "rows of X: 3, labels in y: 2"),
    "no y": ((X,), "one label per row"),
    "one-hot": ((X, [[0, 1], [1, 0], [0, 1]]), "flat list"),
    "no label": ((X, [1, NAN, 1]), "no label for row 2"),
    "blank label": ((X, ["a", "b", " "]), "no label for row 3"),
    "a stray space": ((X, ["a", "b", "a "]), "only in their spaces.*'a', 'a ', 'b'"),
    "measurements": ((X, [0.5, 1.5, 2.5]), "measurements, not classes"),
    "epochs": ((X, y, False, 0), "max_epochs"),
    "epochs as bias": ((X, y, 50), "bias must be True or False"),
}


@pytest.mark.parametrize(("arguments", "advice"), BAD.values(), ids=BAD)
def test_bad_input_says_how_to_fix_it(arguments, advice):
    with pytest.raises(ValueError, match=advice) as caught:
        pn.perceptron(*arguments)
    pn.use_language("th")
    assert re.search("[ก-ฮ]", str(caught.value))


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: pn.perceptron(X, y, positive="yes"), "Choose one of 1, -1"),
        (lambda: pn.perceptron(X, y).predict([[1, 2, 3]]), "length 2.*length 3"),
        (lambda: pn.use_language("thai"), '"th" or "en"'),
        (lambda: pn.penguins("lb"), "'kg', 'g'"),
        (lambda: pn.plot([[1, 2, 3]], [1]), "exactly 2 features"),
        (lambda: pn.plot(X, y, w=[1, 2, 3]), "2 numbers"),
        (lambda: pn.stepper(X), "takes a run"),
        (lambda: pn.stepper(pn.perceptron(pn.mangoes()), start=25), "0 to 24"),
    ],
)
def test_other_bad_arguments(call, advice):
    with pytest.raises(pn.InputError, match=advice):
        call()


@pytest.mark.parametrize("dtype", [bool, np.int64, np.float64])
def test_a_cell_stored_twice_reads_as_scipy_reads_it(dtype):
    twice = sparse.csr_array((np.ones(3, dtype), [0, 0, 1], [0, 2, 3]), shape=(2, 2))
    run, expected = pn.perceptron(twice, [1, -1]), pn.perceptron(twice.toarray(), [1, -1])
    assert np.array_equal(run.w, expected.w)
    assert np.array_equal(run.decision_function(twice), expected.decision_function(twice.toarray()))
    assert twice.nnz == 3  # the caller's matrix is as it was
