"""`./run translations [LOCALE ...]` brings every catalogue up to date with the source.

It starts the catalogues of each LOCALE, such as `de` or `pt_BR`, that has none yet.
"""

import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}


@dataclass(frozen=True)
class Package:
    folder: Path
    domain: str

    def catalogue(self, locale: str) -> Path:
        return self.folder / "locale" / locale / "LC_MESSAGES" / f"{self.domain}.po"

    def locales(self) -> set[str]:
        return {path.parents[1].name for path in self.folder.glob("locale/*/LC_MESSAGES/*.po")}

    def _sources(self) -> Iterator[str]:
        for path in sorted(self.folder.rglob("*.py")):
            yield path.read_text(encoding="utf-8")
        for path in sorted(self.folder.rglob("*.html")):
            as_python = templatize(path.read_text(encoding="utf-8"))
            yield "\n".join(map(str.strip, as_python.splitlines()))

    def messages(self) -> Catalog:
        """The messages that the package's code and templates use."""
        found = Catalog()
        for source in self._sources():
            file = io.BytesIO(source.encode())
            for _, id, comments, context in extract("python", file, KEYWORDS, ["Translators"]):
                found.add(id, auto_comments=comments, context=context)
        return found

    def read(self, locale: str) -> Catalog:
        with self.catalogue(locale).open("rb") as file:
            return read_po(file)

    def write(self, locale: str, catalogue: Catalog) -> None:
        """Sorted and without line numbers, so that a change of code makes a small diff."""
        self.catalogue(locale).parent.mkdir(parents=True, exist_ok=True)
        with self.catalogue(locale).open("wb") as file:
            write_po(
                file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True
            )


PACKAGES = [
    Package(ROOT / "grader/kavra_grader", "grader"),
    Package(ROOT / "platform/kavra_platform", "django"),
]


def new_catalogue(locale: str) -> Catalog:
    return Catalog(
        locale=locale,
        project="Kavra",
        version="",
        header_comment="# The messages of Kavra.",
        fuzzy=False,
    )


def update(package: Package, locales: set[str]) -> None:
    messages = package.messages()
    for locale in sorted(locales):
        exists = package.catalogue(locale).exists()
        catalogue = package.read(locale) if exists else new_catalogue(locale)
        catalogue.update(messages, update_creation_date=False)
        package.write(locale, catalogue)
        left = [m for m in catalogue if m.id and (m.fuzzy or not m.string or "" in [*m.string])]
        print(f"{package.catalogue(locale).relative_to(ROOT)}: {len(left)} left to translate")


def main(names: list[str]) -> None:
    for name in names:
        try:
            Locale.parse(name)
        except (ValueError, UnknownLocaleError):
            sys.exit(f"{name} is not a locale's name. Write it like de, pt_BR or zh_Hans.")
    locales = set(names).union(*(package.locales() for package in PACKAGES))
    for package in PACKAGES:
        update(package, locales)


if __name__ == "__main__":
    main(sys.argv[1:])
