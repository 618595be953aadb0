"""Glossaries and acronym lists as people keep them."""

import json

import pytest

from lexspec import InputError, InputWarning, load_lexicon

from support import beside_mirror

pytestmark = pytest.mark.filterwarnings("ignore::lexspec.InputWarning")


def pairs_of(lexicon, relation="synonym"):
    return set(map(frozenset, lexicon.pairs(relation)))


def test_the_shared_glossaries():
    folder = beside_mirror("inputs/glossaries")
    for name, pairs in json.loads(folder.with_suffix(".json").read_text("utf-8")).items():
        if pairs is None:
            with pytest.raises(InputError, match=r"holds definitions|unknown shape"):
                load_lexicon(synonyms=folder / name)
        else:
            assert pairs_of(load_lexicon(synonyms=folder / name)) == set(map(frozenset, pairs)), (
                name
            )


def read(tmp_path, name, text, flag="synonyms", **options):
    (tmp_path / name).write_text(text, "utf-8")
    return load_lexicon(**{flag: tmp_path / name}, **options)


def written(expected):
    """`a~b~c  d~e` as the pairs of each first term with the others."""
    entries = (entry.split("~") for entry in expected.split("  "))
    return {frozenset((head, term)) for head, *terms in entries for term in terms}


ACRONYMS = "SLA~service level agreement  HSE~health, safety and environment"
SOFA = "sofa~couch~settee  film~movie"
GROUPS = f"{SOFA}  couch~settee"


@pytest.mark.parametrize(
    "heading",
    [
        "Acronym,Definition",
        "Abbreviation / Acronym,Full form",
        "Term,Description",
        "Title,Meaning",
        "Abkürzung,Bedeutung",
        "Sigle,Signification",
        "Sigla,Descrição",
        "Аббревиатура,Расшифровка",
        "英文缩写,英文全称",
        "略語,正式名称",
        "shortName,longName",
        "Acronym,Whatever",
        "",
    ],
)
def test_headings_of_acronym_lists(tmp_path, heading):
    rows = '\nSLA,service level agreement\nHSE,"health, safety and environment"\n'
    for name in ("a.csv", "a.txt"):
        assert pairs_of(read(tmp_path, name, heading + rows)) == written(ACRONYMS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "Acronym,Meaning\nSLA,service level agreement\nHSE,health, safety and environment",
        ),
        ("a.csv", "SLA,service level agreement\nHSE,health, safety and environment"),
        ("a.csv", '"SLA,service level agreement"\n"HSE,""health, safety and environment"""\n'),
        ("a.tsv", "service level agreement\tSLA\nhealth, safety and environment\tHSE\n"),
        (
            "a.tsv",
            "Abbr\tFull name\tDescription\nSLA\tservice level agreement\tA promise.\n"
            "\tsomething else\t\nHSE\thealth, safety and environment\t\n",
        ),
        (
            "a.tsv",
            "Term\tDefinition\nSLA\tservice level agreement. It says what we promise.\n"
            "Churn\tThe rate at which customers leave\nHSE\thealth, safety and environment\n",
        ),
        ("a.txt", "SLA service level agreement\nHSE health, safety and environment\n"),
        ("a.txt", "SLA - service level agreement\nHSE – health, safety and environment\n"),
        ("a.txt", "SLA=service level agreement\nHSE=health, safety and environment\n"),
        ("a.txt", '"SLA":"service level agreement"\n"HSE":"health, safety and environment"\n'),
        (
            "a.md",
            "- **SLA**: service level agreement\n- **HSE:** health, safety and environment",
        ),
        ("a.md", "Ours.\n\nSLA service level agreement\n\nHSE health, safety and environment\n"),
        ("a.md", "SLA\n: service level agreement\n\nHSE\n: health, safety and environment\n"),
        ("a.md", "*[SLA]: service level agreement\n*[HSE]: health, safety and environment\n"),
        (
            "a.md",
            "## SLA\n\nservice level agreement. A promise.\n\n## Churn\n\nThe rate of leaving.\n\n"
            "## health, safety and environment (HSE)\n\nA department.\n",
        ),
        (
            "a.md",
            "---\ntitle: Ours\n---\nNote: ask Ops\n\n| Acronym | Term |\n|-|\n"
            "| **SLA** | [service level agreement](a.md) |\n\n## H\n\nAcronym | Term\n-|-\n"
            "`HSE` | health, safety and environment\n",
        ),
        ("a.yml", "SLA: service level agreement\nHSE: health, safety and environment\n"),
        (
            "a.json",
            '{"SLA": {"name": "service level agreement", "year": 1},'
            ' "HSE": {"name": "health, safety and environment"}}',
        ),
        (
            "a.json",
            '{"acronyms": [{"abbreviations": ["SLA"], "definitions": [{"definition": "service level'
            ' agreement"}]}, {"abbreviations": ["HSE"], "definitions": ["health, safety and '
            'environment"]}]}',
        ),
    ],
)
def test_kinds_of_acronym_lists(tmp_path, name, text):
    assert pairs_of(read(tmp_path, name, text)) == written(ACRONYMS)


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ("couch, settee", "couch~settee"),
        ("couch / settee", "couch~settee"),
        ("couch/settee", "couch~settee"),
        ("沙发、长椅，睡椅", "沙发~长椅~睡椅"),
        ("['couch, long', \"settee's\"]", "couch, long~settee's"),
        ("['couch' 'settee']", "couch~settee"),
        ("{couch,settee}", "couch~settee"),
        ("Leukemia, Myeloid; AML", "Leukemia, Myeloid~AML"),
        ("2,4-D, N,N-dimethylamine", "2,4-D~N,N-dimethylamine"),
        ("Benzene, 1,2-dichloro-", "Benzene, 1,2-dichloro-"),
        ("TCP/IP, Acme, Inc.", "TCP/IP~Acme, Inc."),
        ("iron (II), poly(a, b) acid, couch (dated, rare)", "iron (II)~poly(a, b) acid~couch"),
        ("sultry, odd, fat, angry", "sultry~odd~fat~angry"),
    ],
)
def test_a_cell_is_a_list_or_one_term(tmp_path, cell, terms):
    lexicon = read(tmp_path, "a.tsv", f"Term\tSynonyms\nsofa\t{cell}\n")
    assert pairs_of(lexicon) == written(f"sofa~{terms}")


