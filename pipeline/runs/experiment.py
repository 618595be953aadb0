"""One tracked job: load, build constraints, perturb, search, fit and evaluate."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from lexspec.data import Encoder, Lexicon, Vectors
from lexspec.data.base.messages import say
from lexspec.data.base.threads import thread_count
from lexspec.data.formats.tables import csv_text
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.lexicons.perturbation import Flips
from lexspec.data.storage.files import write_text
from lexspec.data.words.relations import SIGNED
from lexspec.evaluation.score import Score, mean_over_folds
from lexspec.models.base.reads import relations_read
from lexspec.models.protocols import Epoch
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.job import version1_study
from lexspec.pipeline.jobs.saved.record import code_version, hardware
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.runs import examples, stages
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.subjects import Subject, Training, load_subject
from lexspec.pipeline.runs.teaching import Teaching
from lexspec.pipeline.runs.tracking import Run, Store
from lexspec.pipeline.runs.usage import Usage, measured
from lexspec.pipeline.runs.whole import usable_terms

# Takes the job as it ran, and its last vectors or encoder.
Write: TypeAlias = Callable[[Job, Any], None]

# A study does not depend on these, so a larger budget continues the same one.
_NOT_IN_STUDY = (
    *("search.trials", "task.trials", "task.reported"),
    *("baseline", "warm_up", "timed_fits"),
)


def run_experiment(job: Job, write: Write | None = None) -> tuple[Result, Encoder, Any]:
    """The result, and the last fold's vectors and model. `write` gets those vectors as soon as
    they exist, so that nothing later can lose them."""
    with _tracked(job) as experiment:
        return experiment.carry_out(write)


def result_of(job: Job) -> Result:
    result = run_experiment(job)[0]
    say(f"{job.label}: done")
    return result


def searched(job: Job) -> Job:
    """With the settings that a tracked search finds, if the job asks for one."""
    if not job.searches:
        return job
    with _tracked(replace(job, baseline=False)) as experiment:
        experiment.carry_out(None)
        return replace(job, model=experiment.job.model)


@contextmanager
def _tracked(job: Job) -> Iterator["_Experiment"]:
    job.task.words()  # a missing benchmark fails here, before the store opens
    tags = {"model": job.model.name, "lexicon": job.lexicon_name, "task": job.task.name}
    tags["overridden"] = " ".join(map(key_of, job.overrides))
    tags |= {} if job.sweep is None else {"sweep": str(job.sweep)}
    with Store(job.mlflow_experiment).run(job.label, tags) as run:
        yield _Experiment(job, run)


def score_metrics(scores: Sequence[Score]) -> dict[str, Any]:
    """A benchmark's name alone holds its value, so that runs line up in the dashboard."""
    metrics: dict[str, Any] = {}
    for score in scores:
        low, high = score.interval or (None, None)
        listed = asdict(score.listed) if score.listed else {}
        metrics[score.benchmark] = score.value
        more = {"low": low, "high": high, "covered": score.covered, "total": score.total}
        metrics[f"detail.{score.benchmark}"] = {**more, **listed, **score.details}
    return metrics


