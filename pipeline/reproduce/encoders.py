"""A sentence encoder, taught a lexicon, beside the other ways to use that lexicon."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import UnionType
from typing import Any, NamedTuple

from lexspec.data import InputError, Lexicon
from lexspec.data.base.errors import import_extra
from lexspec.data.base.threads import limit_threads
from lexspec.data.downloads.hub import is_on_hub
from lexspec.data.encoders import encoder_kind
from lexspec.data.glossary.entries import listed_pairs
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.score import Score
from lexspec.evaluation.texts.linking import EveryName, Linking
from lexspec.evaluation.texts.search import Glossary, Retrieval
from lexspec.models.encoders.search_baselines import BM25, ExpandedQueries, QueryExpander
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.scores import metrics_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import Finding
from lexspec.pipeline.reproduce.encoder_cells import Input, Trained, lexicon_of, scores_of
from lexspec.pipeline.reproduce.exhibit import Exhibit

DEFAULT_ENCODER = "hf:sentence-transformers/all-MiniLM-L6-v2"
# The first of each kind is the default, and the rest are its baselines.
_METHODS = {
    "static": ("teach_static", "hrswe3", "diffusion_plus"),
    "transformer": ("teach_transformer", "swap_finetune"),
}
_WITH_EVERY_NAME = "Taught, every name indexed"
_LEGEND = (
    "Each model is written to a folder and run by {library}. Query expansion appends up to {most} "
    "of each term's synonyms. drift: how far held-out WordNet sentences moved, where 1 is the "
    "distance to an unrelated text. top ten: the percentage of a search among them that stays, "
    "with the old index. CPU s and MB: one fit, and the resident memory that it added. Covered: "
    "{covered}."
)


class Page(NamedTuple):
    lexicon: str
    reported: Sequence[str]
    synonyms: int  # how many query expansion appends for a term
    skipped: Sequence[str]


# Plain fine-tuning has no use for antonyms. The word methods have none for a glossary, in which
# hardly a pair is of two single tokens.
PAGES = {
    "encoders_extended": Page(
        "extended",
        ("simlex", "contrast", "denial", "nevir", "semantoneg", "stsb", "scifact"),
        synonyms=1,
        skipped=("swap_finetune",),
    ),
    "encoders_glossary": Page(
        "diseases",
        ("glossary_listed", "glossary_unlisted", "stsb", "scifact"),
        synonyms=3,
        skipped=_METHODS["static"][1:],
    ),
    "encoders_linking": Page(
        "esco", ("job_titles", "stsb", "scifact"), synonyms=3, skipped=_METHODS["static"][1:]
    ),
}


def _model_name(source: str) -> str:
    """Without its owner, revision or parent folders."""
    return Path(source.partition("@")[0]).name if is_on_hub(source) else Path(source).resolve().name


def page_name(table: str, cells: Cells) -> str:
    """Each model's `table` has files of its own, so that several can share a folder."""
    model = _model_name(cells.files.vectors or DEFAULT_ENCODER)
    return f"{table}_{re.sub(r'[^a-z0-9]+', '-', model.lower()).strip('-')}"


def with_an_encoder(cells: Cells) -> Cells:
    """`cells`, with the default encoder in place of word vectors. It is an `InputError` if the
    model or its libraries cannot be had."""
    for module in ("bm25s", "model2vec"):
        import_extra(module, "encoders")
    source = cells.files.vectors
    if not source or encoder_kind(source) == "words":
        source = DEFAULT_ENCODER
    if encoder_kind(source) == "transformer":
        import_extra("sentence_transformers", "encoders")
    return replace(cells, files=replace(cells.files, vectors=source))


def methods_of(page: str, cells: Cells) -> list[str]:
    """Return the methods that `page` compares for the encoder of `cells`."""
    source = cells.files.vectors or DEFAULT_ENCODER
    kind = encoder_kind(source)
    if kind == "words":
        raise InputError(f"this table needs a sentence encoder as --vectors, and {source} is none")
    return [name for name in _METHODS[kind] if name not in PAGES[page].skipped]


