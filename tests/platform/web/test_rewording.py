from pathlib import Path

import allauth
import django
from babel.messages.pofile import read_po

import kavra_platform


def messages(folder):
    with (folder / "tr/LC_MESSAGES/django.po").open("rb") as file:
        return {message.id for message in read_po(file) if message.id}


def test_each_reworded_message_is_still_one_of_theirs():
    folders = [(django, "conf/locale"), (django, "contrib/auth/locale"), (allauth, "locale")]
    theirs = [messages(Path(package.__file__).parent / folder) for package, folder in folders]
    assert messages(Path(kavra_platform.__file__).parent / "reworded").difference(*theirs) == set()


def test_forms_say_sen(client, db):
    page = client.post("/accounts/signup/", {"email": "b"}, headers={"Accept-Language": "tr"}).text
    assert "Geçerli bir e-posta adresi gir." in page
    assert "Parolan en az 8 karakter olmalı." in page
    assert "Şifre" not in page
