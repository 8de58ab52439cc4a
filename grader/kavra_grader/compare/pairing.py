"""Pairs the entries of two sequences whose order does not count.

Sorting alone is not enough, since entries that are equal within the tolerance may sort apart.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import Record

from .grid import Grid, stacked
from .tolerance import Scalar, Tolerance

# The work that may go into repairing what sorting got wrong: cells of arrays, or other entries.
MAX_CELLS, MAX_COMPARISONS = 5_000_000, 20_000
SortKey = tuple[str, float]


def _weighted_sums(rows: NDArray[Any]) -> list[float]:
    """One number for each row, which is close for close rows and rarely for others."""
    flat = rows.reshape(len(rows), math.prod(rows.shape[1:]))
    with np.errstate(all="ignore"):
        cells = np.nan_to_num(flat.real + flat.imag / 3, nan=0.7, posinf=1.3, neginf=-1.3)
        sums: list[float] = (cells / (np.arange(flat.shape[1]) + np.pi)).sum(axis=1).tolist()
    return sums


def _sort_key(value: Any) -> SortKey:
    if isinstance(value := stacked(value), Grid):
        return "", _weighted_sums(value.values[None])[0]
    if isinstance(value, Scalar):
        return "", float(value.real) if abs(value.real) < 1e300 else 0.0
    if isinstance(value, dict):
        keys = sorted(map(_sort_key, value.items()))
    elif isinstance(value, set | frozenset):
        keys = sorted(map(_sort_key, value))
    elif isinstance(value, list | tuple):
        keys = list(map(_sort_key, value))
    elif isinstance(value, Record):
        return "", 0.0
    else:
        return repr(value), 0.0
    number = sum(key[1] / (at + math.pi) for at, key in enumerate(keys))
    return "".join(key[0] for key in keys), number


def _by_keys(expected: Sequence[Any], got: Sequence[Any]) -> list[int]:
    """Pairs equal keys first, so that one wrong entry does not shift all the others."""
    unused = defaultdict(list)
    for at, key in enumerate(expected):
        unused[key].append(at)
    partners = [unused[key].pop() if unused[key] else -1 for key in got]
    spare = sorted((at for each in unused.values() for at in each), key=expected.__getitem__)
    single = sorted((at for at, partner in enumerate(partners) if partner < 0), key=got.__getitem__)
    for at, partner in zip(single, spare, strict=True):
        partners[at] = partner
    return partners


def _repaired(
    partners: list[int], wrong: list[int], fitting: Callable[[int], Iterable[int]], searches: int
) -> list[int]:
    """Looks for a pairing in which all pairs fit, by augmenting paths. Else returns `partners`."""
    unpaired = set(wrong)
    paired = {at: partner for at, partner in enumerate(partners) if at not in unpaired}
    holders = {partner: at for at, partner in paired.items()}
    for start in wrong:
        queue, free = deque([start]), None
        reached_from: dict[int, int] = {}
        while free is None:
            if not queue or (searches := searches - 1) < 0:
                return partners
            for candidate in fitting(at := queue.popleft()):
                if candidate not in reached_from:
                    reached_from[candidate] = at
                    if candidate not in holders:
                        free = candidate
                        break
                    queue.append(holders[candidate])
        while free is not None:
            holders[free] = at = reached_from[free]
            paired[at], free = free, paired.get(at)
    return [paired[at] for at in range(len(partners))]


def pair_entries(
    expected: Sequence[Any], got: Sequence[Any], same: Callable[[Any, Any], bool]
) -> list[Any]:
    """Returns the expected entries in the order that fits `got` best. The lengths must be equal."""
    partners = _by_keys(list(map(_sort_key, expected)), list(map(_sort_key, got)))
    wrong = [at for at, partner in enumerate(partners) if not same(expected[partner], got[at])]

    def fitting(at: int) -> Iterable[int]:
        return (index for index, entry in enumerate(expected) if same(entry, got[at]))

    searches = MAX_COMPARISONS // max(len(got), 1)
    return [expected[partner] for partner in _repaired(partners, wrong, fitting, searches)]


def pair_rows(expected: Grid, got: Grid, tolerance: Tolerance) -> Grid:
    """Returns the expected rows in the order that fits `got` best. The shapes must be equal."""

    def reordered(order: list[int], *, from_tuple: bool = False) -> Grid:
        return Grid(expected.values[order], expected.kinds[order], from_tuple, expected.bits)

    def differing_rows(wanted: Grid, given: Grid) -> NDArray[Any]:
        return np.asarray(wanted.differs(given, tolerance).reshape(len(partners), -1).any(axis=1))

    def fitting(at: int) -> Iterable[int]:
        whole, row = (
            Grid(expected.values, expected.kinds, bits=expected.bits),
            Grid(got.values[at : at + 1], got.kinds[at : at + 1]),
        )
        return map(int, np.flatnonzero(~differing_rows(whole, row)))

    if not expected.values.size:
        return expected
    partners = _by_keys(_weighted_sums(expected.values), _weighted_sums(got.values))
    wrong = np.flatnonzero(differing_rows(reordered(partners), got)).tolist()
    searches = min(MAX_CELLS // expected.values.size, MAX_COMPARISONS)
    return reordered(_repaired(partners, wrong, fitting, searches), from_tuple=expected.from_tuple)
