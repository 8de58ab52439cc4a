import csv
import re
from datetime import UTC, datetime

import pytest
from django.db.migrations.loader import MigrationLoader

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Question
from kavra_platform.roster.invitations import invite
from kavra_platform.roster.models import Invitation
from kavra_platform.scoring.schedule import Schedule
from kavra_platform.study.joining import join
from kavra_platform.submissions.models import Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Guest, Person, answered, assign, text_of
from tests.platform.roster.conftest import ROSTER, link_for, page_of, sign_up_by, signs_in
from tests.support import decoder


def test_a_link_makes_one_account_even_without_open_signup(assistant, isil, settings):
    settings.KAVRA_SIGNUP = False
    link, spare = link_for(assistant, isil), link_for(assistant, isil)
    assert link.split("/")[2] not in str(list(Invitation.objects.values()))
    visitor = Guest()
    visitor.submit("print(1)")
    assert "This invitation is for Işıl Çağlayan" in text_of(visitor.get(link))
    assert visitor.get(sign_up_by(link, visitor=visitor).reply.url).status_code == 200
    isil.refresh_from_db()
    assert (isil.user.email, isil.made_account) == ("isil@example.org", True)
    assert Submission.objects.get().learner == isil.user
    assert signs_in("isil@example.org")
    assert [sign_up_by(x, "b@example.org").reply.status_code for x in (link, spare)] == [404, 404]


def test_an_address_too_long_to_store_is_refused(teacher, isil):
    reply = sign_up_by(link_for(teacher, isil), f"{'a' * 250}@example.org").reply
    assert "at most 254" in text_of(reply)


def test_an_address_claims_nothing(klass, teacher, isil):
    squatter = Person("isil")
    assert join(klass, squatter.user, None) is None
    link = link_for(teacher, isil)
    assert 'value="isil+2@example.org"' in Guest().get(link).text
    assert "Another account has this address" in text_of(sign_up_by(link).reply)
    sign_up_by(link, "isil+2@example.org")
    isil.refresh_from_db()
    assert isil.user.email == "isil+2@example.org"
    assert User.objects.get(email="isil@example.org") == squatter.user


@pytest.mark.parametrize("how", ["expire", "cancel", "cancel all", "drop", "readdress"])
def test_a_link_stops_working(teacher, isil, how):
    link = link_for(teacher, isil)
    if how == "expire":
        Invitation.objects.update(expires_at=datetime.now(UTC))
    elif how == "readdress":
        teacher.post(page_of(isil), save="", name="Işıl", email="right@example.org")
    else:
        teacher.post(ROSTER if "all" in how else page_of(isil), **{how.split()[0]: ""})
    teacher.post(page_of(isil), put_back="")
    assert sign_up_by(link).reply.status_code == 404


@pytest.mark.parametrize("how", ["removed", "deactivated", "erased", "no longer an admin"])
def test_links_end_for_good_with_their_makers_rights(klass, teacher, assistant, admin, isil, how):
    maker = Person("other", is_superuser=True) if "admin" in how else assistant
    elsewhere = start_class(Class(name="Spring", course=klass.course), teacher.user)
    elsewhere.staff.create(user=maker.user, role="assistant")
    listed = elsewhere.enrolments.create(name="Listed", number="1", listed=True)
    others = [link_for(teacher, isil), f"/invitations/{invite(listed, maker.user)}/"]
    links = [
        link_for(maker, isil),
        *re.findall(r"/invitations/\w+/", maker.post(ROSTER, invite_all="").text),
    ]
    assert [Guest().get(link).status_code for link in links] == [200] * 4
    person = f"/site/people/{maker.user.pk}/"
    if how == "removed":
        staff = "/classes/fall/settings/staff/"
        assert "Assistant 4" in text_of(teacher.get(staff))
        teacher.post(staff, remove=klass.staff.get(user=maker.user).pk)
        assert str(klass.audit_entries.first()) == "Ended the links that they had made: 4"
        klass.staff.create(user=maker.user, role="assistant")
    elif how == "erased":
        admin.post(f"{person}erase/", erase="", email=maker.user.email)
    else:
        admin.post(person, **{"deactivate" if how == "deactivated" else "save": ""})
        User.objects.filter(pk=maker.user.pk).update(is_active=True, is_superuser=True)
    assert [Guest().get(link).status_code for link in links] == [404] * 4
    in_other_class = 404 if how in ("deactivated", "erased") else 200
    assert [Guest().get(link).status_code for link in others] == [200, in_other_class]


