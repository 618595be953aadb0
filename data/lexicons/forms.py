"""Inflected and case forms of words, from simplemma's dictionaries."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.base.errors import unknown_name
from lexspec.data.starter import WORDNET_PATH
from lexspec.data.words.vocabulary import loose_key, rows_among

# Loading a dictionary takes up to a second, so a language is only tried if the vocabulary has
# its common words.
_TELLTALES = {
    "en": "although yesterday thought houses",
    "de": "obwohl gestern dachte zwischen",
    "fr": "quoique pensait maisons toujours",
    "es": "aunque ayer pensaba siempre",
    "it": "sebbene ieri pensava perché",
    "pt": "embora ontem também crianças",
    "nl": "hoewel gisteren huizen altijd",
    "ru": "хотя потому сегодня всегда",
    "pl": "chociaż wczoraj ponieważ zawsze",
    "sv": "eftersom igår också mycket",
    "da": "selvom meget nogle altid",
    "nb": "mye noen etter ikke",
    "nn": "ikkje mykje nokon korleis",
    "fi": "vaikka eilen koska tänään",
    "cs": "ačkoli protože jsou ještě",
    "sk": "pretože ešte veľmi môže",
    "sl": "čeprav včeraj vedno lahko",
    "hbs": "iako nekoliko između zašto",
    "hu": "tegnap mindig között azonban",
    "ro": "deoarece pentru foarte întotdeauna",
    "tr": "çünkü bugün değil için",
    "uk": "хоча сьогодні завжди якщо",
    "bg": "защото днес винаги също",
    "mk": "бидејќи денес секогаш многу",
    "el": "επειδή σήμερα πάντα είναι",
    "ca": "perquè ahir avui també",
    "gl": "aínda onte hoxe tamén",
    "et": "kuigi täna alati väga",
    "lt": "vakar šiandien visada labai",
    "lv": "šodien vienmēr ļoti tāpēc",
    "id": "karena kemarin bahwa bisa",
    "ms": "kerana bahawa sahaja iaitu",
    "ar": "لأن اليوم الذي هذه",
    "fa": "امروز همیشه برای است",
    "he": "אתמול היום תמיד אבל",
    "hi": "क्योंकि हमेशा लेकिन बहुत",
    "hy": "այսօր միշտ բայց շատ",
    "ka": "დღეს მაგრამ ყოველთვის ძალიან",
    "is": "alltaf mjög þegar vegna",
    "cy": "oherwydd heddiw ddoe hefyd",
    "ga": "inniu inné freisin anois",
    "sq": "sepse gjithmonë shumë është",
    "sw": "kwamba lakini katika sababu",
    "tl": "dahil kahapon ngayon ngunit",
    "eo": "hieraŭ hodiaŭ ĉiam ankaŭ",
    "la": "quamquam igitur etiam atque",
}
_MOST_TRIED = 5
_SAMPLE = 400
_HUGE = 100_000


def languages() -> list[str]:
    """The codes of the languages that the lemmatizer knows."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return sorted(SUPPORTED_LANGUAGES)


def _dictionary(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

    if language not in languages():
        raise unknown_name("language", language, languages())
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language)


def language_of(words: Sequence[str]) -> str:
    """Return the language whose dictionary knows most of a sample of `words`, or `en` if none
    does."""
    sample = _plain_sample(words)
    present = set(" ".join(_TELLTALES.values()).split()).intersection(words)
    votes = {code: len(present.intersection(text.split())) for code, text in _TELLTALES.items()}
    most = max(votes.values())
    nominees = [code for code, count in votes.items() if count == most]
    if len(nominees) == 1 or not sample:
        return nominees[0]
    known: dict[str, int] = {}
    # A huge vocabulary is mostly in no dictionary, but its first words tend to be common ones.
    first = _plain_sample(words[: 8 * _SAMPLE]) if len(words) > _HUGE else []
    for code in nominees[:_MOST_TRIED]:
        if _count_known(first, code) > 0.8 * len(first):
            return code
        known[code] = _count_known(sample, code)
        if known[code] >= 0.6 * len(sample):
            break
    return max(known, key=known.__getitem__)


