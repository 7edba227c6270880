"""Measures ways of answering a query: BLEU on held-out code, and relevance on everyday queries."""

import csv
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fnmatch import filter as matching
from math import exp, prod
from pathlib import Path
from statistics import fmean

from models.training.api_sequences.examples import Calls, Example, Words
from models.training.pages import markdown_table
from namelint.api_sequences.model import ApiModel
from namelint.api_sequences.search import find_sequences
from namelint.api_sequences.vocabulary import LANGUAGES
from namelint.api_sequences.words import query_words

QUERIES = Path(__file__).with_name("queries")
_SHOWN, _ORDERS = 10, 4

# From a query's words and a language to sequences, the best first.
Answerer = Callable[[Words, str], list[Calls]]


def model_answerer(models: Path) -> Answerer:
    model = ApiModel(models)
    return lambda words, language: [it.calls for it in find_sequences(model, words, language)]


def bleu(candidate: Calls, reference: Calls, *, smooth_from: int) -> float:
    """Add 1 to the counts of n-grams from this n on. From 1, no shared call can still score 84."""

    def precision(order: int) -> float:
        found, wanted = (
            Counter(calls[start : start + order] for start in range(len(calls) - order + 1))
            for calls in (candidate, reference)
        )
        added = order >= smooth_from
        return ((found & wanted).total() + added) / (found.total() + added)

    brevity = exp(min(0, 1 - len(reference) / len(candidate)))
    return float(100 * brevity * prod(map(precision, range(1, _ORDERS + 1))) ** (1 / _ORDERS))


def bleu_table(answerers: Mapping[str, Answerer], examples: Sequence[Example], limit: int) -> str:
    rows = []
    for language in LANGUAGES:
        own = [example for example in examples if example.language == language]
        sample = random.Random(0).sample(own, min(limit, len(own)))
        for name, answer in answerers.items() if sample else ():
            lists = [(answer(example.words, language), example.calls) for example in sample]
            scores = [
                fmean(
                    max((bleu(it, wanted, smooth_from=start) for it in found[:top]), default=0)
                    for found, wanted in lists
                )
                for start in (2, 1)
                for top in (1, _SHOWN)
            ]
            rows.append([language, f"{len(sample):,}", name, *(f"{it:.1f}" for it in scores)])
    measures = ["BLEU, first", "BLEU, best of 10", "paper's, first", "paper's, best of 10"]
    return markdown_table(["language", "pairs", "answered by", *measures], rows)


def read_queries(split: str) -> list[dict[str, str]]:
    with (QUERIES / f"{split}.tsv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def is_relevant(calls: Calls, key: str) -> bool:
    """A key lists the right answers between commas, each as patterns that must all be called."""
    return any(all(matching(calls, it) for it in answer.split()) for answer in key.split(","))


def relevance_table(answerers: Mapping[str, Answerer], split: str) -> str:
    rows = []
    for language in LANGUAGES:
        for name, answer in answerers.items():
            marks = []
            lengths: list[int] = []
            for query in read_queries(split):
                found = answer(query_words(query["query"]), language)[:_SHOWN]
                marks.append([is_relevant(calls, query[language]) for calls in found])
                lengths += map(len, found[:3])
            ranks = [it.index(True) + 1 if any(it) else _SHOWN + 1 for it in marks]
            firsts = [f"{fmean(rank <= top for rank in ranks):.0%}" for top in (1, 3)]
            shares = [f"{fmean(sum(it[:top]) / top for it in marks):.0%}" for top in (5, _SHOWN)]
            length = f"{fmean(lengths or [0]):.1f}"
            rows.append([language, name, f"{fmean(ranks):.1f}", *firsts, *shares, length])
    measures = ["FRank", "first", "in top 3", "relevancy of 5", "of 10", "calls"]
    return markdown_table(["language", "answered by", *measures], rows)
