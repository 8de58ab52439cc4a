"""Every page that gives a right, with an account that only has the address."""

import re
from typing import NamedTuple

import pytest
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.audit.models import Entry
from kavra_platform.people.models import RightsInvitation
from tests.platform.conftest import Guest, Person, text_of
from tests.platform.roster.conftest import sign_up_by

STAFF, OWNERS, SITE = "/classes/fall/settings/staff/", "/site/owners/", "/site/invitations/"


class Right(NamedTuple):
    page: str
    form: dict
    opens: str
    logged: str

    def offer(self, granter, email="Prof@example.org", **more):
        return granter.post(self.page, add="", email=email, **self.form, **more)

    def is_held_by(self, person):
        return person.get(self.opens).status_code == 200


RIGHTS = {
    "assistant": Right(
        STAFF, {"role": "assistant"}, "/classes/fall/gradebook/", "Made them an assistant"
    ),
    "class teacher": Right(STAFF, {"role": "teacher"}, STAFF, "Made them a teacher"),
    "owner": Right(
        OWNERS,
        {"course": "transformers"},
        "/authoring/courses/transformers/",
        "Made them an owner of the course “transformers”",
    ),
    "author": Right(SITE, {"is_author": "on"}, "/authoring/", "Made them an author"),
    "teacher": Right(SITE, {"is_teacher": "on"}, "/classes/new/", "Let them start classes"),
    "admin": Right(SITE, {"is_superuser": "on"}, "/site/people/", "Made them a site admin"),
}
ASSISTANT = RIGHTS["assistant"]


@pytest.fixture(params=RIGHTS)
def right(request, klass):
    return RIGHTS[request.param]


@pytest.fixture
def granter(right, teacher, admin):
    return teacher if right.page == STAFF else admin


def link_in(response):
    return re.search(r'id="link" value="http://testserver([^"]+)"', response.text)[1]


def test_a_right_goes_to_the_links_holder_not_to_the_address(right, granter, settings):
    settings.KAVRA_SIGNUP = False
    squatter = Person("prof")
    assert "not proven" in right.offer(granter, account=squatter.user.pk).text
    link = link_in(right.offer(granter))
    assert link.split("/")[-2] not in str(RightsInvitation.objects.values())
    assert 'value="prof+2@example.org"' in Guest().get(link).text
    real = sign_up_by(link, "prof+2@example.org")
    assert (right.is_held_by(real), right.is_held_by(squatter)) == (True, False)
    assert real.get(real.reply.url).status_code == 200
    entry = Entry.objects.first()
    assert (str(entry), entry.by, entry.user.email) == (
        right.logged,
        granter.user,
        "prof+2@example.org",
    )
    assert squatter.post(link, accept="").status_code == 404
    assert not User.objects.filter(address_proven=True).exists()


def test_a_proven_account_is_shown_and_then_picked(right, granter):
    proven, other = Person("prof", address_proven=True), Person("other", address_proven=True)
    assert f'name="account" value="{proven.user.pk}"' in right.offer(granter).text
    right.offer(granter, account=other.user.pk)
    assert (right.is_held_by(proven), right.is_held_by(other)) == (False, False)
    assert link_in(right.offer(granter, by_link=""))
    assert right.offer(granter, account=proven.user.pk).status_code == 302
    assert right.is_held_by(proven)


def test_only_an_admins_link_proves_an_address(klass, teacher, admin):
    person = Person("prof")
    for granter, is_proven in ((teacher, False), (admin, True)):
        person.post(link_in(ASSISTANT.offer(granter)), accept="")
        assert ('name="account"' in RIGHTS["admin"].offer(admin).text) == is_proven
    User.objects.filter(pk=person.user.pk).update(is_active=False)
    assert link_in(RIGHTS["admin"].offer(admin))


def test_ticking_a_right_for_an_unproven_account_makes_a_link(admin):
    person = Person("prof", is_author=True)
    reply = admin.post(f"/site/people/{person.user.pk}/", save="", is_superuser="on")
    assert [RIGHTS[name].is_held_by(person) for name in ("author", "admin")] == [False, False]
    assert "checked" not in reply.text
    person.post(link_in(reply), accept="")
    assert RIGHTS["admin"].is_held_by(person)


