import io
from pathlib import Path

import pytest

import lexspec
from lexspec.data.glossary import Glossary
from lexspec.data.lexicon import Lexicon
from lexspec.data.loading import load_lexicon


def glossary(*rows, documents=()):
    pairs = [(row[0], synonym) for row in rows for synonym in row[1:]]
    return Glossary.of(Lexicon.from_pairs(synonym=pairs), documents)


def test_the_expansion_is_preferred_and_else_the_first():
    found = glossary(("VM", "virtual machine", "guest"), ("heart attack", "infarction"))
    assert {term: set(listed) for term, listed in found.entries.items()} == {
        "virtual machine": {"VM", "guest"},
        "heart attack": {"infarction"},
    }


@pytest.mark.parametrize("flip", [1, -1])
def test_a_term_with_two_meanings_joins_neither(flip):
    rows = [("multiple sclerosis", "MS"), ("Microsoft", "MS"), ("millisecond", "ms")]
    found = glossary(*(row[::flip] for row in rows))
    assert found.rewrite("MS, 5 ms") == "MS, 5 millisecond"
    assert found.left_out == [("MS", "has several meanings: multiple sclerosis; Microsoft")]


def test_a_shared_abbreviation_does_not_take_its_neighbors_out():
    rows = [("sclerosis", "MS", "Charcot disease"), ("MS", "Charcot disease"), ("Microsoft", "MS")]
    assert glossary(*rows).entries == {"sclerosis": ["Charcot disease"]}


def test_chains_and_circles_end_at_one_term():
    chain = glossary(("heart attack", "MI"), ("infarction", "heart attack", "MI"))
    assert chain.rewrite("MI, heart attack") == "infarction, infarction"
    circle = glossary(("sofa", "couch"), ("couch", "settee"), ("settee", "sofa"))
    assert circle.rewrite("sofa couch settee") == "sofa sofa sofa"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("that is all, who is it? It is its", None),
        ("IT budget", "information technology budget"),
        ("vm (VM) VM-based", "virtual machine (virtual machine) virtual machine-based"),
        ("VMs, K8S", "virtual machines, kubernetes"),
        ("KVM VMS VM2 k8s.io my.vm VM_1 VMé", None),
        ("Machine", "device"),
        ("a virtual machine, Virtual Machines", None),
        ("machine learning", "statistics"),
        ("他因心脏病发作住院, 使用VM的", "他因心肌梗死住院, 使用virtual machine的"),
        ("新しいコンピュータを買う", "新しいパソコンを買う"),
        ("コンピューター", None),
        ("ผมซื้อรถเก๋งใหม่", "ผมซื้อรถยนต์ใหม่"),
        ("승용차를 샀다, 소형승용차", "자동차를 샀다, 소형승용차"),
    ],
)
def test_rewriting(text, expected):
    found = glossary(
        ("information technology", "IT"),
        ("World Health Organization", "WHO"),
        ("acute lymphoblastic leukemia", "ALL"),
        ("virtual machine", "VM"),
        ("kubernetes", "k8s"),
        ("device", "machine"),
        ("statistics", "machine learning"),
        ("心肌梗死", "心脏病发作"),
        ("パソコン", "コンピュータ"),
        ("รถยนต์", "รถเก๋ง"),
        ("자동차", "승용차"),
    )
    assert found.rewrite(text) == (expected or text)


@pytest.mark.parametrize(
    ("rows", "text", "expected"),
    [
        (
            [("json web token", "JWT"), ("notation", "JSON")],
            "JSON Web Token, JSON web tokens",
            None,
        ),
        ([("disk", "vm image"), ("guest", "VM")], "a VM image", "a disk"),
        ([("email", "e-mail")], "E-Mail", "email"),
        (
            [("high availability", "ha"), ("information tech", "it")],
            "Has he its gas? He has.",
            None,
        ),
        ([("metre", "m"), ("environment", "ve"), ("nurse", "don")], "I'm, we’ve, don't", None),
        ([("union", "UE")], "l'UE, the UE's", "l'union, the union's"),
        ([("ileitis", "Crohn's")], "Crohn’s", "ileitis"),
        ([("heart\xa0attack", "cardiac\xa0 event")], "a cardiac event", "a heart attack"),
        ([("child", "kid")], "kids", "children"),
    ],
)
def test_terms_as_people_write_them(rows, text, expected):
    assert glossary(*rows).rewrite(text) == (expected or text)


def test_a_capital_that_limits_a_common_word_is_named():
    with pytest.warns(UserWarning, match="only with their capital.*: Car$"):
        glossary(("Automobile", "Car"), ("Kubernetes", "Kube"), ("tech", "IT")).warn_of_left_out()


def test_any_form_of_definition_counts_for_or_against_a_sense():
    documents = [
        "Tools for ATM (Asynchronous Transfer Mode).",
        "An access control list (ACL) guards files.",
        "Print to the standard output.",
        *(f"Tool{n} logs{n} STDOUT ACL" for n in range(3)),
        *(f"Print the report {n}." for n in range(12)),
    ]
    rows = [("at the moment", "ATM"), ("access control list", "ACL"), ("standard output", "STDOUT")]
    assert [term for term, _ in glossary(*rows, documents=documents).left_out] == ["ATM"]


def test_a_synonym_in_another_sense_is_left_out():
    documents = [
        "The container runs an image on a cluster node.",
        "Restart the container when its cluster node fails.",
        "A jail runs an image on a node.",
        "Each jail of the cluster has an image.",
        "Perl documentation comes as pod markup.",
        "Convert Perl pod into manual pages.",
        "It holds resource agents (RAs) for failover.",
        *(f"The report {n} is on the desk." for n in range(6)),
    ]
    rows = [("container", "pod", "jail"), ("remote access", "RA")]
    found = glossary(*rows, documents=documents)
    assert found.entries == {"container": ["jail"]}
    assert [term for term, _ in found.left_out] == ["pod", "RA"]
    assert found.rewrite("pods, jails") == "pods, containers"
    assert glossary(*rows).left_out == []


def test_a_thesaurus_gives_no_rule_but_a_large_entry_does():
    rows = [(f"head{n}", f"shared{n}", f"shared{n + 1}", f"own{n}") for n in range(30)]
    large = ("color", *(f"hue{n}" for n in range(70)))
    assert glossary(*rows).entries == {}
    assert list(glossary(large).entries) == ["color"]
    assert len(glossary(*rows[:5]).entries) == 5


def test_a_wordnet_prefers_no_term():
    assert Glossary.of(load_lexicon("wordnet")).rules == {}


def test_the_command_rewrites_each_line_and_keeps_its_ending(cli, monkeypatch):
    def run(content, *flags, **options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        return cli("rewrite", "--synonyms", "terms.csv", *flags, **options)

    Path("terms.csv").write_text("term,synonym\nvirtual machine,VM\nMicrosoft,MS\nmanuscript,MS\n")
    output = run("two VMs\r\n\nMS café".encode())
    assert output.out == "two virtual machines\r\n\nMS café"
    assert "MS is left out: it has several meanings" in output.err
    assert run(b"a vm\n", "--json") == {"texts": ["a virtual machine"]}
    assert "line 2: not UTF-8" in run(b"vm\ncaf\xe9\n", status=1).err


def test_the_rewriter_needs_preferred_terms():
    assert lexspec.rewriter(Lexicon.from_pairs(synonym=[("car", "auto")]))("Autos") == "cars"
    with pytest.raises(lexspec.InputError, match="gives no rule"):
        lexspec.rewriter(Lexicon.from_pairs(antonym=[("hot", "cold")]))
