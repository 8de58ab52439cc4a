"""Decides whether the results of a random call have the solution's distribution.

Each feature of the results is compared at some of the solution's quantiles. If an answer's results
have the same distribution, how many of them lie beyond a quantile follows the hypergeometric law,
whatever that distribution is. A union bound over all features, ranks and calls then keeps the
chance of refusing a right answer under FALSE_REFUSALS. Ties and the tolerance only lower it.
"""

import math
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import EXACT_FEATURE, MISSING_FEATURE, decode, encode

from ...compare.output import Comparison

Array = NDArray[Any]
FALSE_REFUSALS = 1e-6
TAIL = (0, 0.001, 0.003, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45)
QUANTILES = np.array([*TAIL, 0.5, *(1 - share for share in reversed(TAIL))])
MAX_FEATURES = 2000
TYPE = f"{EXACT_FEATURE}type"


@dataclass(frozen=True, eq=False)
class Samples:
    """The features of many results of one call: see the sandbox's runner/features.py."""

    count: int
    columns: dict[str, Array]
    sizes: dict[str, float]
    """For each feature, the size of the numbers that it was made from."""
    precision: float
    """The machine epsilon of the results' narrowest floats."""

    @classmethod
    def read(cls, value: object) -> Self | None:
        """The learner's program can forge the value, so its form is checked."""
        match value:
            case {
                "names": list(names),
                "table": np.ndarray(ndim=2) as table,
                "sizes": np.ndarray(ndim=1) as sizes,
                "precision": float(precision),
            } if table.size and len(names) <= MAX_FEATURES and table.dtype == sizes.dtype == float:
                columns = np.nan_to_num(table, nan=MISSING_FEATURE).T
                by_name = [zip(map(str, names), each, strict=False) for each in (columns, sizes)]
                return cls(len(table), dict(by_name[0]), dict(by_name[1]), precision)
        return None

    def column(self, name: str) -> Array:
        return self.columns[name] if name in self.columns else np.full(self.count, MISSING_FEATURE)

    def summary(self) -> tuple[float, float] | None:
        """Returns the mean and the standard deviation of all cells, if each result is one array."""
        means = self.column("0: mean" if "0: mean" in self.columns else "0: cell 0")
        spreads = self.columns.get("0: spread", np.zeros(1))
        is_array = f"{EXACT_FEATURE}1: size" not in self.columns
        kinds = self.column(f"{EXACT_FEATURE}0: is text")
        if not is_array or kinds.any() or max(np.abs(means).max(), np.abs(spreads).max()) > 1e100:
            return None
        return float(means.mean()), math.sqrt(means.var() + np.square(spreads).mean())

    def joined(self, more: "Samples") -> "Samples":
        sizes = more.sizes | self.sizes
        columns = {name: np.concatenate([self.column(name), more.column(name)]) for name in sizes}
        return Samples(self.count + more.count, columns, sizes, self.precision)


def _log_chance(beyond: Array, own_beyond: Array, count: int, own_count: int) -> Array:
    """Bounds the chance that `beyond` or more of an answer's values lie past a solution's value.

    `own_beyond` of the solution's own values lie past that one.
    """
    total = count + own_count
    log_factorial = np.concatenate([[0], np.log(np.arange(1, total + 1)).cumsum()])

    def log_choose(n: int, k: Array) -> Array:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    first = log_choose(count, beyond) + log_choose(own_count, own_beyond)
    first -= log_choose(total, beyond + own_beyond)
    # The tail's terms fall at least as fast as a geometric series with this ratio.
    ratio = (count - beyond) * own_beyond / ((beyond + 1) * (own_count - own_beyond + 1))
    return np.where(ratio < 1, first - np.log1p(-ratio * (ratio < 1)), 0)


@dataclass(frozen=True, eq=False)
class Distribution:
    """What is kept of the samples of a solution or of a mistake. Each feature has a row."""

    count: int
    names: list[str]
    quantiles: Array
    below: Array
    """How many of the samples are less than each quantile."""
    above: Array
    tolerances: Array
    summary: tuple[float, float] | None
    """See `Samples.summary`."""

    @classmethod
    def of(cls, samples: Samples, compare: Comparison) -> Self:
        names = [name for name in samples.columns if name != TYPE or compare.types == "strict"]
        ordered = np.sort([samples.columns[name] for name in names], axis=1)
        quantiles = ordered[:, (QUANTILES * (samples.count - 1)).round().astype(int)]
        pairs = list(zip(ordered, quantiles, strict=True))
        below = np.array([row.searchsorted(points, "left") for row, points in pairs])
        above = samples.count - np.array([row.searchsorted(at, "right") for row, at in pairs])
        bits = 16 if samples.precision > 1e-4 else 32 if samples.precision > 1e-9 else 64

        def tolerance(size: float) -> float:
            bounds = compare.bounds(np.array([size]), bits)
            # Twice, since some features are differences between two cells.
            return 2 * (bounds.atol + bounds.rtol * size)

        allowed = [0 if n.startswith(EXACT_FEATURE) else tolerance(samples.sizes[n]) for n in names]
        tolerances = np.array(allowed, float)
        return cls(samples.count, names, quantiles, below, above, tolerances, samples.summary())

    @property
    def is_constant(self) -> bool:
        return bool((np.ptp(self.quantiles, axis=1) <= self.tolerances / 2).all())

    @property
    def has_one_shape(self) -> bool:
        layout = [name.startswith(EXACT_FEATURE) for name in self.names]
        return not np.ptp(self.quantiles[layout], axis=1).any()

    @property
    def min_samples(self) -> int:
        """How many samples an answer must give, so that being slow hides no wrong distribution."""
        enough = (n for n in range(1, 100) if math.comb(self.count + n, n) > 1e15)
        return max(min(self.count // 40, 100), next(enough, 100))

    def differences(self, samples: Samples, calls: int) -> list[str]:
        """Returns the features that differ. `calls` is how many the question compares this way."""
        margin = self.tolerances[:, None]
        rows = [np.sort(samples.column(name)) for name in self.names]
        lows, highs = self.quantiles - margin, self.quantiles + margin
        below = np.array([r.searchsorted(at, "left") for r, at in zip(rows, lows, strict=True)])
        within = np.array([r.searchsorted(at, "right") for r, at in zip(rows, highs, strict=True)])
        chances = np.minimum(
            _log_chance(below, self.below, samples.count, self.count),
            _log_chance(samples.count - within, self.above, samples.count, self.count),
        )
        limit = math.log(FALSE_REFUSALS / (2 * self.count * len(self.names) * calls))
        return [self.names[at] for at in np.flatnonzero(chances.min(axis=1) < limit)]

    def to_json(self) -> object:
        return encode([getattr(self, field.name) for field in fields(self)])

    @classmethod
    def from_json(cls, data: object) -> Self:
        return cls(*decode(data))
