"""Draws a question's variants in the sandbox, and keeps those that it can prove."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic import ValidationError

from kavra_sandbox import Call, Job, Limits

from ..context import GradingContext
from ..question import AuthoringError, Finding, KeyPath, QuestionSpec
from .template import Template, Variant
from .writing import as_python

DEFAULT_SIZE, MIN_SIZE = 50, 2
# Twice the pool's size is drawn, and this many more, to make up for those that are dropped.
SPARE_DRAWS = 10
MAX_TRIES, DRAW_SECONDS = 20_000, 5
LIMITS = Limits(seconds=4 * DRAW_SECONDS, memory_mb=512)
MAX_VALUES_BYTES = 16_000
Load = Callable[[dict[str, Any]], QuestionSpec[Any]]


class Earlier(NamedTuple):
    """The published question, and the keys of the variants that learners have."""

    template: Template
    in_use: frozenset[str]


@dataclass(frozen=True)
class Pool:
    variants: list[Variant]
    findings: list[Finding]


class _Draw(NamedTuple):
    variant: Variant
    fits: bool
    error: tuple[KeyPath, str] | None


@cache
def _runner() -> str:
    return (files(__package__) / "draw_runner.py").read_text(encoding="utf-8")


def _draws(
    template: Template, earlier: list[Variant], wanted: int, context: GradingContext
) -> tuple[list[_Draw], list[_Draw]]:
    """Returns the example with the earlier variants, and the new draws. Raises AuthoringError."""
    source, names = template.source, template.random_params
    # From the random expressions alone, so that no other edit changes what is drawn.
    seed = int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest()[:8])
    given = [{name: variant.stored[name] for name in names} for variant in earlier]
    recipe = [source["params"], source.get("require", []), source.get("example", {}), given]
    recipe += [seed, 2 * wanted + SPARE_DRAWS, MAX_TRIES, DRAW_SECONDS]
    call = Call("draw(recipe)", {"recipe": json.dumps(recipe)})
    outcome = context.sandbox.run(Job(_runner(), calls=(call,), limits=LIMITS))
    if not outcome.calls or not isinstance(text := outcome.calls[0].value, str):
        raise AuthoringError(f"drawing the values ends with `{outcome.status}`", "params")

    def read(values: dict[str, Any], fits: bool, error: Any) -> _Draw:
        if len(json.dumps(values)) > MAX_VALUES_BYTES:
            error = [["params"], f"the values take more than {MAX_VALUES_BYTES} bytes"]
        failure = (tuple(error[0]), str(error[1])) if error else None
        return _Draw(Variant(template.key_of(values), values), fits, failure)

    made, fresh = ([read(*entry) for entry in part] for part in json.loads(text))
    return made, fresh


@dataclass
class _Prover:
    template: Template
    load: Load
    context: GradingContext
    kept: dict[str, tuple[Variant, set[str]]] = field(default_factory=dict)
    """By the text of its question: each variant, with the known mistakes that pass on it."""
    dropped: dict[tuple[KeyPath, str], list[Variant]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def loaded(self, draw: _Draw) -> QuestionSpec[Any]:
        """Raises AuthoringError."""
        if draw.error:
            raise AuthoringError(draw.error[1], *draw.error[0])
        try:
            return self.load(self.template.source_of(draw.variant))
        except ValidationError as failure:
            error = failure.errors()[0]
            cause = error.get("ctx", {}).get("error")
            place = (*error["loc"], *getattr(cause, "place", ()))
            raise AuthoringError(str(cause or error["msg"]), *place) from None

    def add(self, draw: _Draw) -> None:
        try:
            question = self.loaded(draw)
            if not draw.fits or (text := question.model_dump_json()) in self.kept:
                return
            self.kept[text] = draw.variant, question.prove(self.context)
        except AuthoringError as error:
            self.drop(draw.variant, error.place, str(error))
        # A mistake that passes on every variant may be no mistake, and `check` looks into that.
        passing = [mistakes for _, mistakes in self.kept.values()]
        for text, (variant, mistakes) in list(self.kept.items()):
            if only_here := sorted(mistakes.difference(set.intersection(*passing))):
                del self.kept[text]
                self.drop(variant, (), f"the mistake `{only_here[0]}` earns full marks")

    def drop(self, variant: Variant, place: KeyPath, why: str) -> None:
        # Messages that quote different values have one cause.
        known = (reason for reason in self.dropped if place and reason[0] == place)
        self.dropped[next(known, (place, why))].append(variant)

    def findings(self, wanted: int) -> Iterator[Finding]:
        count, is_asked = len(self.kept), "variants" in self.template.source
        is_short = count < (wanted if is_asked else MIN_SIZE)
        for (place, why), variants in self.dropped.items():
            values = ", ".join(f"{n} = {as_python(v)}" for n, v in variants[0].values.items())
            message = f"{len(variants)} variant(s) dropped, such as `{values[:200]}`: {why}"
            if not is_short:
                message += "; a condition under `require` would leave them out"
            yield Finding(place or ("params",), message, "warning", "dropped-variants")
        if count < wanted:
            message = f"only {count} of {wanted} variants differ and pass; widen `params`"
            message += f", or set `variants: {count}`" * (count >= MIN_SIZE)
            level: Any = "error" if is_short else "warning"
            yield Finding(("params",), message, level, "" if is_short else "few-variants")


def _retired(prover: _Prover, draws: Iterable[_Draw]) -> Iterator[Variant]:
    """Yields the variants that still make a question, whether or not they could be proved."""
    live = {variant.key for variant, _ in prover.kept.values()}
    for draw in draws:
        try:
            if draw.variant.key not in live and prover.loaded(draw):
                yield replace(draw.variant, retired=True)
        except AuthoringError:
            continue


def draw_pool(
    template: Template, load: Load, context: GradingContext, earlier: Earlier | None = None
) -> Pool:
    """Variants of an `earlier` pool keep their random values, whatever numpy would draw now."""
    source, wanted = template.source, int(template.source.get("variants", DEFAULT_SIZE))
    if earlier and earlier.template.random_params.keys() != template.random_params.keys():
        earlier = None
    old = earlier.template.pool if earlier else []
    try:
        made, fresh = _draws(template, old, wanted, context)
    except AuthoringError as error:
        return Pool([], [Finding(error.place, str(error))])
    example, carried = made[: len(made) - len(old)], made[len(made) - len(old) :]
    is_unchanged = earlier and earlier.template.random_params == template.random_params
    prover, tried = _Prover(template, load, context), set()
    for draw in [*example, *(carried if is_unchanged else ()), *fresh]:
        if len(prover.kept) < wanted and draw.variant.key not in tried:
            tried.add(draw.variant.key)
            prover.add(draw)
    variants, findings = (
        [variant for variant, _ in prover.kept.values()],
        [*prover.findings(wanted)],
    )
    if source.get("example") and variants[:1] != [example[0].variant]:
        findings.append(Finding(("example",), "this variant is dropped, or fails `require`"))
    held = (draw for draw in carried if earlier and draw.variant.key in earlier.in_use)
    return Pool([*variants, *_retired(prover, held)], findings)
