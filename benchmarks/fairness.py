"""Checks that long runs use every slot, and that guests' sleeping programs delay no learner."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from tests.support import decoder
from tests.support.site import eventually

from .answers import distinct_answer
from .stack import Browser, full_stack, make_learners
from .timing import Row, ratio_row

SLOTS, GUESTS = 4, 12
MAX_ADDED_SECONDS = 2
SLEEPER = "import time\ntime.sleep(60)"
ALL_SLOTS_LONG = f"""
    SELECT 1 FROM grading_ticket WHERE runs_long AND lease IS NOT NULL HAVING count(*) = {SLOTS}
"""


def _wait(browser: Browser, is_long: bool) -> float:
    start = time.perf_counter()
    # No two programs are alike, or the second would be taken for a double click.
    browser.solve(f"{decoder.slow(1.5)}# {start}\n" if is_long else distinct_answer())
    return time.perf_counter() - start


def measure(backends: list[str]) -> Iterator[Row]:
    backend = backends[0]
    with full_stack(backend) as site, ThreadPoolExecutor(GUESTS) as pool:
        site.start_worker(SLOTS)
        learners = make_learners(site, SLOTS)
        browsers = [Browser(site.port, learner) for learner in learners]
        list(pool.map(_wait, browsers, [False] * SLOTS))
        alone = {is_long: _wait(browsers[0], is_long) for is_long in (False, True)}
        together = max(pool.map(_wait, browsers, [True] * SLOTS))
        yield ratio_row(f"{SLOTS} long runs at once, {backend}", together, alone[True], "one", 1.5)

        guests = [Browser(site.port, ("", learners[0][1])) for _ in range(GUESTS)]
        list(pool.map(Browser.send, guests, [SLEEPER] * GUESTS))
        for name, is_long in (("quick answer", False), ("long run", True)):
            eventually(lambda: site.rows(ALL_SLOTS_LONG))
            waited = _wait(browsers[0], is_long)
            yield Row(
                f"A {name} while guests sleep in every slot, {backend}",
                f"{waited:.2f} s",
                f"{alone[is_long]:.2f} s alone",
                f"≤ {MAX_ADDED_SECONDS} s more",
                waited - alone[is_long] <= MAX_ADDED_SECONDS,
            )
