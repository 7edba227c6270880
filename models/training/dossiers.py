"""Gathers the evidence that the judge is fitted on: on labelled, planted and ordinary names."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zlib import crc32

from models.training.corpus import Corpus, Repository
from models.training.planting import plant_faults
from models.training.respelling import respell
from models.training.sampling import Project
from models.training.sheets import Label
from namelint.evidence.comparison import compare
from namelint.evidence.lexicon import Lexicon
from namelint.evidence.setting import Setting
from namelint.evidence.subject import CLARITY, Evidence, Subject
from namelint.judge.inquiry import Inquiry
from namelint.languages.source import SourceFile, collect_rarely
from namelint.predict.predictor import Predictor
from namelint.rules import RULES

FITTING_SPLITS = ("tune", "tidy", "rough")
_ORDINARY_NAMES = 300
_RARE_RULES = ("misspelt", "misleading", "inconsistent")
# This share of the files is read as if a commit had just added it.
_NEW_FILE_SHARE = 0.35

# Labels by line and name.
Places = dict[tuple[int, str], Label]


@dataclass(frozen=True)
class Dossier:
    repository: Repository
    classifier: str
    name: str
    evidence: Evidence
    label: Label | None = None
    is_planted: bool = False
    # The evidence on each other name that was considered.
    alternatives: dict[str, Evidence] = field(default_factory=dict)
    # The part of the evidence that every doubtful name gets.
    first_look: Evidence = field(default_factory=dict)
    # The rule's first way to put it right.
    remedy: str = ""


def gather_dossiers(corpus: Corpus, models: Path, labels: Sequence[Label]) -> list[Dossier]:
    repositories = corpus.repositories(*FITTING_SPLITS)
    own_labels = [[label for label in labels if label.repo == it.name] for it in repositories]
    dossiers = []
    with ProcessPoolExecutor(initializer=collect_rarely) as pool:
        results = pool.map(partial(_gather, corpus, models), repositories, own_labels)
        for repository, own in zip(repositories, results, strict=True):
            print(f"{repository.name}: {len(own)} charges", file=sys.stderr)
            dossiers += own
    return dossiers


def _gather(
    corpus: Corpus, models: Path, repository: Repository, labels: list[Label]
) -> list[Dossier]:
    project = Project.load(corpus, repository)
    predictor = Predictor(models / "predictor", threads=1)
    lexicon = Lexicon.load((models / "judge" / "lexicon.npz").read_bytes())
    real: dict[str, Places] = defaultdict(dict)
    planted: dict[str, Places] = defaultdict(dict)
    for label in labels:
        if label.path in project.files and label.verdict != "bundled":
            (real if label.replaces == "-" else planted)[label.path][label.line, label.name] = label
    gatherer = _Gatherer(project, predictor, lexicon)
    dossiers: list[Dossier] = []
    for source in project.sample(_ORDINARY_NAMES):
        dossiers += gatherer.study(source, real.pop(source.path, {}), whole=True)
    for path, own in real.items():
        dossiers += gatherer.study(project.parse(path), own, whole=False)
    for path, own in planted.items():
        source = project.parse(path)
        names = {(label.line, label.replaces): label.name for label in own.values()}
        places = {it: (source.line_at(it.leaf.start), it.name) for it in source.symbols}
        spoilt = respell(source, {it: names[at] for it, at in places.items() if at in names})
        dossiers += gatherer.study(spoilt, own, whole=False)
    return dossiers


class _Gatherer:
    def __init__(self, project: Project, predictor: Predictor, lexicon: Lexicon) -> None:
        self._project = project
        self._inquiry = Inquiry(predictor)
        self._lexicon = lexicon
        self._generator = random.Random(0)
        self._strangers = [
            word for word in predictor.vocabulary.words[:2500] if lexicon.is_english(word)
        ]

    def study(self, source: SourceFile, labels: Places, whole: bool) -> Iterator[Dossier]:
        """Study a file's labelled names, or all of them along with planted faults."""
        is_new = crc32(source.path.encode()) % 100 < 100 * _NEW_FILE_SHARE
        neighbours = self._project.neighbours(source.path)
        setting = Setting(source, neighbours, source.symbols if is_new else (), self._lexicon)
        label_of = {
            it: labels.get((source.line_at(it.leaf.start), it.name)) for it in source.symbols
        }
        dossier = partial(Dossier, self._project.repository)
        symbols = [symbol for symbol in source.symbols if whole or label_of[symbol]]
        for subjects in self._inquiry.subjects(setting, symbols):
            labelled = [subject for subject in subjects if label_of[subject.symbol]]
            ordinary = [subject for subject in subjects if not label_of[subject.symbol]]
            cases = self._inquiry.open_cases(labelled, RULES)
            cases += self._inquiry.open_cases(ordinary, _RARE_RULES)
            charges = [charge for charge, _ in cases]
            first_looks = {it: dict(it.evidence) for it in charges if it.classifier == CLARITY}
            self._inquiry.look_closer(list(first_looks))
            ranked = [it for it in first_looks if _bears_on_ranking(label_of[it.subject.symbol])]
            found = self._inquiry.better_names(ranked)
            for charge in charges:
                label, others = label_of[charge.subject.symbol], found.get(charge, [])
                compared = {other.name: compare(other, others) for other in others}
                facts = charge.classifier, charge.subject.name, charge.evidence, label
                remedy = charge.subject.spell(charge.remedies[0]) if charge.remedies else ""
                yield dossier(*facts, False, compared, first_looks.get(charge, {}), remedy)
            if whole:
                yield from self._plant(subjects)

    def _plant(self, subjects: Sequence[Subject]) -> Iterator[Dossier]:
        planted = {
            fault: classifier
            for subject in subjects
            for classifier, fault in plant_faults(subject, self._strangers, self._generator)
        }
        for charge, _ in self._inquiry.open_cases(list(planted), _RARE_RULES):
            fault = charge.subject
            if charge.classifier in planted[fault]:
                repository = self._project.repository
                yield Dossier(
                    repository, charge.classifier, fault.name, charge.evidence, None, True
                )


def _bears_on_ranking(label: Label | None) -> bool:
    return label is not None and (label.is_poor or bool(label.rated()))
