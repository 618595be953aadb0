"""Documents and corpora in every format, as people save them."""

import csv
import gzip
import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspec
from lexspec import Corpus, InputError
from lexspec.data import InputWarning
from lexspec.data.formats.texts.file import TextFile, TextOptions
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.formats.texts.tagged import ColumnReader

from support import ROOT, beside_mirror
from twins import tagged as twin

A, B = "the dog chased a ball", "a cat watched the dog"
RECORDS = [{"id": "A17", "text": A}, {"id": "B22", "text": B}]
LEMMAS = {"chased": "chase", "watched": "watch"}


def jsonl(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def tagged(opening, row, closing):
    lines = []
    for name, text in (("A17", A), ("B22", B)):
        words = enumerate(text.split(), 1)
        lines += [opening.format(name), *(row.format(n, w, LEMMAS.get(w, w)) for n, w in words)]
        lines.append(closing)
    return "\n".join(lines) + "\n"


CONLLU = tagged("# sent_id = {}", "{0}\t{1}\t{2}\tX\t_\t_\t0\tdep\t_\t_", "")
UKWAC = tagged('<text id="{}">\n<s>', "{1}\tNN\t{2}", "</s>\n</text>")
TAGGED = {
    "treebank.conllu": CONLLU,
    "treebank.txt": CONLLU,
    "ukwac.xml": '<?xml version="1.0"?>\n<corpus>\n' + UKWAC + "</corpus>",
    "lemma-first": tagged('<text id="{}">\n<s>', "{1}\t{2}\tNN\t{0}", "</text>\n</s>"),
    "sketch.vert": tagged("<doc n='1' id='{}'>\n<p>", "{1}\tNN\t{1}\t{2}\n<g/>", "</p>\n</doc>"),
}
WITH_IDS = {
    **TAGGED,
    "tokens-only.vrt": tagged('<text id="{}">\n<s>', "{1}", "</s>\n</text>"),
    "a.JSONL": jsonl(RECORDS),
    "json-lines.txt": jsonl(RECORDS),
    "anserini.json": "\n".join(
        json.dumps({"docid": r["id"], "contents": r["text"]}, indent=1) for r in RECORDS
    ),
    "nested.jsonl": jsonl(
        {"_id": {"$oid": r["id"]}, "_source": {"body": r["text"]}} for r in RECORDS
    ),
    "langchain.jsonl": jsonl(
        {"page_content": r["text"], "metadata": {"id": r["id"]}} for r in RECORDS
    ),
    "titled.jsonl": jsonl(
        [{"_id": "A17", "title": None, "text": A}, {"_id": "B22", "title": "a cat", "text": B[6:]}]
    ),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 2, "documents": RECORDS}),
    "by-id.json": json.dumps({"A17": A, "B22": B}),
    "records-by-id.json": json.dumps({"A17": {"text": A}, "B22": {"text": B}}),
    "pandas.json": json.dumps({"id": {"0": "A17", "1": "B22"}, "text": {"0": A, "1": B}}),
    "a.csv": f"id,text\nA17,{A}\n\n,\nB22,{B}",
    "excel.csv": f'sep=;\nExport of today;\nDoc ID;Text\nA17;"{A}"\nB22;{B}\n',
    "pandas.csv": f",review_id,stars,review\n0,A17,5,{A}\n1,B22,5,{B}\n",
    "survey.csv": f"id,What did you see there?\nA17,{A}\nB22,{B}\n",
    "marco.tsv": f"A17\t{A}\nB22\t{B}\n",
    "excel.txt": f"id\ttext\nA17\t{A}\nB22\t{B}\n",
}
NUMBERED = {
    "a.txt": f"{A}\n{B}\n",
    "strings.json": json.dumps([A, B]),
    "tokens.jsonl": jsonl({"tokens": text.split()} for text in (A, B)),
    "one-column.csv": f"{A}\n{B}\n",
    "labels.tsv": f"ham\t{A}\nham\t{B}\n",
    "treetagger.txt": tagged("", "{1}\tNN\t{2}", ""),
}


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def lines_of(path, **options):
    corpus = Corpus([path], min_count=1, **options)
    tokens = corpus.tokens
    text = " ".join([*tokens.words, "\n"][at] for at in tokens.read(0, tokens.length))
    return [line.strip() for line in text.split("\n") if line.strip()]


@pytest.mark.parametrize("name", [*WITH_IDS, *NUMBERED])
def test_each_form_gives_the_same_two_documents(tmp_path, name):
    text = (WITH_IDS | NUMBERED)[name]
    windows = gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))
    for path in saved(tmp_path, {name: text, f"{name}.gz": windows}).iterdir():
        found = read_documents(path)
        assert (found.ids, found.texts) == (
            ["A17", "B22"] if name in WITH_IDS else ["1", "2"],
            [A, B],
        )
        assert lines_of(path) == [A, B]


