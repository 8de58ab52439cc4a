"""Finds texts that lack a language which their file uses elsewhere."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

from ..files.passages import Passage
from ..markup import tokens_in
from ..question import Finding
from ..text import MAX_LANGUAGES

NAME = "missing-translation"
WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\u052f]")
CODE_SIGNS = re.compile(r"\w\.\w|\w[(\[]|[=@_<>]| [-+*/] ")
CONSTANTS = {"True", "False", "None", "nan", "NaN", "inf", "-inf"}
MAX_CODE_LENGTH = 300


def _is_python(line: str) -> bool:
    if len(line) > MAX_CODE_LENGTH:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(f"{line} pass" if line.endswith(":") else line).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return line in ("else:", "try:")
    # "Rows", "Yes, always" and "Note: this" are valid Python too.
    if all(isinstance(statement, ast.Expr | ast.AnnAssign) for statement in body):
        return bool(body and CODE_SIGNS.search(line))
    return True


def _has_words(markdown: str) -> bool:
    if not WORD.search(markdown) or markdown.strip() in CONSTANTS or _is_python(markdown.strip()):
        return False
    prose = (token for token, _ in tokens_in(markdown) if token.type in ("text", "image"))
    return any(WORD.search(token.content) for token in prose)


def _missing_languages(passage: Passage, languages: Sequence[str]) -> list[str]:
    given = {code.lower() for code, text in passage.text.root.items() if text.strip()}
    return [code for code in languages if given.isdisjoint((code, code.partition("-")[0]))]


def missing_translations(passages: Sequence[Passage]) -> Iterator[Finding]:
    used = dict.fromkeys(code.lower() for passage in passages for code in passage.text.root)
    languages = list(used)[:MAX_LANGUAGES]
    for passage in passages if len(languages) > 1 else ():
        if not (lacking := _missing_languages(passage, languages)):
            continue
        strings = passage.text.root.values()
        is_program = passage.place[-1] == "starter"
        if len(strings) > 1 if is_program else any(map(_has_words, strings)):
            form = ", ".join(f"{code}: …" for code in languages)
            message = (
                f"this text has no translation into {', '.join(lacking)}; "
                f"write it as {{{form}}}, or in backticks if it is code"
            )
            yield Finding(passage.place, message, "warning", NAME)
