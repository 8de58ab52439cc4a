import io
from pathlib import Path

from babel.messages.extract import extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

import kavra_platform

PACKAGE = Path(kavra_platform.__file__).parent


def test_the_turkish_catalogue_has_just_the_messages_in_use():
    sources = [path.read_text() for path in PACKAGE.rglob("*.py")]
    for path in PACKAGE.rglob("*.html"):
        sources.append("\n".join(map(str.strip, templatize(path.read_text()).splitlines())))
    used = {found[1] for text in sources for found in extract("python", io.BytesIO(text.encode()))}
    with (PACKAGE / "locale/tr/LC_MESSAGES/django.po").open("rb") as file:
        translated = {m.id for m in read_po(file) if m.id and any(m.string) and not m.fuzzy}
    assert translated == used
