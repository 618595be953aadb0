"""Models that would load as dense sentence encoders, and give vectors that mean nothing."""

from pathlib import Path

from lexspec.data.base.errors import InputError
from lexspec.data.storage.settings import read_settings

REWRITE_INSTEAD = "Pass its texts through `lexspec rewrite` or `lexspec.rewriter` instead"

_KINDS = {
    "CrossEncoder": "a cross-encoder",
    "SparseEncoder": "a sparse encoder",
    "MultiVectorEncoder": "a multi-vector encoder",
}
_CONFIGS = ("config.json", "tokenizer_config.json", "processor_config.json")


def check_dense_encoder(folder: Path) -> None:
    """Refuse the model in `folder` if it is of another kind, or needs code of its own."""
    modules = read_settings(folder / "modules.json", [])
    types = [module["type"] for module in modules]
    kind = read_settings(folder / "config_sentence_transformers.json", {}).get("model_type")
    heads = read_settings(folder / "config.json", {}).get("architectures") or []
    if any("sparse_encoder" in name for name in types):
        kind = "SparseEncoder"
    elif not modules and any(head.endswith("ForSequenceClassification") for head in heads):
        kind = "CrossEncoder"
    if kind not in (None, "SentenceTransformer"):
        raise InputError(
            f"{folder} is {_KINDS.get(kind, f'a {kind} model')}, and lexspec takes only models "
            f"that give a text one dense vector. {REWRITE_INSTEAD}"
        )
    # A router keeps each of its modules in a folder below its own.
    places = [folder / module["path"] for module in modules] or [folder]
    routes = [read_settings(place / "router_config.json", {}) for place in places]
    for place, route in zip(list(places), routes, strict=True):
        places += [place / name for name in route.get("types", {})]
        types += route.get("types", {}).values()
    causes = [
        f"the module {name}" for name in types if not name.startswith("sentence_transformers.")
    ]
    for path in (place / name for place in places for name in _CONFIGS):
        if read_settings(path, {}).get("auto_map"):
            causes.append(f"auto_map in {path.relative_to(folder)}")
    if causes:
        raise InputError(
            f"{folder} needs code of its own ({causes[0]}), which lexspec never runs. "
            f"{REWRITE_INSTEAD}"
        )
