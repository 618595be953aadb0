"""A glossary's rules as a function, for those who call an embedding service or BM25."""

from collections.abc import Callable, Sequence
from pathlib import Path

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.glossary.glossary import Glossary
from lexspec.data.lexicon import Lexicon


def rewriter(lexicon: Lexicon, *, keep: str | Path | Sequence[str] = ()) -> Callable[[str], str]:
    """A function that gives a text with each synonym of `lexicon` in its preferred form.

    These are the rules that a taught encoder follows. `keep` is your documents, as a list of texts
    or a path; a synonym that they use in another sense stays as it is, with a warning.
    """
    documents = read_documents(keep).texts if isinstance(keep, str | Path) else keep
    glossary = Glossary.of(lexicon, documents)
    if not (glossary.rules or glossary.left_out) and lexicon.words:
        raise InputError(
            "this lexicon gives no rule: it is a thesaurus, whose words have many senses, or it "
            "lists no synonym. Use a glossary, with the preferred term first in each row"
        )
    glossary.warn_of_left_out()
    return glossary.rewrite
