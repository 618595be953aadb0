"""The manual's examples run, its links lead somewhere, and its generated parts are current."""

import re
from itertools import product
from pathlib import Path

import pytest

from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.pipeline.library.api_page import api_page, entries

from support import ROOT, blocks, check_long_examples, needs_mirror, run_commands

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
OWN_FILE = re.compile(r"`(mine/[\w/.]+)`[^`]*?\n\n```\w+\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    "name",
    [
        "README",
        "docs/own-vectors",
        "docs/outputs",
        "docs/training",
        "docs/senses",
        "docs/glossary-tools",
    ],
)
def test_the_examples_run(name, cli, small_starter):
    page = ROOT / f"{name}.md"
    run_commands(page, cli)
    for code in blocks(page, "python"):
        exec(code, {})


def test_a_method_and_a_benchmark_go_into_a_table_as_described(cli, workdir, own_modules):
    page = ROOT / "docs" / "adding-a-method.md"
    files = dict(OWN_FILE.findall(page.read_text("utf-8")))
    assert len(files) == 5
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    run_commands(page, cli)
    exec(blocks(page, "python")[-1], {})
    table = Path("table.tex").read_text()
    assert re.search(r"nudge & \\textbf\{\d+\.\d \$\\pm\$ \d", table)
    assert "mean of 3 seeds" in table
    assert "tuned:" in Path("mine/model/nudge.yaml").read_text()


def test_the_long_examples_have_valid_flags_and_overrides():
    assert sum(map(check_long_examples, PAGES)) > 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_is_current_and_explains_every_parameter():
    unexplained = [
        f"{name}: {parameter.name}"
        for name, member, parameters in entries()
        for parameter in parameters or ()
        if f"`{parameter.name}`" not in (member.__doc__ or "")
    ]
    assert unexplained == []
    assert (ROOT / "docs" / "api.md").read_text("utf-8") == api_page(), "run `make docs`"


@needs_mirror
def test_every_overlap_of_development_and_test_pairs_is_stated():
    classes = [f"antonymy_{name}" for name in ("adjective", "verb", "noun")]
    development = ["simlex_tuning", "simverb_dev", "ws353", "hyperlex_dev"]
    development += [f"{name}_val" for name in classes]
    tests = ["simlex", "simlex_held_out", "simverb_test", "rg", "mc", "rw", "scws", "men"]
    tests += [*classes, "hyperlex", "bird"]
    pairs = {
        name: {frozenset(map(str.lower, pair)) for pair in named_benchmark(name).pairs}
        for name in (*development, *tests)
    }
    found = {(a, b): len(pairs[a] & pairs[b]) for a, b in product(development, tests)}
    section = (ROOT / "docs" / "evaluation.md").read_text("utf-8").partition("## Overlaps")[2]
    stated = {
        (name, other): int(count)
        for name, listing in re.findall(r"^\| `(\w+)` \| (.*) \|$", section, re.MULTILINE)
        for other, count in re.findall(r"`(\w+)` (\d+)", listing)
    }
    assert stated == {names: count for names, count in found.items() if count}
