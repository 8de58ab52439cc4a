"""Runs untrusted Python under confinement: a Job goes in, and an Outcome comes out."""

from .job import (
    Call,
    CallResult,
    Cancelled,
    File,
    Job,
    LibraryMissing,
    Limits,
    Module,
    Origin,
    Outcome,
    Raised,
    Sampling,
    SandboxError,
    Status,
    Variable,
)
from .libraries import LIBRARIES, with_dependencies
from .library_runners import DEFAULT_BUDGET_MB
from .runner.features import EXACT_FEATURE, MISSING_FEATURE
from .runner.library_values import (
    Bars,
    Column,
    Drawing,
    LibraryArray,
    Line,
    Plot,
    Record,
    Shape,
    Table,
)
from .runner.protocol import TRIAL_TIMEOUT
from .runner.stateless import is_plain
from .runner.values import Opaque, decode, encode
from .sandbox import Sandbox

__all__ = [
    "DEFAULT_BUDGET_MB",
    "EXACT_FEATURE",
    "LIBRARIES",
    "MISSING_FEATURE",
    "TRIAL_TIMEOUT",
    "Bars",
    "Call",
    "CallResult",
    "Cancelled",
    "Column",
    "Drawing",
    "File",
    "Job",
    "LibraryArray",
    "LibraryMissing",
    "Limits",
    "Line",
    "Module",
    "Opaque",
    "Origin",
    "Outcome",
    "Plot",
    "Raised",
    "Record",
    "Sampling",
    "Sandbox",
    "SandboxError",
    "Shape",
    "Status",
    "Table",
    "Variable",
    "decode",
    "encode",
    "is_plain",
    "with_dependencies",
]
