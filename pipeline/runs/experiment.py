"""One tracked job: prepare, search, fit, write and evaluate, each logged to MLflow as a stage."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lexspec.data import Encoder, Lexicon, Vectors
from lexspec.data.base.errors import warn
from lexspec.data.base.messages import say
from lexspec.data.base.threads import thread_count
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.storage.files import write_text
from lexspec.data.words.relations import SIGNED
from lexspec.evaluation.score import Score, mean_over_folds
from lexspec.evaluation.task import score_all
from lexspec.models.protocols import Epoch, relations_read
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.fit.steps import Fitted, Prepared, fit, prepare, write
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.record import code_version, hardware
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.runs import examples
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.tracking.batch import PARENT_TAG, Batch
from lexspec.pipeline.runs.tracking.datasets import benchmark_data, input_data, lexicon_data
from lexspec.pipeline.runs.tracking.stages import Stages, log_score, score_details
from lexspec.pipeline.runs.tracking.store import Run, Store
from lexspec.pipeline.runs.usage import Usage, measured


def run_experiment(
    job: Job, output: Output | None = None, *, parent: str | None = None, name: str | None = None
) -> Result:
    """Carry out `job` as a tracked run, and return its scores.

    The last fold's vectors go to `output` before they are scored, so that nothing can lose them.
    In MLflow the run lies under the one whose id is `parent`, and has that `name` or else the
    job's label.
    """
    with _tracked(job, parent, name) as experiment:
        prepared = experiment.search(experiment.record_inputs(prepare(job)))
        return experiment.fit_and_score(prepared, output)


def searched(prepared: Prepared, *, parent: str | None = None) -> Prepared:
    """Return a `prepared` job with the settings that a tracked search finds, if it asks for one."""
    if not prepared.job.searches:
        return prepared
    with _tracked(prepared.job, parent) as experiment:
        prepared = experiment.search(experiment.record_inputs(prepared))
        experiment.run.log(Batch(params={"model": prepared.job.settings()}))
        experiment.run.log_files(experiment.folder.iterdir())
    best = " ".join(f"{name}={prepared.job.settings()[name]}" for name in prepared.job.space)
    say(f"best development score {np.mean(experiment.best_values):.1f}, with {best}")
    return prepared


@contextmanager
def _tracked(
    job: Job, parent: str | None = None, name: str | None = None
) -> Iterator["_Experiment"]:
    job.task.words()  # a missing benchmark fails here, before the store opens
    tags = {"kind": "job", "model": job.model.name, "lexicon": job.lexicon_name}
    tags |= {"task": job.task.name, "overridden": " ".join(map(key_of, job.overrides))}
    if job.sweep is not None:
        tags["sweep"] = str(job.sweep)
    if parent:
        tags[PARENT_TAG] = parent
    with Store(job.mlflow_experiment).run(name or job.label, {**job.tags, **tags}) as run:
        yield _Experiment(job, run)


def _score(
    prepared: Prepared, encoder: Encoder, location: str, fold: int, *, by_cosine: bool = False
) -> Score:
    """Score `encoder` on the task's benchmark at that `location`."""
    job = prepared.job
    options = job.task.options(fold, prepared.input.reference, prepared.lexicon)
    (score,) = score_all(
        [job.task.benchmark(location)],
        encoder,
        prepared.lexicon,
        replace(options, scorer="cosine") if by_cosine else options,
        relations={*SIGNED, *relations_read(job.build_model())},
    )
    return score


def _over_folds(scores: Sequence[Sequence[Score]]) -> list[Score]:
    return [mean_over_folds(each) for each in zip(*scores, strict=True)]


def _beside_the_baseline(fitted: Fitted) -> dict[str, Any]:
    """Return the fields of a `Result` that compare the fit with its input."""
    prepared, after = fitted.prepared, fitted.result
    job = prepared.job
    before: Encoder | None = prepared.input.reference
    if before is None:  # a trainer's baseline is what it learns without the lexicon
        before = fit(replace(prepared, lexicon=Lexicon.from_pairs()), fold=fitted.fold).result
    scored = prepared.input.as_scored(before)
    # The input's lengths say nothing of how general a word is, so it is scored by the cosine.
    scores = [
        [_score(prepared, scored, location, fold, by_cosine=True) for location in job.task.reported]
        for fold in range(job.task.folds)
    ]
    drift = prepared.input.drift(after)
    figures = asdict(drift) if drift else {}
    return {
        "baseline": _over_folds(scores),
        "neighbors": examples.nearest(job.neighbors, before, after),
        "cosines": examples.cosines(job.pairs, before, after, prepared.lexicon),
        "drift": {name: value for name, value in figures.items() if isinstance(value, int | float)},
    }