@pytest.mark.parametrize(
    "how", ["expired", "cancelled", "removed", "demoted", "deactivated", "erased"]
)
def test_a_staff_link_ends_for_good(klass, teacher, admin, how):
    maker = Person("maker")
    role = klass.staff.create(user=maker.user, role="teacher")
    link, others = link_in(ASSISTANT.offer(maker)), link_in(ASSISTANT.offer(teacher))
    made, person = RightsInvitation.objects.filter(by=maker.user), f"/site/people/{maker.user.pk}/"
    if how == "expired":
        made.update(expires_at=timezone.now())
    elif how == "cancelled":
        teacher.post(STAFF, cancel=made.get().pk)
    elif how == "deactivated":
        admin.post(person, deactivate="")
        admin.post(person, reactivate="")
    elif how == "erased":
        admin.post(f"{person}erase/", erase="", email=maker.user.email)
    else:
        teacher.post(STAFF, **{"remove" if how == "removed" else "assistant": role.pk})
        klass.staff.update_or_create(user=maker.user, defaults={"role": "teacher"})
    assert [Guest().get(each).status_code for each in (link, others)] == [404, 200]


def test_an_admins_links_end_when_they_stop_being_one(right, admin):
    maker = Person("maker", is_superuser=True)
    link = link_in(right.offer(maker))
    admin.post(f"/site/people/{maker.user.pk}/", save="", is_teacher="on", is_author="on")
    User.objects.filter(pk=maker.user.pk).update(is_superuser=True)
    assert sign_up_by(link).reply.status_code == 404


def test_a_teacher_sees_and_cancels_only_their_classes_links(klass, teacher, admin):
    link = link_in(RIGHTS["admin"].offer(admin))
    assert "prof@" not in teacher.get(STAFF).text
    teacher.post(STAFF, cancel=RightsInvitation.objects.get().pk)
    assert Guest().get(link).status_code == 200


def test_a_link_never_demotes_and_is_not_spent_by_its_maker(klass, teacher, classmate):
    klass.staff.create(user=classmate.user, role="teacher")
    link = link_in(ASSISTANT.offer(teacher))
    assert "You made this link" in text_of(teacher.post(link, accept=""))
    assert classmate.post(link, accept="").status_code == 302
    assert classmate.user.staff_roles.get().role == "teacher"


def test_roles_change_but_a_teacher_stays(klass, teacher, assistant):
    own, other = (person.user.staff_roles.get().pk for person in (teacher, assistant))
    for button in ("remove", "assistant"):
        assert "A class needs a teacher" in teacher.post(STAFF, **{button: own}).text
    teacher.post(STAFF, teacher=other)
    assert teacher.post(STAFF, remove=own).url == "/classes/"
    assert klass.staff.get().user == assistant.user
    assert [(str(entry), entry.user) for entry in Entry.objects.all()[:2]] == [
        ("Took them off the staff", teacher.user),
        ("Made them a teacher", assistant.user),
    ]


def test_an_owner_is_added_and_removed_once(course, admin):
    owner, person = RIGHTS["owner"], Person("prof", address_proven=True)
    for _ in range(2):
        owner.offer(admin, account=person.user.pk)
    for _ in range(2):
        admin.post(OWNERS, remove=person.user.pk, course=course.pk)
    assert not owner.is_held_by(person)
    assert [str(entry) for entry in Entry.objects.reverse()] == [
        "Made them an author",
        owner.logged,
        "Took them off the owners of the course “transformers”",
    ]


def test_an_invalid_invitation_form_says_why(admin):
    assert "Tick at least one" in admin.post(SITE, add="", email="a@example.org").text
    assert "at most 254" in RIGHTS["author"].offer(admin, "a" * 250 + "@example.org").text
    assert not RightsInvitation.objects.exists()


@pytest.mark.parametrize("is_proven", [False, True])
def test_erasing_an_account_leaves_a_link_for_the_addresss_real_owner(admin, is_proven):
    person = Person("prof", address_proven=is_proven)
    link = link_in(RIGHTS["teacher"].offer(admin, by_link=""))
    admin.post(f"/site/people/{person.user.pk}/erase/", erase="", email=person.user.email)
    assert Guest().get(link).status_code == (404 if is_proven else 200)
