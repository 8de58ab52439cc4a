"""The script for `python -c`. It reads the runner's modules from stdin, and starts them."""

import json
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "kavra_runner"


def read_exactly(size: int) -> bytes:
    # Unbuffered: the zygote inherits this heap, so not one byte of a job may be read here.
    data = b""
    while len(data) < size:
        data += os.read(0, size - len(data)) or sys.exit()
    return data


class Importer:
    """Imports the runner's modules from source text in memory."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = {f"{PACKAGE}.{name}": text for name, text in sources.items()} | {PACKAGE: ""}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        found = name in self.sources
        return ModuleSpec(name, loader, is_package=name == PACKAGE) if found else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))


if __name__ == "__main__":
    startup = json.loads(read_exactly(int.from_bytes(read_exactly(5)[1:])))
    sys.meta_path.append(Importer(startup["sources"]))
    import_module(f"{PACKAGE}.launch").main(startup["settings"])
