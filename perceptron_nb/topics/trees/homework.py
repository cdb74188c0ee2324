"""Homework 10. Its trees are nested dictionaries, each with a label and a list of children."""

from collections.abc import Iterator
from functools import cache, partial
from types import ModuleType
from typing import Any

import numpy as np

from perceptron_nb.base.edits import Slip, edited
from perceptron_nb.base.notation import number
from perceptron_nb.base.points import Floats
from perceptron_nb.base.question import Dice, Question, Table, misread, slipped, swapped
from perceptron_nb.topics.trees import rule, slips
from perceptron_nb.topics.trees.brackets import Tree, parse_tree
from perceptron_nb.topics.trees.forest import as_forest, nodes_of
from perceptron_nb.topics.trees.rule import Settings

Nested = dict[str, Any]


def _tree(dice: Dice, depth: int, label: str = "S") -> Nested:
    below = [] if depth < 0 else ["x"] if depth == 0 else list(dice.pick(("AB", "AB", "AB", "BA", "ABB")))
    children = [_tree(dice, dice.number(0, depth - 1) if depth else -1, name) for name in below]
    return {"label": dice.pick("xy") if depth < 0 else label, "children": children}


def _two_trees(dice: Dice, size: int) -> list[Nested]:
    return [_tree(dice, 1 + size // 4) for _ in range(2)]


def _numbered(root: Nested) -> Tree:
    labels, children = [], []

    def number(node: Nested) -> int:
        children.append(tuple([number(child) for child in node["children"]]))
        labels.append(node["label"])
        return len(labels) - 1

    number(root)
    return Tree(tuple(labels), tuple(children))


def _root_and_sum(a: Tree, b: Tree, lam: float, rule: ModuleType) -> list[float]:
    """Δ of the two roots, and the subset-tree kernel."""
    delta, k = _table(a, b, lam, rule)
    return [float(delta[-1, -1]), float(k)]


def _table(a: Tree, b: Tree, lam: float, rule: ModuleType) -> tuple[Floats, float]:
    forest, labels = as_forest([a, b], with_children=True)
    delta = np.zeros((len(a.labels), len(b.labels)))
    settings = Settings(partial=False, lam=lam, mu=1, leaf=0)
    k = rule.kernel(nodes_of(forest, 0), nodes_of(forest, 1), np.eye(len(labels)), delta, settings, None)
    return delta, k


def _by_hand(first: str, second: str, rule: ModuleType = rule) -> list[float]:
    return _root_and_sum(parse_tree(first), parse_tree(second), 1, rule)


def _delta(a: Nested, b: Nested, rule: ModuleType = rule) -> float:
    return _root_and_sum(_numbered(a), _numbered(b), 1, rule)[0]


def _fragments(tree: Nested, rule: ModuleType = rule) -> float:
    return _delta(tree, tree, rule)


def _kernel(a: Nested, b: Nested, lam: float, rule: ModuleType = rule) -> float:
    return _root_and_sum(_numbered(a), _numbered(b), lam, rule)[1]


def _two_wide_trees(dice: Dice, size: int) -> list[Nested]:
    def tree(depth: int, label: str) -> Nested:
        below = [dice.pick("ABC") for _ in range(dice.number(1, 2 + size // 4) if depth else 0)]
        return {"label": label, "children": [tree(dice.number(0, depth - 1), name) for name in below]}

    return [tree(1 + size // 5, "S") for _ in range(2)]


def _partial(a: Nested, b: Nested, lam: float, mu: float, slip: Slip | None = None) -> float:
    trees = _numbered(a), _numbered(b)
    forest, labels = as_forest(trees, with_children=False)
    A, B = nodes_of(forest, 0), nodes_of(forest, 1)
    delta, before = np.zeros((2, len(trees[0].labels), len(trees[1].labels)))
    return float(_with(slip).kernel(A, B, np.eye(len(labels)), delta, Settings(True, lam, mu, 1), before))


@cache
def _with(slip: Slip | None) -> ModuleType:
    return edited(rule, {}, partial_delta=slip.rule.partial_delta) if slip else rule


_SLIPS = slips.LEAVES_COUNTED, slips.ADDED_CHOICES


def _kernel_working(first: str, second: str) -> Iterator[str]:
    """Each pair of nodes with the same children's labels. Every other Δ is 0."""
    a, b = parse_tree(first), parse_tree(second)
    delta, _ = _table(a, b, 1, rule)
    for i, j in np.argwhere(delta):
        factors = (f"(1 + {number(delta[pair])})" for pair in zip(a.children[i], b.children[j], strict=True))
        yield f"Δ[{a.text(i)}, {b.text(j)}] = {'×'.join(factors)} = {number(delta[i, j])}"
    root, k = _by_hand(first, second)
    yield f"Δ = {number(root)},  K = {' + '.join(map(number, delta[delta > 0])) or 0} = {number(k)}"


SHEETS = {
    "hw10": (
        Question(
            "trace",
            _by_hand,
            lambda dice, size: [_numbered(tree).text() for tree in _two_trees(dice, 1)],
            slipped(_by_hand, *_SLIPS, slips.ROOT_ONLY),
            table=Table(("Δ", "K"), working=_kernel_working),
            points=1,
            format_1_points=2,
        ),
        Question(
            "fragments",
            _fragments,
            lambda dice, size: _two_trees(dice, size)[:1],
            slipped(_fragments, *_SLIPS),
            points=1,
            format_1_points=2,
        ),
        Question("delta", _delta, _two_trees, slipped(_delta, *_SLIPS), points=1, format_1_points=2),
        Question(
            "subset_kernel",
            _kernel,
            _two_trees,
            [*misread("hw.no_decay", _kernel, lam=1), *slipped(_kernel, *_SLIPS, slips.ROOT_ONLY)],
            lambda dice: {"lam": dice.number(2, 9) / 10},
        ),
        Question(
            "partial_kernel",
            _partial,
            _two_wide_trees,
            [
                *((slip.hint, partial(_partial, slip=slip)) for slip in slips.IN_HOMEWORK),
                *swapped(_partial, "lam", "mu"),
            ],
            lambda dice: {name: tenths / 10 for name, tenths in dice.two("lam", "mu", range(5, 10)).items()},
            points=3,
            format_1_points=0,
        ),
    )
}
