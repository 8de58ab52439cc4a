"""The base class of queue tasks, and the registry of their kinds.

An app adds a kind by decorating a subclass with `@register` in its `queue_tasks.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import ClassVar, TypeVar

from django.utils.functional import Promise
from django.utils.module_loading import autodiscover_modules

from kavra_grader.context import GradingContext


class QueueTask(ABC):
    """Work on one database row, whose primary key is `subject`.

    `run` may be called more than once for a ticket, but `store` takes effect only once.
    """

    kind: ClassVar[str]
    """The name that tickets store, of at most 16 characters."""

    label: ClassVar[Promise | str]
    """The name shown on the page "Workers and queue"."""

    short_timeout = False
    """Whether the first try gets a short timeout, after which quicker work goes ahead of it."""

    optional = False
    """Whether the task gives up its slot to any live work, and starts again afterwards."""

    def __init__(self, subject: int) -> None:
        self.subject = subject

    @abstractmethod
    def run(self, context: GradingContext) -> None:
        """Does the work and keeps the outcome on `self`. It must be safe to repeat."""

    @abstractmethod
    def store(self) -> str:
        """Saves the outcome, or a failure if `run` did not finish. Returns a word for the log."""


T = TypeVar("T", bound=type[QueueTask])
_classes: dict[str, type[QueueTask]] = {}


def register(task_class: T) -> T:
    if _classes.setdefault(task_class.kind, task_class) is not task_class:
        raise ValueError(f"Two queue tasks have the kind {task_class.kind!r}.")
    return task_class


@cache
def task_classes() -> Mapping[str, type[QueueTask]]:
    """Returns the task classes by kind. The first call imports every app's `queue_tasks.py`."""
    autodiscover_modules("queue_tasks")
    return _classes


def task_for(kind: str, subject: int) -> QueueTask:
    return task_classes()[kind](subject)
