"""Homework 7 to 10: kernels, SMO, balls and trees."""

import math
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from perceptron_nb.homework.question import Dice, Numbers, Question, Step, Table, slips
from perceptron_nb.homework.sheets.core import two
from perceptron_nb.learn.points import Floats
from perceptron_nb.learn.trees import parse_tree

Tree = dict[str, Any]


def _points(dice: Dice, size: int, reach: int = 2) -> list[Any]:
    return [[dice.numbers(2, -reach, reach) for _ in range(size)], [dice.pick((1, -1)) for _ in range(size)]]


def _alphas(X: Floats, y: Any, epochs: int, degree: int = 2, constant: int = 1, slip: str = "") -> Floats:
    K, alpha = (X @ X.T + constant * (slip != "no_constant")) ** degree, np.zeros(len(X))
    for i in list(range(len(X))) * epochs:
        score = (alpha if slip == "no_labels" else alpha * y) @ K[i]
        alpha[i] += (score >= 0 if slip == "tie_positive" else score > 0) != (y[i] > 0)
    return alpha * y if slip == "signed_alpha" else alpha


def _rbf_score(alpha: Floats, X: Floats, y: Any, x: Floats, gamma: float, slip: str = "") -> float:
    distances = np.linalg.norm(X - x, axis=1) ** (1 if slip == "distance_not_squared" else 2)
    return float((alpha if slip == "no_labels" else alpha * y) @ np.exp(-gamma * distances))


def _pair(alpha: Floats, y: Any, gap: float, eta: float, C: float, slip: str = "") -> list[float]:
    (a1, a2), same = alpha, (y[0] == y[1]) != (slip == "other_bounds")
    low, high = (max(0, a1 + a2 - C), min(C, a1 + a2)) if same else (max(0, a2 - a1), min(C, C + a2 - a1))
    peak = a2 + (1 if slip == "no_y2" else y[1]) * gap / eta
    new = peak if slip == "not_clipped" else min(max(peak, low), high)
    return [low, high, a1 + y[0] * y[1] * (a2 - (peak if slip == "clipped_late" else new)), new]


def _pair_steps(trace: Numbers, alpha: Floats, y: Any, gap: float, eta: float, C: float) -> list[Step]:
    """The bounds; α₂, clipped to the student's own bounds; and α₁, from their own α₂."""
    low, high, _, own_second = trace
    peak = _pair(alpha, y, gap, eta, C, "not_clipped")[3]
    second = min(max(peak, low), high)
    first = alpha[0] + y[0] * y[1] * (alpha[1] - own_second)
    return [
        Step([0, 1], _pair(alpha, y, gap, eta, C)[:2]),
        Step([3], [second], moves=low < high),
        Step([2], [first], moves=own_second != alpha[1]),
    ]


def _pair_case(dice: Dice, size: int) -> list[Any]:
    C = dice.number(3, 4 + size)
    return [
        dice.numbers(2, 0, C),
        _points(dice, 2)[1],
        dice.number(-9 - size, 9 + size),
        dice.pick((1, 2, 4)),
        C,
    ]


def _dual(alpha: Floats, X: Floats, y: Any, slip: str = "") -> float:
    w = (alpha if slip == "no_labels" else alpha * y) @ X
    return float(alpha.sum() - w @ w / (1 if slip == "no_half" else 2))


def _violators(alpha: Floats, yf: Floats, C: float, tolerance: float, slip: str = "") -> int:
    short, spare = 1 - yf, tolerance - 0.01 * (slip == "equal_case")
    return int((((alpha < C) | (slip == "at_cap")) & (short > spare) | (alpha > 0) & (-short > spare)).sum())


def _kkt_case(dice: Dice, size: int) -> list[Any]:
    C = dice.number(1, 5)
    return [[C * v / 2 for v in dice.numbers(size, 0, 2)], [v / 4 for v in dice.numbers(size, -4, 12)], C]


def _slide(centre: Floats, r: float, x: Floats, slip: str = "") -> Any:
    d = math.dist(centre, x)
    kept = r / d if d > r or (d and slip == "moved_inside") else 1
    return x + (1 - kept if slip == "shares_swapped" and kept != 1 else kept) * (centre - x)


