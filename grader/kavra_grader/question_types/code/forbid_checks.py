"""Checks a question's `forbid`: its names must exist, and the author's programs must obey it."""

from collections.abc import Iterator

from kavra_sandbox import Call, Job, Sandbox

from ...markup import Mention
from ...question import Finding, KeyPath
from .forbid import LOOPS, first_breach, full_name
from .random_inputs import author_job
from .spec import CodeSpec


def _breaches(spec: CodeSpec) -> Iterator[Finding]:
    programs: list[tuple[KeyPath, str]] = [(("solution",), spec.solution)]
    programs += [(("starter", code), starter) for code, starter in spec.starter.root.items()]
    for place, program in programs:
        if breach := first_breach(spec, program):
            rule = breach.rule.removeprefix("builtins.")
            message = f"the {place[0]} breaks `forbid` in its line {breach.line}: `{rule}`"
            line = "".join(program.split("\n")[breach.line - 1 : breach.line])
            yield Finding(place, message, mention=Mention(line, breach.line - 1))


def _unknown_names(spec: CodeSpec, sandbox: Sandbox) -> Iterator[Finding]:
    """Reports the names that do not exist, since a misspelt one would forbid nothing."""
    names = {at: rule for at, rule in enumerate(spec.forbid) if rule != LOOPS and rule[0] != "."}
    if not names:
        return
    calls = tuple(Call(f"id(resolve_name({full_name(rule)!r}))") for rule in names.values())
    job = author_job(Job("from pkgutil import resolve_name", calls=calls), spec, [])
    for (at, rule), call in zip(names.items(), sandbox.run(job).calls, strict=False):
        if call.error:
            mend = "write `loops`, a method as `.sort`, or a full name as `numpy.linalg.inv`"
            yield Finding(("forbid", at), f"a program finds nothing named `{rule}`; {mend}")


def forbid_findings(spec: CodeSpec, sandbox: Sandbox) -> Iterator[Finding]:
    yield from _breaches(spec)
    yield from _unknown_names(spec, sandbox)