def test_an_acronym_may_have_several_terms(tmp_path):
    text = "MS: multiple sclerosis, Microsoft\nTV: television, telly\ncdi: clean, dry, intact\n"
    expected = "MS~multiple sclerosis~Microsoft  TV~television~telly  cdi~clean, dry, intact"
    assert pairs_of(read(tmp_path, "a.txt", text)) == written(expected)


def test_the_reading_counts_split_cells_and_a_flag_overrides_it(tmp_path):
    text = 'term,synonym\nbig,"large, huge+vast"\nRGB,"red, green, blue"\n'
    reading = read(tmp_path, "a.csv", text).reading
    assert "cells split into lists: 1 ('large, huge+vast')" in reading
    assert "cells kept whole: 1 ('red, green, blue')" in reading
    for split, expected in [
        ("no", "big~large, huge+vast  RGB~red, green, blue"),
        ("yes", "big~large~huge+vast  RGB~red~green~blue"),
        ("+", "big~large, huge~vast  RGB~red, green, blue"),
    ]:
        assert pairs_of(read(tmp_path, "a.csv", text, columns=f"split={split}")) == written(
            expected
        )


def test_placeholders_are_reported_unless_they_are_the_acronym(tmp_path):
    with pytest.warns(InputWarning, match=r"placeholders left out: 2 \('TBD', 'none'\)"):
        lexicon = read(tmp_path, "a.csv", "lamp,TBD\nbed,none\nto be done,TBD\nTBA,to be announced")
    assert pairs_of(lexicon) == written("TBD~to be done  TBA~to be announced")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "concept_id,term,preferred\nC1,sofa,1\nC2,film,1\nC1,couch,0\nC2,movie,0\nC1,settee,0",
            None,
        ),
        (
            "001,1,(),sofa\n001,2,(),couch\n001,3,(IT),settee\n\n002,1,(),film\n002,1,(),movie\n",
            None,
        ),
        ('7,"sofa, couch, settee"\n9,"film, movie"\n', None),
        ("seat,sofa\nseat,couch\n,settee\nart,film\nart,movie\n", "group=A,word=B"),
    ],
)
def test_rows_grouped_by_an_id(tmp_path, text, columns):
    assert pairs_of(read(tmp_path, "a.txt", text, columns=columns)) == written(GROUPS)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "- sofa: couch, settee\n- film: movie\n", SOFA),
        ("a.md", "- sofa\n  - couch\n  - settee\n- film\n  - movie\n", SOFA),
        (
            "a.md",
            "## intent:see\n- a [movie](art:film), please\n\n## synonym:sofa\n- couch\n- settee",
            SOFA,
        ),
        ("a.md", "* sofa, couch, settee\n* film, movie\n", SOFA),
        (
            "a.txt",
            "| Word | Synonyms |\n|---|---|\n| sofa | couch<br>settee |\n| film | movie |",
            SOFA,
        ),
        ("a.txt", "sofa:\n  - couch\n  - settee\nfilm: [movie]\n", SOFA),
        ("a.yml", "- sofa: [couch]\n- sofa: settee\n- film: movie\n", SOFA),
        (
            "a.yml",
            "- term: sofa\n  aliases: [couch, settee]\n- {term: film, aliases: movie}\n",
            SOFA,
        ),
        ("a.yml", "version: 1\nseats:\n  sofa: [couch, settee]\narts:\n  film: [movie]\n", SOFA),
        ("a.yml", "no: [false, 1.10]\n", "no~false~1.10"),
        ("a.yml", "- search: sofa => couch, settee\n- index: film => movie\n", SOFA),
        ("a.json", '["sofa, couch, settee", "film => movie"]', GROUPS),
        (
            "a.json",
            '{"settings": {"analysis": {"filter": {"ours": {"type": "synonym", "synonyms":'
            ' ["sofa, couch, settee", "film => movie"]}}}}}',
            GROUPS,
        ),
        (
            "a.json",
            '{"hits": [{"objectID": "a", "type": "synonym",'
            ' "synonyms": ["sofa", "couch", "settee"]},'
            '{"objectID": "b", "type": "altCorrection1", "word": "film", "corrections": ["movie"]},'
            '{"objectID": "c", "type": "placeholder", "replacements": ["y"]}]}',
            GROUPS,
        ),
        (
            "a.jsonl",
            '{"id": "a", "synonyms": ["sofa", "couch", "settee"]}\n'
            '{"id": "b", "root": "film", "synonyms": ["movie"]}\n',
            GROUPS,
        ),
        (
            "a.json",
            '{"stopWords": ["a"], "synonyms": {"sofa": ["couch", "settee"], "film": ["movie"]}}',
            SOFA,
        ),
        (
            "a.yml",
            "nlu:\n- synonym: sofa\n  examples: |\n    - couch\n    - settee\n- lookup: x\n"
            "  examples: |\n    - y\n- intent: see\n  examples: |\n"
            '    - a [movie]{"entity": "art", "value": "film"} or [play](art)\n',
            SOFA,
        ),
        (
            "a.txt",
            "# ours\nsofa =>\n  SYNONYM: couch\n  SYNONYM(0.5): settee # rare\n  UP(9): leather\n"
            '"film" =>\n  SYNONYM: movie\n  @_id: "7"\nkid* =>\n  SYNONYM: child $1\n',
            SOFA,
        ),
    ],
)
def test_structured_formats(tmp_path, name, text, expected):
    assert pairs_of(read(tmp_path, name, text)) == written(expected)


