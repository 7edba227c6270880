"""Does the surprise at a name's uses add anything to the judge's confidence?"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import process_time
from zlib import crc32

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from models.training.completion.surprise import surprise_evidence
from models.training.corpus import Corpus
from models.training.pages import markdown_table
from models.training.sampling import Project
from models.training.sheets import Label
from namelint.completion.model import TokenModel
from namelint.errors import NamelintError
from namelint.judge.classifier import tabulate
from namelint.reviewer import Policy, Request, Reviewer
from namelint.rules import RULES

_MAX_FILE_BYTES = 30_000
# Every name of one file in this many is also timed.
_TIMED_EVERY = 8
_FOLDS, _RESAMPLES = 5, 2000
# Findings round their confidence to hundredths.
_LEAST_CONFIDENCE = 0.004


@dataclass(frozen=True)
class Case:
    label: Label
    confidence: float
    surprise: dict[str, float]


class Study:
    def __init__(self, models: Path) -> None:
        self.reviewer = Reviewer(models, threads=1)
        self._model = TokenModel(models, threads=1)
        self.seconds: dict[str, float] = defaultdict(float)
        self.timed_names = 0

    def gather(self, corpus: Corpus, labels: Sequence[Label], files: int) -> Iterator[Case]:
        """Yield the real, labelled names in this many files of each repository."""
        by_file: dict[str, dict[str, list[Label]]] = defaultdict(lambda: defaultdict(list))
        for label in labels:
            if label.replaces == "-" and label.verdict != "bundled":
                by_file[label.repo][label.path].append(label)
        for repository in (it for it in corpus.repositories() if it.name in by_file):
            print(repository.name, file=sys.stderr)
            project, own = Project.load(corpus, repository), by_file[repository.name]
            paths = [it for it in own if 0 < len(project.files.get(it, b"")) <= _MAX_FILE_BYTES]
            for index, path in enumerate(sorted(paths, key=lambda it: crc32(it.encode()))[:files]):
                yield from self._cases(project, path, own[path])
                if index % _TIMED_EVERY == 0:
                    self._time(project, path)

    def _cases(self, project: Project, path: str, labels: list[Label]) -> Iterator[Case]:
        source = project.parse(path)
        by_place = {(label.line, label.name): label for label in labels}
        places = {(source.line_at(it.leaf.start), it.name): it for it in source.symbols}
        symbols = {place: symbol for place, symbol in places.items() if place in by_place}
        request = Request(source, list(symbols.values()), project.neighbours(path))
        findings = self.reviewer.review(request, Policy(frozenset(RULES), min_confidence=0))
        confidences = {(finding.line, finding.name): finding.confidence for finding in findings}
        surprises = surprise_evidence(self._model, source, request.symbols)
        for place, surprise in zip(symbols, surprises, strict=True):
            yield Case(by_place[place], confidences.get(place, 0), surprise)

    def _time(self, project: Project, path: str) -> None:
        policy = Policy(frozenset(RULES))
        with self._clock("judge"):
            source = project.parse(path)
            self.reviewer.review(Request(source, source.symbols, project.neighbours(path)), policy)
        with self._clock("surprise"):
            surprise_evidence(self._model, source, source.symbols)
        self.timed_names += len(source.symbols)

    @contextmanager
    def _clock(self, part: str) -> Iterator[None]:
        start = process_time()
        yield
        self.seconds[part] += process_time() - start


def ablate(corpus: Corpus, models: Path, labels: Sequence[Label], files: int) -> list[str]:
    """Return the table of what each set of evidence achieves, and that of its cost."""
    study = Study(models)
    cases = list(study.gather(corpus, labels, files))
    costs = [
        (part, f"{study.timed_names:,}", f"{1000 * seconds / study.timed_names:.2f}")
        for part, seconds in study.seconds.items()
    ]
    return [
        _quality_table(cases, study.reviewer.judge.thresholds.show),
        markdown_table(("work", "names timed", "processor ms a name"), costs),
    ]


def _quality_table(cases: Sequence[Case], threshold: float) -> str:
    is_poor = np.array([case.label.is_poor for case in cases])
    repositories = np.array([case.label.repo for case in cases])
    if len(set(repositories[is_poor])) < 2 or len(set(repositories[~is_poor])) < 2:
        raise NamelintError("the ablation needs poor and sound names in two repositories or more")
    confidences = np.array([case.confidence for case in cases])
    bounded = confidences.clip(_LEAST_CONFIDENCE, 1 - _LEAST_CONFIDENCE)
    judge = np.c_[np.log(bounded / (1 - bounded)), confidences == 0]
    features = sorted({feature for case in cases for feature in case.surprise})
    surprise = tabulate([case.surprise for case in cases], features)
    learners = {
        "regression": make_pipeline(StandardScaler(), LogisticRegression()),
        "trees": HistGradientBoostingClassifier(learning_rate=0.05, max_depth=3),
    }
    inputs = {"judge": judge, "judge and surprise": np.c_[judge, surprise], "surprise": surprise}
    folds = GroupKFold(min(_FOLDS, len(set(repositories))))
    shown = max(int((confidences >= threshold).sum()), 1)
    rows = []
    for method, learner in learners.items():
        scores = {
            name: cross_val_predict(
                learner, table, is_poor, groups=repositories, cv=folds, method="decision_function"
            )
            for name, table in inputs.items()
        }
        baseline = _resampled_areas(is_poor, scores["judge"], repositories)
        for name, own in scores.items():
            found = int(is_poor[np.argsort(-own, kind="stable")[:shown]].sum())
            gains = _resampled_areas(is_poor, own, repositories) - baseline
            low, high = np.percentile(gains, [2.5, 97.5])
            rows.append(
                (
                    f"{name}, {method}",
                    f"{roc_auc_score(is_poor, own):.3f}",
                    "-" if name == "judge" else f"{low:+.3f} to {high:+.3f}",
                    f"{found / shown:.1%} ({found:,}/{shown:,})",
                    f"{found / is_poor.sum():.1%} ({found:,}/{is_poor.sum():,})",
                )
            )
    print(f"{len(cases):,} names in {len(set(repositories))} repositories", file=sys.stderr)
    return markdown_table(("evidence", "AUC", "gain in AUC", "precision", "recall"), rows)


def _resampled_areas(
    is_poor: np.ndarray, scores: np.ndarray, repositories: np.ndarray
) -> np.ndarray:
    """Return the AUC in each of a fixed series of draws of whole repositories."""
    groups = [repositories == name for name in np.unique(repositories)]
    poor, sound = ([scores[group & side] for group in groups] for side in (is_poor, ~is_poor))
    wins = np.array([[np.sign(own[:, None] - other).sum() for other in sound] for own in poor])
    pairs = np.outer([*map(len, poor)], [*map(len, sound)])
    shares = np.full(len(groups), 1 / len(groups))
    draws = np.random.default_rng(0).multinomial(len(groups), shares, _RESAMPLES)
    lead, total = (((draws @ counts) * draws).sum(1) for counts in (wins, pairs))
    areas: np.ndarray = (1 + lead / total.clip(1)) / 2
    return areas
