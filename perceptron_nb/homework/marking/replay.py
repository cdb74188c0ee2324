"""Playing a notebook as the student ran it, and trying each answer wherever they might have seen its ✓.

An answer is tried at each of its checks, after each cell that binds its name, and at the end. It is right if
any one try is. One that is not then gets a play of its own, with right answers to the earlier questions.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any

from perceptron_nb.homework.by_hand import judge_trace
from perceptron_nb.homework.functions import failures, judge_function, judge_more
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.kernel import COSTLY, Kernel
from perceptron_nb.homework.marking.sandbox.session import Failure, Sandbox
from perceptron_nb.homework.marking.statements import Statement, reached
from perceptron_nb.homework.stand_in import StandIns
from perceptron_nb.homework.trial import Trial
from perceptron_nb.homework.verdict import UNDECIDED, Outcome, Verdict, verdict_of

MOST_TRIES = 40  # for one question, besides those at the end of the page
# The check's inputs can miss a fault that a secret one meets. That student saw ✓, and gets the mark.
# An answer that only remembers the check's inputs fails far more than this many.
MOST_FORGIVEN = 2


def replay(
    statements: Sequence[Statement], trials: Mapping[str, Trial], key: Key, sandbox: Sandbox
) -> dict[str, Verdict]:
    """A verdict for each trial, leaving out those that the grader failed to reach."""
    finished = set()
    with closing(Kernel(sandbox)) as kernel:
        player = _Player(statements, trials, key, kernel)
        with suppress(Failure):
            player.play(list(trials))
            # In order, so that a question's mark is settled before its right answer is lent to another.
            for name in trials:
                if not player.best(name).right and not player.best(name).unanswered:
                    player.play([name], helped=True)
                finished.add(name)
    return {name: player.best(name) for name in trials if name in finished or player.best(name).right}


class _Player:
    def __init__(
        self, statements: Sequence[Statement], trials: Mapping[str, Trial], key: Key, kernel: Kernel
    ) -> None:
        self.statements, self.trials, self.key, self.kernel = statements, trials, key, kernel
        self.tries: dict[str, list[Verdict]] = defaultdict(list)
        self.failed: dict[str, Verdict] = {}  # by name, why a statement did not bind it
        self.lost: dict[str, Verdict] = {}  # the same, where another machine might have bound it
        self.endless: dict[object, Verdict] = {}
        self.bound_by: dict[str, Statement] = {}
        self.untried: set[str] = set()  # the answers that have had no try since the last statement
        self.helped = False

    def best(self, name: str) -> Verdict:
        """A right try, else one that might have been, else the latest of the most serious attempts."""

        def merit(verdict: Verdict) -> tuple[object, ...]:
            ran = "NameError" not in verdict.detail
            return verdict.right, verdict.undecided, verdict.part, not verdict.unanswered, ran

        verdict = max(reversed(self.tries[name]), key=merit, default=Verdict("hw.missing"))
        return self.lost.get(name) or self.failed.get(name, verdict) if verdict.unanswered else verdict

    def play(self, names: Sequence[str], helped: bool = False) -> None:
        self.kernel.clear()
        self.bound_by, self.helped = {}, helped
        # Cells may be out of order, so a page that lacked a name gets a second turn.
        if self._turn(names) and not all(self.best(name).right for name in names):
            self._turn(names)

    def _turn(self, names: Sequence[str]) -> bool:
        """Run the page once. Gives whether any statement lacked a name."""
        lacked, fresh = False, set[str]()
        for statement in self.statements:
            self._try_all(names, fresh & statement.binds)  # as before `margin = margin(w, X, y)`
            if not (statement.source.startswith("hw.") and statement.checks):
                outcome = self._run(statement)
                lacked |= bool(outcome.unknown)
                fresh.update(outcome.bound)
                self.untried = set(names)
            self._try_all(names, statement.checks)
            if statement.ends_cell:
                self._try_all(names, fresh)
                fresh = set()
        self._try_all(names, names, capped=False)
        return lacked

    def _run(self, statement: Statement) -> Outcome:
        if statement.syntax_error:
            self.failed |= dict.fromkeys(statement.binds, Verdict("hw.syntax", statement.syntax_error))
            return Outcome()
        outcome = self.kernel.run(statement)
        self.bound_by |= dict.fromkeys(outcome.bound, statement)
        if outcome.problem:
            self.failed |= dict.fromkeys(statement.binds, verdict_of(outcome))
        if doubt := self._doubt([outcome]):
            self.lost |= dict.fromkeys(statement.binds, doubt)
        return outcome

    def _doubt(self, outcomes: Iterable[Outcome]) -> Verdict | None:
        """Why the first problem might not arise on another machine, if it might not."""
        first = next((outcome for outcome in outcomes if outcome.problem), Outcome())
        if first.problem in UNDECIDED:
            return verdict_of(first)
        return self.lost.get(first.unknown, self.lost.get("*")) if first.unknown else None

    def _try_all(self, names: Sequence[str], due: Iterable[str], capped: bool = True) -> None:
        due = self.untried.intersection(due)
        for name in (name for name in names if name in due):
            self.untried.remove(name)
            if not self.best(name).right and not (capped and len(self.tries[name]) >= MOST_TRIES):
                self.tries[name].append(self._try_helped(name) if self.helped else self._try(name, []))

    def _try_helped(self, name: str) -> Verdict:
        """In place of the wrong earlier answers, and then of all: a right one may since have been spoilt."""
        order, used = list(self.key.trials), reached(name, self.statements)
        earlier = order[: order.index(name)] if name in order else []
        called = [other for other in earlier if other in used and other in self.trials]
        wrong = [other for other in called if not self.best(other).right]
        verdict = self._try(name, wrong)
        if not verdict.right and called != wrong and (with_all := self._try(name, called)).right:
            return with_all
        return verdict

    def _try(self, name: str, helpers: Sequence[str]) -> Verdict:
        trial = self.trials[name]
        if table := trial.question.table:
            return judge_trace(trial, table, self.kernel.value(name))
        # An endless loop is costly, so it is not tried again until something that it uses has changed.
        used = reached(name, list(self.bound_by.values())) - set(helpers)
        state = (name, frozenset(item for item in self.bound_by.items() if item[0] in used), *helpers)
        if state in self.endless:
            return self.endless[state]
        stand_ins = StandIns({helper: self.key.practice[helper] for helper in helpers})
        verdict = stand_ins.noted_in(self._judge(trial, stand_ins))
        if str(verdict.hint).removeprefix("hw.") in COSTLY:
            self.endless[state] = verdict
        return verdict

    def _judge(self, trial: Trial, stand_ins: StandIns) -> Verdict:
        """The check's first inputs, then the secret ones, which no verdict shows."""
        name = trial.question.name
        outcomes: list[Outcome] = []

        def ask(cases: Sequence[Sequence[Any]]) -> list[Outcome]:
            outcomes.extend(found := self.kernel.call(name, stand_ins, cases))
            return found

        verdict = judge_function(self.key.practice[name], ask)
        if verdict.right and (failed := failures(trial, ask(trial.cases))):
            verdict = judge_more(name, self.key.more_practice[name], ask)
            if verdict.right and len(failed) > MOST_FORGIVEN:
                verdict = Verdict("hw.only_practice")
        # With wrong numbers to show, it is wrong on any machine.
        return verdict if verdict.right or verdict.actual is not None else self._doubt(outcomes) or verdict
