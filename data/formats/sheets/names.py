"""What a heading says of its column. The known names are in `headings.yaml`."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import yaml

from lexspec.data.words.relations import ANTONYM_LIKE, RELATIONS, SYNONYM_LIKE

_LONGEST_NAME = 60
_NEGATIONS = {"not", "non", "no", "nicht", "kein", "keine", "pas", "не", "false"}
# In a name of several words, the first of these roles wins: `Synonym source` holds notes.
_PRECEDENCE = ("group", "notes", "expansion", "definition", *RELATIONS, "short")
# The Greek terms, as most languages spell them: Synonyme, sinónimos, antoniem, антоним.
_GREEK_TERM = re.compile(
    r"(?:(?P<synonym>s[iy]nn?o+n|szinon|с[иі]нон)|(?P<antonym>anto+n|антон)"
    r"|(?P<hypernym>h[iy]pero?n|гиперон)|(?P<hyponym>h[iy]pon|гипон))"
    r"(?:ie|yy|[iyиі])[mм][^\W\d_]{0,3}"
)


class Name(NamedTuple):
    """A heading's `role`, if it tells one. It is `sure` if it is hardly ever a lexicon's term."""

    role: str | None
    sure: bool = False


def _spelled(cell: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]))
    name = "".join(letter for letter in letters.casefold() if not unicodedata.combining(letter))
    name = re.sub(r"(?<=.)\([^()]*\)", "", name)
    return re.sub(r"_?\d+$|_[ab]$", "", "_".join(re.findall(r"[^\W_]+", name)))


def plain_name(cell: str) -> str:
    """`Synonym(s)`, `synonym_2` and `SYNONYMS:` are all `synonym`."""
    return _spelled(cell).removesuffix("s")


@cache
def listed_names() -> dict[str, Name]:
    """The names in `headings.yaml`, as they are written there."""
    roles = yaml.safe_load(Path(__file__).with_name("headings.yaml").read_text("utf-8"))
    names = {name: Name(name, True) for name in RELATIONS}
    for role, languages in roles.items():
        everyday = role in ("spare", "definition", "group", "notes")
        for name in ", ".join(languages.values()).split(", "):
            names[name.removesuffix("*")] = Name(role, not everyday and not name.endswith("*"))
    return names


@cache
def _known() -> dict[str, Name]:
    return {_spelled(name): found for name, found in listed_names().items()}


@cache
def relation_names() -> frozenset[str]:
    """The usual spellings of the names of synonyms and antonyms, for a quick look at every row."""
    names = [name for name, found in listed_names().items() if found.role in ("synonym", "antonym")]
    endings = ("", "s", "(s)", ":", "s:", "e", "es")
    cases = (str.lower, str.capitalize, str.upper)
    return frozenset(case(name + end) for name in names for end in endings for case in cases)


def _exact(name: str) -> Name | None:
    if greek := _GREEK_TERM.fullmatch(name):
        return Name(greek.lastgroup, True)
    return _known().get(name) or _known().get(name.removesuffix("s"))


@lru_cache(maxsize=1 << 12)
def column_name(cell: str) -> Name | None:
    """What the heading `cell` says, as a whole or by its words; None if none of them is known."""
    name = _spelled(cell)
    words = name.split("_")
    if (exact := _exact(name)) or len(cell) > _LONGEST_NAME or len(words) > 4:
        return exact
    if max(name, default="") >= "\u3000":  # written without spaces
        words += [known for known in _known() if known[0] >= "\u3000" and known in name]
    parts = [found for word in words if (found := _exact(word))]
    roles = {role for role, sure in parts if sure or role in (*_PRECEDENCE[:4], "antonym")}
    sure = any(sure and role != "word" for role, sure in parts)
    if roles & set(RELATIONS) and (_NEGATIONS & set(words) or len(roles & set(RELATIONS)) > 1):
        return Name(None, sure)
    if "source" in words:
        roles.add("notes" if sure else "spare")
    role = next((role for role in _PRECEDENCE if role in roles), None)
    return Name(role, sure) if roles or any(role == "spare" for role, _ in parts) else None


def role_of(cell: str) -> str | None:
    """The role of a column that is headed `cell`."""
    return name.role if (name := column_name(cell)) else None


def named_relation(cell: str, *, sure: bool = False) -> str | None:
    """The relation that all of `cell` names, if any; with `sure`, not by an everyday word."""
    name = _exact(_spelled(cell))
    return name.role if name and name.role in RELATIONS and name.sure >= sure else None


def sign(relation: str | None) -> int:
    """1 if `relation` draws words together, -1 if it parts them, else 0."""
    return (relation in SYNONYM_LIKE) - (relation in ANTONYM_LIKE)
