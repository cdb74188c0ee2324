"""From a command's words to a new key. Each word is a question or a file, perhaps with `=` and its marks."""

import keyword
import re
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import InputError
from perceptron_nb.data.text import decode
from perceptron_nb.homework.key import Choice, Key
from perceptron_nb.homework.marking.sheet import number
from perceptron_nb.homework.sheets import EXPLANATION, POINTS, SHEETS

RESERVED = ("file", "student_id", "status", "total", "hw", "pn", "np")


def new_key(homework: str, words: Sequence[str], title: str = "", usual: Sequence[str] | None = None) -> Key:
    """One of the course's starts with its `usual` questions: by default, all. Any other has none."""
    if not words:
        check_choice("HOMEWORK", homework, SHEETS)
    if not re.fullmatch(r"[\wก-๛-]{1,40}", homework):
        raise InputError("grade.homework_name", name=homework)
    sources = [source for source in POINTS if source.startswith(f"{homework}.")]
    chosen = {
        source: Choice(_name(source), source) for source in sources if not usual or _name(source) in usual
    }
    own = {}
    for word in words:
        what, points = _split(word)
        if what.lower().endswith(".py"):
            path = Path(what).expanduser()
            own[path.stem] = decode(path.read_bytes()) or ""
            what, choice = path.stem, Choice(path.stem, "", points)
        else:
            what = _source(what, homework)
            choice = Choice(_name(what), what, points)
        if choice.name == EXPLANATION and what != f"{homework}.{EXPLANATION}":
            chosen.pop(f"{homework}.{EXPLANATION}", None)  # it takes the usual one's place
        chosen[what] = choice
    kept = _named([choice for choice in chosen.values() if choice.points != 0], homework)
    own = {choice.name: own[choice.name] for choice in kept if not choice.source}
    key = Key(homework, secrets.token_hex(4), secrets.token_hex(16), kept, own, title)
    _check(key)
    return replace(key, chosen=[replace(choice, points=key.points[choice.name]) for choice in kept])


def _name(source: str) -> str:
    return source.partition(".")[2]


def _split(word: str) -> tuple[str, float | None]:
    what, equals, marks = word.rpartition("=")
    if not equals or word.lower().endswith(".py"):
        return word, None
    points = number(marks)
    if points is None or not 0 <= points <= 1000:
        raise InputError("grade.bad_points", word=word)
    return what, points


def _source(what: str, homework: str) -> str:
    for source in (what, f"{homework}.{what}"):
        if source in POINTS:
            return source
    sheet = what.partition(".")[0] if "." in what else homework
    near = [source for source in POINTS if source.startswith(f"{sheet}.") or _name(source) == what]
    raise InputError("grade.no_such_question", given=what, names=", ".join(near or list(POINTS)[:3]))


def _named(chosen: Sequence[Choice], homework: str) -> list[Choice]:
    """Of two with one name, such as `trace`, one from another homework becomes `trace_hw2`."""
    counts, named = Counter(choice.name for choice in chosen), []
    if counts[EXPLANATION] > 1:
        raise InputError("grade.two_written")
    for choice in chosen:
        sheet = choice.source.partition(".")[0]
        is_renamed = counts[choice.name] > 1 and sheet not in ("", homework)
        named.append(replace(choice, name=f"{choice.name}_{sheet}") if is_renamed else choice)
    return sorted(named, key=lambda choice: choice.name == EXPLANATION)


def _check(key: Key) -> None:
    if not key.chosen:
        raise InputError("grade.no_questions")
    names = [*RESERVED, *(choice.name for choice in key.chosen)]
    for name in key.own_questions:
        if not name.isidentifier() or keyword.iskeyword(name) or names.count(name) > 1:
            raise InputError("grade.question_name", name=name)
    for name, points in key.points.items():
        if not points > 0:
            raise InputError("grade.bad_points", word=f"{name}={points:g}")
    if not key.languages:
        raise InputError("grade.no_common_language")
    for seed in (key.secret, "practice"):
        key.try_own_questions(seed)
