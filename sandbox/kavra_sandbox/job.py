"""The sandbox's input (`Job`) and output (`Outcome`)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class SandboxError(Exception):
    """The sandbox could not do its work. This is never the fault of the program it was given."""


class LibraryMissing(SandboxError):
    """A job asks for a library that is not installed. The message says how to add it."""


class Cancelled(SandboxError):
    """The caller ended the run early: see Sandbox.preemptible. The sandbox is still usable."""


@dataclass(frozen=True)
class Limits:
    """The CPU time and the memory that one run may use."""

    seconds: float = 2
    memory_mb: int = 256


@dataclass(frozen=True)
class Sampling:
    """Repeats a call with new random numbers. Its value is then a table: see runner/features.py."""

    seed: int
    count: int
    """The most repetitions. There are fewer if the table is wide, or the time runs out."""
    seconds: float
    """The CPU time that the repetitions may take. There is always at least one."""
    up_to: str = ""
    """`order`, `sign` or `labels`, if that does not count."""
    printed: str = ""
    """`numbers` or `words`, to take what the call prints for its value, without or with words."""


@dataclass(frozen=True)
class Call:
    """An expression to evaluate after the program, with extra `names` in scope.

    The global generators of random numbers are seeded again before each call.
    """

    expression: str
    names: Mapping[str, object] = field(default_factory=dict)
    watched: tuple[str, ...] = ()
    """Variables to report in `CallResult.changed` if the call modifies their values."""
    size: int | None = None
    """The expected size of the value, in cells, rows and characters. A far larger value is not
    decoded, and comes back as an Opaque. The program cannot see this number."""
    statements: str = ""
    """Statements that run first, in the same scope."""
    capture: bool = False
    """Whether to fill in `stdout` and `random` of the call's result."""
    sampling: Sampling | None = None
    pictures: bool = False
    """Whether to return, in place of the value, a Drawing and the RGB pixels of each figure."""


@dataclass(frozen=True)
class Module:
    """Library code that runs before the job's program, to define the functions in `exports`.

    What it prints is discarded.
    """

    name: str
    program: str
    exports: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    names: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class File:
    """A file that a program can read at the relative path `name`."""

    name: str
    sha256: str
    size: int
    read: Callable[[], bytes] = field(compare=False, repr=False)
    """Returns the content. A sandbox calls it only if it has not cached that content."""

    def __post_init__(self) -> None:
        if {"", ".", ".."} & set(self.name.split("/")) or "\0" in self.name:
            raise ValueError(f"{self.name!r} is not a plain relative path")


@dataclass(frozen=True)
class Job:
    """A program to run, and the calls to evaluate after it.

    Each of `inputs` replaces the first top-level assignment to its name. The program's globals
    start with `names`, and with the functions of `modules` that `imports` lists.
    """

    program: str
    inputs: Mapping[str, object] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    limits: Limits = Limits()
    modules: tuple[Module, ...] = ()
    imports: tuple[str, ...] = ()
    names: Mapping[str, object] = field(default_factory=dict)
    forbidden: tuple[str, ...] = ()
    """What the program itself may not use: `loops`, `.method`, a module or a full dotted name.
    Using one raises `ForbiddenUse`."""
    files: tuple[File, ...] = ()
    libraries: tuple[str, ...] = ()
    """What the job may import besides numpy: names from `LIBRARIES`."""
    variables: bool = False
    """Whether to report what each line of the program makes. Not for a job with `inputs`."""


class Status(StrEnum):
    OK = "ok"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output-limit"


@dataclass(frozen=True)
class Origin:
    """The place in a library module where an exception was raised."""

    module: str
    function: str
    """The function's name, or "" for the module's top level."""
    line: int | None
    """None if the module should export this function and does not define it."""


@dataclass(frozen=True)
class Raised:
    """An exception. If the process died without one, `type` is `Signal` or `Exit`."""

    type: str
    message: str
    traceback: str = ""
    line: int | None = None
    shapes: tuple[tuple[int, ...] | None, ...] = ()
    """The shapes of the failed operation's operands, where they could be found."""
    origin: Origin | None = None
    """Set if a library module raised. `line` is then the program's call into that module."""
    classes: tuple[str, ...] = ()
    """The exception's class and its bases, such as `builtins.ValueError`."""
    libraries: tuple[str, ...] = ()
    """What the program could import besides numpy."""
    package: str = ""
    """The package that the program had called into, such as `pandas`, where that is known."""

    @property
    def is_forbidden_use(self) -> bool:
        """Whether the program broke a rule of `Job.forbidden`. The message is then that rule."""
        return "builtins.ForbiddenUse" in self.classes


@dataclass(frozen=True)
class Variable:
    """A value that one line of the program made."""

    line: int
    name: str
    """`return` for a function's result, and "" for a bare expression at top level."""
    type: str
    size: str
    """The shape or the length, if it has one."""
    dtype: str
    glimpse: str
    round: int
    """Which of the line's `rounds` made this value, counted from 1."""
    rounds: int


@dataclass(frozen=True)
class CallResult:
    """What one call returned or raised."""

    value: object = None
    error: Raised | None = None
    changed: tuple[str, ...] = ()
    stdout: str = ""
    in_statements: bool = False
    """Whether the error came from the call's statements, so that its expression never ran."""
    random: bool = False
    """Whether the call may have drawn random numbers that it had not seeded itself."""
    variables: tuple[Variable, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """The result of a job. With status `ok`, `calls` has an entry for each call of the job."""

    status: Status
    stdout: str = ""
    stderr: str = ""
    call_stdout: str = ""
    error: Raised | None = None
    calls: tuple[CallResult, ...] = ()
    unassigned: tuple[str, ...] = ()
    """The job's inputs that the program never assigns, and that were therefore not replaced."""
    values_too_large: bool = False
    """With status `output-limit`: the calls' values passed their limit, and not the prints."""
    variables: tuple[Variable, ...] = ()
