"""HRSWE-3 beside the authors' dense solve."""

from typing import Any

import numpy as np
from scipy import linalg

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
from lexspec.data.loading import load_lexicon, load_vectors
from lexspec.models.catalog import load_model
from lexspec.pipeline.bench.inputs import starter_sample
from lexspec.pipeline.bench.measure import (
    LEXSPEC,
    BenchOptions,
    Measurement,
    best_seconds,
    run_measured,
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
    exact: list[Floats] = []
    dense = best_seconds(lambda: exact.append(dense_solve(model, vectors, lexicon)), 2)
    whole = best_seconds(lambda: model.specialize(vectors, lexicon), 4)
    trial = best_seconds(lambda: model.refit(vectors, lexicon, memo), 4)
    ours, theirs = (
        u @ u.T for u in map(unit_rows, (model.specialize(vectors, lexicon).matrix, exact[0]))
    )
    note = f"cosines differ by {np.linalg.norm(ours - theirs) / np.linalg.norm(theirs):.2%}"
    return [
        Measurement(
            what=f"hrswe3, {what}", unit="s", ours=whole, peer=_PEER, theirs=dense, note=note
        ),
        Measurement(what="... a trial in a search", unit="s", ours=trial, peer=_PEER, theirs=dense),
    ]


def run(options: BenchOptions) -> list[Measurement]:
    n, wordnet = 400 if options.quick else 4000, load_lexicon("wordnet")
    sample, starter = (
        starter_sample(n),
        load_vectors("starter", limit=2 * n if options.quick else None),
    )
    found = _compare(f"{n:,} random words", sample, wordnet.align(sample.words))
    aligned = wordnet.align(starter.words)
    busiest = starter.take(
        np.sort(np.argsort(-np.diff((aligned.synonyms + aligned.antonyms).indptr))[:n])
    )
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
    return [*found, *hardest, everything]
