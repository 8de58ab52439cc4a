"""Builds one job that holds all of an exercise's inputs as data, so that they can be changed."""

import ast
from dataclasses import replace
from typing import Any

import numpy as np

from kavra_sandbox import Call, Job, Sandbox

from ...data import find_opaque
from .jobs import with_question_resources
from .mistakes.solution import Solution
from .reference import Reference
from .run_plan import Run
from .spec import CodeSpec

UNREADABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


def _lifted(call: Call) -> Call:
    """Moves each array that is typed into the expression to the call's `names`."""
    names: dict[str, Any] = dict(call.names)

    class Lift(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            match node:
                case ast.Call(ast.Attribute(attr="array"), [ast.List() as cells], []):
                    name = f"_kavra_input_{len(names)}"
                    names[name] = np.array(ast.literal_eval(cells))
                    if names[name].dtype.kind not in "biuf":
                        raise ValueError("not an array of numbers")
                    return ast.Name(name)
            return self.generic_visit(node)

    try:
        expression = ast.unparse(Lift().visit(ast.parse(call.expression.strip(), mode="eval")))
    except UNREADABLE:
        return call
    return replace(call, expression=expression, names=names, watched=())


def _own_inputs(spec: CodeSpec, sandbox: Sandbox) -> dict[str, Any]:
    """Returns the arrays that the solution starts from, for a question without `vary`."""
    solution = Solution.parse(spec.solution)
    inputs = {}
    for name, start in solution.inputs() if solution else ():
        job = Job(start, calls=(Call(name),), limits=spec.limits.for_sandbox())
        outcome = sandbox.run(with_question_resources(job, spec))
        for call in outcome.calls:
            if not call.error and not find_opaque(call.value):
                inputs[name] = call.value
    return inputs


def sample_run(spec: CodeSpec, reference: Reference, sandbox: Sandbox) -> tuple[Run, Job]:
    planned_calls = {
        planned.test: planned for run in reference.runs for planned in run.planned_calls
    }
    run = replace(reference.runs[-1], planned_calls=tuple(planned_calls.values()))
    job = run.job(spec, spec.solution)
    inputs = run.inputs or (_own_inputs(spec, sandbox) if reference.prints else {})
    return run, replace(job, inputs=inputs, calls=tuple(map(_lifted, job.calls)))
