"""Lets a static model that minds case read a glossary's words in a heading or in capitals."""

from collections import Counter
from collections.abc import Iterable

from lexspec.data.encoders import StaticEncoder
from lexspec.data.encoders.own_tokens import ignores_case
from lexspec.data.encoders.texts import WORD
from lexspec.models.encoders.term_rows import with_spellings

_SHORTEST = 4  # letters; a shorter word in capitals is mostly an abbreviation


def with_any_case(
    encoder: StaticEncoder, terms: Iterable[str], most_tokens: int, share: float
) -> StaticEncoder:
    """Return a copy of `encoder` with a token for the capitalized and upper-case forms of the most
    common lower-case words in `terms`. Each goes that `share` of the way to its word's vector."""
    counts = Counter(word for term in sorted(terms) for word in WORD.findall(term))
    words = [word for word, _ in counts.most_common() if word.islower() and len(word) >= _SHORTEST]
    # A form that the glossary itself uses was trained as it is, and may mean something else.
    forms = [form for w in words for form in (w.capitalize(), w.upper()) if form not in counts]
    forms = forms[:most_tokens]
    if not forms or ignores_case(encoder.tokenizer):
        return encoder
    before, after = (
        encoder.bags(each) @ encoder.matrix for each in (forms, [f.lower() for f in forms])
    )
    return with_spellings(encoder, forms, before + share * (after - before))
