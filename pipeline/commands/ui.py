"""`lexspec ui`: the MLflow dashboard, on this machine only."""

import json
import os
import socket
import sys
from argparse import Namespace

from lexspec.data import InputError
from lexspec.data.base.messages import say
from lexspec.data.base.passwords import without_password
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.runs.store_access import OUTPUTS, tracking_uri
from lexspec.pipeline.runs.tracking import Store

_HOST = "127.0.0.1"
_VIEW = "scores"
_SETTINGS = (
    *("model.name", "lexicon.name", "task.name", "search.name"),
    *("perturbation.name", "perturbation.ratio", "seed"),
)


def save_score_view(store: Store) -> None:
    """MLflow shows no column until it is chosen, so share a view with the settings that tell the
    recent runs apart, and their scores."""
    found = store.client.search_runs([store.experiment_id], max_results=1000)
    runs = [run.data for run in found if "trial" not in run.data.tags]
    scores = {name for run in runs for name in run.metrics if "." not in name}
    typed = (key for run in runs for key in run.tags.get("overridden", "").split())
    settings = dict.fromkeys((*_SETTINGS, *(key for key in typed if key != "sweep")))
    varied = [name for name in settings if len({run.params.get(name) for run in runs}) > 1]
    columns = [
        *(f"params.`{name}`" for name in varied),
        *(f"metrics.`{name}`" for name in [*sorted(scores - {"fit_mb"}), "seconds.fit"]),
        *(["tags.`sweep`"] if any("sweep" in run.tags for run in runs) else []),
    ]
    widths = {f"params.`{name}`": 25 + 8 * len(name) for name in varied}
    view = {"selectedColumns": columns, "columnOrder": columns, "columnWidths": widths}
    store.client.set_experiment_tag(
        store.experiment_id, f"mlflow.sharedViewState.{_VIEW}", json.dumps(view)
    )


def main(options: Namespace) -> None:
    plain_arguments(options, 0, 0, "no arguments")
    uri = tracking_uri()
    if uri.startswith("http"):
        say(f"MLFLOW_TRACKING_URI is a server, with its own dashboard: {without_password(uri)}")
        return
    try:
        socket.create_server((_HOST, options.port)).close()
    except (OSError, OverflowError) as error:
        raise InputError(
            f"cannot listen on port {options.port}; choose another with --port"
        ) from error
    store = Store("lexspec")
    save_score_view(store)
    page = f"#/experiments/{store.experiment_id}/runs?workflowType=machine_learning"
    say(f"http://{_HOST}:{options.port}/{page}&viewStateShareKey={_VIEW}  (Ctrl-C stops it)")
    command = [sys.executable, "-m", "mlflow", "ui", "--host", _HOST, "--port", str(options.port)]
    command += ["--workers", "1", "--artifacts-destination", str(OUTPUTS / "artifacts")]
    # In the environment, where other users' process lists do not show a password.
    os.execve(sys.executable, command, {**os.environ, "MLFLOW_BACKEND_STORE_URI": uri})
