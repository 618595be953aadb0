"""A glossary in a static model: each spelling is a token, with the sum of its replacement's rows.

The normalizer only marks the terms, in one step, which is far quicker than a step for each entry.
"""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import Floats, Sparse, unit_rows
from lexspec.data.encoders.static import StaticEncoder
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.matching import is_unspaced
from lexspec.data.glossary.normalizer import (
    END_MARK,
    START_MARK,
    Layout,
    marking_step,
    replacing,
    steps_of,
    with_steps,
)

# Planes 4 to 13 of Unicode are unassigned, so no text holds these.
_FILLERS = range(0x40000, 0xE0000)
_PROBES = ("{}", "a {} is", "a {}, and", "a ({}) is")
_UNSPACED_PROBE = "この{}を"
_PROBED_SPELLINGS = 50
_AGREEING = 0.9  # of the probes; a few pieces may span the edge of a term


def with_glossary_tokens(encoder: StaticEncoder, glossary: Glossary) -> StaticEncoder:
    """A copy of `encoder` with a token for each spelling of `glossary`, after all of its own."""
    from tokenizers import Tokenizer

    readings = glossary.rules | {term: term for term in glossary.protected}
    layout = _with_prefix_in_normalizer(json.loads(encoder.tokenizer.to_str()))
    own_steps = steps_of(layout)
    plain = _normalizer(own_steps)
    steps = [marking_step(glossary), *_telling_apart(readings, plain), *own_steps]
    # A token's content passes through the normalizer too, and must not gain its prefix there.
    lead = "" if plain.normalize_str("a") == "a" else START_MARK
    if lead:
        steps.append(replacing(rf"\A.?{START_MARK}", ""))
    normalizer = _normalizer(steps)

    # Where a space belongs to the next token, a term needs one token with it and one without.
    spaced = (encoder.bags(["( a"]) - encoder.bags(["(a"])).count_nonzero() > 0
    tokens: dict[str, tuple[str, str]] = {}
    for spelling, replacement in readings.items():
        for space in ("", " ") if spaced else ("",):
            content = lead + space + spelling + END_MARK
            tokens.setdefault(normalizer.normalize_str(content), (content, space + replacement))
    # A mark is left over where one of the model's own added tokens took a part of its term.
    contents, replacements = zip(*tokens.values(), (lead + END_MARK, ""), strict=True)

    tokenizer = Tokenizer.from_str(json.dumps(with_steps(layout, steps)))
    size = tokenizer.get_vocab_size()
    tokenizer.add_tokens(list(contents))
    if not encoder.teaching.trained:
        tokenizer.add_tokens(_fillers(encoder, tokenizer))
    table = np.zeros((tokenizer.get_vocab_size(), encoder.dim), np.float32)
    table[:size] = encoder.matrix[:size]
    table[size : size + len(contents)] = _bags_inside_text(encoder, replacements) @ encoder.matrix
    return encoder.with_matrix(table, tokenizer)


def is_glossary_token(content: str) -> bool:
    """Whether `with_glossary_tokens` added the token with that `content`."""
    return content.endswith(END_MARK) or ord(content[0]) in _FILLERS


def reads_as_rewritten(taught: StaticEncoder, encoder: StaticEncoder, glossary: Glossary) -> bool:
    """Whether `taught` gives some short texts the direction that `encoder` gives their rewrite."""

    def directions(model: StaticEncoder, texts: Sequence[str]) -> Floats:
        return unit_rows(model.bags(texts) @ model.matrix)

    def agree(spellings: Sequence[str], probes: Sequence[str]) -> bool:
        sample = spellings[:: len(spellings) // _PROBED_SPELLINGS + 1]
        texts = [probe.format(spelling) for spelling in sample for probe in probes]
        gaps = directions(taught, texts) - directions(encoder, list(map(glossary.rewrite, texts)))
        return bool((np.linalg.norm(gaps, axis=1) < 0.01).sum() >= _AGREEING * len(texts))

    unspaced = list(filter(is_unspaced, glossary.rules))
    return agree(list(glossary.rules), _PROBES) and agree(unspaced, [_UNSPACED_PROBE])


def _normalizer(steps: Sequence[Layout]) -> Any:
    from tokenizers import Tokenizer, models

    layout = json.loads(Tokenizer(models.BPE()).to_str())
    layout["normalizer"] = {"type": "Sequence", "normalizers": steps}
    return Tokenizer.from_str(json.dumps(layout)).normalizer


def _with_prefix_in_normalizer(layout: Layout) -> Layout:
    """A pre-tokenizer that puts a space before a text would put one after each added token too."""
    splitter = layout["pre_tokenizer"] or {}
    if splitter.get("prepend_scheme") in ("always", "first"):
        spaces = f" {splitter['replacement']}"
        splitter = {**splitter, "prepend_scheme": "never"}
    elif splitter.get("type") == "ByteLevel" and splitter["add_prefix_space"]:
        spaces = " "
        splitter = {**splitter, "add_prefix_space": False}
    else:
        return layout
    prefix = [{"type": "Prepend", "prepend": " "}, replacing(rf"\A (?=[{spaces}])", "")]
    return with_steps({**layout, "pre_tokenizer": splitter}, [*steps_of(layout), *prefix])


def _telling_apart(readings: Mapping[str, str], normalizer: Any) -> list[Layout]:
    """Steps that give more marks to spellings such as `MS` and `ms`, where they are read
    differently but `normalizer` makes them the same."""
    meanings: dict[str, list[str]] = defaultdict(list)
    by_rank: dict[int, list[str]] = defaultdict(list)
    for spelling, replacement in readings.items():
        found = meanings[normalizer.normalize_str(spelling)]
        meaning = normalizer.normalize_str(replacement)
        if meaning not in found:
            found.append(meaning)
        if rank := found.index(meaning):
            by_rank[rank].append(re.escape(spelling + END_MARK))
    return [
        replacing(f"{END_MARK}(?<={'|'.join(spellings)})", END_MARK * (rank + 1))
        for rank, spellings in by_rank.items()
    ]


def _bags_inside_text(encoder: StaticEncoder, texts: Sequence[str]) -> Sparse:
    """The tokens that each of the `texts` adds after a bracket, where it gets no prefix."""
    after_bracket = encoder.bags(["(" + text for text in texts])
    return sparse.csr_array(after_bracket - encoder.bags(["("] * len(texts)))


def _fillers(encoder: StaticEncoder, tokenizer: Any) -> list[str]:
    """Unused tokens that restore the median length of a token of `encoder` in `tokenizer`.

    model2vec cuts a long text by that length, so another would change texts that hold no term.
    """
    if encoder.max_characters is None or encoder.max_length is None:
        return []
    median = encoder.max_characters // encoder.max_length
    lengths = np.array(list(map(len, tokenizer.get_vocab())))
    one_side = max((lengths > median).sum(), (lengths < median).sum())
    needed = max(2 * one_side + 1 - len(lengths), 0)
    return [chr(code) * median for code in _FILLERS[:needed]]
