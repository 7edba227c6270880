"""Beam search for a query's call sequences, and their ranking."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namelint.api_sequences.model import MAX_CALLS, ApiModel, Reading
from namelint.api_sequences.vocabulary import END

BEAM_WIDTH = 16
MAX_SEQUENCES = 50
_CANDIDATES = 64
# Chosen on the `tune` queries.
_GENERIC_PENALTY, _LENGTH_POWER, _REPEAT_PENALTY = 0.1, 0.8, 1.0


class CallSequence(NamedTuple):
    calls: tuple[str, ...]
    # Its share of the ranking scores of all the candidates.
    probability: float


def find_sequences(model: ApiModel, words: Sequence[str], language: str) -> list[CallSequence]:
    """Return the best sequences for the words that the model knows, in order."""
    reading = Reading(model, [model.vocabulary.known(words)], language)
    found = beam_search(reading)
    lengths = {ids: (len(ids) + 1) ** _LENGTH_POWER for ids in found}
    candidates = sorted(found, key=lambda ids: -found[ids] / lengths[ids])[:_CANDIDATES]
    if not candidates:
        return []
    # What is likely whatever the query, such as `List.add`, answers none.
    generic = Reading(model, [()], language).log_probabilities(candidates).tolist()
    ranked = _spread({
        ids: (found[ids] - _GENERIC_PENALTY * usual) / lengths[ids]
        for ids, usual in zip(candidates, generic, strict=True)
    })  # fmt: skip
    shares = np.exp(np.array(list(ranked.values())) - max(ranked.values()))
    return [
        CallSequence(tuple(reading.library.calls[it] for it in ids), float(share))
        for ids, share in zip(ranked, shares / shares.sum(), strict=True)
    ][:MAX_SEQUENCES]


def beam_search(reading: Reading) -> dict[tuple[int, ...], float]:
    """Return the log-probability of ending after each prefix that was in the beam."""
    prefixes = np.full((1, 1), END, np.int64)
    totals, state = np.zeros(1, np.float32), reading.start
    found: dict[tuple[int, ...], float] = {}
    for _ in range(min(MAX_CALLS + 1, len(reading.library.calls))):
        steps, state = reading.advance(prefixes[:, -1:], state)
        scores = totals[:, None] + steps[:, 0]
        found.update(
            zip(map(tuple, prefixes[:, 1:].tolist()), scores[:, END].tolist(), strict=True)
        )
        # A sequence has each call once.
        np.put_along_axis(scores, prefixes, -np.inf, 1)
        width = min(BEAM_WIDTH, scores.size - prefixes.size)
        best = np.argpartition(-scores, width, None)[:width]
        parents, calls = np.unravel_index(best, scores.shape)
        prefixes = np.column_stack([prefixes[parents], calls])
        totals, state = scores[parents, calls], state[:, parents]
    del found[()]
    return found


def _spread(scores: dict[tuple[int, ...], float]) -> dict[tuple[int, ...], float]:
    """Take the best in turn, each marked down for the share of its calls that are already shown."""
    ranked: dict[tuple[int, ...], float] = {}
    shown: set[int] = set()
    while scores:
        marked = {
            ids: score - _REPEAT_PENALTY * len(shown.intersection(ids)) / len(ids)
            for ids, score in scores.items()
        }
        best = max(marked, key=marked.__getitem__)
        ranked[best] = marked[best]
        shown.update(best)
        scores = {ids: score for ids, score in scores.items() if {*ids} != {*best}}
    return ranked
