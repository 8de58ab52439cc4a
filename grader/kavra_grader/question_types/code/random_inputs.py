"""Makes the inputs of hidden runs and tests, in a child that no learner's code shares."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kavra_sandbox import Call, Drawing, Job, Limits, Opaque, Outcome, Sandbox, Status

from ...data import find_opaque
from ...question import AuthoringError, KeyPath
from .jobs import with_question_resources
from .spec import CodeSpec

LIMITS = Limits(seconds=10, memory_mb=512)
SETUP_RUNNER = """
_ready = {name: value for name, value in globals().items() if not name.startswith("__")}

import random
import numpy as np

def run_setup(statements, expressions, seed):
    global _rng
    random.seed(seed)
    np.random.seed(seed % 2**32)
    _rng = np.random.default_rng(seed)
    scope = _ready | {"np": np, "rng": _rng}
    exec(statements, scope)
    for name, expression in expressions:
        scope[name] = eval(expression.strip(), scope)
    return scope

def draw(recipe, wanted):
    scope = run_setup(*recipe)
    made = {name: value for name, value in scope.items() if value is not _ready.get(name, np)}
    made = {name: value for name, value in made.items() if value is not _rng}
    return {name: made[name] for name in wanted if name in made}
"""


@dataclass(frozen=True)
class Draw:
    """One run of a `setup` or of `vary`. Only the `wanted` names go on to the program."""

    place: KeyPath
    number: int
    wanted: frozenset[str]
    statements: str = ""
    expressions: tuple[tuple[str, str], ...] = ()

    def recipe(self) -> tuple[object, ...]:
        """Returns the arguments of `run_setup`."""
        # The seed comes from the code alone, so that a change of wording keeps every grade.
        recipe = repr((self.number, self.statements, self.expressions)).encode()
        seed = int.from_bytes(hashlib.sha256(recipe).digest()[:8])
        return self.statements, self.expressions, seed


def author_job(job: Job, spec: CodeSpec, sources: Iterable[str]) -> Job:
    """Adds limits, files and the library to a job that runs `setup`, `vary` or `check` code."""
    if not {*spec.uses, *spec.data}.isdisjoint(re.findall(r"\w+", " ".join(sources))):
        # Every learner gets the same inputs and verdicts, so the library is the solutions'.
        job = with_question_resources(job, spec.with_library({}))
    return replace(job, limits=LIMITS, files=spec.all_files(), libraries=spec.libraries)


def _job(draw: Draw, spec: CodeSpec) -> Job:
    call = Call("draw(*arguments)", {"arguments": (draw.recipe(), sorted(draw.wanted))})
    sources = [draw.statements, *dict(draw.expressions).values()]
    job = author_job(Job(SETUP_RUNNER, calls=(call,)), spec, sources)
    # A draw of `vary` may be shown as a counter-example, so it gets no private files.
    return replace(job, files=spec.public_files()) if draw.expressions else job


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
        if opaque := Opaque("Figure") if isinstance(value, Drawing) else find_opaque(value):
            mend = "; make it under `run` instead" if draw.statements else ""
            message = f"`{name}` must be plain data, and holds: {opaque.type}{mend}"
            raise AuthoringError(message, *draw.place)
    return names


def draw_inputs(draws: Sequence[Draw], spec: CodeSpec, sandbox: Sandbox) -> list[dict[str, Any]]:
    to_run = [draw for draw in draws if draw.statements or draw.expressions]
    (outcomes,) = sandbox.run_series([SETUP_RUNNER], [_job(draw, spec) for draw in to_run])
    # The outcomes end early only after one for which `_made` raises.
    made = {draw: _made(draw, outcome) for draw, outcome in zip(to_run, outcomes, strict=False)}
    return [made.get(draw, {}) for draw in draws]
