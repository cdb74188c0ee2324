"""Texts as sparse vectors."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from perceptron_nb.base.checks import check_choice
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.notation import brief
from perceptron_nb.base.progress import progress
from perceptron_nb.data.dataset import DataSet, Texts
from perceptron_nb.data.pieces import PIECES


class BagOfWords(TransformerMixin, BaseEstimator):
    """What `bag_of_words` gives. Unfitted, it is a step for a scikit-learn `Pipeline`.

    >>> BagOfWords("characters").fit(["ab"]).words
    ('_a', '_ab', 'a', 'ab', 'ab_', 'b', 'b_')
    """

    def __init__(self, pieces: str = "words", counts: bool = False) -> None:
        self.pieces, self.counts = pieces, counts

    def split(self, text: str) -> list[str]:
        """The pieces of one text, in order."""
        check_choice("pieces", self.pieces, PIECES)
        return PIECES[self.pieces](text)

    def fit(self, texts: Texts | Iterable[str], y: Any = None) -> Self:
        self._learn(self._split_all(texts))
        return self

    def fit_transform(self, texts: Texts | Iterable[str], y: Any = None) -> Any:
        self._learn(pieces := list(self._split_all(texts)))
        return self._counted(pieces)

    def transform(self, texts: Texts | Iterable[str]) -> Any:
        """A sparse row for each text. Pieces that are not in `.words` are left out."""
        check_is_fitted(self)
        return self._counted(self._split_all(texts))

    def _learn(self, pieces: Iterable[list[str]]) -> None:
        if not (found := set(chain.from_iterable(pieces))):
            raise InputError("text.no_words")
        self.words: tuple[str, ...] = tuple(sorted(found))
        self.vocabulary_ = {word: column for column, word in enumerate(self.words)}

    def _counted(self, pieces: Iterable[list[str]]) -> Any:
        column_of, unknown = self.vocabulary_.get, repeat(-1)
        found: list[int] = []
        ends = [0]
        for of_one_text in pieces:
            found += map(column_of, of_one_text, unknown)
            ends.append(len(found))
        columns = np.fromiter(found, np.int32, len(found))
        starts = ends - np.flatnonzero(columns < 0).searchsorted(ends)  # of each text, among the known pieces
        ones = np.ones(starts[-1], dtype=np.int64)
        X = csr_matrix((ones, columns[columns >= 0], starts), (len(ends) - 1, len(self.words)))
        X.sum_duplicates()
        if not self.counts:
            X.data[:] = 1
        return X

    def examples(self, data: Texts) -> DataSet:
        """Labelled texts as a data set of sparse rows, whose features are named."""
        if not isinstance(data, Texts):
            raise InputError("text.not_labelled")
        return DataSet(self.transform(data), data.y, self.words, data.positive)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        return np.array(self.words, dtype=object)

    def _split_all(self, texts: Any) -> Iterator[list[str]]:
        texts = texts.X if isinstance(texts, Texts) else texts
        if isinstance(texts, str) or not isinstance(texts, Iterable) or getattr(texts, "ndim", 1) != 1:
            raise InputError("text.not_a_list")
        for row, text in enumerate(texts := list(texts), start=1):
            if not isinstance(text, str):
                raise InputError("text.not_text", row=row, value=brief(text))
        check_choice("pieces", self.pieces, PIECES)
        return map(PIECES[self.pieces], progress(texts, "text.splitting", len(texts)))


def bag_of_words(texts: Texts | Iterable[str], pieces: str = "words", counts: bool = False) -> BagOfWords:
    """The vocabulary of these texts. Its `.transform(texts)` has a 1 for each of its `.words` in a text.

    `pieces` may also be "characters" (runs of one to three) or "spaces". With `counts`, a piece that
    comes twice gives a 2.

    >>> bag = bag_of_words(["ชอบน้ำ", "ไม่ชอบ Tea"])
    >>> bag.words
    ('tea', 'ชอบ', 'น้ำ', 'ไม่')
    >>> bag.transform(["น้ำ น้ำ tea time"]).toarray().tolist()
    [[1, 0, 1, 0]]
    """
    return BagOfWords(pieces, counts).fit(texts)
