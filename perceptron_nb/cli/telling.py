"""Printing a message in the chosen language, or in both."""

import argparse
from collections.abc import Callable
from functools import partial

from perceptron_nb.base.messages import LANGUAGES, say, speaking


def in_words(write: Callable[[], str], language: str | None = None) -> str:
    """A message in the chosen language, or in both if none was chosen."""
    versions = []
    for code in [language] if language else LANGUAGES:
        with speaking(code):
            versions.append(write())
    return "\n".join(versions)


def tell(options: argparse.Namespace, key: str, /, **values: object) -> None:
    print(in_words(partial(say, key, **values), options.lang), flush=True)
