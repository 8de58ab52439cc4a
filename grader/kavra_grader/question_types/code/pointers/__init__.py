"""Finds the faulty line of a wrong program. See docs/contributors/pointers.md."""

from .search import find_pointer

__all__ = ["find_pointer"]
