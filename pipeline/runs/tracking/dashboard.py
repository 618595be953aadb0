"""Views of MLflow's dashboard that open on scores.

MLflow shows no metric or parameter until it is chosen. A view is its own format for such choices:
JSON in a tag of the experiment, which a link names.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexspec.data.base.errors import unknown_name
from lexspec.evaluation.words.harm import LOWER_IS_BETTER
from lexspec.pipeline.runs.tracking.client_writer import has_tag

_ANY_JOB = "tags.model LIKE '%'"  # every release has given this tag to jobs, and only to them
_ANY_SWEEP = "tags.sweep LIKE '%'"
_SAMPLED_JOBS = 300  # the latest, from which the columns are chosen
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
    sought = _ANY_SWEEP if sweep in (None, "last") else has_tag("sweep", str(sweep))
    latest = client.search_runs(experiments, sought, max_results=1)
    if sweep and not latest:
        jobs = client.search_runs(experiments, _ANY_SWEEP, max_results=_SAMPLED_JOBS)
        raise unknown_name("sweep", sweep, {job.data.tags["sweep"] for job in jobs})
    latest = latest or client.search_runs(experiments, _ANY_JOB, max_results=1)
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
    jobs = [run.data for run in found]
    scores = _scores(jobs)
    widths = _column_widths(jobs, scores)
    state = {
        "searchFilter": condition,
        "orderByKey": f"metrics.`{scores[0]}`"
        if best_first and scores
        else "attributes.start_time",
        "orderByAsc": best_first and bool(scores) and scores[0] in LOWER_IS_BETTER,
        "selectedColumns": list(widths),
        "columnOrder": list(widths),
        "columnWidths": widths,
        "runsHiddenMode": "FIRST_20_RUNS",
        **_charts(scores),
    }
    key = f"mlflow.sharedViewState.{view.key}"
    client.set_experiment_tag(view.experiment_id, key, json.dumps(state, separators=(",", ":")))


def _scores(jobs: Sequence[Any]) -> list[str]:
    """Return the benchmarks' metrics: those that most jobs have first, and then by name."""
    counts = Counter(
        name for job in jobs for name in job.metrics if f"detail.{name}.total" in job.metrics
    )
    return sorted(counts, key=lambda name: (-counts[name], name.endswith("_dev"), name))


def _column_widths(jobs: Sequence[Any], scores: Sequence[str]) -> dict[str, int]:
    """Return the columns in their order, each with its width in pixels."""
    typed = (key for job in jobs for key in job.tags.get("overridden", "").split())
    settings = dict.fromkeys((*_MAIN_SETTINGS, *(key for key in typed if key != "sweep")))
    varied = [name for name in settings if len({job.params.get(name) for job in jobs}) > 1]
    tags = [tag for tag in ("best_trial", "slowest_stage") if any(tag in j.tags for j in jobs)]

    def width(name: str, values: Sequence[str] = ()) -> int:
        return min(34 + 7 * max(map(len, [name, *values])), 220)

    return {
        **{f"metrics.`{name}`": width(name) + 20 for name in scores},
        **{f"params.`{n}`": width(n, [job.params.get(n, "") for job in jobs]) for n in varied},
        **{f"tags.`{n}`": width(n, [job.tags.get(n, "") for job in jobs]) for n in tags},
        "attributes.`Dataset`": 300,
    }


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
        for number, name in enumerate(scores[:12])  # an experiment's tag holds 5,000 characters
    ]
    section = {"uuid": "scores", "name": "Scores", "display": True, "isReordered": True}
    return {
        "compareRunCharts": charts,
        "compareRunSections": [section | {"deleted": False, "isGenerated": False}],
        "isAccordionReordered": True,
    }
