import pytest

from lexspec.data.words.abbreviations import abbreviates


@pytest.mark.parametrize(
    ("short", "phrase"),
    [
        ("EBITDA", "earnings before interest, taxes, depreciation, and amortization"),
        ("vm", "virtual machine"),
        ("VMs", "virtual machines"),
        ("R&D", "research and development"),
        ("radar", "radio detection and ranging"),
        ("DNA", "deoxyribonucleic acid"),
        ("XML", "Extensible Markup Language"),
        ("MS", "Microsoft"),
        ("K8S", "Kubernetes"),
        ("approx.", "approximately"),
        ("db", "database"),
        ("心梗", "心肌梗死"),
    ],
)
def test_a_short_form_abbreviates_its_phrase_and_not_the_reverse(short, phrase):
    assert abbreviates(short, phrase)
    assert not abbreviates(phrase, short)


@pytest.mark.parametrize(
    ("word", "synonym"),
    [("big", "large"), ("car", "carriage"), ("car", "car park"), ("UK", "Britain"), ("IT", "it")],
)
def test_ordinary_synonyms_are_no_abbreviations(word, synonym):
    assert not abbreviates(word, synonym)
