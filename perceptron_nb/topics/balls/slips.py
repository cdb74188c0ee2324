"""The usual mistakes with balls, each as a change to the rule."""

from perceptron_nb.base.edits import Slip
from perceptron_nb.topics.balls import one_step, rule, spaces

SHARES_SWAPPED = Slip(
    "hw.shares_swapped", rule, {"(R / d) * c + (1 - R / d) * v": "(1 - R / d) * c + (R / d) * v"}
)
MOVED_INSIDE = Slip("hw.moved_inside", rule, {"d <= R": "d == 0"})
NO_TWO = Slip("hw.no_two", rule, {"vv - 2 * vc + cc": "vv - vc + cc"})
NO_CENTRE = Slip("hw.no_centre", rule, {"vv - 2 * vc + cc": "vv - 2 * vc"})
DOTS = (
    Slip("hw.no_bias_term", spaces, {"own + 1 + 1 /": "own + 1 /", "(a, b) + 1": "(a, b)"}),
    Slip("hw.no_slack_term", spaces, {" + 1 / C": "", "+= 1 / self._C": "+= 0"}),
    Slip("hw.slack_inverted", spaces, {" + 1 / C": " + C", "+= 1 / self._C": "+= self._C"}),
    Slip("hw.slack_everywhere", spaces, {"found[itself] +=": "found +="}),
)

_LIMIT = "(1 + eps) * R"
_FURTHEST = "d >= (1 - TIED) * d.max()"
SEARCH = (
    Slip("watch.not_rooted", one_step, {"np.sqrt(squares)": "squares"}),
    Slip("watch.other_distance", one_step, {"np.sqrt(squares)": "np.abs(X - c).sum(axis=1)"}),
    Slip("watch.other_distance", one_step, {"np.sqrt(squares)": "np.linalg.norm(X - c) + 0 * squares"}),
    Slip("watch.from_origin", one_step, {"(X - c) ** 2": "X**2"}),
    Slip("watch.other_limit", one_step, {_LIMIT: "R"}),
    Slip("watch.other_limit", one_step, {_LIMIT: "R + eps"}),
    Slip("watch.other_limit", one_step, {_LIMIT: "1 + eps * R"}),
    Slip("watch.other_limit", one_step, {_LIMIT: "eps * R"}),
    Slip("watch.other_limit", one_step, {_LIMIT: "(1 - eps) * R"}),
    Slip("watch.not_rooted", one_step, {"(d > limit": "(d**2 > limit"}),
    Slip("watch.not_furthest", one_step, {_FURTHEST: "d > 0"}),
    Slip("watch.other_distance", one_step, {"sum(axis=1)": "sum(axis=0)"}),
)

_SLIDE = "(R / d) * c + (1 - R / d) * v"
SLIDE = (
    SHARES_SWAPPED,
    Slip("watch.slides_away", rule, {_SLIDE: "c + (1 - R / d) * (c - v)"}),
    Slip("watch.slides_away", rule, {_SLIDE: "(R / d) * c - (1 - R / d) * v"}),
    Slip("watch.centre_not_shrunk", rule, {_SLIDE: "c + (1 - R / d) * v"}),
    Slip("watch.ratio_inverted", rule, {_SLIDE: "(d / R) * c + (1 - d / R) * v"}),
    Slip("watch.other_share", rule, {_SLIDE: "(c + v) / 2"}),
    Slip("watch.other_share", rule, {_SLIDE: "c + (d - R) * (v - c)"}),
    Slip("watch.other_share", rule, {_SLIDE: "c + (1 - R / d) * (v - c) / 2"}),
    Slip("watch.other_share", rule, {_SLIDE: "(R / d) ** 2 * c + (1 - (R / d) ** 2) * v"}),
)

_CENTRE = "alpha @ core"
_RADIUS = "distances(core, centre).max()"
_PAIRS = "np.linalg.norm(core[:, None] - core, axis=2)"
_WIDEST = f"core[list(np.unravel_index({_PAIRS}.argmax(), dots.shape))].mean(axis=0)"
_GAP = "np.linalg.norm(core[-1] - c)"
GROW = (
    Slip("watch.ball_not_kept", one_step, {_CENTRE: "c", _RADIUS: "R"}),
    Slip("watch.mean_for_centre", one_step, {_CENTRE: "core.mean(axis=0)"}),
    Slip("watch.mean_for_centre", one_step, {_CENTRE: "(core.min(axis=0) + core.max(axis=0)) / 2"}),
    Slip("watch.only_pairs", one_step, {_CENTRE: _WIDEST}),
    Slip("watch.only_pairs", one_step, {_CENTRE: _WIDEST, _RADIUS: f"{_PAIRS}.max() / 2"}),
    Slip("watch.core_forgotten", one_step, {"X[rows]": "X[rows[-2:]]"}),
    Slip("watch.core_forgotten", one_step, {"X[rows]": "X[rows[-3:]]"}),
    Slip("watch.core_forgotten", one_step, {"X[rows]": "X[[rows[0], rows[-1]]]"}),
    Slip("watch.core_forgotten", one_step, {"X[rows]": "np.array([c, X[rows[-1]]])"}),
    Slip("watch.not_solved", one_step, {_CENTRE: "c"}),
    Slip(
        "watch.not_solved",
        one_step,
        {_CENTRE: f"c + (core[-1] - c) * (1 - R / {_GAP}) / 2", _RADIUS: f"(R + {_GAP}) / 2"},
    ),
    Slip("watch.other_radius", one_step, {_RADIUS: f"2 * {_RADIUS}"}),
    Slip("watch.other_radius", one_step, {_RADIUS: f"{_RADIUS} ** 2"}),
    Slip("watch.other_radius", one_step, {_RADIUS: "R"}),
    Slip("watch.other_radius", one_step, {_RADIUS: _GAP}),
    Slip("watch.other_radius", one_step, {_RADIUS: "distances(X, centre).max()"}),
)
