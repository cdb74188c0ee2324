"""The `perceptron-nb` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from perceptron_nb.base.messages import LANGUAGES, InputError, say, speaking
from perceptron_nb.course import launch, links
from perceptron_nb.course.contents import (
    COURSE_FILE,
    IN_CHECKOUT,
    lesson_called,
    lessons_here,
    notebooks_in,
    read_course,
    shipped_lessons,
)

COMMANDS = (
    "lab",
    "sync",
    "links",
    "questions",
    "assign",
    "grade",
    "desk",
    "quiz",
    "worksheet",
    "fetch",
    "site",
)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page lacks Thai, or the minus sign
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] not in (["-h"], ["--help"]):
        # The command may follow --lang, and `lab` may be left out.
        at = 2 if words[:1] == ["--lang"] else 1 if words and words[0].startswith("--lang=") else 0
        words.insert(0, words.pop(at) if words[at:] and words[at] in COMMANDS else "lab")
    options = _parser().parse_args(words)
    try:
        if getattr(options, "port", None) is not None and not 0 < options.port < 2**16:
            raise InputError("cli.port", given=options.port)
        return int(options.action(options))
    except InputError as error:
        print(_text(error.__str__, options.lang), file=sys.stderr)
        return 1


def _text(write: Callable[[], str], language: str | None = None) -> str:
    """A message in the chosen language, or in both if none was chosen."""
    versions = []
    for code in [language] if language else LANGUAGES:
        with speaking(code):
            versions.append(write())
    return "\n".join(versions)


def _tell(options: argparse.Namespace, key: str, /, **values: object) -> None:
    print(_text(partial(say, key, **values), options.lang), flush=True)


def _parser() -> argparse.ArgumentParser:
    def about(name: str) -> str:
        return _text(partial(say, f"help.{name}")).replace("\n", " / ")

    parser = argparse.ArgumentParser(prog="perceptron-nb", description=about("program"))
    commands = parser.add_subparsers(required=True)

    def command(name: str, action: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about(name), description=about(name))
        sub.add_argument("--lang", choices=LANGUAGES, help=about("lang"))
        sub.set_defaults(action=action)
        return sub

    lab = command("lab", _lab)
    lab.add_argument(
        "folder", nargs="?", type=_folder, default="perceptron-lessons", help=about("lab_folder")
    )

    sync = command("sync", _sync)
    sync.add_argument("folder", nargs="?", type=_folder, default="notebooks", help=about("sync_folder"))
    for flag in ("check", "accept", "run"):
        sync.add_argument(f"--{flag}", action="store_true", help=about(flag))

    link = command("links", _links)
    link.add_argument("repository", nargs="?", help=about("repository"))
    link.add_argument("--branch", help=about("branch"))
    link.add_argument("--hub", metavar="URL", help=about("hub"))

    command("questions", _questions).add_argument("homework", nargs="*", help=about("homework"))

    assign = command("assign", _assign)
    assign.add_argument("homework", help=about("homework"))
    assign.add_argument("folder", type=_folder, help=about("assign_folder"))
    assign.add_argument("questions", nargs="*", metavar="QUESTION", help=about("chosen"))
    assign.add_argument("--question", action="append", default=[], metavar="FILE", help=about("question"))
    assign.add_argument("--title", default="", help=about("title"))

    grade = command("grade", _grade)
    grade.add_argument("submissions", type=_folder, help=about("submissions"))
    grade.add_argument("--key", type=_folder, required=True, metavar="FILE", help=about("key"))
    grade.add_argument("--out", type=_folder, metavar="FOLDER", help=about("out"))
    grade.add_argument("--roster", type=_folder, metavar="FILE", help=about("roster"))
    grade.add_argument("--unsafe-no-sandbox", action="store_true", help=about("unsafe"))
    grade.add_argument("--grade-column", default="", metavar="NAME", help=about("grade_column"))
    grade.add_argument("--comment-column", default="", metavar="NAME", help=about("comment_column"))
    grade.add_argument("--desk", action="store_true", help=about("then_desk"))

    desk = command("desk", lambda options: _open_desk(options, options.folder))
    desk.add_argument("folder", type=_folder, help=about("desk_folder"))

    for server in (lab, grade, desk):
        server.add_argument("--no-browser", action="store_true", help=about("no_browser"))
        server.add_argument("--port", type=int, metavar="N", help=about("port"))

    quiz = command("quiz", _quiz)
    quiz.add_argument("homework", help=about("homework"))
    quiz.add_argument("folder", type=_folder, help=about("quiz_folder"))
    quiz.add_argument("questions", nargs="*", metavar="QUESTION", help=about("chosen"))
    quiz.add_argument("--roster", type=_folder, metavar="FILE", help=about("roster"))
    quiz.add_argument("--spare", type=int, default=2, metavar="N", help=about("spare"))
    quiz.add_argument("--title", default="", help=about("title"))

    site = command("site", _site)
    site.add_argument("folder", type=_folder, help=about("site_folder"))
    site.add_argument("--repository", help=about("repository"))
    site.add_argument("--branch", help=about("branch"))

    worksheet = command("worksheet", _worksheet)
    worksheet.add_argument("lesson", help=about("lesson"))
    worksheet.add_argument("file", nargs="?", type=_folder, help=about("worksheet_file"))

    for user in (lab, site, worksheet):
        user.add_argument("--lessons", type=_folder, metavar="FOLDER", help=about("site_lessons"))

    command("fetch", _fetch)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()  # PowerShell passes ~ on as it is


def _lab(options: argparse.Namespace) -> int:
    own = (IN_CHECKOUT / COURSE_FILE).is_file()  # otherwise `notebooks` may be any folder of that name
    course = read_course(options.lessons or (IN_CHECKOUT if own else shipped_lessons()))
    copied, kept = launch.copy_lessons(course, options.folder)
    if course.title:
        print(_text(course.name, options.lang or course.languages[0]))
    _tell(options, "cli.lessons", folder=options.folder.resolve(), copied=copied, kept=kept)
    launch.open_lab(
        options.folder, course.first(options.lang).as_posix(), not options.no_browser, options.port
    )
    return 0


def _sync(options: argparse.Namespace) -> int:
    from perceptron_nb.course import notebook, sync

    open_findings = 0
    for name in sync.lesson_names(options.folder):
        for finding in sync.sync(options.folder, name, options.accept, dry_run=options.check):
            print(_text(finding.__str__, options.lang))
            open_findings += not finding.settled
        if options.run and not options.check:
            for language in LANGUAGES:
                _tell(options, "sync.running", path=options.folder / language / name)
                notebook.run(options.folder / language / name)
    _tell(options, "sync.open" if open_findings else "sync.in_step", count=open_findings)
    return 1 if open_findings else 0


def _questions(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.handout import question_list

    with speaking(options.lang or "th"):
        print("\n".join(question_list(options.homework)))
    return 0


def _assign(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.assign import assign

    key = assign(options.homework, options.folder, [*options.questions, *options.question], options.title)
    marks = ", ".join(f"{name} {points:g}" for name, points in key.points.items())
    _tell(options, "grade.set", marks=marks, total=round(sum(key.points.values()), 6))
    _tell(options, "grade.assigned", student=options.folder / "student", key=options.folder / "key.json")
    return 0


def _grade(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.marking.batch import grade

    def progress(done: int, total: int) -> None:
        live = sys.stderr.isatty()
        if live or done == total or done % 20 == 0:
            print(f"{done}/{total}", end="\r" if live and done < total else "\n", file=sys.stderr)

    def fetching(folder: Path) -> None:
        _tell(options, "grade.fetching", folder=folder)

    out = options.out or options.key.parent / "marks"
    given = options.submissions, options.key, out, options.roster, not options.unsafe_no_sandbox
    try:
        with speaking(options.lang or "th"):
            marks = grade(*given, progress, fetching, options.grade_column, options.comment_column)
    except KeyboardInterrupt:
        _tell(options, "grade.interrupted")
        return 130
    entries = marks.entries
    flagged = sum(bool(entry.flags) for entry in entries)
    unmarked = sum(entry.unread for entry in entries)
    _tell(options, "grade.done", count=len(entries), flagged=flagged, unmarked=unmarked, out=out)
    if held := sum(entry.held for entry in entries):
        _tell(options, "grade.held_count", count=held)
    if unverified := sum(entry.student.unverified for entry in entries):
        _tell(options, "grade.unverified", count=unverified)
    if regraded := sum("regraded" in entry.flags for entry in entries):
        _tell(options, "grade.regraded_count", count=regraded)
    for workbook in [*out.glob("grades.xls*"), *out.glob("grades.ods")]:
        _tell(options, "grade.workbook", path=workbook)
    if options.desk:
        return _open_desk(options, out)
    for sentence in marks.about_returning:
        print(_text(sentence, options.lang))
    return 0


def _open_desk(options: argparse.Namespace, folder: Path) -> int:
    from perceptron_nb.homework.desk.notebook import DESK, clear_desk, key_of

    key_of(folder)  # so that any trouble is told here, and not in the browser
    clear_desk(folder)
    _tell(options, "desk.opening")
    launch.open_lab(folder, DESK, not options.no_browser, options.port)
    return 0


def _quiz(options: argparse.Namespace) -> int:
    from perceptron_nb.homework.papers import ANSWERS, QUIZ, write_quiz

    folder = options.folder
    with speaking(options.lang or "th"):
        count = write_quiz(
            options.homework, folder, options.questions, options.roster, options.spare, options.title
        )
    _tell(options, "paper.done", count=count, quiz=folder / QUIZ, answers=folder / ANSWERS)
    return 0


def _worksheet(options: argparse.Namespace) -> int:
    from perceptron_nb.course.worksheet import write_worksheet

    course = read_course(options.lessons or lessons_here())
    everything = {name: code for code in LANGUAGES for name in notebooks_in(course.folder / code)}
    lesson = lesson_called(options.lesson, list(everything), course.folder)
    language = course.first(options.lang).parts[0]
    language = language if (course.folder / language / lesson).exists() else everything[lesson]
    path = options.file or Path(f"{lesson.stem}-{language}.html")
    write_worksheet(course.folder / language / lesson, language, path)
    _tell(options, "contents.worksheet_done", path=path.resolve())
    return 0


def _fetch(options: argparse.Namespace) -> int:
    from perceptron_nb.data import corpora

    for name in corpora.FILES:
        print(corpora.fetch(name))
    return 0


def _site(options: argparse.Namespace) -> int:
    from perceptron_nb.course.site.build import build

    try:
        repository = links.repository(options.repository, options.branch)
    except InputError:
        if options.repository:
            raise
        repository = None
        _tell(options, "site.no_binder")
    for page in build(read_course(options.lessons or lessons_here()), options.folder, repository):
        print(page, flush=True)
    _tell(options, "site.done", path=options.folder.resolve() / "index.html")
    return 0


def _links(options: argparse.Namespace) -> int:
    repository = links.repository(options.repository, options.branch)
    course = read_course(lessons_here())
    if course.title:
        print(_text(course.name, options.lang or course.languages[0]))
    for name in course.pages:
        if options.lang == name.parts[0] or options.lang not in course.languages:
            path = (IN_CHECKOUT / name).as_posix()
            binder, puller = repository.binder(path), repository.nbgitpuller(path, options.hub)
            print(f"{path}\n  Binder:      {binder}\n  nbgitpuller: {puller}")
    return 0
