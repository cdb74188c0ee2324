"""The `perceptron-nb` command: its words and its options."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from perceptron_nb.base.messages import LANGUAGES, InputError, say
from perceptron_nb.cli import marking, teaching
from perceptron_nb.cli.telling import in_words

COMMANDS = (
    "lab",
    "sync",
    "links",
    "colab",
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
    options, later = _parser().parse_known_args(words)
    try:
        if later and (not hasattr(options, "questions") or any(word.startswith("-") for word in later)):
            raise InputError("cli.extra_words", words=" ".join(later))
        if later:  # questions that follow an option
            options.questions += later
        if getattr(options, "port", None) is not None and not 0 < options.port < 2**16:
            raise InputError("cli.port", given=options.port)
        return int(options.action(options))
    except InputError as error:
        print(in_words(error.__str__, options.lang), file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    def about(name: str) -> str:
        return in_words(partial(say, f"help.{name}")).replace("\n", " / ")

    parser = argparse.ArgumentParser(prog="perceptron-nb", description=about("program"))
    commands = parser.add_subparsers(required=True)

    def command(name: str, action: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about(name), description=about(name))
        sub.add_argument("--lang", choices=LANGUAGES, help=about("lang"))
        sub.set_defaults(action=action)
        return sub

    lab = command("lab", teaching.run_lab)
    lab.add_argument(
        "folder", nargs="?", type=_folder, default="perceptron-lessons", help=about("lab_folder")
    )

    sync = command("sync", teaching.run_sync)
    sync.add_argument("folder", nargs="?", type=_folder, default="notebooks", help=about("sync_folder"))
    for flag in ("check", "accept", "run"):
        sync.add_argument(f"--{flag}", action="store_true", help=about(flag))

    link = command("links", teaching.run_links)
    link.add_argument("--hub", metavar="URL", help=about("hub"))
    colab = command("colab", teaching.run_colab)

    command("questions", marking.run_questions).add_argument("homework", nargs="*", help=about("homework"))

    assign = command("assign", marking.run_assign)
    assign.add_argument("homework", help=about("homework"))
    assign.add_argument("folder", type=_folder, help=about("assign_folder"))
    assign.add_argument("questions", nargs="*", metavar="QUESTION", help=about("chosen"))
    assign.add_argument("--question", action="append", default=[], metavar="FILE", help=about("question"))
    assign.add_argument("--title", default="", help=about("title"))

    grade = command("grade", marking.run_grade)
    grade.add_argument("submissions", type=_folder, help=about("submissions"))
    grade.add_argument("--key", type=_folder, required=True, metavar="FILE", help=about("key"))
    grade.add_argument("--out", type=_folder, metavar="FOLDER", help=about("out"))
    grade.add_argument("--roster", type=_folder, metavar="FILE", help=about("roster"))
    grade.add_argument("--unsafe-no-sandbox", action="store_true", help=about("unsafe"))
    grade.add_argument("--grade-column", default="", metavar="NAME", help=about("grade_column"))
    grade.add_argument("--comment-column", default="", metavar="NAME", help=about("comment_column"))
    grade.add_argument("--desk", action="store_true", help=about("then_desk"))

    desk = command("desk", lambda options: marking.open_desk(options, options.folder))
    desk.add_argument("folder", type=_folder, help=about("desk_folder"))

    for server in (lab, grade, desk):
        server.add_argument("--no-browser", action="store_true", help=about("no_browser"))
        server.add_argument("--port", type=int, metavar="N", help=about("port"))

    quiz = command("quiz", marking.run_quiz)
    quiz.add_argument("homework", help=about("homework"))
    quiz.add_argument("folder", type=_folder, help=about("quiz_folder"))
    quiz.add_argument("questions", nargs="*", metavar="QUESTION", help=about("chosen"))
    quiz.add_argument("--roster", type=_folder, metavar="FILE", help=about("roster"))
    quiz.add_argument("--spare", type=int, default=2, metavar="N", help=about("spare"))
    quiz.add_argument("--title", default="", help=about("title"))

    site = command("site", teaching.run_site)
    site.add_argument("folder", type=_folder, help=about("site_folder"))

    for user in (link, colab):
        user.add_argument("repository", nargs="?", help=about("repository"))
    for user in (site, assign):
        user.add_argument("--repository", help=about("repository"))
    for user in (link, colab, site, assign):
        user.add_argument("--branch", help=about("branch"))

    worksheet = command("worksheet", teaching.run_worksheet)
    worksheet.add_argument("lesson", help=about("lesson"))
    worksheet.add_argument("file", nargs="?", type=_folder, help=about("worksheet_file"))

    for user in (lab, site, worksheet):
        user.add_argument("--lessons", type=_folder, metavar="FOLDER", help=about("site_lessons"))

    command("fetch", teaching.run_fetch)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()  # PowerShell passes ~ on as it is
