"""A transformer's head start: its token table learns the one-token terms as a static model would.

That takes seconds for a whole lexicon, of which the network's own steps can show only a sample.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from lexspec.data import Floats, Sparse
from lexspec.data.base.arrays import pair_matrix, row_lengths
from lexspec.models.encoders.lessons import Lessons
from lexspec.models.encoders.polarity import token_polarities
from lexspec.models.encoders.settings import LessonPlan
from lexspec.models.encoders.table_fit import TableFit, TableSettings

_KEPT_TEXTS = 30_000


def token_bags(tokenizer: Any, texts: Sequence[str], tokens: int) -> Sparse:
    """How often each of the `texts` holds each of the `tokens` of `tokenizer`."""
    ids = tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]
    owners = np.repeat(np.arange(len(ids)), list(map(len, ids)))
    return pair_matrix(owners, np.fromiter(chain.from_iterable(ids), int), (len(ids), tokens))


def table_moves(plan: LessonPlan, table: Floats, tokenizer: Any, lessons: Lessons) -> Floats:
    """What `plan` adds to a `table`, of the tokens of `tokenizer`, before the `lessons`."""
    rng = np.random.default_rng(plan.seed)
    term_bags = token_bags(tokenizer, lessons.syllabus.terms, len(table))
    free = np.ones(len(table), bool)
    free[tokenizer.all_special_ids] = False
    whole = (term_bags.sum(axis=1) == 1) & (term_bags @ free == 1)
    syllabus = lessons.syllabus.among(whole)
    centered = table - table.mean(axis=0)
    moves = np.zeros_like(table)
    if plan.table_steps and (syllabus.synonyms or syllabus.antonyms):
        settings = TableSettings(
            steps=plan.table_steps,
            learning_rate=plan.table_rate,
            anchor_weight=plan.anchor_weight,
            seed=plan.seed,
            device=plan.device,
            antonym_weight=1,
            rivals=0,
            keep_weight=0.75 * plan.keep_weight,
            swap_weight=3 * plan.swap_weight,
        )
        kept = token_bags(
            tokenizer, [lessons.sentence(rng) for _ in range(_KEPT_TEXTS)], len(table)
        )
        fit = TableFit(settings, syllabus, centered, whole @ term_bags > 0, term_bags, kept)
        for number in range(settings.steps):
            fit.step(number)
        moves = fit.backend.get(fit.moves)
    if plan.negations and lessons.deniable:
        # The signs lie along a direction that the table makes little use of. The very least used
        # is often the one that layer normalization removes.
        unused = np.linalg.eigh(centered.T @ centered)[1][:, 1]
        signs = token_polarities(lessons.polarities, term_bags, syllabus.worth) * free
        moves += np.outer(signs, plan.sign_size * np.median(row_lengths(centered)) * unused)
    return moves
