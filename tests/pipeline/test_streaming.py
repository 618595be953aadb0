"""A large file stays on disk, and every command behaves as if it were in memory."""

import gzip
import json
import os
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.data import InputError, Vectors
from lexspec.data.derived import lazy
from lexspec.data.formats.vectors import streaming
from lexspec.data.neighbors.exact import nearest_blocks
from lexspec.models.maps import moves, word_map

from support import random_lexicon, random_vectors

pytestmark = pytest.mark.filterwarnings("ignore:.*words hold spaces")

LISTS = ("--synonyms", "synonyms.csv", "--antonyms", "antonyms.csv")


@pytest.fixture(autouse=True)
def small_windows(monkeypatch):
    monkeypatch.setattr(lazy, "WHOLE_ROWS", 100)
    monkeypatch.setattr(lazy, "WINDOW_ROWS", 64)
    monkeypatch.setattr(streaming, "STREAMED_FROM_BYTES", 0)
    monkeypatch.setattr(moves, "COMMON_ROWS", 200)
    monkeypatch.setattr(word_map, "_CELL_WORDS", 2)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")


@pytest.fixture
def vectors(cli):
    """The last window has ten rows, and the forms of `cat` lie in three windows."""
    made = random_vectors(330, 12)
    words = list(made.words)
    for row, word in {
        3: "cat",
        150: "cats",
        329: "Cats",
        200: "ice cream",
        300: "although",
    }.items():
        words[row] = word
    made.matrix[[150, 329]] += 4 * made.matrix[3]
    made.matrix[250] = 0
    lexicon = random_lexicon(words[:100], synonym=60, antonym=20)
    extra = {"synonym": [("cat", "w9"), ("w1 w2", "w5"), ("absent", "w7")], "antonym": []}
    for relation, more in extra.items():
        lines = (f"{a},{b}\n" for a, b in lexicon.pairs(relation) + more)
        Path(f"{relation}s.csv").write_text("".join(lines))
    return Vectors(words, made.matrix)


def binary(words, matrix):
    rows = (
        word.encode() + b" " + row.tobytes() + b"\n"
        for word, row in zip(words, matrix, strict=True)
    )
    return b"%d %d\n" % matrix.shape + b"".join(rows)


@pytest.fixture
def both_ways(cli, monkeypatch):
    """Runs a command streamed and then in memory. Returns each run's messages and new files."""
    opened = []
    collected = streaming._StreamedRows._collected

    def spy(rows, matrix):
        opened.append(collected(rows, matrix))
        return opened[-1]

    monkeypatch.setattr(streaming._StreamedRows, "_collected", spy)

    def run(*arguments, status=0):
        found = []
        for least_bytes in (0, 1 << 40):
            monkeypatch.setattr(streaming, "STREAMED_FROM_BYTES", least_bytes)
            earlier = set(Path().iterdir())
            opened.clear()
            with warnings.catch_warnings(action="always"):
                said = cli(*arguments, status=status)
            assert status or isinstance(opened[0], lazy.LazyVectors) == (least_bytes == 0)
            written = {path.name: path.read_bytes() for path in set(Path().iterdir()) - earlier}
            for name in written:
                Path(name).unlink()
            found.append((said, written))
        return found

    return run


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("in.bin", "-o out.bin"),
        ("in.bin", "-o out.txt model.scope=all --keep-lengths --limit 320"),
        ("in.bin.gz", "-o out.bin model.scope=all model.discount=1"),
        ("in.txt", "-o out.txt --format glove model=diffusion_plus"),
    ],
)
def test_streaming_writes_and_says_the_same(source, flags, vectors, both_ways):
    content = binary([*vectors.words, "w4"], np.vstack([vectors.matrix, vectors.matrix[:1]]))
    Path("in.bin").write_bytes(content)
    Path("in.bin.gz").write_bytes(gzip.compress(content))
    lexspec.save_vectors(vectors.take(np.arange(200)), "in.txt")
    streamed, held = both_ways("specialize", source, *LISTS, *flags.split())
    assert streamed == held
    assert "synonyms.csv: read" in streamed[0].err
    assert json.loads(streamed[1][f"{flags.split()[1]}.lexspec.json"])["coverage"]


def test_windows_do_not_change_the_result(vectors, monkeypatch):
    lexicon = lexspec.load_lexicon(synonyms="synonyms.csv", antonyms="antonyms.csv")
    settings = [{"scope": "all", "add_missing": True}, {}, {"model": "diffusion_plus"}]
    windowed = [lexspec.specialize(vectors, lexicon, **each) for each in settings]
    monkeypatch.setattr(lazy, "WHOLE_ROWS", 1000)
    for found, each in zip(windowed, settings, strict=True):
        whole = lexspec.specialize(vectors, lexicon, **each)
        np.testing.assert_allclose(found.matrix, whole.matrix, atol=1e-5)


