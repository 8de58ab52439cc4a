import io

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client

from tests.platform.conftest import Guest, Person, text_of

pytestmark = pytest.mark.django_db

MB = 2**20


class Unread(io.BytesIO):
    def read(self, *_):
        raise AssertionError("The body was read.")

    readline = read


def declare(person, path, size):
    """A request that says how large it is, and passes the CSRF check only by being read."""
    person.client.handler.enforce_csrf_checks = True
    person.client.cookies["csrftoken"] = "a" * 32
    body = {"CONTENT_LENGTH": str(size), "wsgi.input": Unread()}
    return person.client.generic(
        "POST", path, CONTENT_TYPE="multipart/form-data; boundary=b", **body
    )


@pytest.mark.parametrize(
    ("path", "size", "advice"),
    [
        ("/accounts/login/", 3 * MB, "send less at once"),
        ("/authoring/", 103 * MB, "up to 100 MB"),
        ("/classes/any/roster/import/", 13 * MB, "up to 10 MB"),
        ("/authoring/", 2**70, "up to 100 MB"),
    ],
)
def test_too_large_a_request_is_refused_unread(path, size, advice):
    response = declare(Person("author", is_author=True), path, size)
    assert response.status_code == 413
    assert advice in response.text


def test_a_visitor_cannot_have_a_file_stored():
    assert declare(Guest(), "/authoring/", 19 * MB).url == "/accounts/login/?next=/authoring/"


def test_a_file_of_the_largest_size_reaches_its_form():
    file = io.BytesIO(bytes(100 * MB))
    file.name = "notes.txt"
    assert "Choose a .yaml" in Person("author", is_author=True).post("/authoring/", file=file).text


def broken(client, monkeypatch):
    monkeypatch.setattr("kavra_platform.web.context_processors.SESSION_KEY", ["hunter2"])
    return client.get("/")


def database_down(client, monkeypatch):
    def fail(*_):
        raise OperationalError("hunter2")

    monkeypatch.setattr("kavra_platform.web.context_processors.has_classes", fail)
    return client.get("/")


def bad_query(client, monkeypatch):
    monkeypatch.setattr(
        "kavra_platform.web.context_processors.has_classes",
        lambda _: connection.cursor().execute("SELECT hunter2"),
    )
    return client.get("/")


def expired(client, _):
    client.handler.enforce_csrf_checks = True
    return client.post("/language/")


FAILURES = [
    (400, lambda c, _: c.get("/", HTTP_HOST="hunter2.example"), "set KAVRA_URL", "bu adreste"),
    (400, lambda c, _: c.post("/language/", {"hunter2": [1] * 1001}), "not be read", "okunamadı"),
    (403, lambda c, _: c.get("/site/people/"), "Not allowed", "Hesabın"),
    (403, expired, "form has expired", "Geri dön"),
    (404, lambda c, _: c.get("/courses/none/"), "Page not found", "Sayfa bulunamadı"),
    (405, lambda c, _: c.post("/progress/"), "opened this way", "bu şekilde açılamaz"),
    (413, lambda c, _: c.post("/language/", {"a": "hunter2" * MB}), "too large", "kadar büyük"),
    (503, database_down, "database is out of reach", "Veritabanına ulaşılamıyor"),
    (500, bad_query, "on our side", "yeniden dene"),
    (500, broken, "on our side", "yeniden dene"),
]


@pytest.mark.parametrize(("status", "cause", "english", "turkish"), FAILURES)
def test_an_error_page_is_friendly_and_tells_nothing(status, cause, english, turkish, monkeypatch):
    user = Person("learner").user
    for language, words in (("en", english), ("tr", turkish)):
        client = Client(raise_request_exception=False, headers={"Accept-Language": language})
        client.force_login(user)
        response = cause(client, monkeypatch)
        assert response.status_code == status
        assert words in text_of(response)
        assert f'<html lang="{language}"' in response.text
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        for private in ("hunter2", "Traceback", "Error", "django", ".py", settings.SECRET_KEY):
            assert private not in response.text
