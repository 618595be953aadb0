"""A transformer's head start: its token table learns the one-token terms as a static model would.

That takes seconds for a whole lexicon, of which the network's own steps can show only a sample.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from lexspec.data import Floats, Sparse
from lexspec.data.base.arrays import pair_matrix, row_lengths
from lexspec.models.encoders.polarity import token_polarities
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.table_fit import TableFit, TableSettings
from lexspec.models.encoders.training_texts import TrainingTexts

_KEPT_TEXTS = 30_000


def token_bags(tokenizer: Any, texts: Sequence[str], tokens: int) -> Sparse:
    """How often each of the `texts` holds each of the `tokens` of `tokenizer`."""
    ids = tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]
    owners = np.repeat(np.arange(len(ids)), list(map(len, ids)))
    return pair_matrix(owners, np.fromiter(chain.from_iterable(ids), int), (len(ids), tokens))


def table_moves(
    settings: TeachingSettings, table: Floats, tokenizer: Any, training_texts: TrainingTexts
) -> Floats:
    """What to add to the `table` of `tokenizer`, under `settings`, for the `training_texts`."""
    rng = np.random.default_rng(settings.seed)
    term_bags = token_bags(tokenizer, training_texts.sampler.terms, len(table))
    free = np.ones(len(table), bool)
    free[tokenizer.all_special_ids] = False
    whole = (term_bags.sum(axis=1) == 1) & (term_bags @ free == 1)
    sampler = training_texts.sampler.among(whole)
    centered = table - table.mean(axis=0)
    moves = np.zeros_like(table)
    if settings.table_steps and (sampler.synonyms or sampler.antonyms):
        fitting = TableSettings(
            steps=settings.table_steps,
            learning_rate=settings.table_rate,
            anchor_weight=settings.anchor_weight,
            seed=settings.seed,
            device=settings.device,
            batch_size=512,
            temperature=0.1,
            synonym_weight=1,
            antonym_weight=1,
            antonym_cosine=-0.2,
            rivals=0,
            keep_weight=0.75 * settings.keep_weight,
            swap_weight=3 * settings.swap_weight,
        )
        kept = token_bags(
            tokenizer, [training_texts.sentence(rng) for _ in range(_KEPT_TEXTS)], len(table)
        )
        fit = TableFit(fitting, sampler, centered, whole @ term_bags > 0, term_bags, kept)
        for number in range(fitting.steps):
            fit.step(number)
        moves = fit.backend.get(fit.moves)
    if settings.negations and training_texts.deniable:
        # The signs lie along a direction that the table makes little use of. The very least used
        # is often the one that layer normalization removes.
        unused = np.linalg.eigh(centered.T @ centered)[1][:, 1]
        signs = token_polarities(training_texts.polarities, term_bags, sampler.term_weights) * free
        moves += np.outer(signs, settings.sign_size * np.median(row_lengths(centered)) * unused)
    return moves
