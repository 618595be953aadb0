"""Settings that a job accepts, as a sweep over several models needs, but that change nothing."""

from collections.abc import Iterator

from lexspec.data.base.settings import field_names
from lexspec.pipeline.jobs.job import Job, key_of

_ONLY_IN_RUNS = (
    *("baseline", "warm_up", "timed_fits", "neighbors", "pairs", "log_vectors"),
    *("sweep", "mlflow_experiment"),
)
_SPLIT_BENCHMARKS = ("lexmturk", "lexmturk_val")


def idle_settings(job: Job, *, senses: bool) -> tuple[str, ...]:
    """Of a model that gives both words and senses, those that only the other result depends on."""
    return tuple(getattr(job.model.kind, "only_for_words" if senses else "only_for_senses", ()))


def without_effect(job: Job, *, tracked: bool = True, senses: bool = False) -> Iterator[str]:
    """A sentence for each. A command that is not `tracked` scores nothing unless it searches.
    `senses` says that the result is sense vectors."""
    typed = {key_of(override): override for override in job.overrides}
    model = f"model={job.model.name}"

    def idle(keys: tuple[str, ...], reason: str) -> Iterator[str]:
        for key, override in typed.items():
            if any(key == name or key.startswith(f"{name}.") for name in keys):
                yield f"{override} has no effect: {reason}"

    if job.search.name == "none":
        keys = ("search.trials", "search.storage", "model.space", "task.trials")
        yield from idle(keys, "nothing is searched without search=gp, tpe or random")
    elif not job.space:
        yield f"search={job.search.name} has no effect: {model} has no setting left to search"
    else:
        yield from idle(("tuned_for",), "a search starts from the defaults")
    if job.device != "cpu" and "device" not in field_names(job.model.kind):
        yield f"device={job.device} has no effect: {model} runs on the CPU only"
    if job.perturbation.name == "none" and job.perturbation.ratio:
        yield "perturbation.ratio has no effect without a perturbation"
    if not job.uses_corpus:
        if job.files.corpus:
            yield f"--corpus has no effect: {model} reads no corpus"
        else:
            yield from idle(("corpus",), f"{model} reads no corpus")
    if job.model.trains:
        for flag in ("vectors", "limit"):
            if getattr(job.files, flag):
                yield f"--{flag} has no effect: {model} learns its vectors from the corpus"
        yield from idle(("vectors",), f"{model} learns its vectors from the corpus")
    elif job.files.vectors:
        yield from idle(("vectors",), "the vectors are those given by their path")
    elif job.trainer is None:
        yield from idle(("vectors.model", "vectors.settings"), "it needs vectors=trained")
    if job.task.folds > 1 and not set(_SPLIT_BENCHMARKS) & set(job.task.locations):
        yield f"task.folds has no effect: each benchmark of {job.task.name} has one split"
    other = "word vectors" if senses else "sense vectors"
    unused = tuple(f"model.{name}" for name in idle_settings(job, senses=senses))
    yield from idle(unused, f"it applies only to {other}")
    if not tracked and not job.searches:
        yield from idle(_ONLY_IN_RUNS, "it is a key of `lexspec run`")
