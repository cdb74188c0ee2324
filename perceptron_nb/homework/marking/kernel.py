"""A student's kernel as the grader sees it: statements go in, and it survives whatever they do."""

import time
from collections.abc import Sequence
from typing import Any

from perceptron_nb.homework.marking.sandbox.session import Failure, Lost, Sandbox, Session
from perceptron_nb.homework.marking.statements import Statement
from perceptron_nb.homework.stand_in import StandIns
from perceptron_nb.homework.verdict import Outcome, read_outcome

SECONDS = 300  # for a whole notebook
COSTLY = ("timeout", "lost", "memory")  # problems that take too long to meet twice


class Kernel:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._deadline = time.monotonic() + SECONDS
        self._session: Session | None = None
        self._history: list[Statement] = []
        self._dropped: dict[Statement, Outcome] = {}

    def clear(self) -> None:
        """Forget every name."""
        self._history = []
        self._ask({})

    def run(self, statement: Statement) -> Outcome:
        """One that never ends, or that ends the runner, is dropped: it is not run a second time."""
        if statement in self._dropped:
            return self._dropped[statement]
        outcome = self._ask({"run": statement.source})[0]
        if outcome.problem in COSTLY:
            self._dropped[statement] = outcome
        else:
            self._history.append(statement)
        return outcome

    def value(self, name: str) -> Outcome:
        return self._ask({"value": name})[0]

    def call(self, name: str, stand_ins: StandIns, cases: Sequence[Any]) -> list[Outcome]:
        """The stand-ins' results are worked out here, so no solution is ever in the sandbox."""
        request = {"call": name, "cases": cases, "helpers": stand_ins.samples}
        return self._ask(request, stand_ins)[: len(cases)]

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _ask(self, request: dict[str, Any], stand_ins: StandIns | None = None) -> list[Outcome]:
        session = self._session or self._restart()
        self._check_time()
        try:
            reports = session.ask(request, stand_ins.answer if stand_ins else None)
        except Lost:
            self.close()
            reports = []
        return list(map(read_outcome, reports)) or [Outcome(problem="lost")]

    def _restart(self) -> Session:
        """A new runner, brought to where the last one was."""
        self._session = Session(self._sandbox)
        try:
            for statement in self._history:
                self._check_time()
                self._session.ask({"run": statement.source})
        except Lost:
            raise Failure from None
        return self._session

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise Failure
