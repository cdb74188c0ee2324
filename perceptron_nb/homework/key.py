"""The teacher's private key: a homework, a class, a secret, the questions chosen, and their own."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from perceptron_nb.base.messages import LANGUAGES, InputError, html
from perceptron_nb.base.question import Question
from perceptron_nb.homework.feedback import own_words
from perceptron_nb.homework.own_question import OwnQuestion
from perceptron_nb.homework.sheets import EXPLANATION, EXPLANATION_POINTS, POINTS, QUESTIONS, SHEETS
from perceptron_nb.homework.trial import Example, Trial, make_trial, more_practice

FORMAT = 3


@dataclass(frozen=True)
class Choice:
    name: str  # in the notebook, and of its column
    source: str  # such as "hw1.trace", or nothing for the teacher's own
    points: float | None = None  # None leaves it to the question


@dataclass(frozen=True, eq=False)
class Key:
    homework: str
    class_code: str  # public: it is in the notebooks, and sets the class's details
    secret: str  # it sets the inputs that are graded
    chosen: list[Choice]  # in order
    own_questions: dict[str, str] = field(default_factory=dict)  # Python source, by name
    title: str = ""
    format: int = FORMAT

    @cached_property
    def own(self) -> dict[str, OwnQuestion]:
        return {name: OwnQuestion(name, code, self.class_code) for name, code in self.own_questions.items()}

    @cached_property
    def points(self) -> dict[str, float]:
        """Of every question, the written one too."""
        return {
            choice.name: choice.points or POINTS.get(choice.source) or self.own[choice.name].points
            for choice in self.chosen
        }

    @cached_property
    def questions(self) -> list[Question]:
        """Those that the grader marks."""
        questions = []
        for choice in self.chosen:
            question = QUESTIONS.get(choice.source) if choice.source else self.own[choice.name].question
            if question:
                questions.append(replace(question, name=choice.name, points=self.points[choice.name]))
        return questions

    @property
    def written(self) -> Choice | None:
        """The question that the teacher marks."""
        return next((choice for choice in self.chosen if choice.name == EXPLANATION), None)

    @property
    def titles(self) -> list[str]:
        """What an LMS may call the homework."""
        return [self.homework, self.title]

    @property
    def languages(self) -> list[str]:
        """Those in which every question is written."""
        return [code for code in LANGUAGES if all(code in own.text for own in self.own.values())]

    @cached_property
    def trials(self) -> dict[str, Trial]:
        """Those that are the same for every student."""
        return {q.name: make_trial(q, self.class_code, self.secret) for q in self.questions if not q.by_hand}

    @cached_property
    def practice(self) -> dict[str, Trial]:
        """Those that `hw.check` starts with."""
        return {name: make_trial(t.question, self.class_code, "practice") for name, t in self.trials.items()}

    @cached_property
    def more_practice(self) -> dict[str, list[Example]]:
        return {name: more_practice(trial, self.class_code) for name, trial in self.practice.items()}

    def rubric(self) -> Markup:
        if not self.written:
            return Markup()
        if not self.written.source:
            own = self.own[EXPLANATION]
            return Markup("<p><i>{}</i><br>{}</p>").format(own_words(own.text), own_words(own.rubric))
        homework, points = self.written.source.partition(".")[0], self.points[EXPLANATION]
        scaled = html("hw.rubric_scaled", half=points / 2) if points != EXPLANATION_POINTS else ""
        return html(f"hw.{homework}_rubric").replace(Markup("</i> "), Markup("</i><br>")) + scaled

    def try_own_questions(self, seed: str) -> None:
        for own in self.own.values():
            own.try_out(seed)

    def text(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"


def read_key(path: Path) -> Key:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError("grade.newer_key", path=path)
        for migrate in (_from_format_1, _from_format_2)[stored["format"] - 1 :]:
            stored = migrate(stored)
        key = Key(**{**stored, "chosen": [Choice(**choice) for choice in stored["chosen"]]})
        if any(choice.source and choice.source not in POINTS for choice in key.chosen):
            raise InputError("grade.newer_key", path=path)
        if not all(points > 0 for points in key.points.values()):
            raise InputError("grade.bad_key", path=path)
        return key
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError("grade.bad_key", path=path) from None


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It lists no questions, so each question says what it is worth there."""
    sheet = SHEETS[stored["homework"]]
    worth = {q.name: q.points if q.format_1_points is None else q.format_1_points for q in sheet}
    return {**stored, "question_points": {name: points for name, points in worth.items() if points}}


def _from_format_2(stored: dict[str, Any]) -> dict[str, Any]:
    """It has one sheet's questions, then the teacher's own, then that sheet's written one."""
    homework = stored["homework"]
    chosen = [
        Choice(name, f"{homework}.{name}", most) for name, most in stored.pop("question_points").items()
    ]
    chosen += [Choice(name, "") for name in stored.get("own_questions", ())]
    chosen.append(Choice(EXPLANATION, f"{homework}.{EXPLANATION}", EXPLANATION_POINTS))
    return {**stored, "chosen": list(map(asdict, chosen)), "format": FORMAT}
