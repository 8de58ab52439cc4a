"""Decides whether the code that was typed into a blank is the same as the key."""

import ast
import re
import warnings
from collections.abc import Callable

TOKEN = re.compile(
    r"""'(?P<single>[^']*+)'|"(?P<double>[^"]*+)"
    | (?P<number>(?:[0-9][0-9_]*+\.?[0-9_]*+|\.[0-9][0-9_]*+)(?:[eE][-+]?[0-9]++)?(?!\w))
    | \w++|\S""",
    re.VERBOSE,
)
EINSUM_SUBSCRIPTS = re.compile(r"[A-Za-z., ]++->[A-Za-z. ]*+")
PUNCTUATION = ("(", ")", ",")
# No program stays the same with this in it, except in a comment.
NONSENSE = ")$("


def _number(text: str) -> str:
    """One spelling for each number. `1` and `1.0` stay apart, since an axis must be an int."""
    text = text.replace("_", "")
    return text if text.isdigit() else repr(float(text))


def _tokens(code: str, *, as_written: bool) -> list[str]:
    tokens = []
    for found in TOKEN.finditer(code):
        if found.lastgroup in ("single", "double"):
            text = found[found.lastgroup]
            # Spaces in a string are data, except in einsum's subscripts.
            tokens.append(
                repr(text.replace(" ", "") if EINSUM_SUBSCRIPTS.fullmatch(text) else text)
            )
        elif found.lastgroup == "number" and not as_written:
            tokens.append(_number(found[0]))
        else:
            tokens.append(found[0].replace('"', "'"))
    return tokens


def _syntax(program: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(program))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def same_code(key: str, typed: str, filled: Callable[[str], str]) -> bool:
    """Compares two cleaned texts. `filled` gives the whole program with a text in this blank.

    Whether brackets or the spelling of a number matter depends on the code around the blank.
    """
    if _tokens(key, as_written=True) == _tokens(typed, as_written=True):
        return True
    wanted, given = (_tokens(code, as_written=False) for code in (key, typed))
    bare = [[token for token in each if token not in PUNCTUATION] for each in (wanted, given)]
    if bare[0] != bare[1]:
        return False
    program = _syntax(filled(key))
    if program is None or program == _syntax(filled(NONSENSE)):
        return wanted == given
    return program == _syntax(filled(typed))
