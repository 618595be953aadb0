"""`lexspec data add`, and the lexicon of the joint paper."""

import gzip
import hashlib
from pathlib import Path

import pytest

from lexspec.data.base.errors import InputError, MissingDataError
from lexspec.data.downloads import catalog
from lexspec.data.downloads.catalog import DataSet, Source, add_copy, fetch_source, local_path
from lexspec.data.lexicons.named import named_lexicon
from lexspec.data.loading import corpus_path, load_vectors

from support import needs_mirror


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPEC_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


def md5(content):
    return f"md5:{hashlib.md5(content).hexdigest()}"


def test_google_news_is_taken_in_either_packing_and_read_where_it_is(cli, monkeypatch):
    packed = gzip.compress(b"1 2\nword " + bytes([0, 0, 128, 63]) * 2 + b"\n")
    Path("GoogleNews.bin.gz").write_bytes(packed)
    assert "checksum" in cli("data", "add", "google_news", "GoogleNews.bin.gz", status=1).err
    [source] = catalog.data_sets()["google_news"].files
    assert local_path(source) is None
    monkeypatch.setitem(vars(source), "other_checksums", [md5(packed)])
    cli("data", "add", "google_news", "GoogleNews.bin.gz")
    assert load_vectors("google_news").words == ["word"]
    Path("GoogleNews.bin.gz").write_bytes(packed[:-1])
    with pytest.raises(InputError, match="damaged"):
        load_vectors("google_news")


def test_one_of_several_files_is_known_by_its_checksum_or_its_name():
    first, second = (Source(f"set/{n}.txt", "https://x", md5(n.encode())) for n in "ab")
    data = DataSet("", "", [first, second], {}, None)
    Path("renamed").write_text("b")
    assert add_copy(data, Path("renamed")) == {second: Path("renamed")}
    assert fetch_source(second).samefile("renamed") and local_path(first) is None
    Path("a.txt").write_text("a")
    Path("b.txt").write_text("wrong")
    with pytest.raises(InputError, match=r"b\.txt is not"):
        add_copy(data, Path())
    assert local_path(first) is None
    with pytest.raises(InputError, match="none of the pinned"):
        add_copy(data, Path("b.txt"))


def test_ukwac_has_no_download_and_no_checksum(cli):
    with pytest.raises(MissingDataError, match="lexspec data add ukwac PATH"):
        corpus_path("ukwac")
    assert "no such file" in cli("data", "add", "ukwac", "parts", status=1).err
    Path("parts").mkdir()
    assert "no known checksum" in cli("data", "add", "ukwac", "parts").err
    assert corpus_path("ukwac").samefile("parts")


@needs_mirror
def test_jointreps_has_the_papers_eight_relations():
    lexicon = named_lexicon("jointreps")
    assert len(lexicon.relations) == 8
    hypernyms = set(lexicon.pairs("hypernym"))
    assert ("fawn", "deer") in hypernyms and ("deer", "fawn") not in hypernyms
