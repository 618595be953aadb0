"""Specializing a whole vocabulary. The library and the command line both come here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.errors import warn
from lexspec.data.derived.lengths import keep_lengths
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.loading import merged
from lexspec.models.catalog import model_card
from lexspec.models.gentle.model import GentleDiffusion
from lexspec.models.gentle.terms import add_missing, missing_terms
from lexspec.models.graph.diffusion import Diffusion
from lexspec.models.maps.imitation import specialize_and_map
from lexspec.models.maps.word_map import WordMap
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.runs import stages


@dataclass(frozen=True)
class Specialized:
    vectors: Vectors
    lexicon: Lexicon
    reports: list[Coverage]
    word_map: WordMap | None


def specialize_whole(
    job: Job,
    before: Vectors,
    parts: stages.Parts,
    tell: Callable[[str], None],
    *,
    with_map: bool = False,
) -> Specialized:
    """`tell` gets a line on each of the lexicon's `parts` before the work starts."""
    model = job.build_model()
    usable = usable_terms(model, before, parts, added=job.files.add_missing)
    lexicon, reports = stages.build_constraints(job, parts, before.words, usable)
    for report in reports:
        tell(str(report))
    lexicon = stages.perturb(job, lexicon, before.words)[0]
    if isinstance(model, GentleDiffusion):
        _say_scope(job, model, lexicon, tell)
    word_map = None
    if with_map:
        after, word_map = specialize_and_map(model, before, lexicon)
    else:
        after = model.specialize(before, lexicon)
    if job.files.keep_lengths:
        after = keep_lengths(before, after)
    if job.files.add_missing:
        after = add_missing(after, lexicon)
        tell(f"added {len(after) - len(before):,} phrases and unknown words")
    return Specialized(after, lexicon, reports, word_map)


def streams(job: Job) -> bool:
    """Whether the job's model takes lazy vectors. A subclass may want the whole matrix."""
    return not job.trainer and type(job.build_model()) in (Diffusion, GentleDiffusion)


def usable_terms(model: Any, before: Vectors, parts: stages.Parts, *, added: bool) -> list[str]:
    """The terms that count although they have no vector; all that can be placed, if `added`."""
    if added:
        return missing_terms(before, merged(parts))
    return model.usable_terms(before, merged(parts)) if hasattr(model, "usable_terms") else []


def _say_scope(
    job: Job, model: GentleDiffusion, lexicon: Lexicon, tell: Callable[[str], None]
) -> None:
    scope = model.scope_for(lexicon)
    if model.scope == "auto" and scope == "listed":
        tell("a short list: only its words and their forms move; model.scope=all moves every word")
    typed = {key_of(override).removeprefix("model.") for override in job.overrides}
    card = model_card(job.model.name, job.files.config_dir)
    shipped = ({**vars(type(model)()), **card.defaults}, card.tuned(job.tuned_as, card.tuned_on))
    idle = [
        name
        for name in model.unused_settings(lexicon)
        if name in typed or all(values.get(name) != getattr(model, name) for values in shipped)
    ]
    if idle:
        warn(f"no effect with model.scope={scope}: {', '.join(idle)}")
