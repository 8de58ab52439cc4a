"""Stops a program when it reaches something forbidden in a way that its text does not show.

Each function that the program calls or passes on goes through a guard first. Only the program's own
code is rewritten, so numpy, the library and the tests can use what they like. This keeps an
exercise's rule. It is no part of the sandbox's confinement.
"""

import ast
import builtins
import sys
from collections.abc import Callable
from operator import attrgetter, methodcaller
from types import CodeType, ModuleType
from typing import Any

# A constant that stands for the guard in the bytecode. The program could overwrite a variable.
PLACEHOLDER = "\0the guard\0"
# These methods of pandas run a method that a string names.
TAKE_FUNCTION_NAMES = ("agg", "aggregate", "apply", "transform", "pivot_table")


class ForbiddenUse(BaseException):
    """The program used something that the exercise forbids. The message is the rule."""

    # So that a traceback shows the bare name.
    __module__ = "builtins"


def _guarded(node: ast.expr, method: str = "check") -> ast.expr:
    check = ast.Attribute(ast.Constant(PLACEHOLDER), method, ast.Load())
    call = ast.Call(check, [node], [])
    for made in (call, check, check.value):
        ast.copy_location(made, node)
    return call


def _guarded_if_looked_up(node: ast.expr) -> ast.expr:
    return _guarded(node) if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) else node


def add_guards(tree: ast.AST) -> None:
    """Rewrites the tree, so that each loop, callee, argument and call's result meets the guard."""
    # Inner nodes come first, and no recursion limits the length of an expression.
    for node in reversed(list(ast.walk(tree))):
        for field, value in ast.iter_fields(node):
            if isinstance(value, ast.Call):
                setattr(node, field, _guarded(value))
            elif isinstance(value, list):
                value[:] = [_guarded(v) if isinstance(v, ast.Call) else v for v in value]
        if isinstance(node, ast.Call):
            node.func = node.func if isinstance(node.func, ast.Call) else _guarded(node.func)
            node.args = list(map(_guarded_if_looked_up, node.args))
        elif isinstance(node, ast.keyword):
            node.value = _guarded_if_looked_up(node.value)
        elif isinstance(node, ast.For | ast.AsyncFor | ast.comprehension):
            node.iter = _guarded(node.iter, "loop")
        elif isinstance(node, ast.While):
            node.test = _guarded(node.test, "loop")


def _is_own(module: object) -> bool:
    return isinstance(module, str) and (module == "__main__" or module.startswith("library."))


def _find(dotted: str) -> object:
    """Looks a name up among the modules that are loaded. The program cannot hold any other."""
    first, *rest = dotted.split(".")
    found = sys.modules.get(first)
    for name in rest:
        spaces = [getattr(each, "__dict__", {}) for each in _with_bases(found)]
        found = next((space[name] for space in spaces if name in space), None)
    return found


def _with_bases(owner: object) -> tuple[object, ...]:
    return owner.__mro__ if isinstance(owner, type) else (owner,)


