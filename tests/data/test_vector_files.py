import gzip
import io
import resource
import subprocess
import sys
import warnings
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.fasttext import load_facebook_vectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lexspec
from lexspec import InputError, InputWarning, Vectors, load_vectors, save_vectors
from lexspec.data.formats.vectors import binary as binary_vectors
from lexspec.data.formats.vectors import text as text_vectors
from lexspec.data.starter import gensim_file
from lexspec.data.storage import source

from support import beside_mirror, random_vectors

CLEAN = "3 2\nBig 0.5 -1\nbig 1e-3 2\ncafé 3 4.25\n"
EXPECTED = Vectors(["Big", "big", "café"], [[0.5, -1], [1e-3, 2], [3, 4.25]])
FLOATS = st.floats(width=32, allow_nan=False, allow_infinity=False)


def assert_same(found, expected):
    assert found.words == expected.words
    np.testing.assert_array_equal(found.matrix, expected.matrix)


@pytest.fixture(params=["python", "compiled", "tiny blocks"])
def parser(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(text_vectors, "COMPILED_FROM_BYTES", 0)
    if request.param == "tiny blocks":
        monkeypatch.setattr(text_vectors, "BLOCK_BYTES", 7)
        monkeypatch.setattr(binary_vectors, "_BLOCK_BYTES", 7)


@pytest.fixture
def shared():
    return beside_mirror("inputs/vectors")


@pytest.mark.parametrize(
    "name",
    [
        "no-header.txt",
        "trailing-space-crlf.vec",
        "clean.bin",
        "no-newlines.bin",
        "clean.bin.gz",
        "one-member.zip",
    ],
)
def test_the_five(shared, name, parser):
    five = load_vectors(shared / "clean.txt")
    assert len(five) == 5 and {"Big", "big"} <= set(five.words)
    assert_same(load_vectors(shared / name), five)


def test_odd_but_readable_files(shared, parser):
    five = load_vectors(shared / "clean.txt")
    with pytest.warns(InputWarning, match="spaces"):
        spaced = load_vectors(shared / "spaces-in-words.bin")
    assert spaced.words == [*five.words, "at the rate", "route 66"]
    np.testing.assert_array_equal(spaced.matrix[:5], five.matrix)
    with pytest.warns(InputWarning, match="spaces"):
        assert set(load_vectors(shared / "spaces-in-words.txt").words) == {
            *five.words,
            "at the rate",
            "route 66",
        }
    with pytest.warns(InputWarning, match="cheap"):
        assert_same(load_vectors(shared / "duplicate-word.txt"), five)
    with pytest.warns(InputWarning, match="U\\+FFFD"):
        assert "\ufffd" in load_vectors(shared / "cut-utf8.bin").words[5]
    zero = load_vectors(shared / "zero-vector.txt")
    assert len(lexspec.specialize(zero, lexspec.load_lexicon("wordnet"))) == 6


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cut-short.bin", "ends inside vector 5 of 5"),
        ("short-row.txt", "line 4: 3 values expected and 2 found"),
        ("nan.txt", r"line \d: the vector of 'big'"),
    ],
)
def test_broken_files(shared, name, message, parser):
    with pytest.raises(InputError, match=message):
        load_vectors(shared / name)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "  ").replace("\n", " \n\n").strip(),
        "\n" + CLEAN.partition("\n")[2],
    ],
)
def test_text_as_people_save_it(tmp_path, text, parser):
    (tmp_path / "v.txt").write_bytes(text.encode())
    assert_same(load_vectors(tmp_path / "v.txt"), EXPECTED)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_must_be_named(tmp_path, encoding):
    (tmp_path / "v.txt").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        load_vectors(tmp_path / "v.txt")
    assert_same(load_vectors(tmp_path / "v.txt", encoding=encoding), EXPECTED)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", b"", "is empty"),
        ("v.txt", b"2 2\na 1 2\n", "promises 2 vectors and 1 follow"),
        ("v.txt", b"2 2\na 1 2\nb 0.5 1 2\n", "line 3: 2 values expected and 3 found"),
        ("v.txt", b"2 2\na 1 2 3\nb 4 5 6\n", "2 values expected and 3 found"),
        ("v.txt", b"1 2\na 1,5 2\n", "line 2: '1,5' is not a number"),
        ("v.bin", b"999999999 300\nabc ", "cannot hold"),
        # The bytes are in the test's id, which every worker must agree on: no timestamp.
        ("v.bin.gz", gzip.compress(b"999999999 300\nabc ", mtime=0), "ends inside vector 1"),
        ("v.bin.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cut off"),
        ("v.bin.gz", b"<!DOCTYPE html><title>404</title>", "HTML page"),
        ("v.bin", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("v.bin", gzip.compress(CLEAN.encode(), mtime=0), "ends in .gz"),
        ("v.kv", b"\x80\x04N.", "--trust-pickle"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_vectors(tmp_path / name)


def test_odd_bytes_in_files_from_other_tools():
    with pytest.warns(InputWarning, match="2 words hold broken characters"):
        load_vectors(gensim_file("w2v_keyedvectors_load_test.modeldata"))
    with pytest.warns(InputWarning, match="--encoding"):
        load_vectors(gensim_file("cp852_fasttext.bin"))
    assert "který" in load_vectors(gensim_file("cp852_fasttext.bin"), encoding="cp852")


def test_zip_members_and_expansion(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "v.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", CLEAN)
        archive.writestr("b.txt", "a 1 2\n" * 100_000)
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"\n" * 10**6))
    monkeypatch.setattr(source, "EXPANSION_FLOOR", 1000)
    with pytest.raises(InputError, match=r"a\.txt, b\.txt"):
        load_vectors(tmp_path / "v.zip")
    assert_same(load_vectors(f"{tmp_path}/v.zip:a.txt"), EXPECTED)
    for name in ("v.zip:b.txt", "b.txt.gz"):
        with pytest.raises(InputError, match="unpacks to more"):
            load_vectors(tmp_path / name)


