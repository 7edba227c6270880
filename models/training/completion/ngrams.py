"""The baseline: an interpolated Witten-Bell n-gram model, alone and with a cache of the file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest

# Only this many followers of a context in the corpus are kept as candidates.
_FOLLOWERS = 12
_CACHE_SHARE = 0.6

Context = tuple[str, ...]


class NGrams:
    def __init__(self, files: Iterable[Sequence[str]], order: int) -> None:
        self._order = order
        self._counts: dict[Context, dict[str, int]] = defaultdict(dict)
        self._known: dict[Context, dict[str, float]] = {}
        stream = [token for file in files for token in (*self._padding(), *file)]
        for length in range(1, order + 1):
            runs = zip(*(stream[start:] for start in range(length)), strict=False)
            for run, count in Counter(runs).items():
                if run[-1]:
                    self._counts[run[:-1]][run[-1]] = count

    def guesses(self, file: Sequence[str], top: int) -> Iterator[tuple[list[str], list[str]]]:
        """Yield the likeliest tokens before each one, without the cache and with it."""
        cache: dict[Context, dict[str, int]] = defaultdict(dict)
        history = self._padding()
        for token in file:
            general = self._chances(history)
            local: dict[str, float] = defaultdict(float)
            left = _CACHE_SHARE
            for start in range(len(history)):
                followers = cache[history[start:]]
                if followers:
                    unit = left / (sum(followers.values()) + len(followers))
                    left = unit * len(followers)
                    for other, count in followers.items():
                        local[other] += unit * count
                followers[token] = followers.get(token, 0) + 1
            for other, chance in general.items():
                local[other] += chance * (1 - _CACHE_SHARE + left)
            yield list(general)[:top], _best(local, top)
            history = (*history[1:], token)

    def _padding(self) -> Context:
        return ("",) * (self._order - 1)

    def _chances(self, context: Context) -> dict[str, float]:
        """Return the likeliest followers, best first."""
        while context and context not in self._counts:
            context = context[1:]
        if context not in self._known:
            followers = self._counts[context]
            unit = 1 / (sum(followers.values()) + len(followers))
            shorter = self._chances(context[1:]) if context else {}
            chances = {token: it * unit * len(followers) for token, it in shorter.items()}
            for token, count in followers.items():
                chances[token] = chances.get(token, 0) + count * unit
            self._known[context] = {token: chances[token] for token in _best(chances, _FOLLOWERS)}
        return self._known[context]


def _best(chances: Mapping[str, float], top: int) -> list[str]:
    return nlargest(top, chances, key=chances.__getitem__)
