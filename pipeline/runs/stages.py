"""The stages that every command shares: load vectors or a corpus, build constraints, and fit."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lexspec.data import InputError, Lexicon, Vectors
from lexspec.data.base.progress import progress_bar
from lexspec.data.base.settings import changed_settings
from lexspec.data.catalog import cache_dir
from lexspec.data.corpus import Corpus
from lexspec.data.lexicons.coverage import Coverage, coverage
from lexspec.data.lexicons.perturbation import Flips
from lexspec.data.loading import corpus_path, lexicon_parts, load_vectors, merged
from lexspec.evaluation.lookup import find_rows
from lexspec.models.catalog import model_card
from lexspec.models.protocols import Epoch, Supervision
from lexspec.pipeline.config import Config
from lexspec.pipeline.terminal import say


def open_corpus(config: Config) -> Corpus:
    settings = asdict(config.corpus)
    taken = {name: settings[name] for name in ("min_count", "prose", "share", "memory_mb")}
    paths = config.files.corpus or [corpus_path(config.corpus.name)]
    return Corpus(paths, **taken, encoding=config.files.encoding, cache=cache_dir() / "corpora")


def input_vectors(config: Config, keep: Collection[str] | None = None) -> Vectors:
    files, source = config.files, config.files.vectors or config.vectors.name
    if not files.vectors and source == "trained":
        model = model_card(config.vectors.model).build(config.vectors.settings, seed=config.seed)
        return train(model, open_corpus(config), Lexicon.from_pairs())
    return load_vectors(
        source,
        limit=files.limit,
        keep=keep,
        encoding=files.encoding,
        trust_pickle=files.trust_pickle,
    )


def read_lexicons(config: Config) -> list[tuple[str, Lexicon]]:
    """Call this first, so that a mistake in a file shows before millions of vectors load."""
    files = config.files
    return lexicon_parts(
        config.lexicon.name,
        synonyms=files.synonyms,
        antonyms=files.antonyms,
        relations=files.relations,
        language=config.lexicon.language,
        encoding=files.encoding,
    )


def build_constraints(
    config: Config, parts: list[tuple[str, Lexicon]], words: list[str]
) -> tuple[Lexicon, list[Coverage]]:
    """The lexicon, indexed by `words` and then by its other words, and what each source gave."""
    reports = [coverage(source, part, words) for source, part in parts]
    lexicon = merged(parts).align(words, keep_outside=True)
    if config.disjoint:
        removed = config.task.spellings()
        rows = [row for row, word in enumerate(lexicon.words) if word in removed]
        lexicon = lexicon.without_rows(np.array(rows, np.int64))
    return lexicon.flattened() if config.lexicon.flat else lexicon, reports


def perturb(config: Config, lexicon: Lexicon, words: list[str]) -> tuple[Lexicon, Flips | None]:
    if config.perturbation.name == "none":
        return lexicon, None
    # A task without pairs of its own, such as simplification, exposes every listed pair.
    pairs = find_rows(
        dict(zip(words, range(len(words)), strict=True)),
        (w for p in config.task.pairs() for w in p),
    )
    if not len(pairs):
        inside = lexicon.align(words)
        pairs = np.column_stack((inside.synonyms + inside.antonyms).nonzero())
    return config.perturbation.apply(lexicon, pairs.reshape(-1, 2), config.seed)


def reported_constraints(
    config: Config, parts: list[tuple[str, Lexicon]], words: list[str]
) -> tuple[Lexicon, list[Coverage]]:
    """Built and perturbed, for a command that reports to the terminal instead of to MLflow."""
    lexicon, reports = build_constraints(config, parts, words)
    for report in reports:
        say(str(report))
    return perturb(config, lexicon, words)[0], reports


def require_kind(config: Config, *, trains: bool) -> None:
    if config.model.trains != trains:
        command = "specialize" if trains else "train"
        raise InputError(f"model={config.model.name} is a model for `lexspec {command}`")


def train(
    model: Any, corpus: Corpus, lexicon: Lexicon, on_epoch: Callable[[Epoch], None] | None = None
) -> Vectors:
    """With a progress bar, and a checkpoint that the same training finds again after a kill."""
    identity = changed_settings(model), corpus.fingerprint, lexicon.fingerprint
    run = hashlib.sha256(repr(identity).encode())
    checkpoint = corpus.folder / f"checkpoint-{run.hexdigest()[:16]}.npz"
    if checkpoint.exists():
        say("resuming from a checkpoint")
    with progress_bar("training", model.epochs, plain=on_epoch is None) as advance:
        done = 0

        def report(epoch: Epoch) -> None:
            nonlocal done
            advance(
                epoch.number - done, f"epoch {epoch.number}/{epoch.total}, loss {epoch.loss:.5f}"
            )
            done = epoch.number
            if on_epoch:
                on_epoch(epoch)

        try:
            vectors: Vectors = model.train(
                corpus, lexicon, Supervision(on_epoch=report, checkpoint=checkpoint)
            )
        except Exception:  # pruned or diverged; only an interruption keeps its checkpoint
            checkpoint.unlink(missing_ok=True)
            raise
    checkpoint.unlink(missing_ok=True)
    return vectors


def chosen_model(config: Config) -> Any:
    """With the shipped hyperparameters, or with those that a tracked search finds."""
    if not config.searches:
        return config.build_model(config.settings())
    from lexspec.pipeline.runs.experiment import run_experiment

    return run_experiment(replace(config, baseline=False))[2]
