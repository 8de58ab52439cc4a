"""Prepares the zygote's memory: a child gets a reserve, and has fewer pages to copy."""

import mmap
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any

# Python keeps objects of up to 512 bytes in pools, with one size of block in each pool.
BLOCK_SIZES = range(48, 513, 16)
EMPTY_BYTES_SIZE = 33
# This many bytes of neighbouring blocks show that a pool is a new one.
NEW_POOL_BYTES = 8192
MAX_BLOCKS = 20_000

_fillers: list[object] = []
# Addresses only: none of it is ever touched.
_reserve = mmap.mmap(-1, 4 * 2**20, flags=mmap.MAP_PRIVATE)


def run_code(code: CodeType, scope: dict[str, Any]) -> Any:
    """Runs a program's or a call's code. If memory runs out, it frees the reserve at once.

    To leave an `except` or `with` block late in a function, Python must allocate a number. If it
    cannot, it tries for ever, and the run would end as a timeout.
    """
    try:
        return eval(code, scope)
    except MemoryError:
        _reserve.close()
        raise


def _fill(size: int, make: Callable[[], object]) -> None:
    last = in_a_row = 0
    for _ in range(MAX_BLOCKS):
        _fillers.append(filler := make())
        in_a_row = in_a_row + 1 if id(filler) - last == size else 0
        last = id(filler)
        if in_a_row * size >= NEW_POOL_BYTES:
            return


def fill_holes() -> None:
    """Occupies the free blocks between the zygote's objects.

    A child's new objects would go into those, and each one could cost it the copy of a page.
    """
    _fill(32, lambda: complex(len(_fillers)))
    for size in BLOCK_SIZES:
        _fill(size, partial(bytes, size - EMPTY_BYTES_SIZE))
