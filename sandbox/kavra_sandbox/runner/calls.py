"""Evaluates one call of a job: once for its value, or many times for its distribution."""

import errno
import io
import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from . import program
from .features import FeatureTable
from .figures import Figures
from .heap import run_code
from .protocol import CALL_BOUNDARY
from .seeds import (
    SEED_SOURCE,
    drew_numbers,
    reseed_all_generators,
    restart_generators,
    seed_everything,
)
from .values import decode_input, encode

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# How torch, C++ and the dynamic loader say that memory has run out.
NO_MEMORY = re.compile("DefaultCPUAllocator: |std::bad_alloc|failed to map segment")
# Sampling ends when the table has this many cells, but never before MIN_SAMPLES rows.
TABLE_CELLS, MIN_SAMPLES = 200_000, 400

Describe = Callable[[BaseException], dict[str, Any]]


def describe_error(error: BaseException) -> dict[str, Any]:
    """Describes an exception, or raises MemoryError if it means that memory has run out."""
    unmapped = isinstance(error, OSError) and error.errno == errno.ENOMEM
    if isinstance(error, RuntimeError | ImportError) and error.args:
        unmapped = isinstance(error.args[0], str) and bool(NO_MEMORY.search(error.args[0]))
    if unmapped or isinstance(error, MemoryError):
        raise MemoryError
    return program.describe(error)


@lru_cache(maxsize=64)
def _compiled(source: str, mode: str) -> CodeType:
    code: CodeType = compile(source, "<call>", mode, dont_inherit=True)
    return code


def _scope(call: dict[str, Any], namespace: dict[str, Any]) -> dict[str, Any]:
    return (
        namespace
        | {"np": np}
        | {name: decode_input(value) for name, value in call["names"].items()}
    )


def _run_statements(call: dict[str, Any], scope: dict[str, Any]) -> None:
    if call["statements"]:
        run_code(_compiled(call["statements"], "exec"), scope)


def _write_boundary() -> None:
    # The program may have closed or replaced either stream.
    with suppress(Exception):
        sys.stdout.flush()
    with suppress(Exception):
        print(CALL_BOUNDARY, end="", file=sys.__stdout__, flush=True)


@contextmanager
def _marked_output(call: dict[str, Any]) -> Iterator[None]:
    """Writes a boundary before and after what the call prints, if the job asks for that."""
    if call["capture"]:
        _write_boundary()
    try:
        yield
    finally:
        if call["capture"]:
            _write_boundary()


def _value(call: dict[str, Any], scope: dict[str, Any], figures: Figures | None) -> Any:
    expression = _compiled(call["expression"].strip(), "eval")
    if not figures:
        return run_code(expression, scope)
    figures.reopen()
    value = run_code(expression, scope)
    return figures.pictures(value) if call.get("pictures") else figures.graded(value)


def _start(call: dict[str, Any], namespace: dict[str, Any], figures: Figures | None) -> None:
    if figures:
        figures.start_call(f"{call['statements']}\n{call['expression']}", namespace)


def _evaluate(
    call: dict[str, Any], namespace: dict[str, Any], figures: Figures | None, describe: Describe
) -> dict[str, Any]:
    _start(call, namespace, figures)
    seed_everything()
    restart_generators(list(namespace.values()))
    scope = _scope(call, namespace)
    watched = {name: scope[name] for name in call["watched"] if name in scope}
    before = {name: json.dumps(encode(value)) for name, value in watched.items()}
    try:
        _run_statements(call, scope)
    except BaseException as error:
        with _marked_output(call):
            return {"raised": describe(error), "changed": [], "in_statements": True}
    # What the statements have made is watched from here on.
    for name in call["watched"]:
        if name in scope and name not in watched:
            watched[name], before[name] = scope[name], json.dumps(encode(scope[name]))
    try:
        with _marked_output(call):
            value = _value(call, scope, figures)
        record = {"value": encode(value)}
    except BaseException as error:
        record = {"raised": describe(error)}
    changed = [name for name in watched if json.dumps(encode(watched[name])) != before[name]]
    is_random = call["capture"] and (SEED_SOURCE.used or drew_numbers())
    return record | {"changed": changed, "random": is_random}


def _printed_value(text: str, *, with_words: bool) -> object:
    numbers = [float(number) for number in NUMBER.findall(text)]
    return [numbers, re.findall(r"\w+", NUMBER.sub(" ", text))] if with_words else numbers


def _sample(
    call: dict[str, Any], namespace: dict[str, Any], figures: Figures | None
) -> dict[str, Any]:
    sampling = call["sampling"]
    reseed_all_generators(sampling["seed"])
    given = _scope(call, namespace)
    inputs = {name: given[name] for name in call["names"]}
    table, printed, start = FeatureTable(sampling["up_to"]), io.StringIO(), time.process_time()
    with redirect_stdout(printed), redirect_stderr(io.StringIO()):
        while table.count < sampling["count"]:
            _start(call, namespace, figures)
            _run_statements(call, scope := given | deepcopy(inputs))
            printed.truncate(printed.seek(0))
            value = _value(call, scope, figures)
            if sampling["printed"]:
                with_words = sampling["printed"] == "words"
                value = _printed_value(printed.getvalue(), with_words=with_words)
            table.add(value)
            spent = time.process_time() - start
            is_full = table.count >= MIN_SAMPLES and table.count * table.width >= TABLE_CELLS
            if is_full or spent + spent / table.count > sampling["seconds"]:
                break
    return {"value": encode(table.result()), "changed": []}


def evaluate(
    call: dict[str, Any], namespace: dict[str, Any], figures: Figures | None, describe: Describe
) -> dict[str, Any]:
    """Returns the call's record for the report."""
    try:
        if call["sampling"]:
            return _sample(call, namespace, figures)
        return _evaluate(call, namespace, figures, describe)
    except BaseException as error:
        return {"raised": describe(error), "changed": []}
