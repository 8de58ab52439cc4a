"""Explains the YAML parser's errors to an author, with the cause and the fix."""

import re
from pathlib import Path

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from .problems import Problem

PASTED_SPACE = re.compile(r"^ *+(?:-|(?:- )?\w++:)?\u00a0", re.MULTILINE)
MATRIX = re.compile(r"(?:^ *+- |: ) *+(\[(?: *+\[)*+ *+(?:[-+.]?\d|True|False|-?inf|nan))")
UNQUOTED_MATRIX = (
    "YAML reads an unquoted matrix as a list; put it in quotes or in a block after |. "
    "Where a list is meant, put commas between its numbers and between its rows"
)
TAB = "YAML allows no tab here; indent with spaces"


def _unquoted_matrix(path: Path, lines: list[str], numbers: list[int]) -> Problem | None:
    for number in numbers:
        if 0 <= number < len(lines) and (found := MATRIX.search(lines[number][:1000])):
            return Problem(path, number + 1, found.start(1) + 1, UNQUOTED_MATRIX)
    return None


def yaml_error_problem(path: Path, text: str, error: YAMLError) -> Problem:
    if not isinstance(error, MarkedYAMLError) or not error.problem_mark:
        at = getattr(error, "position", 0)
        message = f"the control character {text[at : at + 1]} is not allowed; delete it"
        if text[at : at + 1] == "\0":
            message += ". If the file is UTF-16, save it as UTF-8"
        return Problem(path, text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at), message)
    mark, context = error.problem_mark, error.context or ""
    opening, lines = error.context_mark or mark, text.split("\n")

    def here(message: str) -> Problem:
        return Problem(path, mark.line + 1, mark.column + 1, message)

    # A non-breaking space joins a key to its value, and YAML stumbles only a line later.
    line_before = text.rfind("\n", 0, max(mark.index - mark.column - 1, 0)) + 1
    if pasted := PASTED_SPACE.search(text, line_before, mark.index + 1):
        line = text.count("\n", 0, pasted.start()) + 1
        return Problem(path, line, len(pasted[0]), "this is a non-breaking space; type a plain one")
    sign, opener = text[mark.index : mark.index + 1], text[opening.index : opening.index + 1]
    if sign == "\t" or "\t" in re.split(r"\S", text[mark.index - mark.column : mark.index])[0]:
        return here(TAB)
    if context.startswith("while scanning") and opener in ("*", "&", "!", "|", ">"):
        message = f"YAML gives a leading `{opener}` a meaning of its own; put this text in quotes"
        return Problem(path, opening.line + 1, opening.column + 1, message)
    if mark.column == 0 and text.startswith("```", mark.index):
        return here("this line is a Markdown fence, copied along with the YAML; delete it")
    if sign in ("@", "`", "%", "*"):
        return here(f"unquoted text cannot start with `{sign}`; put the whole text in quotes")
    if "escape" in (error.problem or ""):
        return here("in double quotes a backslash starts an escape; use single quotes, or a block")
    if sign != ":":
        near = [mark.line, opening.line if "flow" in context else -1]
        if matrix := _unquoted_matrix(path, lines, near + [mark.line - 1] * (sign in ("[", "("))):
            return matrix
    message = error.problem or ""
    if context and error.context_mark:
        message += f", {context} that starts in line {opening.line + 1}"
    if sign == ":":
        message += "; put text that holds this `:` in quotes, or mend the indentation"
    elif "flow" in context:
        message += "; close the bracket, and quote any text in it that holds a comma or a bracket"
    elif "quoted" in context:
        message += "; close the quote"
    elif text[mark.index - mark.column : mark.index].strip(" -"):
        message += "; put all of a text in quotes if it starts with a quote or a bracket"
    else:
        message += "; line this up with the lines that it belongs with"
    return here(message)
