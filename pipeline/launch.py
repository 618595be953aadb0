"""From typed overrides to checked jobs, and from jobs to Hydra's launchers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from hydra import initialize_config_dir
from hydra._internal.callbacks import Callbacks
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, MissingConfigException
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from lexspec.conf import CONF_DIR
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.pipeline.config import Config, Files
from lexspec.pipeline.terminal import UsageError, explain, say, show_warnings

T = TypeVar("T")


def key_of(override: str) -> str:
    return override.lstrip("+~").partition("=")[0]


def with_defaults(overrides: Sequence[str], files: Files, **defaults: str) -> list[str]:
    """A command's own defaults and those that the flags imply, unless the user chose otherwise."""
    keys = {key_of(override) for override in overrides}
    if "experiment" in keys:  # which may choose these itself
        defaults = {}
    if files.lexicons and not any(key.startswith("lexicon.") for key in keys):
        defaults["lexicon"] = "none"
    if files.corpus:
        defaults["corpus"] = "files"
    return [*(f"{key}={value}" for key, value in defaults.items() if key not in keys), *overrides]


@contextmanager
def _hydra() -> Iterator[Any]:
    """Hydra's config loader, with its errors as ours."""
    try:
        with initialize_config_dir(str(CONF_DIR), job_name="lexspec", version_base="1.3"):
            yield GlobalHydra.instance().config_loader()
    except MissingConfigException as error:
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        raise unknown_name(group, name, error.options or ()) from None
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(f"bad override: {str(error).splitlines()[0]}") from None


def _for_hydra(override: str) -> str:
    """Any key is let in, so that our own check can name the valid ones, with or without `+`."""
    key = key_of(override)
    if override.startswith("~") or key.startswith("hydra"):
        return override
    return override.lstrip("+") if (CONF_DIR / key).is_dir() else f"++{override.lstrip('+')}"


def _typed(composed: DictConfig, hydra: Any, files: Files) -> Config:
    keys = [str(key) for key in composed if key != "hydra"]
    content: Any = OmegaConf.to_container(OmegaConf.masked_copy(composed, keys), resolve=True)
    if "model" not in content:
        raise InputError("a run needs a model; model=none changes nothing")
    overrides = [override.lstrip("+") for override in hydra.overrides.task]
    return Config.of(content, hydra.runtime.choices["model"], overrides, files)


def sweep(overrides: Sequence[str]) -> list[list[str]]:
    """Each job's overrides, for Hydra's sweep syntax: `a,b`, `range(...)`, `glob(*)`."""
    with _hydra() as loader:
        parsed = OverridesParser.create(loader).parse_overrides(list(overrides))
        return BasicSweeper.split_arguments(parsed, None)[0]


def compose(overrides: Sequence[str], files: Files) -> Config:
    """One job. Every key and value is checked here, before any work."""
    with _hydra() as loader:
        for parsed in OverridesParser.create(loader).parse_overrides(list(overrides)):
            if parsed.is_sweep_override():
                raise UsageError(
                    f"{parsed.input_line} describes several jobs; use `lexspec run -m`"
                )
        composed = loader.load_configuration("config", [*map(_for_hydra, overrides)], RunMode.RUN)
        return _typed(composed, composed.hydra, files)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    label: str
    value: T | None = None
    error: str | None = None


def _launched(
    work: Callable[[Config], T], files: Files, threads: int | None, composed: DictConfig
) -> Outcome[T]:
    """A failure is returned rather than raised, so that the other jobs go on."""
    show_warnings()
    config = _typed(composed, HydraConfig.get(), files)
    try:
        with limit_threads(config.threads or threads):
            return Outcome(config.label, work(config))
    except Exception as error:
        say(f"{config.label}: failed: {explain(error)}")
        return Outcome(config.label, error=explain(error))


def launch(
    work: Callable[[Config], T], jobs: Sequence[Sequence[str]], files: Files
) -> list[Outcome[T]]:
    """Run the jobs through the launcher that their `hydra/launcher` override names."""
    shared = [override for override in jobs[0] if key_of(override).startswith("hydra")]
    own = [[_for_hydra(o) for o in job if o not in shared] for job in jobs]
    with _hydra() as loader:
        master = loader.load_configuration("config", shared, RunMode.MULTIRUN)
        settings = master.hydra.launcher
        # SLURM gives each job its own cores. Local launchers share this machine's.
        threads = None
        if "Joblib" in settings._target_ or "LocalLauncher" in settings._target_:
            workers = settings.get("n_jobs", len(jobs))
            workers = min(workers if workers > 0 else thread_count() + 1 + workers, len(jobs))
            threads = max(thread_count() // max(workers, 1), 1)
        launcher = Plugins.instance().instantiate_launcher(
            hydra_context=HydraContext(config_loader=loader, callbacks=Callbacks(master)),
            task_function=partial(_launched, work, files, threads),
            config=master,
        )
        try:
            return [job.return_value for job in launcher.launch(own, initial_job_idx=0)]
        except RuntimeError as error:  # a worker was killed, or the scheduler refused
            raise InputError(f"the launcher failed: {error}") from error
