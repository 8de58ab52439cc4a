"""Checks that later exercises can load the functions under `provides` from an answer."""

from kavra_sandbox import Job, Status

from ...context import GradingContext
from ...result import Feedback, as_code
from ...translation import gettext
from . import errors
from .jobs import module_of
from .spec import CodeSpec

NOT_DEFINED = gettext(
    "Later exercises use your {name}, so define a function of that very name. Keep it outside "
    'other functions and `if __name__ == "__main__":`, and before any `exit()`.'
)
NOT_LOADED = gettext(
    'Later exercises load your program as a module, where `__name__` is not `"__main__"`. '
    "Loaded that way, it stops: {error}"
)


def missing_function_feedback(
    spec: CodeSpec, program: str, context: GradingContext
) -> Feedback | None:
    """Loads the program as a later exercise will, and returns feedback if that fails."""
    if not spec.provides:
        return None
    modules = tuple(map(module_of, (*spec.parts_in_use(), spec.as_part("", program))))
    limits, files = spec.limits.for_sandbox(), spec.public_files()
    job = Job("", limits=limits, modules=modules, files=files, libraries=spec.libraries)
    outcome = context.run_answer(job)
    if outcome.status is Status.OK:
        return None
    error = outcome.error
    if error and error.origin and error.origin.line is None:
        message = NOT_DEFINED.format(name=as_code(error.origin.function))
    else:
        why = errors.summary(error) if error else as_code(outcome.status)
        message = NOT_LOADED.format(error=why)
    return Feedback(code="not-provided", message=message)
