"""A head start on a thesaurus: the token table learns the one-token terms as a static model would.

That takes seconds for a whole lexicon, of which the network's own steps can show only a sample.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from lexspec.data import Sparse
from lexspec.data.base.arrays import pair_matrix
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.table_fit import TableFit, TableSettings

if TYPE_CHECKING:
    from lexspec.models.encoders.training.student import Student

_KEPT_TEXTS = 30_000


def fit_token_table(settings: TeachingSettings, student: "Student", sampler: PairSampler) -> None:
    """Move the token vectors of `student` to fit the pairs of `sampler`, under `settings`."""
    tokenizer, table = student.model.tokenizer, student.table.weight.detach()

    def bags(texts: Sequence[str]) -> Sparse:
        ids = tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]
        owners = np.repeat(np.arange(len(ids)), list(map(len, ids)))
        tokens = np.fromiter(chain.from_iterable(ids), int)
        return pair_matrix(owners, tokens, (len(ids), len(table)))

    term_bags = bags(sampler.terms)
    is_plain = ~np.isin(np.arange(len(table)), tokenizer.all_special_ids)
    whole = (term_bags.sum(axis=1) == 1) & (term_bags @ is_plain == 1)
    sampler = sampler.among(whole)
    if not settings.table_steps or not (sampler.synonyms or sampler.antonyms):
        return
    fitting = TableSettings(
        steps=settings.table_steps,
        learning_rate=settings.table_rate,
        anchor_weight=settings.anchor_weight,
        seed=settings.seed,
        device=settings.device,
        batch_size=512,
        temperature=0.1,
        synonym_weight=1,
        antonym_weight=3,
        antonym_cosine=-0.2,
        rivals=0,
        keep_weight=25,
        swap_weight=6,
    )
    rng = np.random.default_rng(settings.seed)
    kept = bags([student.texts.sentence(rng) for _ in range(_KEPT_TEXTS)])
    centered = (table - table.mean(dim=0)).cpu().numpy()
    fit = TableFit(fitting, sampler, centered, whole @ term_bags > 0, term_bags, kept)
    for number in range(fitting.steps):
        fit.step(number)
    student.move_tokens(settings.table_share * table.new_tensor(fit.backend.get(fit.moves)))


def add_signs(student: "Student", signs: Mapping[str, float], size: float) -> None:
    """Start each adjective that is one token on its side of the table's quietest direction, by
    that `size` of a token's length. Then few examples teach how to read all `signs`."""
    table = student.table.weight.detach()
    centered = table - table.mean(dim=1, keepdim=True)
    # The first is the direction that layer norm removes.
    direction = table.new_tensor(np.linalg.eigh((centered.T @ centered).cpu().numpy())[1][:, 1])
    move = size * centered.norm(dim=1).median() * direction
    tokens = student.model.tokenizer(list(signs), add_special_tokens=False)["input_ids"]
    for ids, sign in zip(tokens, signs.values(), strict=True):
        if len(ids) == 1 and ids[0] not in student.model.tokenizer.all_special_ids:
            table[ids[0]] += sign * move
