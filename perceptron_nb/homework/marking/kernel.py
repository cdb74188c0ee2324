"""A student's kernel as the grader sees it: statements go in, and it survives whatever they do."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from perceptron_nb.homework.marking.sandbox import Failure, Lost, Sandbox, Session
from perceptron_nb.homework.marking.statements import Statement
from perceptron_nb.homework.question import Trial
from perceptron_nb.homework.stand_in import right_result
from perceptron_nb.homework.verdict import Outcome, read_outcome

SECONDS = 300  # for a whole notebook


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
        if outcome.problem in ("timeout", "lost", "memory"):
            self._dropped[statement] = outcome
        else:
            self._history.append(statement)
        return outcome

    def value(self, name: str) -> Outcome:
        return self._ask({"value": name})[0]

    def call(self, name: str, helpers: Mapping[str, Trial], cases: Sequence[Any]) -> list[Outcome]:
        """The right results of `helpers` are worked out here, so no solution is ever in the sandbox."""
        return self._ask({"call": name, "cases": cases, "helpers": list(helpers)}, helpers)[: len(cases)]

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _ask(self, request: dict[str, Any], helpers: Mapping[str, Trial] | None = None) -> list[Outcome]:
        def stand_in(name: str, arguments: str) -> str | None:
            return right_result(helpers[name], arguments) if helpers and name in helpers else None

        session = self._session or self._restart()
        self._check_time()
        try:
            reports = session.ask(request, stand_in)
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
