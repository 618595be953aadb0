"""Joint GloVe + lexicon training: Bollegala et al., "Joint Word Representation Learning using a
Corpus and a Semantic Lexicon" (AAAI 2016)."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from lexspec.data import Floats, InputError, Lexicon, Sparse, Vectors
from lexspec.data.base.arrays import entry_rows, no_pairs, row_blocks, with_values
from lexspec.data.base.errors import unknown_name, warn
from lexspec.data.base.memory import require_memory
from lexspec.data.base.settings import Count, NonNegative, Positive, changed_settings
from lexspec.data.base.threads import in_ranges
from lexspec.data.corpus import Cooccurrence, Corpus
from lexspec.data.words.relations import RELATIONS
from lexspec.models.catalog import defaults_from
from lexspec.models.epochs import run_epochs
from lexspec.models.joint import kernel
from lexspec.models.joint.tiles import Tiles, tiles_per_side
from lexspec.models.kernels.rows import padded
from lexspec.models.protocols import Supervision

_DIVERGED = 4  # times the loss of the untrained model


@dataclass(frozen=True, kw_only=True)
@defaults_from("joint_glove")
class JointGlove:
    """GloVe's loss plus lam / 2 |w_i - c_j|^2 for each pair (i, j) of a relation.

    The paper's initialization and learning rate learn nothing from a small corpus, so the defaults
    are GloVe's. `experiment=joint_paper` has the paper's settings.
    """

    dim: Count
    epochs: Count
    lam: NonNegative
    relation: str
    relations: dict[str, NonNegative]
    strength_power: NonNegative
    pairs: Literal["all", "cooccurring"]
    window: Count
    learning_rate: Positive
    start: Literal["glove", "paper"]
    x_max: Positive
    power: NonNegative
    accumulators: Literal["row", "coordinate"]
    add_context: bool
    seed: int = 0

    def __post_init__(self) -> None:
        for relation in (self.relation, *self.relations):
            if relation not in RELATIONS:
                raise unknown_name("relation", relation, RELATIONS)

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(self.relations or [self.relation]) if self.lam else ()

    def train(
        self,
        corpus: Corpus | Cooccurrence,
        lexicon: Lexicon,
        supervision: Supervision | None = None,
    ) -> Vectors:
        counts = corpus if isinstance(corpus, Cooccurrence) else corpus.cooccurrence(self.window)
        if not counts.triangle.nnz:
            raise InputError("no two words of the vocabulary occur on one line of the corpus")
        pairs = self.pair_weights(counts, lexicon)
        n, matrices = len(counts.words), 6 if self.accumulators == "coordinate" else 4
        size = 16 * counts.triangle.nnz + 4 * n * self.dim * matrices
        require_memory(size, "training", "Raise corpus.min_count, or lower model.dim.")
        # These sums briefly take as much memory as the trainer's tiles, so they come first.
        sums = [(m.nnz, float(m.data @ m.indices.astype(float))) for m in (counts.triangle, pairs)]
        trainer = Trainer(self, counts, pairs)

        def identity() -> object:
            return changed_settings(self), counts.words, sums

        return run_epochs(
            self.epochs, trainer.epoch, trainer.state, trainer.vectors, supervision, identity
        )

    def pair_weights(self, counts: Cooccurrence, lexicon: Lexicon) -> Sparse:
        """Return lam times the relation's weight times the pair's, for each ordered pair."""
        total = no_pairs(len(counts.words))
        if not self.lam:
            return total
        aligned, weights = lexicon.align(counts.words), self.relations or {self.relation: 1.0}
        for relation, weight in weights.items():
            strengths = aligned.strengths(relation)
            pulls = np.float32(self.lam * weight) * strengths.data**self.strength_power
            total = total + with_values(strengths, pulls)
        if self.pairs == "cooccurring":
            total = with_values(
                total, total.data * counts.occur_together(entry_rows(total), total.indices)
            )
            total.eliminate_zeros()
        if lexicon.words and not total.nnz:
            warn(f"no {' or '.join(weights)} pair applies, so this is GloVe; see model.relation")
        return total


class Trainer:
    """Trains one wrapped diagonal of tiles at a time.

    Threads then share no vector, so their number does not change the result. Words are numbered at
    random, which makes the tiles about equally full.
    """

    def __init__(self, model: JointGlove, counts: Cooccurrence, pairs: Sparse) -> None:
        self._model, self._words, self._nonzeros = model, counts.words, counts.nonzeros
        n, per_coordinate = len(counts.words), model.accumulators == "coordinate"
        rng = np.random.default_rng(model.seed)
        self.numbering = rng.permutation(n)
        self._side = tiles_per_side(n, self._nonzeros)
        self.counts = Tiles.of(counts.triangle, self.numbering, self._side, symmetric=True)
        self.pairs = Tiles.of(pairs, self.numbering, self._side, symmetric=False)

        reach = 1.0 if model.start == "paper" else 0.5 / model.dim
        variance = model.dim * (reach**2 / 3) ** 2  # of a dot product at the start
        self._untrained_loss = 0.0
        for block in row_blocks(len(self.counts.values), 1 << 18):
            x = self.counts.values[block, 0].copy()
            weights, targets = np.minimum(1, (x / model.x_max) ** model.power), np.log(x)
            self.counts.values[block, 0], self.counts.values[block, 1] = weights, targets
            self._untrained_loss += float(weights @ (targets**2 + variance + 1)) / 2

        self.state: dict[str, Floats] = {}
        for side in ("target", "context"):
            vectors = padded((2 * rng.random((n, model.dim), np.float32) - 1) * np.float32(reach))
            scalars = np.ones((n, 4), np.float32)
            scalars[:, kernel.BIAS] = 0
            squares = padded(np.ones((n if per_coordinate else 0, vectors.shape[1]), np.float32))
            self.state |= {side: vectors, f"{side}_squares": squares, f"{side}_scalars": scalars}

    def epoch(self, number: int) -> float:
        """Train an epoch, and return the loss per nonzero count, or infinity if it diverged."""
        target, context = (
            (self.state[side], self.state[f"{side}_squares"], self.state[f"{side}_scalars"])
            for side in ("target", "context")
        )
        for vectors, _, scalars in (target, context):  # the running lengths drift by rounding
            scalars[:, kernel.SQUARED_LENGTH] = np.einsum("ij,ij->i", vectors, vectors)
        losses = np.zeros((self._side, 2))
        counts, pairs = ((t.starts, t.ends, t.values) for t in (self.counts, self.pairs))
        rates = np.float32(self._model.learning_rate), np.float32(1 / self._model.dim)
        train = partial(kernel.train_diagonal, target, context, counts, pairs, *rates, losses)
        for shift in np.random.default_rng([self._model.seed, number]).permutation(self._side):
            in_ranges(partial(train, shift), self._side)
        if not losses[:, 0].sum() <= _DIVERGED * self._untrained_loss:
            return np.inf
        return float(losses.sum() / self._nonzeros)

    def vectors(self) -> Vectors:
        summed = self.state["target"][self.numbering, : self._model.dim]
        if self._model.add_context:
            summed += self.state["context"][self.numbering, : self._model.dim]
        return Vectors(self._words, summed)
