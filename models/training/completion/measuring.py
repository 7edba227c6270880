"""How often the next token is the first guess, or among the first three."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from models.training.completion.examples import Lexed, read_split
from models.training.completion.ngrams import NGrams
from models.training.corpus import Corpus
from models.training.pages import markdown_table
from namelint.completion.languages import LANGUAGES
from namelint.completion.lexer import NAME, Token
from namelint.completion.model import TokenModel
from namelint.errors import NamelintError

_TOP = 3
_CLASS_ORDER, _TEXT_ORDER = 9, 6
_COLUMNS = ("classes, top 1", "classes, top 3", "exact, top 1", "exact, top 3")


def measure(corpus: Corpus, model: TokenModel, split: str, sample: int) -> list[str]:
    """Return the table of C beside the baselines, and that of each language."""
    files = list(read_split(corpus, split, sample))
    c_files = [file for file in files if file.repository.language == "c"]
    learnt = [file.tokens for file in read_split(replace(corpus, languages=("c",)), "train", 0)]
    if not c_files or not learnt:
        raise NamelintError(f"the corpus needs C in both `train` and `{split}`")
    groups: dict[str, list[np.ndarray]] = defaultdict(list)
    for file in files:
        ranks = np.c_[lstm_ranks(model, file), [token.kind == NAME for token in file.tokens]]
        groups[file.repository.language].append(ranks)
        if file.repository.language == "c":
            groups[f"c, {file.repository.name}"].append(ranks)
    by_class = _ngram_ranks(learnt, c_files, attrgetter("kind"), _CLASS_ORDER)
    by_text = _ngram_ranks(learnt, c_files, attrgetter("text"), _TEXT_ORDER)
    models = {
        "LSTM": np.concatenate(groups["c"])[:, :2],
        "n-gram": np.c_[by_class[:, 0], by_text[:, 0]],
        "n-gram with a cache of the file": np.c_[by_class[:, 1], by_text[:, 1]],
    }
    labels = sorted(groups, key=lambda label: (LANGUAGES.index(label.split(",")[0]), label))
    return [
        markdown_table(("model", *_COLUMNS), ((name, *_shares(it)) for name, it in models.items())),
        markdown_table(
            ("code", "tokens", *_COLUMNS, "names, top 1", "names, top 3"),
            (_language_row(label, np.concatenate(groups[label])) for label in labels),
        ),
    ]


def lstm_ranks(model: TokenModel, file: Lexed) -> np.ndarray:
    """Return each token's place among the guesses at its class, and at its text."""
    steps, classes = file.steps(model.vocabulary), model.vocabulary.classes
    ranks = []
    for forecast in model.forecast(steps, np.arange(len(file.tokens))):
        tokens = [file.tokens[step] for step in forecast.asked]
        of_class = _guesses(forecast.class_chances, classes)
        of_text = _guesses(forecast.exact_chances(), [*classes, *forecast.spellings])
        ranks += [
            (_rank(token.kind, kinds), _rank(token.text, texts))
            for token, kinds, texts in zip(tokens, of_class, of_text, strict=True)
        ]
    return np.array(ranks)


def _guesses(chances: np.ndarray, labels: Sequence[str]) -> Iterator[list[str]]:
    columns = []
    chances = chances.copy()
    for _ in range(_TOP):
        columns.append(chances.argmax(1))
        chances[np.arange(len(chances)), columns[-1]] = -1
    return ([labels[column] for column in row] for row in np.stack(columns, 1).tolist())


def _ngram_ranks(
    learnt: list[list[Token]], files: list[Lexed], view: Callable[[Token], str], order: int
) -> np.ndarray:
    ngrams = NGrams((list(map(view, tokens)) for tokens in learnt), order)
    viewed = (list(map(view, file.tokens)) for file in files)
    return np.array(
        [
            (_rank(token, plain), _rank(token, cached))
            for tokens in viewed
            for token, (plain, cached) in zip(tokens, ngrams.guesses(tokens, _TOP), strict=True)
        ]
    )


def _rank(truth: str, guesses: list[str]) -> int:
    return guesses.index(truth) if truth in guesses else _TOP


def _shares(ranks: np.ndarray) -> list[str]:
    return [f"{np.mean(column < top):.1%}" for column in ranks.T for top in (1, _TOP)]


def _language_row(label: str, ranks: np.ndarray) -> list[str]:
    of_names = ranks[ranks[:, 2] == 1, 1:2]
    return [label, f"{len(ranks):,}", *_shares(ranks[:, :2]), *_shares(of_names)]
