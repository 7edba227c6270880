"""The factor graph of some unknown names: their path contexts, as arrays."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from namelint.languages.scopes import Symbol
from namelint.languages.source import SourceFile
from namelint.learners.labels import label_of
from namelint.paths.ast_paths import Limits, Path
from namelint.paths.contexts import Context, ContextExtractor
from namelint.records import Kind

Indices = NDArray[np.integer]
# Given a file, returns what finds the contexts of each of its names.
Describer = Callable[[SourceFile], Callable[[Symbol], Iterable[Context]]]

KINDS = get_args(Kind)
# The first rows of `Factors.texts`: far ends that have no text to read.
NO_END, ITSELF, UNKNOWN = range(3)
_TEXTLESS = ("<none>", "<itself>", "<unknown>")


@dataclass(frozen=True)
class Factors:
    """One entry for each path, in the order of the unknown names that they start from."""

    # For each unknown name, its place in `KINDS`.
    kinds: Indices
    owners: Indices
    # A row of `distinct_paths`.
    paths: Indices
    # A row of `texts`.
    ends: Indices
    # The unknown name at the far end, or -1.
    neighbours: Indices
    distinct_paths: list[Path]
    texts: list[str]


def path_contexts(
    source: SourceFile, limits: Limits | None = None
) -> Callable[[Symbol], Iterable[Context]]:
    """Leave out documentation, which would spell the hidden names."""
    extractor = ContextExtractor(source, limits)
    return lambda symbol: (
        it for it in extractor.contexts(symbol) if not it.path.top.startswith("doc ")
    )


def hidden_together(symbols: Iterable[Symbol]) -> dict[str, list[Symbol]]:
    """Group names by task: locals and parameters are one, and each other kind is its own."""
    groups: dict[str, list[Symbol]] = defaultdict(list)
    for symbol in symbols:
        groups["variable" if symbol.kind in ("local", "parameter") else symbol.kind].append(symbol)
    return groups


class FactorCollector:
    def __init__(self) -> None:
        self._kinds: list[int] = []
        self._cells = array("i")
        self._paths: dict[Path, int] = {}
        self._texts = {text: row for row, text in enumerate(_TEXTLESS)}

    def add(
        self, unknown: Sequence[Symbol], contexts: Callable[[Symbol], Iterable[Context]]
    ) -> None:
        """Add names that are hidden together. None of their spellings is kept."""
        nodes = {symbol: node for node, symbol in enumerate(unknown, len(self._kinds))}
        paths, texts = self._paths, self._texts
        for symbol, node in nodes.items():
            for path, text, spelt, _, _ in contexts(symbol):
                neighbour = -1
                if not text:
                    end = ITSELF if spelt else NO_END
                elif spelt and (hidden := [nodes[it] for it in spelt if it in nodes]):
                    end, neighbour = UNKNOWN, hidden[0]
                else:
                    end = texts.setdefault(label_of(text), len(texts))
                self._cells.extend((node, paths.setdefault(path, len(paths)), end, neighbour))
        self._kinds += [KINDS.index(symbol.kind) for symbol in nodes]

    def factors(self) -> Factors:
        owners, paths, ends, neighbours = np.array(self._cells).reshape(-1, 4).T.copy()
        return Factors(
            np.array(self._kinds),
            owners,
            paths,
            ends,
            neighbours,
            list(self._paths),
            list(self._texts),
        )


def factors_of(
    source: SourceFile, unknown: Sequence[Symbol], describe: Describer = path_contexts
) -> Factors:
    collector = FactorCollector()
    collector.add(unknown, describe(source))
    return collector.factors()
