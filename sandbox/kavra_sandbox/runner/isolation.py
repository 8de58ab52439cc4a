"""Restores the interpreter state that programs commonly change, so they can share a child."""

import atexit
import io
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import numpy as np

from .seeds import SEED_SOURCE

STREAMS = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")


class Capture(io.BytesIO):
    def close(self) -> None:
        """Does nothing, so that the bytes stay readable once the text wrapper is closed."""


def _as_text(stream: io.BytesIO) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, "utf-8", "backslashreplace", write_through=True)


@contextmanager
def _restored_seeds() -> Iterator[None]:
    states = random.getstate(), SEED_SOURCE.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(states[0])
        SEED_SOURCE.setstate(states[1])
        np.random.set_state(states[2])


@contextmanager
def isolated_state(*, keep_seeds: bool = True) -> Iterator[tuple[Capture, Capture]]:
    """Captures stdout and stderr, and afterwards restores streams, seeds and numpy's settings."""
    streams = {name: getattr(sys, name) for name in STREAMS}
    seeds = _restored_seeds() if keep_seeds else nullcontext()
    printed = Capture(), Capture()
    # A new stdin too, since `exit()` closes it.
    fresh = [_as_text(stream) for stream in (io.BytesIO(), *printed)]
    vars(sys).update(zip(STREAMS, fresh * 2, strict=True))
    try:
        with seeds, np.printoptions(), np.errstate(), warnings.catch_warnings():
            yield printed
    finally:
        vars(sys).update(streams)
        atexit._clear()
