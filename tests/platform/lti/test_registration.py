import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from kavra_platform.lti.models import Key, Platform
from tests.platform.conftest import text_of
from tests.platform.lti.conftest import Browser, every_lms
from tests.support.lms import TEACHER, TOOL, Canvas, Lms

PAGE = "/site/lms/"


def registration_link(admin, lms):
    page = admin.post(
        PAGE, add="", name="Campus", origins=f"{lms.url}/my/", may_start_classes="on"
    ).url
    return re.search(
        r'value="(http://testserver/lti/register/\w+)"', admin.post(page, make_link="").text
    )[1]


def opened_by(lms, link):
    query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "once"}
    return Client().get(link, query)


def test_the_keys_are_public_from_the_first_start(db):
    (key,) = Client().get("/lti/jwks").json()["keys"]
    assert set(key) == {"kid", "alg", "use", "kty", "n", "e"}
    assert (key["alg"], key["use"]) == ("RS256", "sig")
    assert Client().get("/lti/jwks").json() == {"keys": [key]}


def test_a_replaced_key_is_published_for_an_hour(unregistered, admin):
    (old,) = unregistered.tool_keys["keys"]
    admin.post(PAGE, rotate="")
    new, still = Client().get("/lti/jwks").json()["keys"]
    assert (still, new["kid"] != old["kid"]) == (old, True)
    Key.objects.exclude(retired_at=None).update(retired_at=timezone.now() - timedelta(minutes=61))
    assert Client().get("/lti/jwks").json() == {"keys": [new]}


@every_lms
def test_one_url_registers_an_lms_once(unregistered, admin, kind):
    lms, link = unregistered, registration_link(admin, unregistered)
    page = opened_by(lms, link)
    assert "Kavra is registered" in page.text
    assert lms.registered["jwks_uri"] == "http://testserver/lti/jwks"
    assert lms.registered[TOOL]["messages"][0]["type"] == "LtiDeepLinkingRequest"
    assert opened_by(lms, link).status_code == 404
    if kind is Canvas:
        assert "no deployment ID" in page.text
        assert "assignment_selection" in lms.registered[TOOL]["messages"][0]["placements"]
        assert "deployment ID “1”" in Browser(lms, "hoca", TEACHER).launch().text
        admin.post(f"{PAGE}{Platform.objects.get().pk}/", save="", **lms.details)
    assert "Do you have a Kavra account" in Browser(lms, "hoca", TEACHER).launch().text


def test_the_link_reaches_only_the_admins_addresses(unregistered, admin):
    link = registration_link(admin, unregistered)
    with Lms() as other:
        pages = [opened_by(other, link)]
        for name in ("registration_endpoint", "token_endpoint", "jwks_uri"):
            unregistered.configuration = {name: f"{other.url}/x"}
            pages.append(opened_by(unregistered, link))
    assert {(page.status_code, f"{other.url} is not among" in page.text) for page in pages} == {
        (400, True)
    }
    assert (other.requests, unregistered.registered, Platform.objects.get().client_id) == (
        [],
        None,
        "",
    )


def test_an_lms_cannot_take_anothers_issuer_and_a_link_expires(lms, admin):
    with Lms() as other:
        link, other.configuration = registration_link(admin, other), {"issuer": lms.url}
        assert "Another LMS" in opened_by(other, link).text
        other.configuration = {"issuer": None, "jwks_uri": 3}
        assert opened_by(other, link).status_code == 400
        Platform.objects.update(link_expires_at=timezone.now())
        assert opened_by(other, link).status_code == 404


def test_by_hand_the_page_shows_what_to_paste(unregistered, admin):
    page = admin.post(
        PAGE, add="", name="Campus", origins="LMS.Example.edu/ , https://b.example:443"
    ).url
    assert Platform.objects.get().origins == "https://lms.example.edu\nhttps://b.example"
    for name in ("login", "launch", "jwks"):
        assert f"http://testserver/lti/{name}" in admin.get(page).text
    assert "required" in text_of(
        admin.post(page, save="", **unregistered.details | {"jwks_url": ""})
    )
    admin.post(page, save="", **unregistered.details | {"deployments": " 9, 1 "})
    assert Browser(unregistered, "hoca", TEACHER).launch().status_code == 200
    twin = admin.post(PAGE, add="", name="Twin", origins=unregistered.url).url
    assert "registered already" in admin.post(twin, save="", **unregistered.details).text


@pytest.mark.parametrize(
    "typed", ["http://lms.example.edu", "ftp://a.example", "https://a@b.example", "*"]
)
def test_an_unsafe_address_is_refused(admin, typed):
    assert admin.post(PAGE, add="", name="X", origins=typed).status_code == 200
    assert not Platform.objects.exists()


def test_a_removed_lms_launches_nobody_and_work_stays(ada, admin, klass):
    admin.post(f"{PAGE}{Platform.objects.get().pk}/", remove="", sure="on")
    assert Client().get(ada.lms.login_url("ada")).status_code == 400
    assert ada.enrolment.klass == klass
