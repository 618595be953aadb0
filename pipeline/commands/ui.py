"""`lexspec ui`: the MLflow dashboard, on this machine only."""

import os
import socket
import sys
from argparse import Namespace

from lexspec.data import InputError
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.runs.tracking import OUTPUTS, Store, tracking_uri, without_password
from lexspec.pipeline.terminal import say

_HOST = "127.0.0.1"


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
    say(
        f"http://{_HOST}:{options.port}/#/experiments/{store.experiment_id}/runs  (Ctrl-C stops it)"
    )
    command = [sys.executable, "-m", "mlflow", "ui", "--host", _HOST, "--port", str(options.port)]
    command += ["--workers", "1", "--artifacts-destination", str(OUTPUTS / "artifacts")]
    # In the environment, where other users' process lists do not show a password.
    os.execve(sys.executable, command, {**os.environ, "MLFLOW_BACKEND_STORE_URI": uri})
