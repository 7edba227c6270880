"""Asks the predictor about many names at once."""

from collections.abc import Sequence
from math import inf, log

from namelint.evidence.alternatives import Alternative, gather_alternatives
from namelint.evidence.loop_flags import usual_flag_names
from namelint.evidence.subject import Subject, Words
from namelint.predict.decoding import Reading
from namelint.predict.predictor import Predictor

_SEARCH_WIDTH = 8
_MAX_CACHED_PRIORS = 200_000


class Scorer:
    """Each call takes subjects of one reading."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._priors: dict[tuple[object, Words], float] = {}

    def score_present_names(self, subjects: Sequence[Subject]) -> None:
        queries = [(subject, subject.words) for subject in subjects]
        scores = zip(subjects, self.fits(queries), self.priors(queries), strict=True)
        for subject, fit, prior in scores:
            subject.fit, subject.prior = fit, prior

    def alternatives(self, subjects: Sequence[Subject]) -> list[list[Alternative]]:
        if not subjects:
            return []
        reading, rows = subjects[0].reading, [subject.row for subject in subjects]
        bare = reading.without_memory
        # In a file with poor names, the memory offers more of the same.
        searches = reading.search(rows, _SEARCH_WIDTH), bare.search(rows, _SEARCH_WIDTH)
        found = zip(*searches, bare.first_words(rows), strict=True)
        usual = {subject: usual_flag_names(subject.symbol) for subject in subjects}
        gathered = [
            gather_alternatives(
                subject, [*(it.words for it in (*recalled, *fresh)), *usual[subject]], likely
            )
            for subject, (recalled, fresh, likely) in zip(subjects, found, strict=True)
        ]
        others = [other for own in gathered for other in own]
        queries = [(other.subject, other.words) for other in others]
        scores = self.fits(queries), self.bare_fits(queries), self.priors(queries)
        for other, fit, bare_fit, prior in zip(others, *scores, strict=True):
            share = usual[other.subject].get(other.words)
            least = log(share) if share else -inf
            other.fit, other.bare_fit, other.prior = max(fit, least), max(bare_fit, least), prior
        return gathered

    def fits(self, queries: Sequence[tuple[Subject, Words]]) -> list[float]:
        return _score(queries[0][0].reading, queries) if queries else []

    def bare_fits(self, queries: Sequence[tuple[Subject, Words]]) -> list[float]:
        return _score(queries[0][0].reading.without_memory, queries) if queries else []

    def priors(self, queries: Sequence[tuple[Subject, Words]]) -> list[float]:
        if len(self._priors) > _MAX_CACHED_PRIORS:
            self._priors = {}
        # Threads share this scorer, and one may start the cache afresh meanwhile.
        known = self._priors
        # The first context is all that a prior depends on.
        keys = [(subject.reading.contexts[subject.row][0], words) for subject, words in queries]
        unknown = {
            key: (subject.row, "_".join(words))
            for key, (subject, words) in zip(keys, queries, strict=True)
            if key not in known
        }
        if unknown:
            blind = self._predictor.without_contexts(queries[0][0].reading)
            known.update(zip(unknown, blind.score([*unknown.values()]).tolist(), strict=True))
        return [known[key] for key in keys]


def _score(reading: Reading, queries: Sequence[tuple[Subject, Words]]) -> list[float]:
    rows = [(subject.row, "_".join(words)) for subject, words in queries]
    return list(reading.score(rows).tolist())
