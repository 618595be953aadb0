"""Iacobacci, Pilehvar and Navigli, "SensEmbed: Learning Sense Embeddings for Word and Relational
Similarity" (ACL 2015)."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import numpy as np

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import centered, row_blocks
from lexspec.data.base.settings import Positive, changed_settings
from lexspec.data.corpus import Corpus
from lexspec.data.corpus.tokens import Tokens
from lexspec.data.senses.context import WINDOW, log_priors
from lexspec.data.senses.vectors import SenseVectors
from lexspec.models.catalog import defaults_from, load_model
from lexspec.models.epochs import run_epochs
from lexspec.models.kernels.rows import padded
from lexspec.models.protocols import Supervision
from lexspec.models.senses.sense_network import SenseNetwork
from lexspec.models.senses.tagging import tag_tokens
from lexspec.models.word2vec.trainer import Word2Vec

_BLOCK = 1 << 22


@dataclass(frozen=True, kw_only=True)
@defaults_from("sensembed")
class SensEmbed(Word2Vec):
    """CBOW on a text whose words are tagged with their senses.

    This is a reconstruction, without the paper's BabelNet and Babelfy. First, `epochs` of CBOW give
    word vectors, and `sense_network` splits them into senses. Each token is tagged with the sense
    that best fits its context, and as many epochs on the tagged text follow. They start from the
    split vectors, because a small corpus has too few tokens of most senses.

    A sense's share is its share of the word's tags. `train` returns each word's senses summed by
    their shares.
    """

    link_factor: Positive
    only_for_senses: ClassVar[tuple[str, ...]] = ("link_factor",)

    @property
    def reads(self) -> tuple[str, ...]:
        return _sense_network().reads

    def train(
        self, corpus: Corpus, lexicon: Lexicon, supervision: Supervision | None = None
    ) -> Vectors:
        return self.train_senses(corpus, lexicon, supervision).mixed

    def train_senses(
        self, corpus: Corpus, lexicon: Lexicon, supervision: Supervision | None = None
    ) -> SenseVectors:
        tokens = corpus.tokens
        network = _sense_network()
        graph = network.graph(tokens.words, lexicon)
        of_words = self.first_state(len(tokens.words))
        of_senses = {name: padded(matrix[graph.owners]) for name, matrix in of_words.items()}
        word_epoch = self.epoch_trainer(tokens, of_words, [])
        last = 0

        def words() -> Vectors:
            return Vectors(tokens.words, of_words["inputs"][:, : self.dim].copy())

        @cache  # the words no longer change, so a resumed run finds the same tags
        def tagged() -> tuple[SenseVectors, Tokens]:
            split = network.senses_in(graph, words())
            return split, tagged_tokens(tokens, split, Path(scratch))

        def train_epoch(epoch: int) -> float:
            nonlocal last
            last = epoch
            if epoch <= self.epochs:
                return word_epoch(epoch)
            split, text = tagged()
            if epoch == self.epochs + 1:
                of_senses["inputs"][:, : self.dim] = split.matrix
                of_senses["outputs"][:] = of_words["outputs"][graph.owners]
            # The trainer divides by counts, and some senses have no token.
            counted = replace(text, counts=np.maximum(text.counts, 1))
            return self.epoch_trainer(counted, of_senses, [])(epoch - self.epochs)

        def senses() -> SenseVectors:
            shares = tagged()[1].counts / tokens.counts[graph.owners]
            matrix = of_senses["inputs"][:, : self.dim].copy()
            return SenseVectors(tokens.words, graph, matrix, shares, self.link_factor)

        with TemporaryDirectory(prefix="lexspec-") as scratch:
            run_epochs(
                2 * self.epochs,
                train_epoch,
                of_words | {f"sense_{name}": matrix for name, matrix in of_senses.items()},
                lambda: words() if last <= self.epochs else senses().mixed,
                supervision,
                lambda: (changed_settings(self), corpus.fingerprint, lexicon.fingerprint),
            )
            return senses()


def _sense_network() -> SenseNetwork:
    network: SenseNetwork = load_model("sense_network", task="none")
    return network


def tagged_tokens(tokens: Tokens, senses: SenseVectors, folder: Path) -> Tokens:
    """Return the text with each word's number replaced by its sense's, stored under `folder`."""
    center = unit_rows(senses.mixed.matrix).mean(axis=0)
    contexts, candidates = (
        padded(centered(m, center)) for m in (senses.mixed.matrix, senses.matrix)
    )
    contexts *= senses.graph.rarity.of(senses.words)[:, None]
    priors, counts = log_priors(senses.shares), np.zeros(len(senses.matrix), np.int64)
    with (folder / "tokens.i32").open("wb") as out:
        for block in row_blocks(tokens.length, _BLOCK):
            text = tokens.read(block.start - WINDOW, block.stop + WINDOW)
            tags = np.empty_like(text)
            tag_tokens(text, senses.graph.starts, contexts, candidates, priors, WINDOW, tags)
            tags = tags[WINDOW:-WINDOW]
            counts += np.bincount(tags[tags >= 0], minlength=len(counts))
            out.write(tags.data)
    return Tokens(folder, senses.keyed.words, counts, tokens.length, tokens.total)
