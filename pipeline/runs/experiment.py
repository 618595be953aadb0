"""One tracked job: load, build constraints, perturb, search, fit and evaluate."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import yaml

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.files import write_text
from lexspec.data.base.threads import thread_count
from lexspec.data.formats.tables import csv_text
from lexspec.data.lexicons.perturbation import Flips
from lexspec.data.neighbors import neighbors
from lexspec.evaluation.score import Score, mean_over_folds
from lexspec.models.protocols import Epoch
from lexspec.pipeline.config import Config
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.provenance import code_version, hardware, input_checksums
from lexspec.pipeline.runs.result import Result
from lexspec.pipeline.runs.subjects import Subject, Training, load_subject
from lexspec.pipeline.runs.tracking import OUTPUTS, Run, Store, without_password
from lexspec.pipeline.runs.usage import measured
from lexspec.pipeline.terminal import say

_SHOWN_NEIGHBORS = 5


def run_experiment(config: Config) -> tuple[Result, Vectors, Any]:
    """The result, and the last fold's vectors and model."""
    config.task.words()  # a missing benchmark fails here, before the store opens
    tags = {"model": config.model.name, "lexicon": config.lexicon_name, "task": config.task.name}
    with Store(config.mlflow_experiment).run(config.label, tags) as run:
        return _Experiment(config, run).carry_out()


