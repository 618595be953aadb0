"""A glossary's entries, and the rules that read each synonym as its preferred term."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lexspec.data.base.errors import warn
from lexspec.data.glossary.entries import LeftOut, Pair, listed_pairs, preferred_terms
from lexspec.data.glossary.matching import Matcher
from lexspec.data.glossary.other_senses import other_senses
from lexspec.data.glossary.spellings import has_capitals, other_spellings, plural
from lexspec.data.lexicon import Lexicon
from lexspec.data.mining.common_words import is_common

_MOST_NAMED = 20


@dataclass(frozen=True, eq=False, repr=False)
class Glossary:
    """Exact rules that replace each listed synonym with its preferred term.

    `entries` gives each preferred term's listed synonyms, less those in `left_out`. `rules` gives
    the replacement of each spelling: the listed one, its other cases and its plurals. `protected`
    holds the longer terms that stay as they are although a rule matches a part of them.
    """

    entries: dict[str, list[str]]
    rules: dict[str, str]
    protected: list[str]
    left_out: list[LeftOut]

    @classmethod
    def of(cls, lexicon: Lexicon, documents: Sequence[str] = ()) -> "Glossary":
        """The glossary of `lexicon`, without the synonyms that `documents` use in another sense.

        The preferred term is the expansion where one side abbreviates the other, else the right
        side of `=>`, else the first of its row. A wordnet or a thesaurus gives no entry.
        """
        return cls.from_pairs(listed_pairs(lexicon), documents)

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[Pair], documents: Sequence[str] = (), excluded: Sequence[LeftOut] = ()
    ) -> "Glossary":
        """As `of`, from `pairs` of a synonym and the term that it is listed under. The `excluded`
        spellings are left out too."""
        preferred, left_out = preferred_terms(pairs)
        for misused in [*excluded, *other_senses(preferred, documents)]:
            preferred.pop(misused.term, None)
            left_out.append(misused)
        entries = defaultdict(list)
        for synonym, term in preferred.items():
            entries[term].append(synonym)
        capitals = {term.lower(): term for term in [*entries, *preferred] if has_capitals(term)}
        unchanged: set[str] = set()
        for term in [*entries, *(term for term, _ in left_out)]:
            unchanged.update([term, *other_spellings(term, capitals)])
        unchanged -= preferred.keys()
        rules = dict(preferred)
        for spelling, replacement in _derived_rules(preferred, capitals).items():
            if spelling not in unchanged:
                rules.setdefault(spelling, replacement)
        parts = Matcher(rules)
        protected = sorted(term for term in unchanged if any(parts.find(term)))
        return cls(dict(entries), rules, protected, left_out)

    def __repr__(self) -> str:
        return f"Glossary({len(self.entries):,} entries, {len(self.left_out):,} terms left out)"

    def warn_of_left_out(self) -> None:
        """Name the first terms that are left out, with the reasons, and count the rest. Name too
        the common words that count only with a capital, which a sheet may have added."""
        for term, reason in self.left_out[:_MOST_NAMED]:
            warn(f"{term} is left out: it {reason}")
        if more := len(self.left_out[_MOST_NAMED:]):
            warn(f"{more:,} more terms are left out; `lexspec audit --documents` lists them")
        listed = (synonym for synonyms in self.entries.values() for synonym in synonyms)
        words = [s for s in listed if s.istitle() and is_common(s) and s.lower() not in self.rules]
        if words:
            warn(
                "these common words count only with their capital, unless you list them in lower "
                f"case: {', '.join(words[:_MOST_NAMED])}{', ...' if words[_MOST_NAMED:] else ''}"
            )

    def with_at_most(self, spellings: int) -> "Glossary":
        """This glossary with every listed synonym, and with as many of their shortest other
        cases and plurals as keep it to that number of `spellings`."""
        listed = {synonym for synonyms in self.entries.values() for synonym in synonyms}
        ranked = sorted(self.rules, key=lambda spelling: (spelling not in listed, len(spelling)))
        kept = ranked[: max(spellings, len(listed))]
        return replace(self, rules={spelling: self.rules[spelling] for spelling in kept})

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher([*self.rules, *self.protected])

    def find(self, text: str) -> list[tuple[int, str]]:
        """The position and spelling of each synonym that `rewrite` replaces in `text`."""
        return [(start, term) for start, term in self._matcher.find(text) if term in self.rules]

    def rewrite(self, text: str) -> str:
        """`text` with each synonym replaced, in one pass. The longest term at a position wins."""
        parts = []
        done = 0
        for start, spelling in self.find(text):
            parts += [text[done:start], self.rules[spelling]]
            done = start + len(spelling)
        return "".join(parts) + text[done:]


def _derived_rules(preferred: Mapping[str, str], capitals: Mapping[str, str]) -> dict[str, str]:
    """Rules for the other cases and the plurals, less those that two entries would claim."""
    claims: dict[str, dict[str, str]] = defaultdict(dict)
    for synonym, term in preferred.items():
        for spelling, is_plural in other_spellings(synonym, capitals).items():
            if is_plural:
                claims[spelling].setdefault(term, plural(term))
            else:
                claims[spelling][term] = term
    return {
        spelling: next(iter(replacements.values()))
        for spelling, replacements in claims.items()
        if len(replacements) == 1
    }
