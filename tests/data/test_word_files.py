"""Lexicons and rated pairs as users bring them."""

import pytest

from lexspec import InputError, InputWarning, load_lexicon
from lexspec.data.formats.rated_pairs import read_rated_file
from lexspec.data.lexicons.coverage import coverages

from support import beside_mirror

THREE = {frozenset(pair.split()) for pair in ("cheap inexpensive", "big large", "big huge")}
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="fr" language="fr">
<LexicalEntry id="e1"><Lemma writtenForm="cher"/><Sense id="s1" synset="dear">
<SenseRelation relType="antonym" target="s3"/></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="coûteux"/><Sense id="s2" synset="dear"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="bon marché"/><Sense id="s3" synset="low"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="prix"/><Sense id="s4" synset="price"/></LexicalEntry>
<Synset id="dear" partOfSpeech="a"/><Synset id="low" partOfSpeech="a"/>
<Synset id="price"><SynsetRelation relType="hyponym" target="low"/></Synset>
</Lexicon></LexicalResource>"""


def pairs_of(lexicon, relation="synonym"):
    return set(map(frozenset, lexicon.pairs(relation)))


def saved(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "name",
    ["pairs.txt", "prefixed.txt", "head-and-list.txt", "spreadsheet.csv", "solr-synonyms.txt"],
)
def test_the_shared_files(name):
    assert pairs_of(load_lexicon(synonyms=beside_mirror("inputs/lexicons") / name)) == THREE


def test_a_phrase_matches_underscores_and_case_is_a_fallback():
    lexicon = load_lexicon(synonyms=beside_mirror("inputs/lexicons/phrases.tsv"))
    assert lexicon.pairs("synonym") == [("cheap", "low cost"), ("big", "large")]
    aligned = lexicon.align(["Big", "big", "LARGE", "cheap", "low_cost"])
    assert aligned.pairs("synonym") == [("big", "LARGE"), ("cheap", "low_cost")]


@pytest.mark.filterwarnings("ignore::lexspec.InputWarning")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '\ufeff{"cheap": "inexpensive", "big": ["large", "huge"]}'),
        ("a.json", '[["cheap", "inexpensive"], ["big", "large"], ["huge", "big"]]'),
        ("a.json", '{"synonyms": {"cheap": ["inexpensive"], "big": ["large", "huge"]}}'),
        (
            "a.csv",
            "Our synonyms,,\r\n,,\r\nWORD,Synonyms,Notes\r\n"
            'cheap,inexpensive,ask Ops\r\nbig,"large, huge",\r\n',
        ),
        ("a.csv", "sep=;\n;cheap;inexpensive\n;big;large;huge\n"),
        ("a.csv", "word1,word2,score\ncheap,inexpensive,1\nbig,large,0.5\nbig,huge,1\n"),
        ("a.tsv", "cheap\tinexpensive\t0.9\rbig\tlarge\t0,8\rbig\thuge\t1\r"),
        ("a.txt", "Shop synonyms\n\ncheap  inexpensive\n\nbig: large huge"),
        ("a.csv", "synonym,word\ninexpensive,cheap\nlarge,big\nhuge,big\n"),
        ("a.txt", "cheap|inexpensive\nbig|large\nbig|huge\n"),
        ("a.txt", "cheap: inexpensive\nbig: large, huge\n"),
    ],
)
def test_kinds_of_lexicon(tmp_path, name, text):
    assert pairs_of(load_lexicon(synonyms=saved(tmp_path, name, text))) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "word1,word2,relation\nbig,large,Synonym\nbig,small,ANT\n",
        "big\tsynonym\tlarge\nbig\tantonym\tsmall\n",
        "relation,word 1,word 2\nsynonym,big,large\nantonym,big,small\n",
        "Word;Synonyms;Antonyms\nbig;large;small\n",
        '[["big", "large", "synonym"], ["big", "small", "antonym"]]',
    ],
)
def test_files_that_name_their_relations(tmp_path, text):
    lexicon = load_lexicon(relations=saved(tmp_path, "table", text))
    assert (lexicon.pairs("synonym"), lexicon.pairs("antonym")) == (
        [("big", "large")],
        [("big", "small")],
    )


def test_words_that_look_like_syntax_stay_words(tmp_path):
    assert len(load_lexicon(synonyms=saved(tmp_path, "a.txt", "w1 w2\nw3 w4\n")).words) == 4
    lexicon = load_lexicon(
        antonyms=saved(tmp_path, "a.txt", "left right\nen_route idle\n#yes #no\n")
    )
    assert lexicon.pairs("antonym") == [("left", "right"), ("en_route", "idle"), ("#yes", "#no")]
    assert (
        len(load_lexicon(synonyms=saved(tmp_path, "solr.txt", "a, b, c\\,d\n")).pairs("synonym"))
        == 3
    )


def test_a_skipped_line_is_named(tmp_path):
    with pytest.warns(InputWarning, match=r"lines with no pair: 1 \('2'\)"):
        load_lexicon(synonyms=saved(tmp_path, "a.txt", "a\tb\nbig large\nc\td\n"))


@pytest.mark.filterwarnings("ignore::lexspec.InputWarning")
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no pair"),
        ("big\nlarge\n", "no pair"),
        ('{"big":\n["large",]}', "line 2: not valid JSON"),
        ('{"big": [["large"]], "a": [[]]}', "unknown shape"),
        ("a => b\n => c\n", "line 2"),
        ("word1,word2,relation\na,b,cousin\n", "line 2: unknown relation 'cousin'"),
        ('a\t"b\nc\td\n', "line 1: a quotation mark"),
    ],
)
def test_bad_lexicons(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load_lexicon(synonyms=saved(tmp_path, "a.txt", text))


def test_the_report_accounts_for_every_pair(tmp_path):
    lexicon = load_lexicon(synonyms=saved(tmp_path, "a.txt", "a b\nb a\nA b\nc c\na zzz\n"))
    (report,) = coverages([("a.txt", lexicon)], ["a", "b", "c"])
    assert (report.read, report.used, report.repeated, report.unknown, report.unknown_words) == (
        5,
        1,
        3,
        1,
        ["zzz"],
    )


def test_wn_lmf(tmp_path):
    lexicon = load_lexicon(relations=saved(tmp_path, "fr.xml", LMF))
    assert lexicon.pairs("synonym") == [("cher", "coûteux")]
    assert lexicon.pairs("antonym") == [("cher", "bon marché")]
    assert ("coûteux", "bon marché") in lexicon.pairs("indirect_antonym")
    assert lexicon.pairs("hypernym") == [("bon marché", "prix")]
    with pytest.raises(InputError, match="no entities"):
        load_lexicon(relations=saved(tmp_path, "fr.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>'))


@pytest.mark.parametrize(
    "text",
    [
        "big\tlarge\t9.5\nhot\tcold\t1\n",
        "\ufeffRatings from May 2024\r\n\r\nWord 1;Word 2;Score\r\n"
        "big;large;9,5\r\n;;\r\nhot;cold;1\r\n",
        'big,large,"9,5"\nhot,cold,1',
        "score,word1,word2\n9.5,big,large\n1,hot,cold\n",
        "big large 9,5\nhot cold 1\n",
        ",word1,word2,pos,score,sd\n0,big,large,A,9.5,0.3\n1,hot,cold,A,1,0.2\n",
    ],
)
def test_kinds_of_rated_pairs(tmp_path, text):
    rated = read_rated_file(saved(tmp_path, "a.csv", text))
    pairs, ratings = rated.pairs, rated.ratings
    assert (pairs, ratings.tolist()) == ([("big", "large"), ("hot", "cold")], [9.5, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,9,5\n", "decimal commas"),
        ("w1,w2,score\na,b,9,5\n", "line 2: a decimal comma"),
        ("a,b,1\nc,d,\n", "line 2"),
        ("word1,word2,score\na,b,n/a\nc,d,1\n", "line 2"),
        ("", "two words"),
    ],
)
def test_bad_rated_pairs(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_rated_file(saved(tmp_path, "a.csv", text))
