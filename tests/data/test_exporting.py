import csv
from pathlib import Path

import pytest

import lexspec
from lexspec import InputError, InputWarning, Lexicon
from lexspec.data.glossary import Glossary

PAIRS = [
    ("virtual machine", "VM"),
    ("VM host agent", "VHA"),
    ("information technology", "IT"),
    ("C sharp", "C#"),
    ("CD28 deficient", "CD28(-)"),
    ("red, green, and blue", "RGB"),
    ("x => y\\", "a|0.9"),
    ("心肌梗死", "心脏病发作"),
    (":)", "smiley"),
    ("multiple sclerosis", "MS"),
    ("Microsoft", "MS"),
    ("millisecond", "ms"),
]


def exported(path, **options):
    with pytest.warns(InputWarning, match="MS has several meanings"):
        result = lexspec.export(Lexicon.from_pairs(synonym=PAIRS), path, **options)
    return result, path.read_text("utf-8").splitlines()


def test_rules_are_escaped_and_keep_their_synonym(tmp_path):
    _, lines = exported(tmp_path / "rules.txt")
    assert {
        "VM => virtual machine, VM",
        "VMs => virtual machines, VMs",
        r"RGB => red\, green\, and blue, RGB",
        r"a\|0.9 => x \=> y\\, a\|0.9",
        "心脏病发作 => 心肌梗死, 心脏病发作",
    } <= set(lines)
    assert "vm host agent => vm host agent" in map(str.lower, lines)


def test_what_the_usual_analyzer_would_mistake_is_left_out_and_named(tmp_path):
    result, lines = exported(tmp_path / "rules.txt")
    left_out = {term for term, _ in result.left_out}
    assert left_out == {"IT", "C#", "CD28(-)", "MS", "ms", "smiley"}
    assert not {line.split(" => ")[0].lower() for line in lines} & {"it", r"c\#", "ms", "smiley"}
    assert {line.split()[3] for line in lines if line.startswith("# Left out:")} == left_out


def test_exact_rules_are_those_of_rewrite(tmp_path):
    exported(tmp_path / "rules.txt", exact=True)
    rules = Glossary.of(Lexicon.from_pairs(synonym=PAIRS)).rules
    read = lexspec.load_lexicon(synonyms=tmp_path / "rules.txt")
    pairs = {(read.words[a], read.words[b]) for a, b in zip(*read.one_way.nonzero(), strict=True)}
    assert pairs == {(synonym, term) for synonym, term in rules.items() if term != ":)"}


def test_a_table_reads_back_as_the_same_lexicon(cli):
    Path("ours.csv").write_text("term,synonym\nVM,virtual machine\nMicrosoft,MS\nmass spec,MS\n")
    Path("opposites.txt").write_text("client server\n")
    flags = ("--synonyms", "ours.csv", "--antonyms", "opposites.txt")
    assert cli("export", *flags, "-o", "tidy.csv", "--json")["rows"] == 4
    with Path("tidy.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["term"], rows[0]["synonym"]) == ("virtual machine", "VM")
    assert "several meanings" in rows[1]["note"]
    read = lexspec.load_lexicon(synonyms="tidy.csv")
    assert Glossary.of(read).entries == {"virtual machine": ["VM"]}
    assert len(read.pairs("synonym")) == 3
    assert read.pairs("antonym") == [("client", "server")]


def test_formulas_and_list_signs_in_a_table_read_back(tmp_path):
    pairs = [("upvote", "+1"), ("-ve", "negative"), ("either", "a|b"), ("cancer", "Tumor, Solid")]
    lexspec.export(Lexicon.from_pairs(synonym=pairs), tmp_path / "tidy.csv")
    assert ",'+1," in (tmp_path / "tidy.csv").read_text("utf-8")
    read = lexspec.load_lexicon(synonyms=tmp_path / "tidy.csv")
    assert set(map(frozenset, read.pairs("synonym"))) == set(map(frozenset, pairs))


def test_only_exported_rules_are_replaced(tmp_path):
    first, second = (Lexicon.from_pairs(synonym=[pair]) for pair in PAIRS[:2])
    for name in ("synonyms.txt", "tidy.csv"):
        (tmp_path / name).write_text("couch, sofa\n")
        with pytest.raises(InputError, match="someone's work"):
            lexspec.export(first, tmp_path / name)
        assert (tmp_path / name).read_text() == "couch, sofa\n"
    lexspec.export(first, tmp_path / "rules.txt")
    lexspec.export(second, tmp_path / "rules.txt")
    assert "VHA" in (tmp_path / "rules.txt").read_text()


def test_refusals_write_nothing(cli, tmp_path):
    Path("ours.csv").write_text("term,synonym\nvirtual machine,VM\n")
    flags = ("export", "--synonyms", "ours.csv", "-o")
    assert "would overwrite" in cli(*flags, "ours.csv", status=1).err
    assert "a .txt for rules" in cli(*flags, "rules.json", status=1).err
    assert "is a table" in cli(*flags, "tidy.csv", "--exact", status=1).err
    assert "--synonyms" in cli("export", "-o", "rules.txt", status=2).err
    with pytest.raises(InputError, match="IT would match 'it'"):
        lexspec.export(Lexicon.from_pairs(synonym=[("information technology", "IT")]), "rules.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["ours.csv"]
