"""Small inputs and skip conditions that several test modules share."""

import os
import re
import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.threads import thread_count

ROOT = Path(__file__).resolve().parents[1]
MIRROR = Path(os.environ["LEXSPEC_MIRROR"]) if os.environ.get("LEXSPEC_MIRROR") else None

needs_mirror = pytest.mark.skipif(MIRROR is None, reason="LEXSPEC_MIRROR is not set")


def beside_mirror(name):
    """A path in the mirror's parent folder, such as `inputs`; skips the test without it."""
    if MIRROR is None or not (MIRROR.parent / name).exists():
        pytest.skip(f"no {name} beside LEXSPEC_MIRROR")
    return MIRROR.parent / name


def random_vectors(n=60, dim=12, seed=0):
    matrix = np.random.default_rng(seed).normal(size=(n, dim))
    return Vectors([f"w{i}" for i in range(n)], matrix)


def random_lexicon(words, seed=0, **counts):
    """`counts` gives the number of random pairs per relation."""
    rng = np.random.default_rng(seed)
    counts = counts or {"synonym": len(words), "antonym": len(words) // 3}
    return Lexicon.from_pairs(
        **{
            relation: [(words[a], words[b]) for a, b in rng.integers(len(words), size=(count, 2))]
            for relation, count in counts.items()
        }
    )


def cosines(matrix):
    unit = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-30)
    return unit @ unit.T


LEXSPEC = [sys.executable, "-m", "lexspec"]


def toy_corpus(path, lines=400, words=40, seed=0):
    """Lines of words from one of four topics, so that there is something to learn."""
    rng = np.random.default_rng(seed)
    rows = (
        4 * rng.integers(words // 4, size=rng.integers(3, 12)) + line % 4 for line in range(lines)
    )
    path.write_text("".join(" ".join(f"w{word}" for word in row) + "\n" for row in rows))
    return path


def mlflow_runs(experiment="lexspec"):
    """The runs of jobs and of trials, oldest first, without closing dead ones."""
    runs = all_mlflow_runs(experiment)
    jobs = [run for run in runs if run.data.tags.get("kind") not in ("sweep", "stage", "trial")]
    return jobs, [run for run in runs if "trial" in run.data.tags]


def all_mlflow_runs(experiment="lexspec"):
    from mlflow import MlflowClient

    from lexspec.pipeline.runs.store_access import tracking_uri

    client = MlflowClient(tracking_uri())
    found = client.get_experiment_by_name(experiment)
    order = ["attributes.start_time ASC"]
    return client.search_runs([found.experiment_id], order_by=order) if found else []


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def dying_elsewhere(home, marker, job):
    """A job that kills any process but `home`. It is here, where a worker can import it."""
    if os.getpid() != home:
        marker.touch()
        os._exit(1)
    wait_for(marker.exists)
    return job.seed, thread_count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def blocks(page, language, *, run=True):
    """A Markdown page's code blocks: those that tests run, or else those marked as not run."""
    found = re.findall(
        rf"(<!-- not run -->\n)?```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL
    )
    return [code for skipped, code in found if bool(skipped) != run]


def commands(page, **options):
    return "".join(blocks(page, "sh", **options)).replace("\\\n", " ").splitlines()


def run_commands(page, cli):
    assert commands(page)
    for line in commands(page):
        if line.startswith("lexspec "):
            cli(*shlex.split(line, comments=True)[1:])
        else:
            subprocess.run(line.replace("python", sys.executable, 1), shell=True, check=True)


def check_long_examples(page):
    """Parses each command that is too long to run, composes its last job, and counts them."""
    from lexspec.pipeline.commands.parser import parsers
    from lexspec.pipeline.jobs.composing import compose, sweep
    from lexspec.pipeline.jobs.groups import Files

    lines = [line for line in commands(page, run=False) if line.startswith("lexspec ")]
    for line in lines:
        _, name, *arguments = shlex.split(line, comments=True)
        options = parsers()[1][name].parse_intermixed_args(arguments)
        if name == "run" and not (options.config_dir or options.vectors):
            compose(sweep(options.arguments)[-1], Files())
    return len(lines)
