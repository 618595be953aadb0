"""Benchmarks as `data/datasets` declares them, and the names of a user's own."""

from inspect import signature
from pkgutil import resolve_name
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspec.data.downloads.catalog import data_sets
from lexspec.data.words.vocabulary import loose_key, match_words, spellings
from lexspec.evaluation.benchmarks import BENCHMARK_NAMES, load_benchmarks
from lexspec.evaluation.statistics import Metric


def test_every_declaration_is_whole():
    assert len(BENCHMARK_NAMES) == sum(len(data.benchmarks) for data in data_sets().values())
    for data in data_sets().values():
        assert data.citation and data.license
        for name, declared in data.benchmarks.items():
            arguments = dict(declared)
            signature(resolve_name(f"lexspec.evaluation.{arguments.pop('reader')}")).bind(
                name, **arguments
            )
            assert declared["split"] in ("dev", "test") and declared["metric"] in get_args(Metric)
            file = declared.get("file", "gensim:")
            assert file.startswith("gensim:") or file in {source.file for source in data.files}


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["../x.tsv", "a/y.tsv"], ["x", "y"]),
        (["x.tsv", "a/x.tsv"], ["x.tsv", "a/x.tsv"]),
        (["../x.tsv", "x.tsv"], ["x.tsv", "here/x.tsv"]),
        (["../simlex.tsv"], ["simlex.tsv"]),
        (["{top}/men.tsv"], ["men.tsv"]),
    ],
)
def test_own_files_get_names_that_mlflow_takes(files, names, tmp_path, monkeypatch):
    (tmp_path / "here" / "a").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "here")
    files = [file.format(top=tmp_path) for file in files]
    for file in files:
        (tmp_path / "here" / file).write_text("big\tlarge\t9\nbig\tsmall\t1\nold\tnew\t2\n")
    assert [benchmark.name for benchmark in load_benchmarks(files).values()] == names


WORDS = st.lists(st.text("aAß _", min_size=1, max_size=3), unique=True, max_size=12)


@given(WORDS, WORDS)
def test_the_matcher_tries_spellings_in_order(queries, words):
    def first(forms):
        return next((words.index(form) for form in forms if form in words), -1)

    strict = [first(spellings(query)) for query in queries]
    index = {word: row for row, word in enumerate(words)}
    for given_index in (None, index):
        found = match_words(queries, words, any_case=False, index=given_index)
        np.testing.assert_array_equal(found, strict)
    loose = [
        first([*spellings(query)[:2], *(w for w in words if loose_key(w) == loose_key(query))])
        for query in queries
    ]
    np.testing.assert_array_equal(match_words(queries, words), loose)
