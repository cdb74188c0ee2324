"""A quiz on paper: hand traces with each student's own numbers, and the answers with their working."""

import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from nbformat.v4 import new_markdown_cell

from perceptron_nb.base.checks import check_between
from perceptron_nb.base.files import check_exists, keep_from_git, write_whole
from perceptron_nb.base.markup import table
from perceptron_nb.base.messages import InputError, language, say, speaking
from perceptron_nb.base.page import PARAGRAPH, page
from perceptron_nb.base.question import Question
from perceptron_nb.course.site.prose import prose
from perceptron_nb.homework.assign import write_key
from perceptron_nb.homework.choosing import new_key
from perceptron_nb.homework.feedback import grid, own_numbers, working
from perceptron_nb.homework.handout import about, course_rule, heading, wording
from perceptron_nb.homework.key import Key, read_key
from perceptron_nb.homework.marking.roster import read_roster
from perceptron_nb.homework.marking.runner import as_arguments
from perceptron_nb.homework.marking.worksheet import read_worksheet
from perceptron_nb.homework.trial import Trial, make_trial

QUIZ, ANSWERS, KEY = "quiz.html", "answers.html", "quiz-key.json"
_HOW_TO_TYPE = re.compile(r"(, such as| Write them as| เช่น| เขียนในรูป) `\[.*?\]`")


def write_quiz(
    name: str, folder: Path, questions: Sequence[str], roster: Path | None, spare: int = 2, title: str = ""
) -> int:
    """Gives the number of papers. In the same folder, everyone keeps their numbers."""
    check_between("--spare", spare, 0 if roster else 1, 2000)
    named = _students(roster) if roster else {}
    try:
        key = _key(name, folder, questions, title)
        with speaking(language() if language() in key.languages else key.languages[0]):
            who = named | {f"spare {n}": say("paper.spare", number=n) for n in range(1, spare + 1)}
            _write(key, who, folder, title or key.title or say("paper.title", name=name), named=len(named))
    except OSError as error:
        raise InputError("grade.file_error", path=error.filename, reason=error.strerror) from None
    return len(who)


def _students(path: Path) -> dict[str, str]:
    """Each one's label, by what their numbers are drawn from. An LMS's sheet may have only their name."""
    check_exists(path)
    roster, worksheet = read_roster(path), read_worksheet(path)
    without_id = worksheet.names_without(roster.numbers) if worksheet else {}
    students = {id_: f"{id_} {name}" for id_, name in roster.names.items()}
    return students | {f"{number} {name}": name for number, name in without_id.items()}


def _key(name: str, folder: Path, questions: Sequence[str], title: str) -> Key:
    key = new_key(name, questions, title, usual=["trace"])
    traces = [question.name for question in key.questions if question.by_hand]
    if others := [choice.name for choice in key.chosen if choice.name not in traces]:
        raise InputError("paper.not_by_hand", names=", ".join(others))
    if not (folder / KEY).exists():
        write_key(key, folder / KEY)
        keep_from_git(folder, QUIZ, ANSWERS)
    kept = read_key(folder / KEY)
    if (kept.chosen, kept.own_questions) != (key.chosen, key.own_questions):
        raise InputError("grade.exists", path=folder / KEY)
    return kept


def _write(key: Key, who: Mapping[str, str], folder: Path, title: str, named: int) -> None:
    texts = list(_texts(key, folder))
    total = say("hw.total", points=sum(key.points.values()))
    usual = {question.name: _usual_work(question, key.class_code) for question in key.questions}
    papers, answers = [], []
    for place, (seed, label) in enumerate(who.items()):
        trials = [_fair_trial(q, key.class_code, seed, usual[q.name]) for q in key.questions]
        blank_name = "" if place < named else say("paper.your_name")
        top = Markup("<h1>{}</h1><p><b>{}</b> · {}</p><p>{}</p>").format(title, label, total, blank_name)
        # A later question may fall on another page, so it has the name too.
        tops = [Markup(), *[Markup('<p class="whose">{}</p>').format(label)] * (len(texts) - 1)]
        asked = (
            _asked(key, name + text, trial) for name, text, trial in zip(tops, texts, trials, strict=True)
        )
        papers.append(Markup('<section class="paper">{}{}</section>').format(top, Markup().join(asked)))
        for number, trial in enumerate(trials, 1):
            top = Markup("<h3>{} · {}</h3>").format(label, say("paper.number", number=number))
            answers.append(_whole(top + _numbers(key, trial) + _answer(trial)))
    write_whole(folder / QUIZ, page(title, papers, headed=False))
    columns = Markup('<div class="answers">{}</div>').format(Markup().join(answers))
    write_whole(folder / ANSWERS, page(say("paper.answers", title=title), [columns]))


def _work(trial: Trial) -> int:
    """How many of its steps change something, and so share its marks."""
    layout, (case,), (right,) = trial.question.table, trial.cases, trial.expected
    assert layout
    return sum(step.moves for step in layout.steps(right, *as_arguments(case))) if layout.steps else 0


def _usual_work(question: Question, class_code: str) -> int:
    return statistics.median_high(_work(make_trial(question, class_code, str(n))) for n in range(21))


def _fair_trial(question: Question, class_code: str, seed: str, work: int) -> Trial:
    """Every paper takes as many steps as the others, so that one slip costs everyone the same."""
    assert question.table
    for attempt in range(200):
        trial = make_trial(question, class_code, f"{seed} {attempt}")
        if _work(trial) == work and question.table.fair(*as_arguments(trial.cases[0])):
            break
    return trial


def _texts(key: Key, folder: Path) -> Iterator[Markup]:
    for number, choice in enumerate(key.chosen, 1):
        title, text = wording(key, choice)
        if choice.source:
            text = _HOW_TO_TYPE.sub("", text).replace("..", ".")
        parts = [heading(number, title, key.points[choice.name]), course_rule(choice), about(choice), text]
        source = "\n\n".join(parts)
        yield prose(new_markdown_cell(source), folder / QUIZ)


def _numbers(key: Key, trial: Trial) -> Markup:
    own = key.own.get(trial.question.name)
    return PARAGRAPH.format(own_numbers(trial, own.parameters if own else ()))


def _asked(key: Key, text: Markup, trial: Trial) -> Markup:
    layout = trial.question.table
    assert layout
    rows = ([row, *[""] * len(layout.columns)] for row in layout.rows(*trial.cases[0]))
    boxes = table([say("paper.your_answer"), *layout.columns], *rows)
    return _whole(text + _numbers(key, trial) + boxes + Markup('<div class="room"></div>'))


def _answer(trial: Trial) -> Markup:
    layout = trial.question.table
    assert layout
    (case,), (right,) = trial.cases, trial.expected
    steps, points = _work(trial), trial.question.points
    share = say("paper.share", steps=steps, each=points / steps) if steps else say("hw.as_a_whole")
    answer = grid("hw.expected", layout, layout.rows(*case), right)
    return answer + working(layout, case) + PARAGRAPH.format(share)


def _whole(part: Markup) -> Markup:
    """It is not split between two pages."""
    return Markup('<div class="whole">{}</div>').format(part)
