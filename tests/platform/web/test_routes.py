"""Every route, as every kind of person."""

import pytest
from django.db import transaction

from kavra_platform.courses.models import Question
from tests.platform.term import POST_ONLY, ROLES, RULES, Term, routes
from tests.support import decoder


@pytest.fixture
def term(course, slot):
    return Term(course, slot)


def is_turned_away(response):
    asks_to_sign_in = response.get("Location", "").startswith("/accounts/login/?next=")
    assert response.status_code < 500 or response.wsgi_request.path == "/healthz"
    return asks_to_sign_in or response.status_code in (401, 403, 404, 405)


def test_every_route_has_a_rule():
    assert set(routes()) == set(RULES)


def test_each_route_admits_just_whom_its_rule_names(term):
    version = Question.objects.get(slug=decoder.EXERCISE).current_id
    admitted, posted = {}, {}
    # They are absent without a provider; tests/platform/campus tries them with one.
    tried = [name for name in routes() if not name.startswith("campus")]
    for name in tried:
        form = {"version": 1 if "preview" in name else version, "number": 1, "stage": 1}
        address, admitted[name], posted[name] = term.address(name), set(), set()
        for role in ROLES:
            client = term.people[role].client
            if name not in POST_ONLY and not is_turned_away(client.get(address)):
                admitted[name].add(role)
            if name != "account_logout":
                with transaction.atomic():
                    if not is_turned_away(client.post(address, form)):
                        posted[name].add(role)
                    transaction.set_rollback(True)
    admitted |= {name: posted[name] for name in POST_ONLY}
    assert admitted == {name: RULES[name] for name in tried}
    assert {
        name: roles - RULES[name] for name, roles in posted.items() if roles - RULES[name]
    } == {}


def test_staff_reach_nothing_of_another_class_through_their_own(term):
    colleague = term.people["colleague"]
    inside = [name for name, values in routes().items() if values == ("klass", "number")]
    assert len(inside) >= 5
    for name in inside:
        address = term.address(name).replace("/fall/", "/other/")
        assert (name, colleague.get(address).status_code) == (name, 404)
