"""Samples of the corpus as factor graphs, with the names that their authors chose."""

import pickle
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from models.training.corpus import Corpus
from models.training.prepare import parse_files
from namelint.errors import NamelintError
from namelint.languages.source import SourceFile
from namelint.learners.factors import (
    Describer,
    FactorCollector,
    Factors,
    Indices,
    hidden_together,
    path_contexts,
)
from namelint.learners.labels import is_name, label_of

# A bigger file would be most of its repository's sample.
_MAX_FILE_BYTES = 30_000
# JavaScript's models serve TypeScript too, so they train on some.
_TYPESCRIPT_SHARE = 0.4

# A file, with the number of its repository.
Sampled = tuple[int, SourceFile]


@dataclass(frozen=True)
class Examples:
    factors: Factors
    # For each unknown name.
    labels: list[str]
    repositories: Indices

    def common_labels(self, count: int, min_repositories: int) -> list[str]:
        """Rank names so that one repository's habit does not outweigh many repositories' use."""
        uses = Counter(zip(self.labels, self.repositories.tolist(), strict=True))
        spread = Counter(label for label, _ in uses)
        merits: Counter[str] = Counter()
        for (label, _), times in uses.items():
            if spread[label] >= min_repositories and is_name(label):
                merits[label] += round(10 * times**0.5)
        return [label for label, _ in merits.most_common(count)]

    def downsampled(self, share: float) -> "Examples":
        """Keep each path context with this probability."""
        old = self.factors
        kept = np.random.default_rng(0).random(len(old.owners)) < share
        columns = ("owners", "paths", "ends", "neighbours")
        return replace(self, factors=replace(old, **{it: getattr(old, it)[kept] for it in columns}))


def sample_files(corpus: Corpus, language: str, split: str, names: int) -> Iterator[Sampled]:
    """Yield seeded random files that declare about this many names, evenly by repository."""
    shares = {language: 1.0}
    if (language, split) == ("javascript", "train"):
        shares["typescript"] = _TYPESCRIPT_SHARE
    repositories = [it for it in corpus.repositories(split) if it.language in shares]
    if not repositories:
        raise NamelintError(f"{corpus.manifest} has no {language} repository in the {split} split")
    # Small repositories go first, and leave to the others what they cannot fill.
    repositories.sort(
        key=lambda it: corpus.archive(it).exists() and corpus.archive(it).stat().st_size
    )
    for number, repository in enumerate(repositories):
        waiting = sum(shares[it.language] for it in repositories[number:])
        floor = names * (1 - shares[repository.language] / waiting)
        files = corpus.files(repository).items()
        for source in parse_files({path: it for path, it in files if len(it) <= _MAX_FILE_BYTES}):
            yield number, source
            names -= len(source.symbols)
            if names <= floor:
                break


def collect_examples(
    files: Iterable[Sampled], tasks: Collection[str] = (), describe: Describer = path_contexts
) -> Examples:
    """Hide each task's names in turn; without `tasks`, every kind of name has its turn."""
    collector = FactorCollector()
    labels: list[str] = []
    repositories: list[int] = []
    for repository, source in files:
        contexts = describe(source)
        for task, unknown in hidden_together(source.symbols).items():
            if not tasks or task in tasks:
                collector.add(unknown, contexts)
                labels += [label_of(symbol.name) for symbol in unknown]
                repositories += [repository] * len(unknown)
    return Examples(collector.factors(), labels, np.array(repositories))


def cached_examples(corpus: Corpus, language: str, names: int) -> Examples:
    file: Path = corpus.work / "learners" / f"{language}-{names}.pickle"
    if not file.exists():
        examples = collect_examples(sample_files(corpus, language, "train", names))
        file.parent.mkdir(exist_ok=True)
        file.with_suffix(".partial").write_bytes(pickle.dumps(examples))
        file.with_suffix(".partial").replace(file)
    cached: Examples = pickle.loads(file.read_bytes())
    return cached
