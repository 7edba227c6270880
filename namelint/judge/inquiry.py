"""Brings the rules' charges and gathers their evidence, for linting and for fitting alike."""

from collections.abc import Collection, Iterator, Sequence

from namelint.evidence.alternatives import Alternative
from namelint.evidence.clarity import first_look, second_look
from namelint.evidence.contrast import add_contrast
from namelint.evidence.scoring import Scorer
from namelint.evidence.setting import Setting
from namelint.evidence.subject import CLARITY, Charge, Subject
from namelint.languages.scopes import Symbol
from namelint.predict.predictor import Predictor
from namelint.rules import RULES

# A charge, with the names that might replace the accused one.
Case = tuple[Charge, list[Alternative]]


class Inquiry:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._scorer = Scorer(predictor)

    def subjects(self, setting: Setting, symbols: Sequence[Symbol]) -> Iterator[list[Subject]]:
        """Yield the names that their author chose, in the groups that the other methods take."""
        chosen = [symbol for symbol in symbols if not symbol.imposed and _is_latin(symbol.name)]
        for reading in self._predictor.read(setting.source, chosen, unproven=setting.new_symbols):
            rows = enumerate(reading.symbols)
            subjects = [Subject(setting, reading, row, symbol.name) for row, symbol in rows]
            yield [subject for subject in subjects if subject.words]

    def open_cases(self, subjects: Sequence[Subject], rules: Collection[str]) -> list[Case]:
        charges = [
            charge
            for subject in subjects
            for rule in RULES.values()
            if rule.id in rules
            for charge in rule.accuse(subject)
        ]
        specific = [charge for charge in charges if charge.classifier != CLARITY]
        accused = [*dict.fromkeys(charge.subject for charge in specific)]
        # A reading keeps its answers, so one call of the model serves both steps below.
        rivals = [(it.subject, words) for it in specific for words in (*it.remedies, *it.synonyms)]
        self._scorer.fits([*((subject, subject.words) for subject in accused), *rivals])
        self._scorer.score_present_names(accused)
        cases = list(zip(specific, add_contrast(specific, self._scorer), strict=True))
        for charge in charges:
            if charge.classifier == CLARITY:
                charge.evidence = first_look(charge.subject)
                cases.append((charge, []))
        return cases

    def look_closer(self, charges: Sequence[Charge]) -> None:
        """Ask the predictor, which costs too much to do for every charge of unclarity."""
        if not (subjects := [charge.subject for charge in charges]):
            return
        self._scorer.score_present_names(subjects)
        guesses = subjects[0].reading.without_memory.first_words([it.row for it in subjects])
        fits = self._scorer.bare_fits([(subject, subject.words) for subject in subjects])
        for charge, own, fit in zip(charges, guesses, fits, strict=True):
            charge.subject.bare_fit = fit
            charge.evidence |= second_look(charge.subject, own)

    def better_names(self, charges: Sequence[Charge]) -> dict[Charge, list[Alternative]]:
        """Search for other names, for charges that have had a closer look."""
        found = self._scorer.alternatives([charge.subject for charge in charges])
        return dict(zip(charges, found, strict=True))


def _is_latin(name: str) -> bool:
    """Other scripts and accents mean another language, or a formula's own symbols."""
    return name.isascii() and any(map(str.isalpha, name))
