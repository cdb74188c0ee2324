"""How alike two English words are, by the MiniLM language model (Apache-2.0)."""

import re
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.arguments import HasExamples
from perceptron_nb.base.examples import rows_of
from perceptron_nb.base.messages import InputError
from perceptron_nb.base.progress import progress

MODEL = "Xenova/all-MiniLM-L6-v2"
WORD = re.compile(r"LEX##([^\s()]+)::([^\s()]*)")  # a word and its part of speech, as in `trec`


class WordSimilarity:
    def __init__(self, trees: Iterable[str]) -> None:
        try:
            from huggingface_hub import hf_hub_download
            from onnxruntime import InferenceSession
            from tokenizers import Tokenizer
        except ImportError:
            raise InputError("trees.no_extra") from None
        try:
            network, pieces = (hf_hub_download(MODEL, name) for name in ("onnx/model.onnx", "tokenizer.json"))
        except OSError:
            raise InputError("trees.no_model", model=MODEL) from None
        self._network, self._pieces = InferenceSession(network), Tokenizer.from_file(pieces)
        if hasattr(self._pieces, "compile"):  # from release 1.0; Colab has an earlier one
            self._pieces = self._pieces.compile()
        words = sorted({word for tree in trees for word, _ in WORD.findall(tree)}, key=lambda w: (len(w), w))
        if len(words) < 2:
            raise InputError("trees.no_words")
        # Every vector leans the same way, which would make all words alike. So their mean is taken off.
        vectors = self._embed(words)
        self._mean, self._lock = vectors.mean(axis=0), Lock()
        self._known = dict(zip(words, self._centred(vectors), strict=True))

    def __call__(self, a: str, b: str) -> float:
        return float(self.matrix([a], [b])[0, 0])

    def matrix(self, these: Sequence[str], those: Sequence[str]) -> NDArray[np.float32]:
        """((1 + cosine) / 2)² for words with one part of speech. Any other label is like only itself.

        Sums and products of kernels are kernels, so this is one. Cutting off negative cosines would not be.
        """
        codes: dict[str, int] = {}
        (A, kinds_a), (B, kinds_b) = (self._vectors(labels, codes) for labels in (these, those))
        cosines = np.minimum(A @ B.T, 1)
        return np.where(kinds_a[:, None] == kinds_b, ((1 + cosines) / 2) ** 2, 0)

    def _vectors(self, labels: Sequence[str], codes: dict[str, int]) -> tuple[Any, Any]:
        found = [WORD.fullmatch(label) for label in labels]
        with self._lock:
            if new := list({match[1] for match in found if match} - self._known.keys()):
                self._known.update(zip(new, self._centred(self._embed(new)), strict=True))
        plain = np.eye(1, len(self._mean), dtype=np.float32)[0]
        kinds = (f"({match[2]})" if match else label for match, label in zip(found, labels, strict=True))
        vectors = np.array([self._known[match[1]] if match else plain for match in found])
        return vectors, np.array([codes.setdefault(kind, len(codes)) for kind in kinds])

    def _embed(self, words: Sequence[str]) -> Any:
        parts, starts = [], range(0, len(words), 128)
        for start in progress(starts, "trees.embedding", len(starts)):
            batch = self._pieces.encode_batch(words[start : start + 128])
            ids = np.array([e.ids for e in batch], np.int64)
            mask = np.array([e.attention_mask for e in batch], np.int64)
            ids, mask = (part[:, : mask.sum(axis=1).max()] for part in (ids, mask))  # less padding
            given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            parts.append(_unit(np.einsum("wpd,wp->wd", self._network.run(None, given)[0], mask)))
        return np.vstack(parts)

    def _centred(self, vectors: Any) -> Any:
        return _unit(vectors - self._mean).astype(np.float32)

    def __repr__(self) -> str:
        return MODEL


def _unit(vectors: Any) -> Any:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def word_similarity(trees: HasExamples | Iterable[str]) -> WordSimilarity:
    """A `similarity` for `tree_kernel`, for words labelled as in `trec`, centred on the words of these trees.

    It needs the `words` extra, and downloads 90 MB from Hugging Face once.

    >>> alike = word_similarity(["(LEX##city::n (LEX##eat::v) (LEX##dog::n) (LEX##red::j) (LEX##why::w))"])
    >>> alike("LEX##city::n", "LEX##town::n") > 0.4 > alike("LEX##city::n", "LEX##banana::n")
    True
    """
    return WordSimilarity(rows_of(trees))
