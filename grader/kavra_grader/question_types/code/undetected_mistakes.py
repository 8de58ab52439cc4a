"""Reports derived mistakes that are wrong, and still pass every run of an exercise.

Many edits give the same program in other words, and no run could catch those. So an edit counts
only once there is a witness: inputs like the exercise's own on which it differs from the solution.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from kavra_sandbox import Job, Sandbox, Status

from ...compare.display import written
from ...markup import Mention
from ...question import Finding
from .edge_inputs import EDGE_INPUTS, EdgeInput
from .mistakes import Mistake
from .mistakes.edits import Edit, render
from .mistakes.runtime import DEFINITIONS
from .mistakes.solution import Solution
from .observation import Observation, observe
from .reference import Reference
from .sample_run import sample_run
from .spec import CodeSpec

# Where the tests let these pass, the author may well mean them to.
MATTERS_OF_TASTE = ("other-epsilon", "epsilon-in-log")


@dataclass(frozen=True)
class Change:
    old: list[str]
    new: list[str]


def _is_shaped_zero(node: ast.AST) -> bool:
    """Recognises the expression with which a rule replaces a term by zeros of its shape."""
    match node:
        case ast.BinOp(ast.Constant(0), ast.Mult(), ast.Call(ast.Attribute(attr="isnan"))):
            return True
    return False


def _lines(program: str) -> list[str]:
    """Returns the program's lines in normal form, without the rules' helper code."""
    if solution := Solution.parse(program):
        body = solution.tree.body
        body[:] = [part for part in body if getattr(part, "name", "") not in DEFINITIONS]
        zeros: Edit = {node: ast.Constant(0) for node in solution.nodes if _is_shaped_zero(node)}
        program = render(solution, zeros, with_definitions=False)
    lines = (line.strip() for line in program.splitlines())
    own = (line for line in lines if line and not line.startswith(("_kavra", DEFINITIONS["_np"])))
    return [re.sub(r"\b_np\.", "np.", line) for line in own]


def _change(solution: list[str], mistake: Mistake) -> Change:
    edited, change = _lines(mistake.program), Change([], [])
    matcher = SequenceMatcher(None, solution, edited, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            change.old.extend(solution[start:end])
            change.new.extend(edited[new_start:new_end])
    return change


def _is_sound(seen: Observation) -> bool:
    """Says whether the solution coped with the changed inputs. If not, they are not valid ones."""
    return (
        not seen.error
        and seen.accepted is not False
        and not re.search(r"\bnan\b", written(seen.value))
    )


def _finding(spec: CodeSpec, mistake: Mistake, change: Change, edge_input: EdgeInput) -> Finding:
    old, new = ("; ".join(lines)[:240] for lines in (change.old, change.new))
    where = "a hidden test" if spec.tests and not spec.vary else "a draw under `vary`"
    remedy = f"add {where} with {edge_input.remedy}"
    if any(test.check for test in spec.tests):
        remedy = f"make the `check` stricter, or {remedy}"
    message = (
        f"no run catches the mistake `{mistake.id}`: the solution still passes with "
        f"`{new}` in place of `{old}`; {remedy}"
    )
    return Finding(("solution",), message, "warning", mistake.id, Mention(change.old[0]))


def _suspicious(spec: CodeSpec, reference: Reference) -> list[tuple[Mistake, Change]]:
    solution = _lines(spec.solution)
    handed_out = {line for starter in spec.starter.root.values() for line in _lines(starter)}
    unnoticed = (mistake for mistake in reference.unnoticed if mistake.id not in MATTERS_OF_TASTE)
    changes = ((mistake, _change(solution, mistake)) for mistake in unnoticed)
    # Nobody makes a mistake in lines that the starter hands them.
    return [(m, change) for m, change in changes if not handed_out.issuperset(change.old)]


def _fits(edge_input: EdgeInput, mistake: Mistake, change: Change) -> bool:
    return mistake.id in (edge_input.only_for or [mistake.id]) and edge_input.needs in "".join(
        change.old
    )


def _stressed(job: Job, edge_input: EdgeInput) -> Job:
    calls = tuple(replace(call, names=edge_input.applied(call.names)) for call in job.calls)
    return replace(job, inputs=edge_input.applied(job.inputs), calls=calls)


def undetected_mistakes(
    spec: CodeSpec, reference: Reference, sandbox: Sandbox
) -> Iterator[Finding]:
    """Yields at most one finding for each mistake's id."""
    if not reference.unnoticed or not (suspicious := _suspicious(spec, reference)):
        return
    run, usual = sample_run(spec, reference, sandbox)

    def behaviours(program: str, jobs: list[Job]) -> Iterator[list[Observation]]:
        while jobs:
            (outcomes,) = sandbox.run_series([program], jobs)
            jobs = jobs[len(outcomes) :]
            for outcome in outcomes:
                ended = outcome.status in (Status.OK, Status.ERROR)
                yield observe(spec, run, outcome, prints=reference.prints) if ended else []

    jobs = {
        s: _stressed(usual, s) for s in EDGE_INPUTS if any(_fits(s, *pair) for pair in suspicious)
    }
    solved = {
        edge_input: {at: seen for at, seen in enumerate(behaviour) if _is_sound(seen)}
        for edge_input, behaviour in zip(
            jobs, behaviours(spec.solution, [*jobs.values()]), strict=True
        )
    }
    named = set()
    for mistake, change in suspicious:
        if mistake.id in named:
            continue
        stresses = [s for s in jobs if solved[s] and _fits(s, mistake, change)]
        tried = behaviours(mistake.program, [jobs[edge_input] for edge_input in stresses])
        for edge_input, got in zip(stresses, tried, strict=True):
            wanted = solved[edge_input]
            if got and not all(wanted[at].equals(got[at]) for at in wanted):
                named.add(mistake.id)
                yield _finding(spec, mistake, change, edge_input)
                break
