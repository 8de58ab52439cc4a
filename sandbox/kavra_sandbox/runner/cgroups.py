"""Checks a container's limits from inside: Docker drops those that the host cannot enforce."""

from pathlib import Path

# Under cgroup v2, then v1.
FILES = {
    "memory": ("memory.max", "memory/memory.limit_in_bytes"),
    "pids": ("pids.max", "pids/pids.max"),
}


def unenforced(wanted: dict[str, int], root: Path = Path("/sys/fs/cgroup")) -> list[str]:
    def holds(name: str) -> bool:
        values = [(root / f).read_text().strip() for f in FILES[name] if (root / f).exists()]
        return any(value.isdigit() and int(value) <= wanted[name] for value in values)

    return [name for name in FILES if not holds(name)]
