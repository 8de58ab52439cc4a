"""Decides whether a call raised the exception that its test names under `raises`."""

import builtins

from kavra_sandbox import CallResult

from .forbid import full_name

# A call raises these by itself when the program lacks the function or the method.
NOT_DEFINED = ("NameError", "AttributeError")


def _is_named(cls: str, name: str) -> bool:
    """`cls` is a full name. A class of the learner's cannot stand in for a built-in one."""
    if isinstance(builtin := vars(builtins).get(name), type):
        return cls == f"builtins.{builtin.__name__}"
    *package, last = full_name(name).split(".")
    return cls.endswith(f".{last}") and cls.startswith("".join(package[:1]))


def raised_as_asked(call: CallResult, name: str) -> bool:
    error = call.error
    if not error or call.in_statements or error.is_forbidden_use:
        return False
    if error.type in NOT_DEFINED and error.type != name and not (error.line or error.origin):
        return False
    return any(_is_named(cls, name) for cls in error.classes)
