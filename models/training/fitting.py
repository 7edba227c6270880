"""Fits the judge's classifiers, and checks them on repositories that each fit left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from models.training.dossiers import Dossier
from namelint.evidence.subject import CLARITY, Evidence
from namelint.judge.classifier import Classifier, tabulate
from namelint.paths.words import letters_of

_CLOSER_EVIDENCE = ("_mass", "best_")
# What one planted fault counts for against one real name. Real faults are far rarer than the
# planted ones; each weight is set so that confidence matches the labelled findings.
PLANTED_WEIGHTS = {
    "spelling": 0.1,
    "opposite": 0.01,
    "number": 0.005,
    "verb": 0.1,
    "boolean": 0.1,
    "consistency": 0.01,
}
_FOLDS = 5
_MIN_SUPPORT = 20


@dataclass(frozen=True)
class Examples:
    evidence: list[Evidence]
    truths: np.ndarray
    weights: np.ndarray
    repositories: list[str]
    # Whether there are real labels enough for a hidden layer.
    is_rich: bool

    @classmethod
    def of(
        cls, rows: Sequence[tuple[Dossier, Evidence, float, float]], is_rich: bool
    ) -> "Examples":
        dossiers, evidence, truths, weights = zip(*rows, strict=True)
        names = [dossier.repository.name for dossier in dossiers]
        return cls(list(evidence), np.array(truths), np.array(weights), names, is_rich)

    def subset(self, mask: np.ndarray) -> "Examples":
        chosen = np.flatnonzero(mask)
        evidence, names = (
            [self.evidence[at] for at in chosen],
            [self.repositories[at] for at in chosen],
        )
        return Examples(evidence, self.truths[mask], self.weights[mask], names, self.is_rich)


def make_examples(dossiers: Sequence[Dossier]) -> dict[str, Examples]:
    dossiers = [it for it in dossiers if not it.label or it.label.verdict != "bundled"]
    clarity = [(it, it.evidence, _is_poor(it), 1.0) for it in dossiers if it.classifier == CLARITY]
    screen = [(it, _first_look(evidence), truth, 1.0) for it, evidence, truth, _ in clarity]
    examples = {
        CLARITY: Examples.of(clarity, is_rich=True),
        "screen": Examples.of(screen, is_rich=True),
        "better": Examples.of(
            [row for it in dossiers for row in _suggestion_rows(it)], is_rich=True
        ),
    }
    for classifier, weight in PLANTED_WEIGHTS.items():
        rows = [
            (it, it.evidence, it.is_planted or _is_poor(it), weight if it.is_planted else 1.0)
            for it in dossiers
            if it.classifier == classifier
        ]
        examples[classifier] = Examples.of(rows, is_rich=False)
    return examples


def _is_poor(dossier: Dossier) -> bool:
    """Tell whether the labeller found fault, and of the kind that was charged."""
    label = dossier.label
    if label is None or not label.is_poor:
        return False
    reasons = {CLARITY: label.reason, "spelling": "misspelt", "consistency": label.reason}
    return label.reason == reasons.get(dossier.classifier, "misleading")


def _first_look(evidence: Evidence) -> Evidence:
    return {
        key: value
        for key, value in evidence.items()
        if not any(mark in key for mark in _CLOSER_EVIDENCE)
    }


def _suggestion_rows(dossier: Dossier) -> Iterator[tuple[Dossier, Evidence, float, float]]:
    """Ratings are the truth. The labeller's own names add right answers, and weakly wrong ones."""
    if dossier.label is None:
        return
    accepted = {letters_of(name) for name in dossier.label.better.split(",")}
    ratings = dossier.label.rated()
    for name, evidence in dossier.alternatives.items():
        if name in ratings:
            yield dossier, evidence, ratings[name] == "better", 1.0
        elif letters_of(name) in accepted:
            yield dossier, evidence, True, 0.5
        else:
            yield dossier, evidence, False, 0.08


def fit(examples: Examples) -> Classifier:
    """Fit several small networks side by side; their mean is one wider network."""
    counts = Counter(feature for evidence in examples.evidence for feature in evidence)
    features = [
        it for it, count in counts.items() if count >= min(_MIN_SUPPORT, len(examples.truths))
    ]
    table = tabulate(examples.evidence, features)
    mean, spread = table.mean(0), np.maximum(table.std(0), 0.25)
    inputs = torch.tensor((table - mean) / spread, dtype=torch.float32)
    truths, weights = (
        torch.tensor(it, dtype=torch.float32) for it in (examples.truths, examples.weights)
    )
    linear, hidden, output = (_fit_network if examples.is_rich else _fit_logistic)(
        inputs, truths, weights
    )

    def unscale(matrix: torch.Tensor) -> np.ndarray:
        slopes = matrix.detach().numpy()[:-1] / spread[:, None]
        return np.vstack([slopes, matrix.detach().numpy()[-1] - mean @ slopes])

    return Classifier(features, unscale(linear)[:, 0], unscale(hidden), output.detach().numpy())


def _fit_logistic(
    inputs: torch.Tensor, truths: torch.Tensor, weights: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    """Newton's method, with a penalty that leaves the intercept nearly free."""
    inputs = functional.pad(inputs, (0, 1), value=1.0).double()
    penalty = torch.tensor([*[0.5] * (inputs.shape[1] - 1), 0.01]).double()
    slopes = torch.zeros_like(penalty)
    for _ in range(40):
        chances = (inputs @ slopes).sigmoid()
        gradient = inputs.T @ (weights * (chances - truths)) + penalty * slopes
        curvature = (inputs.T * (weights * chances * (1 - chances))) @ inputs + penalty.diag()
        slopes -= torch.linalg.solve(curvature, gradient).clamp(-1, 1)
    return slopes[:, None], torch.zeros(len(slopes), 0), torch.zeros(0)


def _fit_network(
    inputs: torch.Tensor,
    truths: torch.Tensor,
    weights: torch.Tensor,
    members: int = 8,
    width: int = 24,
    steps: int = 500,
    decay: float = 1e-3,
    dropout: float = 0.1,
) -> tuple[torch.Tensor, ...]:
    torch.manual_seed(0)
    size = inputs.shape[1] + 1
    linear = torch.zeros(size, members, requires_grad=True)
    hidden = (torch.randn(size, members * width) * size**-0.5).requires_grad_()
    output = torch.zeros(members, width, requires_grad=True)
    optimiser = torch.optim.Adam([linear, hidden, output])
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / steps)
        rows = torch.multinomial(weights, 512, replacement=True)
        batch = functional.pad(functional.dropout(inputs[rows], dropout), (0, 1), value=1.0)
        logits = batch @ linear + ((batch @ hidden).relu().view(-1, members, width) * output).sum(2)
        loss = functional.binary_cross_entropy_with_logits(
            logits, truths[rows, None].expand_as(logits)
        )
        penalty = hidden[:-1].square().sum() + output.square().sum() + linear[:-1].square().sum()
        optimiser.zero_grad()
        torch.autograd.backward(loss + decay * penalty / members)
        optimiser.step()
    return linear.mean(1, keepdim=True), hidden, output.flatten() / members


def held_out_chances(examples: Examples) -> np.ndarray:
    """Return each example's confidence from a fit that saw nothing of its repository."""
    numbers = {name: index for index, name in enumerate(sorted(set(examples.repositories)))}
    folds = np.array([numbers[name] % _FOLDS for name in examples.repositories])
    chances = np.zeros(len(folds))
    for fold in set(folds):
        classifier = fit(examples.subset(folds != fold))
        chances[folds == fold] = classifier(examples.subset(folds == fold).evidence)
    return chances
