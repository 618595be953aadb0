"""From jobs to Hydra's launchers."""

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

T = TypeVar("T")

_HONORED = ("hydra/launcher", "hydra.launcher", "hydra.sweep.", "hydra.job.env_", "hydra.job.name")
_OF_A_SWEEP = ("hydra.mode", "hydra.sweeper.params", "hydra/sweeper")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    label: str
    value: T | None = None
    error: str | None = None


def _launched(
    work: Callable[[Job], T], jobs: Sequence[Job], threads: int | None, composed: DictConfig
) -> Outcome[T]:
    """A failure is returned rather than raised, so that the other jobs go on."""
    job = jobs[composed.position]
    with showing_messages():
        try:
            with limit_threads(job.threads or threads):
                return Outcome(job.label, work(job))
        except Exception as error:
            say(f"{job.label}: failed: {explain(error)}")
            return Outcome(job.label, error=explain(error))


@dataclass(frozen=True)
class Launcher:
    """What the `hydra` keys of a command, or of its experiment, choose."""

    overrides: tuple[str, ...]
    files: Files
    target: str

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
            return cls(("hydra.job.chdir=false",), files, "BasicLauncher")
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
        return cls((*kept, "hydra.job.chdir=false"), files, settings.launcher._target_)

    @property
    def is_chosen(self) -> bool:
        return not self.target.endswith("BasicLauncher")

    def run(self, work: Callable[[Job], T], jobs: Sequence[Job]) -> list[Outcome[T]]:
        """A worker gets its job whole, and resolves nothing again."""
        with hydra_loader(self.files) as loader:
            master = loader.load_configuration(
                self.files.primary_config, list(self.overrides), RunMode.MULTIRUN
            )
            with open_dict(master):  # an experiment may name a database
                master.search = None
            launcher = Plugins.instance().instantiate_launcher(
                hydra_context=HydraContext(config_loader=loader, callbacks=Callbacks(master)),
                task_function=partial(_launched, work, jobs, self._threads(master, len(jobs))),
                config=master,
            )
            positions = [[f"+position={position}"] for position in range(len(jobs))]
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
