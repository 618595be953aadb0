"""HRSWE-3 beside the authors' dense solve."""

from functools import partial
from typing import Any

import numpy as np
from scipy import linalg

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import upper_pairs
from lexspec.data.lexicon import relation_matrix
from lexspec.data.loading import load_lexicon, load_vectors
from lexspec.models.catalog import load_model
from lexspec.pipeline.bench.inputs import best_connected, starter_sample
from lexspec.pipeline.bench.measure import (
    LEXSPEC,
    BenchOptions,
    Measurement,
    best_seconds,
    run_measured,
    timed,
)

_PEER = "dense float64 eigh"


def dense_solve(model: Any, vectors: Vectors, lexicon: Lexicon) -> Floats:
    """Build Ŵ as an array and ask LAPACK for the top eigenpairs. Contagion stays sparse."""

    def standardized(matrix: Floats) -> Floats:
        return np.asarray((matrix - matrix.mean(axis=0)) / matrix.std(axis=0))

    x = standardized(unit_rows(vectors.matrix.astype(np.float64)))
    w, signed = x @ x.T, model.a * lexicon.synonyms - model.b * lexicon.antonyms
    contagion = (signed @ signed).toarray().clip(-1, 1)
    twisted = model.beta0 * w
    twisted += model.beta1 * (w.max() - w) * (lexicon.synonyms.toarray() + contagion.clip(0))
    twisted -= model.beta2 * (w - w.min()) * (lexicon.antonyms.toarray() + (-contagion).clip(0))
    twisted = standardized(twisted)
    values, axes = linalg.eigh(
        (twisted + twisted.T) / 2, subset_by_index=(len(x) - vectors.dim, len(x) - 1)
    )
    return np.asarray(axes * np.sqrt(values.clip(0)))


def _compare(what: str, vectors: Vectors, lexicon: Lexicon) -> list[Measurement]:
    model = load_model("hrswe3")
    memo: dict[str, Any] = {}
    exact, dense = timed(lambda: dense_solve(model, vectors, lexicon))
    whole = best_seconds(lambda: model.specialize(vectors, lexicon), 4)
    trial = best_seconds(lambda: model.refit(vectors, lexicon, memo), 4)
    ours, theirs = (
        u @ u.T for u in map(unit_rows, (model.specialize(vectors, lexicon).matrix, exact))
    )
    note = f"cosines differ by {np.linalg.norm(ours - theirs) / np.linalg.norm(theirs):.2%}"
    return [
        Measurement(
            what=f"hrswe3, {what}", unit="s", ours=whole, peer=_PEER, theirs=dense, note=note
        ),
        Measurement(what="... a trial in a search", unit="s", ours=trial, peer=_PEER, theirs=dense),
    ]


def _scaling(vectors: Vectors, lexicon: Lexicon) -> Measurement:
    """Pairs among a random tenth of the words are a hundredth of all, so the smaller input is the
    best-connected tenth, with its pairs thinned to a tenth of all."""
    few, relations = best_connected(vectors, lexicon, len(vectors) // 10), {}
    among_few, rng = lexicon.align(few.words), np.random.default_rng(0)
    for name in ("synonym", "antonym"):
        wanted = getattr(lexicon, f"{name}s").nnz // 20
        left, right = rng.permutation(upper_pairs(getattr(among_few, f"{name}s")))[:wanted].T
        relations[name] = relation_matrix(name, left, right, len(few))
    fit, thinned = load_model("hrswe3").specialize, Lexicon(few.words, relations)
    pairs = [(each.synonyms.nnz + each.antonyms.nnz) // 2 for each in (lexicon, thinned)]
    return Measurement(
        what=f"hrswe3, {len(vectors):,} words and {pairs[0]:,} pairs",
        unit="s",
        ours=timed(partial(fit, vectors, lexicon))[1],
        peer=f"ten times {len(few):,} words and {pairs[1]:,} pairs",
        theirs=10 * best_seconds(partial(fit, few, thinned), 2),
    )


def run(options: BenchOptions) -> list[Measurement]:
    n, wordnet = 400 if options.quick else 4000, load_lexicon("wordnet")
    sample, starter = (
        starter_sample(n),
        load_vectors("starter", limit=2 * n if options.quick else None),
    )
    found = _compare(f"{n:,} random words", sample, wordnet.align(sample.words))
    aligned = wordnet.align(starter.words)
    busiest = best_connected(starter, aligned, n)
    hardest = _compare(f"the {n:,} best-connected words", busiest, aligned.align(busiest.words))

    command = [
        *LEXSPEC,
        "specialize",
        "starter",
        "-o",
        "out.bin",
        "model=hrswe3",
        "--limit",
        str(len(starter)),
    ]
    usage = run_measured(command, options.scratch)
    everything = Measurement(
        what=f"lexspec specialize, hrswe3, {len(starter):,} words",
        unit="s",
        ours=usage.seconds,
        peer=f"{_PEER}, {n:,} words",
        theirs=found[0].theirs,
        note=f"peak {usage.peak_gb:.2f} GB",
    )
    return [*found, *hardest, _scaling(starter, aligned), everything]
