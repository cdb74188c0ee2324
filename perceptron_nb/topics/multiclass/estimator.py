"""Any learner as a scikit-learn estimator."""

import inspect
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron_nb.base.arguments import Items
from perceptron_nb.base.checks import check_switches
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import brief, listed
from perceptron_nb.base.points import LARGEST, Floats, size_of
from perceptron_nb.topics.logistic.run import logistic
from perceptron_nb.topics.multiclass.own_learner import OwnModel
from perceptron_nb.topics.multiclass.run import multiclass
from perceptron_nb.topics.noise.run import averaged
from perceptron_nb.topics.perceptron.run import perceptron

Seed = int | np.random.RandomState | None


def _is_clean(X: Any) -> bool:
    """Such a table can skip scikit-learn's checks, which take longer than a small training."""
    return type(X) is np.ndarray and X.ndim == 2 and X.dtype == np.float64 and 0 < size_of(X) <= LARGEST


def _are_whole_numbers(y: Any, X: Any) -> bool:
    return type(y) is np.ndarray and y.shape == (len(X),) and y.dtype.kind in "biu"


class Classifier(ClassifierMixin, BaseEstimator):
    """A learner, such as `pn.smo`, with its `options`, for a `Pipeline` or `cross_val_score`.

    It has a bias, and takes any number of classes. Files are often sorted by class, so it shuffles the rows
    once. `.run_` is the run that it made, with each label replaced by its place in `.classes_`.

    Your own `learner(X, y)` gets labels of +1 and −1. It may return w, or (w, b), or a trained run.

    >>> import perceptron_nb as pn
    >>> model = Classifier(pn.smo, C=10).fit([[0], [1], [5], [9]], ["low", "low", "middle", "high"])
    >>> model.predict([[0], [6], [10]]).tolist()
    ['low', 'middle', 'high']
    """

    def __init__(
        self,
        learner: Callable[..., object],
        *,
        shuffle: bool = True,
        random_state: Seed = 0,
        **options: object,
    ) -> None:
        self.learner, self.shuffle, self.random_state = learner, shuffle, random_state
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._get_param_names()} | self._options

    def set_params(self, **params: Any) -> Self:
        for name in params.keys() & self._get_param_names():
            setattr(self, name, params.pop(name))
        self._options = self._options | params
        return self

    def fit(self, X: Items, y: ArrayLike) -> Self:
        check_switches(shuffle=self.shuffle)
        if self._takes_numbers():
            is_clean = _is_clean(X) and _are_whole_numbers(y, X)
            rows, labels = validate_data(self, X, y, skip_check_array=is_clean, accept_sparse="csr")
        else:  # such as trees
            rows, labels = np.asarray(X, dtype=object), validate_data(self, y=y)
        if labels.dtype.kind == "f" and (labels % 1).any():
            raise InputError("input.measurements", labels=listed(np.unique(labels), 5))
        if labels.dtype.kind not in "biu":
            check_classification_targets(labels)
        self.classes_, targets = np.unique(labels, return_inverse=True)
        if self.shuffle:
            order = check_random_state(self.random_state).permutation(len(labels))
            rows, targets = rows[order], targets[order]
        self.run_ = self._train(rows, targets)
        self.converged_ = self.run_.converged
        return self

    @property
    def coef_(self) -> Floats:
        """For a model that has weights."""
        return np.atleast_2d(self.run_.w)

    @property
    def intercept_(self) -> Floats:
        return np.atleast_1d(self.run_.b)

    def decision_function(self, X: Items) -> Floats:
        rows = self._checked(X)
        scores = np.asarray(self.run_.decision_function(rows))
        return scores[:, 1] - scores[:, 0] if scores.shape[1:] == (2,) else scores

    def predict(self, X: Items) -> NDArray[Any]:
        rows = self._checked(X)
        return np.asarray(self.classes_.take(self.run_.predict(rows), mode="clip"))

    @available_if(lambda self: getattr(self, "learner", None) is logistic)
    def predict_proba(self, X: Items) -> Floats:
        rows = self._checked(X)
        return np.asarray(self.run_.predict_proba(rows))

    def _train(self, rows: Any, targets: NDArray[Any]) -> Any:
        if not callable(self.learner):
            raise InputError("input.not_a_learner", given=brief(repr(self.learner)))
        takes = inspect.signature(self.learner).parameters
        options = {"bias": True, **self._options} if "bias" in takes else self._options
        if getattr(self.learner, "__module__", "").startswith("perceptron_nb.topics"):
            for name in options.keys() - takes.keys():
                names = listed(list(takes)[2:])
                raise InputError("input.no_option", learner=self.learner.__name__, name=name, names=names)
            return self.learner(rows, targets, **options)
        return OwnModel(lambda signs: self.learner(rows.copy(), signs, **options), targets, rows.shape[-1])

    def _takes_numbers(self) -> bool:
        kernel = self._options.get("kernel")
        return kernel is None or bool(getattr(kernel, "numeric", False))

    def _checked(self, X: Any) -> Any:
        check_is_fitted(self)
        if not self._takes_numbers():
            return X
        return validate_data(self, X, skip_check_array=_is_clean(X), accept_sparse="csr", reset=False)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class PerceptronClassifier(Classifier):
    """The averaged perceptron as a `Classifier`. Three or more classes are trained together, by `multiclass`.

    >>> model = PerceptronClassifier().fit([[0], [1], [8], [9]], ["low", "low", "high", "high"])
    >>> model.predict([[0], [10]]).tolist()
    ['low', 'high']
    """

    set_params = BaseEstimator.set_params  # it has no options but these

    def __init__(
        self,
        bias: bool = True,
        max_epochs: int = 10,
        update_on_tie: bool = False,
        average: bool = True,
        shuffle: bool = True,
        random_state: Seed = 0,
    ) -> None:
        self.bias, self.max_epochs, self.update_on_tie = bias, max_epochs, update_on_tie
        self.average, self.shuffle, self.random_state = average, shuffle, random_state
        self._options = {}

    @property
    def n_iter_(self) -> int:
        return int(self.run_.n_epochs)

    def _train(self, rows: Any, targets: NDArray[Any]) -> Any:
        check_switches(average=self.average)
        arguments = rows, targets, self.bias, self.max_epochs, self.update_on_tie
        if len(self.classes_) > 2:
            return multiclass(*arguments, average=self.average)
        return averaged(*arguments) if self.average else perceptron(*arguments)
