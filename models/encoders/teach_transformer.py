"""Teaching a transformer: rules in its tokenizer for a glossary, and training for a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lexspec.data import InputError, Lexicon
from lexspec.data.base.errors import warn
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.glossary_rules import with_rules
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.entries import Pair
from lexspec.models.catalog import defaults_from
from lexspec.models.encoders.glossary import GlossaryTeacher, without_glossary
from lexspec.models.encoders.opposites import parted_transformer
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.protocols import Supervision

_SLOW_FROM = 1000  # entries


@dataclass(frozen=True, kw_only=True)
@defaults_from("teach_transformer")
class TeachTransformer(GlossaryTeacher[TransformerEncoder], TeachingSettings):
    """Its settings are explained in `conf/model/teach_transformer.yaml`."""

    def _train(
        self,
        encoder: TransformerEncoder,
        lexicon: Lexicon,
        listed: Sequence[Pair],
        documents: Sequence[str],
        supervision: Supervision | None,
        *,
        short: bool,
    ) -> Callable[[float], TransformerEncoder]:
        from lexspec.models.encoders.training.teaching import taught_student

        terms = {lexicon.words[row] for row in np.flatnonzero(lexicon.synonyms.sum(axis=1))}
        glossary = [] if short else [pair for pair in listed if terms.issuperset(pair)]
        thesaurus = without_glossary(lexicon, listed)
        return taught_student(self, encoder, glossary, thesaurus, documents, supervision).result

    def _part(
        self, encoder: TransformerEncoder, opposites: Sequence[tuple[str, str]]
    ) -> TransformerEncoder:
        if encoder.model.transformers_model is None:
            raise InputError("this sentence-transformers model holds no transformer to teach")
        return parted_transformer(encoder, opposites, self.strength) if self.strength else encoder

    def _with_glossary(self, encoder: TransformerEncoder, glossary: Glossary) -> TransformerEncoder:
        if len(glossary.entries) > _SLOW_FROM:
            warn(
                f"the tokenizer will scan each text once for each of {len(glossary.entries):,} "
                "entries, which slows a small model. `lexspec.rewriter` does the same in one pass"
            )
        return with_rules(encoder, glossary)
