import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from kavra_platform.accounts.models import User
from kavra_platform.audit.models import Entry
from tests.platform.conftest import Person, queries


def page(person):
    return f"/site/people/{person.user.pk}/"


def logged():
    return [str(entry) for entry in Entry.objects.reverse()]


def test_finding_people(klass, admin):
    User.objects.create_user("a+b@example.org", name="İpek IŞIK", is_author=True)
    User.objects.create_user("ipek@guest.invalid", is_guest=True)

    def found(**query):
        return [str(user) for user in admin.client.get("/site/people/", query).context["page"]]

    for typed in ("ışık ipek", "isik", "A+B@", "ipek\0"):
        assert found(q=typed) == ["İpek IŞIK"]
    assert found(q="00042") == ["learner"]
    assert found(kind="teachers") == ["teacher"]
    assert found(q="[(\\ %") == found(q="z " * 5000, page="-1") == []


def test_the_list_costs_the_same_however_long(admin):
    few = queries(admin, "/site/people/")
    User.objects.bulk_create(User(email=f"{number}@example.org") for number in range(60))
    assert queries(admin, "/site/people/") == few


def test_rights_are_given_and_taken_and_logged_once(admin, learner):
    User.objects.filter(pk=learner.user.pk).update(address_proven=True)
    for _ in range(2):
        admin.post(page(learner), save="", is_author="on", is_superuser="on")
    assert [learner.get(path).status_code for path in ("/site/people/", "/staff/")] == [200, 200]
    admin.post(page(learner), save="", is_teacher="on")
    paths = ("/site/people/", "/authoring/", "/classes/new/")
    assert [learner.get(path).status_code for path in paths] == [403, 403, 200]
    assert not User.objects.get(pk=learner.user.pk).is_staff
    assert logged() == [
        "Made them an author",
        "Made them a site admin",
        "Took away their right to author",
        "Let them start classes",
        "Took away their rights as a site admin",
    ]


def test_sessions_stay_ended_after_reactivating(admin, learner):
    admin.post(page(learner), deactivate="")
    assert Session.objects.get().pk == admin.client.session.session_key
    assert not User.objects.get(pk=learner.user.pk).is_active
    admin.post(page(learner), reactivate="")
    assert learner.get("/accounts/data/").status_code == 302
    assert logged() == ["Deactivated the account", "Reactivated the account"]


@pytest.mark.parametrize(
    ("path", "button"), [("", "deactivate"), ("", "save"), ("erase/", "erase")]
)
def test_the_last_admin_stays(admin, path, button):
    Person("dormant", is_superuser=True, is_active=False)
    form = {button: "", "email": admin.user.email}
    assert "last admin" in admin.client.post(page(admin) + path, form, follow=True).text
    assert logged() == []
    Person("successor", is_superuser=True)
    assert admin.client.post(page(admin) + path, form, follow=True).status_code == 200
    assert admin.get("/site/people/").status_code in (302, 403)


def test_a_reset_link_works_until_the_account_is_deactivated(admin, learner):
    link = re.search("data-link>([^<]+)", admin.post(page(learner), reset="").text)[1]
    assert 'type="password"' in Client().get(link, follow=True).text
    admin.post(page(learner), deactivate="")
    refused = admin.client.post(page(learner), {"reset": ""}, follow=True)
    assert "This account is deactivated." in refused.text
    admin.post(page(learner), reactivate="")
    assert 'type="password"' not in Client().get(link, follow=True).text


def test_a_guest_or_a_huge_number_is_nobody(admin):
    guest = User.objects.create_user("a@guest.invalid", is_guest=True)
    for number in (guest.pk, 10**30):
        assert admin.get(f"/site/people/{number}/").status_code == 404
