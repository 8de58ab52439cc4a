"""Lets asyncio run without sockets. Only threads and signals need its loop's socket pair."""

import selectors
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any


def _no_socket_pair(loop: Any) -> None:
    loop._ssock = loop._csock = None


def _patch(selector_events: ModuleType) -> None:
    loop = selector_events.BaseSelectorEventLoop
    loop._make_self_pipe = loop._close_self_pipe = _no_socket_pair


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _patch(module)


class _Finder:
    def find_spec(self, name: str, path: Any, _: object = None) -> ModuleSpec | None:
        if name != "asyncio.selector_events" or not (spec := PathFinder.find_spec(name, path)):
            return None
        spec.loader = _Loader(name, str(spec.origin))
        return spec


def patch_asyncio_on_import() -> None:
    """Patches asyncio when a program imports it. In the zygote it would slow every fork."""
    # The policy allows poll, and not epoll.
    vars(selectors)["DefaultSelector"] = selectors.PollSelector
    # A library may have imported it already.
    if loaded := sys.modules.get("asyncio.selector_events"):
        _patch(loaded)
    sys.meta_path.insert(0, _Finder())
