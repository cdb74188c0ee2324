"""A feedback page for each student."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from perceptron_nb.base.markup import table
from perceptron_nb.base.messages import say, speaking
from perceptron_nb.base.page import PARAGRAPH, QUOTE, page
from perceptron_nb.homework.feedback import explain
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.gradebook import Entry
from perceptron_nb.homework.marking.sheet import number
from perceptron_nb.homework.sheets import EXPLANATION

Pages = Mapping[str, Entry]  # by path in the marks folder


class Feedback(NamedTuple):
    title: str
    body: Markup
    page: bytes


def page_names(entries: Sequence[Entry], key: Key) -> list[str]:
    """Made of the sender's ID and name. One that might reach someone else goes in `held`, with no ID."""
    names: dict[str, str] = {}
    for entry in entries:
        name = "_".join(re.findall(r"[\wก-๛]+", entry.student.name))[:40] or key.homework
        id_ = re.sub("[^A-Z0-9]", "_", entry.student.id)
        stem = f"held/unknown-{name}" if entry.held else f"feedback/{id_}-{name}"
        path = f"{stem}-{len(names)}" if stem.casefold() in names else stem
        names[path.casefold()] = f"{path}.html"
    return list(names.values())


def feedback_of(key: Key, entry: Entry) -> Feedback:
    """In the student's language."""
    with speaking(entry.student.current.result.language):
        who = [entry.student.id * (not entry.held), entry.student.name]
        title = " · ".join(filter(None, [key.title or key.homework, *who]))
        body = Markup("\n").join(_feedback(key, entry))
        return Feedback(title, body, page(title, [body]))


def _feedback(key: Key, entry: Entry) -> Iterator[Markup]:
    def out_of(mark: object, most: float) -> str:
        return say("grade.pending") if mark in (None, "") else f"{mark:g} / {most:g}"

    result = entry.student.current.result
    marks = [
        [f"{place}. {name}", out_of(mark, key.points[name])]
        for place, (name, mark) in enumerate(entry.marks.items(), 1)
    ]
    if not result.marks and not any(entry.marks.values()) and entry.adjustment:
        marks = []  # the teacher gave only a total
    elif entry.adjustment:
        marks.append([say("grade.adjustment"), f"{entry.adjustment:+g}"])
    marks.append([say("grade.total"), out_of(entry.total and float(entry.total), entry.full)])
    if entry.for_lms and (maximum := number(entry.in_lms.maximum)) and maximum != entry.full:
        marks.append([say("grade.in_lms"), out_of(number(entry.for_lms), maximum)])
    yield table([say("grade.question"), say("grade.mark")], *marks)
    if entry.late and (entry.adjustment or 0) < 0:
        yield PARAGRAPH.format(say("grade.was_late"))
    if entry.unread and len(marks) > 1:
        yield PARAGRAPH.format(say("grade.so_far"))
    if comment := entry.comment:
        yield Markup("<h2>{}</h2>").format(say("grade.comment")) + QUOTE.format(comment)
    yield from (
        PARAGRAPH.format(say(f"status.{flag}"))
        for flag in result.status
        if flag in entry.flags and flag != "same_slip"
    )
    found = []
    for question in key.questions:
        verdict = result.verdicts.get(question.name)
        overruled = question.name in entry.typed and entry.marks[question.name] == question.points
        if verdict and (verdict.hint or verdict.helpers) and not overruled:
            found.append(explain(question, verdict, reveal=True))
    if found:
        yield Markup("<h2>{}</h2>").format(say("grade.found"))
        yield from found
    if entry.student.written:
        yield Markup("<h2>{}</h2>").format(say("grade.your_answer")) + QUOTE.format(entry.student.written)
    elif entry.unwritten and EXPLANATION not in entry.typed:
        yield PARAGRAPH.format(say("grade.nothing_written"))
