import sys
from pathlib import Path

import pytest

from lexspec.evaluation.texts.search import Glossary
from lexspec.pipeline.commands import reproduce
from lexspec.pipeline.reproduce import encoder_cells, encoders

from tiny_encoders import shrink_embedded_text, static_model

pytest.importorskip("model2vec")
pytest.importorskip("bm25s")

SMALL = ["--synonyms", "terms.csv", "task.reported=[simlex]", "--json"]


@pytest.fixture(autouse=True)
def small_inputs(workdir, monkeypatch):
    shrink_embedded_text(monkeypatch)
    names = ["heart attack", "blue sky", "hot car"]
    glossary = Glossary("simlex", [("MI", "heart attack"), ("azure", "blue sky")], names)
    for module in (encoder_cells, encoders):
        monkeypatch.setattr(module, "named_benchmark", lambda name: glossary)
    static_model(Path("model"))
    Path("terms.csv").write_text("term,synonym\nheart attack,MI\nblue sky,azure\n")
    monkeypatch.setitem(reproduce._GROUPS, "all", ["encoders_glossary"])


def test_the_leaderboard_is_measured_once_and_rendered_again(cli, monkeypatch):
    command = ["reproduce", "encoders_glossary", "--vectors", "model", *SMALL]
    table = cli(*command)["encoders_glossary"]
    scores = {row[0]: row[1] for row in table["rows"]}
    assert scores["Taught static model"] == scores["BM25 with query expansion"] == 100
    assert scores["BM25"] == 0 and scores["Input"] < 100

    monkeypatch.setattr(encoder_cells, "prepare", None)
    assert cli(*command)["encoders_glossary"] == table
    assert "needs a sentence encoder" in cli(*command[:3], "starter", status=1).err


@pytest.mark.parametrize("words", [[], ["--vectors", "starter"], ["vectors=starter"]])
def test_all_writes_the_default_encoders_page_under_its_name(cli, monkeypatch, words):
    Path("model").rename("Tiny_v1.5")
    monkeypatch.setattr(encoders, "DEFAULT_ENCODER", "Tiny_v1.5")
    cli("reproduce", "all", *words, *SMALL, "-o", "pages")
    page = Path("pages/encoders_glossary_tiny-v1-5.md").read_text()
    assert page.startswith("## Tiny_v1.5 with") and "| Taught static model | **100" in page
    assert "Scores times 100: accuracy for simlex." in page
    assert "Not run: glossary_listed" in page


@pytest.mark.parametrize(("missing", "reason"), [("bm25s", "`encoders` extra"), ("", "OFFLINE")])
def test_all_says_why_it_leaves_the_encoders_out(cli, monkeypatch, missing, reason):
    if missing:
        monkeypatch.setitem(sys.modules, missing, None)
    said = cli("reproduce", "all").err
    assert "left out encoders_glossary" in said and reason in said
    assert "OFFLINE" in cli("reproduce", "encoders", status=1).err


def test_a_model_that_a_page_has_no_row_for_is_settled_before_the_work(cli, monkeypatch):
    monkeypatch.setattr(encoders, "DEFAULT_ENCODER", "model")
    monkeypatch.setattr(encoder_cells, "prepare", None)
    assert "model of this table" in cli("reproduce", "encoders", "model=hrswe2", status=1).err
    cells = reproduce.Cells(["model=hrswe3"], reproduce.Files())
    pages = dict.fromkeys(["leaderboard", *encoders.PAGES], cells)
    kept = reproduce._with_chosen_models(pages, cells.models)
    assert list(kept) == ["leaderboard", "encoders_extended"]
