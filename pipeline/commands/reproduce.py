"""`lexspec reproduce`: tables and figures, rendered from saved scores."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexspec.data.base.errors import InputError, unknown_name, warn
from lexspec.data.base.messages import say
from lexspec.data.base.settings import field_names
from lexspec.data.storage.distinct import check_distinct
from lexspec.models.catalog import model_card, model_names
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import input_paths
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.job import model_keys
from lexspec.pipeline.reproduce import (
    ablation,
    betas,
    encoders,
    glove_settings,
    joint,
    leaderboard,
    robustness,
    second_vectors,
    spectral,
)
from lexspec.pipeline.reproduce.audit_quality import audit_quality
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit, save_exhibits
from lexspec.pipeline.reproduce.mining import mining
from lexspec.pipeline.reproduce.part_whole import part_whole
from lexspec.pipeline.reproduce.seeds import seeds_note
from lexspec.pipeline.reproduce.senses import senses
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.tracking import Store

EXHIBITS: dict[str, Callable[[Cells], Exhibit]] = {
    "spectral_table1": spectral.table1,
    "spectral_table2": spectral.table2,
    "spectral_table3": spectral.table3,
    "spectral_betas": betas.betas,
    "spectral_figure2": robustness.figure2,
    "spectral_figure3": robustness.figure3,
    "second_table1": partial(second_vectors.table, task="similarity"),
    "second_table2": partial(second_vectors.table, task="antonymy"),
    "second_table3": partial(second_vectors.table, task="simplification"),
    "second_claims": second_vectors.claims,
    "joint_table1": joint.table1,
    "joint_table2": joint.table2,
    "joint_figure1": joint.figure1,
    "joint_figure2": joint.figure2,
    "glove_settings": glove_settings.glove_settings,
    "leaderboard": leaderboard.specializers,
    "corpus_leaderboard": leaderboard.trainers,
    "encoders_extended": encoders.extended,
    "encoders_glossary": encoders.glossary,
    "ablation": ablation.ablation,
    "entailment": ablation.entailment,
    "audit": audit_quality,
    "senses": senses,
    "part_whole": part_whole,
    "mining": mining,
}
_GROUPS = {
    "spectral": [name for name in EXHIBITS if name.startswith("spectral")],
    "second": [name for name in EXHIBITS if name.startswith("second")],
    "joint": [name for name in EXHIBITS if name.startswith("joint")],
    "encoders": [name for name in EXHIBITS if name.startswith("encoders")],
    "all": list(EXHIBITS),
}


def _check_settings(keys: set[str], config_dir: str | None) -> None:
    """A cell drops a setting that its model lacks, so a misspelled one would go unseen."""
    cards = [model_card(name, config_dir) for name in model_names(config_dir) if keys]
    known = {key for card in cards for key in field_names(card.kind)}
    for key in keys - known:
        raise unknown_name("model setting", key, known)


def _exhibit(name: str, cells: Cells) -> Exhibit:
    cells.pooled_seeds.clear()
    exhibit = EXHIBITS[name](cells)
    if (seeds := max(cells.pooled_seeds, default=1)) > 1:
        return exhibit.with_note(seeds_note(seeds))
    if len(cells.seeds) > 1:
        warn(f"{name} takes one seed, and ran with {cells.seeds[0]}")
        return exhibit.with_note(f"Only {cells.seeds[0]} ran.")
    return exhibit


def _with_data(names: list[str], asked: list[str], cells: Cells) -> list[str]:
    """`all` goes on without the second stand-in; a table that was asked for does not."""
    second = [name for name in names if name in _GROUPS["second"]]
    if not second or cells.second_vectors:
        return names
    if {"second", *second} & set(asked):
        raise InputError(second_vectors.MISSING)
    warn(f"left out {', '.join(second)}: {second_vectors.MISSING}")
    return [name for name in names if name not in second]


def _cells_of(names: list[str], asked: list[str], cells: Cells) -> dict[str, Cells]:
    """In `all`, the encoders' tables pass over word vectors, and may be left out."""
    found = dict.fromkeys(names, cells)
    implied = [n for n in names if n in _GROUPS["encoders"] and not {"encoders", n} & set(asked)]
    try:
        return found | dict.fromkeys(implied, encoders.with_an_encoder(cells)) if implied else found
    except InputError as error:
        warn(f"left out {', '.join(implied)}: {error}")
        return {name: cells for name in names if name not in implied}


def main(options: Namespace) -> None:
    asked, overrides = split_arguments(options, 0, None, "names and overrides")
    for name in set(asked) - {*EXHIBITS, *_GROUPS}:
        raise unknown_name("table or figure", name, {*EXHIBITS, *_GROUPS})
    # The joint paper's join in once there is a corpus to train on.
    asked = asked or ["spectral", *(["joint"] if options.corpus else [])]
    files = files_of(options)
    second = options.second_vectors or second_vectors.installed_pipeline()
    cells = Cells(overrides, files, second_vectors=second)
    if "leaderboard" in asked and any(
        card.input_kind == "corpus" for card in leaderboard.entrants(cells)
    ):
        asked.append("corpus_leaderboard")
    names = list(dict.fromkeys(name for group in asked for name in _GROUPS.get(group, [group])))
    names = _with_data(names, asked, cells)
    cells_of = _cells_of(names, asked, cells)
    pages = {
        name: encoders.page_name(name, own) if name in _GROUPS["encoders"] else name
        for name, own in cells_of.items()
    }
    if options.second_vectors and not set(names) & set(_GROUPS["second"]):
        warn("--second-vectors has no effect: ask for `second` or `all`")
    folder = Path(options.output or OUTPUTS / "reproduce")
    _check_settings(model_keys(overrides) - {"space"}, files.config_dir)
    kinds = ("md", "tex", "csv", "png", "pdf")
    planned = [folder / f"{page}.{kind}" for page in pages.values() for kind in kinds]
    planned.append(folder / "report.html")
    check_distinct({str(path): path for path in planned}, input_paths(files), recorded=())
    folder.mkdir(parents=True, exist_ok=True)

    tags = {"kind": "reproduce", "task": "reproduce"}
    with Store(cells.mlflow_experiment).run(f"reproduce {' '.join(asked)}", tags) as run:
        exhibits = {n: _exhibit(n, replace(own, parent_run=run.id)) for n, own in cells_of.items()}
        shown = {pages[name]: exhibit for name, exhibit in exhibits.items()}
        run.log_files(save_exhibits(shown, folder))
    for override in cells.without_effect():
        warn(f"{override} has no effect: none of these cells takes it")
    if options.json:
        print_json({name: exhibit.to_dict() for name, exhibit in exhibits.items()})
    else:
        print("\n\n".join(exhibit.terminal() for exhibit in exhibits.values()))
    say(f"wrote {folder / 'report.html'}, with each table and figure beside it")
