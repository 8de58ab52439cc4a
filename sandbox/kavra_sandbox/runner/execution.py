"""Runs a job's modules, its program and its calls, and reports their results."""

import atexit
import builtins
import errno
import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from .modules import starting_names
from .program import FILENAME, INPUTS, compile_program, describe
from .values import decode, encode

Report = Callable[[object], None]


def _describe_error(error: BaseException) -> dict[str, Any]:
    """Describes an exception, or raises MemoryError if it means that memory has run out."""
    unmapped = isinstance(error, OSError) and error.errno == errno.ENOMEM
    if unmapped or isinstance(error, MemoryError):
        raise MemoryError
    return describe(error)


def _run_program(job: dict[str, Any], namespace: dict[str, Any], report: Report) -> None:
    namespace.update(starting_names(job))
    inputs = {name: decode(value) for name, value in job["inputs"].items()}
    # Set in every run, so that a program cannot use it to tell a hidden run from a shown one.
    vars(builtins)[INPUTS] = inputs
    code, unassigned = job.get("compiled") or compile_program(job["program"], tuple(inputs))
    if unassigned:
        report({"unassigned": unassigned})
    try:
        exec(code, namespace)
    except SystemExit as leaving:
        if leaving.code not in (None, 0):
            raise
    atexit._run_exitfuncs()


def _evaluate(call: dict[str, Any], namespace: dict[str, Any]) -> dict[str, Any]:
    names = {name: decode(value) for name, value in call["names"].items()}
    scope = namespace | {"np": np} | names
    watched = {name: scope[name] for name in call["watched"] if name in scope}
    before = {name: json.dumps(encode(value)) for name, value in watched.items()}
    value = encode(eval(compile(call["expression"].strip(), "<call>", "eval"), scope))
    changed = [name for name in watched if json.dumps(encode(watched[name])) != before[name]]
    return {"value": value, "changed": changed}


def execute(job: dict[str, Any], report: Report, before_calls: Callable[[], None]) -> bool:
    """Runs the job, and passes each result to `report`. Returns False if the program raised."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    namespace = vars(module)
    namespace.update(__file__=FILENAME, __builtins__=builtins)
    try:
        _run_program(job, namespace, report)
    except BaseException as error:
        report({"error": _describe_error(error)})
        return False
    if job["calls"]:
        before_calls()
    for call in job["calls"]:
        try:
            report(_evaluate(call, namespace))
        except BaseException as error:
            report({"raised": _describe_error(error)})
    return True