def _texts(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | set):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def _named_functions(method: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> list[str]:
    """Returns the names of the methods that a call such as `frame.agg("mean")` has pandas run."""
    if method == "pivot_table":
        return _texts([arguments[3:4], options.get("aggfunc")])
    if arguments or "func" in options:
        return _texts([arguments[:1], options.get("func")])
    # A named aggregation is a function, or a column and a function.
    return _texts(
        [
            way[-1:] if isinstance(way, tuple) else getattr(way, "aggfunc", way)
            for way in options.values()
        ]
    )


class Guard:
    """Holds the rules: `loops`, a method such as `.sort`, a module, or a full dotted name."""

    def __init__(self, rules: list[str]) -> None:
        self._loops = "loops" in rules
        self._methods = {rule[1:]: rule for rule in rules if rule.startswith(".")}
        self._names = [rule for rule in rules if rule != "loops" and not rule.startswith(".")]
        self._allowed: dict[int, object] = {}
        self._stand_ins: dict[int, Callable[..., Any]] = {
            id(eval): self._running(eval, "eval"),
            id(exec): self._running(exec, "exec"),
            id(compile): self._compile,
            id(getattr): self._getattr,
        }

    def bind(self, code: CodeType) -> CodeType:
        """Puts this guard into bytecode that was compiled after `add_guards`."""

        def bound(constant: object) -> object:
            if isinstance(constant, CodeType):
                return self.bind(constant)
            return self if isinstance(constant, str) and constant == PLACEHOLDER else constant

        return code.replace(co_consts=tuple(map(bound, code.co_consts)))

    def check(self, value: Any) -> Any:
        """Returns the value, or raises ForbiddenUse."""
        if (not callable(value) and type(value) is not ModuleType) or id(value) in self._allowed:
            return value
        if rule := self._broken_by(value):
            raise ForbiddenUse(rule)
        if id(value) in self._stand_ins:
            return self._stand_ins[id(value)]
        # A bound method is new each time, and would keep its object alive.
        owner = None if _is_own(type(value).__module__) else getattr(value, "__self__", None)
        is_pandas = str(type(owner).__module__).partition(".")[0] == "pandas"
        if is_pandas and getattr(value, "__name__", "") in TAKE_FUNCTION_NAMES:
            return self._checking_names(value)
        if len(self._allowed) < 200 and (owner is None or type(owner) is ModuleType):
            self._allowed[id(value)] = value
        return value

    def loop(self, value: Any) -> Any:
        if self._loops:
            raise ForbiddenUse("loops")
        return value

    def _broken_by(self, value: Any) -> str | None:
        if _is_own(type(value).__module__):
            return None
        if isinstance(value, methodcaller | attrgetter):
            words = repr(value).replace("'", ".").split(".")
            rules = (*self._methods.values(), *self._names)
            return next((r for r in rules if r.rpartition(".")[2] in words[2:]), None)
        name, owner = str(getattr(value, "__name__", "")), getattr(value, "__self__", None)
        is_module = type(value) is ModuleType
        module = name if is_module else getattr(value, "__module__", None)
        if _is_own(module):
            return None
        if name in self._methods and owner is not builtins and not is_module:
            return self._methods[name]
        # A method of an object that a test passes in, such as a generator, is not its module's.
        if owner is not None and type(owner) is not ModuleType:
            module = next((r for r in self._names if _find(f"{r}.{name}") is value), None)
        for rule in self._names:
            # A module that is written in C has a twin whose name starts with an underscore.
            if f"{str(module).lstrip('_')}.".startswith(f"{rule}."):
                return rule
            if (target := _find(rule)) is not None and (
                value is target
                or (callable(target) and value is getattr(target, "__wrapped__", None))
                or (owner is not None and getattr(type(owner), name, None) is target)
            ):
                return rule
        return None

    def _checking_names(self, method: Any) -> Callable[..., Any]:
        def guarded(*arguments: Any, **options: Any) -> Any:
            for name in _named_functions(method.__name__, arguments, options):
                self.check(getattr(type(method.__self__), name, None))
            return method(*arguments, **options)

        return guarded

    def _compile(self, source: Any, filename: Any, mode: str, *more: Any, **options: Any) -> Any:
        made = compile(source, filename, mode, *more, **options)
        if not isinstance(made, CodeType):
            return made
        tree = ast.parse(source, filename, mode)
        add_guards(tree)
        return self.bind(compile(tree, filename, mode, *more, **options))  # type: ignore[call-overload]

    def _running(self, run: Callable[..., Any], mode: str) -> Callable[..., Any]:
        def guarded(source: Any, globals: Any = None, locals: Any = None) -> Any:
            if globals is None:
                frame = sys._getframe(1)
                globals, locals = frame.f_globals, frame.f_locals if locals is None else locals
            if not isinstance(source, CodeType):
                text = source.lstrip() if mode == "eval" else source
                source = self._compile(text, "<string>", mode)
            return run(source, globals, locals)

        return guarded

    def _getattr(self, owner: Any, name: str, *default: Any) -> Any:
        """Also catches an attribute that is not a function, such as `.T`."""
        value = getattr(owner, name, *default)
        if name in self._methods and not _is_own(type(owner).__module__):
            raise ForbiddenUse(self._methods[name])
        return value
