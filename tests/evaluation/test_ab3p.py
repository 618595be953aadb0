from lexspec.evaluation.statistics import measure
from lexspec.evaluation.texts.abbreviations import read_ab3p, shares_within

from support import needs_mirror


def test_precision_and_recall_pool_the_abstracts():
    found = [{("A", "a"), ("B", "b"), ("C", "x")}, set(), {("D", "d")}]
    marked = [{("A", "a"), ("B", "b"), ("C", "c")}, {("D", "d"), ("E", "e")}, set()]
    assert measure("share", shares_within(found, marked)) == 50
    assert measure("share", shares_within(marked, found)) == 40


@needs_mirror
def test_ab3p_is_read_whole():
    splits = read_ab3p()
    assert [len(abstracts) for abstracts in splits.values()] == [250, 1000]
    assert ("MS", "multiple sclerosis") in set().union(*(a.pairs for a in splits["development"]))
    assert not any("\n//" in a.text for abstracts in splits.values() for a in abstracts)
