"""`lexspec ui`: the MLflow dashboard, on this machine only."""

import os
import re
import socket
import sys
from argparse import Namespace

from lexspec.data import InputError
from lexspec.data.base.messages import say
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.runs.store_access import OUTPUTS, open_client, tracking_uri
from lexspec.pipeline.runs.tracking import Store
from lexspec.pipeline.runs.tracking.dashboard import save_views

_HOST = "127.0.0.1"


def main(options: Namespace) -> None:
    sweeps = plain_arguments(options, 0, 1, "at most one SWEEP")
    uri = tracking_uri()
    if uri.startswith("http"):
        say("MLFLOW_TRACKING_URI is a server, with its own dashboard")
        _show_links(re.sub(r"//[^/]*@", "//", uri).rstrip("/"), sweeps)  # without the login
        return
    try:
        socket.create_server((_HOST, options.port)).close()
    except (OSError, OverflowError) as error:
        raise InputError(
            f"cannot listen on port {options.port}; choose another with --port"
        ) from error
    _show_links(f"http://{_HOST}:{options.port}", sweeps)
    say("Ctrl-C stops the dashboard")
    command = [sys.executable, "-m", "mlflow", "ui", "--host", _HOST, "--port", str(options.port)]
    command += ["--workers", "1", "--artifacts-destination", str(OUTPUTS / "artifacts")]
    # In the environment, where other users' process lists do not show a password.
    os.execve(sys.executable, command, {**os.environ, "MLFLOW_BACKEND_STORE_URI": uri})


def _show_links(server: str, sweeps: list[str]) -> None:
    Store("lexspec")  # creates a missing store, and closes the runs that died
    for view in save_views(*open_client("lexspec"), *sweeps):
        say(f"{server}/{view.link}  ({view.title})")
