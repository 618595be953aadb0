"""What it costs in scores that a large vocabulary's late rows consult fewer of the map's cells."""

from contextlib import suppress

import numpy as np

from lexspec.data import MissingDataError, Vectors, unit_rows
from lexspec.data.derived.lazy import LazyVectors
from lexspec.data.loading import load_lexicon, load_vectors
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.models.catalog import recommended_model
from lexspec.models.maps.families import Families
from lexspec.models.maps.moves import COMMON_ROWS
from lexspec.pipeline.bench.inputs import starter_sample
from lexspec.pipeline.bench.measure import BenchOptions, Measurement
from lexspec.pipeline.fit.in_memory import prepare_in_memory
from lexspec.pipeline.fit.steps import fit

_BENCHMARKS = ("simlex", "ws353", "simverb_test", "men", "rw")
_SAMPLED_WORDS = 2000


def _at_hand(names: tuple[str, ...]) -> list[Benchmark]:
    found = []
    for name in names:
        with suppress(MissingDataError):
            found.append(named_benchmark(name))
    return found


def run(options: BenchOptions) -> list[Measurement]:
    if options.word_vectors:
        whole = load_vectors(options.word_vectors)
    else:
        whole = starter_sample(3000 if options.quick else 50_000)
    # Lazy, so that only the rows that are scored go through the map.
    vectors = LazyVectors(whole.words, whole.dim, whole.matrix.__getitem__)
    model = recommended_model("words")
    prepared = prepare_in_memory(vectors, load_lexicon("wordnet"), model, {"scope": "all"})
    word_map = fit(prepared, with_map=True).word_map
    assert word_map is not None
    moves = word_map.moves
    assert moves is not None
    families = Families(vectors, moves.heads(vectors, word_map.center))
    benchmarks = _at_hand(_BENCHMARKS[: 1 if options.quick else None])
    scored = whole.find([word for benchmark in benchmarks for word in benchmark.words])
    sample = np.random.default_rng(0).permutation(len(whole))[:_SAMPLED_WORDS]
    rows = np.union1d(scored[scored >= 0], sample)

    def mapped(common_rows: int) -> Vectors:
        return moves.apply(vectors, word_map, families, common_rows=common_rows).take(rows)

    exact, shipped, all_late = map(mapped, (len(whole), COMMON_ROWS, 0))
    found = []
    for benchmark in benchmarks:
        theirs, ours, worst = (benchmark.score(v, Options()) for v in (exact, shipped, all_late))
        if theirs.value is None or ours.value is None or worst.value is None:
            continue  # these vectors cover too little of it
        found.append(
            Measurement(
                what=f"{benchmark.name} after the recommended model, {len(whole):,} words",
                unit="points",
                ours=ours.value,
                peer="24 cells for every row",
                theirs=theirs.value,
                note=f"{ours.value - theirs.value:+.3f}, or {worst.value - theirs.value:+.3f} "
                f"if every row were late; covers {ours.covered:,} of {ours.total:,}",
            )
        )
    at = np.searchsorted(rows, sample)
    cosines = (unit_rows(exact.matrix[at]) * unit_rows(all_late.matrix[at])).sum(axis=1)
    cosines = cosines[exact.matrix[at].any(axis=1)]
    agreement = Measurement(
        what=f"... a late row's mean cosine with that from 24 cells, {len(cosines):,} sampled",
        unit="",
        ours=float(cosines.mean()),
        note=f"first percentile {np.quantile(cosines, 0.01):.3f}",
    )
    return [*found, agreement]
