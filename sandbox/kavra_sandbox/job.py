"""What a sandbox is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class SandboxError(Exception):
    """The sandbox could not do its work. This is never the fault of the program it was given."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 2
    memory_mb: int = 256


@dataclass(frozen=True)
class Call:
    """An expression to evaluate after the program, with extra `names` in scope."""

    expression: str
    names: Mapping[str, object] = field(default_factory=dict)
    watched: tuple[str, ...] = ()
    size: int | None = None
    """How many cells, rows and characters the value should have. A far larger one comes back as
    an Opaque, without being unpacked. The program is not told."""


@dataclass(frozen=True)
class Module:
    """A program that runs silently before the job's own, for the functions that it `exports`."""

    name: str
    program: str
    exports: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    names: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """A program. Each of `inputs` replaces the first top-level assignment to its name.

    Like each of its modules, it starts with `names`, and with the `imports` of earlier modules.
    """

    program: str
    inputs: Mapping[str, object] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    limits: Limits = Limits()
    modules: tuple[Module, ...] = ()
    imports: tuple[str, ...] = ()
    names: Mapping[str, object] = field(default_factory=dict)


class Status(StrEnum):
    OK = "ok"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output-limit"


@dataclass(frozen=True)
class Origin:
    """Where in a module an exception arose."""

    module: str
    function: str
    """Empty at the module's top level."""
    line: int | None
    """None where the module lacks this function, which it should export."""


@dataclass(frozen=True)
class Raised:
    """An exception, or a death without one: then `type` is `Signal` or `Exit`."""

    type: str
    message: str
    traceback: str = ""
    line: int | None = None
    shapes: tuple[tuple[int, ...] | None, ...] = ()
    """Of the failed operation's operands, where they could be found."""
    origin: Origin | None = None
    """With one, `line` is where the program called into the module."""


@dataclass(frozen=True)
class CallResult:
    value: object = None
    error: Raised | None = None
    changed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """With status `ok` there is one entry in `calls` for each call of the job."""

    status: Status
    stdout: str = ""
    stderr: str = ""
    call_stdout: str = ""
    error: Raised | None = None
    calls: tuple[CallResult, ...] = ()
    unassigned: tuple[str, ...] = ()
