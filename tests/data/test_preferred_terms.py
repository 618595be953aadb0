import lexspec
from lexspec import Lexicon


def preferred(lexicon):
    ends = zip(*lexicon.preferred.nonzero(), strict=True)
    return {lexicon.words[synonym] + lexicon.words[term] for synonym, term in ends}


def test_a_file_prefers_the_right_side_of_a_rule_and_else_the_first_term(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("a, b, c\nd, e\nd => e\nf, g => H\nb, a\n")
    assert preferred(lexspec.load_lexicon(synonyms=path)) == {"ba", "ca", "de", "fH", "gH"}


def test_the_preferred_term_survives_merging_and_aligning():
    first = Lexicon.from_pairs(synonym=[["a", "b"], ["c", "d"]], antonym=[["a", "e"]])
    merged = first.merge(Lexicon.from_pairs(synonym=[["b", "a"], ["e", "f"]]))
    assert preferred(merged) == {"ba", "dc", "fe"}
    assert preferred(merged.align(list("feBa")).flattened()) == {"Ba", "fe"}
