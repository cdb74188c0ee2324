"""The teacher's page: what needs a look, who is absent, the usual slips, and the written answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.markup import table
from perceptron_nb.base.messages import say
from perceptron_nb.base.page import PARAGRAPH, QUOTE, page
from perceptron_nb.base.question import Question
from perceptron_nb.homework.feedback import explain, hint_of
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.gradebook import OTHER_IN_LMS, Entry, absent
from perceptron_nb.homework.marking.ledger import Ledger
from perceptron_nb.homework.marking.pages import Pages
from perceptron_nb.homework.marking.roster import Roster
from perceptron_nb.homework.marking.students import Student
from perceptron_nb.homework.sheets import EXPLANATION


def write_class_page(out: Path, key: Key, pages: Pages, ledger: Ledger) -> None:
    write_whole(out / "class.html", page(key.title or key.homework, _sections(key, pages, ledger)))


def _sections(key: Key, pages: Pages, ledger: Ledger) -> Iterator[Markup]:
    def section(name: str, items: Iterable[Markup]) -> Markup:
        body = Markup("\n").join(items) or PARAGRAPH.format("—")
        return Markup("<h2>{}</h2>{}").format(say(f"grade.{name}"), body)

    def grid(headings: str, rows: Sequence[Sequence[object]]) -> list[Markup]:
        return [table([say(f"grade.{name}") for name in headings.split()], *rows)] if rows else []

    links = {entry.student: _link(name, entry) for name, entry in pages.items()}
    entries, roster = list(pages.values()), ledger.roster
    yield PARAGRAPH.format(say("grade.overview", count=len(entries)))
    if unverified := sum(entry.student.unverified for entry in entries):
        yield PARAGRAPH.format(say("grade.unverified", count=unverified))
    to_check = [entry for entry in entries if entry.flags]
    flagged = [part for entry in to_check for part in _attention(key, entry, links[entry.student], roster)]
    yield section("attention", [PARAGRAPH.format(say("grade.settling")), *flagged] if flagged else [])
    changes = [
        [links[entry.student], name, was, entry.automatic[name] or say("grade.pending")]
        for entry in entries
        for name, was in entry.regraded.items()
    ]
    if changes:
        yield section("changes", grid("student question was now", changes))
    if roster.names or ledger.worksheet:
        yield section("absent", grid("id name", absent(ledger, entries)))
    if late := [[links[entry.student], entry.late] for entry in entries if entry.late]:
        yield section("late", grid("student lateness", late))
    verdicts = [item for entry in entries for item in entry.student.current.result.verdicts.items()]
    questions = {question.name: question for question in key.questions}
    counts = Counter((name, v.hint) for name, v in verdicts if v.hint and not v.undecided)
    slips = [
        [count, name, hint_of(questions[name], "grade.unusual" if hint == "hw.wrong" else hint)]
        for (name, hint), count in counts.most_common(15)
    ]
    yield section("misconceptions", grid("students question meaning", slips))
    if not key.written:
        return
    to_read = [entry for entry in entries if entry.student.has_writing]
    answers = (part for entry in to_read for part in _written(entry, links[entry.student]))
    yield section("written", [key.rubric(), *answers])
    yield section("unwritten", (PARAGRAPH.format(links[e.student]) for e in entries if e.unwritten))


def _link(name: str, entry: Entry) -> Markup:
    student = entry.student
    label = " ".join(filter(None, [student.id or "?", student.full_name or student.current.file]))
    return Markup('<a href="{}">{}</a>').format(quote(name), label)


def _attention(key: Key, entry: Entry, link: Markup, roster: Roster) -> Iterator[Markup]:
    yield Markup("<h3>{}</h3><p><code>{}</code></p>").format(link, entry.student.current.file)
    yield from flags_of(entry, roster)
    for question in key.questions:
        if question.name in to_judge(entry):
            yield from answer_of(entry, question)


def flags_of(entry: Entry, roster: Roster) -> Iterator[Markup]:
    """Each with its meaning."""
    student = entry.student
    claim = f"STUDENT_ID = {student.party.claim}"
    if roster.names:
        claim += f" ({roster.names.get(roster.find(student.party.claim), say('grade.nobody'))})"
    particulars = {
        "mismatched_id": [claim],
        "duplicate_id": [claim],
        "several_files": [hand_in.file for hand_in in student.alternatives],
        "saw_tick": entry.unpaid_ticks,
        "changed_since_marked": entry.outdated,
        "bad_mark": [f"{column} = {entry.cells[column]}" for column in entry.bad_cells],
        "same_slip": _unhelped(entry),
        "odd_total": [entry.total],
        OTHER_IN_LMS: _both_marks(entry) if entry.differs_from_lms else [],
        "lost_text": entry.lost_text,
        "undecided": entry.blanks,
        "regraded": list(entry.regraded),
    }
    rows = [
        Markup("<li><b>{}</b> {}<br><code>{}</code></li>").format(
            flag, say(f"status.{flag}"), ", ".join(particulars.get(flag, ()))
        )
        for flag in entry.flags
    ]
    yield Markup("<ul>{}</ul>").format(Markup().join(rows))
    if entry.held:
        yield PARAGRAPH.format(say("grade.held"))


def _both_marks(entry: Entry) -> list[str]:
    """And the adjustment that would make ours the LMS's."""
    both = [say("grade.both_marks", theirs=entry.in_lms.mark, ours=entry.for_lms)]
    if (theirs := entry.in_lms.unscaled(entry.full)) is None:
        return both
    adjustment = round(theirs - float(entry.total) + (entry.adjustment or 0), 4)
    return [*both, say("grade.to_keep", adjustment=adjustment + 0)]


def to_judge(entry: Entry) -> list[str]:
    """The answers whose code the teacher must read."""
    ticked = entry.unpaid_ticks if "saw_tick" in entry.flags else []
    return [*entry.blanks, *ticked, *(_unhelped(entry) if "same_slip" in entry.flags else [])]


def _unhelped(entry: Entry) -> list[str]:
    return [name for name, verdict in entry.student.current.result.verdicts.items() if verdict.unhelped]


def answer_of(entry: Entry, question: Question) -> Iterator[Markup]:
    """Its verdict and its code."""
    result = entry.student.current.result
    if verdict := result.verdicts.get(question.name):
        yield explain(question, verdict, reveal=True)
    if code := result.code.get(question.name):
        yield Markup("<pre>{}</pre>").format(code)


def _written(entry: Entry, link: Markup) -> Iterator[Markup]:
    mark = entry.cells[EXPLANATION] or say("grade.pending")
    changed = f", {say('grade.changed')}" if EXPLANATION in entry.outdated else ""
    yield Markup("<h3>{} ({}{})</h3>").format(link, mark, changed)
    yield from writing_of(entry.student)


def writing_of(student: Student) -> Iterator[Markup]:
    """The written answer, or where it may be."""
    if student.written:
        yield QUOTE.format(student.written)
    if earlier := student.earlier_written:
        yield PARAGRAPH.format(say("grade.earlier_answer", file=earlier.file))
        yield QUOTE.format(earlier.result.explanation)
    if student.attachments:
        files = ", ".join(f"{h.file} → {h.copy}" if h.copy else h.file for h in student.attachments)
        yield PARAGRAPH.format(say("grade.attached", files=files))
