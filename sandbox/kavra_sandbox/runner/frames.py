"""Frames messages on a stream: the number of parts, each part's length, and then the parts."""

import struct
from collections.abc import Callable

MAX_BYTES = 64 * 2**20


def pack(parts: list[bytes]) -> bytes:
    return struct.pack(f">B{len(parts)}I", len(parts), *map(len, parts)) + b"".join(parts)


def read(read_exactly: Callable[[int], bytes]) -> list[bytes]:
    """Reads one frame. `read_exactly(n)` must return exactly n bytes, or raise."""
    count = read_exactly(1)[0]
    sizes = struct.unpack(f">{count}I", read_exactly(4 * count))
    if sum(sizes) > MAX_BYTES:
        raise ValueError(f"a frame of {sum(sizes)} bytes is too large")
    return [read_exactly(size) for size in sizes]
