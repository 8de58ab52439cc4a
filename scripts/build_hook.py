"""Compiles the translations, and puts the lessons and the sandbox's recipe into the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = {
    "lessons": "kavra_platform/lessons",
    "sandbox/Dockerfile": "kavra_sandbox/image/Dockerfile",
    "sandbox/requirements.txt": "kavra_sandbox/image/requirements.txt",
}


class BuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "platform").rglob("*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po))
        # An editable install reads these from the checkout, where a copy would go stale.
        if version != "editable":
            build_data["force_include"].update(BUNDLED)
