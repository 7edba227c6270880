"""Weighs charges: would a reviewer welcome this finding, and is the suggestion better?"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path

from namelint.evidence.alternatives import Alternative
from namelint.evidence.comparison import compare
from namelint.evidence.lexicon import Lexicon
from namelint.evidence.subject import CLARITY, Charge
from namelint.judge.classifier import load_classifiers
from namelint.judge.inquiry import Case, Inquiry
from namelint.predict.manifest import ModelFolder
from namelint.records import Level, Suggestion

# Raise this with any change to the evidence.
EVIDENCE_VERSION = 2
_MAX_SUGGESTIONS = 3


@dataclass(frozen=True)
class Thresholds:
    # Of confidence: to be shown, to be shown with no suggestion, and to be an error.
    show: float = 0.65
    show_bare: float = 0.7
    error: float = 0.9
    # The chance of being better that a suggestion needs.
    suggest: float = 0.55
    # The share of the wanted confidence that earns a closer look.
    screen: float = 0.6


@dataclass(frozen=True)
class Verdict:
    charge: Charge
    confidence: float
    # Best first, each with its chance of being better.
    suggestions: list[Suggestion]


class Judge:
    def __init__(self, folder: Path, predictor_version: str) -> None:
        model = ModelFolder(folder)
        model.require("evidence version", model.manifest.get("evidence"), EVIDENCE_VERSION)
        model.require("predictor", model.manifest.get("predictor"), predictor_version)
        self.lexicon = Lexicon.load(model.read("lexicon.npz"))
        self.thresholds = Thresholds()
        self._classifiers = load_classifiers(model.read("classifiers.npz"))

    def weigh(self, cases: Sequence[Case], inquiry: Inquiry, floor: float) -> list[Verdict]:
        """Return the verdicts whose confidence is at least `floor`."""
        unclear = [charge for charge, _ in cases if charge.classifier == CLARITY]
        cutoff = self.thresholds.screen * min(floor, self.thresholds.show)
        suspects = list(self._upheld(unclear, "screen", cutoff))
        inquiry.look_closer(suspects)
        upheld = self._upheld(suspects, CLARITY, floor)
        verdicts = [
            Verdict(charge, upheld[charge], self._rank(others, upheld[charge]))
            for charge, others in inquiry.better_names(list(upheld)).items()
        ]
        remedies = {charge: others for charge, others in cases if charge.classifier != CLARITY}
        # One call for each classifier: a call costs as much as many cases.
        for name in dict.fromkeys(charge.classifier for charge in remedies):
            own = [charge for charge in remedies if charge.classifier == name]
            verdicts += [
                Verdict(charge, confidence, _remedies(charge, remedies[charge], confidence))
                for charge, confidence in self._upheld(own, name, floor).items()
            ]
        return verdicts

    def worth_showing(self, verdict: Verdict) -> list[Suggestion]:
        cutoff = self.thresholds.suggest
        likely = [other for other in verdict.suggestions if other.probability >= cutoff]
        return likely[:_MAX_SUGGESTIONS]

    def level(self, verdict: Verdict) -> Level:
        # On real code, only slips reach the precision that may stop a commit.
        is_sure = verdict.charge.rule == "misspelt" and verdict.confidence >= self.thresholds.error
        return "error" if is_sure else "warning"

    def _upheld(
        self, charges: Sequence[Charge], classifier: str, floor: float
    ) -> dict[Charge, float]:
        chances = self._classifiers[classifier]([charge.evidence for charge in charges])
        return {it: chance for it, chance in zip(charges, chances, strict=True) if chance >= floor}

    def _rank(self, others: Sequence[Alternative], confidence: float) -> list[Suggestion]:
        evidence = [{**compare(other, others), "confidence": confidence} for other in others]
        chances = self._classifiers["better"](evidence)
        ranked = sorted(zip(chances, others, strict=True), key=lambda entry: -entry[0])
        return [Suggestion(other.name, round(chance, 2)) for chance, other in ranked]


def _remedies(charge: Charge, others: Sequence[Alternative], confidence: float) -> list[Suggestion]:
    """Offer the legal remedies, each by how nearly it fits as well as the best one."""
    gaps = [other.fit - others[0].fit for other in others]
    # At most one of the rival verbs is true, so they share the confidence out.
    softening, total = (1, sum(map(exp, gaps))) if charge.classifier == "verb" else (4, 1)
    return [
        Suggestion(other.name, round(confidence * exp(gap / softening) / total, 2))
        for other, gap in zip(others, gaps, strict=True)
        if other.subject.is_free(other.words)
    ]
