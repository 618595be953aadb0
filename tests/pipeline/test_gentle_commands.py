"""The recommended model from the command line: added terms, the verdict, and causes."""

import json

import pytest

import lexspec
from lexspec.data import InputWarning, Lexicon
from lexspec.evaluation.words.harm import common_words


@pytest.fixture
def shop(starter, workdir):
    words = [*common_words()[:1400], "cheap", "budget", "deficit", "sofa"]
    lexspec.save_vectors(starter.restrict(words), workdir / "in.npz")
    (workdir / "shop.tsv").write_text("cheap\tbudget\ncheap\tlow cost\nsofa\tzofa\n<b>zzz\tyyy\n")
    return ["in.npz", "--synonyms", "shop.tsv"]


def test_missing_terms_are_counted_added_and_reported(cli, shop, workdir):
    plain = cli("specialize", *shop, "-o", "plain.npz", "--json")
    whole = cli(
        "specialize", *shop, "-o", "out.npz", "--add-missing", "--report", "r.html", "--json"
    )
    assert [summary["coverage"][0]["used"] for summary in (plain, whole)] == [2, 3]
    words = [lexspec.load_vectors(name).words for name in ("plain.npz", "out.npz")]
    assert words[1] == [*words[0], "low cost", "zofa"]
    verdict = (workdir / "r.html").read_text().split("<h2>")[1]
    assert verdict.startswith("Verdict") and "&lt;b&gt;zzz" in verdict and "strangers" in verdict


def test_the_verdict_names_what_got_worse(cli, shop, workdir):
    overrides = ["lexicon=wordnet", "model=diffusion_plus"]
    cli("specialize", "in.npz", "-o", "out.npz", "--report", "r.html", *overrides)
    better, worse = (workdir / "r.html").read_text().split("<li>")[1:3]
    assert "simlex" in better and "strangers" in worse and "kept_neighbors" in worse


def test_explain_names_the_rule_behind_the_map(cli, shop):
    found = cli("explain", "cheap", "deficit", "--vectors", *shop, "model=diffusion_plus", "--json")
    assert {
        "word": "deficit",
        "how": "map",
        "through": "budget",
        "rule": "budget = cheap",
    } in found["causes"]


def test_a_setting_of_the_other_scope_warns(starter):
    lexicon = Lexicon.from_pairs(synonym=[("cheap", "budget")])
    with pytest.warns(InputWarning, match="scope=listed: alpha"):
        lexspec.specialize(starter.restrict(["cheap", "budget"]), lexicon, alpha=0.5)


def test_only_the_users_own_settings_are_named_as_unused(cli, shop, workdir):
    (workdir / "mine/experiment").mkdir(parents=True)
    (workdir / "mine/experiment/wide.yaml").write_text("# @package _global_\nmodel: {alpha: 0.9}")
    chosen = ["--config-dir", "mine", "experiment=wide"]
    assert "scope=listed: alpha\n" in cli("specialize", *shop, "-o", "a.npz", *chosen).err

    cli("specialize", *shop, "-o", "b.npz")
    path = workdir / "b.npz.lexspec.json"
    record = json.loads(path.read_text())
    record["job"]["model"]["alpha"] = 0.9  # as an earlier release's default
    path.write_text(json.dumps(record))
    assert "no effect" not in cli("rerun", path.name, "-o", "c.npz").err
