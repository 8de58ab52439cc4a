"""Edits a program's text in place, so that its comments and layout stay."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from itertools import accumulate
from typing import Any

from .scopes import Use, global_uses

# Expanding `import *` imports the module in this process, so only harmless modules are allowed.
SAFE_STAR_IMPORTS = {
    "numpy",
    "numpy.linalg",
    "numpy.random",
    "math",
    "cmath",
    "random",
    "statistics",
}
SAFE_STAR_IMPORTS |= {
    "collections",
    "functools",
    "itertools",
    "operator",
    "heapq",
    "re",
    "string",
    "typing",
}


class Source:
    """A program that parses. The tree's columns count bytes, and so do the spans here."""

    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.tree = ast.parse(self.text)
        self.uses = global_uses(self.tree)
        self._bytes = self.text.encode()
        self._starts = [0, *accumulate(len(line) + 1 for line in self._bytes.split(b"\n"))]

    def _span(self, node: Any) -> tuple[int, int]:
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def _edited(self, edits: Mapping[tuple[int, int], str]) -> str:
        data = bytearray(self._bytes)
        for (start, end), new in sorted(edits.items(), reverse=True):
            data[start:end] = new.encode()
        return data.decode(errors="replace")

    def futures(self) -> list[ast.stmt]:
        return [node for node in self.tree.body if getattr(node, "module", "") == "__future__"]

    def with_plain_imports(self) -> "Source":
        """Removes `__future__` imports, which must lead the file, and expands `import *`."""
        edits = {}
        for future in self.futures():
            start, end = self._span(future)
            edits[start, end] = "pass" if self._bytes[end:].lstrip(b" ").startswith(b";") else ""
        named = {use.name for use in self.uses}
        for node in ast.walk(self.tree):
            match node:
                case ast.ImportFrom(str(name), [ast.alias("*")], 0) if name in SAFE_STAR_IMPORTS:
                    module = import_module(name)
                    public = getattr(module, "__all__", [n for n in dir(module) if n[0] != "_"])
                    used = ", ".join(sorted(named.intersection(public)))
                    edits[self._span(node)] = f"from {name} import {used}" if used else "pass"
        return Source(self._edited(edits)) if edits else self

    def _rename(self, use: Use, new: str) -> dict[tuple[int, int], str]:
        """Changes the tree, and gives the same change as an edit of the text."""
        node, (start, end) = use.node, self._span(use.node)
        if isinstance(node, ast.Name):
            node.id = new
            return {(start, end): new}
        if isinstance(node, ast.alias):
            node.name = node.name if node.asname else use.name
            node.asname = new
            return {(start, end): f"{node.name} as {new}"}
        if isinstance(node, ast.Global):
            node.names = [new if name == use.name else name for name in node.names]
            return {(start, end): ast.unparse(node)}
        setattr(node, "rest" if isinstance(node, ast.MatchMapping) else "name", new)
        word = re.compile(rb"(?<![\w.])%b(?!\w)" % re.escape(use.name.encode()))
        return {found.span(): new} if (found := word.search(self._bytes, start, end)) else {}

    def renamed(self, names: Mapping[str, str]) -> str:
        copy = Source(self.text)
        edits: dict[tuple[int, int], str] = {}
        for use in copy.uses:
            if (new := names.get(use.name, use.name)) != use.name:
                edits |= copy._rename(use, new)
        if not edits:
            return self.text
        with suppress(SyntaxError):
            if ast.dump(ast.parse(text := copy._edited(edits))) == ast.dump(copy.tree):
                return text
        # Positions within some f-strings are wrong. The tree is still right, though it loses the
        # comments.
        return ast.unparse(copy.tree)


def indented(program: str) -> str:
    """Indents a program by one level, except within multi-line strings."""
    within = {
        line
        for node in ast.walk(ast.parse(program))
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for line in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    step = "\t" if "\n\t" in program else "    "
    lines = enumerate(program.split("\n"), 1)
    return "\n".join(line if at in within or not line else step + line for at, line in lines)
