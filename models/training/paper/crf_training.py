"""Trains the CRF by pseudo-likelihood: each name against all others, given its neighbours."""

from dataclasses import dataclass

import numpy as np

from models.training.paper.examples import Examples
from models.training.paper.packing import Packed, quantise
from namelint.errors import NamelintError
from namelint.learners.crf import NOWHERE, SPECIAL_LABELS, UNLISTED
from namelint.learners.factors import KINDS, UNKNOWN, Indices
from namelint.learners.keys import (
    Hashes,
    distinct,
    hash_ends,
    hash_paths,
    look_up,
    pair_keys,
    spread,
    unary_keys,
)
from namelint.learners.labels import ECHO_COUNT, echoes

# A weight's target is an echo of the far end if it is below ECHO_COUNT, and else a label.
_PROGRAM = """
crf (int64[E] entries, int64[E] echo_starts, int64[E] slot_starts, int64[E] origins,
     int64[T] echoes, int64[S] slots, int64[1] size) => (float[R] scores) {
    short_targets = GatherElements(targets, entries)
    target = Cast<to = 7>(short_targets)
    is_echo = Less(target, echo_count)
    way = Min(target, last_echo)
    echo_place = Add(echo_starts, way)
    echoed = GatherElements(echoes, echo_place)
    listed = Sub(target, echo_count)
    label = Where(is_echo, echoed, listed)
    slot_place = Add(slot_starts, label)
    slot = GatherElements(slots, slot_place)
    cell = Add(origins, slot)
    bytes = GatherElements(weights, entries)
    steps = Cast<to = 1>(bytes)
    zeros = ConstantOfShape(size)
    sums = ScatterElements<reduction = "add">(zeros, cell, steps)
    scores = Mul(sums, step)
}
"""
_TARGET_BITS, _REPOSITORY_BITS = 16, 12
_BATCH_NAMES = 256


@dataclass(frozen=True)
class CrfRecipe:
    # Each path is read through all of these, so that a rare one is still known by its outline.
    abstractions: tuple[str, ...] = ("whole", "first-top-last", "no-paths")
    labels: int = 3_000
    # A name, and a name with a factor, count only if this many repositories have them.
    min_repositories: int = 2
    labels_per_key: int = 32
    weights: int = 270_000
    epochs: int = 1
    pace: float = 0.2
    # How often a name is trained without its unknown neighbours, as inference first meets it.
    alone: float = 0.5
    dropout: float = 0.2
    echoes: bool = True


def train_crf(examples: Examples, recipe: CrfRecipe) -> Packed:
    """Train all weights, prune to the budget, and train the remaining ones once more."""
    trainer = _Trainer(examples, recipe)
    for _ in range(recipe.epochs):
        trainer.run_epoch()
    trainer.prune()
    trainer.run_epoch()
    return trainer.packed()