def test_npz_headers_and_pickles_are_not_trusted(tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<f4", "fortran_order": False, "shape": (10**9, 300)}
    )
    with zipfile.ZipFile(tmp_path / "huge.npz", "w") as archive:
        archive.writestr("matrix.npy", header.getvalue())
    with pytest.raises(InputError, match="claims more"):
        load_vectors(tmp_path / "huge.npz")
    np.savez(tmp_path / "objects.npz", vocab=np.array(EXPECTED.words, object), emb=EXPECTED.matrix)
    with pytest.raises(InputError, match="--trust-pickle"):
        load_vectors(tmp_path / "objects.npz")
    assert_same(load_vectors(tmp_path / "objects.npz", trust_pickle=True), EXPECTED)


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.npz"])
def test_limit_and_keep(tmp_path, name, parser):
    vectors = random_vectors()
    save_vectors(vectors, tmp_path / name)
    assert_same(
        load_vectors(tmp_path / name, limit=10, keep={"w3", "w9", "w10"}),
        vectors.take(np.array([3, 9])),
    )


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("v.txt", None),
        ("v.vec.gz", None),
        ("v.bin", None),
        ("v.glove", "glove"),
        ("v.npz", None),
        ("v.safetensors", None),
        ("v.kv", None),
    ],
)
@given(data=st.data())
def test_what_is_written_reads_back_equal(tmp_path_factory, name, kind, data):
    free = name.endswith((".npz", ".safetensors", ".kv"))
    letters = st.characters(codec="utf-8", exclude_characters="" if free else " \t\n\r\v\f\0")
    words = data.draw(
        st.lists(st.text(letters, min_size=not free), min_size=1, max_size=5, unique=True)
    )
    vectors = Vectors(
        words,
        data.draw(arrays(np.float32, (len(words), data.draw(st.integers(2, 4))), elements=FLOATS)),
    )
    path = tmp_path_factory.mktemp("files") / name
    save_vectors(vectors, path, kind)
    assert_same(load_vectors(path, trust_pickle=True), vectors)


