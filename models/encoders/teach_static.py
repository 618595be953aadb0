"""Teaching a static model: terms get tokens of their own, and a long list trains the pieces too.

A term's vector is the sum of its pieces plus a correction of its own. The pieces carry what is
learned to terms that nobody listed, and the corrections make the listed ones exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from lexspec.data import Ints, Lexicon
from lexspec.data.base.errors import warn
from lexspec.data.base.settings import Natural, Positive
from lexspec.data.encoders import StaticEncoder
from lexspec.data.encoders.texts import trained_part
from lexspec.data.starter import starter_text
from lexspec.models.encoders.concepts import settled
from lexspec.models.encoders.rounds import run_identity, run_rounds
from lexspec.models.encoders.syllabus import READS, Syllabus, with_forms
from lexspec.models.encoders.table_fit import TableFit, TableSettings
from lexspec.models.encoders.term_rows import TermRows
from lexspec.models.protocols import Supervision

_STEPS_PER_ROUND = 50
_KEPT_TEXTS = 40_000  # of the embedded ones, and again of the user's
_KEPT_WORDS = 30


@dataclass(frozen=True, kw_only=True)
class TeachStatic(TableSettings):
    reads: ClassVar[tuple[str, ...]] = READS

    short_list: Natural = 2000  # up to this many terms, the model's own tokens stay as they are
    own_tokens: Literal["auto", "always"] = "auto"
    most_own_tokens: Natural = 12_000  # terms of a long list, the most common first
    spread: Positive = 0.05  # how far a concept's terms stay apart

    def teach(
        self,
        encoder: StaticEncoder,
        lexicon: Lexicon,
        keep: Sequence[str] | None = None,
        supervision: Supervision | None = None,
    ) -> StaticEncoder:
        """A copy of `encoder` that knows `lexicon`, and has moved the texts to `keep` little.
        `supervision` takes reports and names a checkpoint."""
        documents = trained_part(keep or ())
        syllabus = Syllabus.of(lexicon, documents)
        if not syllabus.terms:
            return encoder.with_matrix(encoder.matrix)
        short = len(syllabus.terms) <= self.short_list
        if not short and syllabus.is_thesaurus:
            syllabus = Syllabus.of(with_forms(lexicon, documents), documents)
        in_concept = syllabus.concepts >= 0
        chosen = np.arange(len(in_concept)) if short else self._worth_a_token(encoder, syllabus)
        own = TermRows.of(encoder, syllabus, chosen, in_concept | short)
        table = np.pad(encoder.matrix, ((0, len(own.corrected)), (0, 0)))
        start = encoder.with_matrix(own.token_bags @ table, own.tokenizer)
        if short:
            _warn_of_costs(encoder, start)
        # A concept is settled afterward, so that meanwhile its lessons go to the pieces.
        opposed = syllabus.concepts[syllabus.antonyms.weights.indices]
        unsettled = ~in_concept | np.isin(syllabus.concepts, opposed)
        free = np.concatenate([np.full(len(encoder.rows), not short), unsettled[own.corrected]])
        taught = syllabus
        if syllabus.is_thesaurus and len(own.corrected) and not short:
            # Its words say little of their pieces, of which a user's rare terms are made.
            whole = own.term_bags.sum(axis=1) == 1
            free[: len(encoder.rows)] = (whole @ own.term_bags)[: len(encoder.rows)] > 0
            whole[own.corrected] = True
            taught = syllabus.among(whole)
        kept = self._kept_texts(documents) if free.any() else []
        fit = TableFit(self, taught, table, free, own.term_bags, start.bags(kept) @ own.token_bags)

        def result() -> StaticEncoder:
            fitted = table + fit.backend.get(fit.moves)
            matrix = own.token_bags @ fitted
            terms = settled(syllabus, own.term_bags @ fitted, self.spread)
            closed = in_concept[own.owners]
            matrix[own.rows[closed]] = terms[own.owners[closed]]
            return encoder.with_matrix(matrix, own.tokenizer)

        return run_rounds(
            self.steps if free.any() else 0,
            _STEPS_PER_ROUND,
            lambda numbers: float(np.mean([fit.step(number) for number in numbers])),
            {"moves": fit.moves, "squares": fit.squares},
            result,
            supervision,
            lambda: run_identity(self, lexicon, documents, [encoder.rows]),
        )

    def _worth_a_token(self, encoder: StaticEncoder, syllabus: Syllabus) -> Ints:
        """A long list's most common concepts, and its most common terms of several pieces."""
        if _has_fast_path(encoder) and self.own_tokens == "auto":
            return np.arange(0)
        concepts = syllabus.concepts
        best = np.zeros(concepts.max() + 2)
        np.maximum.at(best, concepts, syllabus.worth)
        worth = np.where(concepts >= 0, best[concepts], syllabus.worth)
        wanted = np.flatnonzero((concepts >= 0) | (encoder.bags(syllabus.terms).sum(axis=1) > 1))
        ranked = wanted[np.lexsort((concepts[wanted], -worth[wanted]))]
        if len(ranked) > self.most_own_tokens and not syllabus.is_thesaurus:
            warn(
                f"only {self.most_own_tokens:,} of {len(ranked):,} terms get a token of their own; "
                "the rest are learned less exactly. Raise model.most_own_tokens for a larger model"
            )
        return np.sort(ranked[: self.most_own_tokens])

    def _kept_texts(self, documents: Sequence[str]) -> list[str]:
        """Half are the user's, if there are any, cut into pieces about a sentence long."""
        examples, definitions = map(trained_part, starter_text())
        rng = np.random.default_rng(self.seed)
        pools = [examples + definitions]
        own = [
            " ".join(words[start : start + _KEPT_WORDS])
            for words in map(str.split, documents)
            for start in range(0, len(words), _KEPT_WORDS)
        ]
        pools += [own] if own else []
        return [pool[at] for pool in pools for at in rng.integers(len(pool), size=_KEPT_TEXTS)]


def _has_fast_path(encoder: StaticEncoder) -> bool:
    """Whether model2vec has a fast path for it, which a token for whole words switches off."""
    added = encoder.tokenizer.get_added_tokens_decoder().values()
    fast = type(encoder.tokenizer.model).__name__ in ("WordPiece", "Unigram")
    return fast and not any(token.single_word and not token.special for token in added)


def _warn_of_costs(before: StaticEncoder, after: StaticEncoder) -> None:
    if _has_fast_path(before):
        warn(
            "with tokens for the terms, model2vec encodes this model no faster than "
            "sentence-transformers does. model.short_list=0 keeps its speed, and changes all texts"
        )
    if after.max_characters != before.max_characters:
        warn(
            f"model2vec will now read {after.max_characters:,} characters of a text, not "
            f"{before.max_characters:,}, so longer texts may change though they hold no term"
        )
