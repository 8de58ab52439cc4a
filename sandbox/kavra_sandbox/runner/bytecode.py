"""Caches a program's bytecode between its hidden runs. Compiling is a fifth of a small run.

The bytecode depends only on the program and on the names of its inputs. A child sends it to the
supervisor before any of the job's code runs, so a program cannot forge it or hide data in it.
"""

import marshal
import warnings
from binascii import a2b_base64, b2a_base64
from typing import Any

from .program import FILENAME, compile_program, register_source

MAX_BYTECODE_BYTES = 2**20


def reuse_or_compile(job: dict[str, Any], cached: bytes) -> bytes:
    """Sets `job["compiled"]` if it can. Returns new bytecode to cache, or a blank line."""
    if cached:
        register_source(job["program"], FILENAME)
        job["compiled"] = marshal.loads(a2b_base64(cached))
    elif job.get("inputs"):
        try:
            with warnings.catch_warnings(action="error"):
                inputs, guarded = tuple(job["inputs"]), bool(job["forbidden"])
                job["compiled"] = compile_program(job["program"], inputs, guarded=guarded)
            if len(data := marshal.dumps(job["compiled"])) <= MAX_BYTECODE_BYTES:
                return b2a_base64(data)
        except Exception:
            # Each run then compiles the program itself, and so shows the error or the warning.
            return b"\n"
    return b"\n"
