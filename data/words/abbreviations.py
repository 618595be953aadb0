"""Whether a short form abbreviates a phrase, judged from their letters alone."""

import re

MOST_LETTERS = 12  # of a short form
_MOST_WORDS = 24  # of its expansion
_LONGEST_SKIPPED = 4  # `and`, `for` and `with` need not give a letter

_WORD = re.compile(r"[^\W_]+")
_NUMERONYM = re.compile(r"([a-z])(\d{1,2})([a-z])")
_PERIOD_OR_NO_VOWEL = re.compile(r".+\.|[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ\d&/]+")
_HAN = re.compile(r"[\u3400-\u9fff]+")


def abbreviates(short: str, phrase: str) -> bool:
    """Whether `short` is an abbreviation of `phrase`.

    That holds for the starts of the phrase's words (`vm`, `radar`) and for a numeronym (`k8s`). A
    form that is written as an abbreviation (`DNA`, `approx.`, `db`) may also take its letters from
    inside the words. An ordinary word that starts a longer one (`car`, `carriage`) does not count.
    """
    letters = "".join(words_of(short))
    spelled = "".join(words_of(phrase))
    if not 1 < len(letters) <= MOST_LETTERS or len(spelled) <= len(letters):
        return False
    if spells_initials(short, phrase):
        return True
    if numeronym := _NUMERONYM.fullmatch(letters):
        return numeronym.groups() == (spelled[0], str(len(spelled) - 2), spelled[-1])
    if not is_written_short(short) and not _HAN.fullmatch(short):
        return False
    remaining = iter(spelled)
    starts_alike = spelled.startswith((letters[0], f"e{letters[0]}" if letters[0] == "x" else " "))
    return starts_alike and all(letter in remaining for letter in letters)


def is_written_short(term: str) -> bool:
    """Whether `term` looks like an abbreviation: several capitals, a final period or no vowel."""
    if term.count(" ") > 1 or (" " in term and not term.isupper() and "." not in term):
        return False
    return sum(map(str.isupper, term)) > 1 or bool(_PERIOD_OR_NO_VOWEL.fullmatch(term))


def is_abbreviation(term: str) -> bool:
    """Whether `term` is one word with two capitals or more, whose case is part of its meaning."""
    return " " not in term and sum(map(str.isupper, term)) > 1


def spells_initials(short: str, phrase: str) -> bool:
    """Whether the starts of the words of `phrase`, in order, spell `short`.

    Each word gives one to three letters, and a short word may give none. At least two words give.
    """
    letters = "".join(words_of(short))
    words = words_of(phrase)
    if not 1 < len(letters) <= MOST_LETTERS or not 1 < len(words) <= _MOST_WORDS:
        return False
    if " " in short.strip() and not short.isupper() and "." not in short:
        return False
    if any(word.startswith(letters) for word in words):
        return False
    spelled = {0}  # how many of the letters the words so far can spell
    for word in words:
        skipped = spelled if len(word) <= _LONGEST_SKIPPED else set()
        starts = {word[:size] for size in (1, 2, 3)}
        given = {
            n + len(start) for n in spelled for start in starts if letters.startswith(start, n)
        }
        spelled = skipped | given
    return len(letters) in spelled or (short.endswith("s") and len(letters) - 1 in spelled - {1})


def words_of(text: str) -> list[str]:
    """The runs of letters and digits in `text`, in lower case."""
    return _WORD.findall(re.sub(r"['’]s\b", "", text.casefold()))
