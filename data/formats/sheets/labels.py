"""Labels in parentheses, as in `large (formal)` and `small (antonym)`: they are no words."""

import re
from collections import Counter
from functools import lru_cache

from lexspec.data.formats.sheets.names import named_relation

# Set off by spaces, so `401(k)` has none. Nor is a numeral or a letter one, as in `iron (II)`.
_LABEL = re.compile(r"(?<!\S)\((?!(?:[IVX]+|\d*[+-]?|\w)\))((?:[^()]|\([^()]*\))*)\)(?![^\s,;|])")


def split_labels(text: str, *, inner: bool = False) -> tuple[str, list[str]]:
    """`text` without the labels at its ends, and the labels; with `inner`, those within it too."""
    if "(" not in text:
        return text.strip(), []
    blanked = _LABEL.sub(lambda label: " " * len(label[0]), text)
    start = len(blanked) - len(blanked.lstrip())
    end = len(blanked.rstrip())
    labels = [
        label[1] for label in _LABEL.finditer(text) if inner or not start < label.start() < end
    ]
    return " ".join((blanked if inner else text[start:end]).split()), labels


@lru_cache(maxsize=1 << 14)
def label_relation(label: str) -> str | None:
    """The relation other than synonymy that `label` names. Where it names two, an antonym wins."""
    words = re.findall(r"\w+", label)
    named = {named_relation(part) for part in [label, *words] if len(words) < 4}
    return min((relation for relation in named if relation and relation != "synonym"), default=None)


def marks_side_sense(labels: list[str]) -> bool:
    """Whether a word with these `labels` is meant in another than its plain, main sense."""
    return any(label != "Hauptform" for label in labels)  # OpenThesaurus's mark of the main term


def commonest(labels: Counter[str]) -> str:
    """The most frequent `labels`, for the line on how a file was read."""
    shown = ", ".join(f"({label[:30]})" for label, _ in labels.most_common(3))
    return shown + (f" and {len(labels) - 3:,} more" if len(labels) > 3 else "")
