"""Cutting a text into the pieces that become its features."""

import re
from itertools import groupby

from perceptron_nb.base.letters import EDGE, THAI_LETTER, clings, clusters, script, visible
from perceptron_nb.data.text import clean

_PLAIN_WORD = re.compile("[a-z0-9]+|[^ ]")  # in ASCII, no letter has marks
_PLAIN_THAI = re.compile(f"{THAI_LETTER}+")


def at_spaces(text: str) -> list[str]:
    """The cleaned text in lower case, cut only at spaces."""
    return list(map(visible, clean(text).lower().split()))


def words(text: str) -> list[str]:
    """Thai words by PyThaiNLP's dictionary, other runs of letters and digits, and single symbols."""
    if text.isascii() and text.isprintable():
        return _PLAIN_WORD.findall(text.lower())
    found: list[str] = []
    for part in at_spaces(text):
        if part.isascii() and part.isprintable():
            found += _PLAIN_WORD.findall(part)
            continue
        if _PLAIN_THAI.fullmatch(part):
            found += _thai_words(part)
            continue
        for kind, group in groupby(clusters(part), script):
            run = list(group)
            if kind == "thai":
                found += _thai_words("".join(run))
            else:
                found += run if kind == "symbol" else ["".join(run)]
    return found


def characters(text: str) -> list[str]:
    """Every run of one to three characters, each with its marks, in each word and its edges."""
    padded = [[EDGE, *clusters(part), EDGE] for part in at_spaces(text)]
    runs = ("".join(word[i : i + n]) for word in padded for n in (1, 2, 3) for i in range(len(word) - n + 1))
    return [run for run in runs if run != EDGE]


def _thai_words(run: str) -> list[str]:
    from pythainlp.tokenize import newmm

    found: list[str] = []
    for word in newmm.segment(run, safe_mode=len(run) > 1000):  # else a very long run takes too long
        if found and clings(word[0]):
            found[-1] += word
        else:
            found.append(word)
    return found


PIECES = {"words": words, "characters": characters, "spaces": at_spaces}
