"""A segmenter's features: the characters round each position, and the dictionary words that touch it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.letters import EDGE, visible
from perceptron_nb.base.points import Ints

LONGEST_WORD = 14  # characters; longer dictionary entries are phrases
_BITS, _EDGE = 21, 0x110000  # a character's number fits in 21 bits, and none is as high as the edge's


def _numbered(codes: Ints) -> tuple[Ints, NDArray[np.int32]]:
    known, numbers = np.unique(codes, return_inverse=True)
    return known, numbers.astype(np.int32)


class Windows:
    """Numbers the features of the training texts. Number 0 stands for any feature that they lack."""

    def __init__(
        self, texts: Sequence[str], window: int, dictionary: Collection[str], bias: bool = True
    ) -> None:
        self.window, self.dictionary = window, dictionary
        places = product((1, 2, 3), range(-window, window + 1))
        # (length, offset) of each run of characters. The empty run is the bias.
        self.runs = [(0, 0)] * bias + [
            (length, offset) for length, offset in places if offset + length <= window + 1
        ]
        known, numbers = zip(*map(_numbered, self._codes(texts)), strict=True)
        self._known, self._first = known, np.cumsum([1, *map(len, known)])
        self.count = int(self._first[-1])
        self.training = np.column_stack(numbers) + self._first[:-1].astype(np.int32)

    def of(self, text: str) -> NDArray[np.int32]:
        """A row for each character, with the numbers of its features."""
        columns = []
        for codes, known, first in zip(self._codes([text]), self._known, self._first, strict=False):
            at = np.searchsorted(known, codes).clip(max=len(known) - 1)
            columns.append(np.where(known[at] == codes, first + at, 0))
        return np.column_stack(columns).astype(np.int32)

    def describe(self, text: str, t: int) -> list[str]:
        """The runs of characters that are features at position t, with its own character in brackets."""
        padded, found = EDGE * self.window + text + EDGE * self.window, []
        for length, offset in filter(any, self.runs):
            places = range(min(offset, 0), max(offset + length, 1))
            shown = {i: padded[t + self.window + i] if offset <= i < offset + length else "·" for i in places}
            before, after = ("".join(c for i, c in shown.items() if i * side > 0) for side in (-1, 1))
            found.append(f"{before and visible(before)}[{visible(shown[0])}]{after and visible(after)}")
        return found

    def names(self, text: str) -> list[list[str]]:
        """For each position, a name for each of its features."""
        rows = [["bias", *self.describe(text, t)] for t in range(len(text))]
        for kind, codes in zip(
            ("starts", "ends", "spans", "words"), [*self._codes([text])][len(self.runs) :], strict=False
        ):
            for row, code in zip(rows, codes.tolist(), strict=True):
                row.append(f"{kind}={code}")
        return rows

    def _codes(self, texts: Sequence[str]) -> Iterator[Ints]:
        edge = [_EDGE] * self.window
        padded = np.array(
            [*edge, *(code for text in texts for code in (*map(ord, text), *edge))], dtype=np.int64
        )
        at = np.flatnonzero(padded != _EDGE)
        for length, offset in self.runs:
            yield sum((padded[at + offset + i] << _BITS * i for i in range(length)), 0 * at)
        if self.dictionary:
            starts, ends, spans = np.concatenate([self._words(text) for text in texts], axis=1)
            short = [lengths.clip(max=6) for lengths in (starts, ends, spans)]
            yield from (starts, ends, spans, short[0] * 64 + short[1] * 8 + short[2])

    def _words(self, text: str) -> Ints:
        """The length of the longest dictionary word that starts at, ends before, and spans each position."""
        found = np.zeros((3, len(text) + 1), dtype=np.int64)
        for n in range(2, LONGEST_WORD + 1):
            at = np.array(
                [i for i in range(len(text) - n + 1) if text[i : i + n] in self.dictionary], dtype=int
            )
            if len(at):
                found[0, at] = found[1, at + n] = found[2, at[:, None] + np.arange(1, n)] = n
        return found[:, :-1]
