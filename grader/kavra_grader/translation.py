"""Translates the grader's own messages, from the gettext catalogues in `locale/`.

A result is stored, and may be read in another language than its answer was sent in. So these
functions give a Text that holds every translation, and not a string in one language.
"""

from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from .text import Text

SOURCE_LANGUAGE = "en"
LOCALE = Path(__file__).parent / "locale"


def language_code(name: str) -> str:
    """Spells a locale's name as Django and browsers do: `pt_BR` gives `pt-br`."""
    return name.strip().lower().replace("_", "-")


def read_catalogues(folder: Path, domain: str) -> dict[str, GNUTranslations]:
    """The compiled catalogues in a `locale/` folder, by language code."""
    found = {}
    for path in sorted(folder.glob(f"*/LC_MESSAGES/{domain}.mo")):
        with path.open("rb") as file:
            found[language_code(path.parents[1].name)] = GNUTranslations(file)
    return found


@cache
def catalogues() -> dict[str, GNUTranslations]:
    return read_catalogues(LOCALE, "grader")


def _text(english: str, translations: dict[str, str]) -> Text:
    return Text({SOURCE_LANGUAGE: english, **translations})


def gettext(message: str) -> Text:
    """A message in every language. `Text.format` fills in its `{placeholders}`."""
    return _text(message, {code: each.gettext(message) for code, each in catalogues().items()})


@dataclass(frozen=True)
class PluralMessage:
    singular: str
    plural: str
    number: str
    """The name of the value that chooses the form."""

    def format(self, **values: object) -> Text:
        count = int(str(values[self.number]))
        forms = {
            code: each.ngettext(self.singular, self.plural, count)
            for code, each in catalogues().items()
        }
        return _text(self.singular if count == 1 else self.plural, forms).format(**values)


def ngettext(singular: str, plural: str, number: str) -> PluralMessage:
    """A message whose form depends on the value that `format` gets under the name `number`."""
    return PluralMessage(singular, plural, number)


def pgettext(context: str, message: str) -> Text:
    """Like `gettext`, for a message that a translator can understand only with its `context`."""
    found = {code: each.pgettext(context, message) for code, each in catalogues().items()}
    return _text(message, found)


# Translators: A comma if your language writes one and a half as 1,5, and otherwise a point.
DECIMAL_MARK = pgettext("decimal mark", ".")


def has_decimal_comma(language: str) -> bool:
    return DECIMAL_MARK.get(language) == ","
