"""The cells that train on a corpus, which every table of trainers shares."""

from collections.abc import Mapping
from pathlib import Path

from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.spectral import ANTONYMY, SIMILARITY

RELATEDNESS = {"rg": "RG", "mc": "MC", "rw": "RW", "scws": "SCWS", "men": "MEN"}
GOOGLE = {"google_semantic": "sem", "google_syntactic": "syn"}
_REPORTED = [*RELATEDNESS, *GOOGLE, "semeval2012", "ws353", *SIMILARITY, *ANTONYMY, "hyperlex"]
SPEARMAN = "Spearman's correlation times 100"
# For comparing methods. At one dimension, GloVe's 20 epochs take about as long as 3 of the others'.
SMALL = {"dim": 100, "epochs": 3}


def corpus_job(
    cells: Cells,
    model: str,
    fixed: Mapping[str, object] | None = None,
    *,
    small: bool = False,
    defaults: Mapping[str, object] | None = None,
) -> list[str]:
    """Every cell reports every benchmark, so that tables and figures share their cells. `small`
    gives GloVe the other trainers' dimension."""
    fixed = {"model": model, "task": "relatedness", **(fixed or {})}
    chosen = {**cells.corpus_data, "task.reported": f"[{','.join(_REPORTED)}]", **(defaults or {})}
    trainer = fixed.get("vectors.model", model)
    group = "model" if trainer == model else "vectors.settings"
    sizes = SMALL if trainer != "joint_glove" else {"dim": SMALL["dim"]} if small else {}
    return cells.job(fixed, chosen | {f"{group}.{name}": value for name, value in sizes.items()})


def corpus_note(cells: Cells, result: Result) -> str:
    name = ", ".join(Path(path).name for path in cells.files.corpus) or cells.corpus_data["corpus"]
    tokens = result.counts["tokens"]
    share = float(f"{published('joint')['tokens'] / tokens:.1g}")
    size = f"about 1/{share:,.0f} of" if share > 1 else "no smaller than"
    return f"Corpus: {name}, {tokens:,} tokens, {size} the paper's ukWaC."
