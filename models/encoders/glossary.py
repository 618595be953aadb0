"""What both kinds of encoder share: exact rules for a glossary, on top of any training."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic

import numpy as np
from scipy import sparse

from lexspec.data import InputError, Lexicon
from lexspec.data.base.messages import say
from lexspec.data.base.settings import Natural, NonNegative, Positive
from lexspec.data.encoders.glossary_rules import (
    Model,
    has_rules,
    protecting_prompts,
    without_rules,
)
from lexspec.data.formats.models.teaching import RECORD
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.entries import Pair, is_thesaurus, listed_pairs, preferred_terms
from lexspec.data.glossary.history import History
from lexspec.data.words.abbreviations import is_abbreviation
from lexspec.models.encoders.forgetting import within_bound
from lexspec.models.encoders.needed_rules import needing_rules
from lexspec.models.encoders.pair_sampler import ANTONYMS, READS, SYNONYMS
from lexspec.models.protocols import Supervision


@dataclass(frozen=True, kw_only=True)
class GlossaryTeacher(ABC, Generic[Model]):
    """The steps of teaching. Each kind of encoder supplies the three that differ."""

    reads: ClassVar[tuple[str, ...]] = READS

    short_list: Natural
    remove: tuple[str, ...]
    most_drift: Positive
    rule_beyond: NonNegative

    def teach(
        self,
        encoder: Model,
        lexicon: Lexicon,
        keep: Sequence[str] | None = None,
        supervision: Supervision | None = None,
    ) -> Model:
        """A copy of `encoder` that knows `lexicon`, besides the glossary that it was taught before.

        `keep` holds the user's documents: training moves them little, and a synonym that they use
        in another sense is left out. `supervision` takes reports and names a checkpoint.
        """
        documents = keep or ()
        earlier: History = History.from_record(encoder.teaching.record)
        if earlier.pairs:
            encoder = without_rules(encoder)
        elif self._has_rules(encoder):
            raise InputError(
                f"this model holds a glossary, but not the {RECORD} that lists it. Put that "
                "file back, or teach the original model"
            )
        if is_thesaurus(lexicon):
            say(
                "This list is a thesaurus, whose words have many senses, so it gives no exact rule."
            )
        listed: list[Pair] = listed_pairs(lexicon)
        history: History = earlier.updated(listed, self.remove, documents)
        short = int(np.count_nonzero(lexicon.union(READS).sum(axis=1))) <= self.short_list
        methods = []
        unwanted = {*self.remove, *(term for term, _ in history.other_senses)}
        # An abbreviation's meanings are unrelated, and training on it would join them.
        ambiguous = (term for term, _ in preferred_terms(history.pairs)[1])
        unwanted.update(term for term in ambiguous if short or is_abbreviation(term))
        untaught = _pairs_to_train(lexicon, listed, unwanted, short=short)
        if pairs := untaught.union(READS).nnz // 2:
            scaled = self._train(encoder, untaught, listed, documents, supervision, short=short)
            encoder = within_bound(encoder, scaled, self.most_drift, documents)
            methods.append(f"training on {pairs:,} pairs")
        if listed and pairs and not short:
            ruled = {*earlier.pairs, *needing_rules(encoder, listed, self.rule_beyond)}
            history = replace(history, pairs=[pair for pair in history.pairs if pair in ruled])
        glossary: Glossary = history.glossary()
        glossary.warn_of_left_out()
        if short and (opposites := _opposites(lexicon, glossary)):
            encoder = self._part(encoder, opposites)
            methods.append(f"{len(opposites):,} pairs of opposites moved apart")
        if glossary.rules:
            encoder = self._with_glossary(encoder, protecting_prompts(glossary, encoder))
            methods.append(f"exact rules for {_described(glossary, history, listed)}")
        if not (methods or earlier.pairs or history.pairs):
            return encoder
        summary = f"Method: {'; '.join(methods) or 'none, since no entry is left'}."
        untrained = f" Up to model.short_list={self.short_list} terms, nothing is trained."
        say(summary + ("" if pairs else untrained), once=True)
        if glossary.rules:
            say(
                "Until you encode again the documents that use a synonym, a query with that "
                "synonym finds them less well. `lexspec changed` lists them.",
                once=True,
            )
        return encoder.with_record(history.record(glossary), summary)

    def _has_rules(self, encoder: Model) -> bool:
        try:
            return has_rules(encoder)
        except InputError:  # it has no tokenizer that could hold any, but can still be trained
            return False

    @abstractmethod
    def _train(
        self,
        encoder: Model,
        lexicon: Lexicon,
        listed: Sequence[Pair],
        documents: Sequence[str],
        supervision: Supervision | None,
        *,
        short: bool,
    ) -> Callable[[float], Model]:
        """Train on `lexicon`, whose glossary has the `listed` pairs. Return a function that gives a
        copy of `encoder` with any share of the change."""

    @abstractmethod
    def _part(self, encoder: Model, opposites: Sequence[tuple[str, str]]) -> Model:
        """A copy of `encoder` in which the `opposites` are apart."""

    @abstractmethod
    def _with_glossary(self, encoder: Model, glossary: Glossary) -> Model:
        """A copy of `encoder` that reads a text as `glossary` rewrites it."""


def _pairs_to_train(
    lexicon: Lexicon, listed: Sequence[Pair], unwanted: Collection[str], *, short: bool
) -> Lexicon:
    """`lexicon` without the `unwanted` terms. Of a `short` one, only the synonyms are left, and
    only those that are not `listed` in its glossary."""
    if rows := [row for row, word in enumerate(lexicon.words) if word in unwanted]:
        lexicon = lexicon.without_rows(np.array(rows))
    if not short:
        return lexicon
    unlisted = without_glossary(lexicon, listed)
    return replace(unlisted, relations={name: unlisted.strengths(name) for name in SYNONYMS})


def without_glossary(lexicon: Lexicon, listed: Sequence[Pair]) -> Lexicon:
    """The synonyms and antonyms of `lexicon`, without the synonyms among the `listed` terms."""
    terms = {term for pair in listed for term in pair}
    ruled = np.array([word in terms for word in lexicon.words], bool)
    relations = {relation: lexicon.strengths(relation) for relation in ANTONYMS}
    for relation in SYNONYMS:
        strengths = lexicon.strengths(relation)
        relations[relation] = sparse.csr_array(strengths - strengths * ruled * ruled[:, None])
        relations[relation].eliminate_zeros()
    return replace(lexicon, relations=relations)


def _opposites(lexicon: Lexicon, glossary: Glossary) -> list[tuple[str, str]]:
    """The opposites of `lexicon`, as they read after the rules."""
    pairs = (pair for relation in ANTONYMS for pair in lexicon.pairs(relation))
    read = dict.fromkeys((glossary.rewrite(left), glossary.rewrite(right)) for left, right in pairs)
    return [(left, right) for left, right in read if left != right]


def _described(glossary: Glossary, history: History, listed: Sequence[Pair]) -> str:
    synonyms = [synonym for entry in glossary.entries.values() for synonym in entry]
    text = f"{len(synonyms):,} synonyms of {len(glossary.entries):,} preferred terms"
    if earlier := len(set(history.pairs) - set(listed)):
        text += f", with {earlier:,} pairs taught before (model.remove takes terms out)"
    return text
