"""How much memory is free. In a container that is what its limit leaves, which psutil does not see."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_MEMBERSHIP, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By controller, which version 2 of Linux's control groups leaves blank: the limit, the use, and the part
# of the use that is only cached files.
_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def free_bytes() -> int:
    return max(min([psutil.virtual_memory().available, *_left_in_groups()]), 0)


def _left_in_groups() -> Iterator[int]:
    """Under the limit of this process's group, and of each group above it."""
    with suppress(OSError):
        for line in _MEMBERSHIP.read_text().splitlines():
            _, controller, path = line.split(":", 2)
            own = Path(path.lstrip("/"))
            for group in (own, *own.parents) if controller in _FILES else ():
                with suppress(OSError, ValueError):  # the group is not visible here, or its limit is "max"
                    yield _left_in(_GROUPS / controller / group, *_FILES[controller])


def _left_in(group: Path, limit: str, used: str, cached: str) -> int:
    counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
    return int((group / limit).read_text()) - int((group / used).read_text()) + int(counts.get(cached, 0))
