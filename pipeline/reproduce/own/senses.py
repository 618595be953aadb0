"""Sense vectors on SCWS, with and without its contexts, beside the word vectors of each source."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import cast

import numpy as np

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.threads import limit_threads
from lexspec.data.formats.vectors.reading import read_vectors
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.senses.files import load_senses, save_senses
from lexspec.data.senses.vectors import SenseVectors
from lexspec.evaluation import Score
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.senses.in_context import PairsInContext
from lexspec.evaluation.senses.sense_counts import main_sense_score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.fit.inputs.corpora import open_corpus
from lexspec.pipeline.fit.steps import fit, prepare
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.scores import coverage_text, difference_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, cell_path
from lexspec.pipeline.reproduce.claims import Finding
from lexspec.pipeline.reproduce.exhibit import Exhibit, record
from lexspec.pipeline.reproduce.joint.jobs import corpus_job

_EXAMPLES = ("bank", "spring", "cheap")
_NEIGHBORS, _MOST_SHARED = 10, 3
_INPUT, _NETWORK, _CBOW, _TAGGED = "Input vectors", "Sense network", "CBOW", "SensEmbed"


def _saved(job: Job, compute: Callable[[Path], None]) -> Path:
    """Training is slow, so its result is kept beside the cells."""
    path = cell_path(job).with_suffix(".npz")
    if job.fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        compute(path)
    return path


def _from_corpus(cells: Cells) -> tuple[Vectors, SenseVectors, str]:
    files = replace(cells.files, vectors=None)
    tagged = cells.own_job(corpus_job(cells, "sensembed"), files)
    dim, epochs = (tagged.settings()[name] for name in ("dim", "epochs"))
    plain = cells.own_job(corpus_job(cells, "cbow", {"model.epochs": 2 * epochs}), files)
    corpus = open_corpus(plain)

    def train_words(path: Path) -> None:
        write_vectors(fit(replace(prepare(plain), lexicon=Lexicon.from_pairs())).result, path)

    def train_senses(path: Path) -> None:
        save_senses(fit(prepare(replace(tagged, senses=True))).result, path)

    words = read_vectors(_saved(plain, train_words))
    senses = load_senses(_saved(tagged, train_senses))
    name = ", ".join(Path(path).name for path in files.corpus) or tagged.corpus.name
    note = (
        f"CBOW and SensEmbed learn {dim} dimensions in {2 * epochs} epochs from {name}, "
        f"{corpus.tokens.total:,} tokens, which is not the paper's corpus."
    )
    return words, senses, note


def _neighbors_differ(senses: SenseVectors) -> Finding:
    evidence, means = [], []
    for word in (word for word in _EXAMPLES if word in senses.mixed):
        lists = [dict(senses.neighbors(sense, _NEIGHBORS)) for sense in senses.of(word)]
        if shared := [len(a.keys() & b.keys()) for a, b in combinations(lists, 2)]:
            means.append(np.mean(shared))
            evidence.append(f"{word} {means[-1]:.1f} ({len(lists)} senses)")
    return Finding(
        f"Two senses of a word share under {_MOST_SHARED} of their {_NEIGHBORS} nearest words, on "
        "average",
        "not shown" if not means else "held" if max(means) < _MOST_SHARED else "failed",
        "; ".join(evidence),
    )


def senses(cells: Cells) -> Exhibit:
    """Return the scores of both sense models, each beside its word vectors."""
    scws = cast(PairsInContext, named_benchmark("scws_context_held_out"))
    job = cells.own_job(cells.job({"model": "sense_network", "vocabulary": "all"}, {}))
    with limit_threads(job.threads):
        prepared = prepare(replace(job, senses=True))
        network = fit(prepared).result
        cbow, tagged, corpus_note = _from_corpus(cells)
    closest = partial(scws.by_senses, strategy="closest")
    scorers: dict[str, Callable[..., Outcomes]] = {
        _INPUT: partial(scws.by_words, cast(Vectors, prepared.input.reference)),
        _NETWORK: partial(scws.by_senses, network),
        f"{_NETWORK}, one pair of senses": partial(closest, network),
        _CBOW: partial(scws.by_words, cbow),
        _TAGGED: partial(scws.by_senses, tagged),
        f"{_TAGGED}, one pair of senses": partial(closest, tagged),
        f"{_TAGGED}, no link factor": partial(scws.by_senses, replace(tagged, link_factor=1)),
    }
    without, within = (
        {name: scorer(in_context=flag) for name, scorer in scorers.items()}
        for flag in (False, True)
    )
    score_of = partial(scws.score_of, total=len(scws.pairs))
    ignored, used = ({n: score_of(o) for n, o in each.items()} for each in (without, within))
    # SCWS also pairs words with themselves, which a word vector cannot rank.
    differ = np.array([left.lower() != right.lower() for left, right in scws.pairs])
    two_words = {n: score_of(o.where(differ[o.items])) for n, o in within.items()}
    split = {_NETWORK: network, _TAGGED: tagged}
    main: dict[str, Score] = {n: main_sense_score(s, s.shares, "test") for n, s in split.items()}
    blind = {n: main_sense_score(s, s.graph.equal_shares, "test") for n, s in split.items()}
    gains = {name: used[name].minus(ignored[name]) for name in scorers}
    rows: list[list[Cell]] = [
        [
            name,
            *(value_text(scores[name]) for scores in (ignored, used)),
            difference_text(gains[name]),
            coverage_text(used[name]),
            value_text(main.get(name)),
        ]
        for name in scorers
    ]
    findings = [
        Finding.from_gaps(
            "Choosing senses by context beats ignoring it", {n: gains[n] for n in split}
        ),
        *(
            Finding.from_gaps(
                f"Senses beat their word vectors, {setting}",
                {a: scores[a].minus(scores[b]) for a, b in ((_NETWORK, _INPUT), (_TAGGED, _CBOW))},
            )
            for setting, scores in (
                ("context ignored", ignored),
                ("both in context", used),
                ("both in context, without the pairs of a word with itself", two_words),
            )
        ),
        Finding.from_gaps(
            "The largest share finds the main sense more often than a random choice",
            {name: main[name].minus(blind[name]) for name in split},
        ),
        _neighbors_differ(network),
    ]
    caption = [
        "Spearman's correlation times 100, on the two thirds of SCWS not used for tuning.",
        "In context, a word vector has its context's direction added. Senses are weighted by their",
        "shares, and in context also by their chances. One pair: the closest, or the one that the",
        f"contexts choose. The sense network splits {Path(job.source).name} with",
        f"{job.lexicon_name}. {corpus_note} main sense: of a word's tagged uses in WordNet,",
        "the percentage that have its sense with the largest share. It covers",
        f"{' and '.join(map(coverage_text, main.values()))} words, where a random sense gets",
        f"{' and '.join(map(value_text, blind.values()))}.",
    ]
    headers = ["vectors", "context ignored", "in context", "gain", "covered", "main sense"]
    settings = {"context ignored": ignored, "in context": used, "shares": main, "random": blind}
    records = [
        record(score, vectors=name, setting=setting)
        for setting, scores in settings.items()
        for name, score in scores.items()
    ]
    table = Table(headers, rows, " ".join(caption)).with_best_of(headers[1:3], rows=range(3))
    table = table.with_best_of(headers[1:3], rows=range(3, len(rows)))
    return Exhibit("Sense vectors", table, findings, records=records)
