"""A frame is a count of parts, each part's length, and then the parts."""

import struct
from collections.abc import Callable

MAX_BYTES = 64 * 2**20


def pack(parts: list[bytes]) -> bytes:
    return struct.pack(f">B{len(parts)}I", len(parts), *map(len, parts)) + b"".join(parts)


def read(take: Callable[[int], bytes]) -> list[bytes]:
    """`take(n)` gives exactly n bytes, or raises."""
    count = take(1)[0]
    sizes = struct.unpack(f">{count}I", take(4 * count))
    if sum(sizes) > MAX_BYTES:
        raise ValueError(f"a frame of {sum(sizes)} bytes is too large")
    return [take(size) for size in sizes]
