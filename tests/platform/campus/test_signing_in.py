import html
import re
import secrets
from datetime import timedelta
from urllib.parse import parse_qs, unquote_plus, urlsplit

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers import registry
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.accounts.verification import is_proven
from kavra_platform.campus.environment import campus, providers
from kavra_platform.campus.oidc import CampusProvider
from kavra_platform.roster.password_resets import reset_link
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import Guest, Person, text_of
from tests.support.campus import Provider
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

SITE = "http://testserver"
START, OWN = "/accounts/campus/start/", "/accounts/campus/"
DOWN = "Campus sign-in is not working right now"


@pytest.fixture
def configure(settings, monkeypatch):
    def configure(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.KAVRA_CAMPUS = campus()
        settings.SOCIALACCOUNT_PROVIDERS = providers(settings.KAVRA_CAMPUS)

    # allauth reads the provider's class from the settings only once.
    registry.load()
    monkeypatch.setitem(registry.provider_map, "openid_connect", CampusProvider)
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    return configure


@pytest.fixture
def provider(configure):
    provider = Provider(SITE)
    provider.add("42", name="Işık Çağrı", email="Isik@Example.org", email_verified=True, gpa="3.1")
    configure(**provider.settings)
    yield provider
    provider.stop()


@pytest.fixture
def local():
    """Has the address that the campus gives to subject 42."""
    person = Person("isik")
    person.user.set_password(PASSWORD)
    person.user.save()
    person.client.force_login(person.user)
    return person


def onward(response):
    return html.unescape(re.search(r'content="0; url=([^"]+)"', response.text)[1])


def way_back(leaving, **form):
    """Does at the provider what a person does, and gives the address that it sends them to."""
    reply = requests.post(onward(leaving), form or {"sub": "42"}, allow_redirects=False, timeout=20)
    return reply.headers["Location"]


def sign_in(client, subject="42", **form):
    return client.get(way_back(client.post(START, form), sub=subject), follow=True)


def connect(person, subject="42"):
    leaving = person.post(OWN, connect="", password=PASSWORD)
    assert "prompt=login" in onward(leaving)
    return text_of(person.client.get(way_back(leaving, sub=subject), follow=True))


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_the_first_sign_in_makes_an_account_even_with_sign_up_off(provider, client, settings):
    settings.KAVRA_SIGNUP = False
    assert sign_in(client, next="/progress/").redirect_chain[-1] == ("/progress/", 302)
    user = User.objects.get()
    assert (who(client), user.name, user.email) == (user, "Işık Çağrı", "isik@example.org")
    kept = {"name": user.name, "email": user.email, "email_verified": True}
    assert SocialAccount.objects.get().extra_data == kept
    assert "Your account has no password" in client.get("/accounts/password/").text
    assert "only way to sign in" in client.post(OWN, {"disconnect": ""}, follow=True).text

    provider.add("42", name="Renamed", email="new@example.org")
    again = Client()
    assert sign_in(again, next="https://example.org/").redirect_chain == [("/", 302)]
    assert (who(again), User.objects.count()) == (user, 1)


def test_the_request_has_a_state_and_a_challenge(provider, client):
    asked = parse_qs(urlsplit(onward(client.post(START))).query)
    assert set(asked["scope"][0].split()) == {"openid", "profile", "email"}
    assert asked["code_challenge_method"] == ["S256"]
    assert asked["state"]


def test_an_address_alone_opens_no_account(provider, local, client):
    assert "An account here has your address" in sign_in(client).text
    assert (who(client), SocialAccount.objects.count()) == (None, 0)
    sign_in(client, separate="")
    assert who(client).email == "isik+2@example.org"
    assert not local.user.socialaccount_set.exists()


def test_an_address_alone_takes_no_enrolment_on_a_roster(provider, klass, client):
    enrolment = klass.enrolments.create(name="Işık Çağrı", email="isik@example.org", listed=True)
    sign_in(client)
    enrolment.refresh_from_db()
    assert (enrolment.user, who(client).enrolments.count()) == (None, 0)


def test_an_account_is_connected_while_signed_in_and_disconnected(provider, local, client):
    assert "This is not your password" in local.post(OWN, connect="", password="guess").text
    assert "Your campus account is connected" in connect(local)
    sign_in(client)
    assert who(client) == local.user
    local.post(OWN, disconnect="")
    assert "An account here has your address" in sign_in(Client()).text


def test_a_connection_is_one_to_one(provider, local):
    sign_in(Client(), "7")
    assert "connected to another account here" in connect(local, "7")
    connect(local, "42")
    assert "Another campus account is connected already" in connect(local, "43")
    assert [account.uid for account in local.user.socialaccount_set.all()] == ["42"]


def test_a_password_reset_ends_the_connection(provider, local, rf):
    connect(local)
    link = reset_link(rf.get("/"), Person("admin", is_superuser=True).user, local.user)
    assert Client().post(link, {"password": PASSWORD}).status_code == 302
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(("subject", "stays"), [("42", True), ("intruder", False)])
def test_a_new_password_ends_a_connection_that_may_be_anothers(provider, local, subject, stays):
    provider.add("intruder", email="intruder@example.org", email_verified=True)
    connect(local, subject)
    new = "quite another phrase"
    local.post("/accounts/password/", oldpassword=PASSWORD, password1=new, password2=new)
    assert SocialAccount.objects.exists() == stays


@pytest.mark.parametrize(
    ("claims", "proven"),
    [
        ({"email": "Isik@example.org", "email_verified": True}, True),
        ({"email": "isik@example.org", "email_verified": "true"}, True),
        ({"email": "isik@example.org", "email_verified": "false"}, False),
        ({"email": "isik@example.org"}, False),
        ({"email": "squatter@example.org", "email_verified": True}, False),
    ],
)
def test_the_campus_proves_only_an_address_that_it_verified(provider, local, claims, proven):
    provider.add("7", **claims)
    connect(local, "7")
    assert is_proven(local.user) == proven
    local.post(OWN, disconnect="")
    assert not is_proven(local.user)


def test_a_campus_account_waits_for_approval_and_is_matched(provider, klass, teacher):
    enrolment = klass.enrolments.create(name="Işık Ç.", email="isik@example.org", listed=True)
    student, page = Guest(), "/classes/fall/roster/requests/"
    sign_in(student.client)
    assert student.post(f"/join/?code={klass.join_code}").url == "/classes/"
    assert re.search(rf'value="{enrolment.pk}"\s+checked', teacher.get(page).text)
    assert not who(student.client).enrolments.exists()


@pytest.mark.parametrize("secret", ["a+b/c=", "50%2F: ığ&"])
def test_basic_credentials_are_form_encoded(provider, configure, client, monkeypatch, secret):
    # The mock makes up its own secrets, and is more lenient about "+" than the standard.
    monkeypatch.setattr("authlib.oauth2.rfc6749.util.unquote", unquote_plus)
    check = "oidc_provider_mock._storage.Client.check_client_secret"
    monkeypatch.setattr(check, lambda _client, given: given == secret)
    configure(KAVRA_OIDC_CLIENT_SECRET=secret)
    sign_in(client)
    assert who(client).email == "isik@example.org"


def test_the_same_subject_at_another_issuer_is_someone_else(provider, configure, client):
    sign_in(Client())
    other = Provider(SITE)
    configure(**other.settings)
    sign_in(client)
    other.stop()
    assert who(client).email.endswith("@campus.invalid")


def test_a_guest_keeps_their_work(provider, course):
    guest = Guest()
    guest.submit("print(1)")
    sign_in(guest.client)
    assert Submission.objects.get().learner.email == "isik@example.org"


def test_a_deactivated_account_stays_out(provider, client):
    sign_in(Client())
    User.objects.update(is_active=False)
    assert "Account switched off" in sign_in(client, separate="").text
    assert (who(client), User.objects.count()) == (None, 1)


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"given_name": "Ada", "family_name": "L\0"}, "Ada L"),
        ({"name": "n" * 999, "email": "no address"}, "n" * 150),
        ({"name": ["odd"], "preferred_username": "ada", "email": 7}, "ada"),
    ],
)
def test_odd_claims_still_make_an_account(provider, client, claims, name):
    provider.add("odd", **claims)
    sign_in(client, "odd")
    assert who(client).name == name


