from datetime import UTC, datetime

import pytest

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.core.exceptions import Refused
from kavra_platform.roster.models import Reset
from kavra_platform.roster.password_resets import reset_link
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Guest, Person, enrol, text_of
from tests.platform.roster.conftest import link_for, page_of, sign_up_by, signs_in

NEW = "another long phrase"


@pytest.fixture
def invited(teacher, isil):
    person = sign_up_by(link_for(teacher, isil))
    person.user = User.objects.get(email="isil@example.org")
    return person


def test_a_link_sets_the_password_once_and_ends_sessions(assistant, isil, invited):
    earlier, link = link_for(assistant, isil, "reset"), link_for(assistant, isil, "reset")
    assert Guest().get(earlier).status_code == 404
    assert "too short" in text_of(Guest().post(link, password="abc"))
    assert Guest().post(link, password=NEW).url == "/"
    assert (signs_in("isil@example.org", NEW), signs_in("isil@example.org")) == (True, False)
    assert invited.get("/classes/fall/mine/").status_code == 302
    assert Guest().post(link, password=NEW).status_code == 404


@pytest.mark.parametrize(
    "right", ["is_superuser", "is_staff", "is_author", "is_teacher", "class staff", "owner"]
)
def test_only_plain_learners_both_when_made_and_when_used(klass, teacher, isil, invited, right):
    link = link_for(teacher, isil, "reset")
    if right == "class staff":
        start_class(Class(name="Other", course=klass.course), invited.user)
    elif right == "owner":
        klass.course.owners.add(invited.user)
    else:
        User.objects.filter(pk=invited.user.pk).update(**{right: True})
    assert link_for(teacher, isil, "reset") is None
    assert Guest().post(link, password=NEW).status_code == 404


@pytest.mark.parametrize("how", ["expired", "password changed", "maker left", "deactivated"])
def test_a_link_stops_working(assistant, isil, invited, how):
    link = link_for(assistant, isil, "reset")
    if how == "expired":
        Reset.objects.update(expires_at=datetime.now(UTC))
    elif how == "maker left":
        assistant.user.staff_roles.all().delete()
    else:
        change = {"is_active": False} if how == "deactivated" else {"password": "other"}
        User.objects.filter(pk=invited.user.pk).update(**change)
    assert Guest().get(link).status_code == 404


def test_no_link_is_made_for_a_deactivated_account(teacher, isil, invited):
    User.objects.filter(pk=invited.user.pk).update(is_active=False)
    assert "Only a site admin can reactivate" in text_of(teacher.post(page_of(isil), reset=""))
    assert not Reset.objects.exists()


def test_only_accounts_that_their_own_invitation_made(klass, teacher, classmate, invited, rf):
    enrolment = klass.enrolments.get(number="00107")
    classmate.post(link_for(teacher, enrolment), accept="")
    assert link_for(teacher, enrolment, "reset") is None
    colleague = Person("colleague", is_teacher=True).user
    enrol(start_class(Class(name="Other", course=klass.course), colleague), invited)
    with pytest.raises(Refused):
        reset_link(rf.get("/"), colleague, invited.user)


@pytest.mark.parametrize("tie", ["in it", "dropped from it", "waiting for it"])
def test_staff_reset_only_those_whose_every_class_they_staff(klass, assistant, isil, invited, tie):
    earlier = link_for(assistant, isil, "reset")
    other = start_class(Class(name="Other", course=klass.course), Person("colleague").user)
    if tie == "waiting for it":
        other.join_requests.create(user=invited.user)
    else:
        enrol(other, invited, dropped=tie != "in it")
    assert Guest().post(earlier, password=NEW).status_code == 404
    assert link_for(assistant, isil, "reset") is None
    other.staff.create(user=assistant.user, role="assistant")
    assert Guest().post(link_for(assistant, isil, "reset"), password=NEW).url == "/"


def test_a_link_stays_ended_when_its_maker_comes_back(klass, teacher, assistant, isil, invited):
    link = link_for(assistant, isil, "reset")
    teacher.post("/classes/fall/settings/staff/", remove=assistant.user.staff_roles.get().pk)
    klass.staff.create(user=assistant.user, role="assistant")
    assert Guest().get(link).status_code == 404


def test_an_account_that_staff_could_have_taken_is_not_proven(assistant, isil, invited):
    User.objects.filter(pk=invited.user.pk).update(address_proven=True)
    Guest().post(link_for(assistant, isil, "reset"), password=NEW)
    assert not User.objects.get(pk=invited.user.pk).address_proven


def test_an_admin_resets_anyone(admin, teacher, rf):
    Guest().post(reset_link(rf.get("/"), admin.user, teacher.user), password=NEW)
    assert signs_in("teacher@example.org", NEW)


def test_the_sign_in_page_says_whom_to_ask(db):
    assert "ask its teacher or an assistant" in text_of(Guest().get("/accounts/login/"))
