import re

import pytest
from django.contrib.auth.hashers import get_hasher
from django.core.management import call_command

from kavra_platform.accounts.models import User
from kavra_platform.api.models import Token
from kavra_platform.people.rights import set_rights
from kavra_platform.roster.password_resets import reset_link
from tests.platform.accounts.test_accounts import account, sign_in
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import Guest, text_of
from tests.support.site import PASSWORD

PAGE = "/accounts/tokens/"


def status_with(secret):
    return Caller().send("GET", "/courses", Authorization=f"Bearer {secret}").status_code


def test_a_token_is_shown_once_used_and_revoked(learner, classmate):
    made = learner.post(PAGE, name="<b>Laptop")
    secret = re.search(r"kavra_[0-9a-f]{40}", made.text)[0]
    assert "no-store" in made.headers["Cache-Control"]
    assert secret[6:] not in str([*Token.objects.values(), dict(learner.client.session)])
    page = learner.get(PAGE).text
    assert (secret in page, "&lt;b&gt;Laptop" in page, "Never used" in page) == (False, True, True)
    assert (status_with(secret), status_with(secret[:-1]), status_with("ı\0")) == (200, 401, 401)
    assert "Last used" in learner.get(PAGE).text
    number = Token.objects.get().pk
    classmate.post(PAGE, revoke=number)
    assert status_with(secret) == 200
    assert [learner.post(PAGE, revoke=number).status_code for _ in range(2)] == [302, 302]
    assert status_with(secret) == 401


def test_what_the_page_refuses(learner):
    assert Guest().post(PAGE, name="a").url == f"/accounts/login/?next={PAGE}"
    learner.post(PAGE, name="a")
    assert "a token of this name" in text_of(learner.post(PAGE, name="a"))
    for name in ("", "\0", "x" * 101):
        assert "errorlist" in learner.post(PAGE, name=name).text
    Token.objects.bulk_create(Token(user=learner.user, digest=n) for n in range(19))
    assert "You have 20 tokens" in text_of(learner.post(PAGE, name="b"))


def test_whoever_finds_a_browser_signed_in_cannot_make_a_token(client, db):
    client.post("/accounts/signup/", account())
    assert "required" in client.post(PAGE, {"name": "a"}).text
    assert "not your password" in client.post(PAGE, {"name": "a", "password": "a guess"}).text
    assert not Token.objects.exists()
    made = client.post(PAGE, {"name": "a", "password": PASSWORD})
    assert status_with(re.search(r"kavra_[0-9a-f]{40}", made.text)[0]) == 200
    for _ in range(9):
        client.post(PAGE, {"name": "b", "password": "a guess"})
    assert "Too many failed" in client.post(PAGE, {"name": "b", "password": PASSWORD}).text


def test_a_browsers_sign_in_is_no_token(learner):
    response = learner.get("/api/v1/courses")
    assert failure(response) == (401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"


def test_an_inactive_account_has_no_working_token(api, learner):
    learner.user.is_active = False
    learner.user.save()
    assert status_with(api.secret) == 401


def test_reactivating_does_not_bring_tokens_back(api, learner, admin):
    for is_active in (False, True):
        set_rights(learner.user, admin.user, is_active=is_active)
    assert status_with(api.secret) == 401


def test_using_a_reset_link_revokes_tokens(api, learner, admin, rf):
    link, other = reset_link(rf.get("/"), admin.user, learner.user), Caller(admin)
    assert status_with(api.secret) == 200
    Guest().post(link, password=PASSWORD)
    assert (status_with(api.secret), status_with(other.secret)) == (401, 200)


@pytest.mark.parametrize("way", ["page", "command"])
def test_a_new_password_revokes_tokens(api, learner, classmate, monkeypatch, way):
    User.objects.filter(pk=learner.user.pk).update(password=get_hasher().encode(PASSWORD, "s" * 22))
    other, new = Caller(classmate), "quite another phrase"
    if way == "page":
        learner.post("/accounts/login/", login=learner.user.email, password=PASSWORD)
        learner.post("/accounts/password/", oldpassword="wrong", password1=new, password2=new)
        assert status_with(api.secret) == 200
        learner.post("/accounts/password/", oldpassword=PASSWORD, password1=new, password2=new)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: new)
        call_command("changepassword", learner.user.email)
    assert sign_in(learner.user.email, new).status_code == 302
    assert (status_with(api.secret), status_with(other.secret)) == (401, 200)


def test_a_stronger_hash_of_the_same_password_keeps_tokens(api, learner):
    weak = get_hasher().encode(PASSWORD, "short")
    User.objects.filter(pk=learner.user.pk).update(password=weak)
    assert sign_in(learner.user.email).status_code == 302
    assert User.objects.get(pk=learner.user.pk).password != weak
    assert status_with(api.secret) == 200
