"""Every sentence that a user reads, in Thai and English.

The key "svm.peak" is the table `[peak]` in a file named `svm.toml`. Files of one name in several folders
share their keys, so each topic keeps the hints of its homework in its own `hw.toml`.
"""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from markupsafe import Markup

LANGUAGES = ("th", "en")
Sentence = Callable[[], str]  # it is put into words later, in the language then in use
_language = "en"


class InputError(ValueError):
    """Input that cannot be used. Its text says how to fix it, in the user's language.

    >>> import perceptron_nb as pn
    >>> try:
    ...     pn.perceptron([], [])
    ... except pn.InputError as error:
    ...     print(error.key)
    input.empty
    """

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def __str__(self) -> str:
        return say(self.key, **self.values)


def use_language(code: str) -> None:
    """Set the language of pictures, controls and errors: "th" or "en".

    >>> use_language("en")
    """
    global _language
    if code not in LANGUAGES:
        raise InputError("input.language", given=code)
    _language = code


def language() -> str:
    """The language in use."""
    return _language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for one block, so that a widget keeps the language it was made in."""
    before = _language
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


@cache
def sentence_files() -> list[Path]:
    return sorted(Path(__file__).parents[1].rglob("*.toml"))


@cache
def catalogue(group: str) -> dict[str, dict[str, str]]:
    """The sentences whose keys start with this word, by name and then by language."""
    sentences = {}
    for file in sentence_files():
        if file.stem == group:
            sentences.update(tomllib.loads(file.read_text(encoding="utf-8")))
    return sentences


def _template(key: str) -> str:
    group, name = key.split(".")
    return catalogue(group)[name][_language]


def say(key: str, /, **values: object) -> str:
    """A sentence as plain text."""
    return _template(key).format(**values)


def html(key: str, /, **values: object) -> Markup:
    """A sentence as HTML. The values are escaped, so users' text stays text."""
    return Markup(_template(key)).format(**values)