def result_of(config: Config) -> Result:
    result = run_experiment(config)[0]
    say(f"{config.label}: done")
    return result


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
    def __init__(self, config: Config, run: Run) -> None:
        self.config, self.task, self.run = config, config.task, run
        self.seconds: dict[str, float] = {}
        self.counts: dict[str, float] = {}
        self.best_values: list[float] = []
        self.checksums = input_checksums(config)
        self.folder = (
            OUTPUTS
            / "runs"
            / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{config.model.name}_{run.id[:8]}"
        )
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

    def carry_out(self) -> tuple[Result, Vectors, Any]:
        config, resolved = self.config, self.config.resolved()
        write_text(self.folder / "config.yaml", yaml.safe_dump(resolved, sort_keys=False))
        resolved["threads"] = thread_count()
        resolved["model"] = {"name": config.model.name}  # its settings are logged once known
        self.run.log({**resolved, "checksum": self.checksums, "code": code_version()})

        with self.stage("load") as counts:
            parts, subject = stages.read_lexicons(config), load_subject(config)
            counts["words"] = len(subject.words)
            if isinstance(subject, Training):
                counts["tokens"] = subject.corpus.tokens.total
        lexicon = self._constraints(parts, subject.words)

        folds, fits, settings = [], [], []
        for fold in range(self.task.folds):
            chosen = (
                self._search(subject, lexicon, fold) if config.searches else config.settings(fold)
            )
            model = config.build_model(chosen)
            if config.warm_up and not fold:
                subject.warm_up(model, lexicon)
            for _ in range(config.timed_fits):
                with measured() as usage:
                    vectors = subject.fit(model, lexicon, self._log_epoch)
                fits.append(usage)
            settings.append({**config.model.defaults, **chosen})
            self.run.log({f"model.fold{fold}" if fold else "model": asdict(model)})
            with self.stage("evaluate"):
                folds.append(
                    self.task.evaluate(vectors, lexicon, fold=fold, searched=config.searches)
                )
        times = np.percentile([usage.seconds for usage in fits], [50, 0, 100]).tolist()
        self.seconds |= zip(("fit", "fastest_fit", "slowest_fit"), times, strict=True)
        before = subject.baseline(model) if config.baseline else None
        result = Result(
            label=config.label,
            model=config.model.name,
            title=config.model.title,
            lexicon=config.lexicon_name,
            task=self.task.name,
            scores=[mean_over_folds(scores) for scores in zip(*folds, strict=True)],
            baseline=[] if before is None else self._baseline_scores(before, lexicon),
            settings=settings,
            trials=(config.search.trials or self.task.trials) if config.searches else 0,
            development=float(np.mean(self.best_values)) if self.best_values else None,
            seconds=self.seconds,
            fit_mb=max(usage.added_mb for usage in fits),
            counts=self.counts,
            checksums=self.checksums,
            code=code_version(),
            hardware=hardware(),
            overrides=list(map(without_password, config.overrides)),
            neighbors={} if before is None else self._neighbors(before, vectors),
        )
        result.save(self.folder / "result.json")
        metrics = {
            "baseline": {s.benchmark: s.value for s in result.baseline},
            "fit_mb": result.fit_mb,
        }
        self.run.log(
            metrics={**score_metrics(result.scores), **metrics, "seconds.fit": self.seconds["fit"]}
        )
        self.run.log_files(self.folder.iterdir())
        return result, vectors, model

    def _constraints(self, parts: list[tuple[str, Lexicon]], words: list[str]) -> Lexicon:
        with self.stage("constraints") as counts:
            lexicon, reports = stages.build_constraints(self.config, parts, words)
            for report in reports:
                if report.source in self.config.files.lexicons:
                    say(str(report))
            for name in ("synonyms", "antonyms"):
                counts[name] = getattr(lexicon, name)[: len(words), : len(words)].nnz // 2
        if self.config.perturbation.name != "none":
            with self.stage("perturb") as counts:
                lexicon, flips = stages.perturb(self.config, lexicon, words)
                assert flips is not None
                counts |= {f"flipped_{name}": len(pairs) for name, pairs in vars(flips).items()}
                self._save_flips(flips, words)
        return lexicon

    def _save_flips(self, flips: Flips, words: list[str]) -> None:
        rows: list[list[object]] = [["left", "right", "flipped"]]
        rows += (
            [words[a], words[b], name] for name, pairs in vars(flips).items() for a, b in pairs
        )
        write_text(self.folder / "flipped.csv", csv_text(rows))

    def _search(self, subject: Subject, lexicon: Lexicon, fold: int) -> dict[str, Any]:
        from lexspec.pipeline.runs.search import Search

        config = self.config

        def objective(values: dict[str, Any], report: Callable[[int, float], None]) -> float:
            def on_epoch(epoch: Epoch) -> None:
                if epoch.total / 3 <= epoch.number < epoch.total:  # earlier scores are noise
                    report(epoch.number, self.task.objective(epoch.vectors(), fold))

            model = config.build_model({**values, **config.pinned})
            return self.task.objective(subject.trial(model, lexicon, on_epoch), fold)

        # A larger budget continues the same study.
        unused = (
            "search.trials",
            "task.trials",
            "task.reported",
            "baseline",
            "warm_up",
            "timed_fits",
            "tuned_for",
        )
        digest = config.digest(self.checksums, fold, subject.words, without=unused)
        search = Search(
            study_name=f"{config.model.name}-{self.task.name}-{digest}",
            sampler=config.search.name,
            trials=config.search.trials or self.task.trials,
            seed=config.seed,
            space=config.space,
            first_trial=config.model.defaults,
            storage=config.search.storage,
        )
        with self.stage("search"):
            best = search.best(objective, self.run)
        self.run.log(
            {f"study{fold or ''}": search.study_name}, {"development": best.value}, step=fold
        )
        self.best_values.append(best.value or 0.0)
        return {**best.params, **config.pinned}

    def _log_epoch(self, epoch: Epoch) -> None:
        self.run.log(metrics={"loss": epoch.loss}, step=epoch.number)

    def _baseline_scores(self, vectors: Vectors, lexicon: Lexicon) -> list[Score]:
        task = replace(self.task, scorer="cosine")  # the input's lengths say nothing of generality
        folds = [
            task.evaluate(vectors, lexicon, fold=f, searched=self.config.searches)
            for f in range(task.folds)
        ]
        return [mean_over_folds(scores) for scores in zip(*folds, strict=True)]

    def _neighbors(self, before: Vectors, after: Vectors) -> dict[str, dict[str, list[str]]]:
        return {
            word: {
                side: [near for near, _ in neighbors(vectors, word, _SHOWN_NEIGHBORS)]
                for side, vectors in (("before", before), ("after", after))
            }
            for word in self.config.neighbors
            if word in before
        }
