from datetime import timedelta

import pytest
from allauth.account.adapter import get_adapter
from django.db.models import F
from django.test import Client
from django.utils import timezone

from kavra_platform.accounts import throttle
from kavra_platform.accounts.browsers import COOKIE, MAX_ACCOUNTS
from kavra_platform.accounts.models import Attempt, User
from tests.platform.accounts.test_accounts import account, sign_in
from tests.platform.web.test_settings import load  # noqa: F401
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

NEW = "quite another phrase"


def test_the_admins_throttle_holds_for_any_spelling_and_host_and_then_ends():
    User.objects.create_superuser("admin@example.org", PASSWORD, name="A")
    for port in range(1, 11):
        guess = {"login": " ADMIN@example.org", "password": "a guess"}
        Client().post("/accounts/login/", guess, HTTP_HOST=f"localhost:{port}")
    assert "Too many failed" in sign_in("admin@example.org").text
    time_passes(minutes=5)
    assert sign_in("admin@example.org").status_code == 302
    time_passes(hours=1)
    sign_in("admin@example.org")
    assert not Attempt.objects.exists()


def test_guesses_at_the_old_password_count_too(client):
    client.post("/accounts/signup/", account())
    for _ in range(10):
        client.post("/accounts/password/", {"oldpassword": "a guess"})
    assert "Too many failed" in client.post("/accounts/password/", {"oldpassword": PASSWORD}).text


def test_two_hundred_who_mistype_behind_one_address_lock_nobody_out(rf):
    User.objects.create_user("a@example.org", PASSWORD, name="A")
    request = rf.post("/accounts/login/")
    for number in range(200):
        guess = {"email": f"{number}@example.org", "password": "mistyped"}
        assert get_adapter().authenticate(request, **guess) is None
    assert sign_in("a@example.org").status_code == 302


def attempt(client, password=PASSWORD, email="a@example.org", **request):
    """Whether the password was looked at. The browser is signed out afterwards."""
    reply = client.post("/accounts/login/", {"login": email, "password": password}, **request)
    client.post("/accounts/logout/")
    assert "Too many failed" in reply.text or (reply.status_code == 302) == (password != "guess")
    return "Too many failed" not in reply.text


def guesses(client, times, **request):
    return sum(attempt(client, "guess", **request) for _ in range(times))


def time_passes(**amount):
    Attempt.objects.update(expires_at=F("expires_at") - timedelta(**amount))


def use_up(throttle, subject="", left=0):
    key, expiry = throttle.key(subject), timezone.now() + throttle.within
    Attempt.objects.bulk_create(
        Attempt(key=key, expires_at=expiry) for _ in range(throttle.limit - left)
    )


@pytest.fixture
def own():
    """The browser in which a@example.org signed up, and then out."""
    client = Client()
    client.post("/accounts/signup/", account())
    client.post("/accounts/logout/")
    return client


def test_a_stranger_cannot_lock_out_a_browser_that_has_signed_in(own):
    assert guesses(Client(), 12) == 10
    use_up(throttle.GUESSES_FROM_ALL_NETWORKS, "a@example.org")
    assert (attempt(Client()), attempt(own)) == (False, True)
    assert guesses(own, 12) == 10


def test_nor_stop_its_owner_from_changing_the_password(client):
    client.post("/accounts/signup/", account())
    guesses(Client(), 10)
    change = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert client.post("/accounts/password/", change).status_code == 302


def test_nor_lock_out_a_new_browser_on_another_network(own):
    stranger, looked_at = Client(REMOTE_ADDR="203.0.113.9"), 0
    for _ in range(11):
        looked_at += guesses(stranger, 11)
        time_passes(minutes=5)
    assert (looked_at, attempt(Client())) == (30, True)


def test_many_networks_together_get_120_guesses_an_hour(own):
    assert sum(guesses(Client(REMOTE_ADDR=f"203.0.113.{n}"), 10) for n in range(13)) == 120


def test_a_shared_computer_is_known_to_all_its_users_and_its_cookie_stays_small(own):
    for number in range(MAX_ACCOUNTS + 5):
        own.post("/accounts/signup/", account(f"{number}@example.org"))
        own.post("/accounts/logout/")
    assert len(own.cookies[COOKIE].value) < 1400
    for email in ("5@example.org", "30@example.org"):
        guesses(Client(), 10, email=email)
        assert attempt(own, email=email)


