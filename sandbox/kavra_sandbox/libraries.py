"""The libraries that a job may ask for, besides numpy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    packages: str
    """The other top-level modules that it imports. A program can import no others."""
    memory_mb: int
    """About what it adds to a runner. The budget uses this until the runner has been measured."""
    brings: tuple[str, ...] = ()


LIBRARIES = {
    "scipy": Library("", 55),
    "pandas": Library("dateutil six tzdata", 30),
    "matplotlib": Library(
        "mpl_toolkits pylab PIL contourpy cycler dateutil fontTools kiwisolver packaging "
        "pyparsing six tzdata",
        35,
    ),
    "sklearn": Library("cloudpickle joblib narwhals threadpoolctl", 30, brings=("scipy",)),
    "torch": Library(
        "filelock fsspec functorch jinja2 markupsafe mpmath networkx sympy torchgen "
        "typing_extensions",
        340,
    ),
}
# What a runner takes with numpy alone.
BASE_MEMORY_MB = 35


def with_dependencies(names: Iterable[str]) -> tuple[str, ...]:
    """Returns these libraries and those that they bring, always in the same order."""
    wanted = {each for name in names for each in (name, *LIBRARIES[name].brings)}
    return tuple(name for name in LIBRARIES if name in wanted)


def packages_of(names: Iterable[str]) -> list[str]:
    return sorted({each for name in names for each in (name, *LIBRARIES[name].packages.split())})


def estimated_memory_mb(names: Iterable[str]) -> int:
    return BASE_MEMORY_MB + sum(LIBRARIES[name].memory_mb for name in names)


def how_to_add(missing: Sequence[str]) -> str:
    """Says which libraries a site lacks, and gives the command that adds them."""
    if list(missing) == ["torch"]:
        return (
            "torch is not installed on this site. Add it with `kavra add-torch` (in a clone, "
            "`./run add-torch`; under compose, `docker compose exec worker kavra add-torch`)."
        )
    return (
        f"This site lacks {', '.join(missing)}. Install Kavra again with its dependencies: "
        "in a clone, remove .venv and run `./run`."
    )
