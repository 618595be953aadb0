"""Write a line of the synonym rules that Solr, Elasticsearch and OpenSearch read."""

import re
from collections.abc import Iterable


def solr_term(term: str) -> str:
    """Return `term` on one line, with everything escaped that the rule syntax would read."""
    return re.sub(r"[\\,=#|]", r"\\\g<0>", " ".join(term.split()))


def solr_rule(term: str, replacements: Iterable[str]) -> str:
    """Return the rule that replaces `term` with all of the `replacements`."""
    return f"{solr_term(term)} => {', '.join(dict.fromkeys(map(solr_term, replacements)))}"


def has_tokens(term: str) -> bool:
    """Whether an analyzer keeps any of `term`. If not, Lucene rejects the whole file."""
    return term.isalpha() or any(letter.isalpha() or letter.isdecimal() for letter in term)
