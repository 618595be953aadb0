"""From jobs to Hydra's launchers, or to the cores of this machine."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from hydra._internal.callbacks import Callbacks
from hydra.core.plugins import Plugins
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig, OmegaConf, open_dict

from lexspec.data.base.errors import InputError, warn
from lexspec.data.base.messages import explain, say, showing_messages
from lexspec.data.base.passwords import without_password
from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.pipeline.jobs.composing import hydra_loader
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.runs.search.team import LAUNCH
from lexspec.pipeline.runs.side_by_side import run_side_by_side

T = TypeVar("T")

_HONORED = ("hydra/launcher", "hydra.launcher", "hydra.sweep.", "hydra.job.env_", "hydra.job.name")
_OF_A_SWEEP = ("hydra.mode", "hydra.sweeper.params", "hydra/sweeper")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    label: str
    value: T | None = None
    error: str | None = None


def _attempted(work: Callable[[Job], T], job: Job) -> Outcome[T]:
    """A failure is returned rather than raised, so that the other jobs go on."""
    try:
        return Outcome(job.label, work(job))
    except Exception as error:
        say(f"{job.label}: failed: {explain(error)}")
        return Outcome(job.label, error=explain(error))


def _help(job: Job) -> None:
    from lexspec.pipeline.runs.search.folds import help_search

    help_search(job, str(LAUNCH.get()), range(job.task.folds))


def _launched(
    tasks: Sequence[tuple[Callable[[Job], Any], Job]],
    threads: int | None,
    launch: str | None,
    composed: DictConfig,
) -> Outcome[Any]:
    work, job = tasks[composed.position]
    earlier = LAUNCH.set(launch)
    try:
        with showing_messages(), limit_threads(job.threads or threads):
            return _attempted(work, job)
    finally:
        LAUNCH.reset(earlier)


@dataclass(frozen=True)
class Launcher:
    """What the `hydra` keys of a command, or of its experiment, choose."""

    overrides: tuple[str, ...]
    files: Files
    target: str
    is_plain: bool = False  # whether nothing of Hydra's own applies to the jobs

    @classmethod
    def of(cls, overrides: Sequence[str], files: Files, *, sweeps: bool = False) -> "Launcher":
        """`overrides` are one job's. Those of Hydra's that nothing here reads are reported.
        A command that `sweeps` has read `hydra.mode` and `hydra.sweeper.params` already."""
        own = [o for o in overrides if key_of(o).startswith("hydra")]
        own = [o for o in own if not (sweeps and key_of(o).startswith(_OF_A_SWEEP))]
        kept = [o for o in own if key_of(o).startswith(_HONORED)]
        for override in set(own) - set(kept):
            warn(f"{override} has no effect: lexspec stays in this folder, and writes to outputs/")
        kept += [o.lstrip("+") for o in overrides if key_of(o) == "experiment"]
        if not kept and not files.config_dir:  # nothing can have chosen one
            return cls(("hydra.job.chdir=false",), files, "BasicLauncher", is_plain=True)
        with hydra_loader(files) as loader:
            settings = loader.load_configuration(files.primary_config, kept, RunMode.MULTIRUN).hydra
        idle = {
            "job.chdir": settings.job.chdir,
            "run.dir": "${now:" not in str(OmegaConf.to_container(settings.run)),
            "sweeper.params": not sweeps and settings.sweeper.get("params"),
        }
        for key in filter(idle.get, idle):
            warn(f"hydra.{key} in an experiment has no effect on this command")
        if any(without_password(override) != override for override in kept):
            raise InputError("a launcher saves its settings, so export a URL with a password here")
        target = settings.launcher._target_
        is_typed = any(key_of(override).startswith("hydra") for override in kept)
        has_hooks = settings.job.env_set or settings.callbacks
        is_plain = target.endswith("BasicLauncher") and not is_typed and not has_hooks
        return cls((*kept, "hydra.job.chdir=false"), files, target, is_plain)

    @property
    def is_chosen(self) -> bool:
        return not self.target.endswith("BasicLauncher")

    def run(self, work: Callable[[Job], T], jobs: Sequence[Job]) -> list[Outcome[T]]:
        """A worker gets its job whole, and resolves nothing again."""
        if self.is_plain:
            return run_side_by_side(partial(_attempted, work), jobs)
        tasks: list[tuple[Callable[[Job], Any], Job]] = []
        for job in jobs:
            helpers = job.search.jobs - 1 if job.searches and self.is_chosen else 0
            tasks += [(work, job), *[(_help, job)] * helpers]
        outcomes = zip(tasks, self._launch(tasks), strict=True)
        return [outcome for (task, _), outcome in outcomes if task is work]

    def _launch(self, tasks: Sequence[tuple[Callable[[Job], Any], Job]]) -> list[Outcome[Any]]:
        launch = uuid.uuid4().hex if self.is_chosen else None
        with hydra_loader(self.files) as loader:
            master = loader.load_configuration(
                self.files.primary_config, list(self.overrides), RunMode.MULTIRUN
            )
            with open_dict(master):  # an experiment may name a database
                master.search = None
            launcher = Plugins.instance().instantiate_launcher(
                hydra_context=HydraContext(config_loader=loader, callbacks=Callbacks(master)),
                task_function=partial(_launched, tasks, self._threads(master, len(tasks)), launch),
                config=master,
            )
            positions = [[f"+position={position}"] for position in range(len(tasks))]
            try:
                return [job.return_value for job in launcher.launch(positions, initial_job_idx=0)]
            except RuntimeError as error:  # a worker was killed, or the scheduler refused
                raise InputError(f"the launcher failed: {error}") from error

    def _threads(self, master: Any, jobs: int) -> int | None:
        """SLURM gives each job its own cores. Local launchers share this machine's."""
        if "Joblib" not in self.target and "LocalLauncher" not in self.target:
            return None
        workers: int = master.hydra.launcher.get("n_jobs", jobs)
        workers = min(workers if workers > 0 else thread_count() + 1 + workers, jobs)
        return max(thread_count() // max(workers, 1), 1)
