"""The import rules, and the package as it installs."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from support import ROOT

MAY_IMPORT = {
    "data": {"data"},
    "evaluation": {"data", "evaluation"},
    "models": {"conf", "data", "models"},
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_go_one_way(layer):
    names = [name.split(".") for path in (ROOT / layer).rglob("*.py") for name in imports_of(path)]
    assert {name[1] for name in names if name[0] == "lexspec"} == MAY_IMPORT[layer]
    assert not {name[0] for name in names} & {"hydra", "omegaconf", "optuna", "mlflow"}


def test_no_modules_import_each_other_in_a_circle():
    files = {
        ".".join(("lexspec", *path.relative_to(ROOT).with_suffix("").parts)): path
        for layer in (*MAY_IMPORT, "pipeline")
        for path in (ROOT / layer).rglob("*.py")
    }
    files = {name.removesuffix(".__init__"): path for name, path in files.items()}

    def module_of(name):
        return name if name in files or not name else module_of(name.rpartition(".")[0])

    graph = {name: {*map(module_of, imports_of(path))} - {name} for name, path in files.items()}
    assert len(list(TopologicalSorter(graph).static_order())) > 100  # raises on a circle


def test_a_wheel_runs_the_main_job_outside_the_checkout(workdir):
    def run(*command, **options):
        return subprocess.run(
            [sys.executable, *command], check=True, capture_output=True, text=True, **options
        ).stdout

    run(
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
        "-t",
        "site",
        str(ROOT),
    )
    assert {path.name.split("-")[0] for path in (workdir / "site").iterdir()} == {"bin", "lexspec"}
    script = (
        "import sys; sys.path.insert(0, 'site'); import lexspec.pipeline.commands.cli as c; "
        "print(c.__file__); c.main(['run'])"
    )
    output = run("-c", script)
    assert "site/lexspec/pipeline" in output and "995/999" in output
