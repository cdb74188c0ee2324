"""Where a student's weights first leave the course's rule, and the likely reason.

Only changes of w are compared, so it does not matter whether a loop yields at each visit or at
each update. The cause is the variant of the rule that goes on matching for longest.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from perceptron_nb.learn.points import Floats, dense
from perceptron_nb.learn.record import Recording
from perceptron_nb.learn.run import PerceptronRun, Step
from perceptron_nb.learn.slips import BIAS_SLIPS, COURSE, SELDOM, SLIPS, Variant


@dataclass(frozen=True)
class Comparison:
    run: PerceptronRun
    weights: list[Floats]  # after each of the student's changes, bias first
    visits: list[int]  # at which each was made
    cause: str  # "same", a variant's name, or another key under "watch"
    step: int | None  # the first at which the two differ
    rate: float = 1.0

    def after(self, k: int) -> Floats:
        made = bisect_right(self.visits, k)
        return self.weights[made - 1] if made else np.zeros(self.run.points.shape[1])

    def steps(self, k: int) -> tuple[Step, Step]:
        """Step k of the student's loop and of the course's rule, which may have stopped by then."""
        run, n = self.run, len(self.run.examples.signs)
        extra = max(0, -(-(k - len(run) + 1) // n))  # epochs past a converged run repeat its last
        ours = run[k - extra * n]
        ours = replace(ours, k=k, epoch=ours.epoch + extra)
        (w, b), (w_before, b_before) = run.split(self.after(k)), run.split(self.after(max(k - 1, 0)))
        score = 0.0 if ours.x is None else float(w_before @ ours.x + b_before)
        changed, t = bool((w != w_before).any() or b != b_before), bisect_right(self.visits, k) + 1
        return replace(
            ours, t=t, w=w, b=b, w_before=w_before, b_before=b_before, score=score, mistake=changed
        ), ours


@dataclass(frozen=True)
class _Fit:
    variant: Variant
    visits: list[int]  # of its changes that match the student's
    then: int | None  # the visit of its next change


def close(a: Floats, b: Floats, scale: float) -> bool:
    """Equal but for rounding, float32's included."""
    return bool(np.abs(a - b).max() <= 1e-6 * max(scale, np.abs(b).max()))


def compare(recording: Recording, run: PerceptronRun) -> Comparison:
    if not run.bias:
        return _compare(recording, run)
    # A bias may have been put last. Whichever reading follows the rule for longer is the one meant.
    turned = replace(recording, weights=[np.roll(w, 1) for w in recording.weights])
    readings = [_compare(reading, run) for reading in (recording, turned)]
    return max(readings, key=lambda c: (c.cause != "unknown", np.inf if c.step is None else c.step))


def _compare(recording: Recording, run: PerceptronRun) -> Comparison:
    X, n, epochs = dense(run.points), len(run.examples.signs), run.max_epochs
    zero_first = bool(recording.weights) and not recording.weights[0].any()
    weights, yields = recording.weights[zero_first:], recording.first_yields[zero_first:]
    scale = float(np.abs(X).max())

    def fit(variant: Variant) -> _Fit:
        visits: list[int] = []
        for visit, w in variant.changes(X, run.examples.signs, epochs):
            if len(visits) == len(weights) or not close(weights[len(visits)], w, scale * variant.rate):
                return _Fit(variant, visits, visit)
            visits.append(visit)
        return _Fit(variant, visits, None)

    def stops_tidily(fit: _Fit) -> bool:
        return fit.then is None or (bool(fit.visits) and (fit.then - 1) // n > (fit.visits[-1] - 1) // n)

    def merit(fit: _Fit) -> tuple[int, bool]:
        return len(fit.visits), len(fit.visits) == len(weights) and stops_tidily(fit)

    course = fit(COURSE)
    agreed = len(course.visits)
    if course.then is None and (agreed == len(weights) or not run.converged):
        return Comparison(run, weights[:agreed], course.visits, "same", None)
    rivals = [course, *map(fit, _suspects(weights, run, X))]
    if recording.problem and agreed == len(weights):  # it was right as far as it got
        return Comparison(run, weights, course.visits, "so_far", None)
    best = max(rivals, key=merit)
    # Any first weights are some start, so a start must explain all the rest, or at least three more.
    if best.variant.name == "start" and not merit(best)[1] and len(best.visits) < 4:
        best = max((rival for rival in rivals if rival.variant.start is None), key=merit)
    visits = _timeline(best, yields, recording.yields, n)
    shared = next(
        (i for i, pair in enumerate(zip(visits, course.visits, strict=False)) if pair[0] != pair[1]), agreed
    )
    step = min(
        [*visits[shared : shared + 1], *[*course.visits, course.then or visits[-1]][shared : shared + 1]]
    )
    comparison = Comparison(run, weights, visits, best.variant.name, step, best.variant.rate)
    if _rounding_decided(comparison, X) and best.variant.name in ("course", "rate"):
        return replace(comparison, cause="rounding")
    if best is not course:
        return comparison
    if agreed < len(weights):
        return replace(comparison, cause="unknown")
    if not weights:
        return replace(comparison, cause="no_change")
    one_pass = course.visits[-1] <= n and recording.yields <= n + 1
    return replace(
        comparison,
        cause="cut_short" if not stops_tidily(course) else "one_pass" if one_pass else "few_epochs",
    )


def _suspects(weights: list[Floats], run: PerceptronRun, X: Floats) -> Iterator[Variant]:
    yield from (*SLIPS, *(BIAS_SLIPS if run.bias else ()), SELDOM)
    if not weights:
        return
    first = weights[0]
    for variant in (COURSE, *(slip for slip in SLIPS if slip.name in ("batch", "tie_updates"))):
        for _, w in islice(variant.changes(X, run.examples.signs, 1), 1):
            if (rate := float(f"{first @ w / (w @ w):.12g}")) > 0:
                yield replace(variant, name="rate" if variant is COURSE else variant.name, rate=rate)
    if len(weights) == 1 and close(first, run.after(run.n_mistakes), 0):
        yield replace(SELDOM, start=first)
    yield replace(COURSE, name="start", start=first)
    # Or the start itself was never yielded, and the first weights follow one update.
    for start in first - run.examples.signs[:20, None] * X[:20]:
        yield replace(COURSE, name="start", start=start, hidden_start=True)


def _timeline(best: _Fit, yields: list[int], total: int, n: int) -> list[int]:
    """The visit of each change: from the count of yields if there is one per visit, else from the variant."""
    visits, repeats = list(best.visits), total > len(yields) + 1
    if len(visits) < len(yields):
        # The loop may or may not have yielded its starting w.
        for shift in (0, 1) if total % n == 1 and n > 1 else (1, 0):
            counted = [at + shift for at in yields]
            if (repeats or total % n == 1 - shift) and counted[: len(visits)] == visits:
                return counted
        after = best.then if best.then is not None else (visits[-1] if visits else 0) + 1
        visits += range(after, after + len(yields) - len(visits))
    return visits


def _rounding_decided(comparison: Comparison, X: Floats) -> bool:
    """Whether the loops part at a score that is 0 but for rounding. Multiples of 1/1024 do not round."""
    if comparison.step is None or not (X * 1024 % 1).any():
        return False
    student, course = comparison.steps(comparison.step)
    return course.nearly_tied and student.mistake != course.mistake
