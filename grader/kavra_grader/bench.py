"""What grading a program needs besides the answer."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from kavra_sandbox import Sandbox

T = TypeVar("T")
REMEMBERED = 64


class Store(Protocol):
    """Keeps what was worked out for a question, so that it is worked out only once."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, data: str) -> None: ...


class Bench:
    """One sandbox, and the questions that were lately graded on it."""

    def __init__(self, sandbox: Sandbox, store: Store | None = None) -> None:
        self.sandbox = sandbox
        self.store = store
        self._recent: OrderedDict[str, Any] = OrderedDict()

    def remember(self, key: str, make: Callable[[], T]) -> T:
        value: T = self._recent.pop(key) if key in self._recent else make()
        self._recent[key] = value
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        return value
