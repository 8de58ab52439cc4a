"""Lets the hidden runs of one program share its compiling, which is a fifth of a small run.

The bytecode follows from the program and its inputs' names alone. A child hands it over before any
of the job's code runs, so it can be neither forged nor made to carry anything.
"""

import marshal
import warnings
from binascii import a2b_base64, b2a_base64
from typing import Any

from .program import FILENAME, compile_program, remembered

MOST_BYTES = 2**20


def reuse_or_compile(job: dict[str, Any], kept: bytes) -> bytes:
    """Sets the job's `compiled` if it can. Gives one line for later runs, empty if none is new."""
    if kept:
        remembered(job["program"], FILENAME)
        job["compiled"] = marshal.loads(a2b_base64(kept))
    elif job.get("inputs"):
        try:
            with warnings.catch_warnings(action="error"):
                job["compiled"] = compile_program(job["program"], tuple(job["inputs"]))
            if len(data := marshal.dumps(job["compiled"])) <= MOST_BYTES:
                return b2a_base64(data)
        except Exception:
            # Each run then compiles for itself, and shows the error or the warning in its place.
            return b"\n"
    return b"\n"
