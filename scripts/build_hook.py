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
    "sandbox/torch.Dockerfile": "kavra_sandbox/image/torch.Dockerfile",
    "sandbox/requirements-torch.txt": "kavra_sandbox/image/requirements-torch.txt",
}
CATALOGUES = "*/kavra_*/locale/*/LC_MESSAGES/*"


def compile_catalogues(root: Path) -> None:
    # A language is offered if it has a compiled catalogue, so one without a source must go.
    for compiled in root.glob(f"{CATALOGUES}.mo"):
        if not compiled.with_suffix(".po").exists():
            compiled.unlink()
    for source in root.glob(f"{CATALOGUES}.po"):
        with source.open("rb") as po:
            catalogue = read_po(po, abort_invalid=True)
        # Babel would compile an untranslated plural as English, which hides Django's translation.
        for message in [m for m in catalogue if m.pluralizable and not any(m.string or ())]:
            catalogue.delete(message.id[0], message.context)
        with source.with_suffix(".mo").open("wb") as mo:
            write_mo(mo, catalogue)


class BuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues(Path(self.root))
        # An editable install reads these from the checkout, where a copy would go stale.
        if version != "editable":
            build_data["force_include"].update(BUNDLED)
