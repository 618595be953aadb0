"""Querqy's common rules: `input =>`, and then instructions, of which `SYNONYM:` gives a pair."""

import re
from collections import Counter

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.lexicon import Lexicon

_SIGNATURE = re.compile(
    r"=>[ \t]*\n\s*(?:#.*\n\s*)*(?:SYNONYM|UP|DOWN|FILTER|DELETE|DECORATE|@)", re.I
)
_INSTRUCTION = re.compile(
    r"(SYNONYM|UP|DOWN|FILTER|DELETE|DECORATE)\b(?:\([^()]*\))?\s*:?(.*)", re.I
)
_NO_TERM = re.compile(r"\*|\$\d| (?:AND|OR|NOT) ")  # a wildcard, its match, or a Boolean input


def matches(file: LexiconFile) -> bool:
    """Whether `file` has an instruction on the line after a `=>`."""
    return bool(_SIGNATURE.search(file.opening))


def read(file: LexiconFile) -> Lexicon:
    """Each synonym is a one-way rule from its input. Weights are dropped."""
    pairs = Pairs(file.name)
    left_out: Counter[str] = Counter()
    term = ""
    for line, text in file.lines():
        text = re.sub(r"(?<!\\)#.*", "", text).replace("\\#", "#").strip()
        if text.endswith("=>"):
            term = text.removesuffix("=>").strip().strip('"')
        elif instruction := _INSTRUCTION.match(text):
            if not term:
                raise InputError(f"{file.name}, line {line}: expected an input, as in `laptop =>`")
            if instruction[1].upper() != "SYNONYM":
                left_out[instruction[1].upper()] += 1
            elif _NO_TERM.search(f"{term} {instruction[2]}"):
                left_out["with a wildcard or operator"] += 1
            else:
                pairs.add_rule([term], [instruction[2]], f"line {line}")
    listing = ", ".join(f"{count:,} {kind}" for kind, count in left_out.most_common())
    return pairs.lexicon(f"Querqy's rules{'; left out ' * bool(left_out)}{listing}")