class _Trainer:
    # The sorted keys, and where each one's weights start.
    _keys: Hashes
    _starts: Indices
    # For each weight: what it scores, and in how many repositories that was right.
    _targets: Indices
    _support: Indices

    def __init__(self, examples: Examples, recipe: CrfRecipe) -> None:
        self._recipe, self._kinds = recipe, examples.factors.kinds
        self._random = np.random.default_rng(0)
        common = examples.common_labels(recipe.labels, recipe.min_repositories)
        if not common:
            raise NamelintError(f"no name is used in {recipe.min_repositories} train repositories")
        self._labels = [*SPECIAL_LABELS, *common]
        ids = {label: number for number, label in enumerate(self._labels)}
        self._truths = np.array([ids.setdefault(it, len(ids)) for it in examples.labels])
        # The far ends: the known texts, and then the true name of each unknown.
        texts = [*examples.factors.texts, *ids]
        self._first_unknown_end = len(examples.factors.texts)
        self._echoes = np.array(
            [[ids.setdefault(it, len(ids)) for it in echoes(end)] for end in texts]
        )
        self._echoes *= recipe.echoes
        nodes, keys, ends = self._gather_terms(examples, texts)
        self._choose_weights(nodes, keys, ends, examples.repositories)
        kept, rows = look_up(self._keys, np.arange(len(keys), dtype=np.int32), keys)
        order = np.argsort(nodes[kept], kind="stable")
        self._rows, self._ends = rows[order], ends[kept[order]]
        self._term_starts = np.searchsorted(nodes[kept[order]], np.arange(len(self._truths) + 1))
        self._weights = np.zeros(len(self._targets), np.float32)
        self._squares = np.full_like(self._weights, 0.1)
        counts = np.full((len(KINDS), len(self._labels)), 0.02)
        np.add.at(counts, (self._kinds, self._listed(self._truths)), 1)
        # An echo that is not listed has no prior, so 0 must stand for a rare name.
        self._priors = np.log(1e4 * counts / counts.sum(1, keepdims=True)).astype(np.float32)
        self._prior_squares = np.ones_like(self._priors)

    def run_epoch(self) -> None:
        order = self._random.permutation(len(self._truths))
        for start in range(0, len(order), _BATCH_NAMES):
            self._step(order[start : start + _BATCH_NAMES])

    def prune(self) -> None:
        """Keep the weights that are large and that many repositories bear out."""
        merits = np.abs(self._weights) * self._support**0.5
        kept = np.sort(np.argsort(-merits, kind="stable")[: self._recipe.weights])
        self._starts = np.searchsorted(kept, self._starts)
        self._targets, self._weights = self._targets[kept], self._weights[kept]
        self._squares, self._support = self._squares[kept], self._support[kept]

    def packed(self) -> Packed:
        weights, step = quantise(self._weights * (1 - self._recipe.dropout))
        sizes = np.diff(self._starts)
        constants = {"echo_count": np.array(ECHO_COUNT), "last_echo": np.array(ECHO_COUNT - 1)}
        return Packed.of(
            _PROGRAM,
            {"targets": self._targets.astype(np.int16), "weights": weights, "step": step}
            | constants,
            self._recipe.abstractions,
            self._labels,
            self._keys[sizes > 0],
            sizes=sizes[sizes > 0].astype(np.uint8),
            priors=self._priors.round(1).astype(np.float16),
        )

    def _listed(self, labels: Indices) -> Indices:
        return np.where(labels < len(self._labels), labels, UNLISTED)

    def _gather_terms(
        self, examples: Examples, texts: list[str]
    ) -> tuple[Indices, Hashes, Indices]:
        """Return every key that applies to a name, with that name and the far end."""
        factors = examples.factors
        paths = hash_paths(factors, self._recipe.abstractions)
        true_ends = self._first_unknown_end + self._truths[factors.neighbours]
        ends = np.where(factors.neighbours >= 0, true_ends, factors.ends).astype(np.int32)
        hashes = hash_ends(texts)
        hashes[: UNKNOWN + 1] = 0
        contexts, paired = pair_keys(paths, hashes[ends])
        nodes, alone = unary_keys(factors, paths)
        return (
            np.concatenate([nodes, factors.owners[contexts]]),
            np.concatenate([alone, paired]),
            np.concatenate([np.zeros_like(nodes), ends[contexts]]),
        )

    def _choose_weights(
        self, nodes: Indices, keys: Hashes, ends: Indices, repositories: Indices
    ) -> None:
        """Give a key a weight for each target that is right with it in several repositories."""

        def sightings(terms: Indices | slice, targets: Indices | int) -> Indices:
            pairs = keys[terms].astype(np.int64) << _TARGET_BITS | targets
            return distinct(pairs << _REPOSITORY_BITS | repositories[nodes[terms]])

        truths = self._truths[nodes]
        seen = [sightings(slice(None), ECHO_COUNT + self._listed(truths))]
        for way, echoed in enumerate(self._echoes.T.copy()):
            seen.append(sightings(np.flatnonzero(echoed[ends] == truths), way))
        pairs, support = np.unique(np.concatenate(seen) >> _REPOSITORY_BITS, return_counts=True)
        is_shared = support >= self._recipe.min_repositories
        pairs, support = pairs[is_shared], support[is_shared]
        owning_keys, targets = pairs >> _TARGET_BITS, pairs % (1 << _TARGET_BITS)
        ranked = np.lexsort((-support, targets >= ECHO_COUNT, owning_keys))
        ranks = np.arange(len(pairs)) - np.searchsorted(owning_keys, owning_keys)
        kept = np.sort(ranked[ranks < self._recipe.labels_per_key])
        kept_keys, starts = np.unique(owning_keys[kept], return_index=True)
        self._keys = kept_keys.astype(np.uint32)
        self._starts = np.append(starts, len(kept))
        self._targets, self._support = targets[kept].astype(np.int32), support[kept]

    def _step(self, batch: Indices) -> None:
        recipe, listed = self._recipe, len(self._labels)
        terms, counts = spread(self._term_starts, batch)
        owners = np.repeat(np.arange(len(batch)), counts)
        is_alone = self._random.random(len(batch)) < recipe.alone
        is_kept = ~(is_alone[owners] & (self._ends[terms] >= self._first_unknown_end))
        is_kept &= self._random.random(len(terms)) >= recipe.dropout
        terms, owners = terms[is_kept], owners[is_kept]
        entries, sizes = spread(self._starts, self._rows[terms])
        sources = np.repeat(np.arange(len(terms)), sizes)
        columns = self._targets[entries] - ECHO_COUNT
        echo_places = np.flatnonzero(columns < 0)
        echo_terms = sources[echo_places]
        echoed = self._echoes[self._ends[terms[echo_terms]], columns[echo_places]]

        # Each name gets columns of its own for the echoes that are not listed.
        is_new = echoed >= listed
        news, places = np.unique(
            owners[echo_terms[is_new]] << 32 | echoed[is_new], return_inverse=True
        )
        new_owners, new_labels = news >> 32, news % (1 << 32)
        new_columns = listed + np.arange(len(news)) - np.searchsorted(new_owners, new_owners)
        echoed[is_new] = new_columns[places]
        columns[echo_places] = echoed
        answers = self._listed(self._truths[batch])
        is_true = new_labels == self._truths[batch][new_owners]
        answers[new_owners[is_true]] = new_columns[is_true]

        scores = np.full((len(batch), new_columns.max(initial=listed) + 1), -np.inf, np.float32)
        scores[:, :listed] = self._priors[self._kinds[batch]]
        scores[:, NOWHERE] = -np.inf
        scores[new_owners, new_columns] = 0
        cells = np.repeat(owners * scores.shape[1], sizes) + columns
        np.add.at(scores.ravel(), cells, self._weights[entries])
        scores -= scores.max(1, keepdims=True)
        errors = np.exp(scores, out=scores)
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(len(batch)), answers] -= 1

        gradient = np.zeros_like(self._weights)
        np.add.at(gradient, entries, errors.ravel()[cells])
        self._descend(self._weights, self._squares, gradient)
        by_kind = np.eye(len(KINDS), dtype=np.float32)[self._kinds[batch]].T
        self._descend(self._priors, self._prior_squares, by_kind @ errors[:, :listed])

    def _descend(self, weights: np.ndarray, squares: np.ndarray, gradient: np.ndarray) -> None:
        """Take one step of Adagrad."""
        squares += gradient * gradient
        weights -= self._recipe.pace * gradient / np.sqrt(squares)
