import gzip
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspec import Corpus, InputError
from lexspec.data.base.threads import limit_threads
from lexspec.data.corpus.counts import StoredCounts
from lexspec.data.corpus.text import prose_words
from lexspec.data.corpus.tokens import Tokens

from support import ROOT, beside_mirror, toy_corpus
from twins import training as twin

TEXTS = st.lists(st.sampled_from(["a", "b", "cc", "é", "dd", "e", "\n", "\t", "  "]), max_size=80)


@given(TEXTS, st.integers(1, 2), st.integers(1, 25))
def test_counts_match_a_plain_loop(tmp_path_factory, parts, min_count, window):
    text, path = " ".join(["a", "a", *parts]), tmp_path_factory.mktemp("text") / "text"
    path.write_text(text, "utf-8")
    corpus = Corpus([path], min_count=min_count)
    found, (words, matrix) = corpus.cooccurrence(window), twin.counts(text, min_count, window)
    assert found.words == words
    np.testing.assert_allclose(found.matrix.toarray(), matrix, rtol=1e-6)
    assert found.nonzeros == corpus.count(window).nonzeros() == np.count_nonzero(matrix)


def test_budget_threads_and_shards_change_no_count(tmp_path):
    path = tmp_path / "one-line.txt"
    path.write_text(" ".join(f"w{n}" for n in np.random.default_rng(0).zipf(1.3, 200_000) % 3000))
    expected = Corpus([path], min_count=3).cooccurrence().triangle
    with limit_threads(3):
        spilled = Corpus([path], min_count=3, memory_mb=1).cooccurrence().triangle
    sharded = Corpus([path], min_count=3)
    sharded.count(shards=3)
    assert (spilled != expected).nnz == (sharded.cooccurrence().triangle != expected).nnz == 0


def test_a_folder_of_files_as_people_save_them(tmp_path):
    (tmp_path / "texts" / ".git").mkdir(parents=True)
    (tmp_path / "texts" / ".git" / "index").write_bytes(b"\0\1")
    (tmp_path / "texts" / "a.txt").write_bytes("\ufeff“The Cat,” she said.\r\nThe\xa0end".encode())
    (tmp_path / "texts" / "b.txt.gz").write_bytes(gzip.compress(b"the cat--again!"))
    found = Corpus([tmp_path / "texts"], min_count=1).cooccurrence()
    words, matrix = twin.counts("the cat she said\nthe end\nthe cat again", 1, 10)
    assert found.words == words
    np.testing.assert_allclose(found.matrix.toarray(), matrix)


def test_prose_keeps_inner_punctuation_and_combining_marks():
    tokens = ["Atlanta’s", "(term-end)", "3.5,", "a.b", "हिन्दी।", "--"]
    assert [prose_words(t) for t in tokens] == [
        ["atlanta's"],
        ["term-end"],
        ["3.5"],
        ["a", "b"],
        ["हिन्दी"],
        [],
    ]


def test_only_a_corpus_with_joiners_is_counted_anew(tmp_path):
    stored = ROOT / "tests/stored/version1"
    (tmp_path / "text").write_text("co\u00adoperate " * 3, "utf-8")
    for _ in range(2):  # the second time from what the cache remembers
        joined = Corpus([tmp_path / "text"], min_count=1, cache=tmp_path / "cache")
        assert joined.fingerprint.endswith("j") and joined.tokens.words == ["cooperate"]
        assert len(Corpus([stored / "corpus.txt"], cache=tmp_path / "cache").fingerprint) == 20


def test_a_share_keeps_whole_lines(tmp_path):
    (tmp_path / "text").write_text("a b c\n" * 5000)
    counts = Corpus([tmp_path / "text"], share=0.1).tokens.counts
    assert len(set(counts)) == 1 and 400 < counts[0] < 600


def test_saved_counts_are_reused_and_checked(tmp_path):
    path = toy_corpus(tmp_path / "toy.txt")
    stored = Corpus([path], cache=tmp_path / "cache").count()
    made = (stored.folder / "weights").stat().st_mtime_ns
    assert (
        Corpus([path], cache=tmp_path / "cache").count().folder / "weights"
    ).stat().st_mtime_ns == made
    (stored.folder / "weights").write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        Corpus([path], cache=tmp_path / "cache").count()
    assert (
        Corpus([toy_corpus(path, seed=1)], cache=tmp_path / "cache").count().folder != stored.folder
    )


@pytest.mark.parametrize(
    "name",
    [
        "window10/weights",
        "window10/columns",
        "window10/starts",
        "window10/counts.json",
        "tokens/tokens.i32",
        "tokens/vocabulary.npz",
    ],
)
@pytest.mark.parametrize("released", [False, True])
def test_damage_at_the_same_size_is_found(tmp_path, name, released):
    """Files from lexspec 0.1 have no checksums, so there only impossible values show."""
    if released:
        shutil.copytree(ROOT / "tests/stored/version1/corpora", tmp_path / "cache")
        (folder,) = (tmp_path / "cache").iterdir()
    else:
        folder = Corpus([toy_corpus(tmp_path / "toy")], cache=tmp_path).count().folder.parent
    path = folder / name
    load = Tokens.load if name.startswith("tokens") else StoredCounts.open
    load(path.parent)
    content = bytearray(path.read_bytes())
    middle = len(content) // 16 * 8
    if released:
        content[middle : middle + 16] = bytes(16)
    else:
        content[middle] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"damaged.*delete"):
        load(path.parent)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no words"),
        (b"ok\n\0\1\2", "line 2: not utf-8"),
        (b"\n\ncaf\xe9 x", "line 3.*--encoding"),
        (b"a b a", "minimum count of 20.*'a', occurs 2"),
    ],
)
def test_bad_corpora(tmp_path, content, message):
    (tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Corpus([tmp_path / "text"]).count()


def test_the_counts_are_stanfords():
    counts = Corpus([beside_mirror("corpus/english-7m.txt.gz")]).cooccurrence()
    assert (len(counts.words), counts.nonzeros) == (16_739, 13_259_413)
