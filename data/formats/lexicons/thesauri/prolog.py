"""WordNet's Prolog files: `wn_s.pl`, as Elasticsearch takes it, and `wn_ant.pl` after it."""

import re
from collections import Counter, defaultdict

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.lexicon import Lexicon

_SENSE = re.compile(r"s\(\s*(\d+),\s*(\d+),\s*'(.*)'\s*,[^']*\)\s*\.")
_ANTONYM = re.compile(r"ant\(\s*(\d+),\s*(\d+),\s*(\d+),\s*(\d+)\s*\)\s*\.")
_FACT = re.compile(r"(\w+)\(.*\)\s*\.")


def matches(file: LexiconFile) -> bool:
    """Whether `file` has a fact on a synset."""
    return bool(re.search(r"^\s*[a-z]+\(\s*\d+,\s*\d+.*\)\s*\.\s*$", file.opening, re.MULTILINE))


def read(file: LexiconFile) -> Lexicon:
    """The pairs of the synsets in `file`."""
    pairs = Pairs(file.name)
    synsets: defaultdict[str, list[str]] = defaultdict(list)
    senses: dict[tuple[str, str], str] = {}
    antonyms = []
    others: Counter[str] = Counter()
    for line, text in file.lines():
        text = text.strip()
        if sense := _SENSE.match(text):
            # `(a)`, `(p)` and `(ip)` say where an adjective may stand.
            word = re.sub(r"\((a|p|ip)\)$", "", re.sub(r"''|\\'", "'", sense[3]))
            synsets[sense[1]].append(word)
            senses[sense[1], sense[2]] = word
        elif antonym := _ANTONYM.match(text):
            antonyms.append(((antonym[1], antonym[2]), (antonym[3], antonym[4])))
        elif (fact := _FACT.match(text)) and fact[1] != "s":
            others[fact[1]] += 1
        elif text and not text.startswith(("%", "#", ":-")):
            raise InputError(
                f"{file.name}, line {line}: expected a fact such as s(100001740,1,'entity',n,1,11)."
            )
    if not synsets:
        raise InputError(f"{file.name} has no s(...) facts, which hold the words; give wn_s.pl")
    for synset, words in synsets.items():
        pairs.add_group("synonym", words, f"synset {synset}")
    for left, right in antonyms:
        if left in senses and right in senses:
            pairs.add("antonym", senses[left], senses[right])
        else:
            others["ant"] += 1
    reading = f"WordNet's Prolog: {len(synsets):,} synsets"
    listing = ", ".join(f"{count:,} {name}" for name, count in others.most_common())
    return pairs.lexicon(f"{reading}; ignored facts: {listing}" if others else reading)
