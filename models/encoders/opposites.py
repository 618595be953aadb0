"""Parts a short list of opposites, and changes nothing else.

Each term turns away from its opposite, at its own length, until the two are no nearer than
unrelated words. So "client" keeps its weight in "irc client", and the topic still decides.
"""

import copy
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from lexspec.data import Floats, Ints, unit_rows
from lexspec.data.base.arrays import row_lengths, with_lengths
from lexspec.data.base.errors import warn
from lexspec.data.encoders import StaticEncoder, TransformerEncoder
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.texts import word_counts
from lexspec.data.glossary.spellings import other_spellings
from lexspec.models.encoders.term_rows import with_spellings

_TURN = 0.05  # of a vector's length, in one round
_MOST_ROUNDS = 16  # an eighth of a circle, beyond which a term would lose its own meaning
_UNRELATED = slice(200, 2200, 20)  # ranks of everyday words


def parted_static(encoder: StaticEncoder, opposites: Sequence[tuple[str, str]]) -> StaticEncoder:
    """A copy of `encoder` with a token for each spelling of the `opposites`, moved apart."""
    terms, pairs = _indexed(opposites)
    before = encoder.bags(terms) @ encoder.matrix
    at_right_angles = np.zeros(len(terms), np.float32)
    after = _parted(before, pairs, lambda vectors, rows: vectors[rows], at_right_angles, terms)
    moves = after - before
    owners = _spellings(terms)
    vectors = encoder.bags(list(owners)) @ encoder.matrix
    vectors = with_lengths(vectors + moves[list(owners.values())], row_lengths(vectors))
    return with_spellings(encoder, list(owners), vectors)


def parted_transformer(
    encoder: TransformerEncoder, opposites: Sequence[tuple[str, str]], strength: float
) -> TransformerEncoder:
    """A copy of `encoder` in whose token table the `opposites` have made that `strength` of their
    move. Of a term with several tokens, only the rarest moves."""
    terms, pairs = _indexed(opposites)
    owners = _spellings(terms)
    parted = encoder.with_weights(copy.deepcopy(encoder.model))
    table = parted.model.transformers_model.get_input_embeddings().weight.detach()

    def tokens_of(text: str) -> list[int]:
        return list(parted.model.tokenizer(text, add_special_tokens=False)["input_ids"])

    # A term has other tokens after a space than at the start of a text, in some models.
    special = set(parted.model.tokenizer.all_special_ids)
    owner_of: dict[int, int] = {}
    for spelling, term in owners.items():
        theirs = [
            terms[other] for other in pairs[(pairs == term).any(axis=1)].flat if other != term
        ]
        for space in ("", " "):
            tokens = tokens_of(space + spelling)
            own = set(tokens) - special - set(chain(*(tokens_of(space + t) for t in theirs)))
            if own and (spelling == terms[term] or len(tokens) == 1):
                owner_of.setdefault(max(own), term)  # tokenizers number rare tokens last
    rows, row_terms = (np.array(list(side), np.int64) for side in (owner_of, owner_of.values()))
    original = table[rows].float().cpu().numpy()
    before = np.array([table[tokens_of(term)].float().sum(0).cpu().numpy() for term in terms])

    def write(moves: Floats) -> None:
        table[rows] = table.new_tensor(
            with_lengths(original + moves[row_terms], row_lengths(original))
        )

    def encode(vectors: Floats, chosen: Ints) -> Floats:
        write(vectors - before)
        return parted.encode([terms[term] for term in chosen])

    # Some transformers give even unrelated words a high cosine.
    unrelated = unit_vectors(encoder, terms) @ unit_vectors(encoder, _everyday_words()).mean(axis=0)
    after = _parted(before, pairs, encode, unrelated, terms)
    write(strength * (after - before))
    return parted


def _indexed(opposites: Sequence[tuple[str, str]]) -> tuple[list[str], Ints]:
    """The distinct terms of `opposites`, and the pairs as a k x 2 array of their positions."""
    positions = {term: at for at, term in enumerate(dict.fromkeys(chain(*opposites)))}
    return list(positions), np.array([[positions[term] for term in pair] for pair in opposites])


def _spellings(terms: Sequence[str]) -> dict[str, int]:
    """The position in `terms` for each of them, and then for their other cases and plurals."""
    owners = {term: at for at, term in enumerate(terms)}
    for at, term in enumerate(terms):
        for spelling in other_spellings(term):
            owners.setdefault(spelling, at)
    return owners


def _everyday_words() -> list[str]:
    return [word for word, _ in word_counts().most_common(_UNRELATED.stop)[_UNRELATED]]


def _parted(
    vectors: Floats,
    pairs: Ints,
    encode: Callable[[Floats, Ints], Floats],
    unrelated: Floats,
    terms: Sequence[str],
) -> Floats:
    """The `vectors` of the `terms`, turned until each of the `pairs` is no nearer than its terms'
    cosines with `unrelated` words. `encode` gives the model's output for some terms' positions."""
    lengths = row_lengths(vectors)
    near = pairs
    for _ in range(_MOST_ROUNDS):
        left, right = np.split(unit_rows(encode(vectors, near.T.ravel())), 2)
        near = near[np.einsum("ij,ij->i", left, right) > unrelated[near].mean(axis=1)]
        if not len(near):
            return vectors
        directions = unit_rows(vectors)
        apart = unit_rows(directions[near[:, 0]] - directions[near[:, 1]])
        pushes = np.zeros_like(vectors)
        np.add.at(pushes, near[:, 0], apart)
        np.add.at(pushes, near[:, 1], -apart)
        vectors = with_lengths(directions + _TURN * unit_rows(pushes), lengths)
    example = " and ".join(terms[term] for term in near[0])
    warn(
        f"{len(near):,} pairs of opposites are still nearer than unrelated words, as {example} are"
    )
    return vectors
