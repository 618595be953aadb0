"""How much of a lexicon applies to a vocabulary, and why the rest does not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Ints, upper_pairs
from lexspec.data.base.errors import InputError
from lexspec.data.lexicon import Lexicon
from lexspec.data.words.relations import ANTONYM_LIKE, SIGNED, SYNONYM_LIKE
from lexspec.data.words.vocabulary import match_words

_EXAMPLES = 3


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """What became of one source's pairs. The five counts after `read` add up to it."""

    source: str
    read: int
    used: int
    repeated: int  # includes pairs of a word with itself
    unknown: int  # with a word that has no vector
    unknown_words: list[str]  # a few
    conflicting: int = 0  # synonyms that some source lists as antonyms, which wins
    ignored: int = 0  # only in relations that the model does not read
    ignored_relations: list[str] = field(default_factory=list)
    conflicts: list[tuple[str, str]] = field(default_factory=list)
    case_matches: dict[str, str] = field(default_factory=dict)  # the vocabulary's spellings
    dropped_terms: list[str] = field(default_factory=list)  # every word that has no vector
    reading: str = ""

    def __str__(self) -> str:
        unknown = ", ".join(map(repr, self.unknown_words))
        conflicts = ", ".join(f"{a!r} and {b!r}" for a, b in self.conflicts[:1])
        ignored = ", ".join(self.ignored_relations)
        reasons = (
            (self.unknown, f"with a word outside the vocabulary (such as {unknown})"),
            (self.repeated, "repeated or of a word with itself"),
            (self.conflicting, f"listed with both signs, so left to the antonyms ({conflicts})"),
            (self.ignored, f"in relations that the model ignores ({ignored})"),
        )
        dropped = "".join(f"; {count:,} {reason}" for count, reason in reasons if count)
        line = f"{self.source}: read {self.read:,} pairs, used {self.used:,}{dropped}"
        if not self.case_matches:
            return line
        matches = ", ".join(
            f"{word!r} as {found!r}" for word, found in islice(self.case_matches.items(), _EXAMPLES)
        )
        return f"{line}; {len(self.case_matches):,} words matched only ignoring case ({matches})"

    def summary(self) -> dict[str, Any]:
        """The fields without the full lists, which for WordNet run to megabytes."""
        long = ("conflicts", "case_matches", "dropped_terms")
        short = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in long}
        return {**short, "matched_by_case": len(self.case_matches)}


def coverages(
    parts: Sequence[tuple[str, Lexicon]],
    words: Sequence[str],
    relations: Collection[str] | None = None,
    *,
    usable: Collection[str] = (),
) -> list[Coverage]:
    """A report on each of the named lexicons in `parts`, which are about to be merged.

    `words` is the vocabulary, and `usable` are further terms that the model can place by itself.
    `relations` are those that the model reads; by default, the signed ones.
    A lexicon with no pairs is valid. One whose pairs all miss the vocabulary is an error.
    """
    terms = [term for _, lexicon in parts for term in lexicon.words]
    rows = match_words(terms, words)
    placed = {term: row for row, term in enumerate(usable, len(words))}
    if placed:
        missing = np.flatnonzero(rows < 0)
        rows[missing] = [placed.get(terms[position], -1) for position in missing.tolist()]
    ends = np.cumsum([len(lexicon.words) for _, lexicon in parts], dtype=np.int64)
    matched = [
        _Matched(source, lexicon, own_rows, len(words) + len(usable))
        for (source, lexicon), own_rows in zip(parts, np.split(rows, ends), strict=False)
    ]
    opposed = [part.keys(part.pairs(ANTONYM_LIKE)) for part in matched]
    antonyms = np.concatenate([np.empty(0, np.int64), *opposed])
    return [
        part.report(words, SIGNED if relations is None else relations, antonyms) for part in matched
    ]


@dataclass(frozen=True)
class _Matched:
    """A lexicon, and each of its words' row among `size`, or -1."""

    source: str
    lexicon: Lexicon
    rows: Ints
    size: int

    def pairs(self, relations: Collection[str]) -> Ints:
        return upper_pairs(self.lexicon.union(relations))

    def keys(self, pairs: Ints) -> Ints:
        """One number for each pair of rows, or -1 for an unknown word or a word with itself."""
        left, right = self.rows[pairs].T
        low = np.minimum(left, right)
        keys = low * self.size + np.maximum(left, right)
        return np.where((low >= 0) & (left != right), keys, -1)

    def report(self, words: Sequence[str], relations: Collection[str], antonyms: Ints) -> Coverage:
        lexicon = self.lexicon
        # A wordnet's other relations come with its structure, so they are not reported as ignored.
        listed = [r for r in lexicon.relations if not lexicon.groups or r in (*SIGNED, *relations)]
        paired = np.zeros(len(lexicon.words), bool)
        total = used = unknown = ignored = 0
        any_known = False
        conflicts: list[tuple[str, str]] = []
        for opposite in (False, True):
            present = [name for name in listed if (name in ANTONYM_LIKE) == opposite]
            taken = [name for name in present if name in relations]
            offered = self.pairs(present)
            pairs = offered if taken == present else self.pairs(taken)
            total += len(offered)
            ignored += len(offered) - len(pairs)
            unknown += int((self.rows[pairs] < 0).any(axis=1).sum())
            paired[pairs] = True
            any_known |= bool((self.keys(offered) >= 0).any())
            keys, first = np.unique(self.keys(pairs), return_index=True)
            known = keys >= 0
            lost = known & np.isin(keys, antonyms) & any(name in SYNONYM_LIKE for name in taken)
            conflicts += [(lexicon.words[a], lexicon.words[b]) for a, b in pairs[first[lost]]]
            used += int((known & ~lost).sum())
        read = lexicon.pairs_read or total
        dropped = [lexicon.words[word] for word in np.flatnonzero(paired & (self.rows < 0))]
        if read and not any_known:
            raise InputError(
                f"{self.source}: none of its {read:,} pairs has two words in the vocabulary. It "
                f"has words like {(dropped or lexicon.words)[:_EXAMPLES]}, and the vocabulary has "
                f"{list(words[:_EXAMPLES])}. The usual causes are a prefix such as /c/en/, case, "
                "and language; lexicon=none does without"
            )
        found = np.flatnonzero(paired & (self.rows >= 0) & (self.rows < len(words)))
        spellings = (
            (lexicon.words[word], words[row])
            for word, row in zip(found.tolist(), self.rows[found].tolist(), strict=True)
        )
        return Coverage(
            source=self.source,
            read=read,
            used=used,
            repeated=read - used - unknown - len(conflicts) - ignored,
            unknown=unknown,
            unknown_words=dropped[:_EXAMPLES],
            conflicting=len(conflicts),
            ignored=ignored,
            ignored_relations=[
                name for name in listed if name not in relations and lexicon.relations[name].nnz
            ],
            conflicts=conflicts,
            case_matches={a: b for a, b in spellings if b not in (a, a.replace(" ", "_"))},
            dropped_terms=dropped,
            reading=lexicon.reading,
        )
