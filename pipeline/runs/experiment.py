"""One tracked job: prepare, search, fit, write and evaluate, all logged to MLflow."""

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
from lexspec.data.formats.tables import csv_text
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.storage.files import write_text
from lexspec.data.words.relations import SIGNED
from lexspec.evaluation.score import Score, mean_over_folds
from lexspec.models.protocols import Epoch, relations_read
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.fit.steps import Fitted, Prepared, fit, prepare, write
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.record import code_version, hardware
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.runs import examples
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.tracking import Run, Store
from lexspec.pipeline.runs.usage import Usage, measured


def run_experiment(job: Job, output: Output | None = None) -> Result:
    """Carry out `job` as a tracked run, and return its scores.
    The last fold's vectors go to `output` before they are scored, so that nothing can lose them."""
    with _tracked(job) as experiment:
        prepared = experiment.search(experiment.record_inputs(prepare(job)))
        return experiment.fit_and_score(prepared, output)


def result_of(job: Job) -> Result:
    """As `run_experiment`, for one job of a sweep."""
    result = run_experiment(job)
    say(f"{job.label}: done")
    return result


def searched(prepared: Prepared) -> Prepared:
    """Return a `prepared` job with the settings that a tracked search finds, if it asks for one."""
    if not prepared.job.searches:
        return prepared
    with _tracked(prepared.job) as experiment:
        prepared = experiment.search(experiment.record_inputs(prepared))
        experiment.run.log({"model": prepared.job.settings()})
        experiment.run.log_files(experiment.folder.iterdir())
    best = " ".join(f"{name}={prepared.job.settings()[name]}" for name in prepared.job.space)
    say(f"best development score {np.mean(experiment.best_values):.1f}, with {best}")
    return prepared


@contextmanager
def _tracked(job: Job) -> Iterator["_Experiment"]:
    job.task.words()  # a missing benchmark fails here, before the store opens
    tags = {**job.tags, "model": job.model.name, "lexicon": job.lexicon_name, "task": job.task.name}
    tags["overridden"] = " ".join(map(key_of, job.overrides))
    if job.sweep is not None:
        tags["sweep"] = str(job.sweep)
    with Store(job.mlflow_experiment).run(job.label, tags) as run:
        yield _Experiment(job, run)


def _score_metrics(scores: Sequence[Score]) -> dict[str, Any]:
    """A score's metric has the benchmark's name, so that runs line up in the dashboard."""
    metrics: dict[str, Any] = {}
    for score in scores:
        low, high = score.interval or (None, None)
        listed = asdict(score.listed) if score.listed else {}
        metrics[score.benchmark] = score.value
        more = {"low": low, "high": high, "covered": score.covered, "total": score.total}
        metrics[f"detail.{score.benchmark}"] = {**more, **listed, **score.details}
    return metrics


def _scores(prepared: Prepared, result: Any, fold: int, *, by_cosine: bool = False) -> list[Score]:
    job = prepared.job
    task = replace(job.task, scorer="cosine") if by_cosine else job.task
    return task.evaluate(
        prepared.input.as_scored(result),
        prepared.lexicon,
        fold=fold,
        reference=prepared.input.reference,
        relations={*SIGNED, *relations_read(job.build_model())},
    )


def _over_folds(scores: Sequence[Sequence[Score]]) -> list[Score]:
    return [mean_over_folds(each) for each in zip(*scores, strict=True)]


def _beside_the_baseline(fitted: Fitted) -> dict[str, Any]:
    """The fields of a `Result` that compare the fit with its input."""
    prepared, after = fitted.prepared, fitted.result
    job = prepared.job
    before: Encoder | None = prepared.input.reference
    if before is None:  # a trainer's baseline is what it learns without the lexicon
        before = fit(replace(prepared, lexicon=Lexicon.from_pairs()), fold=fitted.fold).result
    # The input's lengths say nothing of how general a word is, so it is scored by the cosine.
    scores = [_scores(prepared, before, fold, by_cosine=True) for fold in range(job.task.folds)]
    drift = prepared.input.drift(after)
    figures = asdict(drift) if drift else {}
    return {
        "baseline": _over_folds(scores),
        "neighbors": examples.nearest(job.neighbors, before, after),
        "cosines": examples.cosines(job.pairs, before, after, prepared.lexicon),
        "drift": {name: value for name, value in figures.items() if isinstance(value, int | float)},
    }


