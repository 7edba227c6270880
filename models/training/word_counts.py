"""Counts the repositories that use each word, in code or comments."""

import re
from collections import Counter
from pathlib import Path

from models.training.corpus import Corpus
from namelint.evidence.lexicon import Lexicon
from namelint.paths.words import split_words

_MIN_REPOSITORIES = 3
_ONLY_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256))


def count_words(corpus: Corpus, dictionaries: list[Path]) -> Lexicon:
    """`dictionaries` are word lists, one word a line; capitalised entries are left out."""
    counts: Counter[str] = Counter()
    for repository in corpus.repositories("train"):
        runs: set[bytes] = set()
        for content in corpus.files(repository).values():
            runs.update(content.translate(_ONLY_LETTERS).split())
        # Longer runs are encoded data, whose fragments would pass for words.
        counts.update({word for run in runs if len(run) < 32 for word in split_words(run.decode())})
    english = frozenset(
        word
        for dictionary in dictionaries
        for word in re.findall(r"^[a-z]{3,}$", dictionary.read_text("utf-8"), re.MULTILINE)
    )
    common = {
        word: count
        for word, count in counts.items()
        if count >= _MIN_REPOSITORIES or word in english
    }
    return Lexicon(common, english)
