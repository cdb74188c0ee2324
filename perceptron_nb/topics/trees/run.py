"""`pn.tree_kernel`: it reads the trees, and runs the rule on pairs of them in batches."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.checks import check_between, check_choice, check_switches
from perceptron_nb.base.compiled import Effort, compiled
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.progress import progress
from perceptron_nb.topics.kernels.kernel_functions import Kernel, as_sequence
from perceptron_nb.topics.trees.brackets import Tree, parse_tree
from perceptron_nb.topics.trees.forest import Forest, as_forest, equal_labels, nodes_of
from perceptron_nb.topics.trees.mercer import MOST_LABELS, check_similarity
from perceptron_nb.topics.trees.rule import Settings, kernel

AT_ONCE = 32  # trees whose labels share one table of similarities
PAIR_SECONDS = 2e-6  # about what one pair of nodes costs plainly
Similarity: TypeAlias = Callable[[str, str], float]
Planted: TypeAlias = tuple[Forest, list[Any]]  # what `as_forest` gives


def _each_pair(
    A: Forest,
    B: Forest,
    pairs: Ints,
    sigma: Floats,
    delta: Floats,
    s: Settings,
    before: Floats,
    found: Floats,
) -> None:
    """k for tree `pairs[0, n]` of A and tree `pairs[1, n]` of B."""
    for n in range(len(found)):
        found[n] = kernel(nodes_of(A, pairs[0, n]), nodes_of(B, pairs[1, n]), sigma, delta, s, before)


def _pays(pairs_of_nodes: int) -> bool:
    return Effort(_each_pair).pays(PAIR_SECONDS * pairs_of_nodes)


class _Item(NamedTuple):
    tree: Tree
    length: float  # √k(tree, tree) before normalising


class TreeKernel(Kernel):
    numeric = False

    def __init__(self, settings: Settings, normalize: bool, similarity: Similarity | None) -> None:
        self.settings = settings
        self.kind = "ptk" if settings.partial else "subset"
        self.lam, self.mu, self.leaf = settings.lam, settings.mu, settings.leaf
        self.normalize = normalize
        self.similarity: Any = similarity

    def prepare(self, X: Any) -> NDArray[Any]:
        trees = [parse_tree(text, row) for row, text in enumerate(as_sequence(X), start=1)]
        self.check_on(trees)
        # A similarity that is asked pair by pair should see no pairs from two different trees.
        size = AT_ONCE if self.similarity is None or hasattr(self.similarity, "matrix") else 1
        large = _pays(sum(len(tree.labels) ** 2 for tree in trees))
        squares: list[float] = []
        for first in range(0, len(trees), size):
            block = trees[first : first + size]
            forest = self._forest(block)
            each_with_itself = np.tile(np.arange(len(block)), (2, 1))
            squares.extend(self._values(forest, forest, each_with_itself, large)[0])
        return np.fromiter(map(_Item, trees, np.sqrt(np.maximum(squares, 0))), dtype=object)

    def check_on(self, trees: Sequence[Tree]) -> None:
        """Refuse a similarity that is no kernel on these trees' labels."""
        if self.similarity is not None and trees:
            counts = Counter(label for tree in trees for label in tree.labels)
            labels = [label for label, _ in counts.most_common(MOST_LABELS)]
            check_similarity(labels, self._sigma(labels, labels))

    def matrix(self, A: Any, B: Any) -> Floats:
        return self._rows(A, B, self._forest([item.tree for item in B]))

    def against(self, B: Any) -> Callable[[Any], Floats]:
        forest = self._forest([item.tree for item in B])
        return lambda A: self._rows(A, B, forest)

    def diagonal(self, A: Any) -> Floats:
        return np.array([float(item.length > 0) if self.normalize else item.length**2 for item in A])

    def deltas(self, a: Tree, b: Tree) -> Floats:
        """Δ for each node of a and each node of b."""
        return self._values(self._forest([a]), self._forest([b]), np.zeros((2, 1), dtype=int), False)[1]

    def __repr__(self) -> str:
        decay = f"λ = {self.lam:g}" + (f", μ = {self.mu:g}" if self.kind == "ptk" else "")
        return f"{'subset' if self.kind == 'subset' else 'SPTK' if self.similarity else 'PTK'} ({decay})"

    def _rows(self, A: Any, B: Any, forest: Planted) -> Floats:
        """If A is B, half the matrix is the mirror of the other."""
        found, starts = np.zeros((len(A), len(B))), range(0, len(A), AT_ONCE)
        large = _pays(sum(len(item.tree.labels) for item in A) * len(forest[0].labels))

        def fill(start: int) -> None:
            block = [item.tree for item in A[start : start + AT_ONCE]]
            part = found[start : start + AT_ONCE, start if A is B else 0 :]
            pairs = np.indices(part.shape).reshape(2, -1)
            pairs[1] += len(B) - part.shape[1]
            part[:] = self._values(self._forest(block), forest, pairs, large)[0].reshape(part.shape)

        fill(0)  # it is compiled here, before any thread starts
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
            for _ in progress(threads.map(fill, starts[1:]), "trees.comparing", len(starts) - 1):
                pass
        if A is B:
            for i in range(len(A)):
                found[i:, i] = found[i, i:]
        if self.normalize:  # a tree with no fragments is like no other
            found /= np.array([item.length or 1 for item in A])[:, None]
            found /= np.array([item.length or 1 for item in B])
        return found

    def _forest(self, trees: Sequence[Tree]) -> Planted:
        return as_forest(trees, with_children=not self.settings.partial)

    def _values(self, A: Planted, B: Planted, pairs: Ints, large: bool) -> tuple[Floats, Floats]:
        """The kernel for these pairs of trees, not normalised, and the Δ of the last pair."""
        (forest_a, labels_a), (forest_b, labels_b) = A, B
        delta = np.zeros((np.diff(forest_a.starts).max(), np.diff(forest_b.starts).max()))
        before = np.zeros(delta.shape)  # a node has fewer children than its tree has nodes
        found = np.empty(pairs.shape[1])
        sigma = self._sigma(labels_a, labels_b)
        with np.errstate(all="ignore"):
            compiled(_each_pair, large)(forest_a, forest_b, pairs, sigma, delta, self.settings, before, found)
        if not np.isfinite(found).all():
            raise InputError("trees.overflow")
        return found, delta

    def _sigma(self, these: list[Any], those: list[Any]) -> Floats:
        if self.similarity is None:
            return equal_labels(these, those)
        if hasattr(self.similarity, "matrix"):
            return np.ascontiguousarray(self.similarity.matrix(these, those), dtype=float)
        table = np.array([[self.similarity(a, b) for b in those] for a in these], dtype=float)
        if not np.isfinite(table).all():
            raise InputError("trees.similarity")
        return table


