from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.lti import keys
from kavra_platform.lti.models import LineItem, Platform, Score
from kavra_platform.lti.worker import send_grades
from tests.platform.conftest import Person, assign
from tests.support.lms import LEARNER, TEACHER, Canvas, Lms, Moodle, key_pair

every_lms = pytest.mark.parametrize("kind", [Lms, Moodle, Canvas])


@pytest.fixture
def kind():
    return Lms


@pytest.fixture
def unregistered(db, kind, monkeypatch):
    cache.clear()
    names = iter(range(9))
    monkeypatch.setattr(keys, "generate_key_pair", lambda _bits: key_pair(next(names)))
    with kind() as lms:
        lms.tool_keys = Client().get("/lti/jwks").json()
        yield lms


@pytest.fixture
def lms(unregistered):
    unregistered.platform = Platform.objects.create(**unregistered.details)
    return unregistered


class Browser(Person):
    """Someone in the LMS. `person` is who the browser is signed in as already."""

    def __init__(self, lms, sub, roles=LEARNER, person=None, **details):
        self.lms, self.sub, self.roles = lms, sub, roles
        self.details = {"name": sub.title(), "email": f"{sub}@lms.example.org"} | details
        self.client = person.client if person else Client()

    def signed_form(self, **launch):
        login = self.client.get(self.lms.login_url(self.sub, self.roles, **self.details | launch))
        assert login.status_code == 302, login.text
        return self.lms.authorize(dict(parse_qsl(urlsplit(login.url).query)))

    def launch(self, form=None, **launch):
        self.page = self.client.post("/lti/launch", form or self.signed_form(**launch), follow=True)
        return self.page

    def press(self, **form):
        self.page = self.client.post(self.page.wsgi_request.path, form, follow=True)
        return self.page

    @property
    def at(self):
        return self.page.wsgi_request.path

    @property
    def user(self):
        return User.objects.filter(pk=self.client.session.get("_auth_user_id")).first()

    @property
    def enrolment(self):
        return self.user.enrolments.get()


@pytest.fixture
def instructor(lms, klass, teacher):
    """The class's teacher, who has linked it."""
    browser = Browser(lms, "hoca", TEACHER, teacher)
    browser.launch()
    browser.press(connect="")
    browser.press(link=klass.pk)
    assert browser.at == "/classes/fall/"
    return browser


@pytest.fixture
def homework(klass):
    return assign(klass, due_at=timezone.now() + timedelta(days=1))


@pytest.fixture
def ada(lms, instructor, homework):
    """A learner who has opened the homework's link, which has the LMS's column 1."""
    lms.add_column({"label": "Decoder"})
    (browser := Browser(lms, "ada")).launch(lesson="decoder", column="1")
    return browser


def work(*, later=False):
    """One round of a slot's sending. `later` skips the pauses between tries."""
    if later:
        now = timezone.now()
        Score.objects.update(due_at=now)
        LineItem.objects.update(due_at=now)
        Platform.objects.update(paused_until=now)
    send_grades()
