"""Finding the best account of a loop: the rule, a slip, another book's variant, or none of those.

The yields are walked in each way that they may be meant. A slip is named only if it gives the student's very
numbers: for the rest of the run, or for long enough that it cannot be chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from perceptron_nb.base.messages import InputError
from perceptron_nb.base.own_code import first_blank
from perceptron_nb.base.points import Floats
from perceptron_nb.stage.judge import Hint, Judge, Words
from perceptron_nb.watcher.record import Recording
from perceptron_nb.watcher.verdict import Verdict, parting, stopped_early
from perceptron_nb.watcher.walk import Walk, walk

EVIDENCE_CHANGES = 30  # past the first wrong step, a slip must explain these, or its judge's `evidence` steps
ENOUGH_CHANGES = 4  # of value, for a slip that explains only a part
BUDGET = 40_000  # steps, for all the slips together: about a second
LONG = 400  # steps: if a loop is right for so many, its slip is first looked for on small data
MOST_CAUSES = 3  # if more would leave a value stuck, none is named
MOST_VARIANTS = 2  # that are tried with every slip
PATIENCE = 20.0  # seconds, for a loop that is right but slow


class Account(NamedTuple):
    """A walk by the rule, or by a variant of it."""

    clean: Walk
    variant: Words | None = None
    asked: Walk | None = None  # with a variant, the rule's own walk


class Suspicion(NamedTuple):
    account: Account
    cause: Words
    slipped: Walk


def verdict_of(recording: Recording) -> Verdict:
    verdict = _verdict(recording)
    if _is_only_slow(recording, verdict):
        recording.repeat(PATIENCE)
        return _verdict(recording)
    return verdict


def _is_only_slow(recording: Recording, verdict: Verdict) -> bool:
    """It ran out of time, right so far, and at a pace that would soon have ended the run."""
    if verdict.kind != "failed" or not recording.problem or recording.problem.key != "watch.endless":
        return False
    share_done = verdict.walk.last.k / verdict.walk.judge.longest_run()
    return bool(verdict.walk.unfinished) and share_done * PATIENCE > 1.5 * recording.seconds


def _verdict(recording: Recording) -> Verdict:
    with np.errstate(all="ignore"):
        inquiry = _Inquiry(recording)
        return (
            inquiry.by_a_blank() or inquiry.by_the_rule() or inquiry.by_conversion() or inquiry.explanation()
        )


class _Inquiry:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.values = recording.values
        self.judge = recording.call.judge
        self.readings = list(self.judge.readings(self.values))
        self.walks: list[Walk] = []  # by the rule, in each reading
        self.cleared = ""  # a cause that is known not to be it
        self.spent = 0  # of the budget
        self._first_yields: dict[bytes, Floats | None] = {}
        # The yields whose value is new.
        self.changes = [0, *(i for i, (a, b) in enumerate(pairwise(self.values), 1) if a is not b)]

    # ---- The accounts, in the order in which they are believed

    def by_a_blank(self) -> Verdict | None:
        """An exercise that is not filled in has no slip to find."""
        blank = first_blank(self.recording.call.function)
        if blank is None or ((verdict := self.by_the_rule()) and verdict.kind == "right"):
            return None
        self.recording.problem, self.recording.line = InputError("watch.blank"), blank
        return self._ending(Account(walk(self.readings[0], [])))

    def by_the_rule(self) -> Verdict | None:
        for reading in (reading for reading in self.readings if not reading.lenient):
            self.walks.append(found := walk(reading, self.values))
            if found.whole and (self.recording.problem or found.right):
                return self._ending(Account(found))
            if (
                found.whole and found.count > LONG
            ):  # it only stops too soon, and no other reading fits so much
                break
        return None

    def by_conversion(self) -> Verdict | None:
        """If the loop is right on converted data, the data are to blame, whatever else would explain it."""
        if not (converted := self.judge.converted()):
            return None
        cause, arguments = converted
        other = _Inquiry(self.recording.again(arguments))
        if len(other.values) == len(self.values) and all(map(np.array_equal, other.values, self.values)):
            self.cleared = str(cause)  # it converts them itself
            return None
        if other.recording.problem or not (other.by_the_rule() or other._by_a_variant()):
            return None
        verdict = self.explanation()
        if verdict.kind == "wrong":
            verdict.causes = [cause]
        elif verdict.kind in ("early", "failed"):
            verdict.remarks.append(cause)
        return verdict

    def explanation(self) -> Verdict:
        suspicions = self._suspicions(Account(found) for found in self.walks if found.judge.likely)
        if verdict := self._by_a_slip(suspicions) or self._by_a_variant():
            return verdict
        suspicions += (further := self._suspicions(self.best_variants))
        return self._by_a_slip(further) or self.by_stopping or self._by_a_part(suspicions)

    def _by_a_slip(self, suspicions: Sequence[Suspicion]) -> Verdict | None:
        whole = [s for s in suspicions if s.slipped.whole and not s.slipped.judge.lenient]
        ended = [s for s in whole if s.slipped.count < len(self.values) or s.slipped.right]
        if (
            whole and self.by_stopping
        ):  # every yield was right, so a slip must explain them all, and their end
            whole = [s for s in ended if self._to_the_end(s).right]
        elif ended and whole[0] not in ended:  # the likeliest is told even if the loop also stops too soon
            whole = [whole[0], *ended]
        return self._blame(whole) if whole else None

    def _to_the_end(self, suspicion: Suspicion) -> Walk:
        if suspicion.slipped.count == len(self.values):
            return suspicion.slipped
        most_steps = suspicion.account.clean.judge.most_steps
        return walk(suspicion.slipped.judge.but(most_steps=most_steps), self.values)

    def _by_a_variant(self) -> Verdict | None:
        for clean, variant, asked in self.variants if not self.recording.problem else ():
            if clean.right and variant and asked:
                parted = parting(asked, clean)
                return Verdict(clean, "variant", [variant], parted.step, at_yield=parted.at_yield)
        return None

    @cached_property
    def by_stopping(self) -> Verdict | None:
        """For a loop whose every yield was right."""
        account = next((account for account in self._accounts() if account.clean.whole), None)
        return account and self._ending(account)

    def _accounts(self) -> Iterator[Account]:
        """The more a loop's value has changed, the more loosely it may be read."""
        yield from map(Account, self.walks)
        if len(self.changes) > 2:
            yield from self.best_variants
        if len(self.changes) > 1:
            yield from (Account(walk(reading, self.values)) for reading in self.readings if reading.lenient)

    def _by_a_part(self, suspicions: Sequence[Suspicion]) -> Verdict:
        """There may be two slips. The first can still be named, if it explains enough."""
        most = max(found.count for found in self.walks if found.judge.likely)
        furthest = Account(next(w for w in self.walks if w.judge.likely and w.count >= most - (most > 1)))
        for account in self.best_variants:
            if self._changes_between(furthest.clean.count, account.clean.count) >= ENOUGH_CHANGES:
                furthest = account
        own = [suspicion for suspicion in suspicions if suspicion.account.clean is furthest.clean]
        reach = max((suspicion.slipped.count for suspicion in own), default=0)
        best = [suspicion for suspicion in own if suspicion.slipped.count == reach]
        explained = self._changes_between(furthest.clean.count, reach)
        verdict = parting(furthest.clean)
        if best and explained >= self._changes_needed(best[0], verdict):
            return self._blame([s for s in best if not s.slipped.judge.lenient] or best)
        if self.spent > BUDGET:
            verdict.causes = [Hint("watch.too_long")]
        return self._under(furthest, verdict)

    def _changes_needed(self, suspicion: Suspicion, verdict: Verdict) -> int:
        """Small whole numbers agree by chance. One with many decimals does not."""
        if suspicion.slipped.judge.lenient:
            return 2 if suspicion.slipped.whole else ENOUGH_CHANGES
        given, due = verdict.given, verdict.due
        if given is None or due is None or given.shape != due.value.shape:
            return ENOUGH_CHANGES
        wrong = given[verdict.walk.judge.differs(given, due.value)]
        new = due.before is None or not np.isin(wrong, due.before.value).all()
        return 1 if new and (wrong * 16 % 1 > 1e-3).any() else ENOUGH_CHANGES

    # ---- The walks behind them

    @cached_property
    def causes_on_small_data(self) -> set[str] | None:
        trials = [self.recording.on(data, most=LONG + 1) for data in self.judge.small_data()]
        verdicts = [_verdict(trial) for trial in trials if not trial.problem]
        return {str(cause) for verdict in verdicts for cause in verdict.causes} if verdicts else None

    def _is_suspected(self, cause: Words) -> bool:
        """A long walk is made only for a slip that the loop has shown on small data."""
        long = max(found.last.k for found in self.walks) > LONG
        shown = self.causes_on_small_data if long else None
        return str(cause) != self.cleared and (shown is None or str(cause) in shown)

    @cached_property
    def variants(self) -> list[Account]:
        accounts, spent = [], 0
        for asked in (found for found in self.walks if found.judge.likely):
            for variant, judge in asked.judge.variants(self.values, self._first_yield):
                accounts.append(Account(found := walk(judge, self.values), variant, asked))
                spent += found.last.k
                if found.right or spent > BUDGET:
                    return accounts
        return accounts

    @cached_property
    def best_variants(self) -> list[Account]:
        """Those that get at least as far as the rule. One with a slip at its first step gets no further."""
        gains = [(own.clean.count - own.asked.count, own) for own in self.variants if own.asked]
        gains.sort(key=lambda gain: -gain[0])
        return [account for gain, account in gains[:MOST_VARIANTS] if gain >= 0]

    def _first_yield(self, *arguments: Floats) -> Floats | None:
        key = b"".join(argument.tobytes() for argument in arguments)
        if key not in self._first_yields:
            self._first_yields[key] = self.recording.first_yield(*arguments)
        return self._first_yields[key]

    def _suspicions(self, accounts: Iterable[Account]) -> list[Suspicion]:
        suspicions = []
        for account in accounts:
            clean = account.clean
            far_enough = (clean.due or clean.last).k + clean.judge.evidence
            later = self.changes[self._changes_between(0, clean.count) + EVIDENCE_CHANGES :]
            values = self.values[: later[0]] if later else self.values
            for suspect in clean.judge.slips():
                if not isinstance(suspect, tuple) or not isinstance(suspect[-1], Judge):
                    raise InputError("watch.judge_slips", name=type(self.judge).__name__)
                cause, judge = suspect
                if not self._is_suspected(cause):
                    continue
                bounded = judge.but(most_steps=min(judge.most_steps, far_enough))
                with suppress(ArithmeticError, LookupError, ValueError):  # it may not even run on these data
                    suspicions.append(Suspicion(account, cause, walk(bounded, values)))
                    self.spent += suspicions[-1].slipped.last.k
                if self.spent > BUDGET:
                    return []
        return suspicions

    def _changes_between(self, first: int, last: int) -> int:
        return int(np.searchsorted(self.changes, last) - np.searchsorted(self.changes, first))

    # ---- Their verdicts

    def _blame(self, suspicions: Sequence[Suspicion]) -> Verdict:
        """The likeliest comes first, unless another blames the loop much later. Up to two are told."""
        partings = [(parting(s.account.clean, s.slipped), s) for s in suspicions[:6]]
        latest = max(verdict.at_yield for verdict, _ in partings)
        partings = [(verdict, s) for verdict, s in partings if verdict.at_yield >= latest - 1]
        verdict, first = partings[0]
        verdict.causes = list({str(s.cause): s.cause for _, s in partings}.values())[:2]
        if self._changes_between(verdict.at_yield, first.slipped.count) < 2:
            stuck = verdict.given is None or np.array_equal(verdict.given, verdict.walk.last.value)
            causes = {str(suspicion.cause): suspicion.cause for suspicion in suspicions}
            if stuck and len(causes) > MOST_CAUSES:
                shown = [cause for name, cause in causes.items() if name in (self.causes_on_small_data or ())]
                verdict.causes = shown[:2] or [Hint("watch.many")]
            else:
                verdict.remarks.append(Hint("watch.thin"))
        return self._under(first.account, verdict)

    def _ending(self, account: Account) -> Verdict:
        found = account.clean
        if problem := self.recording.problem:
            verdict = Verdict(found, "failed", [Hint(problem.key)], found.last.k + 1, at_yield=found.count)
        elif not found.right:
            verdict = stopped_early(found)
        else:
            verdict = Verdict(found, "right")
            if found.count < len(self.values):
                verdict.remarks.append(Hint("watch.compared", count=found.last.k))
        return self._under(account, verdict)

    def _under(self, account: Account, verdict: Verdict) -> Verdict:
        if account.variant:
            verdict.remarks.append(Hint("watch.under", variant=account.variant))
        return verdict
