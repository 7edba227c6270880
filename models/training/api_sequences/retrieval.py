"""The baseline: BM25 finds the training queries most like a new one, and gives their calls."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from models.training.api_sequences.examples import Calls, Example

_SATURATION, _LENGTH_SHARE = 1.2, 0.75
# An example's weight, which tells the model how much to trust it, tells retrieval too.
_TRUST = 0.5
_HITS = 200


class Bm25:
    def __init__(self, weights: Mapping[Example, float], language: str) -> None:
        self._examples = [example for example in weights if example.language == language]
        self._counter = CountVectorizer(analyzer=list)
        counts = self._counter.fit_transform(it.words for it in self._examples).tocsc()
        lengths = np.array([len(example.words) for example in self._examples])
        holders = np.diff(counts.indptr)
        rarity = np.log1p((len(lengths) - holders + 0.5) / (holders + 0.5)).repeat(holders)
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / lengths.mean())
        counts.data = (
            rarity * counts.data * (_SATURATION + 1) / (counts.data + damping[counts.indices])
        )
        self._index = counts.T
        self._trust = np.log([weights[example] for example in self._examples])

    def search(self, words: Sequence[str]) -> list[Calls]:
        hits = self._counter.transform([set(words)]) @ self._index
        best = np.argsort(-hits.data - _TRUST * self._trust[hits.indices], kind="stable")[:_HITS]
        return list(dict.fromkeys(self._examples[it].calls for it in hits.indices[best]))
