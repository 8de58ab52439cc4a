"""Makes the inputs of hidden runs and tests, in a child that no learner's code shares."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from kavra_sandbox import Call, Job, Limits, Outcome, Sandbox, Status

from ...data import find_opaque
from ...question import AuthoringError, Place
from .jobs import equipped
from .spec import CodeSpec

LIMITS = Limits(seconds=10, memory_mb=512)
DRAWER = """
_ready = {name: value for name, value in globals().items() if not name.startswith("__")}

import random
import numpy as np

def draw(statements, expressions, seed, wanted):
    random.seed(seed)
    np.random.seed(seed % 2**32)
    rng = np.random.default_rng(seed)
    given = _ready | {"np": np, "rng": rng}
    scope = dict(given)
    exec(statements, scope)
    for name, expression in expressions:
        scope[name] = eval(expression.strip(), scope)
    kept = {name for name in given if scope.get(name) is given[name]}
    made = {name: value for name, value in scope.items() if name not in kept}
    made = {name: value for name, value in made.items() if value is not np and value is not rng}
    return {name: made[name] for name in wanted if name in made}
"""


@dataclass(frozen=True)
class Draw:
    """Of the names that it makes, only the `wanted` ones go on to the program."""

    place: Place
    number: int
    wanted: frozenset[str]
    statements: str = ""
    expressions: tuple[tuple[str, str], ...] = ()

    def call(self) -> Call:
        # From the recipe alone, so that a change of wording keeps every grade.
        recipe = repr((self.number, self.statements, self.expressions)).encode()
        seed = int.from_bytes(hashlib.sha256(recipe).digest()[:8])
        arguments = (self.statements, self.expressions, seed, sorted(self.wanted))
        return Call("draw(*arguments)", {"arguments": arguments})


def _job(draw: Draw, spec: CodeSpec) -> Job:
    job = Job(DRAWER, calls=(draw.call(),), limits=LIMITS)
    words = re.findall(r"\w+", " ".join([draw.statements, *dict(draw.expressions).values()]))
    if not {*spec.uses, *spec.data}.isdisjoint(words):
        # Every learner gets the same inputs, so they come from the reference library.
        job = equipped(job, spec.with_library({}))
    # A draw of `vary` may be shown as a counter-example, so only `setup` gets the private files.
    return replace(job, files=spec.public_files() if draw.expressions else spec.all_files())


def _made(draw: Draw, outcome: Outcome) -> dict[str, Any]:
    error = outcome.calls[0].error if outcome.status is Status.OK else outcome.error
    if error or outcome.status is not Status.OK:
        why = f"{error.type}: {error.message}" if error else outcome.status
        raise AuthoringError(f"making the inputs failed: {why}", *draw.place)
    names = outcome.calls[0].value
    if not isinstance(names, dict):
        raise AuthoringError(
            "the inputs have too many parts; make them smaller, or arrays", *draw.place
        )
    for name, value in names.items():
        if opaque := find_opaque(value):
            raise AuthoringError(
                f"`{name}` must be plain data, and holds: {opaque.type}", *draw.place
            )
    return names


def make(draws: Sequence[Draw], spec: CodeSpec, sandbox: Sandbox) -> list[dict[str, Any]]:
    to_run = [draw for draw in draws if draw.statements or draw.expressions]
    (outcomes,) = sandbox.run_series([DRAWER], [_job(draw, spec) for draw in to_run])
    # The outcomes end early only after one for which `_made` raises.
    made = {draw: _made(draw, outcome) for draw, outcome in zip(to_run, outcomes, strict=False)}
    return [made.get(draw, {}) for draw in draws]
