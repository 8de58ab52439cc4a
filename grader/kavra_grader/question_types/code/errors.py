"""Explains an exception or a limit to the learner, in one plain sentence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from kavra_sandbox import LIBRARIES, Origin, Outcome, Raised, Status

from ...result import Feedback, as_code
from ...text import Text
from ...translation import gettext
from .forbid import Breach
from .library_errors import library_advice
from .numpy_errors import numpy_advice
from .python_errors import python_advice
from .spec import RunLimits

RAISED = gettext("Your program stopped: {error}")
RAISED_AT = gettext("Your program stopped at line {line}: {error}")
CHARACTER = gettext(
    "Line {line} holds a character that Python cannot read: {name}. It usually comes with "
    "pasted text. Delete it and type it again."
)
NO_KEYBOARD = gettext(
    "There is no keyboard here, so `input()` cannot work. Write the values into the program."
)
REFUSED = gettext(
    "Programs here only compute and print. They can read only the files that are listed with "
    "the question, at the paths shown there. They cannot write files, or use the network, threads "
    "or other processes."
)
NO_MODULE = gettext("You can import numpy and Python's standard library, and nothing else.")
NO_OTHER_MODULE = gettext(
    "In this exercise you can import {libraries} and Python's standard library, and nothing else."
)
IN_FUNCTION = gettext(
    "The error arose inside {function}, at line {line} of the exercise {exercise}. First check "
    "the arguments that it is given here."
)
IN_PART = gettext(
    "The error arose at line {line} of the exercise {exercise}, whose program runs before this one."
)
UNWRITTEN = gettext(
    "Your program ran as far as its call of {function}, which you have not written yet. That is "
    "the exercise {exercise}."
)
LACKING = gettext(
    "Your answer to the exercise {exercise} does not define {function}, which is needed here. "
    "Add it there, and submit that answer again."
)
LIMITS = {
    Status.TIMEOUT: gettext(
        "Your program did not finish within its {seconds} s{where}. Look for an endless loop."
    ),
    Status.MEMORY: gettext(
        "Your program needed more than its {memory} MB of memory{where}. Look for an array that is "
        "far larger than you meant."
    ),
    Status.OUTPUT_LIMIT: gettext(
        "Your program's output passed the limit of 64 KB{where}. Look for a `print` in a loop."
    ),
}
VALUES_TOO_LARGE = gettext(
    "What your program returns{where} is too large to compare. Look for an array or a list that "
    "is far larger than you meant."
)
ON_HIDDEN = gettext(" on hidden inputs")

REFUSED_TYPES = ("PermissionError", "FileNotFoundError")
REFUSALS = re.compile(r"can't start new thread|not permitted|Permission denied|allowed to raise")


def _pasted_character(error: Raised, program: str) -> str | None:
    if found := re.search(
        r"invalid (?:non-printable )?character .*U\+([0-9A-F]{4,5})", error.message
    ):
        return chr(int(found[1], 16))
    lines = re.split(r"\r\n?|\n", program)
    # Some versions of Python blame the string or the number that the character touches.
    if re.search("unterminated|invalid decimal", error.message) and error.line:
        line = "".join(lines[error.line - 1 : error.line])
        return next((mark for mark in line if mark in "‘’“”−–×\u00a0\u200b"), None)
    return None


def _needs_other_library(error: Raised) -> bool:
    """Whether one library has asked for another, as `DataFrame.plot` does for matplotlib."""
    named = set(re.findall(r"\w+", error.message.lower())) & set(LIBRARIES)
    is_optional = re.match(r"`Import \w+` failed", error.message) is not None
    return error.type == "ImportError" and (is_optional or not named.issubset(error.libraries))


def _what_can_be_imported(libraries: tuple[str, ...]) -> Text:
    if not libraries:
        return NO_MODULE
    return NO_OTHER_MODULE.format(libraries=", ".join(map(as_code, ("numpy", *libraries))))


def _in_library(origin: Origin) -> Feedback:
    sentence = LACKING if not origin.line else IN_FUNCTION if origin.function else IN_PART
    function, exercise = as_code(origin.function), as_code(origin.module)
    message = sentence.format(function=function, line=origin.line, exercise=exercise)
    return Feedback(code="library", message=message)


def _is_unwritten(error: Raised) -> bool:
    """Whether the error comes from a stand-in for a function that the learner has yet to write."""
    function = error.origin.function if error.origin else None
    return (error.type, error.message) == ("NotImplementedError", function)


def advice(error: Raised, program: str) -> Iterator[Feedback]:
    if error.origin and _is_unwritten(error):
        names = {"function": as_code(error.message), "exercise": as_code(error.origin.module)}
        yield Feedback(code="library", message=UNWRITTEN.format(**names))
    elif error.origin:
        yield _in_library(error.origin)
    if error.type == "SyntaxError" and error.line and (mark := _pasted_character(error, program)):
        name = as_code(f"{unicodedata.name(mark, '').lower()} (U+{ord(mark):04X})".strip())
        yield Feedback(code="character", message=CHARACTER.format(line=error.line, name=name))
    elif error.is_forbidden_use and error.line:
        yield Feedback(code="forbidden", message=Breach(error.line, error.message).message())
    elif error.type == "EOFError":
        yield Feedback(code="input", message=NO_KEYBOARD)
    elif error.type == "ModuleNotFoundError" or _needs_other_library(error):
        yield Feedback(code="module", message=_what_can_be_imported(error.libraries))
    elif found := library_advice(error):
        yield Feedback(code=found[0], message=found[1])
    elif error.type in REFUSED_TYPES or (
        error.type != "SyntaxError" and REFUSALS.search(error.message)
    ):
        yield Feedback(code="refused", message=REFUSED)
    elif found := numpy_advice(error) or python_advice(error, program):
        yield Feedback(code=found[0], message=found[1])


def origin_of(errors: Iterable[Raised | None]) -> str | None:
    """Returns the earlier exercise that failed to load, or is not written yet.

    An error inside one of its functions proves nothing, since bad arguments cause those too.
    """
    for error in filter(None, errors):
        if (origin := error.origin) and (
            _is_unwritten(error) or not (origin.function and origin.line)
        ):
            return origin.module
    return None


def summary(error: Raised) -> str:
    text = error.message.partition(" (main.py, line")[0]
    own_words = error.type in ("Signal", "Exit")
    return as_code(text if own_words else f"{error.type}: {text}".removesuffix(": "), longest=240)


def account(error: Raised) -> str:
    """Returns the traceback, or the message if the process died without one."""
    return error.traceback or error.message


def error_feedback(error: Raised, program: str) -> list[Feedback]:
    if _is_unwritten(error):
        return list(advice(error, program))
    message = (RAISED_AT if error.line else RAISED).format(line=error.line, error=summary(error))
    return [*advice(error, program), Feedback(code="exception", message=message)]


def limit_feedback(outcome: Outcome, limits: RunLimits, *, hidden: bool) -> Feedback:
    template = VALUES_TOO_LARGE if outcome.values_too_large else LIMITS[outcome.status]
    message = template.format(
        seconds=f"{limits.seconds:g}", memory=limits.memory_mb, where=ON_HIDDEN if hidden else ""
    )
    return Feedback(code=outcome.status.value, message=message)