def _plain_sample(words: Sequence[str]) -> list[str]:
    plain = [word for word in words[:: len(words) // (8 * _SAMPLE) + 1] if word.isalpha()]
    return plain[:: len(plain) // _SAMPLE + 1]


def _count_known(words: list[str], language: str) -> int:
    dictionary = _dictionary(language)
    return sum(word in dictionary or word.title() in dictionary for word in words)


def lemmas(words: Iterable[str], language: str = "en") -> list[str]:
    """The dictionary form of each of `words` in `language`, or the word itself if it has none."""
    find = _dictionary(language).get
    return [
        word if "_" in word else find(word) or find(word.lower()) or find(word.title()) or word
        for word in words
    ]


def stems(words: Sequence[str], language: str = "en") -> list[str]:
    """Return the lemmas of `words` in `language`, but go further in English.

    A form with a dictionary entry of its own is also reduced to its base. That is right for
    `buying` and `won`, but also affects `evening` and `ground`.
    """
    found = lemmas(words, language)
    if language != "en":
        return found
    find = _dictionary(language).get

    def verb(word: str) -> str:
        stem = word.lower().removesuffix("ing" if word.endswith("ing") else "ed")
        if len(stem) < 3:
            return word
        undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
        # `hoping` comes from `hope`, but `singing` from `sing`.
        short = stem[-2] in "aeiou" and stem[-3] not in "aeiou"
        guesses = (stem + "e", stem, undoubled) if short else (stem, undoubled, stem + "e")
        return next((guess for guess in guesses if guess in map(find, _endings(guess))), word)

    irregular = _irregular_english()

    def base(word: str, lemma: str) -> str:
        if word in irregular and lemma not in irregular[word]:
            return irregular[word][0]
        is_participle = word.endswith(("ing", "ed")) and lemma.lower() == word.lower()
        return verb(word) if is_participle else lemma

    return list(map(base, words, found))


@cache
def _irregular_english() -> dict[str, list[str]]:
    """WordNet's exceptions: the bases of each irregular form."""
    with np.load(WORDNET_PATH) as archive:
        lines = archive["exceptions"].tobytes().decode().split("\n")
    bases: dict[str, list[str]] = {}
    for _, form, *found in map(str.split, lines):
        bases.setdefault(form, []).extend(found)
    return bases


def _endings(verb: str) -> tuple[str, str]:
    return verb + "s", verb + "es"


def _maybe_inflected(words: Sequence[str], language: str) -> list[int]:
    """Return the positions of the `words` that could have another lemma or stem.

    This is a quick filter: most of a large vocabulary is in no dictionary.
    """
    dictionary = _dictionary(language)
    if len(words) <= len(dictionary):
        return list(range(len(words)))
    entries = {*map(str.lower, dictionary), *_irregular_english()}
    return [
        row
        for row, word in enumerate(words)
        # Outside ASCII, two spellings of an entry need not have the same lower case.
        if word.lower() in entries or word.endswith(("ing", "ed")) or not word.isascii()
    ]


def forms_among(vocabulary: Sequence[str], words: Sequence[str], language: str = "en") -> Ints:
    """For each word of `vocabulary`, the position in `words` of the one it is a form of, or -1.

    The word itself wins, then its lemma in `language`, then either of them in another case, and
    last a word with the same lemma: `sneaker` is a form of `sneakers`.
    """
    exact = {word: position for position, word in reversed(list(enumerate(words)))}
    loose = {word.lower(): position for word, position in exact.items()}
    for position, lemma in enumerate(lemmas(words, language)):
        loose.setdefault(lemma.lower(), position)

    def owner(word: str, lemma: str, stem: str) -> int:
        if (position := exact.get(word, exact.get(stem, exact.get(lemma)))) is not None:
            return position
        return loose.get(word.lower(), loose.get(stem.lower(), -1))

    rows = sorted(
        {*_maybe_inflected(vocabulary, language), *rows_among(map(str.lower, vocabulary), loose)}
    )
    some = [vocabulary[row] for row in rows]
    owners = np.full(len(vocabulary), -1)
    owners[rows] = list(map(owner, some, lemmas(some, language), stems(some, language)))
    return owners


def parents(vocabulary: Sequence[str], language: str = "en") -> Ints:
    """For each word of `vocabulary`, the row of the word that it is a form of, or else its own.

    `Cats` leads to `cats`, and that to `cat`. A capitalized word with an entry of its own in the
    dictionary of `language`, such as `Bush` or `Weg`, leads nowhere.
    """
    dictionary = _dictionary(language)
    index = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    found = np.arange(len(vocabulary))
    for row, word in enumerate(vocabulary):
        lower = word.lower()
        if lower != word and lower in index and "_" not in word and word not in dictionary:
            found[row] = index[lower]
    rows = _maybe_inflected(vocabulary, language)
    some = [vocabulary[row] for row in rows]
    for row, word, stem in zip(rows, some, stems(some, language), strict=True):
        if stem != word:
            lower = word.lower()
            first = lower if word != lower and stem.islower() else stem
            found[row] = index.get(first, index.get(stem, row))
    return found


def sharing_a_lemma(words: Sequence[str], others: Sequence[str], language: str = "en") -> Ints:
    """The positions of the `words` that are one of `others`, or share with one a spelling that
    ignores case or a lemma in `language`. The strict disjoint setting removes these."""
    from simplemma import lemmatize

    def keys(texts: Sequence[str]) -> Iterable[set[str]]:
        listed = lemmas(texts, language)
        guessed = (lemmatize(text.lower(), language) if text.isalpha() else text for text in texts)
        # A lemma can be a form in turn: meetings, meeting, meet.
        further = stems(texts, language), stems(listed, language)
        for spellings in zip(texts, listed, *further, guessed, strict=True):
            yield set(map(loose_key, spellings))

    taken: set[str] = set().union(*keys(others))
    return np.flatnonzero([not taken.isdisjoint(own) for own in keys(words)])
