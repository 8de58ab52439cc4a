from django.contrib.sessions.backends import db as stock
from django.contrib.sessions.models import Session
from django.utils import timezone

from kavra_platform.accounts.sessions import SessionStore


def test_a_session_that_django_stored_opens_until_it_expires(db):
    stored = stock.SessionStore()
    stored["guest"] = 7
    stored.save()
    assert SessionStore(stored.session_key).load() == {"guest": 7}
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(stored.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)
