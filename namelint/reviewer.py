"""From parsed files to findings and predictions. Importing this loads the model runtime."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from namelint.evidence.setting import Setting
from namelint.evidence.subject import Charge, Words
from namelint.judge.inquiry import Inquiry
from namelint.judge.judge import Judge, Verdict
from namelint.judge.notes import describe_evidence
from namelint.languages.scopes import Symbol
from namelint.languages.source import SourceFile
from namelint.paths.words import singular_of, split_words
from namelint.predict.manifest import models_folder
from namelint.predict.predictor import Predictor
from namelint.predict.sessions import Device
from namelint.predict.suggesting import suggest_names
from namelint.records import Finding, Prediction, Suggestion
from namelint.rules import RULES


@dataclass(frozen=True)
class Request:
    source: SourceFile
    # The names to judge.
    symbols: Sequence[Symbol]
    # The contents of the nearest other files of the same language.
    neighbours: Sequence[bytes]
    # Names that the change under review adds. They do not vouch for themselves or each other.
    new_symbols: Sequence[Symbol] = ()


@dataclass(frozen=True)
class Policy:
    rules: frozenset[str]
    # Accepted words and whole names, as the user wrote them.
    vocabulary: frozenset[str] = frozenset()
    # None stands for the judge's own threshold.
    min_confidence: float | None = None


class Reviewer:
    def __init__(
        self, models: Path | None = None, threads: int | None = None, device: Device | None = None
    ) -> None:
        self._models = models or models_folder()
        self._predictor = Predictor(self._models / "predictor", threads, device)
        self._inquiry = Inquiry(self._predictor)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self._models / "judge", self._predictor.model.version)

    def review(self, request: Request, policy: Policy) -> list[Finding]:
        thresholds = self.judge.thresholds
        floor = thresholds.show if policy.min_confidence is None else policy.min_confidence
        # Whoever lowers the floor wants to see more, with a suggestion or without.
        bare_floor = floor if floor < thresholds.show else thresholds.show_bare
        findings = []
        for verdict in self.verdicts(request, policy, floor):
            suggestions = self.judge.worth_showing(verdict)
            if suggestions or verdict.confidence >= bare_floor:
                findings.append(self._finding(verdict, suggestions))
        return findings

    def verdicts(self, request: Request, policy: Policy, floor: float) -> Iterator[Verdict]:
        """Yield at most one verdict for each name, with all the suggestions that were weighed."""
        setting = Setting(
            request.source, request.neighbours, request.new_symbols, self.judge.lexicon
        )
        accepted = {split_words(entry) for entry in policy.vocabulary}
        for subjects in self._inquiry.subjects(setting, request.symbols):
            cases = self._inquiry.open_cases(subjects, RULES)
            cases = [case for case in cases if not _is_accepted(case[0], accepted)]
            verdicts = sorted(self.judge.weigh(cases, self._inquiry, floor), key=self._precedence)
            strongest = {verdict.charge.subject: verdict for verdict in verdicts}
            # Ignoring a rule must not bring the same name back under another.
            yield from (it for it in strongest.values() if it.charge.rule in policy.rules)

    def suggest(self, source: SourceFile, symbols: Sequence[Symbol], top: int) -> list[Prediction]:
        named = suggest_names(source, self._predictor.read(source, symbols), top)
        return [
            Prediction(source.path, *source.position(it.leaf), it.name, it.kind, tuple(suggestions))
            for it, suggestions in named
        ]

    def _precedence(self, verdict: Verdict) -> tuple[bool, float]:
        """A slip or a falsehood says more than "unclear", if it is sure enough to be shown."""
        is_specific = verdict.charge.rule in ("misspelt", "misleading")
        return is_specific and verdict.confidence >= self.judge.thresholds.show, verdict.confidence

    def _finding(self, verdict: Verdict, suggestions: Sequence[Suggestion]) -> Finding:
        charge = verdict.charge
        source, symbol = charge.subject.setting.source, charge.subject.symbol
        line, column = source.position(symbol.leaf)
        return Finding(
            path=source.path,
            line=line,
            column=column,
            name=symbol.name,
            kind=symbol.kind,
            rule=charge.rule,
            level=self.judge.level(verdict),
            confidence=round(verdict.confidence, 2),
            message=charge.message,
            suggestions=tuple(suggestions),
            evidence=tuple(describe_evidence(charge, suggestions)),
            source_line=source.lines[line - 1],
        )


def _is_accepted(charge: Charge, accepted: set[Words]) -> bool:
    is_whole_name = split_words(charge.subject.name) in accepted
    return is_whole_name or all(
        (word,) in accepted or (singular_of(word),) in accepted for word in charge.words
    )
