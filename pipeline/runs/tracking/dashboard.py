"""Views of MLflow's dashboard that open on scores.

MLflow shows no metric or parameter until it is chosen. A view is its own format for such choices:
JSON in a tag of the experiment, which a link names.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lexspec.data.base.errors import unknown_name
from lexspec.evaluation.words.harm import LOWER_IS_BETTER
from lexspec.pipeline.runs.tracking.batch import OWNER_TAG
from lexspec.pipeline.runs.tracking.client_writer import has_tag

# Jobs of every release have this tag, and so do their parents. Stages and trials do not.
_ANY_JOB = "tags.task LIKE '%'"
_ANY_SWEEP = "tags.sweep LIKE '%'"
_SAMPLED_JOBS = 300  # the latest, from which the columns are chosen
_MOST_COLUMNS = 12  # of scores, and of settings; a view must fit in a tag
_NAME_COLUMN = "attributes.`Run Name`"
_MAIN_SETTINGS = (
    *("model.name", "vectors.name", "lexicon.name", "task.name", "search.name"),
    *("perturbation.name", "perturbation.ratio", "seed"),
)


@dataclass(frozen=True)
class View:
    title: str
    experiment_id: str
    key: str

    @property
    def link(self) -> str:
        """The part of the address after the server's."""
        page = f"#/experiments/{self.experiment_id}/runs?workflowType=machine_learning"
        return f"{page}&viewStateShareKey={self.key}"


def save_views(client: Any, default_experiment: str, sweep: str | None = None) -> list[View]:
    """Save a view of one `sweep`, by default the latest if there is any, and one of all jobs."""
    experiments = [found.experiment_id for found in client.search_experiments()]

    def newest(condition: str, count: int = 1) -> Any:
        own = f"{condition} and tags.`{OWNER_TAG}` LIKE '%'"  # other projects may share the store
        return client.search_runs(experiments, own, max_results=count)

    latest = newest(_ANY_SWEEP if sweep in (None, "last") else has_tag("sweep", str(sweep)))
    if sweep and not latest:
        jobs = newest(_ANY_SWEEP, _SAMPLED_JOBS)
        raise unknown_name("sweep", sweep, {job.data.tags["sweep"] for job in jobs})
    latest = latest or newest(_ANY_JOB)
    experiment = latest[0].info.experiment_id if latest else default_experiment
    views = []
    if latest and (tag := latest[0].data.tags.get("sweep")):
        views.append(View(f"the sweep {tag}", experiment, "sweep"))
        _save(client, views[-1], has_tag("sweep", tag), best_first=True)
    views.append(View("all jobs", experiment, "scores"))
    _save(client, views[-1], _ANY_JOB, best_first=False)
    return views


def _save(client: Any, view: View, condition: str, *, best_first: bool) -> None:
    found = client.search_runs([view.experiment_id], condition, max_results=_SAMPLED_JOBS)
    jobs = [run.data for run in found if "model" in run.data.tags]
    scores = _scores(jobs)
    ranking = scores[0] if best_first and scores else None
    columns = _columns(jobs, scores)
    name_width = _width([run.info.run_name for run in found], most=260) + (20 if ranking else 70)
    state = {
        "searchFilter": condition,
        "orderByKey": f"metrics.`{ranking}`" if ranking else "attributes.start_time",
        "orderByAsc": ranking in LOWER_IS_BETTER,
        "selectedColumns": list(columns),
        "columnOrder": [_NAME_COLUMN, *columns],
        "columnWidths": {_NAME_COLUMN: name_width, **columns},
        "runsHiddenMode": "FIRST_20_RUNS",
        **_charts(scores),
    }
    key = f"mlflow.sharedViewState.{view.key}"
    client.set_experiment_tag(view.experiment_id, key, json.dumps(state, separators=(",", ":")))


def _scores(jobs: Sequence[Any]) -> list[str]:
    """Return the benchmarks' metrics: first those that most jobs have, in their task's order, and
    with development sets after the others."""
    counts = Counter(
        name for job in jobs for name in job.metrics if f"detail.{name}.total" in job.metrics
    )
    reported = " ".join(job.params.get("task.reported", "") for job in jobs)
    ordered = sorted(counts, key=lambda n: (-counts[n], n.endswith("_dev"), reported.find(n), n))
    return ordered[:_MOST_COLUMNS]


def _width(texts: Iterable[str], most: int = 220) -> int:
    """Return a column's width in pixels."""
    return min(30 + 7 * max(map(len, texts), default=8), most)


def _columns(jobs: Sequence[Any], scores: Sequence[str]) -> dict[str, int]:
    """Return the columns in their order, each with its width."""
    typed = (key for job in jobs for key in job.tags.get("overridden", "").split())
    settings = dict.fromkeys((*_MAIN_SETTINGS, *(key for key in typed if key != "sweep")))
    values = {name: {job.params.get(name, "") for job in jobs} for name in settings}
    varied = [name for name in settings if len(values[name]) > 1][:_MOST_COLUMNS]
    columns = {f"metrics.`{name}`": _width([name]) + 30 for name in scores}
    columns |= {f"params.`{name}`": _width([name, *values[name]]) for name in varied}
    for tag in ("best_trial", "slowest_stage"):
        if texts := [job.tags[tag] for job in jobs if tag in job.tags]:
            columns[f"tags.`{tag}`"] = _width([tag, *texts])
    return {**columns, "attributes.`Dataset`": 260}


def _charts(scores: Sequence[str]) -> dict[str, Any]:
    """Put a bar chart of each score first. MLflow adds the other metrics' charts below."""
    charts = [
        {
            "uuid": f"score{number}",
            "type": "BAR",
            "metricKey": name,
            "metricSectionId": "scores",
            "deleted": False,
            "isGenerated": False,
        }
        for number, name in enumerate(scores)
    ]
    section = {"uuid": "scores", "name": "Scores", "display": True, "isReordered": True}
    return {
        "compareRunCharts": charts,
        "compareRunSections": [section | {"deleted": False, "isGenerated": False}],
        "isAccordionReordered": True,
    }
