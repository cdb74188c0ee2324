"""A question from a teacher's own Python file. docs/own-homework.md says what the file may hold."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from perceptron_nb.base.messages import LANGUAGES, InputError
from perceptron_nb.base.question import (
    ROUNDED_ON_THE_WAY,
    Dice,
    Numbers,
    Question,
    Table,
    TraceStep,
    Words,
    agree,
    numbered_rows,
    row_steps,
)
from perceptron_nb.homework.marking.runner import as_arguments, plain
from perceptron_nb.homework.sheets import EXPLANATION
from perceptron_nb.homework.trial import make_trial

VARIANTS = 1000  # of a hand trace: in a class of 120, about one student in nine has a classmate's numbers


class OwnQuestion:
    """`text` has the class's details filled in. A written question has a `rubric`, and no `question`."""

    def __init__(self, name: str, source: str, class_code: str) -> None:
        self.name, self.class_code = name, class_code
        self._names: dict[str, Any] = {}
        self.question: Question | None = None
        with self.blamed():
            exec(compile(source, f"{name}.py", "exec"), self._names)
            self.points = float(self._names.get("POINTS", 2))
            self.rubric = _words(self._names.get("RUBRIC", "")) if name == EXPLANATION else {}
            draw_details = self._names.get("CLASS_DETAILS")
            self._details = draw_details(Dice(class_code, name)) if draw_details else {}
            self.text = {code: self._filled(text) for code, text in _words(self._needed("TEXT")).items()}
            if name != EXPLANATION:
                self.question = self._question()
                named = inspect.signature(self._names[name]).parameters
                self.parameters = [parameter for parameter in named if parameter not in self._details]

    def try_out(self, seed: str) -> None:
        """A file that fails on one of its inputs is the teacher's fault, and should show only once."""
        if not self.question:
            return
        with self.blamed():
            trial = make_trial(self.question, self.class_code, seed)
            right, wrong_answers = trial.expected, trial.wrong_answers
            if table := self.question.table:
                self._try_table(table, trial.cases[0], right[0])
        for hint, wrong in wrong_answers:
            if all(map(agree, wrong, right)):
                words = next(iter(self.question.own_hints[hint].values()))
                raise InputError("grade.hint_is_right", name=self.name, hint=words)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            said = f"{type(error).__name__}: {error}"
            raise InputError("grade.bad_question", name=self.name, error=said) from None

    def _needed(self, name: str) -> Any:
        if name not in self._names:
            raise InputError("grade.question_lacks", name=self.name, what=name)
        return self._names[name]

    def _filled(self, text: str) -> str:
        """Other braces, such as those of a formula, are left alone."""
        return re.sub(r"\{(\w+)\}", lambda blank: str(self._details.get(blank[1], blank[0])), text)

    def _with_details(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """It gets the details that it names."""
        named = inspect.signature(function).parameters
        return partial(function, **{name: value for name, value in self._details.items() if name in named})

    def _question(self) -> Question:
        hints = {f"own {i}": hint for i, hint in enumerate(self._names.get("HINTS", ()), 1)}
        question = Question(
            self.name,
            self._with_details(self._needed(self.name)),
            self._with_details(self._needed("example")),
            slips=[(key, self._with_details(wrong)) for key, (_, wrong) in hints.items()],
            own_hints={
                key: {code: self._filled(text) for code, text in _words(words).items()}
                for key, (words, _) in hints.items()
            },
            details=(lambda dice: {}) if self._details else None,  # it has some, and they are filled in
            gives_line=False,
        )
        if "BY_HAND" not in self._names:
            return question
        return replace(question, table=self._table(question.solution), variants=VARIANTS)

    def _table(self, solution: Callable[..., Any]) -> Table:
        columns = list(map(str, self._names["BY_HAND"]))

        def count_rows(*case: Any) -> int:
            return len(plain(solution(*as_arguments(case)))) // len(columns)

        def headings(*case: Any) -> list[str]:
            return numbered_rows(count_rows(*case))

        def steps(trace: Numbers, *case: Any) -> list[TraceStep]:
            def follow(k: int, before: Numbers) -> Numbers:
                return plain(self._with_details(self._names["NEXT_ROW"])(k, np.array(before), *case))

            return row_steps(trace, len(columns), follow, count_rows(*case))

        table = Table(
            columns, headings, steps if "NEXT_ROW" in self._names else None, within=ROUNDED_ON_THE_WAY
        )
        if "WORKING" in self._names:
            return replace(table, working=self._with_details(self._names["WORKING"]))
        return table

    def _try_table(self, table: Table, case: Sequence[Any], right: Numbers) -> None:
        arguments = as_arguments(case)
        list(table.working(*arguments))
        if not right or len(right) % len(table.columns):
            raise InputError(
                "grade.question_columns", name=self.name, count=len(right), width=len(table.columns)
            )
        for step in table.steps(right, *arguments) if table.steps else ():
            if not agree([right[place] for place in step.places], step.right):
                raise InputError("grade.question_next_row", name=self.name)


def _words(text: str | Mapping[str, str]) -> Words:
    """One text serves both languages."""
    if isinstance(text, str):
        return dict.fromkeys(LANGUAGES, text)
    if not (words := {code: str(text[code]) for code in LANGUAGES if code in text}):
        raise KeyError(" or ".join(LANGUAGES))
    return words
