import contextlib
import json
import os
import shutil
import sys
import tempfile

import pytest
from hypothesis import settings

# No test downloads, reads the user's cache or writes to the user's MLflow store.
_CACHE = tempfile.TemporaryDirectory(prefix="lexspec-tests-")
os.environ.update(LEXSPEC_CACHE=_CACHE.name, LEXSPEC_OFFLINE="1", HF_HOME=f"{_CACHE.name}/hub")
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter():
    from lexspec.data.starter import starter_vectors

    return starter_vectors()


@pytest.fixture(scope="session")
def wordnet():
    from lexspec.data.lexicons.named import named_lexicon

    return named_lexicon("wordnet")


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    """An MLflow database to copy, since creating one takes seconds."""
    from lexspec.pipeline.runs.tracking import Store

    folder = tmp_path_factory.mktemp("store")
    with contextlib.chdir(folder):
        Store("Default")
    return folder / "outputs" / "mlflow.db"


@pytest.fixture
def workdir(tmp_path, monkeypatch, empty_store):
    """A working directory that has a store."""
    (tmp_path / "outputs").mkdir()
    shutil.copy(empty_store, tmp_path / "outputs")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, and checks its exit status."""
    from lexspec.pipeline.commands.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            found = main(list(map(str, arguments)))
        except SystemExit as stop:
            found = stop.code
        output = capsys.readouterr()
        assert found == status, output.err
        return json.loads(output.out) if "--json" in arguments and output.out else output

    return run


@pytest.fixture
def small_starter(starter, monkeypatch):
    """`starter` becomes 2,000 of its words, for tests of commands rather than of scores."""
    from lexspec.data import loading
    from lexspec.evaluation.benchmarks import named_benchmark

    words = [
        *named_benchmark("simlex").words,
        *named_benchmark("ws353").words,
        *starter.words[:600],
    ]
    small = starter.restrict([*words, "couch", "sofa", "expensive", "big", "large"])
    monkeypatch.setattr(loading, "starter_vectors", lambda: small)
    return small


@pytest.fixture
def own_modules(monkeypatch):
    """Forgets the modules that a test's own folder brought, as a new process would."""

    def forget():
        for name in ("nudge", "helpers", "broken"):
            sys.modules.pop(name, None)

    monkeypatch.setattr(sys, "path", list(sys.path))
    yield forget
    forget()
