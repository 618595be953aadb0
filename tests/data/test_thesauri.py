"""The lexicon formats that have a signature, the limits, and `lexspec inspect`."""

import json
from argparse import Namespace
from pathlib import Path

import pytest

from lexspec import InputError, InputWarning, Lexicon, load_lexicon
from lexspec.data.formats.lexicons.base import pairs
from lexspec.data.storage import source
from lexspec.pipeline.commands import inspect

from support import beside_mirror

WITH_ANTONYMS = ("plural", "relationship", "workbook", "mythes", "extension")


def read(tmp_path, text, name="a.txt", encoding="utf-8", **options):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return load_lexicon(synonyms=tmp_path / name, **options)


def listed(lexicon, *relations):
    return {"-".join(sorted(pair)) for relation in relations for pair in lexicon.pairs(relation)}


def one_way(lexicon):
    ends = zip(*lexicon.one_way.nonzero(), strict=True)
    return {lexicon.words[a] + lexicon.words[b] for a, b in ends}


@pytest.mark.filterwarnings("ignore::lexspec.InputWarning")
@pytest.mark.parametrize("folder", ["sheets", "thesauri"])
def test_the_shared_files(folder):
    paths = sorted(beside_mirror(f"inputs/{folder}").iterdir())
    assert len(paths) >= 7
    for path in paths:
        lexicon = load_lexicon(**{"relations" if path.suffix == ".xml" else "synonyms": path})
        more = {"head-opposite"} if path.stem == "late-keyword" else set()
        antonyms = {"big-small", "quick-slow"} if path.name.startswith(WITH_ANTONYMS) else set()
        synonyms = listed(lexicon, "synonym", "similar")
        assert synonyms == {"big-large", "big-huge", "fast-quick", *more}, path
        assert listed(lexicon, "antonym") == antonyms, path
        assert lexicon.reading.startswith(f"{path}: ") and "\n" not in lexicon.reading


def test_solr_follows_lucene(tmp_path):
    rules = "#x, y\n\\#a, b\\, c\nd\\=>e => f|0.5, g\\|2\nh,, i =>\nj => j, k\n"
    assert listed(read(tmp_path, rules), "synonym") == {
        "#a-b, c",
        "d=>e-f",
        "d=>e-g|2",
        "h-i",
        "j-k",
    }
    with pytest.raises(InputError, match="line 1: a rule needs one"):
        read(tmp_path, "a => b => c\n")


def test_one_way_rules_survive_until_a_two_way_listing(tmp_path):
    lexicon = read(tmp_path, "a => b\nc => d\nd => c\ne => f\ne, f\ng => h\nH => G\ni => j\n")
    assert one_way(lexicon) == {"ab", "gh", "HG", "ij"}
    assert lexicon.fingerprint == Lexicon(lexicon.words, lexicon.relations).fingerprint
    aligned = lexicon.align(list("jihgba"))
    assert one_way(aligned) == one_way(aligned.flattened()) == {"ab", "ij"}
    other = Lexicon.from_pairs(similar=[("j", "i")], hypernym=[("a", "b")])
    assert one_way(aligned.merge(other)) == one_way(other.merge(aligned)) == {"ab"}
    assert not other.one_way.nnz


def test_mythes_labels_in_any_language(tmp_path):
    text = (
        "ISO8859-1\nhund|1\n-|Hund|Köter (mies)|Töle (ugs.)|Tier (Oberbegriff)\n"
        "köter|1\n-|Köter (mies)|Hund\n"
        "groß|2\n-|riesig|klein (verkehrt)\n(Antonym)|winzig\nklein|1\n-|groß (verkehrt)\n"
    )
    lexicon = read(tmp_path, text, "a.dat", "latin-1")
    assert listed(lexicon, "synonym") == {"Hund-Köter", "Hund-Töle", "groß-riesig"}
    assert lexicon.pairs("hypernym") == [("Hund", "Tier")]
    assert listed(lexicon, "antonym") == {"groß-winzig"}
    assert "left out 2 terms labeled (verkehrt)" in lexicon.reading
    with pytest.raises(InputError, match="line 2: fewer than 2 senses"):
        read(tmp_path, "UTF-8\na|2\n-|b\n")


@pytest.mark.parametrize(
    ("location", "pair", "sign"),
    [
        ("mythes/th_en_US_v2.dat", ("cheap", "expensive"), -1),
        ("openthesaurus-de/openthesaurus.txt", ("Atomspaltung", "Kernspaltung"), 1),
    ],
)
def test_the_start_of_debians_thesauri(tmp_path, location, pair, sign):
    path = Path("/usr/share", location)
    if not path.exists():
        pytest.skip(f"no {path}")
    text = path.read_text("utf-8")
    if path.suffix == ".dat":
        text = "UTF-8" + text[text.index("\ncheap|") : text.index("\ncheat|")]
    lexicon = read(tmp_path, text[:30_000], path.name)
    assert lexicon.signs([pair]).tolist() == [sign]
    assert not any(word.endswith(("term)", "(ugs.)")) for word in lexicon.words)