def test_a_cookie_for_another_account_or_a_forged_one_gives_no_guesses(own):
    other, forger = Client(), Client()
    other.post("/accounts/signup/", account("b@example.org"))
    other.post("/accounts/logout/")
    forger.cookies[COOKIE] = own.cookies[COOKIE].value.replace(".", ".0", 1)
    guesses(Client(), 10)
    assert guesses(other, 1) + guesses(forger, 1) == 0


def test_an_open_session_gets_a_cookie_but_no_new_guesses_by_dropping_it(own):
    browser, looked_at = Client(), 0
    browser.force_login(User.objects.get())
    for _ in range(12):
        browser.get("/accounts/password/")
        looked_at += (
            "Too many" not in browser.post("/accounts/password/", {"oldpassword": "x"}).text
        )
        del browser.cookies[COOKIE]
    assert (looked_at, attempt(Client())) == (10, True)


def test_browsers_from_before_a_new_password_get_in_but_share_one_count(own):
    kept = [Client() for _ in range(3)]
    assert all(map(attempt, kept))
    user = User.objects.get()
    user.set_password(NEW)
    user.save()
    guesses(Client(), 10)
    assert attempt(own, NEW)
    assert sum(guesses(browser, 10) for browser in kept) == 10
    assert attempt(own, NEW)


def sign_up(address="127.0.0.1", headers=None, **form):
    form = account(f"{User.objects.count()}@example.org", **form)
    return Client(REMOTE_ADDR=address).post("/accounts/signup/", form, headers=headers).status_code


def test_a_lecture_hall_fits_behind_one_address_and_a_script_shuts_only_its_own():
    assert throttle.SIGN_UPS_FROM_NETWORK.limit >= 1000
    use_up(throttle.SIGN_UPS_FROM_NETWORK, "127.0.0.1", left=1)
    assert [sign_up(), sign_up(), sign_up("203.0.113.9")] == [302, 429, 302]
    assert User.objects.count() == 2
    time_passes(days=1)
    assert sign_up() == 302


def test_a_script_cannot_go_on_day_after_day():
    use_up(throttle.MONTHLY_SIGN_UPS_FROM_NETWORK, "127.0.0.1", left=1)
    assert sign_up() == 302
    time_passes(days=29)
    assert sign_up() == 429


def test_a_busy_site_still_takes_a_few_from_each_network_up_to_a_bound():
    use_up(throttle.SIGN_UPS_ON_SITE)
    assert [sign_up() for _ in range(11)] == [302] * 10 + [429]
    assert sign_up("203.0.113.9") == 302
    use_up(throttle.RESERVED_SIGN_UPS_ON_SITE)
    assert sign_up("203.0.113.10") == 429


def test_a_class_signs_up_by_its_join_link_while_a_script_runs_beside_it(klass):
    use_up(throttle.SIGN_UPS_FROM_NETWORK, "127.0.0.1")
    use_up(throttle.SIGN_UPS_BY_JOIN_CODE, klass.join_code, left=1)
    link = f"/join/?code={klass.join_code.lower()}"
    form = Client().get(Client().get(link, follow=True).context["signup_url"])
    assert f'name="next" value="{link}"' in form.text
    tried = ["/join/?code=GUESSED", "http://[", link, link]
    assert [sign_up(next=each) for each in tried] == [429, 429, 302, 429]


def test_a_network_is_an_ipv6_site_and_only_a_proxy_may_name_it(settings):
    use_up(throttle.SIGN_UPS_FROM_NETWORK, "127.0.0.1")
    use_up(throttle.SIGN_UPS_FROM_NETWORK, "2001:db8:1::/48")
    tried = ["::ffff:127.0.0.1", "2001:db8:1:ff::9", "2001:db8:2::9"]
    assert list(map(sign_up, tried)) == [429, 429, 302]
    assert sign_up(headers={"X-Forwarded-For": "203.0.113.9"}) == 429
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert sign_up(headers={"X-Forwarded-For": "203.0.113.9"}) == 302
    assert sign_up(headers={"X-Forwarded-For": "203.0.113.9, 2001:db8:1::1"}) == 429


@pytest.mark.parametrize(("scheme", "proxies"), [("https", 1), ("http", None)])
def test_a_proxy_is_believed_only_where_there_must_be_one(request, scheme, proxies):
    loaded = request.getfixturevalue("load")(URL=f"{scheme}://kavra.example.org")
    assert loaded.get("ALLAUTH_TRUSTED_PROXY_COUNT") == proxies
