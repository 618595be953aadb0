"""A wordnet's lemmas, as running text spells them."""

import re

_PLACEHOLDERS = ("GAP!", "PSEUDOGAP!")  # for a concept that the language has no word for
# What dictionaries add and running text leaves out: Hebrew's points and the `!` of an unchecked
# entry, Arabic's vowel signs and its stretching stroke, and `+` before a Chinese particle.
_HEBREW = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7!]")
_ARABIC = re.compile("[\u064b-\u0652\u0670\u0640]")
_CHINESE = re.compile(r"\+[\u4e00-\u9fff].*")
_MARKS = {
    **dict.fromkeys(("heb", "he"), _HEBREW),
    **dict.fromkeys(("arb", "ar"), _ARABIC),
    **dict.fromkeys(("cmn", "qcn", "zh"), _CHINESE),
}


def written_form(lemma: str, language: str) -> str:
    """The `lemma` as text in that `language` spells it; empty if it is a placeholder."""
    if lemma.strip() in _PLACEHOLDERS:
        return ""
    marks = _MARKS.get(language.partition("-")[0])
    return (marks.sub("", lemma) if marks else lemma).strip()
