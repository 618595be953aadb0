"""The part of a caption that says what ran. It is read from the jobs, never assumed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from lexspec.data.base.passwords import without_password
from lexspec.pipeline.fit.effects import without_effect
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.reproduce.cells import Cells, published

_NAMED_AS_DATA = ("vectors", "corpus", "synonyms", "antonyms", "relations")
# What each paper used, by the name that it has here and by the name that the paper gives it.
_PAPERS_INPUTS = {
    "spectral": {"Vectors": ("google_news", "Google News"), "Lexicon": ("omega", "Ω")},
    "joint": {"Corpus": ("ukwac", "ukWaC"), "Lexicon": ("jointreps", "own lexicon")},
}
_EXPLAINED = {
    "starter": "starter (a sample of 43,981 words)",
    "omega_partial": "omega_partial (Ω's antonyms, WordNet's synonyms)",
}


def _each_once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _file_names(paths: Iterable[str]) -> list[str]:
    """Name files without their folders, and apart from the catalog's data of the same name."""
    names = (Path(path).name or path for path in paths)
    return [
        f"the file {name}" if name in ("google_news", "omega", "ukwac") else name for name in names
    ]


def _inputs(job: Job) -> dict[str, str]:
    """Return the name of each input of `job`, by its kind."""
    files = job.files
    named = [] if job.lexicon.name == "none" and files.lexicons else [job.lexicon.name]
    lexicon = {"Lexicon": " with ".join([*named, *_file_names(files.lexicons)])}
    if job.uses_corpus:
        return {"Corpus": " with ".join(_file_names(files.corpus)) or job.corpus.name, **lexicon}
    in_catalog = job.source in ("starter", "google_news")
    return {"Vectors": job.source if in_catalog else _file_names([job.source])[0], **lexicon}


def data_note(jobs: Iterable[Job], paper: str | None) -> str:
    """Name the inputs of `jobs`. On a page of a `paper`, say which are its own and which not."""
    used = [_inputs(job) for job in jobs]
    sentences = []
    for kind in ("Vectors", "Corpus", "Lexicon"):
        names = _each_once(inputs[kind] for inputs in used if kind in inputs)
        if not names:
            continue
        text = ", ".join(_EXPLAINED.get(name, name) for name in names)
        if real := _PAPERS_INPUTS.get(paper or "", {}).get(kind):
            role = "which is" if names == [real[0]] else "standing in for"
            text += f", {role} the paper's {real[1]}"
        sentences.append(f"{kind}: {text}.")
    return " ".join(sentences)


def _size_note(results: Iterable[Result]) -> str:
    """Compare the corpus's size with ukWaC's, which also exposes a partial copy of ukWaC."""
    tokens = max((result.counts.get("tokens", 0) for result in results), default=0)
    if not tokens:
        return ""
    ratio = float(f"{published('joint')['tokens'] / tokens:.1g}")
    share = f", about 1/{ratio:,.0f} of ukWaC's" if ratio > 1 else ""
    return f"The corpus has {tokens:,} tokens{share}."


def _taker(job: Job, override: str) -> str | None:
    """Return the title of the model of `job`, or of its trainer, if `override` changes that."""
    plain = without_password(override.lstrip("+"))
    if any(sentence.startswith(f"{plain} ") for sentence in without_effect(job)):
        return None
    if plain in job.overrides or key_of(override) == "seed":
        return job.model.title
    for_trainer = plain.replace("model.", "vectors.settings.", 1)
    return job.trainer.title if job.trainer and for_trainer in job.overrides else None


def _applied(overrides: Iterable[str], jobs: Sequence[Job]) -> list[str]:
    """Return the `overrides` that change any job. A setting of only some models names them."""
    found = []
    for override in overrides:
        group, _, setting = key_of(override).partition(".")
        titles = _each_once(filter(None, (_taker(job, override) for job in jobs)))
        if titles:
            is_partial = group == "model" and any(job.model.title not in titles for job in jobs)
            suffix = f" (for {', '.join(titles)})" if setting and is_partial else ""
            found.append(without_password(override) + suffix)
    return found


def _flags(files: Files) -> list[str]:
    """Return the flags that change how data is read, or where models are defined."""
    defaults = asdict(Files())
    return [
        f"--{name.replace('_', '-')}"
        + ("" if value is True else f" {Path(value).name if name == 'config_dir' else value}")
        for name, value in asdict(files).items()
        if value != defaults[name] and name not in _NAMED_AS_DATA
    ]


def _overrides(cells: Cells, jobs: Sequence[Job]) -> list[str]:
    """Return all that the user changed: the experiment, the typed overrides and the flags."""
    experiment = cells.experiment
    of_experiment = _applied([*experiment.shared, *experiment.of_model], jobs)
    typed = _applied((o for o in cells.overrides if o not in experiment.shared), jobs)
    named = f"experiment={experiment.name}, which sets {', '.join(of_experiment)}"
    return [*([named] if of_experiment else []), *typed, *_flags(cells.files)]


def _tuning_note(jobs: Sequence[Job], overrides: Sequence[str]) -> str:
    """Say which models were searched, and where the other values come from."""
    searched: dict[str, list[str]] = {}
    for job in jobs:
        if job.searches:
            budget = f"search={job.search.name} with {job.search.trials} trials"
            searched.setdefault(budget, []).append(job.model.title)
    sentences = [
        f"Tuned anew, by {budget}: {', '.join(_each_once(titles))}."
        for budget, titles in searched.items()
    ]
    if any(job.space and not job.searches for job in jobs):
        changing = ("model.", "tuned_for", "--config-")
        if sentences or any(key in override for override in overrides for key in changing):
            sentences.append("All other hyperparameters are those in the models' files.")
        else:
            sentences.append("Shipped hyperparameters.")
    return " ".join(sentences)


def _seeds_note(cells: Cells, jobs: Sequence[Job]) -> str:
    if (count := len({job.seed for job in jobs})) > 1:
        return (
            f"Each score is the mean of {count} seeds. Intervals include the spread between seeds, "
            "and ± is their standard deviation."
        )
    return f"Only {cells.seeds[0]} ran." if len(cells.seeds) > 1 else ""


def setup_note(cells: Cells, paper: str | None) -> str:
    """Describe the jobs of the page that `cells` has just made, which may be that of a `paper`."""
    jobs = list(cells.page_jobs.values())
    if not jobs:
        return ""
    overrides = _overrides(cells, jobs)
    sentences = [
        data_note(jobs, paper),
        _size_note(cells.page_results.values()),
        f"Overrides: {'; '.join(overrides)}." if overrides else "",
        _tuning_note(jobs, overrides),
        _seeds_note(cells, jobs),
    ]
    return " ".join(filter(None, sentences))


def coverage_note(result: Result, titles: Mapping[str, str]) -> str:
    """Say how many items of each benchmark in `titles` the vectors of `result` cover."""
    parts = (
        f"{title} {result.score(name).covered:,}/{result.score(name).total:,}"
        for name, title in titles.items()
    )
    return f"Covered: {', '.join(parts)}."