def _by_benchmark(scores: Sequence[Score]) -> dict[str, float | None]:
    return {score.benchmark: score.value for score in scores}


def _code(job: Job) -> dict[str, str]:
    return {**code_version(), "shared": job.code, "model": job.model.code}


def _shown(job: Job, fold: int) -> int | None:
    """A stage names its fold only if there are several."""
    return fold if job.task.folds > 1 else None


class _Experiment:
    """A job's folder and its MLflow run, with the figures that are gathered on the way."""

    def __init__(self, job: Job, run: Run) -> None:
        self.run = run
        self.stages = Stages(run)
        self.group = job.digest(without=["seed"])
        self.best_values: list[float] = []
        self.best_trials: list[int] = []
        self.trial_counts: list[int] = []  # below the budget after a timeout
        started = time.strftime("%Y-%m-%d_%H-%M-%S")
        self.folder = OUTPUTS / "runs" / f"{started}_{job.model.name}_{run.id[:8]}"
        self.folder.mkdir(parents=True)
        write_text(self.folder / "config.yaml", job.to_yaml())
        params = job.resolved()
        del params["method"], params["overrides"], params["tags"]
        params |= {"checksum": params.pop("inputs"), "code": _code(job), "threads": thread_count()}
        params["model"] = {"name": job.model.name}  # its settings follow the search
        self.inputs = [*input_data(job), *lexicon_data(job)]
        reported = benchmark_data(job, job.task.reported, "evaluation")
        run.log(Batch(params=params, data=[*self.inputs, *reported]))
        run.store.flush()

    def _log_progress(self) -> None:
        metrics = {"seconds": dict(self.stages.seconds), "count": dict(self.stages.counts)}
        self.run.log(Batch(metrics=metrics, tags={"slowest_stage": self.stages.slowest}))

    def record_inputs(self, prepared: Prepared) -> Prepared:
        self.stages.add_prepared(prepared, self.folder)
        self._log_progress()
        return prepared

    def search(self, prepared: Prepared) -> Prepared:
        job = prepared.job
        if not job.searches:
            return prepared
        job = job.after_search([self._search(prepared, fold) for fold in range(job.task.folds)])
        write_text(self.folder / "config.yaml", job.to_yaml())
        self._log_progress()
        return replace(prepared, job=job)

    def _search(self, prepared: Prepared, fold: int) -> dict[str, Any]:
        from lexspec.pipeline.runs.search.folds import search_fold
        from lexspec.pipeline.runs.trial_log import TrialLog

        job, earlier_files = prepared.job, set(self.folder.iterdir())
        development = benchmark_data(job, job.task.development, "development")
        with self.stages.running(
            "search",
            "search",
            fold=_shown(job, fold),
            params={"search": asdict(job.search), "model.space": job.space},
            data=[*self.inputs, *development],
        ) as stage:
            trials = TrialLog(stage)
            found = search_fold(prepared, fold, trials, self.folder)
            trials.mark_best(found.name, found.best.number)
            stage.log(
                Batch(
                    params={"study": found.name, "model": found.best.params},
                    metrics={"development": found.development, "count.trials": len(found.trials)},
                    tags={"best_trial": str(found.best.number)},
                )
            )
            stage.log_files(set(self.folder.iterdir()) - earlier_files)
        self.best_values.append(found.development)
        self.best_trials.append(found.best.number)
        self.trial_counts.append(len(found.trials))
        self.run.log(
            Batch(
                params={f"study{fold or ''}": found.name},
                metrics={"development": found.development},
                step=fold,
                tags={"best_trial": ", ".join(map(str, self.best_trials))},
                data=development,
            )
        )
        return {**job.settings(fold), **found.best.params}

    def fit_and_score(self, prepared: Prepared, output: Output | None) -> Result:
        job = prepared.job
        scores: list[list[Score]] = []
        usages: list[Usage] = []
        if job.warm_up:
            prepared.input.warm_up(job.build_model(), prepared.lexicon)
        for fold in range(job.task.folds):
            fold_output = output if fold == job.task.folds - 1 else None
            fitted = self._fit(prepared, fold, usages, will_write=fold_output is not None)
            if fold_output:
                self._write(fitted, fold_output)
            scores.append(self._evaluate(fitted))
        result = self._result(fitted, _over_folds(scores), usages)
        result.save(self.folder / "result.json")
        self._record_end(job, result, fitted.result)
        return result

    def _fit(
        self, prepared: Prepared, fold: int, usages: list[Usage], *, will_write: bool
    ) -> Fitted:
        """Fit that `fold` as often as `timed_fits` asks, and add each fit's cost to `usages`."""
        job = prepared.job
        self.run.log(Batch(params={f"model.fold{fold}" if fold else "model": job.settings(fold)}))
        with self.stages.running(
            "fit",
            "train" if job.model.input_kind == "corpus" else "specialize",
            fold=_shown(job, fold),
            params={"model": {"name": job.model.name, **job.settings(fold)}},
            data=self.inputs,
        ) as stage:
            for repeat in range(1, job.timed_fits + 1):
                keep = will_write and repeat == job.timed_fits
                with measured() as usage:
                    fitted = fit(prepared, fold=fold, on_epoch=self._log_loss, will_write=keep)
                usages.append(usage)
            stage.log(Batch(metrics={"fit_mb": usage.added_mb, "count": dict(self.stages.counts)}))
            stage.log_files([self.folder / "config.yaml"])
        return fitted

    def _log_loss(self, epoch: Epoch) -> None:
        self.run.log(Batch(metrics={"loss": epoch.loss}, step=epoch.number))

    def _write(self, fitted: Fitted, output: Output) -> None:
        with self.stages.running("write", "write the output", params={"output": output.path}):
            summary = write(fitted, output, "run")
        say(f"wrote {output.path}")
        job = fitted.prepared.job
        if fitted.prepared.input.reference is not None and not job.all_words:
            warn(
                f"{output.path} holds only the {summary['words']:,} words of the task "
                f"{job.task.name}; vocabulary=all or `lexspec specialize` gives every word"
            )

    def _evaluate(self, fitted: Fitted) -> list[Score]:
        prepared, job, scores = fitted.prepared, fitted.prepared.job, []
        encoder = prepared.input.as_scored(fitted.result)
        for location in job.task.reported:
            with self.stages.running(
                "evaluate",
                f"evaluate {job.task.benchmark(location).name}",
                fold=_shown(job, fitted.fold),
                data=benchmark_data(job, [location], "evaluation"),
            ) as stage:
                scores.append(_score(prepared, encoder, location, fitted.fold))
                log_score(stage, scores[-1])
        return scores

    def _evaluate_the_baseline(self, fitted: Fitted) -> dict[str, Any]:
        job = fitted.prepared.job
        if not job.baseline:
            return {"baseline": []}
        data = [*input_data(job), *benchmark_data(job, job.task.reported, "evaluation")]
        with self.stages.running("baseline", "evaluate the baseline", data=data) as stage:
            fields = _beside_the_baseline(fitted)
            stage.log(Batch(metrics={"baseline": _by_benchmark(fields["baseline"])}))
        return fields

    def _result(self, fitted: Fitted, scores: list[Score], usages: list[Usage]) -> Result:
        job = fitted.prepared.job
        budget = (job.search.trials or 0) if job.model.searched else 0
        beside_the_baseline = self._evaluate_the_baseline(fitted)
        times = np.percentile([usage.seconds for usage in usages], [50, 0, 100]).tolist()
        one_fit = dict(zip(("fit", "fastest_fit", "slowest_fit"), times, strict=True))
        return Result(
            label=job.label,
            model=job.model.name,
            title=job.model.title,
            lexicon=job.lexicon_name,
            task=job.task.name,
            scores=scores,
            settings=[job.settings(fold) for fold in range(job.task.folds)],
            trials=min(self.trial_counts, default=budget),
            development=float(np.mean(self.best_values)) if self.best_values else None,
            seconds=self.stages.seconds | one_fit,
            fit_mb=max(usage.added_mb for usage in usages),
            counts=self.stages.counts,
            checksums=dict(job.inputs),
            code=_code(job),
            hardware=hardware(),
            overrides=list(job.overrides),
            run_id=self.run.id,
            sweep=None if job.sweep is None else str(job.sweep),
            seed=job.seed,
            group=self.group,
            finished=time.time(),
            **beside_the_baseline,
        )

    def _record_end(self, job: Job, result: Result, after: Any) -> None:
        if job.log_vectors and isinstance(after, Vectors):
            write_vectors(after, self.folder / "vectors.npz")
        elif job.log_vectors:
            (self.folder / "model").mkdir()
            after.save(self.folder / "model")
        metrics = {
            **_by_benchmark(result.scores),  # under these names, runs line up in the dashboard
            "detail": {score.benchmark: score_details(score) for score in result.scores},
            "baseline": _by_benchmark(result.baseline),
            "seconds": {
                kind: result.seconds.get(kind) for kind in ("fit", "write", "evaluate", "baseline")
            },
            "fit_mb": result.fit_mb,
            "drift": result.drift,
        }
        self.run.log(Batch(metrics=metrics, tags={"slowest_stage": self.stages.slowest}))
        self.run.log_files(self.folder.iterdir())
