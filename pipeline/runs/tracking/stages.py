"""A job's stages, each as a run under the job's, with its inputs, counts, time and files."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from lexspec.data.formats.tables import csv_text
from lexspec.data.storage.files import write_text
from lexspec.evaluation.score import Score
from lexspec.pipeline.fit.steps import Prepared
from lexspec.pipeline.runs.tracking.batch import Batch, DataSet
from lexspec.pipeline.runs.tracking.datasets import input_data, lexicon_data
from lexspec.pipeline.runs.tracking.store import Run


class Stages:
    """`seconds` adds up the time of each kind of stage, and `counts` what the stages counted."""

    def __init__(self, job_run: Run) -> None:
        self._parent = replace(job_run, inherited={**job_run.inherited, "job": job_run.id})
        self._seconds_by_name: dict[str, float] = {}
        self.seconds: dict[str, float] = {}
        self.counts: dict[str, float] = {}

    @property
    def slowest(self) -> str:
        name, seconds = max(self._seconds_by_name.items(), key=lambda item: item[1])
        return f"{name}, {seconds:.1f} s"

    def _add_time(self, kind: str, name: str, seconds: float) -> None:
        self.seconds[kind] = self.seconds.get(kind, 0) + seconds
        self._seconds_by_name[name] = self._seconds_by_name.get(name, 0) + seconds

    @contextmanager
    def running(
        self,
        kind: str,
        name: str,
        *,
        fold: int | None = None,
        params: Mapping[str, Any] | None = None,
        data: Sequence[DataSet] = (),
    ) -> Iterator[Run]:
        """Log the block as a stage of that `kind`, for one `fold` if the task has several."""
        first = Batch(params=params or {}, tags={"kind": "stage", "stage": kind}, data=data)
        with self._parent.child(name if fold is None else f"{name}, fold {fold}", first) as run:
            start = time.perf_counter()
            yield run
            seconds = time.perf_counter() - start
            self._add_time(kind, name, seconds)
            run.log(Batch(metrics={"seconds": seconds}))

    def add_prepared(self, prepared: Prepared, folder: Path) -> None:
        """Log the stages of `prepare`, which has just ended. Flipped pairs go to `folder` too."""
        job, words = prepared.job, prepared.input.words
        started = time.time() - sum(prepared.seconds.values())

        def add(kind: str, name: str, counts: Mapping[str, float], **fields: Any) -> Run:
            nonlocal started
            seconds = prepared.seconds[kind]
            self._add_time(kind, name, seconds)
            self.counts |= counts
            whole = Batch(
                metrics={"seconds": seconds, "count": counts},
                tags={"kind": "stage", "stage": kind},
                status="FINISHED",
                time=started + seconds,
                **fields,
            )
            run = self._parent.add_child(name, started, whole)
            started += seconds
            return run

        loaded = "corpus" if job.model.input_kind == "corpus" else "vectors"
        params: dict[str, Any] = {
            loaded: asdict(getattr(job, loaded)),
            "vocabulary": job.vocabulary,
        }
        if job.files.vectors:
            params["vectors"] = {"name": job.files.vectors, "limit": job.files.limit}
        add("load", f"load {loaded}", prepared.input.counts, params=params, data=input_data(job))

        pairs = {
            name: getattr(prepared.unperturbed, name)[: len(words), : len(words)].nnz // 2
            for name in ("synonyms", "antonyms")
        }
        params = {"lexicon": asdict(job.lexicon), "disjoint": job.disjoint}
        run = add("constraints", "build constraints", pairs, params=params, data=lexicon_data(job))
        run.log_text("coverage.txt", "".join(f"{report}\n" for report in prepared.coverage))

        if prepared.flips:
            flips = vars(prepared.flips)
            rows = [[words[a], words[b], name] for name, each in flips.items() for a, b in each]
            write_text(folder / "flipped.csv", csv_text([["left", "right", "flipped"], *rows]))
            counts = {f"flipped_{name}": len(each) for name, each in flips.items()}
            params = {"perturbation": asdict(job.perturbation), "seed": job.seed}
            run = add("perturb", "perturb", counts, params=params, data=lexicon_data(job))
            run.log_files([folder / "flipped.csv"])


def score_details(score: Score) -> dict[str, Any]:
    """Return what is logged of a score besides its value."""
    low, high = score.interval or (None, None)
    listed = asdict(score.listed) if score.listed else {}
    coverage = {"covered": score.covered, "total": score.total}
    return {"low": low, "high": high, **coverage, **listed, **score.details}


def log_score(stage: Run, score: Score) -> None:
    """Only a job has a metric with the benchmark's name, so that stages stay out of its charts."""
    metrics = {"score": score.value, "detail": score_details(score)}
    stage.log(Batch(params={"metric": score.metric, "split": score.split}, metrics=metrics))
    stage.log_text("score.json", json.dumps(score.to_dict(outcomes=True)))
