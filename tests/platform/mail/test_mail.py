"""Mail, through a real SMTP server."""

import re
from datetime import timedelta

import pytest
import requests
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client

from kavra_platform.accounts.models import User
from kavra_platform.core import service_urls
from kavra_platform.inbox.announcements import announce
from kavra_platform.mail.models import Mail
from kavra_platform.mail.sending import MAX_TRIES, send_due_mail
from tests.platform.conftest import Person, enrol, text_of
from tests.support.site import PASSWORD, Site, eventually
from tests.support.smtp import MailServer


@pytest.fixture
def server(settings, monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv("KAVRA_EMAIL_URL", server.url)
        settings.KAVRA_MAIL, settings.KAVRA_SITE_URL = (
            service_urls.mail_server(),
            "https://k.example",
        )
        yield server


def delivered(server):
    send_due_mail()
    messages, server.messages = server.messages, []
    return messages


def link_in(message):
    return re.search(r"https://k.example(/\S+)", message.get_content())[1]


def let_time_pass():
    Mail.objects.update(due_at=F("due_at") - timedelta(hours=5))


def test_an_invitation_by_mail_proves_the_address(klass, teacher, server):
    klass.enrolments.create(name="Ada", email="ada@example.org", listed=True)
    klass.enrolments.create(name="No address", number="7", listed=True)
    for _click in range(2):
        teacher.post("/classes/fall/roster/", mail_all="")
    (message,) = delivered(server)
    assert (message.recipients, message["Subject"]) == (["ada@example.org"], "Invitation to “Fall”")
    Client().post(
        link_in(message), {"name": "Ada", "email": "ada@example.org", "password1": PASSWORD}
    )
    assert klass.enrolments.get(name="Ada").user.address_proven
    assert Mail.objects.count() == 0


def test_an_invitation_to_the_staff(klass, teacher, server):
    teacher.post("/classes/fall/settings/staff/", add="", email="ta@example.org", role="assistant")
    (message,) = delivered(server)
    (newcomer := Person("ta")).post(link_in(message), accept="")
    assert klass.staff.filter(user=newcomer.user).exists()


def test_a_forgotten_password(learner, server, client):
    learner.user.set_password("the old one, forgotten")
    learner.user.save()
    assert "/accounts/forgot/" in client.get("/accounts/login/").text
    replies = [
        text_of(client.post("/accounts/forgot/", {"email": email}, follow=True))
        for email in ("LEARNER@example.org", "nobody@example.org")
    ]
    assert replies[0] == replies[1]
    (message,) = delivered(server)
    link = link_in(message)
    assert client.get(link).status_code == 200
    client.post(link, {"password": PASSWORD})
    assert User.objects.get(pk=learner.user.pk).check_password(PASSWORD)
    assert Client().post(link, {"password": "and another phrase"}).status_code == 404
    for _request in range(9):
        reply = Client().post("/accounts/forgot/", {"email": learner.user.email})
    assert ("Too many" in reply.text, len(delivered(server))) == (True, 4)


def test_an_account_without_a_password_gets_none_by_mail(learner, server, client):
    client.post("/accounts/forgot/", {"email": learner.user.email})
    assert "http" not in delivered(server)[0].get_content()


def test_without_mail_the_page_says_whom_to_ask(klass, learner, client):
    for page in ("/accounts/login/", "/accounts/forgot/"):
        assert "ask its teacher" in text_of(client.get(page))
    client.post("/accounts/forgot/", {"email": learner.user.email})
    announce(klass, None, "T", "X")
    assert (Mail.objects.count(), learner.user.notifications.count()) == (0, 1)


def test_notices_go_only_to_a_checked_address_and_can_be_turned_off(
    klass, server, client, classmate
):
    client.post(
        "/accounts/signup/", {"name": "Ada", "email": "ada@example.org", "password1": PASSWORD}
    )
    klass.enrolments.create(user=User.objects.get(name="Ada"), name="Ada")
    announce(klass, None, "First", "X")
    (check,) = delivered(server)
    assert classmate.post(link_in(check)).status_code == 404
    assert client.get(link_in(check)).status_code == 200
    assert not User.objects.get(name="Ada").address_proven
    client.post(link_in(check))
    client.post("/language/", {"language": "tr"})
    announce(klass, None, "Second", "X")
    (notice,) = delivered(server)
    assert (notice["Subject"], link_in(notice).partition("#")[0]) == (
        "[Fall] Duyuru: Second",
        "/classes/fall/mine/",
    )

    one_click = notice["List-Unsubscribe"].strip("<> ").removeprefix("https://k.example")
    assert Client().post(one_click[:-2] + "/").status_code == 404
    assert Client(enforce_csrf_checks=True).post(one_click).status_code == 200
    announce(klass, None, "Third", "X")
    assert delivered(server) == []
    client.post("/notifications/", {"save": "", "wants_notices": "on"})
    announce(klass, None, "Fourth", "X")
    assert len(delivered(server)) == 1


@pytest.fixture
def listed(klass):
    return enrol(klass, Person("listed"), listed=True)


def test_text_stays_text_in_headers(klass, listed, server):
    klass.name = "Güz\r\nBcc: x@example.org"
    announce(klass, None, "Işık\u2028To: y@example.org\n\n.\n", "Body\r\n.\r\nQUIT <b>")
    (message,) = delivered(server)
    assert (message.recipients, message["Bcc"]) == (["listed@example.org"], None)
    assert (
        message["Subject"].strip()
        == "[Güz Bcc: x@example.org] Announcement: Işık To: y@example.org ."
    )
    assert (message.get_content_type(), "QUIT <b>" in message.get_content()) == ("text/plain", True)


def test_mail_waits_out_a_server_that_is_down_or_busy(klass, listed, server, admin):
    server.__exit__()
    announce(klass, None, "T", "X")
    send_due_mail()
    assert "ConnectionRefusedError" in admin.get("/operations/").text
    with server:
        assert delivered(server) == []
        server.refusals = ["451 Try later"]
        for expected in (0, 1, 0):
            let_time_pass()
            assert len(delivered(server)) == expected


@pytest.mark.parametrize("refusals", [["550 No such user"], ["451 Later"] * MAX_TRIES])
def test_mail_that_is_given_up_keeps_no_link_and_is_shown(klass, teacher, server, refusals):
    klass.enrolments.create(name="Ada", email="ada@example.org", listed=True)
    teacher.post("/classes/fall/roster/", mail_all="")
    server.refusals = list(refusals)
    for _try in range(len(refusals) + 1):
        let_time_pass()
        assert delivered(server) == []
    assert Mail.objects.get().body == ""
    assert "could not be delivered: ada@example.org" in text_of(
        teacher.get("/classes/fall/roster/")
    )


@pytest.mark.parametrize(
    "url",
    [
        "mail.example.org",
        "smtps://h",
        "smtp://u:hunter2@h",
        "smtp+tls://u:hunter2@h:x",
        "smtp://h/p",
    ],
)
def test_a_bad_url_stops_the_start_without_quoting_it(monkeypatch, url):
    monkeypatch.setenv("KAVRA_EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="KAVRA_EMAIL_URL") as refusal:
        service_urls.mail_server()
    assert "hunter2" not in str(refusal.value)


def test_a_password_is_never_sent_to_a_server_that_offers_no_tls(
    klass, listed, settings, monkeypatch
):
    seen = []
    options = {"authenticator": lambda *given: seen.append(given) or AuthResult(success=True)}
    with MailServer(auth_require_tls=False, **options) as server:
        announce_by = {"smtp+tls": 0, "smtp": 1}
        for scheme, expected in announce_by.items():
            monkeypatch.setenv("KAVRA_EMAIL_URL", f"{scheme}://me:p%40ss@127.0.0.1:{server.port}")
            settings.KAVRA_MAIL = service_urls.mail_server()
            announce(klass, None, "T", "X")
            let_time_pass()
            assert len(delivered(server)) == len(seen) == expected
    assert seen[0][-1].password == b"p@ss"


@pytest.mark.lengthy
def test_a_running_site_sends_by_itself_once_the_server_is_up():
    server = MailServer()
    with Site(KAVRA_EMAIL_URL=server.url, KAVRA_SLOTS="2") as site, requests.Session() as browser:
        site.skip_first_start().start_web()
        browser.get(f"{site.url}/accounts/signup/")
        form = {"name": "A", "email": "a@example.org", "password1": PASSWORD}
        browser.post(
            f"{site.url}/accounts/signup/",
            form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]},
        )
        eventually(lambda: "is queued again" in site.web.log)
        with server:
            eventually(lambda: server.messages)
            eventually(lambda: not site.rows("SELECT 1 FROM mail_mail"))
        (message,) = server.messages
        assert f"{site.url}/accounts/confirm/" in message.get_content()
