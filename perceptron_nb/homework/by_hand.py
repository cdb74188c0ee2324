"""Judging a hand trace, in which one slip costs once."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from perceptron_nb.base.question import Numbers, Table, TraceStep, agree
from perceptron_nb.homework.marking.runner import as_arguments
from perceptron_nb.homework.trial import Trial
from perceptron_nb.homework.verdict import Outcome, Verdict, verdict_of


def judge_trace(trial: Trial, table: Table, outcome: Outcome) -> Verdict:
    if outcome.numbers is None:
        return verdict_of(outcome)
    readings, width = [outcome.numbers], len(table.columns)
    if table.from_zero and outcome.numbers[:width] == [0] * width:
        readings.append(outcome.numbers[width:])
    if any(_is_right(trial, table, numbers) for numbers in readings):
        return Verdict()
    verdicts = [_wrong(trial, table, numbers) for numbers in readings]
    return max(verdicts, key=lambda verdict: (verdict.part, verdict.hint != "hw.wrong_length"))


def _is_right(trial: Trial, table: Table, numbers: Numbers) -> bool:
    """If each step is right from the one before, any distance from our result comes of rounding."""
    (case,), (expected,) = trial.cases, trial.expected
    if agree(numbers, expected, table.within):
        return True
    steps = judged_steps(table, case, numbers, expected)
    return len(numbers) == len(expected) and all(right for _, right in steps)


def _wrong(trial: Trial, table: Table, numbers: Numbers) -> Verdict:
    (case,), (expected,) = trial.cases, trial.expected
    known = (hint for hint, (wrong,) in trial.wrong_answers if agree(numbers, wrong, table.within))
    hint = next(known, "hw.wrong" if len(numbers) == len(expected) else "hw.wrong_length")
    return Verdict(hint, "", case, expected, numbers, part=_part(table, case, numbers, expected))


def _part(table: Table, case: Sequence[Any], numbers: Numbers, expected: Numbers) -> float:
    """The marks are shared among the steps that change something, or should have."""
    extra_rows = math.ceil((len(numbers) - len(expected)) / len(table.columns))
    if not table.steps or not any(numbers):
        return 0
    steps = judged_steps(table, case, numbers, expected)
    earned = sum(right and step.moves for step, right in steps)
    missed = sum(not right for _, right in steps) + max(0, extra_rows)
    return earned / (earned + max(1, missed))


def judged_steps(
    table: Table, case: Sequence[Any], numbers: Numbers, expected: Numbers
) -> list[tuple[TraceStep, bool]]:
    """In the order of the working, each with whether it is right. A lone result goes number by number."""
    given = (numbers + [math.nan] * len(expected))[: len(expected)]
    close = partial(agree, within=table.within)
    if not table.steps:
        return [(TraceStep([i], [right]), close([given[i]], [right])) for i, right in enumerate(expected)]
    own_steps, true_steps = (table.steps(trace, *as_arguments(case)) for trace in (given, expected))
    judged, width = [], len(table.columns)
    for own, true in zip(own_steps, true_steps, strict=True):
        values = [given[place] for place in own.places]
        if not close(values, own.right) and close(values, true.right):  # after a slip in copying
            above = [given[place - width] for place in own.places if place >= width]
            judged.append((replace(true, moves=true.moves and values != above), True))
        else:
            judged.append((own, close(values, own.right)))
    return judged