class _Experiment:
    """A run's folder and its MLflow run, with the figures that are gathered on the way."""

    def __init__(self, job: Job, run: Run) -> None:
        self.run = run
        self.group = job.digest(without=["seed"])
        self.seconds: dict[str, float] = {}
        self.counts: dict[str, float] = {}
        self.best_values: list[float] = []
        started = time.strftime("%Y-%m-%d_%H-%M-%S")
        self.folder = OUTPUTS / "runs" / f"{started}_{job.model.name}_{run.id[:8]}"
        self.folder.mkdir(parents=True)
        write_text(self.folder / "config.yaml", job.to_yaml())
        params = job.resolved()
        code = {**code_version(), "shared": params["code"], "model": job.model.code}
        del params["method"], params["overrides"]
        params |= {"checksum": params.pop("inputs"), "code": code, "threads": thread_count()}
        run.log({**params, "model": {"name": job.model.name}})  # its settings follow the search

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0) + time.perf_counter() - start

    def record_inputs(self, prepared: Prepared) -> Prepared:
        words = prepared.input.words
        self.seconds |= prepared.seconds
        self.counts |= prepared.input.counts
        for name in ("synonyms", "antonyms"):
            pairs = getattr(prepared.unperturbed, name)[: len(words), : len(words)]
            self.counts[name] = pairs.nnz // 2
        if prepared.flips:
            rows: list[list[object]] = [["left", "right", "flipped"]]
            for name, pairs in vars(prepared.flips).items():
                self.counts[f"flipped_{name}"] = len(pairs)
                rows += ([words[a], words[b], name] for a, b in pairs)
            write_text(self.folder / "flipped.csv", csv_text(rows))
        self.run.log(metrics={"seconds": self.seconds, "count": self.counts})
        return prepared

    def search(self, prepared: Prepared) -> Prepared:
        job = prepared.job
        if not job.searches:
            return prepared
        job = job.after_search([self._search(prepared, fold) for fold in range(job.task.folds)])
        write_text(self.folder / "config.yaml", job.to_yaml())
        self.run.log(metrics={"seconds": self.seconds})
        return replace(prepared, job=job)

    def _search(self, prepared: Prepared, fold: int) -> dict[str, Any]:
        from lexspec.pipeline.runs.search.folds import search_fold
        from lexspec.pipeline.runs.trial_log import TrialLog

        with self._timed("search"):
            found = search_fold(prepared, fold, TrialLog(self.run), self.folder)
        self.run.log({f"study{fold or ''}": found.name}, {"development": found.development}, fold)
        self.best_values.append(found.development)
        return {**prepared.job.settings(fold), **found.best.params}

    def fit_and_score(self, prepared: Prepared, output: Output | None) -> Result:
        job = prepared.job
        scores: list[list[Score]] = []
        usages: list[Usage] = []
        if job.warm_up:
            prepared.input.warm_up(job.build_model(), prepared.lexicon)
        for fold in range(job.task.folds):
            self.run.log({f"model.fold{fold}" if fold else "model": job.settings(fold)})
            for repeat in range(1, job.timed_fits + 1):
                is_last = fold == job.task.folds - 1 and repeat == job.timed_fits
                will_write = is_last and output is not None
                with measured() as usage:
                    fitted = fit(
                        prepared, fold=fold, on_epoch=self._log_loss, will_write=will_write
                    )
                usages.append(usage)
            if output and will_write:
                _write(fitted, output)
            with self._timed("evaluate"):
                scores.append(_scores(prepared, fitted.result, fold))
        result = self._result(fitted, _over_folds(scores), usages)
        result.save(self.folder / "result.json")
        self._record_end(job, result, fitted.result)
        return result

    def _log_loss(self, epoch: Epoch) -> None:
        self.run.log(metrics={"loss": epoch.loss}, step=epoch.number)

    def _result(self, fitted: Fitted, scores: list[Score], usages: list[Usage]) -> Result:
        job = fitted.prepared.job
        times = np.percentile([usage.seconds for usage in usages], [50, 0, 100]).tolist()
        self.seconds |= zip(("fit", "fastest_fit", "slowest_fit"), times, strict=True)
        return Result(
            label=job.label,
            model=job.model.name,
            title=job.model.title,
            lexicon=job.lexicon_name,
            task=job.task.name,
            scores=scores,
            settings=[job.settings(fold) for fold in range(job.task.folds)],
            trials=(job.search.trials or 0) if job.model.searched else 0,
            development=float(np.mean(self.best_values)) if self.best_values else None,
            seconds=self.seconds,
            fit_mb=max(usage.added_mb for usage in usages),
            counts=self.counts,
            checksums=dict(job.inputs),
            code={**code_version(), "shared": job.code, "model": job.model.code},
            hardware=hardware(),
            overrides=list(job.overrides),
            run_id=self.run.id,
            sweep=None if job.sweep is None else str(job.sweep),
            seed=job.seed,
            group=self.group,
            finished=time.time(),
            **(_beside_the_baseline(fitted) if job.baseline else {"baseline": []}),
        )

    def _record_end(self, job: Job, result: Result, after: Any) -> None:
        if job.log_vectors and isinstance(after, Vectors):
            write_vectors(after, self.folder / "vectors.npz")
        elif job.log_vectors:
            (self.folder / "model").mkdir()
            after.save(self.folder / "model")
        metrics = _score_metrics(result.scores)
        metrics["baseline"] = {score.benchmark: score.value for score in result.baseline}
        metrics["seconds"] = {stage: self.seconds[stage] for stage in ("fit", "evaluate")}
        self.run.log(metrics={**metrics, "fit_mb": result.fit_mb, "drift": result.drift})
        self.run.log_files(self.folder.iterdir())


def _write(fitted: Fitted, output: Output) -> None:
    summary = write(fitted, output, "run")
    say(f"wrote {output.path}")
    job = fitted.prepared.job
    if fitted.prepared.input.reference is not None and not job.all_words:
        warn(
            f"{output.path} holds only the {summary['words']:,} words of the task "
            f"{job.task.name}; vocabulary=all or `lexspec specialize` gives every word"
        )
