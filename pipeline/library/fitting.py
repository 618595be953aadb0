"""Fitting a model. Each function builds the job that the command line would."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.base.errors import warn
from lexspec.data.corpus import Corpus
from lexspec.data.encoders import kind_of
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.loading import Paths
from lexspec.data.senses.vectors import SenseVectors
from lexspec.models.catalog import RECOMMENDED_MODEL, model_card
from lexspec.models.maps.word_map import WordMap
from lexspec.pipeline.fit.explanation import Explanation, explain_pair
from lexspec.pipeline.jobs.defaults import default_model
from lexspec.pipeline.jobs.effects import idle_settings, without_effect
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.resolve import check_input, library_job
from lexspec.pipeline.library.arguments import checked
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.senses import require_senses
from lexspec.pipeline.runs.whole import specialize_whole, usable_terms

Fitted = TypeVar("Fitted", bound=Encoder)

_LOG = logging.getLogger("lexspec")
_SOURCE = "the lexicon"


def _job(
    model: str,
    lexicon: Lexicon,
    settings: dict[str, Any],
    config_dir: str | Path | None,
    *,
    trains: bool = False,
    senses: bool = False,
    **flags: Any,
) -> Job:
    if model_card(model, config_dir).trains != trains:
        raise InputError(f"{model} is a model for lexspec.{'specialize' if trains else 'train'}")
    files = Files(config_dir=str(config_dir) if config_dir else None, **flags)
    job = library_job(model, lexicon, settings, files)
    for sentence in without_effect(job):
        warn(sentence)
    for name in settings.keys() & set(idle_settings(job, senses=senses)):
        warn(f"{name} has no effect on {'sense' if senses else 'word'} vectors")
    return job


def _aligned(job: Job, lexicon: Lexicon, words: list[str], usable: Sequence[str] = ()) -> Lexicon:
    aligned, (report,) = stages.build_constraints(job, [(_SOURCE, lexicon)], words, usable)
    _LOG.info("%s", report)
    return aligned


@checked
def specialize(
    vectors: Fitted,
    lexicon: Lexicon,
    model: str | None = None,
    *,
    add_missing: bool = False,
    keep_lengths: bool = False,
    keep: str | Path | Sequence[str] | None = None,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> Fitted:
    """New vectors for the same words in the same order, or a new encoder. The inputs stay.

    - `vectors`: `Vectors`, gensim's `KeyedVectors`, or what `load_encoder` returns.
    - `lexicon`: the pairs to teach.
    - `model`: one of `model_names()`; by default, the recommended one for that kind of input.
    - `add_missing`: append vectors for the lexicon's phrases and unknown words.
    - `keep_lengths`: give each word its input length, rather than the model's.
    - `keep`: for an encoder, documents whose vectors should stay: a list of texts, or a path.
    - `config_dir`: a folder with models of your own.
    - `settings`: replace the model's shipped ones; `seed` and `device` are among them.
    """
    kind = kind_of(vectors)
    name = model or default_model(kind, RECOMMENDED_MODEL)
    flags = {"add_missing": add_missing, "keep_lengths": keep_lengths}
    job = _job(name, lexicon, settings, config_dir, **flags, keep=("",) if keep else ())
    check_input(job, kind)
    if job.model.takes:
        texts = read_documents(keep).texts if isinstance(keep, str | Path) else keep
        return cast(Fitted, job.build_model().teach(vectors, lexicon, texts))
    if not isinstance(vectors, Vectors):
        raise InputError(f"{name} takes word vectors; load_vectors gives a static model's tokens")
    return cast(Fitted, specialize_whole(job, vectors, [(_SOURCE, lexicon)], _LOG.info).vectors)


@checked
def specialize_with_map(
    vectors: Vectors,
    lexicon: Lexicon,
    model: str = RECOMMENDED_MODEL,
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> tuple[Vectors, WordMap]:
    """As `specialize` with the same `vectors`, `lexicon`, `model`, `config_dir` and `settings`,
    and a map that does the same to new words: `word_map(new_vectors)`."""
    job = _job(model, lexicon, settings, config_dir)
    check_input(job, "words")
    done = specialize_whole(job, vectors, [(_SOURCE, lexicon)], _LOG.info, with_map=True)
    assert done.word_map is not None
    return done.vectors, done.word_map


@checked
def explain(
    vectors: Vectors,
    lexicon: Lexicon,
    left: str,
    right: str,
    model: str = RECOMMENDED_MODEL,
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> Explanation:
    """Why the words `left` and `right` move as they do when `specialize` gets the same `vectors`,
    `lexicon`, `model`, `config_dir` and `settings`."""
    job = _job(model, lexicon, settings, config_dir)
    check_input(job, "words")
    rows = vectors.find([left, right]).tolist()
    if min(rows) < 0:
        raise InputError(f"there is no vector for {(left, right)[rows.index(-1)]!r}")
    method = job.build_model()
    usable = usable_terms(method, vectors, [(_SOURCE, lexicon)], added=False)
    return explain_pair(method, vectors, _aligned(job, lexicon, vectors.words, usable), *rows)


@checked
def cluster(vectors: Vectors, lexicon: Lexicon, **settings: Any) -> list[list[str]]:
    """The words of `vectors` in groups that keep the antonyms of `lexicon` apart, largest first.
    `settings` are those of the model `signed_clusters`."""
    job = _job("signed_clusters", lexicon, settings, None)
    labels = job.build_model().cluster(vectors, _aligned(job, lexicon, vectors.words))
    groups: dict[int, list[str]] = {}
    for word, label in zip(vectors.words, labels.tolist(), strict=True):
        groups.setdefault(label, []).append(word)
    return sorted(groups.values(), key=len, reverse=True)


@checked
def train(
    corpus: Corpus | Paths,
    lexicon: Lexicon,
    model: str = "joint_glove",
    *,
    config_dir: str | Path | None = None,
    **settings: Any,
) -> Vectors:
    """Learn vectors from text and the pairs of `lexicon` together.

    - `corpus`: files or folders; or a `Corpus`, to set the minimum count or reuse its counts.
    - `model`: one of the trainers among `model_names()`.
    - `config_dir`: a folder with models of your own.
    - `settings`: replace the model's shipped ones; `seed` is among them.
    """
    job = _job(model, lexicon, settings, config_dir, trains=True)
    if not isinstance(corpus, Corpus):
        corpus = Corpus([corpus] if isinstance(corpus, str | Path) else corpus)
    result: Vectors = job.build_model().train(corpus, _aligned(job, lexicon, corpus.tokens.words))
    return result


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
    trains = isinstance(source, Corpus)
    name = model or ("sensembed" if trains else "sense_network")
    if model_card(name, config_dir).trains != trains:
        raise InputError(f"{name} takes {'word vectors' if trains else 'a Corpus'}")
    job = _job(name, lexicon, settings, config_dir, trains=trains, senses=True)
    require_senses(job)
    words = source.tokens.words if isinstance(source, Corpus) else source.words
    fit = job.build_model().train_senses if trains else job.build_model().senses
    return cast(SenseVectors, fit(source, _aligned(job, lexicon, words)))
