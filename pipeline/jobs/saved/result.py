"""What a job found, as it is printed, saved and read back."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.files import write_text
from lexspec.evaluation import Score

FORMAT_VERSION = 2


@dataclass(frozen=True, kw_only=True)
class Result:
    label: str
    model: str
    title: str
    lexicon: str
    task: str
    scores: list[Score]
    baseline: list[Score]
    settings: list[dict[str, Any]]  # one for each of the task's folds
    trials: int  # 0 for the shipped hyperparameters
    development: float | None  # the best trial's score, averaged over the folds
    seconds: dict[str, float]  # by stage; `fit` is one fit
    fit_mb: float  # how far a fit raised the process's resident memory
    counts: dict[str, float]
    checksums: dict[str, str]
    code: dict[str, str]
    hardware: str
    overrides: list[str]
    neighbors: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    cosines: list[dict[str, Any]] = field(default_factory=list)
    drift: dict[str, float] = field(default_factory=dict)  # of an encoder, on unseen text
    run_id: str = ""
    sweep: str | None = None
    seed: int = 0
    group: str = ""  # the job's digest without its seed
    finished: float = 0.0  # in seconds since 1970

    def score(self, benchmark: str) -> Score:
        return next(score for score in self.scores if score.benchmark == benchmark)

    def to_dict(self, *, outcomes: bool = False) -> dict[str, Any]:
        """Return the result as plain data. `outcomes` adds the outcome of every item, which a
        paired comparison of two results needs."""
        content = {"version": FORMAT_VERSION, **asdict(replace(self, scores=[], baseline=[]))}
        for name in ("scores", "baseline"):
            content[name] = [score.to_dict(outcomes=outcomes) for score in getattr(self, name)]
        return content

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(self.to_dict(outcomes=True)))

    @classmethod
    def load(cls, path: Path) -> "Result":
        try:
            content = json.loads(path.read_text("utf-8"))
            check_version(path, version := content.pop("version"), FORMAT_VERSION)
            if version == 1:
                content |= _missing_in_version1(path, content)
            for name in ("scores", "baseline"):
                content[name] = [Score.from_dict(score) for score in content[name]]
            return cls(**content)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} is damaged; delete it and it will be computed again"
            ) from error


def _missing_in_version1(path: Path, content: dict[str, Any]) -> dict[str, Any]:
    seeds = [o for o in content["overrides"] if o.startswith("seed=")]
    rest = sorted(set(content["overrides"]) - set(seeds))
    same = repr((rest, content["checksums"], content["code"]))
    return {
        "run_id": path.parent.name.rpartition("_")[2],
        "seed": int(seeds[-1].removeprefix("seed=")) if seeds else 0,
        "group": hashlib.sha256(same.encode()).hexdigest()[:16],
        "finished": path.stat().st_mtime,
    }