def test_the_shared_files():
    for path in beside_mirror("inputs/texts").iterdir():
        found = read_documents(path)
        assert found.ids == ["A17", "B22"]
        assert [text.replace("\n", " ") for text in found.texts] == lines_of(path) == [A, B]


@pytest.mark.parametrize("name", TAGGED)
def test_lemmas(tmp_path, name):
    found = lines_of(saved(tmp_path, TAGGED) / name, lemmas=True)
    assert found == ["the dog chase a ball", "a cat watch the dog"]


@pytest.mark.parametrize(
    "text",
    [
        "<s> the dog </s>\n",
        "[laughs] the dog\n",
        "{x} y\n",
        "dog\tcat\tball\n",
        "a\nb\n",
        "NASA\tESA\n",
    ],
)
def test_plain_text_that_looks_like_a_format_stays_plain(tmp_path, text):
    found = read_documents(saved(tmp_path, {"corpus": text * 3}) / "corpus")
    assert found.texts == (text * 3).splitlines()


def test_fields_can_be_named(tmp_path):
    rows = [{"id": 1, "sku": "A17", "q": "the dog chased", "a": "a ball it saw", "text": "no"}]
    saved(tmp_path, {"a.jsonl": jsonl(rows), "b.csv": "1,A17,the dog chased,a ball it saw\n"})
    for name, id_field, text_field in (("a.jsonl", "SKU", "q,a"), ("b.csv", "2", "3,4")):
        found = read_documents(tmp_path / name, id_field=id_field, text_field=text_field)
        assert (found.ids, found.texts) == (["A17"], [f"{A} it saw"])


