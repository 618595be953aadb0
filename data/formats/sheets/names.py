"""The few names that say what a column is. Any other name is never guessed at."""

import re
import unicodedata

from lexspec.data.words.relations import ANTONYM_LIKE, RELATIONS, SYNONYM_LIKE

# Also everyday words, so a row that holds one may be a pair: `head,opposite`.
EVERYDAY_RELATIONS = {
    **dict.fromkeys(("syn", "same", "attract", "alias", "aliase", "variant"), "synonym"),
    **dict.fromkeys(("ant", "opposite", "repel"), "antonym"),
    **{relation: relation for relation in ("similar", "paraphrase", "derivation")},
}
HEAD_NAMES = ("word", "term", "headword", "lemma", "keyword")
WORD_NAMES = (*HEAD_NAMES, "w", "head", "left", "right", "source", "target")
RELATION_COLUMN_NAMES = ("relation", "relationship", "rel", "type", "kind", "label")
_BOOKKEEPING = re.compile(
    r"(^|_)(note|comment|remark|id|po|speech|example|definition|description|glos|source|author|by"
    r"|owner|date|statu|category|domain|language|lang|score|weight|count|frequency)$"
)
# The Greek terms, as most languages spell them: Synonyme, sinónimos, antoniem, антоним.
_GREEK_TERMS = {
    "synonym": re.compile(r"(s[iy]nn?o+n|szinon|с[иі]нон)(ie|yy|[iyиі])[mм][^\W\d_]{0,3}"),
    "antonym": re.compile(r"(anto+n|антон)(ie|yy|[iyиі])[mм][^\W\d_]{0,3}"),
    "hypernym": re.compile(r"(h[iy]pero?n|гиперон)(ie|[iyи])[mм][^\W\d_]{0,3}"),
    "hyponym": re.compile(r"(h[iy]pon|гипон)(ie|[iyи])[mм][^\W\d_]{0,3}"),
}


def plain_name(cell: str) -> str:
    """`Synonym(s)`, `synonym_2` and `SYNONYMS:` are all `synonym`."""
    letters = unicodedata.normalize("NFKD", cell[:80].casefold())
    name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    name = re.sub(r"\(e?[sn]?\)|\((comma|semicolon|separated|optional|required)[^()]*\)", "", name)
    name = "_".join(re.findall(r"[^\W_]+", name))
    name = re.sub(r"_?\d+$|_[ab]$", "", name)
    return name if name == "alias" else name.removesuffix("s")


def technical_relation(cell: str) -> str | None:
    """The relation that `cell` names by a term that is hardly ever a word of the lexicon."""
    name = plain_name(cell)
    if name in RELATIONS and name not in EVERYDAY_RELATIONS:
        return name
    return next((found for found, term in _GREEK_TERMS.items() if term.fullmatch(name)), None)


def named_relation(cell: str) -> str | None:
    """The relation that `cell` names, if any."""
    return technical_relation(cell) or EVERYDAY_RELATIONS.get(plain_name(cell))


def mentioned_relations(cell: str) -> set[str]:
    """The relations that any word of `cell` names, as in `Not synonyms`."""
    return {found for word in plain_name(cell).split("_") if (found := named_relation(word))}


def names_relation_column(cell: str) -> bool:
    """Whether `cell` is a heading such as `Relationship` or `relation_type`."""
    return all(part in RELATION_COLUMN_NAMES for part in plain_name(cell).split("_"))


def is_bookkeeping(cell: str) -> bool:
    """Whether `cell` is a heading such as `Notes` or `Added by`."""
    return bool(_BOOKKEEPING.search(plain_name(cell)))


def sign(relation: str | None) -> int:
    """1 if `relation` draws words together, -1 if it parts them, else 0."""
    return (relation in SYNONYM_LIKE) - (relation in ANTONYM_LIKE)