def test_a_link_is_checked_against_its_maker_when_used(klass, assistant, isil):
    link = link_for(assistant, isil)
    assistant.user.staff_roles.all().delete()
    assert sign_up_by(link).reply.status_code == 404


def test_the_upgrade_finds_each_links_maker_and_ends_none(klass, teacher, assistant, isil):
    gone = Person("gone")
    klass.staff.create(user=gone.user, role="assistant")
    links = [link_for(maker, isil) for maker in (teacher, gone, assistant)]
    teacher.post(ROSTER, invite_all="")
    gone.user.staff_roles.all().delete()
    Invitation.objects.update(by=None)
    # Release 0.1 stored an action as its English sentence.
    for action, sentence in {
        "invitation_made": "Made an invitation link",
        "invitations_made": "Made invitation links: %(count)s",
    }.items():
        klass.audit_entries.filter(action=action).update(action=sentence)
    step = ("roster", "0003_find_link_makers")
    loader = MigrationLoader(None)
    loader.get_migration(*step).operations[0].code(loader.project_state(step).apps, None)
    makers = Invitation.objects.order_by("pk").values_list("by__name", flat=True)
    assert list(makers) == ["teacher", None, "assistant", *["teacher"] * 3]
    assert [Guest().get(link).status_code for link in links] == [200] * 3


def test_accepting_with_an_account_and_detaching_it(klass, teacher, classmate, isil):
    link = link_for(teacher, isil)
    assert "on this class's staff" in text_of(teacher.post(link, accept=""))
    assert classmate.get(link).status_code == 200
    assert classmate.post(link, accept="").url == "/classes/fall/mine/"
    another = link_for(teacher, klass.enrolments.get(number="00107"))
    assert "already, as Işıl Çağlayan" in text_of(classmate.post(another, accept=""))
    teacher.post(page_of(isil), release="")
    assert classmate.get("/classes/fall/mine/").status_code == 404
    assert link_for(teacher, isil)


def test_all_links_as_a_file(klass, teacher, assistant, isil):
    klass.enrolments.filter(pk=isil.pk).update(name="=1+1")
    earlier = link_for(teacher, isil)
    file = assistant.post(ROSTER, invite_all="").content.decode("utf-8-sig")
    header, first, *rest = csv.reader(file.splitlines())
    assert header == ["Student number", "Name", "Email", "Section", "Invitation link"]
    assert (first[:4], len(rest)) == (['="00042"', "'=1+1", "isil@example.org", "A"], 2)
    assert [Guest().get(link).status_code for link in (earlier, first[4])] == [200, 200]


@pytest.mark.parametrize("by", ["learner", "teacher"])
def test_two_enrolments_become_one_and_lose_nothing(klass, teacher, learner, isil, by):
    joined, section = learner.enrolment, klass.sections.get(name="B")
    klass.enrolments.filter(pk=joined.pk).update(section=section)
    answered(learner, decoder.EXERCISE, 1)
    assignment = assign(klass, due_at=datetime(2030, 1, 1, tzinfo=UTC), attempts=2)
    assignment.extensions.create(enrolment=joined, extra_attempts=3)
    assignment.extensions.create(section=section, due_at=datetime(2030, 1, 9, tzinfo=UTC))
    one, two, three = Question.objects.order_by("pk")[:3]
    scores = [(joined, one, 0.1), (joined, two, 0.9), (isil, two, 0.5), (isil, three, 0.3)]
    for enrolment, question, score in scores:
        enrolment.overrides.create(question=question, score=score, reason=f"was {score}")
    if by == "learner":
        learner.post(link_for(teacher, isil), accept="")
    else:
        assert "Merge the two" in text_of(teacher.get(page_of(joined)))
        assert teacher.post(page_of(joined), merge="", into=isil.pk).url == page_of(isil)
    enrolment = learner.user.enrolments.get()
    assert (enrolment, enrolment.section.name, enrolment.made_account) == (isil, "A", False)
    (terms,) = Schedule([klass]).of(enrolment).values()
    assert (terms.due_at.day, terms.attempts) == (9, 5)
    assert sorted(enrolment.overrides.values_list("score", flat=True)) == [0.1, 0.3, 0.9]
    assert str(klass.audit_entries.get(reason="was 0.5")).endswith("over 50%")
    assert Submission.objects.get().learner == enrolment.user


def test_a_taken_enrolment_cannot_be_merged_into(teacher, learner, isil):
    sign_up_by(link_for(teacher, isil))
    page = teacher.post(page_of(learner.enrolment), merge="", into=isil.pk)
    assert "merged into a free place" in text_of(page)
