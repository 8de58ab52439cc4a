"""Warms up and seeds the zygote's interpreter, and makes numpy print arrays in full."""

import atexit
import io
import json
import os
import random
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from .bytecode import reuse_or_compile
from .event_loop import patch_asyncio_on_import
from .execution import execute
from .program import FILENAME, describe
from .seeds import SEED_SOURCE, seed_everything
from .stateless import is_stateless
from .values import decode, encode

PRELOADED = ("numpy.random", "numpy.linalg", "math", "collections", "itertools", "functools")

WARM_UP = """
import numpy as np
a = np.random.default_rng(0).normal(size=(300, 300))
a = np.linalg.inv(a @ a.T)[:3, :4]
e = np.exp(np.where(np.tril(np.ones((3, 4), dtype=bool)), a - a.max(-1, keepdims=True), -np.inf))
print(np.round(e / e.sum(axis=-1, keepdims=True), 3), repr(e), np.arange(3), e > 0, e.shape)
"""


def _without_shortening(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def in_full(*arguments: Any, **options: Any) -> Any:
        if len(arguments) > 1:
            return function(arguments[0], sys.maxsize, *arguments[2:], **options)
        return function(*arguments, **options | {"threshold": sys.maxsize})

    return in_full


def _replace_entropy() -> None:
    """Replaces the system's sources of randomness with SEED_SOURCE."""
    usual = random.Random.seed

    @wraps(usual)
    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        usual(self, SEED_SOURCE.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = vars(random)["_inst"].seed
    vars(os)["urandom"] = vars(random)["_urandom"] = SEED_SOURCE.randbytes
    vars(import_module("numpy.random.bit_generator"))["randbits"] = SEED_SOURCE.getrandbits


def standard_path() -> list[str]:
    """Returns the entries of `sys.path` that belong to the standard library."""
    inside = (entry for entry in sys.path if Path(entry).is_relative_to(Path(os.__file__).parent))
    return [entry for entry in inside if not entry.endswith("-packages")]


def _warm_up_calls() -> None:
    """Python writes to a function's bytecode during its first calls, which costs a child pages."""
    call: dict[str, Any] = {"expression": "x * 2, x.sum()", "names": {"x": encode(np.eye(2))}}
    call |= {"watched": ["x"], "statements": "", "capture": False, "sampling": None}
    job = {
        "program": "",
        "inputs": {},
        "names": {},
        "modules": [],
        "imports": [],
        "forbidden": [],
        "variables": False,
    }
    main = sys.modules["__main__"]
    for _ in range(60):
        execute(job | {"calls": [call]}, lambda record: None, lambda: None)
    sys.modules["__main__"] = main


def prepare_interpreter() -> None:
    for name in PRELOADED:
        import_module(name)
    for name in ("set_printoptions", "printoptions"):
        setattr(np, name, _without_shortening(getattr(np, name)))
    np.set_printoptions()

    # New streams, because the inherited ones have cached properties of the worker's socket.
    for name, descriptor in (("stdin", 0), ("stdout", 1), ("stderr", 2)):
        raw = io.FileIO(descriptor, "w" if descriptor else "r", closefd=False)
        raw.seekable = lambda: False  # type: ignore[method-assign]
        buffer = io.BufferedWriter(raw) if descriptor else io.BufferedReader(raw)
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", line_buffering=True)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)

    # Python specialises code after a few runs, and OpenBLAS takes its buffers at the first.
    for turn in range(10):
        inputs = {"unused": encode(np.eye(2))}
        job: Any = {"program": f"{WARM_UP}{turn}", "inputs": inputs, "modules": [], "calls": []}
        job = json.loads(json.dumps(job | {"forbidden": [], "variables": False}).encode())
        is_stateless(job)
        decode(job["inputs"]["unused"])
        reuse_or_compile(job, reuse_or_compile(job, b""))
        exec(job["compiled"][0], {})
    describe(ValueError())
    _warm_up_calls()

    _replace_entropy()
    seed_everything()
    patch_asyncio_on_import()
    atexit._clear()
    os.environ.clear()
    sys.argv = [FILENAME]
    sys.path = standard_path()
