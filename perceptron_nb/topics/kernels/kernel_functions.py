"""Kernels: dot products in a feature space that is never built."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_nb.base.arguments import Items
from perceptron_nb.base.checks import check_between, check_count, check_size
from perceptron_nb.base.columns import column_names, in_order
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import brief
from perceptron_nb.base.points import Floats, Ints, as_points, dense, is_sparse
from perceptron_nb.topics.kernels import rule

BLOCK = 2**17  # kernel values that are worked out at once, which fit the processor's cache
CACHE_BYTES = 64_000_000
FEW_ROWS = 16  # of a sparse table; more are quicker to work out together


class Kernel:
    """`k(A, B)` is the matrix of k(a, b). The other methods take what `prepare` gives, or rows of that."""

    numeric = True  # whether its examples are rows of numbers

    def __call__(self, A: Items, B: Items) -> Floats:
        first = in_order(self.prepare(A), column_names(A), column_names(B))
        second = first if A is B else self.prepare(B)
        check_size(first.shape[0], second.shape[0])
        return self.matrix(first, second)

    def prepare(self, X: Any) -> Any:
        return as_points(X)

    def matrix(self, A: Any, B: Any) -> Floats:
        raise NotImplementedError

    def against(self, B: Any) -> Callable[[Any], Floats]:
        """`matrix` with a fixed B, for a kernel that can do some of the work once."""
        return lambda A: self.matrix(A, B)

    def diagonal(self, A: Any) -> Floats:
        blocks = (A[i : i + 64] for i in range(0, A.shape[0], 64))
        return np.concatenate([self.matrix(block, block).diagonal() for block in blocks])

    def scores(self, A: Any, B: Any, alpha: Floats, y: Ints) -> Floats:
        """The rule's score for each of A, from the examples B, in bounded memory.

        `alpha` and `y` may have a column for each of several models.
        """
        used = np.flatnonzero(alpha.reshape(len(alpha), -1).any(axis=1))
        if len(used) == 0:
            return np.zeros((A.shape[0], *alpha.shape[1:]))
        rows = self.against(B[used])
        size = max(1, BLOCK // len(used))
        blocks = (rows(A[i : i + size]) for i in range(0, A.shape[0], size))
        return np.concatenate([rule.score(alpha[used], y[used], block) for block in blocks])

    def by_rows(self, X: Any) -> Callable[[Ints, Any], Floats]:
        """`matrix` for some rows of X against others, for a solver that asks again and again."""
        if self.numeric and not is_sparse(X):  # working a value out again is as quick as fetching it
            return lambda these, those: self.matrix(X[these], X[those])
        K = self.cached_rows(X)

        def values(these: Ints, those: Any) -> Floats:
            if self.numeric and len(these) > FEW_ROWS:
                return self.matrix(X[these], X[those])
            return np.array([K[i][those] for i in these])

        return values

    def cached_rows(self, X: Any) -> Any:
        """X's kernel matrix K, as a rule reads it: K[i] is a row."""
        return CachedRows(self.against(X), X)


KernelLike: TypeAlias = (
    Kernel | Callable[..., ArrayLike]
)  # a function takes two batches, and gives their matrix


