"""Works out which names a line of Python reads and changes, without running it."""

import ast
import textwrap
import warnings
from dataclasses import dataclass
from itertools import product

MODULES = frozenset({"np", "numpy", "math", "torch", "scipy", "pd", "F", "nn"})
# Methods of arrays, strings and dicts that leave their object as it was.
_READING_METHODS = """
    all any argmax argmin argsort astype clip copy count cumprod cumsum diagonal dot flatten get
    index item items join keys lower max mean min nonzero prod ravel repeat replace reshape round
    split squeeze std strip sum swapaxes tolist trace transpose upper values var
"""
READING_METHODS = frozenset(_READING_METHODS.split())
# Functions that change their first argument.
CHANGING_FUNCTIONS = frozenset({"next", "shuffle", "heappop", "heappush", "heapify"})
# What these give or do depends on when they are called.
ORDERED_FUNCTIONS = frozenset({"input", "print", "open", "time", "perf_counter", "timer", "now"})
RANDOM_STATE, OUTSIDE_WORLD = "<random>", "<outside>"


@dataclass(frozen=True)
class Effects:
    """The names that a line uses and changes. An attribute is written as `self.w`."""

    uses: frozenset[str]
    changes: frozenset[str]
    is_plain: bool
    """Whether the line only assigns to names, so that these names are all that it depends on."""

    def conflicts_with(self, other: "Effects") -> bool:
        pairs = (*product(self.changes, other.uses), *product(other.changes, self.uses))
        return any(f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.") for a, b in pairs)


def _names(node: ast.AST) -> set[str]:
    """The longest dotted names in an expression: `self.w` and `x` in `self.w @ x`."""
    owner = node
    while isinstance(owner, ast.Attribute):
        owner = owner.value
    if isinstance(owner, ast.Name):
        return {ast.unparse(node)}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    return {name for child in ast.iter_child_nodes(node) for name in _names(child)}


def _changed_by(call: ast.Call) -> set[str]:
    path = ast.unparse(call.func).split(".")
    changed = {name for each in call.keywords if each.arg == "out" for name in _names(each.value)}
    if any(part.startswith("rand") or part.endswith("seed") for part in path):
        changed.add(RANDOM_STATE)
    if path[-1] in ORDERED_FUNCTIONS:
        changed.add(OUTSIDE_WORLD)
    if path[-1] in CHANGING_FUNCTIONS and call.args:
        changed |= _names(call.args[0])
    if isinstance(call.func, ast.Attribute) and path[-1] not in READING_METHODS:
        # After `np.exp(x).sort()` the receiver is a new object, and no name has changed.
        receiver = call.func.value
        while isinstance(receiver, ast.Subscript):
            receiver = receiver.value
        changed |= set() if isinstance(receiver, ast.Call) else _names(receiver)
    return {name for name in changed if name.partition(".")[0] not in MODULES}


def _is_plain_target(target: ast.expr) -> bool:
    if isinstance(target, ast.Tuple | ast.List):
        return all(map(_is_plain_target, target.elts))
    return isinstance(target, ast.Name | ast.Attribute | ast.Starred)


def _effects(statement: ast.stmt) -> Effects:
    uses, changes = _names(statement), set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Call):
            changes |= _changed_by(node)
        elif isinstance(node, ast.NamedExpr):
            changes |= _names(node.target)
    is_plain = False
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign) and statement.value:
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        changes |= {name for target in targets for name in _names(target)}
        # `x += 1` and `x[0] = 1` also change every other name for the same array.
        is_plain = not isinstance(statement, ast.AugAssign) and all(map(_is_plain_target, targets))
    elif OUTSIDE_WORLD not in changes:
        # It stands there for an effect, which may be on anything that it names.
        imports = isinstance(statement, ast.Import | ast.ImportFrom)
        changes |= {name for name in uses if imports or name.partition(".")[0] not in MODULES}
    is_plain = is_plain and OUTSIDE_WORLD not in changes
    return Effects(frozenset(uses | changes), frozenset(changes), is_plain)


def effects_of(line: str) -> Effects | None:
    """Returns None for a line that is not a whole Python statement, such as a sentence."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(textwrap.dedent(line)).body
        each = list(map(_effects, statements))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if not each:
        return None
    return Effects(
        frozenset().union(*(effects.uses for effects in each)),
        frozenset().union(*(effects.changes for effects in each)),
        all(effects.is_plain for effects in each),
    )