def _jobs(page: str, cells: Cells) -> list[Job]:
    methods = methods_of(page, cells)
    source = cells.files.vectors or DEFAULT_ENCODER
    cells = replace(cells, files=replace(cells.files, vectors=source))
    reported = f"[{','.join(PAGES[page].reported)}]"
    defaults = {"lexicon": PAGES[page].lexicon, "task.reported": reported}
    return [
        cells.own_job(cells.job({"model": name, "task": "sentences"}, defaults))
        for name in cells.models or methods
        if name in methods
    ]


def _of_kind(names: Sequence[str], kind: type | UnionType) -> list[str]:
    return [name for name in names if isinstance(named_benchmark(name), kind)]


def _untrained(
    start: Input, names: Sequence[str], lexicon: Lexicon, synonyms: int
) -> dict[str, dict[str, Score]]:
    searches = _of_kind(names, Retrieval | Glossary | Linking)
    expand = QueryExpander(lexicon, synonyms)
    is_static = encoder_kind(start.job.source) == "static"
    systems = {
        "Input, every name indexed": (
            EveryName(start, listed_pairs(lexicon)),
            _of_kind(names, Glossary | Linking),
        ),
        "Input, queries in lower case": (
            ExpandedQueries(start, str.lower),
            _of_kind(names, Linking) if is_static else [],
        ),
        "Query expansion": (ExpandedQueries(start, expand), _of_kind(names, Retrieval | Glossary)),
        "BM25": (BM25(), searches),
        "BM25 with query expansion": (BM25(expand), searches),
    }
    return {
        title: scores_of(system, scored, lexicon)
        for title, (system, scored) in systems.items()
        if scored
    }


def _coverage(scores: Mapping[str, Score]) -> str:
    def described(score: Score) -> str:
        text = f"{score.benchmark} {score.covered:,}/{score.total:,}"
        return f"{text} ({score.listed.share:.0f}% listed)" if score.listed else text

    return ", ".join(map(described, scores.values()))


def _costs(model: Trained) -> list[Cell]:
    drift: dict[str, Any] = model.drift()
    return [
        f"{drift['distance'] / 100:.3f}",
        round(drift["top_ten_kept"]),
        round(model.cost["cpu_seconds"]),
        round(model.cost["added_mb"]),
    ]


def leaderboard(cells: Cells, page: str) -> Exhibit:
    """Return that one of the `PAGES`."""
    jobs, reported, synonyms = _jobs(page, cells), PAGES[page].reported, PAGES[page].synonyms
    first = jobs[0]
    names = first.task.reported
    lexicon = lexicon_of(first)
    start = Input(first)
    models = {job.model.title: Trained(job, start) for job in jobs}
    with limit_threads(first.threads):
        trained = {
            title: {benchmark: model.score(benchmark, lexicon) for benchmark in names}
            for title, model in models.items()
        }
        costs = {title: _costs(model) for title, model in models.items()}
        scores = {"Input": scores_of(start, names, lexicon), **trained}
        if linked := _of_kind(names, Linking):
            taught = models[first.model.title]
            scores[_WITH_EVERY_NAME] = {
                n: taught.score(n, lexicon, every_name=True) for n in linked
            }
        scores |= _untrained(start, names, lexicon, synonyms)
    rows = [
        [title, *(row[n].value if n in row else None for n in names), *costs.get(title, [None] * 4)]
        for title, row in scores.items()
    ]
    ours = scores[first.model.title]
    findings = [
        Finding.from_gaps(
            f"{first.model.title} above: {title}",
            {benchmark: ours[benchmark].minus(score) for benchmark, score in row.items()},
        )
        for title, row in scores.items()
        if row is not ours and title != _WITH_EVERY_NAME
    ]
    library = "model2vec" if encoder_kind(first.source) == "static" else "sentence-transformers"
    metrics = metrics_text({benchmark: score.metric for benchmark, score in ours.items()})
    caption = f"Scores times 100: {metrics}. "
    caption += _LEGEND.format(library=library, most=synonyms, covered=_coverage(ours))
    if left_out := [benchmark for benchmark in reported if benchmark not in names]:
        caption += f" Not run: {', '.join(left_out)}."
    table = Table(["method", *names, "drift", "top ten", "CPU s", "MB"], rows, caption)
    model = _model_name(cells.files.vectors or DEFAULT_ENCODER)
    return Exhibit(f"{model} with `{first.lexicon_name}`", table.with_best_of(names), findings)
