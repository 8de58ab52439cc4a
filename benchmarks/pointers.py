"""Measures how often the faulty line is found, how soon, and what that costs the next verdict."""

import json
import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import load_lesson
from kavra_grader.grading import grade_answer
from kavra_grader.pointer import SEARCH_SECONDS
from kavra_sandbox import Sandbox
from tests.support import decoder

from .answers import distinct_answer
from .stack import Browser, data_attribute, full_stack, make_learners
from .timing import Row, percentile, ratio_row

ROOT = Path(__file__).parents[1]
ANSWERS = ROOT / "benchmarks/wrong_answers/answers.jsonl"
UNREPAIRABLE = f"{decoder.GIVEN}print(np.cos(y) * 3, y.size, enc.sum(0) + 1)\n"
# With every key open, an exercise runs with the solutions of the earlier ones.
OPEN_SOLUTIONS = """
import json
Course.objects.update(reveal="always")
print(json.dumps(dict(Question.objects.values_list("slug", "current"))))
"""


class Search(NamedTuple):
    is_right: bool
    is_wrong: bool
    is_named: bool
    seconds: float


def wrong_answers() -> list[dict[str, Any]]:
    return [json.loads(line) for line in ANSWERS.read_text(encoding="utf-8").splitlines()]


def search_all(context: GradingContext, seconds: float) -> list[Search]:
    lesson, searches = cache(load_lesson), []
    for case in wrong_answers():
        question = lesson(ROOT / case["lesson"]).questions[case["question"]]
        result, start = grade_answer(question, case["answer"], "en", context), time.perf_counter()
        found = question.may_point(result) and question.point(
            case["answer"], result, context, seconds
        )
        line = found.line if found else result.line
        is_right, spent = line in case["lines"], time.perf_counter() - start
        searches.append(Search(is_right, bool(line) and not is_right, bool(result.mistake), spent))
    return searches


def shares(searches: Sequence[Search]) -> tuple[float, ...]:
    """Returns the shares with the right line, a wrong line, and a name or the right line."""
    each = [(one.is_right, one.is_wrong, one.is_right or one.is_named) for one in searches]
    return tuple(sum(column) / len(each) for column in zip(*each, strict=True))


def _accuracy(backend: str) -> Iterator[Row]:
    with Sandbox(backend) as sandbox:
        searches = search_all(GradingContext(sandbox), SEARCH_SECONDS)
    right, wrong, helped = shares(searches)
    named = f"a name alone: {sum(one.is_named for one in searches) / len(searches):.0%}"
    yield Row(f"The right line, {backend}", f"{right:.0%}", "", "≥ 70%", right >= 0.7)
    yield Row(f"A wrong line, {backend}", f"{wrong:.1%}", "", "≤ 5%", wrong <= 0.05)
    yield Row(
        f"A name or the right line, {backend}", f"{helped:.0%}", named, "≥ 85%", helped >= 0.85
    )


def _delay(browser: Browser, case: dict[str, Any], versions: dict[str, int]) -> float:
    """Returns the time from the verdict to the end of the search, as the page sees it."""
    html = browser.verdict_on(case["answer"], case["question"], versions[case["question"]])
    start = time.perf_counter()
    while address := data_attribute("pending", html):
        html = browser.ask(address)
    return time.perf_counter() - start


def _on_the_site(backend: str) -> Iterator[Row]:
    cases = [case for case in wrong_answers() if case["lesson"].startswith("lessons/")]
    with full_stack(backend) as site:
        site.start_worker(1)
        versions = json.loads(site.manage("shell", "--verbosity=0", "-c", OPEN_SOLUTIONS))
        stuck, other = (Browser(site.port, learner) for learner in make_learners(site, 2))
        delays = [_delay(stuck, case, versions) for case in cases]
        for name, share in (("median", 50), ("p95", 95)):
            seconds, target = percentile(delays, share), "≤ 1 s" * (share == 95)
            figure, met = f"{seconds * 1000:.0f} ms", seconds <= 1 if target else None
            yield Row(f"Verdict to pointer, {name}, {backend}", figure, "", target, met)

        times: dict[bool, list[float]] = {False: [], True: []}
        for round_, is_searching in product(range(20), times):
            if is_searching:
                stuck.verdict_on(f"{UNREPAIRABLE}# {round_}")
            time.sleep(0.05 + round_ / 100)
            start = time.perf_counter()
            other.solve(distinct_answer())
            times[is_searching].append(time.perf_counter() - start)
            time.sleep(SEARCH_SECONDS * is_searching + 0.1)
        during, idle = percentile(times[True]), percentile(times[False])
        yield ratio_row(f"A verdict while the only slot searches, {backend}", during, idle, "idle")


def measure(backends: list[str]) -> Iterator[Row]:
    for backend in backends:
        yield from _accuracy(backend)
        yield from _on_the_site(backend)
