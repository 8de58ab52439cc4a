"""What a program did in one run, in the form in which it is compared and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Self

from kavra_sandbox import CallResult, Outcome, decode, encode

from ...compare.grid import normalise
from ...compare.output import Comparison
from ...result import Feedback
from .distribution import Distribution, Samples
from .raises import raised_as_asked
from .run_plan import PlannedCall, Run
from .spec import CodeSpec


@dataclass(frozen=True)
class Observation:
    """One graded thing: the program's printed output, or the result of one call."""

    compare: Comparison
    raw: Any = None
    error: tuple[str, str] | None = None
    """The exception's type and message."""
    printed: bool = False
    """Whether `raw` is printed text."""
    changed: tuple[str, ...] = ()
    """The names under `unchanged` that the call modified."""
    accepted: bool | None = None
    """The verdict, where `raises`, a check or a distribution decides, and not equality."""
    distribution: Distribution | None = None
    """Set for a random result of the solution, or of an author's mistake."""
    size: int | None = None
    """The size of the expected text. A far longer text is not read in full."""
    remark: Feedback | None = None
    """Why a check or the distribution refused it."""
    samples: Samples | None = None
    """Set for a random result of an answer."""

    @cached_property
    def value(self) -> Any:
        return self.compare.read(self.raw, self.size) if self.printed else normalise(self.raw)

    @property
    def is_open(self) -> bool:
        """Whether this result of the solution is only one of many that are right."""
        return bool(self.accepted or self.distribution)

    def equals(self, got: "Observation") -> bool:
        """Compares the values, with this one as the expected. An exception equals nothing."""
        if self.error or got.error or self.changed != got.changed:
            return False
        return (self.printed and self.raw == got.raw) or self.compare.same(self.value, got.value)

    def accepts(self, got: "Observation") -> bool:
        """Says whether `got` is right, with this one as the solution's."""
        return self.equals(got) if got.accepted is None else got.accepted and not got.changed

    def graded_part(self, got: "Observation") -> "Observation":
        """Returns `got` without the prints that are ignored, which must not name a mistake."""
        if not self.printed or not got.printed or self.raw == got.raw:
            return got
        graded = self.compare.graded(self.value, got.value)
        text = got.value.text_of(graded.prints) if graded.ignores_values else got.raw
        if text is got.raw and got.value.too_long:
            return got
        return replace(got, raw=text, compare=got.compare.keeping_all_prints())

    def to_json(self) -> list[Any]:
        distribution = self.distribution and self.distribution.to_json()
        value = [encode(self.raw), self.error, self.printed, self.changed]
        return [*value, self.accepted, distribution]

    @classmethod
    def from_json(cls, data: list[Any], compare: Comparison) -> Self:
        raw, error, printed, changed, accepted, stored = data
        distribution = stored and Distribution.from_json(stored)
        error = error and tuple(error)
        return cls(compare, decode(raw), error, printed, (*changed,), accepted, distribution)


def all_accepted(expected: Sequence[Observation], seen: Sequence[Observation]) -> bool:
    return all(wanted.accepts(got) for wanted, got in zip(expected, seen, strict=True))


def comparisons(spec: CodeSpec, run: Run, *, prints: bool) -> list[Comparison]:
    """Returns the comparison for each graded thing of the run."""
    return [spec.comparison()] * prints + [
        spec.comparison(planned.test) for planned in run.planned_calls
    ]


def observe_call(
    spec: CodeSpec, planned: PlannedCall, call: CallResult, size: int | None = None
) -> Observation:
    compare, raises = spec.comparison(planned.test), spec.tests[planned.test].raises
    accepted = raised_as_asked(call, raises) if raises else None
    if call.error and not accepted:
        return Observation(compare, error=(call.error.type, call.error.message), accepted=accepted)
    raw, printed = call.stdout if planned.prints else call.value, bool(planned.prints)
    return Observation(compare, raw, None, printed, call.changed, accepted, size=size)


def observe(
    spec: CodeSpec, run: Run, outcome: Outcome, *, prints: bool, sizes: Sequence[int] = ()
) -> list[Observation]:
    """Returns the output first, if it is graded, and then each call. The run hit no limit."""
    if error := outcome.error:
        each = comparisons(spec, run, prints=prints)
        return [Observation(compare, error=(error.type, error.message)) for compare in each]
    size = chain(sizes, repeat(None))
    seen = []
    if prints:
        seen.append(Observation(spec.comparison(), outcome.stdout, printed=True, size=next(size)))
    pairs = zip(run.planned_calls, outcome.calls, strict=True)
    return seen + [observe_call(spec, planned, call, next(size)) for planned, call in pairs]
