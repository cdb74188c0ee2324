"""The student's side: their own numbers, and a check that answers at once."""

import inspect
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from IPython.display import display
from IPython.utils.capture import capture_output
from markupsafe import Markup

import perceptron_nb
from perceptron_nb import topics
from perceptron_nb.base.attempt import attempt
from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import html
from perceptron_nb.base.own_code import functions_reached, names_in, packages_used
from perceptron_nb.base.question import Question
from perceptron_nb.homework.by_hand import judge_trace
from perceptron_nb.homework.feedback import explain, own_numbers
from perceptron_nb.homework.functions import judge_function, judge_more
from perceptron_nb.homework.marking.runner import DISPLAY_PACKAGES, Namespace, Report
from perceptron_nb.homework.packing import Carried, unpack
from perceptron_nb.homework.sheets import EXPLANATION, SHEETS
from perceptron_nb.homework.stand_in import StandIns
from perceptron_nb.homework.textbook import Ask
from perceptron_nb.homework.trial import Example, Trial, given_trial, make_trial, more_practice, student_id
from perceptron_nb.homework.verdict import Outcome, Verdict, read_outcome

SECONDS = 30  # for what counting lines cannot stop
MORE_SECONDS = 5  # an answer that plots at each call gets as many of the further inputs as fit
BATCH = 25


class Reply:
    """A message for the notebook. `.hint` is the key of what was wrong, or None."""

    def __init__(self, text: Markup, hint: str | None = None) -> None:
        self.text, self.hint = text, hint

    def _repr_html_(self) -> str:
        return str(self.text)

    def __repr__(self) -> str:
        return Markup(str(self.text).replace("<", " <")).striptags()


class Homework:
    def __init__(self, questions: Sequence[Question | Carried], student: object, class_code: str) -> None:
        self._code, self._student = class_code, student
        self._own = {own.name: own for own in questions if isinstance(own, Carried)}
        self._questions = {q.name: q.question if isinstance(q, Carried) else q for q in questions}

    def show(self, name: str) -> Reply:
        """The numbers that a question takes from the student's ID, or from the class."""
        check_choice("name", name, [q.name for q in self._questions.values() if q.by_hand or q.details])
        if (trial := self._trial(name)) is None:
            return Reply(html("hw.no_id"), "hw.no_id")
        return Reply(own_numbers(trial, self._own[name].parameters if name in self._own else ()))

    def check(self, name: str, examples: Sequence[Example] | None = None) -> Reply:
        """Try the notebook's answer of this name: on `examples`, if the handout brings its own."""
        names = _notebook()
        if examples is None:
            check_choice("name", name, [*self._questions, EXPLANATION])
        if name == EXPLANATION:
            return _explanation(names.get(name))
        trial = self._trial(name) if examples is None else given_trial(name, examples)
        if trial is None:
            return Reply(html("hw.no_id"), "hw.no_id")
        if table := trial.question.table:
            verdict = judge_trace(trial, table, read_outcome(Namespace(names).value(name)))
        elif _uses_library(names.get(name)):
            verdict = Verdict("hw.library")
        else:
            verdict = judge_function(trial, _asker(names, name))
            if verdict.right:
                verdict = _rare_fault(name, self._further(trial), _asker(names, name))
            elif examples is None:
                with capture_output():
                    verdict = self._helped(trial, names) or verdict
            if verdict.right and verdict.helpers:
                return Reply(html("hw.earlier", name=name, helpers=", ".join(verdict.helpers)), "hw.earlier")
        _draw(trial, verdict)
        return Reply(explain(trial.question, verdict) + _about_packages(names.get(name)), verdict.hint)

    def _trial(self, name: str) -> Trial | None:
        question = self._questions[name]
        # Read afresh, so that a corrected ID gives the numbers that will be graded.
        seed = student_id(_notebook().get("STUDENT_ID", self._student)) if question.by_hand else "practice"
        if not seed:
            return None
        return (
            self._own[name].trial(self._code, seed)
            if name in self._own
            else make_trial(question, self._code, seed)
        )

    def _further(self, trial: Trial) -> Sequence[Example]:
        if trial.question.source:
            return more_practice(trial, self._code)
        return self._own[trial.question.name].more if trial.question.name in self._own else ()

    def _helped(self, trial: Trial, names: dict[str, Any]) -> Verdict | None:
        """Its verdict with right answers in place of any wrong earlier ones that it calls."""
        name = trial.question.name
        wrong: dict[str, Trial] = {}
        reached = {
            used for function in functions_reached(names.get(name)) for used in names_in(function.__code__)
        }
        for question in takewhile(lambda question: question.name != name, self._questions.values()):
            if question.name in reached and question.source and not question.by_hand:
                earlier = make_trial(question, self._code, "practice")
                if not judge_function(earlier, _asker(names, question.name, StandIns(wrong))).right:
                    wrong[question.name] = earlier
        if not wrong:
            return None
        stand_ins = StandIns(wrong)
        verdict = stand_ins.noted_in(judge_function(trial, _asker(names, name, stand_ins)))
        return verdict if verdict.helpers else None