class _Experiment:
    def __init__(self, job: Job, run: Run) -> None:
        self.job = job
        self.run = run
        self.group = job.digest(without=["seed"])
        self.seconds: dict[str, float] = {}
        self.counts: dict[str, float] = {}
        self.best_values: list[float] = []
        self.fits: list[Usage] = []
        self.relations = {*SIGNED, *relations_read(job.build_model())}
        started = time.strftime("%Y-%m-%d_%H-%M-%S")
        self.folder = OUTPUTS / "runs" / f"{started}_{job.model.name}_{run.id[:8]}"
        self.folder.mkdir(parents=True)

    @contextmanager
    def stage(self, name: str) -> Iterator[dict[str, float]]:
        """Logs the stage's time, and the counts that the block puts into the yielded dict."""
        counts: dict[str, float] = {}
        start = time.perf_counter()
        yield counts
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start
        self.counts |= counts
        self.run.log(metrics={"seconds": {name: self.seconds[name]}, "count": counts})

    def carry_out(self, write: Write | None) -> tuple[Result, Encoder, Any]:
        self._record_start()
        with self.stage("load") as counts:
            parts = stages.read_lexicons(self.job)
            subject = load_subject(self.job, parts)
            counts["words"] = len(subject.words)
            if isinstance(subject, Training):
                counts["tokens"] = subject.corpus.tokens.total
        lexicon = self._constraints(parts, subject)
        folds = range(self.job.task.folds)
        if self.job.searches:
            self.job = self.job.after_search([self._search(subject, lexicon, f) for f in folds])
            write_text(self.folder / "config.yaml", self.job.to_yaml())

        job, scores = self.job, []
        for fold in folds:
            self.run.log({f"model.fold{fold}" if fold else "model": job.settings(fold)})
            model = job.build_model(fold=fold)
            if job.warm_up and not fold:
                subject.warm_up(model, lexicon)
            after = self._fit(subject, model, lexicon, write if fold == folds[-1] else None)
            with self.stage("evaluate"):
                scores.append(self._scores(after, subject, lexicon, fold))
        before = subject.baseline(model) if job.baseline else None
        result = self._result(subject, lexicon, before, after, scores)
        result.save(self.folder / "result.json")
        self._record_end(result, after)
        return result, after, model

    def _record_start(self) -> None:
        write_text(self.folder / "config.yaml", self.job.to_yaml())
        params = self.job.resolved()
        code = {**code_version(), "shared": params["code"], "model": self.job.model.code}
        del params["method"], params["overrides"]
        params |= {"checksum": params.pop("inputs"), "code": code, "threads": thread_count()}
        self.run.log({**params, "model": {"name": self.job.model.name}})  # its settings follow

    def _record_end(self, result: Result, after: Any) -> None:
        if self.job.log_vectors and isinstance(after, Vectors):
            write_vectors(after, self.folder / "vectors.npz")
        elif self.job.log_vectors:
            (self.folder / "model").mkdir()
            after.save(self.folder / "model")
        baseline = {score.benchmark: score.value for score in result.baseline}
        usage = {"fit_mb": result.fit_mb, "seconds.fit": self.seconds["fit"], "drift": result.drift}
        self.run.log(metrics={**score_metrics(result.scores), "baseline": baseline, **usage})
        self.run.log_files(self.folder.iterdir())

    def _constraints(self, parts: stages.Parts, subject: Subject) -> Lexicon:
        words = subject.words
        with self.stage("constraints") as counts:
            usable = self._usable_terms(parts, subject)
            lexicon, reports = stages.build_constraints(self.job, parts, words, usable)
            for report in reports:
                if report.source in self.job.files.lexicons:
                    say(str(report))
            for name in ("synonyms", "antonyms"):
                counts[name] = getattr(lexicon, name)[: len(words), : len(words)].nnz // 2
        if self.job.perturbation.name != "none":
            with self.stage("perturb") as counts:
                lexicon, flips = stages.perturb(self.job, lexicon, words)
                assert flips is not None
                counts |= {f"flipped_{name}": len(pairs) for name, pairs in vars(flips).items()}
                self._save_flips(flips, words)
        return lexicon

    def _usable_terms(self, parts: stages.Parts, subject: Subject) -> Collection[str]:
        """Phrases and unknown words that the model places by itself."""
        if not self.job.files.lexicons or not isinstance(subject.reference, Vectors):
            return ()
        return usable_terms(self.job.build_model(), subject.reference, parts, added=False)

    def _save_flips(self, flips: Flips, words: list[str]) -> None:
        rows: list[list[object]] = [["left", "right", "flipped"]]
        rows += (
            [words[a], words[b], name] for name, pairs in vars(flips).items() for a, b in pairs
        )
        write_text(self.folder / "flipped.csv", csv_text(rows))

    def _search(self, subject: Subject, lexicon: Lexicon, fold: int) -> dict[str, Any]:
        from lexspec.pipeline.render.study import save_study
        from lexspec.pipeline.runs.search import Search

        job = self.job
        score = partial(job.task.objective, fold=fold, reference=subject.reference, lexicon=lexicon)

        def objective(values: dict[str, Any], report: Callable[[int, float], None]) -> float:
            def on_epoch(epoch: Epoch) -> None:
                if epoch.total / 3 <= epoch.number < epoch.total:  # earlier scores are noise
                    report(epoch.number, score(subject.scored(epoch.vectors())))

            fitted = subject.trial(job.build_model(values, fold), lexicon, on_epoch)
            return score(subject.scored(fitted))

        # The reported sets decide which pairs are flipped or removed.
        edited = lexicon.fingerprint if job.disjoint or job.perturbation.name != "none" else ""
        digest = job.digest(fold, subject.words, edited, without=_NOT_IN_STUDY)
        search = Search(
            study_name=f"{job.model.name}-{job.task.name}-{digest}",
            earlier_name=version1_study(job, fold, subject.words),
            sampler=job.search.name,
            trials=job.search.trials or job.task.trials,
            seed=job.seed,
            space=job.space,
            first_trial=job.settings(fold),
            storage=job.search.storage,
            fresh=job.fresh,
        )
        with self.stage("search"):
            found = search.carry_out(objective, self.run)
        save_study(found.trials, self.folder, f"-fold{fold}" if job.task.folds > 1 else "")
        self.run.log({f"study{fold or ''}": found.name}, {"development": found.best.value}, fold)
        self.best_values.append(found.best.value or 0.0)
        return {**job.settings(fold), **found.best.params}

    def _fit(self, subject: Subject, model: Any, lexicon: Lexicon, write: Write | None) -> Encoder:
        def log_epoch(epoch: Epoch) -> None:
            self.run.log(metrics={"loss": epoch.loss}, step=epoch.number)

        def deliver(after: Encoder) -> None:
            start = time.perf_counter()
            if write and not remaining:
                write(self.job, after)
            writing.append(time.perf_counter() - start)

        writing: list[float] = []
        for remaining in reversed(range(self.job.timed_fits)):  # noqa: B007
            with measured() as usage:
                after = subject.fit(model, lexicon, log_epoch, deliver)
            self.fits.append(replace(usage, seconds=usage.seconds - writing[-1]))
        return after

    def _scores(
        self, encoder: Encoder, subject: Subject, lexicon: Lexicon, fold: int, cosine: bool = False
    ) -> list[Score]:
        task = replace(self.job.task, scorer="cosine") if cosine else self.job.task
        return task.evaluate(
            subject.scored(encoder),
            lexicon,
            fold=fold,
            reference=subject.reference,
            relations=self.relations,
        )

    def _result(
        self,
        subject: Subject,
        lexicon: Lexicon,
        before: Encoder | None,
        after: Encoder,
        scores: list[list[Score]],
    ) -> Result:
        job = self.job
        folds = range(job.task.folds)
        times = np.percentile([usage.seconds for usage in self.fits], [50, 0, 100]).tolist()
        self.seconds |= zip(("fit", "fastest_fit", "slowest_fit"), times, strict=True)
        baseline: list[list[Score]] = []
        shown: dict[str, Any] = {}
        if before is not None:  # whose lengths say nothing of generality
            baseline = [self._scores(before, subject, lexicon, f, cosine=True) for f in folds]
            shown["neighbors"] = examples.nearest(job.neighbors, before, after)
            shown["cosines"] = examples.cosines(job.pairs, before, after, lexicon)
            if isinstance(subject, Teaching):
                shown["drift"] = subject.facts(after)
        return Result(
            label=job.label,
            model=job.model.name,
            title=job.model.title,
            lexicon=job.lexicon_name,
            task=job.task.name,
            scores=[mean_over_folds(each) for each in zip(*scores, strict=True)],
            baseline=[mean_over_folds(each) for each in zip(*baseline, strict=True)],
            settings=[job.settings(fold) for fold in folds],
            trials=(job.search.trials or 0) if job.model.searched else 0,
            development=float(np.mean(self.best_values)) if self.best_values else None,
            seconds=self.seconds,
            fit_mb=max(usage.added_mb for usage in self.fits),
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
            **shown,
        )
