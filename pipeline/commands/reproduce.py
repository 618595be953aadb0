"""`lexspec reproduce`: tables and figures, rendered from saved scores."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError, UsageError, unknown_name, warn
from lexspec.data.base.messages import say
from lexspec.data.base.passwords import without_password
from lexspec.data.base.settings import field_names
from lexspec.data.storage.distinct import check_distinct
from lexspec.models.catalog import model_card, model_names
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import input_paths
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job, key_of, model_keys
from lexspec.pipeline.reproduce import encoders
from lexspec.pipeline.reproduce.captions import setup_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit
from lexspec.pipeline.reproduce.experiment import Experiment
from lexspec.pipeline.reproduce.folder import Page, planned_files, saved_pages, write_pages
from lexspec.pipeline.reproduce.joint import figures, table1, table2
from lexspec.pipeline.reproduce.own import ablation, glove_settings, leaderboard
from lexspec.pipeline.reproduce.own.audit_quality import audit_quality
from lexspec.pipeline.reproduce.own.mining import mining
from lexspec.pipeline.reproduce.own.part_whole import part_whole
from lexspec.pipeline.reproduce.own.senses import senses
from lexspec.pipeline.reproduce.plan import plan
from lexspec.pipeline.reproduce.spectral import betas, robustness, second_vectors, tables
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.tracking import Store

_TASKS = dict(enumerate(tables.BENCHMARKS, 1))  # by the number of their table
EXHIBITS: dict[str, Callable[[Cells], Exhibit]] = {
    **{f"spectral_table{n}": partial(tables.table, task=task) for n, task in _TASKS.items()},
    "spectral_betas": betas.betas,
    "spectral_figure2": partial(robustness.figure, task="similarity"),
    "spectral_figure3": partial(robustness.figure, task="antonymy"),
    "spectral_robustness": robustness.summary,
    **{f"second_table{n}": partial(second_vectors.table, task=task) for n, task in _TASKS.items()},
    "second_claims": second_vectors.claims,
    "joint_table1": table1.table1,
    "joint_table2": table2.table2,
    "joint_figure1": figures.figure1,
    "joint_figure2": figures.figure2,
    "glove_settings": glove_settings.glove_settings,
    "leaderboard": leaderboard.specializers,
    "corpus_leaderboard": leaderboard.trainers,
    **{page: partial(encoders.leaderboard, page=page) for page in encoders.PAGES},
    "ablation": ablation.ablation,
    "entailment": ablation.entailment,
    "audit": audit_quality,
    "senses": senses,
    "part_whole": part_whole,
    "mining": mining,
}
# The jobs of the papers' pages, which are checked and counted before any of them runs.
_JOBS: dict[str, Callable[[Cells], Mapping[Any, Sequence[Job]]]] = {
    **{f"spectral_table{n}": partial(tables.table_jobs, task=t) for n, t in _TASKS.items()},
    "spectral_betas": betas.betas_jobs,
    "spectral_figure2": partial(robustness.figure_jobs, tasks=["similarity"]),
    "spectral_figure3": partial(robustness.figure_jobs, tasks=["antonymy"]),
    "spectral_robustness": robustness.figure_jobs,
    **{f"second_table{n}": partial(second_vectors.table_jobs, task=t) for n, t in _TASKS.items()},
    "joint_table1": table1.table1_jobs,
    "joint_table2": table2.table2_jobs,
    "joint_figure1": figures.figure1_jobs,
    "joint_figure2": figures.figure2_jobs,
}
_PAPERS = {"spectral": "spectral", "second": "spectral", "joint": "joint"}  # by a page's first word
# The pages that have room for a model of --with, by what the model learns from.
_ROOM_FOR = {
    "vectors": (
        *("spectral_table", "spectral_figure", "second_table", "joint"),
        *("leaderboard", "ablation", "entailment"),
    ),
    "corpus": ("joint", "corpus_leaderboard"),
}
_GROUPS = {
    "spectral": [name for name in EXHIBITS if name.startswith("spectral")],
    "second": [name for name in EXHIBITS if name.startswith("second")],
    "joint": [name for name in EXHIBITS if name.startswith("joint")],
    "encoders": list(encoders.PAGES),
    "all": list(EXHIBITS),
}


def _check_settings(keys: set[str], config_dir: str | None) -> None:
    """Refuse a setting that no model has. A cell would drop it, so a typo would go unseen."""
    cards = [model_card(name, config_dir) for name in model_names(config_dir) if keys]
    known = {key for card in cards for key in field_names(card.kind)}
    for key in keys - known:
        raise unknown_name("model setting", key, known)


def _check_models(names: Sequence[str], cells: Cells) -> None:
    """Refuse a model that none of the pages `names` would show."""
    if cells.models and not any("leaderboard" in name or "encoders" in name for name in names):
        raise UsageError(
            "model= chooses the rows of a leaderboard. To add a model to a table or figure, "
            f"give --with {cells.models[0]}"
        )
    for model in cells.added:
        kind = model_card(model, cells.files.config_dir).input_kind
        without = [name for name in names if not name.startswith(_ROOM_FOR.get(str(kind), ()))]
        problem = f"--with {model}: there is no row for such a model in {', '.join(without)}"
        if without == list(names):
            raise UsageError(problem)
        if without:
            warn(problem)


def _paper_of(name: str) -> str | None:
    return _PAPERS.get(name.partition("_")[0])


def _say_the_plan(names: Sequence[str], cells: Cells) -> None:
    jobs: dict[str, list[Job]] = {}
    for name in filter(_JOBS.__contains__, names):
        found = [job for each in _JOBS[name](cells).values() for job in each]
        jobs.setdefault(str(_paper_of(name)), []).extend(found)
    for line in plan(jobs):
        say(line)


def _command(options: Namespace, files: Files) -> str:
    """Return the command that `options` came from, without any password."""
    words = ["lexspec", "reproduce", *map(without_password, options.arguments)]
    flags = {key: value for key, value in asdict(files).items() if value != getattr(Files, key)}
    flags |= {"second_vectors": options.second_vectors or (), "with": tuple(options.added)}
    for key, given in flags.items():
        for value in given if isinstance(given, tuple) else [given]:
            words += [f"--{key.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join(words)


def _page(name: str, cells: Cells, command: str) -> Page:
    """Make the page `name`, with a caption that says what ran."""
    cells.page_jobs.clear()
    cells.page_results.clear()
    exhibit = EXHIBITS[name](cells)
    if len(cells.seeds) > 1 and len({job.seed for job in cells.page_jobs.values()}) < 2:
        warn(f"{name} takes one seed, and ran with {cells.seeds[0]}")
    return Page.of(replace(exhibit, setup=setup_note(cells, _paper_of(name))), command, cells)


def _with_data(names: list[str], asked: list[str], cells: Cells) -> list[str]:
    """Leave out the pages whose second stand-in is missing, unless they were asked for by name."""
    second = [name for name in names if name in _GROUPS["second"]]
    if not second or cells.second_vectors:
        return names
    if {"second", *second} & set(asked):
        raise InputError(second_vectors.MISSING)
    warn(f"left out {', '.join(second)}: {second_vectors.MISSING}")
    return [name for name in names if name not in second]


def _cells_of(names: list[str], asked: list[str], cells: Cells) -> dict[str, Cells]:
    """Return each page's cells. In `all`, the encoders' pages get an encoder, or are left out."""
    found = dict.fromkeys(names, cells)
    implied = [n for n in names if n in encoders.PAGES and not {"encoders", n} & set(asked)]
    try:
        return found | dict.fromkeys(implied, encoders.with_an_encoder(cells)) if implied else found
    except InputError as error:
        warn(f"left out {', '.join(implied)}: {error}")
        return {name: cells for name in names if name not in implied}


def _with_chosen_models(cells_of: dict[str, Cells], models: Sequence[str]) -> dict[str, Cells]:
    """Leave out the encoders' pages that have a row for none of the `models`."""
    methods = {n: encoders.methods_of(n, own) for n, own in cells_of.items() if n in encoders.PAGES}
    if methods and not any("leaderboard" in name for name in cells_of):
        known = {method for each in methods.values() for method in each}
        for model in set(models) - known:
            raise unknown_name("model of this table", model, known)
    empty = [name for name in methods if models and set(models).isdisjoint(methods[name])]
    if empty:
        warn(f"left out {', '.join(empty)}: there is no row for {', '.join(models)}")
    return {name: own for name, own in cells_of.items() if name not in empty}


