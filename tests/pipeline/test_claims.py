"""The papers' claims, and the tests that judge them."""

from types import SimpleNamespace

import numpy as np
import pytest

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference, Outcomes
from lexspec.pipeline.commands.reproduce import EXHIBITS
from lexspec.pipeline.reproduce import claims
from lexspec.pipeline.reproduce.cells import published
from lexspec.pipeline.reproduce.spectral import robustness
from lexspec.pipeline.reproduce.spectral.tables import ANTONYMY

TITLES = {"a": "A", "b": "B"}


def row(scores, **facts):
    """A result whose accuracy on each benchmark is `scores`, of 1,000 items."""

    def score(name):
        right = (np.arange(1000) < 10 * scores[name]) * 1.0
        return Score.of(
            name, "accuracy", "test", Outcomes(np.arange(1000), right, right * 0 + 1), 1000
        )

    return SimpleNamespace(score=score, **{"counts": {}, "lexicon": "wordnet", **facts})


@pytest.mark.parametrize("paper", ["spectral", "joint"])
def test_every_page_of_a_paper_has_claims_with_a_section_and_a_test(paper):
    listed = published(paper)["claims"]
    assert set(listed) == {name for name in EXHIBITS if name.startswith(paper)}
    for entry in (entry for entries in listed.values() for entry in entries):
        assert entry["section"][0].isdigit() and ("test" in entry) != ("untested" in entry)
        assert entry.get("needs") in (None, "omega", "omega_antonyms", "large_corpus")


@pytest.mark.parametrize(
    ("intervals", "margin", "verdict"),
    [
        ([(1, 2), (3, 4)], 0, "held"),
        ([(1, 2), (-1, 4)], 0, "held in part"),
        ([(-1, 2)], 0, "not shown"),
        ([(-2, -1), (-1, 1)], 0, "failed"),
        ([(-2, -1), (1, 2)], 0, "mixed"),
        ([(-1.9, -0.5)], 2, "held"),
        ([(-3, 1)], 2, "not shown"),
        ([(-5, -3)], 2, "failed"),
    ],
)
def test_a_claim_is_judged_by_its_intervals(intervals, margin, verdict):
    gaps = {str(interval): Difference(0, interval, 1, 1) for interval in intervals}
    assert claims.by_intervals(gaps, margin)[0] == verdict


@pytest.mark.parametrize(
    ("test", "arguments", "verdict"),
    [
        (claims.higher, {"compare": {"high": ["low"]}}, "held"),
        (claims.higher, {"compare": {"low": ["high"]}}, "failed"),
        (claims.not_lower, {"compare": {"high": ["high"]}}, "held"),
        (claims.not_lower, {"compare": {"split": ["high"]}}, "failed"),
        (claims.significant, {"compare": {"high": ["low"]}}, "held"),
        (claims.significant, {"compare": {"split": ["low"]}}, "held in part"),
        (claims.any_significant, {"than": "low"}, "held"),
        (claims.any_significant, {"than": "high"}, "failed"),
        (claims.close, {"compare": {"split": ["high"]}, "points": 1}, "mixed"),
        (claims.close, {"compare": {"low": ["high"]}, "points": 21}, "held"),
        (claims.mostly_higher, {"compare": {"high": ["low"], "split": ["low"]}}, "held"),
        (claims.mostly_higher, {"compare": {"high": ["low"], "low": ["high"]}}, "failed"),
        (claims.best, {"row": "high"}, "mixed"),
        (claims.best, {"row": "low"}, "failed"),
        (claims.best_most_often, {"row": "high"}, "failed"),
    ],
)
def test_each_kind_of_test(test, arguments, verdict):
    values = {"high": (70, 70), "low": (50, 50), "split": (70.5, 51)}
    rows = {name: row(dict(zip(TITLES, each, strict=True))) for name, each in values.items()}
    assert test(rows, TITLES, **arguments)[0] == verdict


@pytest.mark.parametrize(("sign", "verdict"), [(1, "held"), (-1, "failed")])
def test_figure_3_holds_when_hrswe_trails_as_the_paper_says(sign, verdict):
    leads = {"syn_adv": -2.5, "ant_adv": 1.1, "syn_ant_adv": -1.5}
    rows = {
        robustness.Point(model, "antonymy", kind, ratio): row(dict.fromkeys(ANTONYMY, value))
        for kind, lead in leads.items()
        for ratio in robustness._RATIOS
        for model, value in (("hrswe3", 80 + sign * lead), ("attract_repel", 80))
    }
    found = claims.judge("spectral_figure3", rows, ANTONYMY, robustness._TESTS)
    assert [f.verdict for f in found] == [verdict, verdict, verdict, "held", verdict]
    assert f"{-2.5 * sign:+.1f}" in found[1].evidence


@pytest.mark.parametrize(("tokens", "verdict"), [(7e6, "stand-in cannot decide"), (2e9, "held")])
def test_a_small_corpus_cannot_decide_and_says_what_it_saw(tokens, verdict):
    titles = {name: name for name in ("rg", "men", "google_semantic", "google_syntactic")}
    rows = {
        name: row(dict.fromkeys(titles, 70 if "joint" in name else 40), counts={"tokens": tokens})
        for name in published("joint")["table2"]
    }
    first = claims.judge("joint_table2", rows, titles)[0]
    assert (first.verdict, first.section) == (verdict, "4")
    assert ("On the stand-in: held" in first.evidence) == (verdict != "held")
