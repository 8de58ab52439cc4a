"""Runs a job's library modules, and passes only their exported functions on to the program."""

import builtins
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from .heap import run_code
from .isolation import isolated_state
from .program import NotDefined, compile_module
from .values import decode_input


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """Drops prints to stdout and stderr, which would end up in the calling program's output."""
    if file not in (None, sys.stdout, sys.stderr):
        print(*values, file=file, **options)


def starting_names(unit: dict[str, Any], functions: dict[str, Any]) -> dict[str, Any]:
    """Returns the globals that a module or a program starts with."""
    names = {name: decode_input(value) for name, value in unit["names"].items()}
    return names | {name: functions[name] for name in unit["imports"] if name in functions}


def load_modules(job: dict[str, Any]) -> dict[str, Any]:
    """Runs the job's modules, and returns the functions that they export."""
    functions: dict[str, Any] = {}
    for entry in job["modules"]:
        name = f"library.{entry['name']}"
        # Dataclasses and pickle look a class's module up there.
        module = sys.modules[name] = ModuleType(name)
        code = compile_module(entry["name"], entry["program"])
        namespace = vars(module)
        namespace.update(__file__=code.co_filename, __builtins__=builtins, print=_print)
        namespace.update(starting_names(entry, functions))
        with isolated_state(), suppress(SystemExit):
            run_code(code, namespace)
        for function in entry["exports"]:
            if not callable(namespace.get(function)):
                raise NotDefined(entry["name"], function)
            functions[function] = namespace[function]
    return functions
