"""Finds what a program's text shows it to use of the things under `forbid`.

In doubt, a name counts as the learner's own. The sandbox's guard catches the rest at run time.
"""

import ast
import builtins
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...result import as_code
from ...script.scopes import COMPREHENSIONS, global_uses
from ...text import Text
from ...translation import gettext
from .spec import CodeSpec
from .syntax import parse

LOOPS = "loops"
LOOP_NODES = (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS)
LOOP_USED = gettext(
    "Line {line} has a loop or a comprehension. This exercise must be solved without them."
)
NAME_USED = gettext("Line {line} uses {name}. This exercise must be solved without it.")


@dataclass(frozen=True, order=True)
class Breach:
    line: int
    rule: str

    def message(self) -> Text:
        name = as_code(self.rule.removeprefix("builtins."))
        return (LOOP_USED if self.rule == LOOPS else NAME_USED).format(line=self.line, name=name)


def full_name(rule: str) -> str:
    """Spells a rule out: `sorted` is `builtins.sorted`, and `np.dot` is `numpy.dot`."""
    first, dot, rest = rule.partition(".")
    if first == "np":
        return f"numpy{dot}{rest}"
    return f"builtins.{rule}" if first in vars(builtins) else rule


def _in_numpy(path: str) -> object:
    """Looks a name up without importing anything."""
    first, *rest = path.split(".")
    found = np if first == "numpy" else None
    for name in rest:
        found = getattr(found, "__dict__", {}).get(name)
    return found


def _breaks(path: str, rule: str) -> bool:
    if rule.startswith("."):
        return path.endswith(rule) and path != f"builtins{rule}"
    # numpy has two names for some functions, such as `abs` and `absolute`.
    target = _in_numpy(rule)
    return f"{path}.".startswith(f"{rule}.") or (callable(target) and _in_numpy(path) is target)


def _imported(node: ast.AST) -> Iterator[tuple[ast.alias, str, str]]:
    """Yields each alias of an import, with what it imports and what its variable then means."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias, alias.name, alias.name if alias.asname else alias.name.partition(".")[0]
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            path = f"{node.module}.{alias.name}".removesuffix(".*")
            yield alias, path, path


def _own_attributes(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from (use.name for use in global_uses(ast.Module(node.body, [])) if use.binds)


class _Meanings:
    """Knows which names and attributes in a program stand for something that it did not define."""

    def __init__(self, tree: ast.Module, given: Iterable[str]) -> None:
        self._paths: dict[ast.AST, str] = {}
        uses, nodes = global_uses(tree), list(ast.walk(tree))
        bound = {*given, *(use.name for use in uses if use.binds)}
        imports = [entry for node in nodes for entry in _imported(node)]
        stars = [path for alias, path, _ in imports if alias.name == "*"]
        for use in uses:
            if isinstance(use.node, ast.Name) and use.name not in bound:
                self._paths[use.node] = self._free_name(use.name, stars)

        values: dict[str, list[str | ast.expr | None]] = {}
        for alias, _, meaning in imports:
            values.setdefault(alias.asname or alias.name.partition(".")[0], []).append(meaning)
        assigned = {t: n.value for n in nodes if isinstance(n, ast.Assign) for t in n.targets}
        for node in nodes:
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                values.setdefault(node.id, []).append(assigned.get(node))
            elif isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef):
                name = node.arg if isinstance(node, ast.arg) else node.name
                values.setdefault(name, []).append(None)
        # Each round follows one more step of aliases, as in `la = np.linalg`.
        aliases: dict[str, str] = {}
        for _ in range(4):
            for name, ways in values.items():
                paths = {way if isinstance(way, str) else self.of(way) for way in ways}
                if len(paths) == 1 and (path := paths.pop()):
                    aliases[name] = path
            for node in reversed(nodes):
                if isinstance(node, ast.Name) and node.id in aliases:
                    self._paths[node] = aliases[node.id]
                elif isinstance(node, ast.Attribute) and (owner := self.of(node.value)):
                    self._paths[node] = f"{owner}.{node.attr}" if len(owner) < 200 else ""

    @staticmethod
    def _free_name(name: str, stars: Sequence[str]) -> str:
        known = next((m for m in reversed(stars) if _in_numpy(f"{m}.{name}") is not None), None)
        if known or name == "__builtins__":
            return f"{known}.{name}" if known else "builtins"
        if name in vars(builtins):
            return f"builtins.{name}"
        others = [module for module in stars if _in_numpy(module) is None]
        return f"{others[0]}.{name}" if len(others) == 1 else ""

    def of(self, node: ast.AST | None) -> str:
        """Returns the full dotted name, or "" if that is not known."""
        return self._paths.get(node, "") if node else ""


def _uses(tree: ast.Module, spec: CodeSpec) -> Iterator[tuple[ast.AST, str]]:
    """Yields each node that breaks a rule, with that rule."""
    rules, meanings = list(map(full_name, spec.forbid)), _Meanings(tree, [*spec.uses, *spec.data])
    names = [rule for rule in rules if rule != LOOPS]
    own: set[str] = set()
    if any(rule.startswith(".") for rule in rules):
        others = [*(part.program for part in spec.library), *(test.run for test in spec.tests)]
        trees = [tree, *filter(None, map(parse, others))]
        own.update(_own_attributes(node for each in trees for node in ast.walk(each)))
    for node in ast.walk(tree):
        paths: list[tuple[ast.AST, str]] = [(alias, path) for alias, path, _ in _imported(node)]
        if path := meanings.of(node):
            paths.append((node, path))
        elif isinstance(node, ast.Attribute) and node.attr not in own:
            paths.append((node, f".{node.attr}"))
        elif isinstance(node, LOOP_NODES) and LOOPS in rules:
            yield node, LOOPS
        yield from ((at, rule) for at, path in paths for rule in names if _breaks(path, rule))


def first_breach(spec: CodeSpec, program: str) -> Breach | None:
    if not spec.forbid or not (tree := parse(program)):
        return None
    try:
        uses = list(_uses(tree, spec))
    except RecursionError:
        return None
    breaches = (
        # In a chain of calls over several lines, an attribute stands at its node's end.
        Breach(getattr(node, "end_lineno" if isinstance(node, ast.Attribute) else "lineno"), rule)
        for node, rule in uses
    )
    return min(breaches, default=None)


@lru_cache(maxsize=256)
def _passed_as_values(source: str) -> frozenset[str]:
    """Returns the outside functions that a test names without calling them."""
    if not (tree := parse(f"import numpy as np\n{source}")):
        return frozenset()
    meanings, nodes = _Meanings(tree, ()), list(ast.walk(tree))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    called |= {node.value for node in nodes if isinstance(node, ast.Attribute)}
    return frozenset(filter(None, (meanings.of(node) for node in nodes if node not in called)))


def guarded_rules(spec: CodeSpec) -> tuple[str, ...]:
    """Returns the rules for the sandbox's guard. A function that a test passes in may be called."""
    if not spec.forbid:
        return ()
    passed = [path for test in spec.tests for path in _passed_as_values(test.source)]
    rules = map(full_name, spec.forbid)
    return tuple(rule for rule in rules if not any(_breaks(path, rule) for path in passed))