@given(
    st.lists(st.floats(-1e30, 1e30), min_size=1, max_size=9),
    st.sampled_from(["%.9g", "%r", "%f", "%+.3E"]),
)
def test_the_compiled_parser_agrees_with_python(tmp_path_factory, values, style):
    fields, path = [style % value for value in values], tmp_path_factory.mktemp("files") / "v.txt"
    path.write_text(f"1 {len(fields)}\nword {' '.join(fields)}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_vectors, "COMPILED_FROM_BYTES", 0)
        np.testing.assert_array_equal(
            load_vectors(path).matrix[0], np.array(list(map(float, fields)), "f")
        )


@pytest.mark.parametrize(
    ("kind", "options"),
    [("text", {}), ("binary", {"binary": True}), ("glove", {"no_header": True})],
)
def test_gensim_loads_what_is_written(tmp_path, kind, options):
    with pytest.warns(InputWarning, match="underscores"):
        save_vectors(Vectors(["low cost", "low_cost", "é"], EXPECTED.matrix), tmp_path / "v", kind)
    found = lexspec.from_gensim(KeyedVectors.load_word2vec_format(tmp_path / "v", **options))
    assert_same(found, Vectors(["low_cost_", "low_cost", "é"], EXPECTED.matrix))


def test_keyed_vectors_in_and_out(tmp_path):
    keyed = lexspec.to_gensim(EXPECTED)
    assert keyed.most_similar("big")[0][0] == "café"
    assert_same(lexspec.specialize(keyed, lexspec.Lexicon.from_pairs(), "none"), EXPECTED)
    model = Word2Vec([["a", "b"]], min_count=1, vector_size=4)
    model.save(str(tmp_path / "w.model"))
    assert_same(load_vectors(tmp_path / "w.model", trust_pickle=True), lexspec.from_gensim(model))


def test_spacy_loads_what_is_written_and_no_other_folder_is_replaced(tmp_path):
    spacy = pytest.importorskip("spacy")
    for _ in range(2):
        save_vectors(EXPECTED, tmp_path / "pipeline", "spacy")
    np.testing.assert_array_equal(
        [token.vector for token in spacy.load(tmp_path / "pipeline")("Big big café")],
        EXPECTED.matrix,
    )
    with pytest.raises(InputError, match="would be lost"):
        save_vectors(EXPECTED, tmp_path, "spacy")


@pytest.mark.parametrize(
    "name",
    [
        "euclidean_vectors.bin",
        "poincare_vectors.bin",
        "lee_fasttext.vec",
        "test_glove.txt",
        "high_precision.kv.txt",
        "high_precision.kv.bin",
        "lee_fasttext.bin",
        "lee_fasttext_new.bin",
        "crime-and-punishment.bin",
    ],
)
def test_files_from_other_tools(name):
    path = str(gensim_file(name))
    if name.startswith(("lee", "crime")) and name.endswith(".bin"):
        expected = load_facebook_vectors(path)
    else:
        expected = KeyedVectors.load_word2vec_format(
            path, binary=name.endswith(".bin"), no_header="glove" in name
        )
    with warnings.catch_warnings(action="ignore"):
        assert_same(load_vectors(path), lexspec.from_gensim(expected))


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.npz", "v.safetensors"])
def test_a_full_disk_leaves_the_earlier_output(tmp_path, name):
    save_vectors(EXPECTED, tmp_path / name)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot write"):
            save_vectors(random_vectors(2000, 100), tmp_path / name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert_same(load_vectors(tmp_path / name), EXPECTED)


def test_a_kill_while_writing_leaves_the_earlier_output(tmp_path):
    from support import wait_for

    save_vectors(EXPECTED, tmp_path / "v.txt")
    script = "import lexspec; lexspec.save_vectors(lexspec.load_vectors('starter'), 'v.txt')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as writer:
        wait_for(
            lambda: any(
                path.stat().st_size for path in tmp_path.glob(".*partial*") if path.exists()
            )
        )
        writer.kill()
    assert_same(load_vectors(tmp_path / "v.txt"), EXPECTED)


@pytest.mark.parametrize(("dim", "end"), [(2, b"\n"), (50, b"\n"), (5, b""), (50, b"")])
def test_binary_words_may_hold_spaces(tmp_path, monkeypatch, dim, end):
    monkeypatch.setattr(binary_vectors, "_BLOCK_BYTES", 9000)
    rng = np.random.default_rng(dim)
    endings = ["", "", " 66", " the", " at the rate", " Café", " a b", " 東京", " ", "  x"]
    words = [f"w{row}{rng.choice(endings)}" for row in range(3000)]
    matrix = rng.normal(size=(len(words), dim)).astype("<f4")
    rows = (b"%s %s%s" % (w.encode(), r.tobytes(), end) for w, r in zip(words, matrix, strict=True))
    (tmp_path / "v.bin").write_bytes(b"%d %d\n" % matrix.shape + b"".join(rows))
    with pytest.warns(InputWarning, match="words hold spaces"):
        vectors = load_vectors(tmp_path / "v.bin")
    assert vectors.words == words
    np.testing.assert_array_equal(vectors.matrix, matrix)