def homework_check(name: str, student: object, class_code: str = "practice", questions: str = "") -> Homework:
    """What a homework notebook uses to `.show` a question's numbers and to `.check` an answer.

    `assign` fills in `questions`, for a homework that has others than its name would give.

    >>> def predict(w, x):
    ...     return 1 if w @ x >= 0 else -1
    >>> homework_check("hw1", "6512345").check("predict").hint
    'watch.tie_positive'
    """
    if questions:
        return Homework(unpack(questions), student, class_code)
    check_choice("name", name, SHEETS)
    return Homework(SHEETS[name], student, class_code)


def _notebook() -> dict[str, Any]:
    """The names of the first caller outside this file."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _explanation(text: object) -> Reply:
    if isinstance(text, str) and text.strip():
        return Reply(html("hw.explained"))
    return Reply(html("hw.not_explained"), "hw.not_explained")


def _asker(names: dict[str, Any], name: str, stand_ins: StandIns | None = None) -> Ask:
    stand_ins = stand_ins or StandIns({})
    lent = {helper: (partial(stand_ins.answer, helper), cases) for helper, cases in stand_ins.samples.items()}

    def ask(cases: Sequence[Sequence[Any]]) -> list[Outcome]:
        reports: list[Report] = []
        calls = partial(Namespace(names).calls, name, cases, lent)
        problem, line = attempt(lambda: reports.extend(calls()), names.get(name, ask), SECONDS)
        if problem:
            kind = "timeout" if problem.key == "watch.endless" else "exit"
            return [Outcome(problem=kind, detail=line.text if line else "")]
        return list(map(read_outcome, reports))

    return ask


def _rare_fault(name: str, examples: Sequence[Example], ask: Ask) -> Verdict:
    deadline = time.monotonic() + MORE_SECONDS
    with capture_output():  # the student has seen enough of what it prints
        for start in range(0, len(examples), BATCH):
            verdict = judge_more(name, examples[start : start + BATCH], ask)
            if not verdict.right or time.monotonic() > deadline:
                return verdict
    return Verdict()


def _about_packages(answer: Callable[..., Any] | None) -> Markup:
    """The teacher's grader may have only Python's own modules and NumPy."""
    always_there = {*sys.stdlib_module_names, *DISPLAY_PACKAGES, "numpy", "perceptron_nb"}
    others = sorted(packages_used(answer) - always_there)
    return html("hw.other_packages", names=", ".join(others)) if others else Markup()


def _uses_library(answer: Callable[..., Any] | None) -> bool:
    """The grader hides the library, so an answer that leans on it must not pass here either."""
    for function in functions_reached(answer):
        if _is_algorithm(function):
            return True
        names = set(names_in(function.__code__))
        modules = {getattr(function.__globals__.get(name), "__name__", name) for name in names}
        public = names.intersection(dir(perceptron_nb)) if "perceptron_nb" in modules else ()
        if any(_is_algorithm(getattr(perceptron_nb, name)) for name in public):
            return True
    return False


def _is_algorithm(value: Any) -> bool:
    """Whether it comes from a topic, and is no picture. Data sets and plots may be used."""
    home = str(value.__module__)
    return home.startswith(f"{topics.__name__}.") and ".scenes" not in home


def _draw(trial: Trial, verdict: Verdict) -> None:
    """For a training function that went wrong in two dimensions: both boundaries."""
    is_line = trial.question.name.startswith("train") and trial.question.gives_line
    if not (is_line and verdict.arguments and verdict.actual and verdict.expected):
        return
    X, y, *_ = verdict.arguments
    if (
        np.shape(X)[1:] == (2,)
        and any(verdict.expected[:2])
        and any(verdict.actual[:2])
        and verdict.hint not in ("hw.rate", "hw.doubled")  # which draw the same line
        and len(verdict.actual) == len(verdict.expected)
        and np.isfinite(verdict.actual).all()
    ):
        from perceptron_nb.base.examples import as_examples
        from perceptron_nb.homework.two_lines import TwoLines
        from perceptron_nb.stage.film import Film
        from perceptron_nb.stage.picture import Picture

        expected, actual = ((np.array(v[:2]), sum(v[2:])) for v in (verdict.expected, verdict.actual))
        display(Picture(Film(TwoLines(as_examples(X, y), expected, actual), live=False)))