class CachedRows:
    """A row is worked out when it is asked for. The latest are kept, up to 64 MB."""

    def __init__(self, rows: Callable[[Any], Floats], X: Any) -> None:
        room = max(2, CACHE_BYTES // (8 * X.shape[0]))
        self._row = lru_cache(room)(lambda i: rows(X[i : i + 1])[0])

    def __getitem__(self, i: int) -> Floats:
        row: Floats = self._row(i)
        return row


def _check_widths(A: Any, B: Any) -> None:
    if A.shape[1] != B.shape[1]:
        raise InputError("input.width", trained=B.shape[1], given=A.shape[1])


def _dots(A: Any, B: Any) -> Floats:
    _check_widths(A, B)
    return dense(A @ B.T)


def _finite(values: Floats) -> Floats:
    if not np.abs(values).max() <= 1e250:
        raise InputError("kernels.overflow")
    return values


class Linear(Kernel):
    def matrix(self, A: Any, B: Any) -> Floats:
        return _dots(A, B)

    def scores(self, A: Any, B: Any, alpha: Floats, y: Ints) -> Floats:
        """Here w exists, and saves working out the matrix."""
        return np.asarray(A @ (B.T @ (alpha * y)))

    def __repr__(self) -> str:
        return "linear()"


class Polynomial(Kernel):
    def __init__(self, degree: int, constant: float) -> None:
        self.degree, self.constant = degree, constant

    def matrix(self, A: Any, B: Any) -> Floats:
        base = _dots(A, B) + self.constant
        values = base.copy()
        with np.errstate(over="ignore"):
            for _ in range(self.degree - 1):  # many times faster than a general power
                values *= base
        return _finite(values)

    def __repr__(self) -> str:
        return f"polynomial({self.degree}{'' if self.constant == 1 else f', {self.constant:g}'})"


class RBF(Kernel):
    def __init__(self, gamma: float) -> None:
        self.gamma = gamma

    def matrix(self, A: Any, B: Any) -> Floats:
        return self.against(B)(A)

    def against(self, B: Any) -> Callable[[Any], Floats]:
        # ‖a − b‖² = a·a + b·b − 2a·b is fast, but loses its digits far from the origin. So the origin moves.
        if is_sparse(B):
            columns, squares = B.tocsc(), _squares(B)
            return lambda A: _exp(self.gamma * (2 * _dots(A, columns) - _squares(A)[:, None] - squares))
        right = self._as_right(self._as_left(B, B[0]))

        def rows(A: Any) -> Floats:
            _check_widths(A, B)
            return _exp(self._as_left(A, B[0]) @ right.T)

        return rows

    def by_rows(self, X: Any) -> Callable[[Ints, Any], Floats]:
        if is_sparse(X):
            return super().by_rows(X)
        left = self._as_left(X, X[0])
        right = self._as_right(left)
        return lambda these, those: _exp(left[these] @ right[those].T)

    def _as_left(self, A: Any, origin: Floats) -> Floats:
        """Each row is a, then 1, then a·a."""
        left = np.ones((A.shape[0], A.shape[1] + 2))
        np.subtract(dense(A), origin, out=left[:, :-2])
        left[:, -1] = np.einsum("ij,ij->i", left[:, :-2], left[:, :-2])
        return left

    def _as_right(self, left: Floats) -> Floats:
        """Each row is γ times 2b, then −b·b, then −1."""
        right = 2 * self.gamma * left
        right[:, -2], right[:, -1] = -self.gamma * left[:, -1], -self.gamma
        return right

    def diagonal(self, A: Any) -> Floats:
        return np.ones(A.shape[0])

    def __repr__(self) -> str:
        return f"rbf({self.gamma:g})"


def _exp(powers: Floats) -> Floats:
    return np.asarray(np.exp(np.minimum(powers, 0, out=powers), out=powers))


def _squares(X: Any) -> Floats:
    if is_sparse(X):
        rows = np.repeat(np.arange(X.shape[0]), np.diff(X.indptr))
        return np.bincount(rows, X.data**2, X.shape[0]).astype(float)
    return np.asarray(np.einsum("ij,ij->i", X, X))


class Own(Kernel):
    """A user's function of two sequences."""

    numeric = False

    def __init__(self, function: Callable[[Any, Any], Any]) -> None:
        self.function = function

    def prepare(self, X: Any) -> Any:
        if is_sparse(X):
            return as_points(X)
        items = as_sequence(X)
        try:
            table = np.array(items.tolist())
        except ValueError:  # examples of unequal length
            return items
        return table if table.dtype.kind in "biuf" else items

    def matrix(self, A: Any, B: Any) -> Floats:
        values = np.array(dense(self.function(A, B)), dtype=float)
        if values.shape != (A.shape[0], B.shape[0]):
            raise InputError("kernels.shape", needed=(A.shape[0], B.shape[0]), given=values.shape)
        return _finite(values)

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))


def as_sequence(X: Any) -> NDArray[Any]:
    """Examples of any kind, in an array that can be indexed by rows."""
    if isinstance(X, str) or not isinstance(X, Iterable):
        raise InputError("kernels.not_a_list")
    if not len(items := np.fromiter(np.asarray(X) if hasattr(X, "columns") else X, dtype=object)):
        raise InputError("input.empty")
    return items


def as_kernel(given: Any) -> Kernel:
    if given is None or isinstance(given, Kernel):
        return given or linear()
    if not callable(given) or getattr(given, "__module__", "").startswith("perceptron_nb.topics"):
        raise InputError("kernels.not_a_kernel", given=brief(getattr(given, "__name__", given)))
    return Own(given)


def linear() -> Kernel:
    """The kernel k(x, z) = x·z.

    >>> linear()([[1, 2]], [[3, 4], [0, 1]]).tolist()
    [[11.0, 2.0]]
    """
    return Linear()


def polynomial(degree: int, constant: float = 1) -> Kernel:
    """The kernel k(x, z) = (x·z + constant) to the power `degree`.

    >>> polynomial(2)([[1, 2]], [[3, 4]]).tolist()
    [[144.0]]
    """
    degree = check_count("degree", degree, 100)
    constant = check_between("constant", constant, 0, 1e9)
    return Linear() if (degree, constant) == (1, 0) else Polynomial(degree, constant)


def rbf(gamma: float) -> Kernel:
    """The kernel k(x, z) = exp(−gamma ‖x − z‖²).

    >>> rbf(0.5)([[0, 0]], [[0, 0], [1, 1]]).round(3).tolist()
    [[1.0, 0.368]]
    """
    return RBF(check_between("gamma", gamma, 1e-15, 1e15))


def rbf_for(X: Any) -> Kernel:
    """An RBF kernel as wide as these points: 1/gamma is their mean squared distance from their centre."""
    variances = X.power(2).mean(axis=0) - np.square(X.mean(axis=0)) if is_sparse(X) else X.var(axis=0)
    spread = variances.sum()
    return RBF(float(f"{1 / spread:.3g}") if spread > 1e-300 else 1.0)
