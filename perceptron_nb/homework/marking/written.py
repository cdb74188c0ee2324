"""Finding the written answer, wherever in the notebook the student put it. It is shown as it was typed."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from perceptron_nb.base.messages import speaking
from perceptron_nb.homework.handout import course_lines, handout
from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.notebook import Cell
from perceptron_nb.homework.marking.statements import read_statements
from perceptron_nb.homework.sheets import EXPLANATION, SHEETS

MOST_TEXT = 20_000
_ONE_AT_A_TIME = threading.Lock()  # reading the handouts changes the language in use
_ANSWER = re.compile(rf"(?m)^\s*{EXPLANATION}\s*\+?=")
_QUOTES = re.compile(
    rf"""(?m)^\s*{EXPLANATION}\s*=\s*(?:[rf]*("{{3}}|'{{3}}|""$|''$|\.\.\.$))?|"{{3}}|'{{3}}"""
)
_CHECK = re.compile(r"""(?m)^hw\.check\(["'][A-Za-z_]\w*["']\)""")
_OWN_CHECK = re.compile(r'hw\.check\("\w+", examples=[^#]*')
_STRINGS = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"[^"\n]*"|'[^'\n]*\''''
_PROSE = re.compile(rf"{_STRINGS}|#.*")


def written_answer(cells: Sequence[Cell], key: Key) -> str:
    """All that was added to text cells, and to code from the question on. Failing that, any other prose."""
    if not key.written:
        return ""
    with _ONE_AT_A_TIME:
        given, question = _handout(key)
    found: list[str] = []
    elsewhere: list[str] = []
    asked = False
    for cell in cells:
        answers = cell.is_code and bool(_ANSWER.search(cell.text))
        asked |= answers or any(_plain(line) in question for line in cell.text.splitlines())
        if not cell.is_code:
            found.append("\n".join(_added(cell.text, given)))
        elif answers:
            found.append(_QUOTES.sub("", _CHECK.sub("", cell.text)))
        elif not _OWN_CHECK.fullmatch(cell.text):
            (found if asked else elsewhere).extend(_prose(cell.text, asked))
    text = _joined(found) or _joined(elsewhere)
    return text if len(text) <= MOST_TEXT else text[:MOST_TEXT] + " …"


def _joined(texts: Sequence[str]) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())


def _added(text: str, given: frozenset[str]) -> Iterator[str]:
    """The lines that the handout does not have, and what was typed after one that it has."""
    for line in text.splitlines():
        if not line.strip():
            yield line
        elif (plain := _plain(line)) not in given:
            opening = max(
                (known for known in given if len(known) > 30 and plain.startswith(known)), default=""
            )
            yield plain.removeprefix(opening) if opening else line


def _prose(code: str, asked: bool) -> list[str]:
    """A code cell's comments and sentences, or all of it if it may be words that Python cannot read."""
    if any(statement.syntax_error and not statement.binds for statement in read_statements([code])):
        return [code]
    # To Python, Thai is one long name.
    if not re.search(r"(?m)^[^#\n]*[=(]", code) and re.search("[ก-ฮ]", code):
        return [code]
    # Above the question, a string of one word is only part of the code.
    wanted = r"\w" if asked else r"^#.*\w|\w\W*\s\W*\w|[ก-ฮ]"
    return [text for text in _PROSE.findall(_CHECK.sub("", code)) if re.search(wanted, text)]


@lru_cache(maxsize=1)
def _handout(key: Key) -> tuple[frozenset[str], frozenset[str]]:
    """The lines of text that any release has handed out with this key, and those of the written question."""
    lines = Path(__file__).with_name("earlier_wording.txt").read_text("utf-8").splitlines()
    lines += [f"`{name}` ({key.points[name]:g})" for name in key.own]  # their headings in 0.2.0
    question: list[str] = []
    for language in key.languages:
        with speaking(language):
            texts = [cell.source for cell in handout(key) if not cell.is_code]
            lines += course_lines(key.homework) if key.homework in SHEETS else []
        lines += [line for text in texts for line in text.splitlines()]
        question += texts[-2].splitlines()
    return frozenset(map(_plain, lines)), frozenset(filter(None, map(_plain, question)))


def _plain(line: str) -> str:
    """Without what `assign` or an editor may change: links, a heading's marks, and spacing."""
    return " ".join(re.sub(r"\[([^\[\]]+)\]\([^()]+\)", r"\1", line).lstrip("# ").split())
