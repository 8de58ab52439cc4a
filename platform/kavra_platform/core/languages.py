"""The languages of the interface: English, and each one that has a catalogue in `locale/`."""

from functools import cache
from pathlib import Path

from kavra_grader.translation import SOURCE_LANGUAGE, read_catalogues

LOCALE = Path(__file__).parents[1] / "locale"


@cache
def languages() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    names = {SOURCE_LANGUAGE: "English"}
    for code, catalogue in read_catalogues(LOCALE, "django").items():
        # Translators: The name of your own language, such as Deutsch, for the language switch.
        name = catalogue.pgettext("the name of this catalogue's language", "English")
        names[code] = code if name in names.values() else name
    return names
