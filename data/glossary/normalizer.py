"""A glossary's rules as steps of a `tokenizers` normalizer, which every runtime can then run.

A step can only replace a pattern with a fixed text. So one step finds all terms, as `Matcher` does,
and puts a mark after each. Later steps act only on marked terms, and never on each other's output.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from os.path import commonprefix
from typing import Any, TypeAlias

from lexspec.data.glossary.glossary import Glossary
from lexspec.data.glossary.matching import END, START

Layout: TypeAlias = dict[str, Any]  # the JSON of a tokenizer, or of one of its parts

# Unicode reserves these two for a program's own use, and normalizers leave them alone.
START_MARK = "\ufdd0"
END_MARK = "\ufdd1"

_BRANCHES = 4  # the regex engine tries alternatives in turn, so more than this are grouped
_AT_START = f"(?>(?<= )|{START})"  # the same as START, and quicker


def replacing(pattern: str, content: str) -> Layout:
    """The step that replaces each match of the regex `pattern` with `content`."""
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def steps_of(layout: Layout) -> list[Layout]:
    """The steps of the normalizer in a tokenizer's `layout`."""

    def flattened(step: Layout) -> list[Layout]:
        if step["type"] != "Sequence":
            return [step]
        return [inner for part in step["normalizers"] for inner in flattened(part)]

    return flattened(layout["normalizer"]) if layout["normalizer"] else []


def with_steps(layout: Layout, steps: Sequence[Layout]) -> Layout:
    """A tokenizer's `layout` with a normalizer of those `steps`."""
    if len(steps) < 2:
        return {**layout, "normalizer": steps[0] if steps else None}
    return {**layout, "normalizer": {"type": "Sequence", "normalizers": list(steps)}}


def is_glossary_step(step: Layout) -> bool:
    """Whether `step` was made for a glossary."""
    written = json.dumps(step, ensure_ascii=False)
    return START_MARK in written or END_MARK in written


def marking_step(glossary: Glossary) -> Layout:
    """The step that puts one `END_MARK` after each term of `glossary`, protected ones included."""
    terms = [*glossary.rules, *glossary.protected]
    # Most positions are inside a word, and this rules them out in a third less time.
    shortcut = "(?<![a-zA-Z])" if all(term[0].isascii() for term in terms) else ""
    return replacing(rf"{shortcut}{_AT_START}{any_of(terms)}{END}\K{END_MARK}?", END_MARK)


def rewriting_steps(glossary: Glossary) -> list[Layout]:
    """The steps that together do what `glossary.rewrite` does. There is about one for each entry,
    and it passes over a text quickly because it looks for a mark."""
    terms = any_of([*glossary.rules, *glossary.protected])
    unmarked = f"[^{START_MARK}{END_MARK}]"
    return [
        marking_step(glossary),
        replacing(f"{_AT_START}(?={terms}{END_MARK})", START_MARK),
        # Where a term ends with a shorter one, only the first start counts.
        replacing(rf"(?:{START_MARK}|\G(?!\A)){unmarked}*+\K{START_MARK}", ""),
        *_replacing_steps(glossary),
        replacing(f"[{START_MARK}{END_MARK}]", ""),
    ]


def _replacing_steps(glossary: Glossary) -> list[Layout]:
    endings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for spelling, replacement in glossary.rules.items():
        # A regular plural keeps its "s", and so shares the step of its singular.
        shared = spelling[1:].endswith("s") and replacement.endswith("s")
        ending = "s" if shared and replacement[:-1] in glossary.entries else ""
        endings[replacement.removesuffix(ending)][ending].append(spelling.removesuffix(ending))
    steps = []
    for replacement, stems in endings.items():
        options = "|".join(f"{any_of(stems[ending])}(?={ending}{END_MARK})" for ending in stems)
        steps.append(replacing(f"{START_MARK}(?:{options})", replacement))
    return steps


def any_of(terms: Collection[str]) -> str:
    """A regex for any of the `terms`, the longest first, in which they share their prefixes."""
    prefix = commonprefix(list(terms))  # noqa: RUF071 (by characters, as meant)
    rests = sorted({term[len(prefix) :] for term in terms})
    if rests == [""]:
        return re.escape(prefix)
    by_letter = groupby(filter(None, rests), key=lambda rest: rest[0])
    branches = [(letter, any_of(list(group))) for letter, group in by_letter]
    return f"{re.escape(prefix)}(?:{_one_of(branches)})" + ("" if rests[0] else "?")


def _one_of(branches: Sequence[tuple[str, str]]) -> str:
    """Alternatives for `branches`, each of which is a first letter and a regex."""
    if len(branches) <= _BRANCHES:
        return "|".join(pattern for _, pattern in branches)
    size = -(-len(branches) // _BRANCHES)
    groups = (branches[start : start + size] for start in range(0, len(branches), size))
    return "|".join(f"(?=[{_letters(group)}])(?:{_one_of(group)})" for group in groups)


def _letters(branches: Iterable[tuple[str, str]]) -> str:
    return "".join(re.escape(letter) for letter, _ in branches)