def tree_kernel(
    kind: str,
    lam: float = 0.4,
    mu: float = 0.4,
    normalize: bool = True,
    similarity: Similarity | None = None,
    leaf: float | None = None,
) -> TreeKernel:
    """A kernel on trees written in brackets: "subset", or "ptk" for the partial tree kernel.

    `similarity(label, label)`, from 0 to 1, makes PTK the smoothed kernel, SPTK. It must itself be a kernel,
    which is checked on the 500 commonest labels of each set of trees. `leaf` multiplies what a matching leaf
    adds: 1 by default for PTK, and 0 for the subset kernel.

    >>> cat, dog = "(VP (V brought) (NP (D a) (N cat)))", "(VP (V brought) (NP (D a) (N dog)))"
    >>> tree_kernel("subset", lam=1, normalize=False)([cat], [cat, dog]).tolist()
    [[17.0, 10.0]]
    """
    check_choice("kind", kind, ("subset", "ptk"))
    check_switches(normalize=normalize)
    if similarity is not None and (kind != "ptk" or not callable(similarity)):
        raise InputError("trees.similarity")
    lam, mu = check_between("lam", lam, 1e-6, 1), check_between("mu", mu, 1e-6, 1)
    leaf = check_between("leaf", float(kind == "ptk") if leaf is None else leaf, 0, 1000)
    return TreeKernel(Settings(kind == "ptk", lam, mu, leaf), bool(normalize), similarity)
