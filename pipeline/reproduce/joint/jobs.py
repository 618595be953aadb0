"""The jobs that train on a corpus, which every table of trainers shares."""

from collections.abc import Mapping

from lexspec.data.base.settings import field_names
from lexspec.models.catalog import ModelCard, model_card
from lexspec.pipeline.jobs.job import key_of
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.spectral.tables import ANTONYMY, SIMILARITY

RELATEDNESS = {"rg": "RG", "mc": "MC", "rw": "RW", "scws": "SCWS", "men": "MEN"}
GOOGLE = {"google_semantic": "sem", "google_syntactic": "syn"}
SPEARMAN = "Spearman's correlation times 100"
# For comparing methods. At one dimension, GloVe's 20 epochs take about as long as 3 of the others'.
SMALL = {"dim": 100, "epochs": 3}

_REPORTED = [*RELATEDNESS, *GOOGLE, "semeval2012", "ws353", *SIMILARITY, *ANTONYMY, "hyperlex"]
_LAMBDA_TRIALS = 8  # the search that gave joint GloVe its shipped lambda


def corpus_job(
    cells: Cells,
    model: str,
    fixed: Mapping[str, object] | None = None,
    *,
    small: bool = False,
    defaults: Mapping[str, object] | None = None,
) -> list[str]:
    """Return the overrides of a cell that trains `model`, or the vectors that it starts from.

    Every cell reports every benchmark, so that tables and figures share their cells. `small` gives
    GloVe the other trainers' dimension.
    """
    fixed = {"model": model, "task": "relatedness", **(fixed or {})}
    trainer = str(fixed.get("vectors.model", model))
    group = "model" if trainer == model else "vectors.settings"
    sizes = SMALL if trainer != "joint_glove" else {"dim": SMALL["dim"]} if small else {}
    settings = field_names(model_card(trainer, cells.files.config_dir).kind)
    chosen: dict[str, object] = {**cells.corpus_data, "task.reported": f"[{','.join(_REPORTED)}]"}
    chosen |= {f"{group}.{name}": value for name, value in sizes.items() if name in settings}
    return cells.job(fixed, {**chosen, **(defaults or {})})


def glove_job(cells: Cells, relation: str, fixed: Mapping[str, object] | None = None) -> list[str]:
    """Return the overrides of joint GloVe with one `relation`, or with `corpus_only`."""
    own = {"model.lam": "0.0"} if relation == "corpus_only" else {"model.relation": relation}
    return corpus_job(cells, "joint_glove", {**own, **(fixed or {})})


def added_job(
    cells: Cells,
    card: ModelCard,
    fixed: Mapping[str, object] | None = None,
    defaults: Mapping[str, object] | None = None,
) -> list[str]:
    """Return the overrides of a model of `--with`, with joint GloVe's dimension, epochs and trials.

    A specializer starts from plain GloVe's vectors. `model.dim` in `fixed` or `defaults` is that of
    whichever model trains.
    """
    is_trainer = card.input_kind == "corpus"
    sizes = {f"model.{name}": published("joint")["settings"][name] for name in ("dim", "epochs")}

    def for_the_trainer(keys: Mapping[str, object]) -> dict[str, object]:
        if not is_trainer:
            return {k.replace("model.", "vectors.settings."): v for k, v in keys.items()}
        lacking = sizes.keys() - {f"model.{name}" for name in field_names(card.kind)}
        return {key: value for key, value in keys.items() if key not in lacking}

    is_chosen = "search" in map(key_of, cells.overrides)
    search = {} if is_chosen else {"search": "gp", "search.trials": _LAMBDA_TRIALS}
    start = {} if is_trainer else {"vectors": "trained", "vectors.model": "joint_glove"}
    chosen = for_the_trainer({**sizes, **search, **(defaults or {})})
    return corpus_job(cells, card.name, {**start, **for_the_trainer(fixed or {})}, defaults=chosen)
