"""The synthetic files of `lexspec bench large_papers`, and what large inputs must not repeat."""

import os
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

from lexspec.data import InputError, Lexicon
from lexspec.data.corpus import Corpus, counting
from lexspec.data.lexicons import named
from lexspec.data.loading import load_vectors
from lexspec.data.storage import files
from lexspec.pipeline.bench import large_papers
from lexspec.pipeline.fit.inputs import vectors as vector_input
from lexspec.pipeline.fit.inputs.corpora import open_corpus
from lexspec.pipeline.fit.steps import prepare
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files

from support import needs_mirror


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_vectors_read_back_with_the_benchmarks_words():
    vectors = large_papers.vectors_with(["zyzzyva", "two words"], 200)
    large_papers.write_google_news(vectors, Path("news.bin.gz"))
    found = load_vectors("news.bin.gz")
    assert found.words == vectors.words and found.words[100:102] == ["zyzzyva", "w101"]
    np.testing.assert_allclose(found.matrix, vectors.matrix[:], rtol=2**-7)


def test_the_synonyms_are_words_that_share_an_antonym(monkeypatch):
    opposites = [("hot", "cold"), ("warm", "cold"), ("torrid", "cold"), ("up", "down")]
    large_papers.write_synonyms(Lexicon.from_pairs(antonym=opposites), 2, Path("synonym.txt"))
    monkeypatch.setattr(named, "fetch", lambda file: Path("synonym.txt"))
    found = named._head_lists("synonym", "omega/synonym.txt")
    assert set(found.words) == {"hot", "warm", "torrid"} and found.synonyms.nnz == 4


def test_the_corpus_is_vertical_latin_1_with_zipfs_frequencies():
    large_papers.write_ukwac([f"w{row}" for row in range(1000)], 25_000, Path("ukwac"))
    tokens = Corpus(["ukwac"], min_count=1, encoding="latin-1").tokens
    assert tokens.total == 25_000 and tokens.words[0] == "w0"
    assert tokens.counts[0] / tokens.counts[37] == pytest.approx(10, rel=0.3)
    assert tokens.total / (tokens.length - tokens.total) == pytest.approx(23, rel=0.2)
    with pytest.raises(InputError, match="--encoding"):
        Corpus(["ukwac"]).count()


def test_a_corpus_is_hashed_once_until_it_changes(monkeypatch):
    path, hashed, digest = Path("corpus.txt"), [], files.file_digest
    monkeypatch.setattr(files, "file_digest", lambda *given: hashed.append(1) or digest(*given))
    path.write_text("one two")
    os.utime(path, (0, 0))
    first = Corpus([path]).fingerprint
    assert Corpus([path], share=0.1).fingerprint != first and len(hashed) == 1
    time.sleep(0.02)
    path.write_text("one six")
    second = Corpus([path]).fingerprint
    os.utime(path, (0, 0))  # the size and the time of the first
    assert Corpus([path]).fingerprint == second != first


def test_counting_merges_its_runs_on_the_way_and_changes_no_count(monkeypatch):
    words = np.random.default_rng(0).choice(list("abcdefgh"), 4000)
    Path("corpus.txt").write_text(" ".join(words))
    whole = Corpus(["corpus.txt"]).cooccurrence().triangle
    on_disk, merge = [], counting.merge_counts

    def watched(runs, *arguments):
        on_disk.append(len(list(runs[0].folder.parent.iterdir())))
        return merge(runs, *arguments)

    monkeypatch.setattr(counting, "merge_counts", watched)
    monkeypatch.setattr(counting, "_LARGEST_CHUNK", 100)
    assert (Corpus(["corpus.txt"]).cooccurrence().triangle != whole).nnz == 0
    assert on_disk == [16, 16, 11]


def test_a_job_frees_the_counts_of_the_one_before():
    Path("corpus.txt").write_text("one two\n" * 20)
    job = compose(["model=joint_glove"], Files(corpus=("corpus.txt",)))
    first = open_corpus(job)
    counts = weakref.ref(first.cooccurrence())
    assert counts() is not None
    open_corpus(job)
    assert counts() is None and first.cooccurrence().nonzeros == 2


@needs_mirror
def test_the_vectors_are_read_once_for_each_task(monkeypatch):
    read, load = [], vector_input._load
    monkeypatch.setattr(vector_input, "_task_vectors", {})
    monkeypatch.setattr(vector_input, "_load", lambda *given: read.append(1) or load(*given))
    for task in ["simlex", "similarity"] * 2:
        prepare(compose([f"task={task}", "model=none", "lexicon=none"], Files()))
    assert len(read) == 2
