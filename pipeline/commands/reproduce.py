"""`lexspec reproduce`: tables and figures, rendered from saved scores."""

from argparse import Namespace
from pathlib import Path

from lexspec.data.base.errors import unknown_name, warn
from lexspec.data.base.settings import field_names
from lexspec.data.distinct import check_distinct
from lexspec.models.catalog import model_card, model_names
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import input_paths
from lexspec.pipeline.jobs.job import model_keys
from lexspec.pipeline.reproduce import ablation, encoders, joint, leaderboard, robustness, spectral
from lexspec.pipeline.reproduce.audit_quality import audit_quality
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import save_exhibits
from lexspec.pipeline.runs.tracking import OUTPUTS, Store
from lexspec.pipeline.terminal import print_json, say

EXHIBITS = {
    "spectral_table1": spectral.table1,
    "spectral_table2": spectral.table2,
    "spectral_table3": spectral.table3,
    "spectral_figure2": robustness.figure2,
    "spectral_figure3": robustness.figure3,
    "joint_table1": joint.table1,
    "joint_table2": joint.table2,
    "joint_figure1": joint.figure1,
    "joint_figure2": joint.figure2,
    "leaderboard": leaderboard.specializers,
    "corpus_leaderboard": leaderboard.trainers,
    "encoders_extended": encoders.extended,
    "encoders_glossary": encoders.glossary,
    "ablation": ablation.ablation,
    "entailment": ablation.entailment,
    "audit": audit_quality,
}
_GROUPS = {
    "spectral": [name for name in EXHIBITS if name.startswith("spectral")],
    "joint": [name for name in EXHIBITS if name.startswith("joint")],
    "encoders": [name for name in EXHIBITS if name.startswith("encoders")],
    # The encoders' tables need another kind of --vectors.
    "all": [name for name in EXHIBITS if not name.startswith("encoders")],
}


def _check_settings(keys: set[str], config_dir: str | None) -> None:
    """A cell drops a setting that its model lacks, so a misspelled one would go unseen."""
    cards = [model_card(name, config_dir) for name in model_names(config_dir) if keys]
    known = {key for card in cards for key in field_names(card.kind)}
    for key in keys - known:
        raise unknown_name("model setting", key, known)


def main(options: Namespace) -> None:
    asked, overrides = split_arguments(options, 0, None, "names and overrides")
    for name in set(asked) - {*EXHIBITS, *_GROUPS}:
        raise unknown_name("table or figure", name, {*EXHIBITS, *_GROUPS})
    # The joint paper's join in once there is a corpus to train on.
    asked = asked or ["spectral", *(["joint"] if options.corpus else [])]
    files = files_of(options)
    cells = Cells(overrides, files)
    if "leaderboard" in asked and any(card.trains for card in leaderboard.entrants(cells)):
        asked.append("corpus_leaderboard")
    names = list(dict.fromkeys(name for group in asked for name in _GROUPS.get(group, [group])))
    folder = Path(options.output or OUTPUTS / "reproduce")
    _check_settings(model_keys(overrides) - {"space"}, files.config_dir)
    kinds = ("md", "tex", "csv", "png", "pdf")
    planned = [folder / "report.html", *(folder / f"{n}.{kind}" for n in names for kind in kinds)]
    check_distinct({str(path): path for path in planned}, input_paths(files), recorded=())
    folder.mkdir(parents=True, exist_ok=True)

    exhibits = {name: EXHIBITS[name](cells) for name in names}
    for override in cells.without_effect():
        warn(f"{override} has no effect: none of these cells takes it")
    written = save_exhibits(exhibits, folder)
    with Store("lexspec").run(f"reproduce {' '.join(asked)}", {"task": "reproduce"}) as run:
        run.log_files(written)
    if options.json:
        print_json({name: exhibit.to_dict() for name, exhibit in exhibits.items()})
    else:
        print("\n\n".join(exhibit.terminal() for exhibit in exhibits.values()))
    say(f"wrote {folder / 'report.html'}, with each table and figure beside it")
