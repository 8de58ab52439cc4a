"""Prometheus metrics. They are read from the database, so any web process can serve them."""

from collections.abc import Iterator
from itertools import accumulate, product

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from kavra_grader.result import Verdict

from ..core.counters import BOUNDS
from ..submissions.models import Submission
from . import queue_status
from .models import Tally

HISTOGRAMS = {
    "waiting": "From a program's receipt until the slot that graded it took it.",
    "grading": "How long a slot worked on a program.",
}
# An invalid answer is never stored.
VERDICTS = [verdict.value for verdict in Verdict if verdict != Verdict.INVALID]


def _gauges() -> Iterator[Metric]:
    depth = GaugeMetricFamily("kavra_queue_depth", "Work in the queue.", labels=["kind", "state"])
    for kind, counts in queue_status.queue_depths().items():
        depth.add_metric([kind, "waiting"], counts.waiting)
        depth.add_metric([kind, "running"], counts.running)
    yield depth
    yield GaugeMetricFamily(
        "kavra_longest_wait_seconds",
        "Age of the oldest waiting answer.",
        queue_status.longest_wait(),
    )
    slots = sum(host.slots for host in queue_status.hosts())
    yield GaugeMetricFamily("kavra_ready_slots", "Slots with a working sandbox.", slots)


def _counters() -> Iterator[Metric]:
    totals = dict(Tally.objects.values_list("key", "total"))
    verdicts = CounterMetricFamily("kavra_verdicts", "Answers graded.", labels=["mode", "verdict"])
    # Report zeros too, or Prometheus would miss each counter's first increase.
    for mode, verdict in product(Submission.Mode.values, VERDICTS):
        verdicts.add_metric([mode, verdict], totals.get(f"verdict {mode} {verdict}", 0))
    yield verdicts
    for name, meaning in HISTOGRAMS.items():
        counts = accumulate(totals.get(f"{name} {bound}", 0) for bound in BOUNDS)
        buckets = list(zip(map(floatToGoString, BOUNDS), counts, strict=True))
        yield HistogramMetricFamily(
            f"kavra_{name}_seconds", meaning, buckets, totals.get(f"{name} sum", 0)
        )


class SiteMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _gauges()
        yield from _counters()
