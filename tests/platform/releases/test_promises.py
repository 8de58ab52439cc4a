"""The addresses in docs/promises.md. Other people's links and settings hold them."""

import re

from django.core import signing
from django.urls import resolve

from tests.support import decoder
from tests.support.site import ROOT

PROMISES = (ROOT / "docs/promises.md").read_text()


def test_every_promised_page_is_there(klass, teacher, learner):
    table = PROMISES.partition("## Page addresses")[2].partition("\n## ")[0]
    cells = "".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    ids = {"COURSE": "transformers", "LESSON": "decoder", "QUESTION": decoder.EXERCISE}
    ids |= {"CLASS": klass.slug, "CODE": "any"}
    found = {}
    for address in re.findall("`(.*?)`", cells):
        person = teacher if address == "/classes/CLASS/" else learner
        path = re.sub("[A-Z]+", lambda name: ids[name[0]], address)
        found[address] = person.client.get(path, follow=True).status_code
    assert len(found) >= 13
    assert found == dict.fromkeys(found, 200)


def test_the_addresses_that_other_programs_are_given():
    promised = {
        "/healthz": "healthz",
        "/metrics": "metrics",
        "/accounts/campus/callback/": "campus_callback",
    }
    assert {
        path: resolve(path).url_name for path in promised if f"`{path}`" in PROMISES
    } == promised


def test_links_that_were_handed_out_keep_their_addresses():
    routes = [resolve(f"{start}abc/").url_name for start in ("/invitations/", "/accounts/reset/")]
    assert routes == ["invitation", "password_reset"]


def test_links_in_mail_that_was_sent_keep_working(learner):
    user = learner.user
    off = signing.Signer(salt="unsubscribe", sep=".").sign(str(user.pk))
    check = signing.TimestampSigner(salt="address check", sep=".").sign_object(
        [user.pk, user.email]
    )
    learner.post(f"/notifications/off/{off}/")
    learner.post(f"/accounts/confirm/{check}/")
    user.refresh_from_db()
    assert (user.wants_notices, user.address_proven) == (False, True)
