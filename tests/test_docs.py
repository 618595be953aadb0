"""The manual's examples run, its links lead somewhere, and its generated parts are current."""

import csv
import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.pipeline.library.api_page import api_page, entries
from lexspec.pipeline.reproduce.cells import published

from support import ROOT, blocks, check_long_examples, needs_mirror, run_commands

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
README = (ROOT / "README.md").read_text("utf-8")
RESULTS = ROOT / "docs" / "results"
TABLE_1_ROWS = ("Input vectors", "Attract-Repel", "HRSWE-3")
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


def figures(text, row):
    """The numbers in the first row of that name in a Markdown table, without any spread."""
    cells = re.search(rf"^\| {row} \|(.*)\|$", text, re.MULTILINE)[1].split("|")
    return [cell.replace("*", "").split()[0] for cell in cells if cell.strip()]


@pytest.mark.parametrize(
    ("row", "page", "its_row", "columns"),
    [
        *((row, "spectral_table1", row, (0, 2, 3, 5)) for row in TABLE_1_ROWS),
        ("With WordNet", "ablation", "... wordnet alone", range(1, 7)),
        ("With WordNet, PPDB and Roget's antonyms", "ablation", "Gentle diffusion", range(1, 7)),
        ("The same, with every word .*", "ablation", "Gentle diffusion, strict disjoint", (1, 2)),
    ],
)
def test_the_readmes_tables_are_those_of_the_results(row, page, its_row, columns):
    measured = figures((RESULTS / f"{page}.md").read_text("utf-8"), its_row)
    assert figures(README, row.replace(".*", "[^|]*")) == [measured[at] for at in columns]


def test_the_readmes_encoder_scores_are_those_of_their_pages():
    rows = re.findall(r"^\| \[.*\]\((docs/results/encoders\S+)\)(.*)$", README, re.MULTILINE)
    assert rows
    for page, row in rows:
        text = (ROOT / page).read_text("utf-8")
        measured = zip(figures(text, "Input"), figures(text, "Taught [a-z ]+"), strict=True)
        assert set() < set(re.findall(r"([\d.]+) → (\d+\.\d)", row)) <= set(measured)


@pytest.mark.parametrize(("paper", "title"), [("spectral", "HRSWE"), ("joint", "Joint")])
def test_the_stated_counts_of_claims_are_those_of_the_results(paper, title):
    rows = csv.DictReader((RESULTS / "claims.csv").read_text("utf-8").splitlines())
    rows = [row for row in rows if row["section"] and row["exhibit"].startswith(paper)]
    listed = [entry["claim"] for each in published(paper)["claims"].values() for entry in each]
    assert sorted(row["claim"] for row in rows) == sorted(listed)
    counts = Counter(row["verdict"] for row in rows)
    said = "{held} held, {held in part} held in part and {failed} failed".format_map(counts)
    assert re.search(rf"{title} paper's {len(rows)} claims\S*\s{said}", README, re.IGNORECASE)
    manual = (ROOT / "docs" / "reproducing.md").read_text("utf-8")
    verdicts = re.search(r"^\| paper \| claims \| (.*) \|$", manual, re.MULTILINE)[1].split(" | ")
    assert figures(manual, title) == [str(n) for n in (len(rows), *(counts[v] for v in verdicts))]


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
