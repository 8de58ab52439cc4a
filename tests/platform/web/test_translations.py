import io
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

import kavra_platform

PACKAGE = Path(kavra_platform.__file__).parent
OWNERS = sorted(folder.parent for folder in PACKAGE.rglob("locale"))
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_noop": None, "gettext_lazy": None}


def catalogue(owner):
    with (owner / "locale/tr/LC_MESSAGES/django.po").open("rb") as file:
        return {m.id: m.string for m in read_po(file) if m.id and any(m.string) and not m.fuzzy}


@pytest.mark.parametrize("owner", OWNERS, ids=lambda owner: owner.name)
def test_a_turkish_catalogue_has_just_the_messages_in_use(owner):
    """An app with a `locale` folder keeps its own messages; the rest are the package's."""

    def own(pattern):
        paths = owner.rglob(pattern)
        return [p for p in paths if next(at for at in p.parents if at in OWNERS) == owner]

    sources = [path.read_text() for path in own("*.py")]
    for path in own("*.html"):
        sources.append("\n".join(map(str.strip, templatize(path.read_text()).splitlines())))
    files = (io.BytesIO(text.encode()) for text in sources)
    used = {found[1] for file in files for found in extract("python", file, KEYWORDS)}
    assert set(catalogue(owner)) == used


def test_catalogues_that_share_a_message_agree_on_it():
    """Django merges them, so one of two translations would be shown in both places."""
    seen = {}
    entries = [entry for owner in OWNERS for entry in catalogue(owner).items()]
    assert [(id, text) for id, text in entries if seen.setdefault(id, text) != text] == []
