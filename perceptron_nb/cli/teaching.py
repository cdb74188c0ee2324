"""The commands that give out the lessons. Each imports what it needs, so that the others start quickly."""

import argparse
from pathlib import Path

from perceptron_nb.base.messages import LANGUAGES, InputError
from perceptron_nb.cli.telling import in_words, tell
from perceptron_nb.course import colab, launch, links
from perceptron_nb.course.contents import (
    COURSE_FILE,
    IN_CHECKOUT,
    Course,
    lesson_called,
    lessons_here,
    notebooks_in,
    read_course,
    shipped_lessons,
)


def run_lab(options: argparse.Namespace) -> int:
    own = (IN_CHECKOUT / COURSE_FILE).is_file()  # otherwise `notebooks` may be any folder of that name
    course = read_course(options.lessons or (IN_CHECKOUT if own else shipped_lessons()))
    copied, kept = launch.copy_lessons(course, options.folder)
    if course.title:
        print(in_words(course.name, options.lang or course.languages[0]))
    tell(options, "cli.lessons", folder=options.folder.resolve(), copied=copied, kept=kept)
    launch.open_lab(
        options.folder, course.first(options.lang).as_posix(), not options.no_browser, options.port
    )
    return 0


def run_sync(options: argparse.Namespace) -> int:
    from perceptron_nb.course import notebook, sync

    open_findings = 0
    for name in sync.lesson_names(options.folder):
        for finding in sync.sync(options.folder, name, options.accept, dry_run=options.check):
            print(in_words(finding.__str__, options.lang))
            open_findings += not finding.settled
        if options.run and not options.check:
            for language in LANGUAGES:
                tell(options, "sync.running", path=options.folder / language / name)
                notebook.run(options.folder / language / name)
    tell(options, "sync.open" if open_findings else "sync.in_step", count=open_findings)
    return 1 if open_findings else 0


def run_worksheet(options: argparse.Namespace) -> int:
    from perceptron_nb.course.worksheet import write_worksheet

    course = read_course(options.lessons or lessons_here())
    everything = {name: code for code in LANGUAGES for name in notebooks_in(course.folder / code)}
    lesson = lesson_called(options.lesson, list(everything), course.folder)
    language = course.first(options.lang).parts[0]
    language = language if (course.folder / language / lesson).exists() else everything[lesson]
    path = options.file or Path(f"{lesson.stem}-{language}.html")
    write_worksheet(course.folder / language / lesson, language, path)
    tell(options, "contents.worksheet_done", path=path.resolve())
    return 0


def run_fetch(options: argparse.Namespace) -> int:
    from perceptron_nb.data import corpora

    for name in corpora.FILES:
        print(corpora.fetch(name))
    return 0


def run_site(options: argparse.Namespace) -> int:
    from perceptron_nb.course.site.build import build

    repository = links.repository_if_any(options.repository, options.branch)
    if not repository:
        tell(options, "site.no_binder")
    course = read_course(options.lessons or lessons_here())
    for page in build(course, options.folder, repository):
        print(page, flush=True)
    if repository:
        _check_colab(options, course, repository)
    tell(options, "site.done", path=options.folder.resolve() / "index.html")
    return 0


def run_links(options: argparse.Namespace) -> int:
    repository = links.repository(options.repository, options.branch)
    course = read_course(lessons_here())
    if course.title:
        print(in_words(course.name, options.lang or course.languages[0]))
    for name in course.pages:
        if options.lang == name.parts[0] or options.lang not in course.languages:
            path = (IN_CHECKOUT / name).as_posix()
            binder, puller = repository.binder(path), repository.nbgitpuller(path, options.hub)
            print(f"{path}\n  Binder:      {binder}\n  nbgitpuller: {puller}")
            if address := repository.colab((colab.FOLDER / name).as_posix()):
                print(f"  Colab:       {address}")
    _check_colab(options, course, repository)
    return 0


def run_colab(options: argparse.Namespace) -> int:
    if not (IN_CHECKOUT.is_dir() and Path("perceptron_nb").is_dir()):
        raise InputError("colab.no_clone")
    course = read_course(IN_CHECKOUT)
    colab.write_copies(course, links.repository(options.repository, options.branch))
    tell(options, "colab.written", count=len(course.pages), folder=colab.FOLDER.resolve())
    return 0


def _check_colab(options: argparse.Namespace, course: Course, repository: links.Repository) -> None:
    if repository.colab("") and not colab.is_up_to_date(course, repository):
        branch = f" --branch {repository.branch}" if repository.branch else ""
        tell(options, "colab.out_of_date", command=f"perceptron-nb colab {repository.path}{branch}")
