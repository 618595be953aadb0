"""Glossaries and acronym lists as people keep them."""

import json

import pytest

from lexspec import InputError, load_lexicon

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
