"""Be the perceptron: call each prediction and each update, and be told why."""

from functools import partial

import ipywidgets
from markupsafe import Markup

from perceptron_nb.activities.quiz_scene import PREDICTIONS, UPDATES, QuizScene
from perceptron_nb.base.arguments import Features, Label, LabelList
from perceptron_nb.base.checks import check_count
from perceptron_nb.base.examples import as_examples
from perceptron_nb.base.messages import html, say, speaking
from perceptron_nb.stage import player
from perceptron_nb.stage.rerun import resume_work
from perceptron_nb.stage.widget import Stage, row
from perceptron_nb.topics.perceptron.run import run_on
from perceptron_nb.topics.perceptron.variant import as_variant

ROWS = PREDICTIONS, UPDATES, ("restart",)


class Quiz(Stage):
    def __init__(self, scene: QuizScene) -> None:
        super().__init__(scene)
        self.scene = scene
        self.slips: set[int] = set()  # the questions that took more than one try
        self._choices: list[str] = []
        self.question, self.feedback = (ipywidgets.HTML(_dom_classes=["pn-text"]) for _ in range(2))
        self.buttons = {
            choice: self.button(say(f"quiz.{choice}"), partial(self._choose, choice))
            for choice in (*PREDICTIONS, *UPDATES, "restart")
        }
        predictions, updates, restart = (row(*(self.buttons[choice] for choice in each)) for each in ROWS)
        self.arrange(beside=[self.question, predictions, updates, self.feedback, restart])
        self._choose("restart")

    def work(self) -> tuple[list[str], list[str]]:
        return self._questions(), self._choices

    def resume(self, work: tuple[list[str], list[str]]) -> None:
        questions, choices = work
        for choice in choices if questions == self._questions() else ():
            self._choose(choice)

    def recording(self, k: int, most_steps: int, most_bytes: int) -> Markup:
        """From the start, with every answer judged beforehand for quiz.js. A long one ends early."""
        scene, last = self.scene, min(self.scene.last, most_steps)
        with speaking(self.language):
            questions = [
                {"text": scene.question(k), "verdicts": {c: scene.judge(k, c) for c in scene.choices(k)}}
                for k in range(last)
            ]
            ending = scene.question(last) if last == scene.last else html("quiz.cut_short", questions=last)
            quiz = {
                "buttons": [{choice: self.buttons[choice].description for choice in each} for each in ROWS],
                "questions": [*questions, {"text": ending, "verdicts": {}}],
                "begin": html("quiz.begin"),
                "score": html("quiz.score", right="{right}", questions=last),
            }
        frames = [self.film.frame(k) for k in range(last + 1)]
        return player.box(self.film, player.pack(self.film, frames, 0), quiz=quiz)

    def _questions(self) -> list[str]:
        return [self.scene.question(k) for k in range(min(self.scene.last, 100))]

    def _choose(self, choice: str) -> None:
        k = self.slider.value
        self._choices.append(choice)
        if choice == "restart":
            self.slips.clear()
            self.slider.value, self.feedback.value = 0, html("quiz.begin")
        elif choice in self.scene.choices(k):  # a double click must not answer the next question
            right, why = self.scene.judge(k, choice)
            if right:
                self.slider.value += 1
            else:
                self.slips.add(k)
            if self.slider.value == self.scene.last:
                why += html("quiz.score", right=self.scene.last - len(self.slips), questions=self.scene.last)
            self.feedback.value = why
        self.question.value = self.scene.question(self.slider.value)
        # The other buttons turn grey but stay enabled: a disabled one would drop the keyboard focus.
        for name, button in self.buttons.items():
            button.button_style = "primary" if name in self.scene.choices(self.slider.value) else ""


def be_the_perceptron(
    X: Features, y: LabelList | None = None, max_epochs: int = 5, *, positive: Label = None
) -> Quiz:
    """A widget in which the student makes each of the perceptron's predictions and updates.

    >>> quiz = be_the_perceptron([[2, 1], [-1, -3]], [1, -1])
    >>> quiz.buttons["minus"].click()
    >>> quiz.slider.value
    1
    >>> quiz.close()
    """
    examples = as_examples(X, y, positive)
    run = run_on(examples, as_variant(examples, None, 1, False), check_count("max_epochs", max_epochs))
    quiz = Quiz(QuizScene(run))
    resume_work(quiz)
    return quiz
