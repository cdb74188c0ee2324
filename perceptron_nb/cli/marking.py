"""The commands that set and mark homework."""

import argparse
import sys
from pathlib import Path

from perceptron_nb.base.messages import speaking
from perceptron_nb.cli.telling import in_words, tell
from perceptron_nb.course import launch


def run_questions(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.handout import question_list

    with speaking(options.lang or "th"):
        print("\n".join(question_list(options.homework)))
    return 0


def run_assign(options: argparse.Namespace) -> int:
    from perceptron_nb.course import links
    from perceptron_nb.homework.assign import assign

    is_known = options.repository or links.in_a_clone()
    repository = links.repository_if_any(options.repository, options.branch) if is_known else None
    questions = [*options.questions, *options.question]
    key = assign(options.homework, options.folder, questions, options.title, repository)
    marks = ", ".join(f"{name} {points:g}" for name, points in key.points.items())
    tell(options, "grade.set", marks=marks, total=round(sum(key.points.values()), 6))
    tell(options, "grade.assigned", student=options.folder / "student", key=options.folder / "key.json")
    if repository:
        tell(options, "colab.handout", url=repository.url)
    else:
        tell(options, "colab.no_repository")
    return 0


def run_grade(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.marking.batch import grade

    def progress(done: int, total: int) -> None:
        live = sys.stderr.isatty()
        if live or done == total or done % 20 == 0:
            print(f"{done}/{total}", end="\r" if live and done < total else "\n", file=sys.stderr)

    def fetching(folder: Path) -> None:
        tell(options, "grade.fetching", folder=folder)

    out = options.out or options.key.parent / "marks"
    given = options.submissions, options.key, out, options.roster, not options.unsafe_no_sandbox
    try:
        with speaking(options.lang or "th"):
            marks = grade(*given, progress, fetching, options.grade_column, options.comment_column)
    except KeyboardInterrupt:
        tell(options, "grade.interrupted")
        return 130
    entries = marks.entries
    flagged = sum(bool(entry.flags) for entry in entries)
    unmarked = sum(entry.unread for entry in entries)
    tell(options, "grade.done", count=len(entries), flagged=flagged, unmarked=unmarked, out=out)
    if held := sum(entry.held for entry in entries):
        tell(options, "grade.held_count", count=held)
    if unverified := sum(entry.student.unverified for entry in entries):
        tell(options, "grade.unverified", count=unverified)
    if regraded := sum("regraded" in entry.flags for entry in entries):
        tell(options, "grade.regraded_count", count=regraded)
    for workbook in [*out.glob("grades.xls*"), *out.glob("grades.ods")]:
        tell(options, "grade.workbook", path=workbook)
    if options.desk:
        return open_desk(options, out)
    for sentence in marks.about_returning:
        print(in_words(sentence, options.lang))
    return 0


def open_desk(options: argparse.Namespace, folder: Path) -> int:
    from perceptron_nb.homework.desk.notebook import DESK, clear_desk, key_of

    key_of(folder)  # so that any trouble is told here, and not in the browser
    clear_desk(folder)
    tell(options, "desk.opening")
    launch.open_lab(folder, DESK, not options.no_browser, options.port)
    return 0


def run_quiz(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.papers import ANSWERS, QUIZ, write_quiz

    folder = options.folder
    with speaking(options.lang or "th"):
        count = write_quiz(
            options.homework, folder, options.questions, options.roster, options.spare, options.title
        )
    tell(options, "paper.done", count=count, quiz=folder / QUIZ, answers=folder / ANSWERS)
    return 0
