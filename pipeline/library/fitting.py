"""Fitting a model. Each function builds the job that the command line would."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.base.errors import warn
from lexspec.data.base.messages import say
from lexspec.data.corpus import Corpus
from lexspec.data.encoders import kind_of
from lexspec.data.loading import Paths
from lexspec.data.senses.vectors import SenseVectors
from lexspec.models.catalog import model_card, recommended_model
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import InputKind
from lexspec.pipeline.fit.explanation import Explanation, explain_pair
from lexspec.pipeline.fit.in_memory import prepare_in_memory
from lexspec.pipeline.fit.steps import fit
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.library.arguments import checked

AnyEncoder = TypeVar("AnyEncoder", bound=Encoder)

_USES = {
    "vectors": "takes word vectors, and is a model for lexspec.specialize",
    "encoder": "takes an encoder, and is a model for lexspec.specialize",
    "corpus": "takes a Corpus, and is a model for lexspec.train",
}


def _files(model: str, config_dir: str | Path | None, *kinds: InputKind, **flags: Any) -> Files:
    """Gather the `flags`, after checking that `model` learns from one of `kinds`."""
    kind = model_card(model, config_dir).input_kind
    if kind not in kinds:
        raise InputError(f"{model} {_USES[str(kind)]}")
    return Files(config_dir=str(config_dir) if config_dir else None, **flags)


@checked
def specialize(
    vectors: AnyEncoder,
    lexicon: Lexicon,
    model: str | None = None,
    *,
    add_missing: bool = False,
    keep_lengths: bool = False,
    keep: str | Path | Sequence[str] | None = None,
    text_field: str | None = None,
    resume: bool = False,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> AnyEncoder:
    """New vectors for the same words in the same order, or a new encoder. The inputs stay.

    - `vectors`: `Vectors`, gensim's `KeyedVectors`, or what `load_encoder` returns.
    - `lexicon`: the pairs to teach.
    - `model`: one of `model_names()`; by default, the recommended one for that kind of input.
    - `add_missing`: append vectors for the lexicon's phrases and unknown words.
    - `keep_lengths`: give each word its input length, rather than the model's.
    - `keep`: for an encoder, documents whose vectors should stay: a list of texts, or a path.
    - `text_field`: the field or column that holds the text in the files at `keep`.
    - `resume`: save an encoder's checkpoints in the cache folder, and go on from one that is there.
    - `config_dir`: a folder with models of your own.
    - `settings`: replace the model's shipped ones; `seed` and `device` are among them.
    """
    name = model or recommended_model(kind_of(vectors))
    if resume and isinstance(vectors, Vectors):
        warn("resume has no effect: a method for word vectors saves no checkpoint")
    paths = (str(keep),) if isinstance(keep, str | Path) else ()
    texts = None if isinstance(keep, str | Path | None) else list(keep)
    flags = {"add_missing": add_missing, "keep_lengths": keep_lengths, "keep": paths}
    files = _files(name, config_dir, "vectors", "encoder", **flags, text_field=text_field)
    prepared = prepare_in_memory(vectors, lexicon, name, settings, files, keep=texts, resume=resume)
    result: AnyEncoder = fit(prepared).result
    if drift := prepared.input.drift(result):
        say(drift.line())
    return result


@checked
def specialize_with_map(
    vectors: Vectors,
    lexicon: Lexicon,
    model: str = recommended_model("words"),
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> tuple[Vectors, WordMap]:
    """As `specialize` with the same `vectors`, `lexicon`, `model`, `config_dir` and `settings`,
    and a map that does the same to new words: `word_map(new_vectors)`."""
    files = _files(model, config_dir, "vectors")
    fitted = fit(prepare_in_memory(vectors, lexicon, model, settings, files), with_map=True)
    return fitted.result, cast(WordMap, fitted.word_map)


@checked
def explain(
    vectors: Vectors,
    lexicon: Lexicon,
    left: str,
    right: str,
    model: str = recommended_model("words"),
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> Explanation:
    """Why the words `left` and `right` move as they do when `specialize` gets the same `vectors`,
    `lexicon`, `model`, `config_dir` and `settings`."""
    files = _files(model, config_dir, "vectors")
    rows = vectors.find([left, right]).tolist()
    if min(rows) < 0:
        raise InputError(f"there is no vector for {(left, right)[rows.index(-1)]!r}")
    return explain_pair(prepare_in_memory(vectors, lexicon, model, settings, files), *rows)


@checked
def cluster(vectors: Vectors, lexicon: Lexicon, **settings: Any) -> list[list[str]]:
    """The words of `vectors` in groups that keep the antonyms of `lexicon` apart, largest first.
    `settings` are those of the model `signed_clusters`."""
    prepared = prepare_in_memory(vectors, lexicon, recommended_model("clusters"), settings)
    labels = prepared.job.build_model().cluster(vectors, prepared.lexicon)
    groups: dict[int, list[str]] = {}
    for word, label in zip(vectors.words, labels.tolist(), strict=True):
        groups.setdefault(label, []).append(word)
    return sorted(groups.values(), key=len, reverse=True)


@checked
def train(
    corpus: Corpus | Paths,
    lexicon: Lexicon,
    model: str = recommended_model("corpus"),
    *,
    text_field: str | None = None,
    lemmas: bool = False,
    resume: bool = False,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> Vectors:
    """Learn vectors from text and the pairs of `lexicon` together.

    - `corpus`: files or folders; or a `Corpus`, to set the minimum count or reuse its counts.
    - `model`: one of the trainers among `model_names()`.
    - `text_field` and `lemmas`: how to read the files, as in `Corpus`.
    - `resume`: save checkpoints in the cache folder, and go on from one that is there.
    - `config_dir`: a folder with models of your own.
    - `settings`: replace the model's shipped ones; `seed` is among them.
    """
    files = _files(model, config_dir, "corpus")
    if not isinstance(corpus, Corpus):
        paths = [corpus] if isinstance(corpus, str | Path) else corpus
        corpus = Corpus(paths, text_field=text_field, lemmas=lemmas)
    elif text_field or lemmas:
        raise InputError("give text_field and lemmas to the Corpus itself")
    prepared = prepare_in_memory(corpus, lexicon, model, settings, files, resume=resume)
    return cast(Vectors, fit(prepared).result)


@checked
def learn_senses(
    source: Vectors | Corpus,
    lexicon: Lexicon,
    model: str | None = None,
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> SenseVectors:
    """A vector for each sense that `lexicon` gives the words of `source`.

    - `source`: word vectors to split, or a `Corpus` to learn from.
    - `model`: by default, `sense_network` for the one and `sensembed` for the other.
    - `config_dir`: a folder with models of your own.
    - `settings`: replace the model's shipped ones.
    """
    if isinstance(source, Corpus):
        name = model or recommended_model("senses_from_corpus")
        files = _files(name, config_dir, "corpus")
    else:
        name = model or recommended_model("senses_from_words")
        files = _files(name, config_dir, "vectors")
    prepared = prepare_in_memory(source, lexicon, name, settings, files, senses=True)
    return cast(SenseVectors, fit(prepared).result)
