"""Characters as a reader sees them: a letter with its marks, and its script."""

import re
import unicodedata
from functools import lru_cache

STAND_IN = "◌"  # carries a mark that was typed with no letter under it
EDGE = "_"  # the start or the end of a word
_FLAG = re.compile("[🇦-🇿]{2}")
THAI_LETTER = "[ก-ฮฯ-ฺเ-ๅ็-๎]"  # or a mark on one
_THAI = re.compile(THAI_LETTER)


@lru_cache(4096)
def clings(character: str) -> bool:
    """Whether it belongs to the character before it: a Thai vowel or tone mark, an accent, a skin tone."""
    return unicodedata.category(character)[0] == "M" or character in "ำ\u200d" or "🏻" <= character <= "🏿"


def clusters(text: str) -> list[str]:
    """Each character with the marks on it. Joined, they give the text back."""
    seconds = {flag.end() - 1 for flag in _FLAG.finditer(text)}
    starts = [
        i for i, c in enumerate(text) if not (i and (clings(c) or text[i - 1] == "\u200d" or i in seconds))
    ]
    return [text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=False)]


def visible(piece: str) -> str:
    """A piece as it can be shown alone: a space as a sign, and a leading mark on a stand-in."""
    return STAND_IN * clings(piece[0]) + piece if piece.strip() else "␣"


@lru_cache(4096)
def script(cluster: str) -> str:
    """One of "thai", "word" (other letters, and digits), "space" or "symbol"."""
    if _THAI.match(cluster):
        return "thai"
    return (
        "word" if cluster[0].isalnum() and cluster != "ๆ" else "space" if cluster[0].isspace() else "symbol"
    )
