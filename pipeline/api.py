"""The Python library: what `import lexspec` offers. It starts no MLflow run."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from lexspec.conf import CONF_DIR
from lexspec.data import InputError, InputWarning, Lexicon, MissingDataError, Vectors
from lexspec.data.corpus import Cooccurrence, Corpus
from lexspec.data.formats import write_vectors as save_vectors
from lexspec.data.formats.gensim_vectors import from_gensim, to_gensim
from lexspec.data.formats.static_model import StaticModel
from lexspec.data.lexicons.coverage import coverage
from lexspec.data.loading import Paths, load_lexicon, load_vectors
from lexspec.data.neighbors import neighbors
from lexspec.evaluation import Score
from lexspec.evaluation.benchmarks import load_benchmark
from lexspec.evaluation.lookup import UnknownPolicy
from lexspec.evaluation.protocols import Benchmark, Options, Scorer
from lexspec.evaluation.task import score_all
from lexspec.models.catalog import RECOMMENDED_MODEL, load_model, model_card, model_names
from lexspec.models.graph.audit import Suspect, audit
from lexspec.models.mapping import specialize_and_map
from lexspec.models.word_map import WordMap

__all__ = [
    "Cooccurrence",
    "Corpus",
    "InputError",
    "InputWarning",
    "Lexicon",
    "MissingDataError",
    "Score",
    "Scores",
    "StaticModel",
    "Suspect",
    "Vectors",
    "WordMap",
    "audit",
    "cluster",
    "evaluate",
    "from_gensim",
    "load_lexicon",
    "load_vectors",
    "model_names",
    "neighbors",
    "save_vectors",
    "specialize",
    "specialize_with_map",
    "to_gensim",
    "train",
]

_LOG = logging.getLogger("lexspec")


class Scores(list[Score]):
    """A list that also takes a benchmark's name as an index."""

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {score.benchmark: score for score in self}[key]
        return super().__getitem__(key)


def _as_vectors(vectors: Any) -> Vectors:
    if isinstance(vectors, Vectors):
        return vectors
    if hasattr(getattr(vectors, "wv", vectors), "index_to_key"):
        return from_gensim(vectors)
    raise InputError(
        f"expected Vectors or KeyedVectors, not {type(vectors).__name__}; see load_vectors"
    )


def _model(name: str, lexicon: Lexicon, settings: dict[str, Any], *, trains: bool) -> Any:
    if not isinstance(lexicon, Lexicon):
        raise InputError(f"expected a Lexicon, not {type(lexicon).__name__}; see load_lexicon")
    if model_card(name).trains != trains:
        raise InputError(f"{name} is a model for lexspec.{'specialize' if trains else 'train'}")
    shared = {key: settings.pop(key) for key in ("seed", "device") if key in settings}
    return load_model(name, settings, lexicon=lexicon.name, **shared)


def _check_overlap(lexicon: Lexicon, words: list[str]) -> None:
    _LOG.info("%s", coverage("the lexicon", lexicon, words))


def _prepared(
    vectors: Any, lexicon: Lexicon, name: str, settings: dict[str, Any]
) -> tuple[Any, Vectors]:
    method, vectors = _model(name, lexicon, settings, trains=False), _as_vectors(vectors)
    _check_overlap(lexicon, vectors.words)
    return method, vectors


def specialize(
    vectors: Vectors, lexicon: Lexicon, model: str = RECOMMENDED_MODEL, **settings: Any
) -> Vectors:
    """New vectors for the same words in the same order. `vectors` may be gensim's `KeyedVectors`.

    `settings`, which may include `seed` and `device`, override the model's shipped ones.
    """
    method, vectors = _prepared(vectors, lexicon, model, settings)
    result: Vectors = method.specialize(vectors, lexicon)
    return result


def specialize_with_map(
    vectors: Vectors, lexicon: Lexicon, model: str = RECOMMENDED_MODEL, **settings: Any
) -> tuple[Vectors, WordMap]:
    """As `specialize`, and a map that does the same to new words: `word_map(new_vectors)`."""
    method, vectors = _prepared(vectors, lexicon, model, settings)
    return specialize_and_map(method, vectors, lexicon)


def cluster(vectors: Vectors, lexicon: Lexicon, **settings: Any) -> list[list[str]]:
    """Groups of words that keep antonyms apart, by `signed_clusters`, largest first."""
    method, vectors = _prepared(vectors, lexicon, "signed_clusters", settings)
    groups: dict[int, list[str]] = {}
    for word, label in zip(vectors.words, method.cluster(vectors, lexicon).tolist(), strict=True):
        groups.setdefault(label, []).append(word)
    return sorted(groups.values(), key=len, reverse=True)


def train(
    corpus: Corpus | Paths, lexicon: Lexicon, model: str = "joint_glove", **settings: Any
) -> Vectors:
    """Learn vectors from text. Pass a `Corpus` to set the minimum count, or to reuse its counts."""
    method = _model(model, lexicon, settings, trains=True)
    if not isinstance(corpus, Corpus):
        corpus = Corpus([corpus] if isinstance(corpus, str | Path) else corpus)
    _check_overlap(lexicon, corpus.tokens.words)
    result: Vectors = method.train(corpus, lexicon)
    return result


def benchmarks_for(names: Sequence[str | Path], encoding: str = "utf-8") -> list[Benchmark]:
    """Each name is a benchmark's, a task's, or that of a file of rated pairs."""
    tasks = {path.stem: path for path in (CONF_DIR / "task").glob("*.yaml")}
    expanded: list[str | Path] = []
    for name in names:
        is_task = name in tasks and name != "hyperlex"
        expanded += (
            yaml.safe_load(tasks[str(name)].read_text("utf-8"))["reported"] if is_task else [name]
        )
    return [load_benchmark(name, encoding) for name in dict.fromkeys(expanded)]


def evaluate(
    vectors: Vectors,
    on: Paths = "simlex",
    *,
    lexicon: Lexicon | None = None,
    unknown: UnknownPolicy = "skip",
    scorer: Scorer = "cosine",
    encoding: str = "utf-8",
) -> Scores:
    """Scores on benchmarks, tasks or files. Each says how much of it `lexicon` lists."""
    benchmarks = benchmarks_for([on] if isinstance(on, str | Path) else on, encoding)
    options = Options(unknown=unknown, scorer=scorer)
    return Scores(score_all(benchmarks, _as_vectors(vectors), lexicon, options))
