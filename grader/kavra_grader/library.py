"""The learner's library: the earlier exercises whose functions a question uses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """One earlier exercise, which runs as a module before the answer."""

    question: str
    lesson: str
    provides: tuple[str, ...]
    uses: tuple[str, ...]
    program: str
    data: tuple[tuple[str, str], ...] = ()
    """The name and the JSON of each data file."""
    exact: bool = True
    """False if its tests accept other values than the solution's, by `check` or `up_to`."""
