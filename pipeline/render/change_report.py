"""The page of `lexspec specialize --report`: what the lexicon covered, and what changed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Vectors
from lexspec.data.base.arrays import row_blocks, upper_pairs
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.neighbors import nearest_blocks
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.rated import pair_scores
from lexspec.evaluation.task import score_all
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.page import heading, image_bytes, page, picture
from lexspec.pipeline.render.scores import before_and_after
from lexspec.pipeline.render.table import Cell, Table

_SAMPLED_PAIRS = 20_000
_MOVED_WORDS = 20


def change_report(
    title: str,
    before: Vectors,
    after: Vectors,
    lexicon: Lexicon,
    reports: Sequence[Coverage],
    benchmarks: Sequence[Benchmark],
    settings: Mapping[str, Any],
) -> str:
    aligned = lexicon.align(before.words)
    listed = np.count_nonzero(np.diff((aligned.synonyms + aligned.antonyms).indptr))
    coverage = Table(
        [
            "source",
            "pairs read",
            "used",
            "with an unknown word",
            "repeated",
            "unknown words include",
        ],
        [
            [r.source, r.read, r.used, r.unknown, r.repeated, ", ".join(r.unknown_words)]
            for r in reports
        ],
        f"{listed:,} of the {len(before):,} words are in a synonym or antonym pair.",
    )
    scores = (score_all(benchmarks, vectors, lexicon, Options()) for vectors in (before, after))
    parts = [
        heading("Lexicon coverage"),
        coverage.html(),
        heading("Scores"),
        before_and_after(*scores).html(),
    ]
    parts += [heading("Cosines"), _histograms(before, after, aligned)]
    if before.dim == after.dim:
        parts += [heading("The words that moved most"), _most_moved(before, after).html()]
    parts += [
        heading("Settings"),
        Table(["setting", "value"], [[k, str(v)] for k, v in settings.items()]).html(),
    ]
    return page(title, parts)


def _cosines(vectors: Vectors, pairs: Ints) -> Floats:
    return pair_scores(vectors.matrix[pairs[:, 0]], vectors.matrix[pairs[:, 1]])


def _histograms(before: Vectors, after: Vectors, aligned: Lexicon) -> str:
    rng = np.random.default_rng(0)
    drawn = rng.integers(len(before), size=(_SAMPLED_PAIRS, 2))
    kinds = {
        "synonyms": upper_pairs(aligned.synonyms),
        "antonyms": upper_pairs(aligned.antonyms),
        "random pairs": drawn[drawn[:, 0] != drawn[:, 1]],
    }
    figure, axes = plots.panels(1, 3)
    for panel, (kind, pairs) in zip(axes.flat, kinds.items(), strict=True):
        pairs = rng.permutation(pairs)[:_SAMPLED_PAIRS]
        for (side, vectors), color in zip(
            {"before": before, "after": after}.items(), plots.COLORS, strict=False
        ):
            panel.hist(
                _cosines(vectors, pairs).clip(-1, 1),
                np.linspace(-1, 1, 51),
                color=color,
                alpha=0.6,
                label=side,
            )
        panel.set(title=kind, xlabel="cosine", ylabel="pairs")
    plots.shared_legend(figure)
    return picture(
        image_bytes(figure, "png"), f"Cosines of up to {_SAMPLED_PAIRS:,} pairs of each kind."
    )


def _most_moved(before: Vectors, after: Vectors) -> Table:
    kept = np.concatenate(
        [pair_scores(before.matrix[b], after.matrix[b]) for b in row_blocks(len(before), 1 << 16)]
    )
    candidates = np.flatnonzero(before.matrix.any(axis=1))
    moved = candidates[np.argsort(kept[candidates], kind="stable")[:_MOVED_WORDS]]
    lists = [
        [
            ", ".join(before.words[near] for near in row)
            for _, found, _ in nearest_blocks(vectors.matrix, moved, 4)
            for row in found
        ]
        for vectors in (before, after)
    ]
    rows: list[list[Cell]] = [
        [before.words[row], f"{kept[row]:.2f}", old, new]
        for row, old, new in zip(moved, *lists, strict=True)
    ]
    return Table(["word", "cosine with its old vector", "nearest before", "nearest after"], rows)
