"""Gives terms tokens of their own, so that a static model can move them and nothing else.

An added token matches whole words only, and every other text is tokenized as before.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from lexspec.data.words.abbreviations import is_abbreviation

# A token spelled like one of the model's pieces would get that piece's row. So each new token
# starts with this private character, which the normalizer removes.
_MARK = "\ue000"
_SPACE = "▁"
# How the tokenizers of Llama 2 and its relatives mark spaces.
_SPACE_MARKING = [
    {"type": "Prepend", "prepend": _SPACE},
    {"type": "Replace", "pattern": {"String": " "}, "content": _SPACE},
]
_CAPITALS = re.compile(r"\b\w*[A-Z]\w*[A-Z]\w*\b")


def ignores_case(tokenizer: Any) -> bool:
    """Whether `tokenizer` lowercases its texts."""
    return bool(tokenizer.normalizer) and "A" not in tokenizer.normalizer.normalize_str("A")


def case_variants(term: str) -> list[str]:
    """`term` as it opens a sentence, as a heading has it, and as it is typed in a hurry."""
    if is_abbreviation(term):
        return []
    lowered = " ".join(word if _CAPITALS.search(word) else word.lower() for word in term.split(" "))
    titled = " ".join(word[:1].upper() + word[1:] for word in term.split(" "))
    # A name of one word, such as "Windows", may mean something else without its capital.
    variants = [term[:1].upper() + term[1:], *([lowered, titled] if " " in term else [])]
    return [variant for variant in dict.fromkeys(variants) if variant != term]


def _removal(text: str) -> dict[str, Any]:
    return {"type": "Replace", "pattern": {"String": text}, "content": ""}


def _removing_marks(layout: dict[str, Any]) -> dict[str, Any]:
    normalizer = layout["normalizer"]
    steps = normalizer.get("normalizers", [normalizer]) if normalizer else []
    if _MARK in json.dumps(steps, ensure_ascii=False):
        return layout
    pre_tokenizer = layout["pre_tokenizer"]
    if steps == _SPACE_MARKING and pre_tokenizer is None:
        # Word boundaries are looked for after the normalizer, so the spaces must outlast it.
        steps = [{"type": "Prepend", "prepend": " "}, _removal(f" {_MARK}")]
        pre_tokenizer = {
            "type": "Metaspace",
            "replacement": _SPACE,
            "prepend_scheme": "never",
            "split": False,
        }
    else:
        steps = [_removal(_MARK), *steps]
    normalizer = {"type": "Sequence", "normalizers": steps}
    return {**layout, "normalizer": normalizer, "pre_tokenizer": pre_tokenizer}


def with_own_tokens(tokenizer: Any, terms: Sequence[str]) -> tuple[Any, list[int | None]]:
    """A copy of `tokenizer` in which each of the `terms` is one token, and those tokens' ids.

    Terms that it cannot tell apart share a token, and one that it erases has None.
    """
    from tokenizers import AddedToken, Tokenizer

    layout = _removing_marks(json.loads(tokenizer.to_str()))
    extended = Tokenizer.from_str(json.dumps(layout))
    caseless = ignores_case(tokenizer)
    # A term that an earlier run gave a token keeps it, however it is spelled this time.
    tokens: dict[tuple[str, bool], Any] = {
        (extended.normalizer.normalize_str(token.content), False): token
        for token in extended.get_added_tokens_decoder().values()
        if token.content.startswith(_MARK)
    }
    keys = []
    for term in terms:
        # Matched before the normalizer, "WHO" stays apart from "who".
        raw = caseless and is_abbreviation(term)
        content = term if raw else _MARK + term
        key = (term if raw else extended.normalizer.normalize_str(content), raw)
        if key[0].strip() and key not in tokens:
            tokens[key] = AddedToken(content, single_word=True, lstrip=True, normalized=not raw)
        keys.append(key)
    extended.add_tokens(list(tokens.values()))
    ids = {token.content: row for row, token in extended.get_added_tokens_decoder().items()}
    return extended, [ids.get(tokens[key].content) if key in tokens else None for key in keys]
