"""Labels in parentheses, as in `large (formal)` and `small (antonym)`: they are no words."""

import re
from collections import Counter
from functools import lru_cache

from lexspec.data.formats.sheets.names import (
    mentioned_relations,
    named_relation,
    plain_name,
    sign,
    technical_relation,
)

# Set off by spaces, so `vitamin B(12)` and `Mercury_(planet)` have none.
_LABEL = re.compile(r"(?<!\S)\(((?:[^()]|\([^()]*\))*)\)(?![^\s,;|])")
_RELATION_LABELS = {
    **dict.fromkeys(("generic_term", "oberbegriff"), "hypernym"),
    **dict.fromkeys(("opp", "anton", "gegenteil", "gegenwort", "gegensatz", "ggs"), "antonym"),
    **dict.fromkeys(("contraire", "contrario", "opuesto", "oposto"), "antonym"),
    "unterbegriff": "hyponym",
}


def split_labels(text: str) -> tuple[str, list[str]]:
    """`text` without its labels, and the labels."""
    labels = _LABEL.findall(text) if "(" in text else []
    return " ".join(_LABEL.sub("", text).split()) if labels else text.strip(), labels


@lru_cache(maxsize=1 << 14)
def label_relation(label: str) -> str | None:
    """The relation that `label` names, if any. Where it names two, an antonym wins."""
    if found := _RELATION_LABELS.get(plain_name(label)):
        return found
    return min(mentioned_relations(label) - {"synonym"}, default=None)


def marks_side_sense(labels: list[str]) -> bool:
    """Whether a word with these `labels` is meant in another than its plain, main sense."""
    return any(label != "Hauptform" for label in labels)  # OpenThesaurus's mark of the main term


def heads_opposite(title: str, relation: str | None) -> bool:
    """Whether `title`, alone on its line, announces pairs of the other sign than `relation`."""
    named = technical_relation(title)
    if title[:1].isupper():  # `Opposites`; in lower case it may be a word that lacks partners
        named = named_relation(title) or _RELATION_LABELS.get(plain_name(title))
    return sign(named) * sign(relation) < 0


def commonest(labels: Counter[str]) -> str:
    """The most frequent `labels`, for the line on how a file was read."""
    shown = ", ".join(f"({label[:30]})" for label, _ in labels.most_common(3))
    return shown + (f" and {len(labels) - 3:,} more" if len(labels) > 3 else "")
