from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from kavra_platform.accounts.first_admin import new_setup_token
from kavra_platform.accounts.models import SetupLink, User
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db


def account(email="a@example.org", **changes):
    return {"name": "Çağrı", "email": email, "password1": PASSWORD} | changes


def sign_in(email, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": email, "password": password})


def test_sign_up_out_and_in_again_in_any_case(client):
    client.post("/accounts/signup/", account("Isik@Example.org", is_staff="on"))
    assert list(User.objects.values_list("name", "is_staff")) == [("Çağrı", False)]
    client.post("/accounts/logout/")
    assert "Sign in" in client.get("/").text
    assert sign_in("ISIK@example.org").status_code == 302


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"email": "A@example.org"}, "already registered"),
        ({"email": "b"}, "valid email"),
        ({"email": "b" * 250 + "@example.org"}, "at most 254"),
        ({"password1": "short"}, "too short"),
        ({"name": " "}, "required"),
        ({"name": "a\0"}, "Null characters"),
    ],
)
def test_a_bad_sign_up_says_why(client, changes, complaint):
    User.objects.create_user("a@example.org", name="First")
    assert complaint in client.post("/accounts/signup/", account("b@example.org") | changes).text
    assert User.objects.count() == 1


def test_a_classroom_behind_one_address_is_not_locked_out():
    for number in range(35):
        email = f"{number}@example.org"
        assert Client().post("/accounts/signup/", account(email)).status_code == 302
        assert sign_in(email, "mistyped").status_code == 200
        assert sign_in(email).status_code == 302


def test_guessing_one_accounts_password_is_stopped():
    User.objects.create_user("a@example.org", PASSWORD, name="A")
    for _ in range(10):
        sign_in("a@example.org", "a guess")
    assert "Too many failed" in sign_in("a@example.org").text


def test_signing_in_clears_away_the_sessions_that_have_ended(client):
    client.post("/accounts/signup/", account())
    Session.objects.create(pk="ended", expire_date=timezone.now() - timedelta(seconds=1))
    sign_in("a@example.org")
    assert (Session.objects.filter(pk="ended").exists(), Session.objects.count()) == (False, 2)


def test_a_broken_next_address_is_ignored(client):
    assert client.post("/accounts/signup/?next=http://[", account()).url == "/"


def test_a_password_can_be_changed(client):
    client.post("/accounts/signup/", account())
    assert client.get("/accounts/password/").status_code == 200
    new = "quite another phrase"
    client.post(
        "/accounts/password/", {"oldpassword": PASSWORD, "password1": new, "password2": new}
    )
    assert sign_in("a@example.org", new).status_code == 302


def test_the_setup_link_makes_one_admin_once(client):
    token = new_setup_token()
    assert token not in SetupLink.objects.get().digest
    for bad in (account(password1="short"), account("b" * 250 + "@example.org")):
        assert client.post(f"/setup/{token}/", bad).status_code == 200
    assert client.post(f"/setup/{token}/", account()).status_code == 302
    assert client.get("/staff/").status_code == 200
    assert Client().post(f"/setup/{token}/", account("b@example.org")).status_code == 404
    assert new_setup_token() is None
    assert sign_in("a@example.org").status_code == 302


def test_an_old_or_guessed_setup_link_does_nothing(client):
    old = new_setup_token()
    new_setup_token()
    for token in (old, "guess"):
        assert client.post(f"/setup/{token}/", account()).status_code == 404
    assert not User.objects.exists()
