"""The import rules, and the package as it installs."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from lexspec.models.catalog import model_card, model_names

from support import ROOT

MAY_IMPORT = {
    "data": {"data"},
    "evaluation": {"data", "evaluation"},
    "models": {"conf", "data", "models"},
}
PIPELINE = ["commands", "library", "bench", "reproduce", "runs", "render", "fit", "jobs"]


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


@pytest.fixture(scope="module")
def imports():
    """Each module's path, as a tuple of names, and those of lexspec's modules that it imports."""
    files = {
        tuple(
            part for part in path.relative_to(ROOT).with_suffix("").parts if part != "__init__"
        ): path
        for layer in (*MAY_IMPORT, "pipeline")
        for path in (ROOT / layer).rglob("*.py")
    }

    def module_of(parts):
        return parts if parts in files or not parts else module_of(parts[:-1])

    def own(path):
        names = (name.split(".") for name in imports_of(path))
        return {module_of(tuple(name[1:])) for name in names if name[0] == "lexspec"} - {()}

    return {module: own(path) for module, path in files.items()}


@pytest.mark.parametrize("depth", [2, 3, 9])
def test_no_folders_or_modules_import_each_other_in_a_circle(imports, depth):
    graph = defaultdict(set)
    for module, imported in imports.items():
        graph[module[:depth]] |= {other[:depth] for other in imported} - {module[:depth]}
    assert len(list(TopologicalSorter(graph).static_order())) > 30  # raises on a circle


def test_a_pipeline_folder_imports_only_those_below_it(imports):
    level = {name: at for at, name in enumerate(PIPELINE)}
    upward = [
        (module, other)
        for module, imported in imports.items()
        for other in imported
        if module[0] == other[0] == "pipeline" and level[other[1]] < level[module[1]]
    ]
    assert upward == []


def test_only_the_tables_and_the_bench_import_a_method(imports):
    methods = {tuple(model_card(name).target.split(".")[1:-1]) for name in model_names()}
    importing = {module[:2] for module, imported in imports.items() if imported & methods}
    assert {name for layer, name in importing if layer == "pipeline"} <= {"reproduce", "bench"}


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
