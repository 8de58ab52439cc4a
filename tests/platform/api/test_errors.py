import pytest
from django.db import IntegrityError, OperationalError

from tests.platform.api.conftest import COURSE, Caller, failure
from tests.support import decoder

SUBMIT = f"{COURSE}/questions/{decoder.EXERCISE}/submissions"


def test_every_error_has_the_same_schema(api):
    post = api.client.post
    cases = [
        (api.send("POST", SUBMIT, "{"), 400),
        (api.send("POST", SUBMIT, "[" * 100_000), 400),
        (api.send("GET", "/courses", Host="elsewhere.example"), 400),
        (post("/api/v1/uploads", "x", content_type="multipart/form-data"), 400),
        (Caller().send("POST", "/uploads", file=("a.zip", "x" * 3 * 2**20)), 401),
        (api.client.get("/api/v2/courses"), 404),
        (post("/api/v1/"), 404),
        (api.send("GET", "/courses/"), 404),
        (api.send("GET", "/courses/%00"), 404),
        (api.send("GET", f"/submissions/{10**30}"), 404),
        (api.send("DELETE", "/courses"), 405),
        (post("/api/v1/docs"), 405),
        (post("/api/v1/openapi.json"), 405),
        (api.send("POST", SUBMIT, {"answer": "x" * 3 * 2**20}), 413),
        (api.send("GET", "/courses?limit=501"), 422),
        (api.send("GET", f"/courses?offset={10**30}"), 422),
        (api.send("POST", SUBMIT, "[]"), 422),
        (api.send("POST", SUBMIT, r'{"answer": "x", "\ud800": 1}'), 422),
    ]
    assert [failure(response)[0] for response, _ in cases] == [status for _, status in cases]
    assert not any(response.cookies for response, _ in cases)
    assert api.send("DELETE", "/courses").headers["Allow"] == "GET"


@pytest.mark.parametrize(
    ("error", "status", "code", "retry"),
    [
        (KeyError, 500, "server_error", None),
        (OperationalError, 503, "unavailable", "5"),
        (IntegrityError, 409, "conflict", None),
    ],
)
def test_a_server_error_reveals_nothing(api, monkeypatch, error, status, code, retry):
    def broken(*_):
        raise error("hunter2")

    monkeypatch.setattr("kavra_platform.policy.course_access.courses", broken)
    api.client.raise_request_exception = False
    response = api.send("GET", "/courses")
    assert (*failure(response), response.headers.get("Retry-After")) == (status, code, retry)
    assert "hunter2" not in response.text


def test_the_language_is_the_headers_and_not_a_cookies(api):
    api.client.cookies["django_language"] = "en"
    for path in ("/nowhere", "/courses/none"):
        error = api.send("GET", path, **{"Accept-Language": "tr"}).json()["error"]
        assert error["message"] == "Burada görebileceğin bir şey yok."
