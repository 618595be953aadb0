import json
from pathlib import Path

import numpy as np
import psutil
import pytest
from snapshots import changes

from lexspec import InputError, Vectors, load_vectors
from lexspec.data.formats.models.shared_rows import share_rows
from lexspec.data.formats.models.spacy_pipeline import SpacyPipeline, pipeline_language

from support import cosines

spacy = pytest.importorskip("spacy")

WORDS = ["billig", "teuer", "günstig", "Hund", "Katze", "Haus", "HAUS", "Heim"]
ROWS = [5, 0, 1, 2, 3, 4, 4, 4]
TEXT = "Hund billig Katze teuer neu Haus günstig Heim"


def pipeline(width=None):
    """With a `width`, it has a tagger and an entity recognizer that read the vectors."""
    nlp = spacy.blank("de")
    table = np.random.default_rng(0).normal(size=(6, 24)).astype(np.float32) + 1
    nlp.vocab.vectors = spacy.vectors.Vectors(strings=nlp.vocab.strings, data=table)
    for word, row in zip(WORDS, ROWS, strict=True):
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    nlp.add_pipe("sentencizer")
    for name in ("tagger", "ner") if width else ():
        reading = {"width": width, "embed_size": 20, "depth": 1, "pretrained_vectors": True}
        nlp.add_pipe(name, config={"model": {"tok2vec": reading}}).add_label("A")
    table = nlp.vocab.vectors
    nlp.initialize()
    nlp.vocab.vectors = table
    return nlp


def features(nlp):
    """All that the components learn of a text."""
    readers = (nlp.get_pipe(name).model.get_ref("tok2vec") for name in ("tagger", "ner"))
    return np.hstack([np.vstack(reader.predict([nlp.make_doc(TEXT)])) for reader in readers])


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "same").write_text("billig günstig\nHeim Hund\n")
    (tmp_path / "opposite").write_text("billig teuer\n")
    return ["--synonyms", "same", "--antonyms", "opposite"]


def test_every_key_is_read_in_its_order(tmp_path):
    nlp = pipeline()
    (tmp_path / "__init__.py").touch()
    nlp.to_disk(tmp_path / "de_toy-1.0")
    for folder in (tmp_path, tmp_path / "de_toy-1.0"):
        vectors = load_vectors(folder)
        assert vectors.words == WORDS and pipeline_language(folder) == "de"
        np.testing.assert_array_equal(vectors.matrix, nlp.vocab.vectors.data[ROWS])
    assert load_vectors(tmp_path, limit=3, keep={"teuer", "Haus"}).words == ["teuer"]


@pytest.mark.parametrize(("width", "columns"), [(8, 24 + 16), (16, 24 + 24)])
def test_predictions_stay_while_similarities_change(tmp_path, cli, pairs, width, columns):
    before = pipeline(width)
    before.to_disk(tmp_path / "before")
    cli("specialize", "before", "-o", "after", *pairs)
    cli("specialize", "before", "-o", "after.npz", *pairs)

    after = spacy.load(tmp_path / "after")
    assert (after.lang, after.pipe_names) == ("de", before.pipe_names)
    assert after.vocab.vectors.shape[1] == columns
    np.testing.assert_allclose(features(after), features(before), atol=1e-4)
    wanted = cosines(load_vectors(tmp_path / "after.npz").matrix)
    found = [[after.vocab[a].similarity(after.vocab[b]) for b in WORDS] for a in WORDS]
    np.testing.assert_allclose(found, wanted, atol=1e-4)
    assert found[0][1] < before.vocab["billig"].similarity(before.vocab["teuer"]) - 0.2
    assert after.vocab["billig"].vector_norm == pytest.approx(
        before.vocab["billig"].vector_norm, 1e-4
    )
    assert load_vectors(tmp_path / "after").dim == 24

    cli("specialize", "after", "-o", "after", *pairs)
    np.testing.assert_allclose(
        features(spacy.load(tmp_path / "after")), features(before), atol=1e-4
    )


