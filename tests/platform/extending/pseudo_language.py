"""Fills in catalogues with English in Cyrillic letters, so that untranslated text stands out."""

import re
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

# Russian has three plural forms and a decimal comma, and Django has its dates and form errors.
LOCALE = "ru"
NAME = "Псевдо"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
LETTERS = str.maketrans(ascii_letters, CYRILLIC + CYRILLIC.upper())
NOT_WORDS = re.compile(r"({\w+}|%\(\w+\)\w|<[^>]*>|&\w+;|`[^`]*`)")
BY_CONTEXT = {"decimal mark": ",", "the name of this catalogue's language": NAME}


def disguised(english):
    parts = NOT_WORDS.split(english)
    return "".join(part if at % 2 else part.translate(LETTERS) for at, part in enumerate(parts))


def fill_in(path):
    """Each plural form ends with its own number, in brackets."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    for message in catalogue:
        if message.pluralizable:
            forms = range(catalogue.num_plurals)
            message.string = tuple(f"{disguised(message.id[1])}[{form}]" for form in forms)
        elif message.id:
            message.string = BY_CONTEXT.get(message.context) or disguised(message.id)
    with path.open("wb") as file:
        write_po(file, catalogue)
