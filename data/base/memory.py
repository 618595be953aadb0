"""How much more memory this process can have, under its own limits and its container's."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from lexspec.data.base.devices import gpu_memory
from lexspec.data.base.errors import InputError

CGROUP_ROOT = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")

# The files of the limit and the use, and the prefix of the statistics that count subgroups too.
_VERSION_1 = ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_")
_VERSION_2 = ("memory.max", "memory.current", "")


def require_memory(size: float, purpose: str, advice: str, device: str = "cpu") -> None:
    """Raise an error that gives `advice` if `purpose` cannot have `size` bytes on `device`."""
    available, limit = available_memory() if device == "cpu" else (gpu_memory(), " on the GPU")
    if size > available:
        raise InputError(
            f"{purpose} needs about {size / 1e9:.1f} GB, "
            f"and {available / 1e9:.1f} GB is free{limit}. {advice}"
        )


def available_memory() -> tuple[int, str]:
    """Return the free bytes, and a phrase that names the limit if it is not the machine's."""
    rooms = [(int(psutil.virtual_memory().available), "")]
    rooms += [(room, " within this process's limit (ulimit)") for room in _process_rooms()]
    rooms += [(room, " within the container's or job's limit (cgroup)") for room in _cgroup_rooms()]
    room, limit = min(rooms)
    return max(room, 0), limit


def _process_rooms() -> Iterator[int]:
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        used = process.memory_info()
        for kind, size in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            limit = process.rlimit(kind)[0]
            if limit != psutil.RLIM_INFINITY:
                yield limit - size


def _cgroup_rooms() -> Iterator[int]:
    """Yield the free bytes under the limit of this process's cgroup, and of each one above it."""
    for line in OWN_CGROUPS.read_text().splitlines() if OWN_CGROUPS.exists() else ():
        _, controllers, name = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        root = CGROUP_ROOT / "memory" if controllers else CGROUP_ROOT
        group = Path(name.lstrip("/"))
        for level in (group, *group.parents):
            with suppress(OSError, ValueError):  # not visible from here, or `max`
                yield _cgroup_room(root / level, *(_VERSION_1 if controllers else _VERSION_2))


def _cgroup_room(group: Path, limit: str, use: str, prefix: str) -> int:
    room = int((group / limit).read_text()) - int((group / use).read_text())
    with suppress(OSError):
        counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
        # The file cache counts as used, but is freed on demand.
        room += sum(int(counts.get(f"{prefix}{kind}_file", 0)) for kind in ("active", "inactive"))
    return room
