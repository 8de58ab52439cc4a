"""Reads a container's cgroup from inside it."""

from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
# Under cgroup v2, then v1.
FILES = {
    "memory": ("memory.max", "memory/memory.limit_in_bytes"),
    "pids": ("pids.max", "pids/pids.max"),
}


def unenforced(wanted: dict[str, int], root: Path = ROOT) -> list[str]:
    """Returns the limits that are not in force. Docker drops those that the host lacks."""

    def holds(name: str) -> bool:
        values = [(root / f).read_text().strip() for f in FILES[name] if (root / f).exists()]
        return any(value.isdigit() and int(value) <= wanted[name] for value in values)

    return [name for name in FILES if not holds(name)]


def _counters(file: Path) -> dict[str, int]:
    return {name: int(count) for name, count in map(str.split, file.read_text().splitlines())}


class MemoryKills:
    """Counts kills for the container's own memory limit, and not for the host's lack of memory."""

    def __init__(self, root: Path = ROOT) -> None:
        self._root = root
        self._seen = self._count()

    def any_new(self) -> bool:
        before, self._seen = self._seen, self._count()
        return self._seen > before

    def _count(self) -> int:
        if (events := self._root / "memory.events").exists():
            return _counters(events)["oom"]
        # Version 1 counts both kinds together, so the peak must have reached the limit.
        peak, limit = (
            int((self._root / f"memory/memory.{name}_in_bytes").read_text())
            for name in ("max_usage", "limit")
        )
        kills = _counters(self._root / "memory/memory.oom_control").get("oom_kill", 0)
        return kills if peak > 0.99 * limit else 0
