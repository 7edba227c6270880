"""A small calibrated classifier over named evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from namelint.evidence.subject import Evidence


@dataclass(frozen=True)
class Classifier:
    """Logistic regression, plus a hidden layer where there are labels enough for one."""

    features: Sequence[str]
    linear: np.ndarray
    hidden: np.ndarray
    output: np.ndarray

    def logits(self, cases: Sequence[Evidence]) -> np.ndarray:
        inputs = np.column_stack([tabulate(cases, self.features), np.ones(len(cases))])
        return np.asarray(inputs @ self.linear + np.maximum(inputs @ self.hidden, 0) @ self.output)

    def __call__(self, cases: Sequence[Evidence]) -> list[float]:
        return list((1 / (1 + np.exp(-self.logits(cases).clip(-30, 30)))).tolist())


def tabulate(cases: Sequence[Evidence], features: Sequence[str]) -> np.ndarray:
    rows = [[case.get(feature, 0) for feature in features] for case in cases]
    return np.array(rows, np.float64).reshape(-1, len(features))


def save_classifiers(classifiers: dict[str, Classifier], file: Path) -> None:
    arrays = {
        f"{name}.{part}": np.array(value) if part == "features" else value.astype(np.float32)
        for name, classifier in classifiers.items()
        for part, value in vars(classifier).items()
    }
    np.savez_compressed(file, allow_pickle=False, **arrays)


def load_classifiers(content: bytes) -> dict[str, Classifier]:
    with np.load(BytesIO(content)) as arrays:
        return {
            name: Classifier(
                arrays[f"{name}.features"].tolist(),
                *(arrays[f"{name}.{part}"] for part in ("linear", "hidden", "output")),
            )
            for name in {key.partition(".")[0] for key in arrays}
        }
