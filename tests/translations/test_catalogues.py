"""The catalogues agree with the source. `./run translations` brings them up to date."""

import re
from dataclasses import replace
from pathlib import Path

import allauth
import django
import pytest
from babel.messages.extract import extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

from kavra_platform.locale import overrides
from scripts.build_hook import compile_catalogues
from scripts.translations import KEYWORDS, PACKAGES, new_catalogue

each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.domain)
PLACEHOLDER = re.compile(r"{\w+}|%\(\w+\)")


def forms(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@each_package
def test_the_turkish_catalogue_has_just_the_messages_in_use(package):
    assert keys(package.read("tr")) == keys(package.messages())


@each_package
def test_no_turkish_message_is_untranslated_or_fuzzy(package):
    messages = [message for message in package.read("tr") if message.id]
    assert [m.id for m in messages if m.fuzzy or not all(forms(m.string))] == []


@each_package
def test_a_translation_has_only_placeholders_that_its_message_gives(package):
    for locale in package.locales():
        for message in package.read(locale):
            if message.id and not message.fuzzy:
                given = set(PLACEHOLDER.findall(forms(message.id)[-1]))
                for form in filter(None, forms(message.string)):
                    used = set(PLACEHOLDER.findall(form))
                    # A plural form may say its number in words.
                    assert used <= given if message.pluralizable else used == given, form


def test_each_overridden_message_is_still_one_of_djangos_or_allauths():
    theirs = set()
    for package, folder in (django, "conf"), (django, "contrib/auth"), (allauth, ""):
        path = Path(package.__file__).parent / folder / "locale/tr/LC_MESSAGES/django.po"
        with path.open("rb") as file:
            theirs |= {forms(message.id)[0] for message in read_po(file)}
    with Path(overrides.__file__).open("rb") as file:
        ours = {forms(id)[0] for _, id, _, _ in extract("python", file, KEYWORDS)}
    assert ours
    assert ours - theirs == set()


def test_a_catalogue_that_is_only_begun_compiles_to_no_messages(tmp_path):
    package = replace(PACKAGES[0], folder=tmp_path / "grader/kavra_grader")
    catalogue = new_catalogue("de")
    catalogue.update(PACKAGES[0].messages())
    package.write("de", catalogue)
    compile_catalogues(tmp_path)
    with package.catalogue("de").with_suffix(".mo").open("rb") as file:
        assert keys(read_mo(file)) == set()


def test_forms_say_sen(client, db):
    page = client.post("/accounts/signup/", {"email": "b"}, headers={"Accept-Language": "tr"}).text
    assert "Geçerli bir e-posta adresi gir." in page
    assert "Parolan en az 8 karakter olmalı." in page
    assert "Şifre" not in page