@pytest.mark.parametrize("start", ["s" * 254, "s\0"], ids=["longest", "nul"])
def test_a_subject_that_fits_no_column_still_has_its_own_account(provider, start):
    clients = [Client(), Client(), Client()]
    for client, end in zip(clients, "aba", strict=True):
        sign_in(client, start + end)
    first, second, again = map(who, clients)
    assert first == again != second
    assert all(account.uid.isprintable() for account in SocialAccount.objects.all())


def test_a_callback_works_only_in_the_browser_that_started_sign_in(provider, client):
    back, other = way_back(client.post(START)), Client()
    assert "has expired" in other.get(back, follow=True).text
    assert who(other) is None


def test_cancelling_leads_back_to_the_sign_in_page(provider, client):
    back = way_back(client.post(START), action="deny")
    assert re.search("cancelled or refused|has expired", client.get(back, follow=True).text)


def test_a_provider_that_is_down_gets_a_friendly_page(provider, client):
    back = way_back(client.post(START))
    provider.stop()
    for page in (client.get(back, follow=True), client.post(START, follow=True)):
        assert DOWN in page.text
        assert "localhost" not in page.text
    assert client.get("/accounts/login/").status_code == 200


def test_a_wrong_secret_is_reported_only_in_the_log(provider, configure, client, caplog):
    configure(KAVRA_OIDC_CLIENT_SECRET="mistyped")
    assert DOWN in sign_in(client).text
    assert "invalid_client" in caplog.text
    assert "mistyped" not in caplog.text


def test_a_provider_must_be_the_issuer_that_it_is_taken_for(provider, configure, client, caplog):
    configure(KAVRA_OIDC_ISSUER=provider.url.replace("localhost", "LOCALHOST"))
    assert DOWN in client.post(START, follow=True).text
    assert "KAVRA_OIDC_ISSUER must match" in caplog.text


def test_without_settings_there_is_no_campus(client):
    assert "campus" not in client.get("/accounts/login/").text
    assert client.post(START).status_code == 404


def test_starting_to_sign_in_stores_little_and_briefly(provider, client):
    client.post(START, {"next": "/" + secrets.token_hex(100_000)})
    session = Session.objects.get()
    assert len(session.session_data) < 4000
    assert session.expire_date <= timezone.now() + timedelta(hours=1)
