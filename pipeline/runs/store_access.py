"""Opening MLflow's store, so that a broken or silent one is named within seconds."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from lexspec.data.base.errors import InputError
from lexspec.data.base.messages import say
from lexspec.data.base.passwords import hold_password, with_password

OUTPUTS = Path("outputs")
QUIET_MLFLOW = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}

_PATIENCE_SECONDS = 8
# By default MLflow retries a server for over four minutes, and says nothing.
_FIRST_CALL = {
    name: os.environ.get(name, value)
    for name, value in [
        ("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0"),
        ("MLFLOW_HTTP_REQUEST_TIMEOUT", str(_PATIENCE_SECONDS)),
    ]
}
_LATER_RETRIES = "3"


def _own_uri() -> str:
    return f"sqlite:///{(OUTPUTS / 'mlflow.db').resolve()}"


def tracking_uri() -> str:
    given = os.environ.get("MLFLOW_TRACKING_URI")
    return with_password(hold_password(given)) if given else _own_uri()


def artifact_root() -> str:
    return (OUTPUTS / "artifacts").resolve().as_uri()


def first_line(error: BaseException) -> str:
    return str(error).strip().split("\n")[0][:300]


@contextmanager
def noting_delay(uri: str) -> Iterator[None]:
    """Tell the user if the block waits long for a store on another machine."""
    message = f"{uri} has not answered for {_PATIENCE_SECONDS + 1} s; still trying"
    timer = threading.Timer(_PATIENCE_SECONDS + 1, say, [message])
    timer.daemon = True
    if "://" in uri and not uri.startswith("sqlite"):
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _probe(uri: str) -> None:
    """Connect once, since MLflow would retry a database that refuses for two minutes."""
    from sqlalchemy import NullPool, create_engine, inspect

    if uri.startswith(("postgresql", "mysql")):
        limit = {} if "connect_timeout" in uri else {"connect_timeout": _PATIENCE_SECONDS}
        inspect(create_engine(uri, poolclass=NullPool, connect_args=limit))
    elif uri.startswith("sqlite:///") and Path(uri.removeprefix("sqlite:///")).is_file():
        inspect(create_engine(uri, poolclass=NullPool)).get_table_names()


def open_client(experiment: str) -> tuple[Any, str]:
    """Return MLflow's client and the id of that `experiment`, which is made if it is new."""
    os.environ.update(QUIET_MLFLOW)
    import mlflow

    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
    uri = tracking_uri()
    try:
        with noting_delay(uri), patch.dict(os.environ, _FIRST_CALL):
            _probe(uri)
            client = mlflow.MlflowClient(uri)
            found = client.get_experiment_by_name(experiment)
        os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", _LATER_RETRIES)
        if found is None:
            artifacts = None if uri.startswith("http") else artifact_root()
            return client, client.create_experiment(experiment, artifacts)
        if found.lifecycle_stage == "deleted":
            client.restore_experiment(found.experiment_id)
        if uri == _own_uri():
            _follow_move(found.artifact_location)
    except Exception as error:  # each database driver has its own
        advice = "Check MLFLOW_TRACKING_URI, or unset it to track under outputs/"
        if uri == _own_uri():
            advice = (
                "If the disk has room, the file is damaged: move it away, and a new one is made. "
                "`lexspec results` does not need it"
            )
        raise InputError(
            f"cannot open the MLflow store {uri}: {first_line(error)}. {advice}"
        ) from error
    return client, found.experiment_id


def _follow_move(earlier: str) -> None:
    """Update MLflow's absolute paths, which go stale when the project's folder moves."""
    if earlier == artifact_root() or not earlier.endswith(f"/{OUTPUTS.name}/artifacts"):
        return
    with closing(sqlite3.connect(OUTPUTS / "mlflow.db")) as database, database:
        for table, column in (("experiments", "artifact_location"), ("runs", "artifact_uri")):
            database.execute(
                f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (earlier, artifact_root())
            )
