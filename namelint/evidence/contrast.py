"""The predictor's view of a charge whose rule knows the remedy: which name fits the code?"""

from collections.abc import Sequence
from itertools import islice
from math import exp, log

from namelint.evidence.alternatives import Alternative
from namelint.evidence.scoring import Scorer
from namelint.evidence.subject import Charge


def add_contrast(charges: Sequence[Charge], scorer: Scorer) -> list[list[Alternative]]:
    """Add to each charge's evidence, and return its remedies, likeliest first."""
    queries = [
        (charge.subject, words)
        for charge in charges
        for words in (*charge.remedies, *charge.synonyms)
    ]
    fits = iter(scorer.fits(queries))
    ranked = []
    for charge in charges:
        subject = charge.subject
        remedies = [Alternative(subject, words, "remedy", next(fits)) for words in charge.remedies]
        ranked.append(sorted(remedies, key=lambda remedy: -remedy.fit))
        said = _log_sum([subject.fit, *islice(fits, len(charge.synonyms))])
        meant = _log_sum([remedy.fit for remedy in remedies])
        if not charge.is_plain:
            charge.evidence = {
                **charge.evidence,
                "contrast": max(-6, min(meant - said, 12)),
                "remedy_fit": max(meant, -15),
                "lift": max(-8, min(subject.fit - subject.prior, 8)),
            }
    best = [(remedies[0].subject, remedies[0].words) for remedies in ranked]
    for charge, remedies, prior in zip(charges, ranked, scorer.priors(best), strict=True):
        if not charge.is_plain:
            charge.evidence["remedy_lift"] = max(-8, min(remedies[0].fit - prior, 12))
    return ranked


def _log_sum(values: Sequence[float]) -> float:
    return log(sum(map(exp, values)) + 1e-30)
