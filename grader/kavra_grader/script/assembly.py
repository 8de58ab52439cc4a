"""Builds the script: helpers, data, each earlier exercise, and then the answer."""

import ast
from collections.abc import Iterator, Sequence

from ..library import Part
from ..program import ProgramSpec
from .helpers import HELPERS, SETTINGS
from .renaming import BUILTINS, GlobalNames, Program, Symbol
from .source import Source, indented

KAVRA, DATA = "<kavra>", "<data>"
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
EXITS = {"exit", "quit", "SystemExit"}
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef)


def _statements(source: Source) -> Iterator[ast.stmt]:
    """Yields the top-level statements that run when the program is loaded as a module."""
    for node in source.tree.body:
        is_guard = isinstance(node, ast.If) and ast.unparse(node.test) in MAIN_GUARDS
        yield from getattr(node, "orelse", ()) if is_guard else [node]


def _calls_at_import(source: Source) -> bool:
    acting = (node for node in _statements(source) if not isinstance(node, DEFINITIONS))
    return any(isinstance(inner, ast.Call) for node in acting for inner in ast.walk(node))


def _may_exit(source: Source) -> bool:
    nodes = (inner for node in _statements(source) for inner in ast.walk(node))
    return any(getattr(n, key, "") in EXITS for n in nodes for key in ("id", "attr", "name"))


def _heading(title: str) -> str:
    return f"# ---- {title} ".ljust(79, "-")


class _Script:
    def __init__(self, parts: Sequence[Part]) -> None:
        self._futures: set[str] = set()
        self._exports: dict[str, Symbol] = {}
        self._data: dict[str, Symbol] = {}
        *earlier, answer = parts
        self._earlier = [(part, self._program(part, is_module=True)) for part in earlier]
        self._answer = self._program(answer, is_module=False)
        self._names = GlobalNames([self._answer, *(unit for _, unit in self._earlier)])
        # The answer keeps all of its names, and then the provided functions keep theirs where they
        # can.
        claims = [*self._answer.symbols.values(), (BUILTINS, "__name__"), *self._exports.values()]
        for meaning in claims:
            self._names.of(meaning)

    def _program(self, part: Part, *, is_module: bool) -> Program:
        source = Source(part.program)
        self._futures.update(map(ast.unparse, source.futures()))
        source = source.with_plain_imports()
        given = {name: self._exports[name] for name in part.uses if name in self._exports}
        for name, text in part.data:
            self._data.setdefault(text, (f"{DATA}{len(self._data) or ''}", f"{name}_json"))
        values = dict(part.data)
        if is_module:
            given.setdefault("print", (KAVRA, "silent_print"))
            if any(use.name == "__name__" for use in source.uses):
                values["__name__"] = ""
        unit = Program(part.question, source, given, values)
        if is_module:
            self._exports |= {n: unit.symbols.get(n, (unit.id, n)) for n in part.provides}
        return unit

    def _initial_assignments(self, unit: Program) -> Iterator[str]:
        name_of = self._names.of
        for name, meaning in unit.symbols.items():
            start, new = unit.initial_symbol(name), name_of(meaning)
            if name == "__name__" and name in unit.values:
                yield f'{new} = "library.{unit.id}"'
            elif name in unit.values:
                text = name_of(self._data[unit.values[name]])
                yield f"{new} = {name_of((KAVRA, 'load_data'))}({text})"
            elif start and start != meaning and (start[0] != BUILTINS or new != name):
                yield f"{new} = {name_of(start)}"

    def _body(self, unit: Program) -> str:
        names = {name: self._names.of(meaning) for name, meaning in unit.symbols.items()}
        return unit.source.renamed(names).strip("\n")

    def _module(self, part: Part, unit: Program) -> str:
        body = self._body(unit)
        if _may_exit(unit.source):
            stop = self._names.of((BUILTINS, "SystemExit"))
            body = f"try:\n{indented(body)}\nexcept {stop}:\n    pass"
        if _calls_at_import(unit.source):
            silence_output, quiet = (
                self._names.of((KAVRA, name)) for name in ("silence_output", "quiet")
            )
            body = f"{quiet} = {silence_output}()\n\n{body}\n\n{quiet}.close()"
        title = _heading(f"{part.lesson} / {part.question}: {', '.join(part.provides)}")
        return "\n".join([title, *self._initial_assignments(unit), "", body])

    def text(self, files: Sequence[str], libraries: Sequence[str]) -> str:
        spelling, answer = self._names, self._answer
        sections = [self._module(part, unit) for part, unit in self._earlier]
        lines = [_heading(answer.id), *self._initial_assignments(answer), "", self._body(answer)]
        sections.append("\n".join(lines))
        data = [f"{spelling.of(meaning)} = {text!r}" for text, meaning in self._data.items()]
        needed = [text for name, text in HELPERS.items() if (KAVRA, name) in spelling]
        helpers = self._body(Program(KAVRA, Source("\n\n".join([SETTINGS, *needed]))))
        renamed = spelling.renamed_builtins().items()
        needs = ", ".join(["numpy", *libraries]).replace("sklearn", "scikit-learn")
        top = [f"# {answer.id}, with the earlier exercises that it uses. It needs only {needs}."]
        top += [f"# Run it in a folder that has the question's file {name}" for name in files]
        top += sorted(self._futures)
        top += [f"from builtins import {name} as {new}" for name, new in renamed]
        sections[:0] = ["\n".join([*top, helpers]), "\n".join(data)]
        return "\n\n\n".join(filter(None, sections)) + "\n"


def assemble(
    parts: Sequence[Part], files: Sequence[str] = (), libraries: Sequence[str] = ()
) -> str:
    """Joins programs into one script. The last part is the answer."""
    return _Script(parts).text(files, libraries)


def as_script(question: ProgramSpec, program: str) -> str:
    """Returns one file that prints what the answer `program` prints. Every program must parse."""
    answer = Part(question.id, "", (), question.functions_used(), program, question.data_given())
    files = [file.name for file in question.public_files()]
    return assemble([*question.parts_in_use(), answer], files, question.libraries_offered())
