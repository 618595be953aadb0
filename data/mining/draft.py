"""A draft glossary: the abbreviations that documents define, one row for each meaning."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from lexspec.data.base.progress import progress_bar
from lexspec.data.formats.tables import csv_text
from lexspec.data.mining.definitions import find_definitions
from lexspec.data.mining.spelling import FUNCTION_WORDS, plain

_HEADINGS = ("term", "synonym", "count", "uses", "note", "example")
_MEANINGS_NAMED = 3
_CONTEXT_CHARACTERS = 40
_LEAST_LIKENESS = 0.95  # of two spellings of one long form: about one letter in twenty

_RUN = re.compile(r"[^\W\u0e00-\u0eff\u3040-\ud7af]+")  # not in the scripts that have no spaces
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ion|ed|al|ice?|[ei]x|ie|[ey])?s?(?:ly)?$")
_BRITISH = re.compile(r"[ao](?=e)|(?<=o)u|(?<=og)ue$")


@dataclass(frozen=True)
class Abbreviation:
    """One meaning of a short form: `count` documents define `synonym` as `term`.

    `uses` counts the documents that hold the short form, in any meaning. `other_meanings` are the
    other terms that it is defined as, the commonest first. `example` quotes a definition.
    """

    term: str
    synonym: str
    count: int
    uses: int
    other_meanings: tuple[str, ...]
    example: str


@dataclass
class _Meaning:
    """For each way to write the short and long form, the documents that do, and one example."""

    documents: dict[tuple[str, str], set[int]] = field(default_factory=lambda: defaultdict(set))
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    def count(self) -> int:
        return len(set().union(*self.documents.values()))

    def absorb(self, other: "_Meaning") -> None:
        self.documents.update(other.documents)
        self.examples.update(other.examples)

    def usual_forms(self) -> tuple[str, str]:
        """A singular if there is one, else the commonest; in a tie, the one with fewer capitals."""

        def rank(forms: tuple[str, str]) -> tuple[bool, int, int]:
            short, long = forms
            is_plural = short != _singular(short)
            return is_plural, -len(self.documents[forms]), sum(map(str.isupper, long))

        return min(self.documents, key=rank)


def mine(documents: Sequence[str]) -> list[Abbreviation]:
    """The abbreviations that `documents`, a list of texts, define: a draft for a person to review.

    Those that are defined most often come first, and a short form's meanings stand together.
    """
    meanings = _meanings(documents)
    uses = _count_uses(meanings, documents)
    rows = []
    for short in sorted(meanings, key=lambda s: (-meanings[s][0].count(), -uses[s], s)):
        forms = [meaning.usual_forms() for meaning in meanings[short]]
        terms = [term for _, term in forms]
        for meaning, (synonym, term) in zip(meanings[short], forms, strict=True):
            others = tuple(other for other in terms if other != term)
            example = meaning.examples[synonym, term]
            rows.append(Abbreviation(term, synonym, meaning.count(), uses[short], others, example))
    return rows


def draft_csv(rows: Iterable[Abbreviation]) -> str:
    """`rows` as a table that a spreadsheet opens as text, and that `--synonyms` reads."""
    cells = (
        (row.term, row.synonym, row.count, row.uses, _note(row.other_meanings), row.example)
        for row in rows
    )
    # With the byte-order mark, Excel reads the file as UTF-8.
    return "\ufeff" + csv_text([_HEADINGS, *cells])


def _note(others: Sequence[str]) -> str:
    if not others:
        return ""
    more = len(others) - _MEANINGS_NAMED
    named = "; ".join(others[:_MEANINGS_NAMED])
    return f"also means {named}" + (f"; and {more} more" if more > 0 else "")


def _meanings(documents: Sequence[str]) -> dict[str, list[_Meaning]]:
    """The meanings of each short form, the commonest first."""
    found: dict[str, dict[tuple[str, ...], _Meaning]] = defaultdict(lambda: defaultdict(_Meaning))
    with progress_bar("documents", len(documents)) as advance:
        for number, text in enumerate(documents):
            for definition in find_definitions(text):
                forms = (definition.short, definition.long)
                meaning = found[_singular(definition.short)][_stems(definition.long)]
                meaning.documents[forms].add(number)
                if forms not in meaning.examples:
                    meaning.examples[forms] = excerpt(
                        text, definition.position, len(definition.long)
                    )
            advance()
    return {short: _merged(by_stems) for short, by_stems in found.items()}


def _singular(short: str) -> str:
    is_plural = len(short) > 2 and short.endswith("s") and not short[-2].islower()
    return short[:-1] if is_plural else short


def _stems(term: str) -> tuple[str, ...]:
    """What spellings of `term` share that differ in case, hyphens, endings or British letters."""
    words = (word for word in _WORD.findall(plain(term)) if word not in FUNCTION_WORDS)
    return tuple(_ENDING.sub("", _BRITISH.sub("", word)).replace("z", "s") for word in words)


def _merged(by_stems: dict[tuple[str, ...], _Meaning]) -> list[_Meaning]:
    """The meanings, once each long form has joined a commoner one of which it is a variant."""
    kept: dict[tuple[str, ...], _Meaning] = {}
    for stems in sorted(by_stems, key=lambda stems: (-by_stems[stems].count(), len(stems))):
        same = next((other for other in kept if _are_variants(stems, other)), None)
        if same is None:
            kept[stems] = by_stems[stems]
        else:
            kept[same].absorb(by_stems[stems])
    return sorted(kept.values(), key=_Meaning.count, reverse=True)


def _are_variants(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Whether they differ only by added words, by initials (`EGF receptor`), or by a slip."""
    shorter, longer = sorted((first, second), key=len)
    own = [stem for stem in shorter if stem not in longer]
    initials = "".join(stem[0] for stem in longer if stem not in shorter)
    letters = SequenceMatcher(None, "".join(first), "".join(second))
    return own in ([], [initials]) or (
        letters.quick_ratio() >= _LEAST_LIKENESS and letters.ratio() >= _LEAST_LIKENESS
    )


def are_one_meaning(first: str, second: str) -> bool:
    """Whether two long forms of one short form are spellings of the same thing."""
    return _are_variants(_stems(first), _stems(second))


def excerpt(text: str, position: int, length: int) -> str:
    """One line of `text` around `position`, with room for a term of that `length` on each side."""
    reach = length + _CONTEXT_CHARACTERS
    start = max(position - reach, 0)
    end = position + reach
    words = text[start:end].split()
    if start > 0 and len(words) > 2:
        words[0] = "…"
    if end < len(text) and len(words) > 2:
        words[-1] = "…"
    return "".join(filter(str.isprintable, " ".join(words)))


def _count_uses(shorts: Collection[str], documents: Sequence[str]) -> Counter[str]:
    """How many `documents` hold each of `shorts`, or its plural."""
    by_first_run = defaultdict(list)
    for short in shorts:
        first, *others = _RUN.findall(short) or [short]
        by_first_run[first].append((short, bool(others)))
    uses: Counter[str] = Counter()
    for text in documents:
        runs = set(_RUN.findall(text))
        runs |= {run.removesuffix("s") for run in runs}
        for run in runs & by_first_run.keys():
            uses.update(s for s, has_more in by_first_run[run] if not has_more or s in text)
    return uses
