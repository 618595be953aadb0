"""OpenThesaurus's text file: each line is a group, with semicolons between its terms."""

import re

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.sheets.labels import marks_side_sense, split_labels
from lexspec.data.formats.tables import without_comments
from lexspec.data.lexicon import Lexicon


def matches(file: LexiconFile) -> bool:
    """Whether `file` starts with OpenThesaurus's title, and no flag asks for a table's reading."""
    as_table = file.layout == "lists" or bool(file.columns)
    return bool(re.match(r"\s*# OpenThesaurus", file.opening)) and not as_table


def read(file: LexiconFile) -> Lexicon:
    """The groups in `file`. Its phrases hold optional words in parentheses, which are dropped."""
    pairs = Pairs(file.name)
    for line, text in file.lines():
        if without_comments(text):
            terms = (split_labels(term, inner=True) for term in text.split(";"))
            group = {word: marks_side_sense(labels) for word, labels in terms if word}
            pairs.add_group("synonym", list(group), f"line {line}", list(group.values()))
    return pairs.lexicon("OpenThesaurus: all terms of a line are synonyms")
