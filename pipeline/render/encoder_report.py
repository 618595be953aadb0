"""The page of `specialize --report` for a sentence encoder: what it learned, and what it kept."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexspec.data import Encoder, Floats, Lexicon
from lexspec.data.base.arrays import upper_pairs
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.formats.models.teaching import Teaching
from lexspec.data.glossary.history import History
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.task import score_all
from lexspec.evaluation.texts.drift import Drift
from lexspec.evaluation.texts.made_queries import NoQueriesError
from lexspec.evaluation.texts.own_search import search_test
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.search_baselines import BM25
from lexspec.pipeline.render.own_search import search_tables
from lexspec.pipeline.render.page import heading, page
from lexspec.pipeline.render.scores import before_and_after
from lexspec.pipeline.render.table import Cell, Table

_SAMPLED_PAIRS = 500
_SHOWN_PAIRS = 10
_SHOWN_TERMS = 30


def _cosines(encoder: Encoder, pairs: list[tuple[str, str]]) -> Floats:
    vectors = unit_vectors(encoder, [term for pair in pairs for term in pair])
    return np.asarray(np.einsum("ij,ij->i", vectors[::2], vectors[1::2]))


def encoder_report(
    title: str,
    before: Encoder,
    after: Encoder,
    lexicon: Lexicon,
    documents: Sequence[str] | None,
    drift: Drift,
    benchmarks: Sequence[Benchmark],
    settings: Mapping[str, Any],
) -> str:
    """The page with that `title`, on how `before` became `after` under `settings`: a search of
    the user's `documents`, the pairs of `lexicon`, the `drift`, and scores on any `benchmarks`."""
    parts = [
        *_method(after),
        *_search(before, after, lexicon, documents),
        *_changes(before, after, lexicon, drift),
    ]
    if benchmarks:
        scores = (score_all(benchmarks, model, lexicon, Options()) for model in (before, after))
        parts = [heading("Scores"), before_and_after(*scores).html(), *parts]
    rows: list[list[Cell]] = [[name, str(value)] for name, value in settings.items()]
    return page(title, [*parts, heading("Settings"), Table(["setting", "value"], rows).html()])


def _method(after: Encoder) -> list[str]:
    teaching = getattr(after, "teaching", Teaching())
    parts = [f"<p>{html.escape(teaching.summary)}</p>"]
    if left_out := History.from_record(teaching.record).glossary().left_out:
        more = f"And {len(left_out) - _SHOWN_TERMS:,} more." if len(left_out) > _SHOWN_TERMS else ""
        table = Table(["term", "why"], left_out[:_SHOWN_TERMS], more, text_columns=(0,))
        parts += [heading("The terms that were left out"), table.html()]
    return parts


def _search(
    before: Encoder, after: Encoder, lexicon: Lexicon, documents: Sequence[str] | None
) -> list[str]:
    cause = "give your documents with --keep"
    if documents:
        try:
            tables = search_tables(search_test(before, after, lexicon, documents, BM25()))
            return [
                part for title, table in tables.items() for part in (heading(title), table.html())
            ]
        except NoQueriesError as error:
            cause = str(error)
    return [heading("A search of your documents"), f"<p>Not tested: {html.escape(cause)}.</p>"]


def _changes(before: Encoder, after: Encoder, lexicon: Lexicon, drift: Drift) -> list[str]:
    sampler = PairSampler.of(lexicon)
    means: list[list[Cell]] = []
    hardest: list[list[Cell]] = []
    for name, sign, listed in (
        ("synonyms", 1, sampler.synonyms),
        ("antonyms", -1, sampler.antonyms),
    ):
        sample = np.random.default_rng(0).permutation(upper_pairs(listed.weights))[:_SAMPLED_PAIRS]
        pairs = [(sampler.terms[left], sampler.terms[right]) for left, right in sample]
        if pairs:
            old, new = (_cosines(encoder, pairs) for encoder in (before, after))
            means.append([name, len(listed), f"{old.mean():.2f}", f"{new.mean():.2f}"])
            hardest += [
                [name, *pairs[at], f"{old[at]:.2f}", f"{new[at]:.2f}"]
                for at in np.argsort(sign * new)[:_SHOWN_PAIRS]
            ]
    kept: list[list[Cell]] = [
        ["documents that keep their vector", f"{drift.unchanged:.0f}%"],
        ["drift, where 1 is the distance to an unrelated text", f"{drift.distance / 100:.3f}"],
        ["mean cosine of old and new vector", f"{drift.mean_cosine / 100:.3f}"],
        ["least cosine", f"{drift.least_cosine / 100:.3f}"],
        ["top ten that stays, with the old index", f"{drift.top_ten_kept:.0f}%"],
        ["top ten that stays, with a new index", f"{drift.top_ten_kept_after_reindexing:.0f}%"],
    ]
    sampled = (
        f"Each term is encoded alone, in up to {_SAMPLED_PAIRS} random pairs of each kind. That is "
        "easier than a search, where other words surround it."
    )
    unseen = (
        f"On {drift.documents:,} {drift.source}, none of them trained on. A query is the first "
        "words of one, and searches the others."
    )
    return [
        heading("What it learned"),
        Table(["relation", "pairs", "mean cosine before", "after"], means, sampled).html(),
        heading("The pairs that it learned least"),
        Table(["relation", "term", "term", "before", "after"], hardest, text_columns=(1, 2)).html(),
        heading("What it kept"),
        Table(["measure", "value"], kept, unseen).html(),
    ]
