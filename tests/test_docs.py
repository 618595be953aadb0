"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

import lexspec.models
from lexspec.conf import CONF_DIR
from lexspec.models import catalog
from lexspec.pipeline import composing, launch
from lexspec.pipeline.config import Files

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language, *, run=True):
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


@pytest.mark.parametrize("name", ["README", "docs/own-vectors", "docs/training"])
def test_the_examples_run(name, cli):
    page = ROOT / f"{name}.md"
    run_commands(page, cli)
    for code in blocks(page, "python"):
        exec(code, {})


def test_a_method_can_be_added_as_described(cli, workdir, monkeypatch):
    page, conf = ROOT / "docs" / "adding-a-method.md", shutil.copytree(CONF_DIR, workdir / "conf")
    (workdir / "nudge.py").write_text(*blocks(page, "python"))
    (conf / "model" / "nudge.yaml").write_text(*blocks(page, "yaml"))
    monkeypatch.setattr(lexspec.models, "__path__", [*lexspec.models.__path__, str(workdir)])
    monkeypatch.setattr(catalog, "MODEL_DIR", conf / "model")
    monkeypatch.setattr(composing, "CONF_DIR", conf)
    run_commands(page, cli)
    assert cli("run", "model=nudge", "--json")["scores"][0]["value"] > 47


def test_the_long_examples_have_valid_overrides():
    lines = [
        line
        for page in PAGES
        for line in commands(page, run=False)
        if line.startswith("lexspec run")
    ]
    assert len(lines) > 5
    for line in lines:
        overrides = [word for word in shlex.split(line, comments=True) if "=" in word]
        launch.compose(launch.sweep(overrides)[-1], Files())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
