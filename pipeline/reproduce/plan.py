"""What `lexspec reproduce` says before the work: its inputs, and about how long it will take."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lexspec.data.formats.texts.listing import visible_files
from lexspec.data.loading import corpus_path
from lexspec.data.storage.source import COMPRESSED_SUFFIXES, split_member
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.reproduce.captions import data_note
from lexspec.pipeline.reproduce.cells import cell_path

# Rough seconds on two cores: for a cell's set-up, and for one fit on a task's words with its score.
_SETUP_SECONDS = 1.0
_FIT_SECONDS = {"similarity": 0.15, "antonymy": 0.6, "simplification": 0.4}
_ALL_WORDS_SECONDS = 10.0
_OMEGA_FACTOR = 2.0  # it has more pairs than its stand-in
_CONTAGION_FACTOR = 20.0  # Attract-Repel then has that many times the pairs
# A corpus of 6.85 million tokens has 13.3 million nonzero counts, and they grow as this power.
_NONZERO_POWER = 0.76
_SECONDS_PER_NONZERO_EPOCH_DIMENSION = 3e-10
_COMPRESSED = (*COMPRESSED_SUFFIXES, ".zip", ".zst")


def _guessed_tokens(job: Job) -> float:
    """Guess a corpus's tokens from its bytes. Tags beside the tokens make the guess too high."""
    paths = [split_member(path)[0] for path in job.files.corpus] or [corpus_path(job.corpus.name)]
    files: list[Path] = [f for p in paths for f in (visible_files(p) if p.is_dir() else [p])]
    sizes = (f.stat().st_size / (2 if f.suffix in _COMPRESSED else 6) for f in files if f.exists())
    return sum(sizes) * job.corpus.share


def _guessed_seconds(job: Job) -> float:
    fit = _ALL_WORDS_SECONDS if job.all_words else _FIT_SECONDS.get(job.task.name, 1.0)
    if job.uses_corpus:
        settings = (job.trainer or job.model).settings()
        nonzeros = 13.3e6 * (_guessed_tokens(job) / 6.85e6) ** _NONZERO_POWER
        work = nonzeros * settings.get("epochs", 1) * settings.get("dim", 300)
        fit = work * _SECONDS_PER_NONZERO_EPOCH_DIMENSION
    if job.lexicon_name == "omega":
        fit *= _OMEGA_FACTOR
    if job.model.name == "attract_repel" and job.settings()["contagion"]:
        fit *= _CONTAGION_FACTOR
    trials = (job.search.trials or 0) if job.searches and not job.trainer else 0
    return _SETUP_SECONDS + job.task.folds * (trials + job.timed_fits) * fit


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"roughly {seconds / size:.0f} {unit}"
    return "a minute or two at most"


def plan(jobs_by_paper: Mapping[str, Sequence[Job]]) -> list[str]:
    """Return a line for each paper: the inputs that its jobs use, and the work that is left."""
    lines = []
    for paper, jobs in jobs_by_paper.items():
        cells = {cell_path(job): job for job in jobs}
        left = [job for path, job in cells.items() if job.fresh or not path.exists()]
        work = f"All {len(cells)} cells are saved."
        if left:
            duration = _duration(sum(map(_guessed_seconds, left)))
            work = f"{len(left)} of {len(cells)} cells are to compute, in {duration} on two cores."
        inputs = data_note(jobs, paper)
        if "standing in" in inputs:
            inputs += " docs/reproducing.md says how to use the paper's own."
        lines.append(f"The {paper} paper. {inputs} {work}")
    return lines