def test_a_tsv_file_may_have_no_quoting(tmp_path):
    texts = ['"Stop, she said to him', 'a 5" disk of mine', '"Go" he said to her']
    saved(tmp_path, {"a.tsv": "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))})
    assert read_documents(tmp_path / "a.tsv").texts == texts


@given(
    st.lists(
        st.text('ab é,;|"\t\n\\', min_size=1).map(lambda text: f"x{text}"), min_size=1, max_size=5
    ),
    st.sampled_from(",;\t"),
    st.integers(1, 40),
)
def test_any_texts_come_back(tmp_path_factory, texts, separator, block_size):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    records = [{"id": number, "text": text, "seen": None} for number, text in enumerate(texts)]
    files = {"a.csv": table.getvalue(), "a.json": json.dumps(records), "a.jsonl": jsonl(records)}
    folder = saved(tmp_path_factory.getbasetemp() / "any-texts", files)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TextFile.blocks, "__defaults__", (block_size,))
        for name in files:
            assert read_documents(folder / name).texts == texts


@given(st.data(), st.booleans(), st.booleans())
def test_the_kernel_matches_its_twin_wherever_blocks_are_cut(data, numbered, lemmas):
    word = st.sampled_from(["dog", "é", "10 000", "<", ">", "#", "_", "<unknown>", "@card@"])
    if numbered:
        number = st.sampled_from(["1", "2", "12", "1-2", "2.1"])
        line = st.tuples(number, word, word).map("\t".join) | st.sampled_from(["", "# a = b"])
    else:
        tags = st.sampled_from(["", "<s>", "</s>", '<text id="a">', "<g/>", "<sic>"])
        line = st.tuples(word, word, word).map("\t".join) | tags
    lines = [f"{each}\n" for each in data.draw(st.lists(line, max_size=12))]
    cut = data.draw(st.integers(0, len(lines)))
    reader = ColumnReader(
        TextFile(Path("a"), TextOptions()), 2 if lemmas else numbered * 1, 2, numbered
    )
    text = (reader.read("".join(lines[:cut])) + reader.read("".join(lines[cut:]))).decode()
    found = [sentence.split() for sentence in text.split("\n") if sentence]
    assert found == twin.sentences("".join(lines), numbered, lemmas)


def test_stray_lines_of_a_web_corpus_are_reported(tmp_path):
    text = "CURRENT URL http://example.org\n" + UKWAC.replace("ball\tNN", "ball&amp;co\tNN")
    with pytest.warns(InputWarning, match="1 lines.*line 1$"):
        found = lines_of(saved(tmp_path, {"a.xml": text}) / "a.xml", prose=False)
    assert found == [f"{A}&co", B]


def test_a_folder_of_pages(tmp_path):
    page = "<!DOCTYPE html><style>p {}</style><nav>Home</nav>"
    page += "<p>a <b>c</b>at<p>R&amp;D<script>x()</script>"
    files = {
        "A.TXT": A,
        "guide/b.mdx": B,
        "guide/c.html": page,
        "d.jsonl": jsonl([{"text": "more"}]),
    }
    others = {"logo.png": b"\x89PNG\0", "site.css": "p {}", "package.json": '{"name": "x"}'}
    others |= {"tsconfig.json": "{ // no JSON\n}", "values.csv": "id,value\n1,2\n"}
    saved(tmp_path, files | others | {".git/HEAD": "ref"})
    with pytest.warns(
        InputWarning, match=r"skipped logo\.png, package\.json, site\.css, ts.*, values"
    ):
        found = read_documents(tmp_path)
        assert lines_of(tmp_path) == [A, "more", B, "a cat", "r d"]
    assert found.ids == ["A.TXT", "d.jsonl:1", "guide/b.mdx", "guide/c.html"]
    assert found.texts == [A, "more", B, "a cat\nR&D"]


def test_a_data_sets_readme_is_no_data(tmp_path):
    saved(tmp_path, {"train.conllu": CONLLU, "README.md": "About it", "LICENSE.txt": "Free"})
    with pytest.warns(InputWarning, match=r"skipped LICENSE\.txt, README\.md"):
        assert lines_of(tmp_path) == [A, B]


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="no path names a pipe")
def test_a_pipe_is_read_once():
    reading, writing = os.pipe()
    os.write(writing, jsonl(RECORDS).encode())
    os.close(writing)
    assert read_documents(f"/dev/fd/{reading}").texts == [A, B]
    os.close(reading)


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.jsonl", jsonl([{"q": A, "a": B}]), {}, '--text-field.*"q", "a"'),
        ("a.jsonl", jsonl(RECORDS), {"text_field": "body"}, 'no field "body".*"id", "text"'),
        ("a.jsonl", jsonl(RECORDS) + '{"id": 3, "te', {}, "line 3: not JSON"),
        ("a.jsonl", jsonl([*RECORDS, {"id": 3}]), {}, 'line 3: there is no field "text"'),
        ("a.json", json.dumps(RECORDS)[:-1], {}, "cut off"),
        ("a.json", "[" * 100_000, {}, "too deep"),
        ("a.json", '{"name": "x", "version": 2}', {}, "not a list of documents"),
        ("a.csv", f"id,text\n1,{A}\n2,well, {B}\n", {}, "line 3: 3 cells"),
        ("a.csv", f'id,text\n1,"{A}\n2,{B}\n', {}, "line 2: a quoted cell"),
        ("a.csv", "id\nA17\nB22\n", {}, "--text-field"),
        ("a.conllu", CONLLU + "1\tcut", {}, "line 15: expected a number"),
        ("a.vrt", UKWAC.replace("\t", " "), {}, "separated by tabs"),
        ("a.vrt", WITH_IDS["tokens-only.vrt"], {"lemmas": True}, "looks like lemmas"),
        ("a.xml", "<feed><entry>the dog</entry></feed>", {}, "no format"),
        ("a.txt", A, {"text_field": "text"}, "--text-field is for JSON"),
        ("a.txt", A, {"lemmas": True}, "neither CoNLL-U"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_unclear_or_broken_is_refused(tmp_path, name, text, options, message):
    with pytest.raises(InputError, match=message):
        lines_of(saved(tmp_path, {name: text}) / name, **options)


def test_counts_of_a_file_that_was_read_as_plain_text_are_not_reused(tmp_path):
    # Markdown is plain text, as every file was to earlier releases, and a name is in no digest.
    saved(tmp_path, {"a.md": UKWAC, "a.xml": UKWAC})
    options = {"min_count": 1, "cache": tmp_path / "cache"}
    assert "nn" in Corpus([tmp_path / "a.md"], **options).cooccurrence().words
    assert Corpus([tmp_path / "a.xml"], **options).tokens.total == 10
    assert "chase" in Corpus([tmp_path / "a.xml"], **options, lemmas=True).tokens.words
    stored = ROOT / "tests/stored/version1"
    plain = Corpus([shutil.copy(stored / "corpus.txt", tmp_path)], **options)
    assert (stored / "corpora" / plain.fingerprint).is_dir()


def test_the_flags_reach_the_reader(cli, workdir):
    rows = [{"n": 7, "sku": "A17", "q": A, "a": "dog dog dog"}]
    saved(workdir, {"a.jsonl": jsonl(rows), "a.conllu": CONLLU})
    counting = ("corpus.min_count=1", "--json")
    assert cli("count", "a.jsonl", "--text-field", "a", *counting)["tokens"] == 3
    folders = {cli("count", "a.conllu", *flag, *counting)["folder"] for flag in ([], ["--lemmas"])}
    assert len(folders) == 2
    for name, vector in (("old.txt", [1, 0]), ("new.txt", [0, 1])):
        lexspec.save_vectors(lexspec.Vectors(["ball"], np.array([vector])), name)
    changed = ("changed", "old.txt", "new.txt", "a.jsonl", "--id-field", "sku", "--text-field")
    assert [cli(*changed, field).out for field in "qa"] == ["A17\n", ""]
    with pytest.raises(InputError, match="neither CoNLL-U"):
        lexspec.train("a.jsonl", lexspec.Lexicon.from_pairs(), lemmas=True)
