"""Builds a question's reference: the results of the solution and of the known mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from kavra_sandbox import Outcome, Sandbox, Status

from ...compare.size import size_of
from ...question import AuthoringError
from .checks import with_checks
from .diagnosis import ObservedMistake, worth_keeping
from .mistakes import Mistake
from .observation import Observation, all_accepted, observe
from .run_plan import Run, given_run, hidden_runs
from .sampling import MISTAKE_SEED, distribution_of, with_distributions
from .solution_runs import expectations, run_solution, with_printing_calls
from .spec import CodeSpec

# Where equality does not decide, a right value may be this much larger than the solution's.
FREE_SIZE_FACTOR, FREE_SIZE_SPARE = 4, 20_000


@dataclass(frozen=True)
class Reference:
    """What an answer is graded against."""

    prints: bool
    """Whether the program's own output is graded."""
    runs: list[Run]
    expected: list[list[Observation]]
    """The solution's observations in each run."""
    observed_mistakes: list[ObservedMistake]
    unnoticed: list[Mistake]
    """The derived mistakes that pass every run."""
    too_slow: list[int]
    """The tests whose result is random, but takes too long to be sampled."""

    @cached_property
    def random_calls(self) -> int:
        return sum(bool(seen.distribution) for run in self.expected for seen in run)

    @cached_property
    def sizes(self) -> list[list[int]]:
        """For each of `expected`, the size of the largest value that may be right or named."""

        def allowed(wanted: Observation, *mistaken: Observation) -> int:
            size = max(size_of(seen.value) for seen in (wanted, *mistaken))
            return FREE_SIZE_FACTOR * size + FREE_SIZE_SPARE if wanted.is_open else size

        known = [[seen for run in self.expected for seen in run]]
        known += [observed.behaviour for observed in self.observed_mistakes]
        largest = map(allowed, *known)
        return [list(islice(largest, len(run))) for run in self.expected]


def authors_mistakes(spec: CodeSpec) -> list[Mistake]:
    return [Mistake(m.id, spec.solution.replace(*m.replace), m.say) for m in spec.mistakes]


def _solved(spec: CodeSpec, sandbox: Sandbox) -> Reference:
    """Returns the reference without its mistakes."""
    runs = [given_run(spec, sandbox)]
    outcomes = [run_solution(spec, runs[0], sandbox)]
    prints = bool(spec.compare.read(outcomes[0].stdout))
    if not prints and not spec.tests:
        raise AuthoringError("the solution prints nothing, and there are no `tests`", "solution")
    runs += hidden_runs(spec, sandbox, prints=prints)
    outcomes += (run_solution(spec, run, sandbox) for run in runs[1:])
    runs = with_printing_calls(spec, runs, outcomes)
    pairs = zip(runs, outcomes, strict=True)
    found = [expectations(spec, run, outcome, sandbox, prints=prints) for run, outcome in pairs]
    too_slow = sorted({test for _, tests in found for test in tests})
    return Reference(prints, runs, [expected for expected, _ in found], [], [], too_slow)


def _behaviour(
    spec: CodeSpec,
    solved: Reference,
    outcomes: Sequence[Outcome],
    sandbox: Sandbox,
    sampled_program: str | None,
) -> list[Observation] | None:
    """Returns a mistake's observations in all runs, or None if it hit a limit.

    Sampling is slow, so the random results of derived mistakes are known by one seeded value.
    """
    if any(outcome.status not in (Status.OK, Status.ERROR) for outcome in outcomes):
        return None
    behaviour: list[Observation] = []
    for run, expected, outcome in zip(solved.runs, solved.expected, outcomes, strict=True):
        seen = observe(spec, run, outcome, prints=solved.prints)
        try:
            seen = with_checks(spec, run, expected, seen, sandbox.run)
        except AuthoringError:
            return None
        if sampled_program and (calls := solved.random_calls):
            job = run.job(spec, sampled_program)
            seen = with_distributions(spec, run, job, expected, seen, sandbox.run, calls)
            for at, planned in enumerate(run.planned_calls, solved.prints):
                if seen[at].samples and not seen[at].accepted:
                    own = distribution_of(spec, job, planned, MISTAKE_SEED, sandbox.run)
                    seen[at] = replace(seen[at], distribution=own)
        behaviour += (replace(each, samples=None) if each.samples else each for each in seen)
    return behaviour


def build_reference(spec: CodeSpec, mistakes: Sequence[Mistake], sandbox: Sandbox) -> Reference:
    """`mistakes` starts with the author's. Raises AuthoringError if grading is not possible."""
    solved = _solved(spec, sandbox)
    expected = [observation for run in solved.expected for observation in run]
    observed_mistakes, unnoticed = [], []
    jobs = [run.job(spec, "") for run in solved.runs]
    tried = sandbox.run_series([mistake.program for mistake in mistakes], jobs)
    for index, mistake in enumerate(mistakes):
        by_author = index < len(spec.mistakes)
        sampled = mistake.program if by_author else None
        if seen := _behaviour(spec, solved, tried[index], sandbox, sampled):
            if worth_keeping(observed := ObservedMistake(mistake, by_author, seen), expected):
                observed_mistakes.append(observed)
            elif not by_author and all_accepted(expected, seen):
                unnoticed.append(mistake)
    return replace(solved, observed_mistakes=observed_mistakes, unnoticed=unnoticed)