def test_obo_takes_exact_synonyms(tmp_path):
    text = (
        '[Term]\nid: X:1\nname: a ! remark\nsynonym: "b \\"c\\" ! d" EXACT []\n'
        'synonym: "e" BROAD []\n[Typedef]\nid: r\nname: f\nsynonym: "g" EXACT []\n'
    )
    lexicon = read(tmp_path, text)
    assert lexicon.pairs("synonym") == [("a", 'b "c" ! d')]
    assert "left out 1 BROAD" in lexicon.reading


def test_skos_keeps_languages_apart(tmp_path):
    labels = (("pref", "en", "big"), ("alt", "en-GB", "large"), ("pref", "de", "groß"))
    inner = "".join(f'<s:{k}Label xml:lang="{tag}">{word}</s:{k}Label>' for k, tag, word in labels)
    text = (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        f'xmlns:s="http://www.w3.org/2004/02/skos/core#"><s:Concept>{inner}</s:Concept></rdf:RDF>'
    )
    assert read(tmp_path, text, "a.xml").pairs("synonym") == [("big", "large")]


def test_prolog_quotes_and_antonyms(tmp_path):
    text = "s(1,1,'o''er',a,1,0).\ns(2,1,'under',a,1,0).\ns(1,2,'over(p)',a,1,0).\nant(1,2,2,1).\n"
    lexicon = read(tmp_path, text)
    assert (listed(lexicon, "synonym"), listed(lexicon, "antonym")) == (
        {"o'er-over"},
        {"over-under"},
    )


def test_an_extension_of_a_wordnet(tmp_path):
    inner = '<Lemma writtenForm="{0}"/><Sense id="s{0}" synset="y{0}"/>'
    entry = '<LexicalEntry id="{0}">' + inner + "</LexicalEntry>"
    external = '<ExternalLexicalEntry id="{}"><Sense id="{}" synset="yb"/></ExternalLexicalEntry>'
    text = (
        f"<LexicalResource>{''.join(map(entry.format, 'abc'))}"
        f"{external.format('a', 'x')}{external.format('absent', 'z')}"
        '<ExternalSynset id="yc"><SynsetRelation relType="eq_synonym" target="ya"/>'
        "</ExternalSynset></LexicalResource>"
    )
    with pytest.warns(InputWarning, match=r"skipped 1 senses.*'absent'"):
        assert listed(read(tmp_path, text), "synonym") == {"a-b", "a-c"}


@pytest.mark.parametrize("line", ["w1 w2\n", "w1, w2\n", "w1 => w2\n"])
def test_too_many_pairs_are_refused_before_the_rest_is_read(tmp_path, monkeypatch, line):
    monkeypatch.setattr(pairs, "MOST_PAIRS", 100)
    with pytest.raises(InputError, match="over 100 pairs"):
        read(tmp_path, line * 1_000_000 + "ÿ", encoding="latin-1")  # the last byte is no UTF-8


def test_a_format_that_is_read_whole_has_a_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MOST_WHOLE_BYTES", 10)
    with pytest.raises(InputError, match="read whole"):
        read(tmp_path, '{"big": ["large"]}')


@pytest.mark.parametrize(
    ("text", "kind", "first"),
    [
        ("Word,Synonym,Score\nbig,large,1\n", "lexicon", {"synonym": [["big", "large"]]}),
        (
            "Acronym,Meaning,Count\nTV,television,7\n",
            "lexicon",
            {"synonym": [["television", "TV"]]},
        ),
        ("big\tlarge\t9.5\n", "rated pairs", [["big", "large", 9.5]]),
        ("big 1 2\nlarge 3 4\n", "vectors", ["big", "large"]),
    ],
)
def test_inspect_tells_the_kinds_apart(tmp_path, capsys, text, kind, first):
    (tmp_path / "a.txt").write_text(text)
    options = Namespace(
        arguments=[str(tmp_path / "a.txt")],
        encoding="utf-8",
        trust_pickle=False,
        json=True,
        **dict.fromkeys(("layout", "columns", "limit")),
        **dict.fromkeys(("synonyms", "antonyms", "relations"), ()),
    )
    inspect.main(options)
    found = json.loads(capsys.readouterr().out)
    assert (found["kind"], found["first"]) == (kind, first)
    options.json = False
    inspect.main(options)
    assert capsys.readouterr().out.startswith(found["reading"])
