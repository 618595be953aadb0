from pathlib import Path

import pytest
from tiny_encoders import shrink_embedded_text, static_model

from lexspec.evaluation.texts.search import Glossary
from lexspec.pipeline.reproduce import encoder_cells, encoders

pytest.importorskip("model2vec")
pytest.importorskip("bm25s")


def test_the_leaderboard_is_measured_once_and_rendered_again(cli, workdir, monkeypatch):
    shrink_embedded_text(monkeypatch)
    names = ["heart attack", "blue sky", "hot car"]
    glossary = Glossary("simlex", [("MI", "heart attack"), ("azure", "blue sky")], names)
    for module in (encoder_cells, encoders):
        monkeypatch.setattr(module, "named_benchmark", lambda name: glossary)
    static_model(Path("model"))
    Path("terms.csv").write_text("term,synonym\nheart attack,MI\nblue sky,azure\n")
    command = ["reproduce", "encoders_glossary", "--vectors", "model", "--synonyms", "terms.csv"]
    command += ["task.reported=[simlex]", "--json"]

    table = cli(*command)["encoders_glossary"]
    scores = {row[0]: row[1] for row in table["rows"]}
    assert scores["Taught static model"] == scores["BM25 with query expansion"] == 100
    assert scores["BM25"] == 0 and scores["Input"] < 100

    monkeypatch.setattr(encoder_cells, "load_subject", None)
    assert cli(*command)["encoders_glossary"] == table
    assert "needs a sentence encoder" in cli(*command[:3], "starter", status=1).err
