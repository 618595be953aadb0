"""Teaching a static model: tokens for a glossary's synonyms, and training for a long list.

In training, a term's vector is the sum of its pieces plus a correction of its own. The pieces carry
what is learned to terms that nobody listed, and the corrections fit the listed ones.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from lexspec.data import InputError, Ints, Lexicon
from lexspec.data.base.errors import warn
from lexspec.data.base.settings import Natural, Positive
from lexspec.data.encoders import StaticEncoder
from lexspec.data.encoders.glossary_rules import with_rules
from lexspec.data.encoders.glossary_tokens import reads_as_rewritten, with_glossary_tokens
from lexspec.data.encoders.texts import trained_part
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.entries import Pair
from lexspec.data.starter import starter_text
from lexspec.models.catalog import defaults_from
from lexspec.models.encoders.any_case import with_any_case
from lexspec.models.encoders.concepts import settled
from lexspec.models.encoders.glossary import GlossaryTeacher
from lexspec.models.encoders.opposites import parted_static
from lexspec.models.encoders.pair_sampler import PairSampler, with_forms
from lexspec.models.encoders.rounds import run_identity, run_rounds
from lexspec.models.encoders.table_fit import TableFit, TableSettings
from lexspec.models.encoders.term_rows import TermRows
from lexspec.models.protocols import Supervision

_STEPS_PER_ROUND = 50
_KEPT_TEXTS = 40_000  # of the embedded ones, and again of the user's
_KEPT_WORDS = 30
_SPELLINGS_PER_TERM = 2  # on average, once a glossary has `most_own_tokens` synonyms


@dataclass(frozen=True, kw_only=True)
@defaults_from("teach_static")
class TeachStatic(GlossaryTeacher[StaticEncoder], TableSettings):
    """Its settings are explained in `conf/model/teach_static.yaml`."""

    own_tokens: Literal["auto", "always", "never"]
    most_own_tokens: Natural
    spread: Positive

    def _with_glossary(self, encoder: StaticEncoder, glossary: Glossary) -> StaticEncoder:
        _warn_of_fast_path(encoder)
        if self.own_tokens == "never":
            return with_rules(encoder, glossary)
        fewer = glossary.with_at_most(_SPELLINGS_PER_TERM * self.most_own_tokens)
        taught = with_glossary_tokens(encoder, fewer)
        if not reads_as_rewritten(taught, encoder, fewer):
            if self.own_tokens == "auto":
                warn(
                    "tokens for the synonyms would not be exact with this tokenizer, so it gets "
                    "rules, which are slower. model.own_tokens=always takes the tokens"
                )
                return with_rules(encoder, glossary)
            warn("with this tokenizer, a synonym's token is only near its preferred term")
        if dropped := len(glossary.rules) - len(fewer.rules):
            warn(
                f"every listed synonym has a token, but {dropped:,} of their longest plurals and "
                "other cases have none. Raise model.most_own_tokens for a larger model"
            )
        return taught

    def _part(self, encoder: StaticEncoder, opposites: Sequence[tuple[str, str]]) -> StaticEncoder:
        self._need_tokens()
        _warn_of_fast_path(encoder)
        return parted_static(encoder, opposites)

    def _need_tokens(self) -> None:
        if self.own_tokens == "never":
            raise InputError(
                "a short list's opposites and thesaurus pairs need tokens of their own. Leave out "
                "model.own_tokens=never, or train the model's tokens with model.short_list=0"
            )

    def _train(
        self,
        encoder: StaticEncoder,
        lexicon: Lexicon,
        listed: Sequence[Pair],
        documents: Sequence[str],
        supervision: Supervision | None,
        *,
        short: bool,
    ) -> Callable[[float], StaticEncoder]:
        documents = trained_part(documents)
        sampler = PairSampler.of(lexicon, documents)
        if not short and sampler.is_thesaurus:
            sampler = PairSampler.of(with_forms(lexicon, documents), documents)
        in_concept = sampler.concepts >= 0
        # A glossary's synonyms are learned by their pieces, and some get an exact token afterward.
        synonyms = {synonym for synonym, _ in listed}
        eligible = np.array([term not in synonyms for term in sampler.terms], bool)
        if short:
            self._need_tokens()
            _warn_of_fast_path(encoder)
        chosen = np.flatnonzero(eligible) if short else self._chosen(encoder, sampler, eligible)
        own = TermRows.of(encoder, sampler, chosen, in_concept | short)
        table = np.pad(encoder.matrix, ((0, len(own.corrected)), (0, 0)))
        start = encoder.with_matrix(own.token_bags @ table, own.tokenizer)
        # A concept is settled afterward, so that meanwhile the pieces learn its pairs.
        opposed = sampler.concepts[sampler.antonyms.weights.indices]
        unsettled = ~in_concept | np.isin(sampler.concepts, opposed)
        free = np.concatenate([np.full(len(encoder.rows), not short), unsettled[own.corrected]])
        taught = sampler
        if sampler.is_thesaurus and len(own.corrected) and not short:
            # Its words say little of their pieces, of which a user's rare terms are made.
            whole = own.term_bags.sum(axis=1) == 1
            free[: len(encoder.rows)] = (whole @ own.term_bags)[: len(encoder.rows)] > 0
            whole[own.corrected] = True
            taught = sampler.among(whole)
        kept = self._kept_texts(documents) if free.any() else []
        fit = TableFit(self, taught, table, free, own.term_bags, start.bags(kept) @ own.token_bags)

        def result(share: float = 1.0) -> StaticEncoder:
            fitted = table + share * fit.backend.get(fit.moves)
            matrix = own.token_bags @ fitted
            terms = own.term_bags @ fitted
            terms += share * (settled(sampler, terms, self.spread) - terms)
            closed = in_concept[own.owners]
            matrix[own.rows[closed]] = terms[own.owners[closed]]
            trained = encoder.with_matrix(matrix, own.tokenizer)
            if short or not self._adds_tokens(encoder):
                return trained
            return with_any_case(trained, set(chain(*listed)), self.most_own_tokens, share)

        run_rounds(
            self.steps if free.any() else 0,
            _STEPS_PER_ROUND,
            lambda numbers: float(np.mean([fit.step(number) for number in numbers])),
            {"moves": fit.moves, "squares": fit.squares},
            result,
            supervision,
            lambda: run_identity(self, lexicon, documents, [encoder.rows]),
        )
        return result

    def _adds_tokens(self, encoder: StaticEncoder) -> bool:
        """Whether training on a long list may give `encoder` new tokens."""
        is_slow = not _has_fast_path(encoder)
        return self.own_tokens == "always" or (self.own_tokens == "auto" and is_slow)

    def _chosen(self, encoder: StaticEncoder, sampler: PairSampler, eligible: np.ndarray) -> Ints:
        """The `eligible` terms of a long list that get a token: those of its most common concepts,
        and its most common terms of several pieces."""
        if not self._adds_tokens(encoder):
            return np.arange(0)
        concepts = sampler.concepts
        best = np.zeros(concepts.max() + 2)
        np.maximum.at(best, concepts, sampler.term_weights)
        term_weights = np.where(concepts >= 0, best[concepts], sampler.term_weights)
        in_pieces = encoder.bags(sampler.terms).sum(axis=1) > 1
        wanted = np.flatnonzero(eligible & ((concepts >= 0) | in_pieces))
        ranked = wanted[np.lexsort((concepts[wanted], -term_weights[wanted]))]
        if len(ranked) > self.most_own_tokens and not sampler.is_thesaurus:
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


def _warn_of_fast_path(encoder: StaticEncoder) -> None:
    if _has_fast_path(encoder):
        warn(
            "model2vec's fast path cannot find whole terms, so it will encode this model no faster "
            "than sentence-transformers does. `lexspec.rewriter` leaves the model as it is"
        )