def _make_pages(options: Namespace, folder: Path) -> dict[str, Exhibit]:
    """Make the pages that `options` ask for, and add them to `folder`."""
    asked, typed = split_arguments(options, 0, None, "names and overrides")
    for name in set(asked) - {*EXHIBITS, *_GROUPS}:
        raise unknown_name("table or figure", name, {*EXHIBITS, *_GROUPS})
    # The joint paper's join in once there is a corpus to train on.
    asked = asked or ["spectral", *(["joint"] if options.corpus else [])]
    files = files_of(options)
    second = options.second_vectors or second_vectors.installed_pipeline()
    experiment = Experiment.chosen_in(typed, files)
    overrides = [*experiment.shared, *(o for o in typed if key_of(o) != "experiment")]
    added = list(dict.fromkeys(options.added))
    cells = Cells(overrides, files, second_vectors=second, experiment=experiment, added=added)
    if "leaderboard" in asked and any(
        card.input_kind == "corpus" for card in leaderboard.entrants(cells)
    ):
        asked.append("corpus_leaderboard")
    names = list(dict.fromkeys(name for group in asked for name in _GROUPS.get(group, [group])))
    names = _with_data(names, asked, cells)
    cells_of = _with_chosen_models(_cells_of(names, asked, cells), cells.models)
    page_names = {
        name: encoders.page_name(name, own) if name in _GROUPS["encoders"] else name
        for name, own in cells_of.items()
    }
    if options.second_vectors and not set(names) & set(_GROUPS["second"]):
        warn("--second-vectors has no effect: ask for `second` or `all`")
    _check_settings(model_keys(overrides) - {"space"}, files.config_dir)
    _check_models(names, cells)
    planned = planned_files(folder, page_names.values())
    check_distinct({str(path): path for path in planned}, input_paths(files), recorded=())
    saved_pages(folder)  # a damaged page is reported before the work
    _say_the_plan(names, cells)
    folder.mkdir(parents=True, exist_ok=True)

    pages = {}
    tags = {"kind": "reproduce", "task": "reproduce"}
    with Store(cells.mlflow_experiment).run(f"reproduce {' '.join(asked)}", tags) as run:
        for name, own in cells_of.items():
            pages[name] = _page(name, replace(own, parent_run=run.id), _command(options, files))
        run.log_files(write_pages(folder, {page_names[name]: pages[name] for name in pages}))
    for override in cells.without_effect():
        warn(f"{override} has no effect: none of these cells takes it")
    return {name: page.exhibit for name, page in pages.items()}


def _render_pages(options: Namespace, folder: Path) -> dict[str, Exhibit]:
    """Write every page of `folder` again from its saved scores."""
    if _command(options, files_of(options)) != "lexspec reproduce":
        raise UsageError(
            "--render writes the saved pages as they are, and takes only -o and --json"
        )
    if not (pages := saved_pages(folder)):
        raise InputError(f"{folder} has no saved page to render")
    write_pages(folder, pages)
    return {name: page.exhibit for name, page in pages.items()}


def main(options: Namespace) -> None:
    folder = Path(options.output or OUTPUTS / "reproduce")
    exhibits = (_render_pages if options.render else _make_pages)(options, folder)
    if options.json:
        print_json({name: exhibit.to_dict() for name, exhibit in exhibits.items()})
    else:
        print("\n\n".join(exhibit.terminal() for exhibit in exhibits.values()))
    say(f"wrote {folder / 'report.html'}, with each table and figure beside it")