def _slide_case(dice: Dice, size: int) -> list[Any]:
    centre, (across, up) = (
        dice.numbers(2, -5, 5),
        dice.pick([(6, 8), (8, -6), (-6, 8), (-8, -6), (-8, 6), (6, -8)]),
    )
    return [centre, dice.pick((2, 3, 4, 6, 7, 8)), [centre[0] + across, centre[1] + up]]


def _squared_distance(K: Floats, alpha: Floats, row: int, slip: str = "") -> float:
    centre = 0 if slip == "no_centre" else alpha @ K @ alpha
    return float(K[row, row] - (1 if slip == "no_two" else 2) * K[row] @ alpha + centre)


def _mixture(dice: Dice, size: int) -> list[Any]:
    X = np.array(_points(dice, size + 1, 3)[0])
    return [X @ X.T, np.bincount(dice.numbers(4, 0, size), minlength=size + 1) / 4, dice.number(0, size)]


def _approach(X: Floats, steps: int, start: int, offset: int, slip: str = "") -> Any:
    centre = np.full(2, start + 0.0 if slip != "start_ignored" else 0.0)
    for t in range(steps) if slip == "from_zero" else range(1, steps + 1):
        centre = centre + (X[np.linalg.norm(X - centre, axis=1).argmax()] - centre) / (t + offset)
    return centre


def _scattered(dice: Dice, size: int) -> list[Any]:
    """Three decimals, so that no two points are equally far from a centre."""
    return [[[v / 1000 for v in dice.numbers(2, -9000, 9000)] for _ in range(size + 1)], size]


def _tree(dice: Dice, depth: int, label: str = "S") -> Tree:
    below = [] if depth < 0 else ["x"] if depth == 0 else list(dice.pick(("AB", "AB", "AB", "BA", "ABB")))
    children = [_tree(dice, dice.number(0, depth - 1) if depth else -1, name) for name in below]
    return {"label": dice.pick("xy") if depth < 0 else label, "children": children}


def _nodes(tree: Tree) -> list[Tree]:
    return [tree, *(node for child in tree["children"] for node in _nodes(child))]


def _delta(a: Tree, b: Tree, lam: float = 1, slip: str = "") -> float:
    first, second = ([node["label"], *(c["label"] for c in node["children"])] for node in (a, b))
    if first != second or not a["children"]:
        return float(first == second and slip == "leaves_counted")
    choices = [1 + _delta(c, d, lam, slip) for c, d in zip(a["children"], b["children"], strict=True)]
    return lam * (sum(choices) if slip == "added_choices" else math.prod(choices))


def _subset(a: Tree, b: Tree, lam: float = 1, slip: str = "") -> float:
    pairs = [(a, b)] if slip == "root_only" else product(_nodes(a), _nodes(b))
    return sum(_delta(*pair, lam, slip) for pair in pairs)


def _bracketed(tree: Tree) -> str:
    below = " ".join(map(_bracketed, tree["children"]))
    return f"({tree['label']} {below})" if below else str(tree["label"])


def _from_brackets(text: str) -> Tree:
    tree = parse_tree(text)
    nodes: list[Tree] = []
    for label, below in zip(tree.labels, tree.children, strict=True):
        nodes.append({"label": label, "children": [nodes[child] for child in below]})
    return nodes[-1]


def _by_hand(first: str, second: str, slip: str = "") -> list[float]:
    a, b = _from_brackets(first), _from_brackets(second)
    return [_delta(a, b, slip=slip), _subset(a, b, slip=slip)]


