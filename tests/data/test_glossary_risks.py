from pathlib import Path

import lexspec

PAIRS = [
    ("virtual machine", "VM"),
    ("multiple sclerosis", "MS"),
    ("Microsoft", "MS"),
    ("endoplasmic reticulum", "ER"),
    ("container", "box"),
    ("JavaScript object notation", "JSON"),
]
DOCUMENTS = [
    "Virtual Machines (VMs) start quickly.",
    "A VM is a virtual machine.",
    "MS is common.",
    "The endoplasmic reticulum (ER) holds no oestrogen receptor (ER).",
    *(f"Parser {number} reads JSON." for number in range(5)),
]


def test_each_kind_of_risk_is_found_and_a_sound_entry_is_not():
    risks = lexspec.audit_glossary(lexspec.Lexicon.from_pairs(synonym=PAIRS), DOCUMENTS)
    assert [(risk.synonym, risk.risk, risk.documents) for risk in risks] == [
        ("MS", "left out", 1),
        ("ER", "defined otherwise", 1),
        ("box", "ordinary word", 0),
        ("JSON", "rare term", 5),
    ]
    assert risks[1].reason == "is defined as oestrogen receptor (1)"
    assert "oestrogen receptor (ER)" in risks[1].example


def test_the_command_needs_no_vectors(cli):
    Path("docs.txt").write_text("\n".join(DOCUMENTS))
    Path("ours.csv").write_text("\n".join(map(",".join, [("term", "synonym"), *PAIRS])))
    flags = ("audit", "--documents", "docs.txt", "--synonyms", "ours.csv")
    printed = cli(*flags, "--vectors", "absent.bin")
    assert "--vectors has no effect" in printed.err
    assert "MS has several meanings" in printed.out
    assert len(cli(*flags, "-k", 2, "-o", "risks.csv", "--json")["risks"]) == 2
    assert len(Path("risks.csv").read_text("utf-8-sig").splitlines()) == 3
    assert "would overwrite" in cli(*flags, "-o", "docs.txt", status=1).err
    assert "--synonyms" in cli("audit", "--documents", "docs.txt", status=2).err
