"""A feedback page for each student, and the class page for the teacher."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from perceptron_nb.files import write_whole
from perceptron_nb.homework.feedback import explain
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.gradebook import Entry
from perceptron_nb.homework.marking.roster import Roster
from perceptron_nb.homework.sheets import EXPLANATION, EXPLANATION_POINTS
from perceptron_nb.messages import html, language, say, speaking
from perceptron_nb.messages.markup import table

_PAGE = Markup("""<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>
body {{font: 17px/1.6 Sarabun, "Leelawadee UI", sans-serif; max-width: 56em; margin: auto}}
html {{padding: 1em}} table {{border-collapse: collapse}}
th, td {{border: 1px solid #aaa; padding: 2px 10px; text-align: left}}
th {{background: #f2f2f2; font-weight: normal}} td, pre, blockquote {{overflow-wrap: anywhere}}
pre, blockquote {{white-space: pre-wrap; background: #f2f2f2; margin: 0; padding: 6px 10px}}
table {{margin: 0.6em 0}} tr > :first-child {{overflow-wrap: normal}} h3 {{margin-bottom: 0}}
</style><h1>{title}</h1>
{body}</html>
""")
_PARAGRAPH = Markup("<p>{}</p>")
_QUOTE = Markup("<blockquote>{}</blockquote>")
Pages = Mapping[str, Entry]  # by path in the marks folder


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


def write_pages(out: Path, key: Key, pages: Pages, roster: Roster) -> None:
    for name, entry in pages.items():
        with speaking(entry.student.current.result.language):
            who = [entry.student.id * (not entry.held), entry.student.name]
            _write(out / name, " · ".join(filter(None, [key.homework, *who])), _feedback(key, entry))
    _write(out / "class.html", key.homework, _class_page(key, pages, roster))


def _feedback(key: Key, entry: Entry) -> Iterator[Markup]:
    def out_of(mark: object, most: float) -> str:
        return say("grade.pending") if mark in (None, "") else f"{mark:g} / {most:g}"

    result = entry.student.current.result
    marks = [[name, out_of(mark, key.points[name])] for name, mark in entry.marks.items()]
    if entry.adjustment:
        marks.append([say("grade.adjustment"), f"{entry.adjustment:+g}"])
    marks.append([say("grade.total"), out_of(entry.total and float(entry.total), sum(key.points.values()))])
    yield table([say("grade.question"), say("grade.mark")], *marks)
    if comment := entry.cells[entry.columns.named("comment")]:
        yield Markup("<h2>{}</h2>").format(say("grade.comment")) + _QUOTE.format(comment)
    yield from (_PARAGRAPH.format(say(f"status.{flag}")) for flag in result.status if flag in entry.flags)
    for question in key.questions:
        verdict = result.verdicts.get(question.name)
        overruled = question.name in entry.typed and entry.marks[question.name] == question.points
        if verdict and (verdict.hint or verdict.helpers) and not overruled:
            yield explain(question, verdict, reveal=True)
    if entry.student.written:
        yield Markup("<h2>{}</h2>").format(say("grade.your_answer")) + _QUOTE.format(entry.student.written)
    elif entry.automatic[EXPLANATION] and EXPLANATION not in entry.typed:
        yield _PARAGRAPH.format(say("grade.nothing_written"))


def _class_page(key: Key, pages: Pages, roster: Roster) -> Iterator[Markup]:
    def section(name: str, items: Iterable[Markup]) -> Markup:
        body = Markup("\n").join(items) or _PARAGRAPH.format("—")
        return Markup("<h2>{}</h2>{}").format(say(f"grade.{name}"), body)

    def grid(headings: str, rows: Sequence[Sequence[object]]) -> list[Markup]:
        return [table([say(f"grade.{name}") for name in headings.split()], *rows)] if rows else []

    links = {entry.student: _link(name, entry) for name, entry in pages.items()}
    entries = list(pages.values())
    yield _PARAGRAPH.format(say("grade.overview", count=len(entries), points=EXPLANATION_POINTS))
    flagged = [
        part for entry in entries if entry.flags for part in _attention(key, entry, links[entry.student])
    ]
    yield section("attention", [_PARAGRAPH.format(say("grade.settling")), *flagged] if flagged else [])
    changes = [
        [links[entry.student], name, was, entry.automatic[name] or say("grade.pending")]
        for entry in entries
        for name, was in entry.regraded.items()
    ]
    if changes:
        yield section("changes", grid("student question was now", changes))
    if roster.names:
        present = {entry.student.id for entry in entries}
        yield section(
            "absent", grid("id name", [row for row in roster.names.items() if row[0] not in present])
        )
    verdicts = [item for entry in entries for item in entry.student.current.result.verdicts.items()]
    counts = Counter((name, v.hint) for name, v in verdicts if v.hint and not v.undecided)
    slips = [[count, name, html(hint, name=name)] for (name, hint), count in counts.most_common(15)]
    yield section("misconceptions", grid("students question meaning", slips))
    to_read = [entry for entry in entries if entry.student.written or entry.student.attachments]
    answers = (part for entry in to_read for part in _written(entry, links[entry.student]))
    yield section("written", [html(f"hw.{key.homework}_rubric"), *answers])
    yield section(
        "unwritten", (_PARAGRAPH.format(links[e.student]) for e in entries if e.automatic[EXPLANATION])
    )


def _link(name: str, entry: Entry) -> Markup:
    student = entry.student
    label = " ".join(filter(None, [student.id or "?", student.name or student.current.file]))
    return Markup('<a href="{}">{}</a>').format(quote(name), label)


def _attention(key: Key, entry: Entry, link: Markup) -> Iterator[Markup]:
    """Each flag with its meaning, and the code of any answer that the teacher must judge."""
    student, result = entry.student, entry.student.current.result
    yield Markup("<h3>{}</h3><p><code>{}</code></p>").format(link, student.current.file)
    particulars = {
        "mismatched_id": [f"STUDENT_ID = {student.party.claim}"],
        "duplicate_id": [f"STUDENT_ID = {student.party.claim}"],
        "several_files": [hand_in.file for hand_in in student.alternatives],
        "saw_tick": entry.unpaid_ticks,
        "changed_since_marked": entry.outdated,
        "bad_mark": [f"{column} = {entry.cells[column]}" for column in entry.bad_cells],
        "undecided": entry.blanks,
        "regraded": list(entry.regraded),
    }
    rows = [
        Markup("<li><b>{}</b> {} <code>{}</code></li>").format(
            flag, say(f"status.{flag}"), ", ".join(particulars.get(flag, ()))
        )
        for flag in entry.flags
    ]
    yield Markup("<ul>{}</ul>").format(Markup().join(rows))
    if entry.held:
        yield _PARAGRAPH.format(say("grade.held"))
    for question in key.questions:
        if question.name in entry.blanks or (
            question.name in entry.unpaid_ticks and "saw_tick" in entry.flags
        ):
            if verdict := result.verdicts.get(question.name):
                yield explain(question, verdict, reveal=True)
            if code := result.code.get(question.name):
                yield Markup("<pre>{}</pre>").format(code)


def _written(entry: Entry, link: Markup) -> Iterator[Markup]:
    student, mark = entry.student, entry.cells[EXPLANATION] or say("grade.pending")
    changed = f", {say('grade.changed')}" if EXPLANATION in entry.outdated else ""
    yield Markup("<h3>{} ({}{})</h3>").format(link, mark, changed)
    if student.written:
        yield _QUOTE.format(student.written)
    if student.attachments:
        yield _PARAGRAPH.format(say("grade.attached", files=", ".join(h.file for h in student.attachments)))


def _write(path: Path, title: str, parts: Iterable[Markup]) -> None:
    page = _PAGE.format(language=language(), title=title, body=Markup("\n").join(parts))
    write_whole(path, page.encode(errors="replace"))