def _two_trees(dice: Dice, size: int) -> list[Tree]:
    return [_tree(dice, 1 + size // 4) for _ in range(2)]


def _kernel_case(dice: Dice, size: int) -> list[Any]:
    return [*_points(dice, size), dice.number(1, 1 + size // 2)]


_ALPHA_SLIPS = "hw.no_labels", "hw.signed_alpha", "watch.tie_positive"
_PAIR_SLIPS = slips(_pair, "hw.other_bounds", "hw.not_clipped", "hw.clipped_late")
_TREE_SLIPS = "hw.leaves_counted", "hw.added_choices"
_trace = partial(Question, "trace")

SHEETS = {
    "hw7": (
        _trace(
            partial(_alphas, epochs=2),
            lambda dice, size: _points(dice, 4),
            slips(partial(_alphas, epochs=2), *_ALPHA_SLIPS[:2]),
            table=Table(("α₁", "α₂", "α₃", "α₄")),
        ),
        Question(
            "rbf_score",
            _rbf_score,
            lambda dice, size: [
                dice.numbers(size, 1, 5),
                *_points(dice, size),
                dice.numbers(2, -2, 2),
                dice.number(1, 5) / 10,
            ],
            slips(_rbf_score, "hw.no_labels", "hw.distance_not_squared"),
        ),
        Question(
            "fit_alpha",
            _alphas,
            _kernel_case,
            [
                *slips(_alphas, *_ALPHA_SLIPS, "hw.no_constant"),
                ("hw.one_pass", lambda X, y, _: _alphas(X, y, 1)),
            ],
        ),
        Question(
            "fit_variant",
            _alphas,
            _kernel_case,
            [("hw.plain_rule", lambda *values, **_: _alphas(*values)), *slips(_alphas, *_ALPHA_SLIPS)],
            lambda dice: {"degree": dice.number(3, 5), "constant": dice.number(2, 6)},
        ),
    ),
    "hw8": (
        _trace(_pair, _pair_case, _PAIR_SLIPS, table=Table(("L", "H", "α₁′", "α₂′"), steps=_pair_steps)),
        Question(
            "dual",
            _dual,
            lambda dice, size: [dice.numbers(size, 0, 3), *_points(dice, size)],
            slips(_dual, "hw.no_labels", "hw.no_half"),
        ),
        Question("smo_step", _pair, _pair_case, [*_PAIR_SLIPS, *slips(_pair, "hw.no_y2")]),
        Question(
            "count_violators",
            _violators,
            _kkt_case,
            slips(_violators, "hw.equal_case", "hw.at_cap"),
            lambda dice: {"tolerance": dice.number(1, 6) / 4},
        ),
    ),
    "hw9": (
        _trace(_slide, _slide_case, slips(_slide, "hw.shares_swapped"), table=Table(("c₁", "c₂"))),
        Question(
            "slide",
            _slide,
            lambda dice, size: [
                dice.numbers(2 + size // 5, -4, 4),
                dice.number(1, 5),
                dice.numbers(2 + size // 5, -4, 4),
            ],
            slips(_slide, "hw.shares_swapped", "hw.moved_inside"),
        ),
        Question(
            "squared_distance",
            _squared_distance,
            _mixture,
            slips(_squared_distance, "hw.no_two", "hw.no_centre"),
        ),
        Question(
            "approach",
            _approach,
            _scattered,
            slips(_approach, "hw.from_zero", "hw.start_ignored"),
            lambda dice: two(dice, "start", "offset", range(1, 8)),
        ),
    ),
    "hw10": (
        _trace(
            _by_hand,
            lambda dice, size: list(map(_bracketed, _two_trees(dice, 1))),
            slips(_by_hand, *_TREE_SLIPS, "hw.root_only"),
            table=Table(("Δ", "K")),
        ),
        Question(
            "fragments",
            lambda tree: _delta(tree, tree),
            lambda dice, size: _two_trees(dice, size)[:1],
            [(hint, lambda tree, slip=slip: slip(tree, tree)) for hint, slip in slips(_delta, *_TREE_SLIPS)],
        ),
        Question("delta", _delta, _two_trees, slips(_delta, *_TREE_SLIPS)),
        Question(
            "subset_kernel",
            _subset,
            _two_trees,
            [
                ("hw.no_decay", lambda a, b, **_: _subset(a, b)),
                *slips(_subset, *_TREE_SLIPS, "hw.root_only"),
            ],
            lambda dice: {"lam": dice.number(2, 9) / 10},
        ),
    ),
}
