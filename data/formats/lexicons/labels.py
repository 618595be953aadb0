"""Labels in parentheses, as in `large (formal)` and `small (antonym)`: they are no words."""

import re
from collections import Counter
from functools import lru_cache

from lexspec.data.formats.sheets.names import mentioned_relations, plain_name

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


def commonest(labels: Counter[str]) -> str:
    """The most frequent `labels`, for the line on how a file was read."""
    shown = ", ".join(f"({label[:30]})" for label, _ in labels.most_common(3))
    return shown + (f" and {len(labels) - 3:,} more" if len(labels) > 3 else "")
