"""Runs a job's modules, its program and its calls, and reports their results."""

import atexit
import builtins
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .calls import Describe, describe_error, evaluate
from .figures import track_figures
from .forbidden import Guard
from .heap import run_code
from .modules import load_modules, starting_names
from .program import FILENAME, INPUTS, compile_program
from .seeds import SEED_SOURCE
from .values import decode_input
from .variables import NOTE, NOTES

Report = Callable[[object], None]


def _run_program(job: dict[str, Any], namespace: dict[str, Any], report: Report) -> None:
    inputs = {name: decode_input(value) for name, value in job["inputs"].items()}
    # Set in every run, so that a program cannot use it to tell a hidden run from a shown one.
    vars(builtins)[INPUTS] = inputs
    code, unassigned = job.get("compiled") or compile_program(
        job["program"], tuple(inputs), guarded=bool(job["forbidden"]), noted=job["variables"]
    )
    if job["variables"]:
        vars(builtins)[NOTE] = NOTES
    if job["forbidden"]:
        code = Guard(job["forbidden"]).bind(code)
    if unassigned:
        report({"unassigned": unassigned})
    try:
        run_code(code, namespace)
    except SystemExit as leaving:
        if leaving.code not in (None, 0):
            raise
    atexit._run_exitfuncs()


def execute(
    job: dict[str, Any],
    report: Report,
    before_calls: Callable[[], None],
    functions: dict[str, Any] | None = None,
    describe: Describe = describe_error,
) -> bool:
    """Runs the job, and passes each result to `report`. Returns False if the program raised.

    `functions` is what the job's modules export, if they have run already.
    """
    module = sys.modules["__main__"] = ModuleType("__main__")
    namespace = vars(module)
    namespace.update(__file__=FILENAME, __builtins__=builtins)
    SEED_SOURCE.used = False
    figures = track_figures()
    try:
        namespace.update(starting_names(job, load_modules(job) if functions is None else functions))
        _run_program(job, namespace, report)
    except BaseException as error:
        report({"error": describe(error)})
        return False
    finally:
        if job["variables"]:
            report({"variables": NOTES.take()})
    if job["calls"]:
        before_calls()
    # A generator that the program made without a seed makes every call a random one.
    unseeded = SEED_SOURCE.used
    for call in job["calls"]:
        SEED_SOURCE.used = unseeded
        report(evaluate(call, namespace, figures, describe))
        if job["variables"]:
            report({"variables": NOTES.take()})
    return True
