"""A cell is one job of a table. It is computed once and then read from its file."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import yaml

from lexspec.conf import CONF_DIR
from lexspec.data import InputError
from lexspec.data.base.progress import progress_bar
from lexspec.data.base.settings import field_names
from lexspec.data.downloads.catalog import is_at_hand, is_here
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.models.catalog import ModelCard, model_card
from lexspec.pipeline.fit.effects import without_effect
from lexspec.pipeline.fit.steps import prepare
from lexspec.pipeline.jobs.composing import compose, sweep, with_defaults
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.reproduce.experiment import Experiment
from lexspec.pipeline.reproduce.seeds import pooled
from lexspec.pipeline.runs.experiment import run_experiment, searched
from lexspec.pipeline.runs.launch import Launcher
from lexspec.pipeline.runs.side_by_side import run_side_by_side
from lexspec.pipeline.runs.store_access import OUTPUTS

Key = TypeVar("Key", bound=Hashable)


@cache
def published(paper: str) -> dict[str, Any]:
    """Return the scores and claims of a `paper` in `conf/reference`."""
    content: dict[str, Any] = yaml.safe_load(
        (CONF_DIR / "reference" / f"{paper}.yaml").read_text("utf-8")
    )
    return content


def cell_path(job: Job) -> Path:
    """Return the file that holds the result of `job`."""
    return OUTPUTS / "cells" / f"{job.model.name}-{job.task.name}-{job.digest()}.json"


def compute_cell(job: Job, parent_run: str | None = None) -> None:
    """Run `job` and save its result, unless that is saved already."""
    path = cell_path(job)
    if job.fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        run_experiment(job, parent=parent_run).save(path)


def _search(job: Job, parent_run: str | None) -> None:
    searched(prepare(job), parent=parent_run)


def _run_here(title: str, work: Callable[[Job], None], jobs: Sequence[Job]) -> None:
    if jobs:
        with progress_bar(title, len(jobs), plain=True) as advance:
            done = count(1)
            run_side_by_side(work, jobs, on_done=lambda: advance(1, f"{next(done)}/{len(jobs)}"))


@dataclass(frozen=True)
class Cells:
    """`overrides` and `files` are the user's, and apply to every cell that can take them."""

    overrides: Sequence[str]
    files: Files
    computed: set[Path] = field(default_factory=set)  # by this command, which `fresh` spares
    taken: set[str] = field(default_factory=set)  # the overrides that reached a cell
    idle: list[set[str]] = field(default_factory=list)  # each cell's keys without effect
    composed: dict[Hashable, Job] = field(default_factory=dict)  # composing a job takes a while
    # What the page that is being made rests on, by each cell's path.
    page_jobs: dict[Path, Job] = field(default_factory=dict)
    page_results: dict[Path, Result] = field(default_factory=dict)
    experiment: Experiment = field(default_factory=Experiment)  # `overrides` has its shared ones
    added: Sequence[str] = ()  # the models of --with
    second_vectors: str | None = None  # another stand-in for the HRSWE paper's
    parent_run: str | None = None  # the id of the MLflow run that the cells' runs lie under

    @cached_property
    def launcher(self) -> Launcher:
        return Launcher.of([o for o in self.overrides if o.startswith("hydra")], self.files)

    def _typed(self, key: str) -> str | None:
        return next((o.partition("=")[2] for o in self.overrides if key_of(o) == key), None)

    @cached_property
    def seeds(self) -> list[str]:
        """An override for each seed of `seed=0,1,2` or `seed=range(3)`."""
        typed = [override for override in self.overrides if key_of(override) == "seed"]
        return list(dict.fromkeys(seed for (seed,) in sweep(typed[-1:]))) if typed else []

    @property
    def mlflow_experiment(self) -> str:
        return self._typed("mlflow_experiment") or "lexspec"

    @property
    def models(self) -> list[str]:
        """`model=a,b` narrows a leaderboard to those."""
        return list(filter(None, (self._typed("model") or "").split(",")))

    def added_models(self, *input_kinds: str) -> list[ModelCard]:
        """Return the models of --with that learn from one of `input_kinds`."""
        cards = (model_card(name, self.files.config_dir) for name in self.added)
        return [card for card in cards if card.input_kind in input_kinds]

    @cached_property
    def spectral_data(self) -> dict[str, str]:
        """The HRSWE paper's vectors and lexicon if they can be had, or else stand-ins."""
        vectors, lexicon = self._typed("vectors"), self._typed("lexicon")
        if vectors is None:
            full = not self.files.vectors and is_at_hand("google_news/word2vec-google-news-300.gz")
            vectors = "google_news" if full else "starter"
        if lexicon is None and not self.files.lexicons:
            choices = ("omega", "omega_partial", "wordnet")
            lexicon = next(name for name in choices if is_at_hand(*LEXICON_FILES[name].values()))
        return {"vectors": vectors, "lexicon": lexicon or "none"}

    @cached_property
    def corpus_data(self) -> dict[str, str]:
        """The joint paper's ukWaC if the user has added it. Otherwise text8 stands in."""
        if self.files.corpus:
            return {}
        corpus = self._typed("corpus") or ("ukwac" if is_here("ukwac/corpus") else None)
        return {"corpus": corpus or ("text8" if is_at_hand("text8/text8.gz") else "sample")}

    def job(self, fixed: Mapping[str, object], defaults: Mapping[str, object]) -> list[str]:
        """Return a cell's overrides. The user's replace `defaults`, but never `fixed` keys."""
        settings = field_names(model_card(str(fixed["model"]), self.files.config_dir).kind)
        trained = fixed.get("vectors") == "trained"
        typed = self.experiment.model_overrides(fixed)
        for override in self.overrides:
            group, *levels = key_of(override).replace("model.space.", "model.").split(".")
            setting = "".join(levels[:1])
            if group == "model" and trained and setting in ("dim", "epochs"):
                if f"vectors.settings.{setting}" in fixed:
                    continue
                typed.append(override.lstrip("+").replace("model.", "vectors.settings.", 1))
            elif key_of(override) not in fixed and (group != "model" or setting in settings):
                typed.append(self.seeds[0] if group == "seed" else override)
            else:
                continue
            self.taken.add(override)
        chosen = [*(f"{key}={value}" for key, value in fixed.items()), *typed]
        quiet = {"neighbors": "[]", "baseline": "false"}
        return with_defaults(
            chosen, self.files, **{k: str(v) for k, v in {**quiet, **defaults}.items()}
        )

    def _composed(self, overrides: Sequence[str], files: Files) -> Job:
        key = (*overrides, files)
        if key not in self.composed:
            self.composed[key] = compose(overrides, files)
        return self.composed[key]

    def own_job(self, overrides: Sequence[str], files: Files | None = None) -> Job:
        """Compose a job that a page runs itself, and record it for the page's caption."""
        job = self._composed(overrides, files or self.files)
        self.page_jobs[cell_path(job)] = job
        return job

    def seeded(
        self, jobs: Mapping[Key, Sequence[str]], *, trained: bool = False, seeds: Sequence[int] = ()
    ) -> dict[Key, list[Job]]:
        """Compose each job once for each of the user's seeds, or else for each of `seeds`.

        `trained` cells learn their own vectors, so --vectors does not apply.
        """
        files = replace(self.files, vectors=None) if trained else self.files
        chosen = [[seed] for seed in self.seeds or [f"seed={seed}" for seed in seeds]]
        return {
            key: [
                self._composed([*(o for o in job if key_of(o) != "seed"), *seed], files)
                for seed in chosen or [[]]
            ]
            for key, job in jobs.items()
        }

    def results(self, jobs: Mapping[Key, Sequence[Job]]) -> dict[Key, Result]:
        """Return the mean result of each list of `jobs`, which differ only in their seeds."""
        runs = self.of({(key, job.seed): job for key, each in jobs.items() for job in each})
        return {key: pooled([runs[key, job.seed] for job in each]) for key, each in jobs.items()}

    def get(self, jobs: Mapping[Key, Sequence[str]], *, trained: bool = False) -> dict[Key, Result]:
        """Return each job's mean result over the user's seeds."""
        return self.results(self.seeded(jobs, trained=trained))

    def without_effect(self) -> list[str]:
        """Return the user's overrides that changed no cell so far."""
        always_idle = set.intersection(*self.idle) if self.idle else set()
        return [
            override
            for override in self.overrides
            if key_of(override) != "model"
            and override not in self.experiment.shared
            and (override not in self.taken or key_of(override) in always_idle)
        ]

    def of(self, jobs: Mapping[Key, Job]) -> dict[Key, Result]:
        """Return the result of each job, and compute those that are not saved."""
        for job in jobs.values():
            self.idle.append({key_of(sentence.split()[0]) for sentence in without_effect(job)})
        paths = {key: cell_path(job) for key, job in jobs.items()}
        missing = {
            path: jobs[key]
            for key, path in paths.items()
            if path not in self.computed and (jobs[key].fresh or not path.exists())
        }
        compute = partial(compute_cell, parent_run=self.parent_run)
        if missing and self.launcher.is_chosen:
            outcomes = self.launcher.run(compute, list(missing.values()))
            if failed := [outcome for outcome in outcomes if outcome.error]:
                raise InputError(f"{len(failed)} cells failed; the finished ones are kept")
        elif missing:
            # A timed cell runs alone. Its search need not, and the cell then finds the study done.
            timed = [job for job in missing.values() if job.is_timed and job.searches]
            untimed = [replace(job, warm_up=False, timed_fits=1) for job in timed if not job.fresh]
            _run_here("searches", partial(_search, parent_run=self.parent_run), untimed)
            _run_here("cells", compute, list(missing.values()))
        self.computed.update(missing)
        self.page_jobs.update({path: jobs[key] for key, path in paths.items()})
        self.page_results.update({path: Result.load(path) for path in paths.values()})
        return {key: self.page_results[path] for key, path in paths.items()}
