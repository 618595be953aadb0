"""Puts a glossary's rules into a model's tokenizer, and takes them out again."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from lexspec.data.encoders.glossary_tokens import is_glossary_token
from lexspec.data.encoders.static import StaticEncoder
from lexspec.data.encoders.transformer import TransformerEncoder
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.normalizer import (
    Layout,
    is_glossary_step,
    rewriting_steps,
    steps_of,
    with_steps,
)

Model = TypeVar("Model", StaticEncoder, TransformerEncoder)

# E5 and its relatives expect these before each text, but many of their folders do not say so.
_USUAL_PROMPTS = ("query:", "passage:")


def with_rules(encoder: Model, glossary: Glossary) -> Model:
    """A copy of `encoder` whose normalizer starts by rewriting a text. No weight changes."""
    rules = rewriting_steps(glossary)

    def rewriting(layout: Layout) -> Layout:
        # The scheme "first" knows a text's start by its offset, which a replacement there shifts.
        # "always" differs only after a special token that is written out inside a text.
        splitter = json.dumps(layout["pre_tokenizer"])
        splitter = splitter.replace('"prepend_scheme": "first"', '"prepend_scheme": "always"')
        layout = {**layout, "pre_tokenizer": json.loads(splitter)}
        return with_steps(layout, rules + steps_of(layout))

    return encoder.with_tokenizer(_edit(rewriting))


def has_rules(encoder: Model) -> bool:
    """Whether the tokenizer of `encoder` holds a glossary, as rules or as tokens."""
    return any(map(is_glossary_step, steps_of(json.loads(encoder.tokenizer.to_str()))))


def without_rules(encoder: Model) -> Model:
    """A copy of `encoder` without the rules and the tokens of a glossary."""

    def cleared(layout: Layout) -> Layout:
        tokens = [t for t in layout["added_tokens"] if not is_glossary_token(t["content"])]
        steps = [step for step in steps_of(layout) if not is_glossary_step(step)]
        return with_steps({**layout, "added_tokens": tokens}, steps)

    plain = encoder.with_tokenizer(_edit(cleared))
    if isinstance(plain, StaticEncoder):
        added = encoder.tokenizer.get_added_tokens_decoder()
        dropped = [row for row, token in added.items() if is_glossary_token(token.content)]
        return plain.with_matrix(np.delete(plain.matrix, dropped, axis=0))
    return plain


def protecting_prompts(glossary: Glossary, encoder: Model) -> Glossary:
    """`glossary`, kept from rewriting the prompts that `encoder` puts before every text."""
    model: Any = encoder if isinstance(encoder, StaticEncoder) else encoder.model
    prompts = {*_USUAL_PROMPTS, *(prompt.strip() for prompt in model.prompts.values() if prompt)}
    touched = sorted(p for p in prompts if glossary.find(p) and p not in glossary.rules)
    return replace(glossary, protected=glossary.protected + touched)


def _edit(change: Callable[[Layout], Layout]) -> Callable[[Any], Any]:
    """`change`, as a function from one `Tokenizer` to another."""
    return lambda old: type(old).from_str(json.dumps(change(json.loads(old.to_str()))))
