"""The kinds of argument that public functions take, as an editor shows them."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

from numpy.typing import ArrayLike


class HasExamples(Protocol):
    """A data set, such as `pn.mangoes()`. It can stand for both X and y."""

    @property
    def X(self) -> Any: ...
    @property
    def y(self) -> Any: ...
    @property
    def feature_names(self) -> Sequence[str]: ...


class SparseMatrix(Protocol):
    def tocsr(self) -> Any: ...


@runtime_checkable
class DataFrame(Protocol):
    """pandas' table, known without importing pandas."""

    def itertuples(self, index: bool) -> Any: ...


class Model(Protocol):
    """A trained run, or a fitted scikit-learn estimator."""

    def predict(self, X: Any) -> Any: ...


Features: TypeAlias = ArrayLike | Iterable[Iterable[float]] | SparseMatrix | HasExamples
Items: TypeAlias = Features | Iterable[object]  # a kernel may compare trees, or anything else
Label: TypeAlias = Hashable
LabelList: TypeAlias = Iterable[Label]