def test_shared_rows_stay_shared_unless_their_words_part(tmp_path, cli, pairs):
    pipeline().to_disk(tmp_path / "toy")
    (tmp_path / "toy" / "notes.txt").write_text("mine")
    with changes(tmp_path / "toy") as changed:
        cli("specialize", "toy", "-o", "toy", *pairs, "model=retrofit")
    assert changed == {"meta.json", "vocab/vectors", "vocab/key2row"}
    table = spacy.load(tmp_path / "toy").vocab.vectors
    assert table.shape == (7, 24)
    assert table.find(keys=WORDS).tolist() == [*ROWS[:-1], 6]


def test_new_words_are_appended_and_the_components_ignore_them(tmp_path):
    before = pipeline(8)
    before.to_disk(tmp_path / "before")
    loaded = SpacyPipeline.load(tmp_path / "before")
    old = loaded.read()
    with pytest.warns(UserWarning, match="ner, tagger read the vectors"):
        loaded.save(Vectors([*WORDS, "neu"], [*old.matrix, old["Haus"] / 9]), tmp_path / "after")
    after = spacy.load(tmp_path / "after")
    assert after("neu").similarity(after("Haus")) == pytest.approx(1, abs=1e-4)
    assert after("neu").vector_norm > 3
    np.testing.assert_allclose(features(after), features(before), atol=1e-4)


def test_other_vectors_never_replace_a_pipeline(tmp_path, cli):
    pipeline().to_disk(tmp_path / "toy")
    with changes(tmp_path) as changed:
        cli("specialize", "starter", "-o", "toy", "--format", "spacy", status=1)
        assert "--limit" in cli("specialize", "toy", "-o", "toy", "--limit", 3, status=1).err
    assert not changed


def test_pipelines_that_cannot_be_read_say_why(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="no word vectors"):
        load_vectors(tmp_path)
    pipeline().to_disk(tmp_path)
    (tmp_path / "vocab/vectors").write_bytes((tmp_path / "vocab/vectors").read_bytes()[:-9])
    with pytest.raises(InputError, match="cannot read the spaCy pipeline"):
        load_vectors(tmp_path)
    (tmp_path / "vocab/vectors.cfg").write_text(json.dumps({"mode": "floret"}))
    with pytest.raises(InputError, match="floret"):
        load_vectors(tmp_path)


@pytest.mark.parametrize("seed", range(5))
def test_sharing_rows_changes_no_vector_and_wastes_no_row(seed):
    rng = np.random.default_rng(seed)
    old_rows, kinds = rng.integers(20, size=60), rng.integers(3, size=60)
    matrix = rng.normal(size=(3, 5)).astype(np.float32)[kinds]
    rows, leaders = share_rows(matrix, old_rows, 22)
    np.testing.assert_array_equal(matrix[leaders][rows], matrix)
    assert (leaders >= 0).sum() == len(set(zip(old_rows, kinds, strict=True)))
    firsts = np.unique(old_rows, return_index=True)[1]
    np.testing.assert_array_equal(rows[firsts], old_rows[firsts])


@pytest.mark.skipif(not hasattr(psutil.Process, "memory_maps"), reason="cannot list mapped files")
def test_saving_in_place_replaces_no_mapped_file(tmp_path, cli, pairs, monkeypatch):
    """Windows refuses that."""
    replace = Path.replace

    def replace_unless_mapped(path, target):
        assert str(target) not in [mapped.path for mapped in psutil.Process().memory_maps()]
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_unless_mapped)
    pipeline().to_disk(tmp_path / "toy")
    cli("specialize", "toy", "-o", "toy", *pairs)
    loaded = SpacyPipeline.load(tmp_path / "toy")
    new = Vectors(WORDS, np.eye(len(WORDS), 24))
    loaded.save(new, tmp_path / "toy")
    np.testing.assert_allclose(cosines(loaded.read().matrix), np.eye(len(WORDS)), atol=1e-6)


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.95])
@pytest.mark.parametrize("whole_lines", [False, True])
def test_a_truncated_config_is_refused(tmp_path, share, whole_lines):
    pipeline(8).to_disk(tmp_path)
    text = (tmp_path / "config.cfg").read_text()
    kept = text[: int(share * len(text))]
    (tmp_path / "config.cfg").write_text(kept.rpartition("\n")[0] if whole_lines else kept)
    with pytest.raises(InputError, match=r"config\.cfg is cut off"):
        load_vectors(tmp_path)
