import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspec
from lexspec.data.mining.definitions import find_definitions


def defined(text):
    return [(found.short, found.long) for found in find_definitions(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We saw multiple sclerosis (MS) twice.", "MS", "multiple sclerosis"),
        ("a specific succinyl-CoA synthetase (SCS)", "SCS", "succinyl-CoA synthetase"),
        ("Their quality of life [QOL; n = 4] fell", "QOL", "quality of life"),
        ("a rise in event-related potentials (ERPs)", "ERPs", "event-related potentials"),
        ("patients with myotonic dystrophy (DM)", "DM", "myotonic dystrophy"),
        ("with anti-human leukocyte antigen (HLA) sera", "HLA", "human leukocyte antigen"),
        ("binds poly(A) polymerase (PAP)", "PAP", "poly(A) polymerase"),
        ("through nuclear factor kappa B (NF-κB)", "NF-κB", "nuclear factor kappa B"),
        ("by the World Wide Web Consortium (W3C)", "W3C", "World Wide Web Consortium"),
        ("a three-dimensional (3D) view", "3D", "three-dimensional"),
        ("the Scalable Vector Graphics format (SVG)", "SVG", "Scalable Vector Graphics"),
        ("a **virtual\n machine** (`VM`)", "VM", "virtual machine"),
        ("It speaks SIP (Session Initiation Protocol).", "SIP", "Session Initiation Protocol"),
        ("GAP stands for Generic Access Profile, and", "GAP", "Generic Access Profile"),
        ("世界卫生组织（World Health Organization，WHO）", "WHO", "World Health Organization"),
        ("nach dem Bundesdatenschutzgesetz (BDSG)", "BDSG", "Bundesdatenschutzgesetz"),
        ("Всемирная торговая организация (ВТО)", "ВТО", "Всемирная торговая организация"),
    ],
)
def test_a_definition_is_found(text, short, long):
    assert defined(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "the localization in Spanish (Chile)",
        "a dictionary of Italian (it)",
        "24% were in (or involving) the cortex",
        "interesting examples (i.e., all of them)",
        "at the diaphragm (D)",
        "macros for LaTeX (TeX)",
        "call get_value(gv) first",
        "see [NetBSD](http://www.netbsd.org)",
        "We met Mary. Smith (MS) came later",
        "at 10 mM, and with morphine (10 M)",
    ],
)
def test_other_brackets_define_nothing(text):
    assert defined(text) == []


def test_an_earlier_aside_is_no_part_of_a_long_form():
    assert defined("the tumor necrosis factor (TNF) receptor (TNFR)") == [
        ("TNF", "tumor necrosis factor"),
        ("TNFR", "tumor necrosis factor receptor"),
    ]


@given(st.lists(st.sampled_from([*"()[]（） ,;-\n²İßκ2", "AB", "Alpha", " beta", " stands for "])))
def test_any_text_is_mined_without_failing(parts):
    for row in lexspec.mine(["".join(parts), "Alpha beta (AB)" + "".join(parts)]):
        assert len(row.term) > len(row.synonym) > 1
        assert row.count >= 1


DOCUMENTS = [
    "Multiple sclerosis (MS) and dendritic cells (DCs).",
    "In multiple sclerosis (MS), a dendritic cell (DC) meets a tumour cell line (TCL).",
    "=cmd() by mass spectrometry (MS) of tumor-cell lines (TCLs)",
    "MS, DCs and single instruction, multiple data (SIMD)",
    "MSG is none of them.",
]


def test_spellings_join_and_meanings_compete():
    assert [
        (row.term, row.synonym, row.count, row.uses, row.other_meanings)
        for row in lexspec.mine(DOCUMENTS)
    ] == [
        ("multiple sclerosis", "MS", 2, 4, ("mass spectrometry",)),
        ("mass spectrometry", "MS", 1, 4, ("multiple sclerosis",)),
        ("dendritic cell", "DC", 2, 3, ()),
        ("tumour cell line", "TCL", 2, 2, ()),
        ("single instruction, multiple data", "SIMD", 1, 1, ()),
    ]
    with pytest.raises(lexspec.InputError, match="expected a list"):
        lexspec.mine(DOCUMENTS[0])


def test_the_draft_is_text_in_a_spreadsheet_and_reads_back(cli):
    Path("docs.txt").write_text("\n".join(DOCUMENTS))
    assert "5 abbreviations from 5 documents" in cli("mine", "docs.txt", "-o", "draft.csv").out
    with Path("draft.csv").open(encoding="utf-8-sig", newline="") as file:
        heading, *rows = csv.reader(file)
    assert heading[:2] == ["term", "synonym"]
    assert rows[1][4:] == ["also means multiple sclerosis", f"'{DOCUMENTS[2]}"]
    pairs = lexspec.load_lexicon(synonyms="draft.csv").pairs("synonym")
    assert set(map(frozenset, pairs)) == {frozenset(row[:2]) for row in rows}


def test_a_reviewed_draft_is_never_replaced(cli):
    Path("docs.jsonl").write_text(json.dumps({"text": DOCUMENTS[0]}))
    cli("mine", "docs.jsonl", "-o", "draft.csv")
    assert len(cli("mine", "docs.jsonl", "-o", "draft.csv", "--json")["abbreviations"]) == 2
    Path("draft.csv").write_text("term,synonym\nmine,ours\n")
    assert "review" in cli("mine", "docs.jsonl", "-o", "draft.csv", status=1).err
    assert "ours" in Path("draft.csv").read_text()
    assert ".csv" in cli("mine", "docs.jsonl", "-o", "draft.xlsx", status=2).err
