"""A glossary as synonym rules for Solr, Elasticsearch and OpenSearch.

Those engines apply the rules to the tokens of an analyzer. The usual one drops case and symbols,
and so would apply the rule for `IT` to `it`, and the rule for `C#` to `C`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from lexspec.data.formats.solr_rules import has_tokens, solr_rule
from lexspec.data.glossary.entries import LeftOut
from lexspec.data.glossary.glossary import Glossary

_SYMBOL = r"[-−–+#*$%&@!?^~=<>|/\\]"
_EDGE_SYMBOL = re.compile(rf"^(?:\.|{_SYMBOL})|{_SYMBOL}[)\]]*$")  # `.NET`, `C++`, `CD28(-)`
_BETWEEN_TOKENS = re.compile(r"[\s\-/\\,&+=<>|#()\[\]]+")
_HEADER = "# From lexspec, for a synonym graph filter at search time. An export replaces this."
_USUAL_HEADER = (
    "# Put it after the lowercase filter and before stop words. In Solr, set\n"
    "# ignoreCase, and set tokenizerFactory to the field's tokenizer."
)
_EXACT_HEADER = (
    "# They are exact: put it after a tokenizer that keeps symbols, and before lowercasing."
)


@dataclass(frozen=True)
class EngineRules:
    """The `text` of a rules file, its `count` of rules, and the synonyms that it has `left_out`."""

    text: str
    count: int
    left_out: list[LeftOut]


def engine_rules(glossary: Glossary, *, exact: bool) -> EngineRules:
    """Return the rules of `glossary`: with `exact` all, or else those that are safe in the usual
    analyzer. Each keeps its synonym, so that a search still finds the documents that use it."""
    reasons = _without_tokens(glossary) | ({} if exact else _lost_in_analysis(glossary))
    key = str if exact else _analyzed
    rules: dict[str, str] = {}
    for spelling, term in glossary.rules.items():
        if spelling not in reasons:
            rules.setdefault(key(spelling), solr_rule(spelling, [term, spelling]))
    # Lucene takes the longest match, so a rule that changes nothing shields a longer term.
    shields: dict[str, str] = {}
    for term in sorted(filter(has_tokens, glossary.protected), key=str.swapcase):
        if key(term) not in rules:
            shields.setdefault(key(term), solr_rule(term, [term]))

    listed = (synonym for synonyms in glossary.entries.values() for synonym in synonyms)
    left_out = glossary.left_out + [LeftOut(s, reasons[s]) for s in listed if s in reasons]
    lines = [_HEADER, _EXACT_HEADER if exact else _USUAL_HEADER, *rules.values()]
    if shields:
        lines += ["", "# These terms stay whole, though a rule matches a part.", *shields.values()]
    if left_out:
        lines += ["", *(" ".join(f"# Left out: {term} {why}".split()) for term, why in left_out)]
    return EngineRules("\n".join(lines) + "\n", len(rules), left_out)


def _analyzed(term: str) -> str:
    """Roughly what the standard tokenizer and a lowercase filter leave of `term`."""
    return _BETWEEN_TOKENS.sub(" ", term.lower()).strip(" .")


def _without_tokens(glossary: Glossary) -> dict[str, str]:
    return {
        spelling: "has a side with no letter or digit, and an engine would reject the whole file"
        for spelling, term in glossary.rules.items()
        if not (has_tokens(spelling) and has_tokens(term))
    }


def _lost_in_analysis(glossary: Glossary) -> dict[str, str]:
    """The spellings that the usual analyzer would take for something else, with the reasons."""
    reasons = {}
    unwanted = {_analyzed(term): term for term, _ in glossary.left_out}
    alike = defaultdict(list)
    for spelling in glossary.rules:
        if _EDGE_SYMBOL.search(spelling):
            reasons[spelling] = "loses its symbol in the usual analyzer, so it needs --exact"
        elif spelling.lower() not in glossary.rules:
            reasons[spelling] = f"would match {spelling.lower()!r} too, so it needs --exact"
        elif other := unwanted.get(_analyzed(spelling)):
            reasons[spelling] = f"would match {other!r} too, so it needs --exact"
        else:
            alike[_analyzed(spelling)].append(spelling)
    for first, *others in alike.values():
        terms = {_analyzed(glossary.rules[spelling]) for spelling in (first, *others)}
        if len(terms) > 1:
            reason = (
                "is another term's synonym too once case and symbols are gone, so it needs --exact"
            )
            reasons |= dict.fromkeys((first, *others), reason)
    return reasons