def test_only_late_rows_consult_fewer_cells(vectors, monkeypatch):
    lexicon = random_lexicon(vectors.words[4:150], synonym=300)
    quick = lexspec.specialize(vectors, lexicon, scope="all").matrix
    monkeypatch.setattr(moves, "COMMON_ROWS", 1000)
    exact = lexspec.specialize(vectors, lexicon, scope="all").matrix
    np.testing.assert_allclose(quick[:200], exact[:200], atol=1e-5)
    assert np.abs(quick[200:] - exact[200:]).max() > 1e-4
    assert np.median((quick[200:] * exact[200:]).sum(axis=1)) > 0.99


def test_the_report_the_map_and_added_words_stream_too(vectors, both_ways):
    Path("in.bin").write_bytes(binary(vectors.words, vectors.matrix))
    more = ("--report", "page.html", "--save-map", "words.map", "--add-missing", "model.scope=all")
    (said, streamed), (expected, held) = both_ways(
        "specialize", "in.bin", "-o", "out.bin", *LISTS, *more
    )
    assert said == expected
    pages = [re.sub(rb"base64,[^\"]*", b"", files["page.html"]) for files in (streamed, held)]
    assert pages[0] == pages[1]
    results = []
    for files in (streamed, held):
        Path("result.bin").write_bytes(files["out.bin"])
        results.append(lexspec.load_vectors("result.bin"))
    assert results[0].words == results[1].words
    assert results[0].words[-1] == "absent"
    np.testing.assert_allclose(results[0].matrix, results[1].matrix, atol=1e-5)

    Path("words.map").write_bytes(streamed["words.map"])
    applied, applied_whole = both_ways("apply", "words.map", "in.bin", "-o", "out.bin")
    assert applied == applied_whole


@pytest.mark.parametrize("fault", ["NaN", "ends inside", "more follows"])
def test_bad_input_gets_the_same_error_and_writes_nothing(fault, vectors, both_ways):
    if fault == "NaN":
        vectors.matrix[310, 2] = np.nan
    content = binary(vectors.words, vectors.matrix)
    cut = {"ends inside": content[:-9], "more follows": content + b"w999 1234"}
    Path("in.bin").write_bytes(cut.get(fault, content))
    streamed, held = both_ways("specialize", "in.bin", "-o", "out.bin", *LISTS, status=1)
    assert streamed == held
    assert fault in streamed[0].err
    assert not streamed[1]


def test_the_input_may_be_the_output(vectors, cli):
    Path("in.bin").write_bytes(binary(vectors.words, vectors.matrix))
    for output in ("out.bin", "in.bin"):
        cli("specialize", "in.bin", "-o", output, *LISTS, "model.scope=all")
    assert Path("in.bin").read_bytes() == Path("out.bin").read_bytes()


@pytest.mark.parametrize("shortened", [False, True])
def test_an_input_that_changes_midway_leaves_the_earlier_output(shortened, vectors):
    source, output = Path("in.bin"), Path("out.bin")
    source.write_bytes(binary(vectors.words, vectors.matrix))
    output.write_bytes(b"earlier")
    earlier = set(Path().iterdir())
    with streaming.open_vectors(source, output) as opened:
        if shortened:
            os.truncate(source, 9000)
        else:
            os.utime(source, (1, 1))
        with pytest.warns(match="space"), pytest.raises(InputError, match="changed while"):
            lexspec.save_vectors(opened, output)
    assert output.read_bytes() == b"earlier"
    assert set(Path().iterdir()) == earlier


def test_lazy_rows_are_the_files_rows_and_have_its_neighbors(vectors):
    Path("in.bin").write_bytes(binary(vectors.words, vectors.matrix))
    rng = np.random.default_rng(0)
    with streaming.open_vectors("in.bin", Path("out.bin")) as opened:
        for shape in (0, 1, 5, 900, (4, 3)):
            rows = rng.integers(len(vectors), size=shape)
            np.testing.assert_array_equal(opened.matrix[rows], vectors.matrix[rows])
        asked = np.array([3, 329, 70])
        found, expected = (next(nearest_blocks(v.matrix, asked, 12)) for v in (opened, vectors))
    np.testing.assert_array_equal(found[1], expected[1])
    np.testing.assert_allclose(found[2], expected[2], atol=1e-6)