def test_rules_and_expansions_keep_their_direction(tmp_path):
    for name, text in [
        ("a.csv", "Acronym,Meaning\nTV,television\n"),
        ("a.json", '[{"id": "a", "root": "TV", "synonyms": ["television"]}]'),
        ("a.txt", "TV =>\n  SYNONYM: television\n"),
    ]:
        lexicon = read(tmp_path, name, text)
        assert [lexicon.words[at[0]] for at in lexicon.preferred.nonzero()] == ["TV", "television"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.json",
            '{"name": "app", "scripts": {"test": "run"}, "files": ["a"], "b": {"c": {}}}',
            "shape",
        ),
        ("a.yml", "server:\n  host: here\n  port: 80\nlogging:\n  path: there\n", "unknown shape"),
        ("a.json", '[{"get": ["hi"], "set": "ping"}]', "unknown shape"),
        ("a.json", '[{"type": "synonym", "synonyms": ["a", "b"]}, {"type": "x"}]', "entry 2"),
        ("a.tsv", "term\tsynonym\nheart attack\t\ntype two\t\n", "no pair"),
        ("a.yml", "big large\n", "unknown shape"),
        ("a.yml", "a: [b\n", "line 2: not valid YAML"),
        ("a.yml", "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases"),
        ("a.yml", "[" * 99, "levels deep"),
        ("a.md", "# Read me\n\nInstall it and run it.\n", "no table or list"),
        ("a.txt", '[synonyms]\nbig = ["large"]\n', "code, markup or prose"),
        ("a.tex", "\\newacronym{vm}{VM}{virtual machine}\n", "code, markup or prose"),
        ("a.txt", "Churn: the rate at which our customers leave\n", "holds definitions"),
        ("a.tsv", "big\tlarge, huge\tsmall, tiny\nquick\tfast, swift\tslow, lazy\n", "no heading"),
        ("a.csv", "".join(f"a{c},{r},b{c}\n" for c in "xyz" for r in "pq"), "few values"),
    ],
)
def test_what_is_no_list_of_terms_is_refused_as_such(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, text)


def test_a_long_list_of_words_may_hold_any_word(tmp_path):
    text = "big\tlarge\n" * 300 + "zero\tnone\nword\tsynonym\nant\nbed\tN/A\n"
    assert pairs_of(read(tmp_path, "a.tsv", text)) == written("big~large  zero~none  word~synonym")


def test_a_plain_file_can_be_told_its_relation(tmp_path):
    lexicon = read(tmp_path, "a.txt", "dog pet animal\n", "relations", columns="relation=hypernym")
    assert lexicon.pairs("hypernym") == [("dog", "pet"), ("dog", "animal")]
    with pytest.raises(InputError, match="--columns relation=hypernym"):
        read(tmp_path, "a.txt", "dog pet\n", "relations")
    with pytest.raises(InputError, match="is for --relations"):
        read(tmp_path, "a.txt", "dog pet\n", columns="relation=hypernym")


def test_a_heading_alone_is_no_pair(tmp_path):
    (tmp_path / "empty.csv").write_text("Word,Synonyms,Antonyms\n")
    with pytest.raises(InputError, match="holds no pair"):
        load_lexicon(synonyms=tmp_path / "empty.csv")
