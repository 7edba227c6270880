"""Trains word2vec: skip-gram with negative sampling, over pairs of a name and a context."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from models.training.paper.examples import Examples
from models.training.paper.packing import Packed, quantise
from namelint.errors import NamelintError
from namelint.learners.factors import Indices
from namelint.learners.keys import distinct, look_up
from namelint.learners.word2vec import context_keys

# The sum is divided by the count, which changes no ranking, before it becomes probabilities.
_PROGRAM = """
word2vec (int64[C] rows, float[N, C] members, int64[Q] names)
      => (float[N, V] probabilities, float[Q, V] cosines) {
    context_bytes = Gather(contexts, rows)
    context_vectors = Cast<to = 1>(context_bytes)
    shares = LpNormalization<p = 1, axis = 1>(members)
    means = MatMul(shares, context_vectors)
    name_vectors = Cast<to = 1>(labels)
    products = Gemm<transB = 1>(means, name_vectors)
    scores = Mul(products, scale)
    probabilities = Softmax(scores)
    directions = LpNormalization<p = 2, axis = 1>(name_vectors)
    asked = Gather(directions, names)
    columns = Transpose(directions)
    cosines = MatMul(asked, columns)
}
"""
_BATCH_PAIRS, _SHARED_NEGATIVES = 8192, 64
_CALIBRATION_NAMES = 2000
_MIN_STEPS = 10


@dataclass(frozen=True)
class Word2VecRecipe:
    abstractions: tuple[str, ...] = ("whole", "first-top-last", "no-paths")
    labels: int = 2_000
    contexts: int = 22_000
    width: int = 48
    min_repositories: int = 2
    negatives: float = 2
    # Negative names are drawn by their frequency to this power.
    noise_power: float = 0.45
    # A context is drawn by its frequency to this power, as word2vec subsamples common words.
    context_power: float = 0.35
    pairs_per_name: int = 60
    pace: float = 0.4


def train_word2vec(examples: Examples, recipe: Word2VecRecipe) -> Packed:
    labels = examples.common_labels(recipe.labels, recipe.min_repositories)
    ids = {label: number for number, label in enumerate(labels)}
    truths = np.array([ids.get(label, -1) for label in examples.labels], int)
    nodes, keys = context_keys(examples.factors, recipe.abstractions)
    nodes, keys = nodes[truths[nodes] >= 0], keys[truths[nodes] >= 0]
    sightings = distinct(keys.astype(np.int64) << 16 | examples.repositories[nodes])
    seen, support = np.unique(sightings >> 16, return_counts=True)
    widest = np.argsort(-support, kind="stable")[: recipe.contexts]
    known = np.sort(seen[widest[support[widest] >= recipe.min_repositories]]).astype(np.uint32)
    if not len(known):
        raise NamelintError(f"no name is used in {recipe.min_repositories} train repositories")
    nodes, rows = look_up(known, nodes, keys)
    steps = recipe.pairs_per_name * len(truths) // _BATCH_PAIRS + _MIN_STEPS
    names, contexts = _fit(truths[nodes], rows, len(labels), len(known), steps, recipe)
    (name_bytes, name_step), (context_bytes, context_step) = quantise(names), quantise(contexts)
    scale = name_step * context_step * _sharpness(names, contexts, nodes, rows, truths)
    weights = {
        "labels": name_bytes,
        "contexts": context_bytes,
        "scale": np.array(scale, np.float32),
    }
    return Packed.of(_PROGRAM, weights, recipe.abstractions, labels, known)


def _fit(
    labels: Indices, rows: Indices, names: int, contexts: int, steps: int, recipe: Word2VecRecipe
) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    noise = np.bincount(labels, minlength=names) ** recipe.noise_power
    chances = np.bincount(rows)[rows] ** (recipe.context_power - 1.0)
    times = random.multinomial(steps * _BATCH_PAIRS, chances / chances.sum())
    drawn = random.permutation(np.repeat(np.arange(len(rows)), times)).reshape(steps, -1)
    name_vectors, context_vectors = vectors = [
        torch.tensor(random.normal(0, 0.1, (count, recipe.width)), dtype=torch.float32)
        for count in (names, contexts)
    ]
    optimiser = torch.optim.Adagrad(vectors, recipe.pace, initial_accumulator_value=1, fused=True)
    name_vectors.grad, context_vectors.grad = name_slopes, context_slopes = [
        torch.zeros_like(it) for it in vectors
    ]
    for pairs in drawn:
        positives = torch.from_numpy(labels[pairs]).long()
        negatives = torch.from_numpy(random.choice(names, _SHARED_NEGATIVES, p=noise / noise.sum()))
        places = torch.from_numpy(rows[pairs]).long()
        seen = context_vectors.index_select(0, places)
        right, wrong = name_vectors.index_select(0, positives), name_vectors[negatives]
        # The slopes of -log sigmoid(w.c) for a true pair, and -log sigmoid(-w.c) for a drawn one.
        pull = torch.sigmoid((seen * right).sum(1, keepdim=True)) - 1
        push = torch.sigmoid(seen @ wrong.T) * (recipe.negatives / _SHARED_NEGATIVES)
        name_slopes.zero_().index_add_(0, positives, pull * seen)
        name_slopes.index_add_(0, negatives, push.T @ seen)
        context_slopes.zero_().index_add_(0, places, pull * right + push @ wrong)
        optimiser.step()
    return name_vectors.numpy(), context_vectors.numpy()


def _sharpness(
    names: np.ndarray, contexts: np.ndarray, nodes: Indices, rows: Indices, truths: Indices
) -> float:
    """Return the factor on the scores that gives the true names the highest likelihood."""
    sample = distinct(nodes)
    sample = sample[:: len(sample) // _CALIBRATION_NAMES + 1]
    spans = zip(np.searchsorted(nodes, sample), np.searchsorted(nodes, sample + 1), strict=True)
    means = np.array([contexts[rows[start:end]].mean(0) for start, end in spans])
    scores, answers = torch.from_numpy(means @ names.T), torch.from_numpy(truths[sample])
    factors = np.geomspace(0.5, 16, 11).tolist()
    return float(min(factors, key=lambda it: functional.cross_entropy(it * scores, answers).item()))
