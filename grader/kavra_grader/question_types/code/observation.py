"""What a program did in one run, in the form in which it is compared and stored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from kavra_sandbox import Outcome, Raised, decode, encode

from ...compare.grid import normalise
from ...compare.output import Comparison, graded_text


@dataclass(frozen=True)
class Observation:
    """One graded thing: the printed output, or the value of one call."""

    raw: Any = None
    error: tuple[str, str] | None = None
    """The exception's type and message."""
    reader: Comparison | None = None
    """Set where `raw` is printed text."""
    changed: tuple[str, ...] = ()
    """The names under `unchanged` that the call modified."""
    size: int | None = None
    """Of the expected text, where no more than that calls for is to be read."""

    @cached_property
    def value(self) -> Any:
        return self.reader.read(self.raw, self.size) if self.reader else normalise(self.raw)

    def matches(self, got: "Observation", compare: Comparison) -> bool:
        """With this one as the expected. An exception matches nothing."""
        if self.error or got.error or self.changed != got.changed:
            return False
        return (bool(self.reader) and self.raw == got.raw) or compare.same(self.value, got.value)

    def graded_part(self, got: "Observation") -> "Observation":
        """Returns `got` without the prints that are ignored, which must not name a mistake."""
        if not self.reader or not got.reader or self.raw == got.raw:
            return got
        graded = self.reader.graded(self.value, got.value)
        text = graded_text(got.value, graded) if graded.ignores_values else got.raw
        if text is got.raw and got.value.too_long:
            return got
        return replace(got, raw=text, reader=got.reader.keeping_all_prints())

    def to_json(self) -> list[Any]:
        return [encode(self.raw), self.error, bool(self.reader), self.changed]

    @classmethod
    def from_json(cls, data: list[Any], compare: Comparison) -> Self:
        raw, error, printed, changed = data
        return cls(decode(raw), error and tuple(error), compare if printed else None, (*changed,))


def _failure(error: Raised) -> Observation:
    return Observation(error=(error.type, error.message))


def observe(
    outcome: Outcome, calls: int, compare: Comparison, *, prints: bool, size: int | None = None
) -> list[Observation]:
    """The output first, if it is graded, and then each call. Not for a run that hit a limit."""
    if outcome.error:
        return [_failure(outcome.error)] * (prints + calls)
    printed = [Observation(outcome.stdout, reader=compare, size=size)] if prints else []
    return printed + [
        _failure(call.error) if call.error else Observation(call.value, changed=call.changed)
        for call in outcome.calls
    ]
