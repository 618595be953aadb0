"""Settings that a job accepts, as a sweep over several models needs, but that change nothing."""

from collections.abc import Iterator

from lexspec.data import Lexicon
from lexspec.data.base.errors import warn
from lexspec.data.base.messages import say
from lexspec.data.base.settings import field_names
from lexspec.models.catalog import model_card
from lexspec.models.protocols import Scoped
from lexspec.pipeline.fit.inputs import input_class
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.jobs.job import Job, key_of, model_keys

_ONLY_WITH_SCORES = ("baseline", "warm_up", "timed_fits", "neighbors", "pairs", "log_vectors")
_ONLY_WHEN_LOGGED = ("sweep", "mlflow_experiment", "tags")
_ONLY_IN_SEARCHES = (
    *(f"search.{name}" for name in field_names(SearchConfig) if name != "name"),
    *("model.space", "task.trials", "task.weights"),
)
_SPLIT_BENCHMARKS = ("lexmturk", "lexmturk_val")


def _ignored(job: Job, tracked: bool) -> Iterator[tuple[str, str]]:
    """Yield each key or flag that `job` would not use, with the reason."""
    yield from input_class(job).ignored(job)
    if job.search.name == "none":
        for key in _ONLY_IN_SEARCHES:
            yield key, "nothing is searched without search=gp, tpe or random"
    elif job.space:
        yield "tuned_for", "a search starts from the defaults"
        if len(job.search.objectives) > 1:
            yield "search.pruner", "Optuna prunes only a search with one objective"
        elif job.model.input_kind == "vectors":
            yield "search.pruner", "only training on a corpus or teaching an encoder is pruned"
        for name in model_keys(job.overrides) & set(field_names(job.model.kind)) - {*job.space}:
            yield f"model.space.{name}", f"model.{name} is given a value"
    # A method that gives both words and senses lists the settings that only one of them uses.
    other, listing = ("word", "only_for_words") if job.senses else ("sense", "only_for_senses")
    for name in getattr(job.model.kind, listing, ()):
        yield f"model.{name}", f"it applies only to {other} vectors"
    for switch, names in getattr(job.model.kind, "only_with", {}).items():
        if switch not in job.space and not job.settings()[switch]:
            yield from ((f"model.{name}", f"model.{switch} is 0") for name in names)
    if not tracked:
        for key in _ONLY_WITH_SCORES + (() if job.searches else _ONLY_WHEN_LOGGED):
            yield key, "it is a key of `lexspec run`"


def without_effect(job: Job, *, tracked: bool = True) -> Iterator[str]:
    """Yield a sentence for each setting of `job` that changes nothing.
    A command that is not `tracked` scores nothing, and logs only a search."""
    for name, reason in _ignored(job, tracked):
        if name.startswith("--") and getattr(job.files, name.removeprefix("--")):
            yield f"{name} has no effect: {reason}"
        for override in job.overrides:
            if f"{key_of(override)}.".startswith(f"{name}."):
                yield f"{override} has no effect: {reason}"
    model = f"model={job.model.name}"
    if job.search.name != "none" and not job.space:
        yield f"search={job.search.name} has no effect: {model} has no setting left to search"
    if job.device != "cpu" and "device" not in field_names(job.model.kind):
        yield f"device={job.device} has no effect: {model} runs on the CPU only"
    if job.perturbation.name == "none" and job.perturbation.ratio:
        yield "perturbation.ratio has no effect without a perturbation"
    if job.task.folds > 1 and not set(_SPLIT_BENCHMARKS) & set(job.task.locations):
        yield f"task.folds has no effect: each benchmark of {job.task.name} has one split"


def report_scope(job: Job, lexicon: Lexicon) -> None:
    """If the method of `job` picks its scope by the size of `lexicon`, say which it picked, and
    warn of the user's settings that do nothing there."""
    model = job.build_model()
    if not isinstance(model, Scoped):
        return
    if note := model.scope_note(lexicon):
        say(note, once=True)
    chosen = model_keys(job.overrides)
    # Only a file of the user's makes other choices. A saved job may just hold earlier defaults.
    if job.files.config_name or "experiment" in map(key_of, job.overrides):
        card = model_card(job.model.name, job.files.config_dir)
        usual = (card.defaults, card.tuned(job.tuned_as, str(job.tuned_for)))
        chosen |= {k for k, v in job.settings().items() if all(v != u.get(k) for u in usual)}
    unused = [name for name in model.unused_settings(lexicon) if name in chosen]
    if unused and not job.model.searched:
        warn(f"no effect with model.scope={model.scope_for(lexicon)}: {', '.join(unused)}")
