import re

import pytest

from kavra_platform.accounts.models import User
from kavra_platform.audit.models import Entry
from kavra_platform.courses.models import Course
from kavra_platform.roster.models import JoinRequest
from kavra_platform.submissions.models import Submission
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, answered, enrol, queries, text_of
from tests.platform.roster.conftest import ROSTER, link_for, page_of, sign_up_by
from tests.support import decoder

REQUESTS, MINE = f"{ROSTER}requests/", "/classes/fall/mine/"
JOINED = f"{REQUESTS}?show=joined"


def offers(page, enrolment):
    return bool(re.search(rf'value="{enrolment.pk}"\s*>\s*<span>', page))


def named(mailbox, name):
    person = Person(mailbox)
    person.user.name = name
    person.user.save()
    return person


def ask(klass, person, **form):
    person.reply = person.client.post(f"/join/?code={klass.join_code}", form, follow=True)
    return person


def decide(staff, person, choice="", typed=""):
    number = person.user.pk
    return staff.post(
        REQUESTS, person=number, **{f"choice-{number}": choice, f"typed-{number}": typed}
    )


def logged(person):
    return [str(entry) for entry in Entry.objects.filter(user=person.user).reverse()]


@pytest.fixture
def waiting(klass, isil):
    return ask(klass, named("second", "Işıl Çağlayan"), section=klass.sections.get(name="B").pk)


def test_with_a_roster_the_code_gives_no_access(klass, teacher, waiting):
    Course.objects.update(private=True)
    assert "Fall Waiting for approval" in text_of(waiting.reply)
    assert "You have asked to join" in waiting.get(f"/join/?code={klass.join_code}").text
    assert [waiting.get(path).status_code for path in (MINE, decoder.LESSON)] == [404, 404]
    assert waiting.submit("print(1)").status_code == 404
    assert Caller(waiting).send("GET", "/courses/transformers").status_code == 404
    ask(klass, waiting)
    assert logged(waiting) == ["Asked to join by the code"]
    assert "1 person is waiting" in text_of(teacher.get("/classes/fall/gradebook/"))


@pytest.mark.parametrize("how", ["chosen", "00042", " ISIL@example.org "])
def test_approving_as_a_person_on_the_list(klass, teacher, assistant, isil, waiting, how):
    link = link_for(teacher, isil)
    answer = {"choice": isil.pk} if how == "chosen" else {"typed": how}
    assert decide(assistant, waiting, **answer).status_code == 302
    place = waiting.user.enrolments.get()
    assert (place, place.section.name, place.made_account) == (isil, "A", False)
    assert (waiting.get(MINE).status_code, sign_up_by(link).reply.status_code) == (200, 404)
    assert logged(waiting)[1:] == ["Approved their request to join, as a person on the list"]
    assert "Waiting for approval" not in waiting.get("/classes/").text
    assert "decided about this person meanwhile" in text_of(decide(teacher, waiting, "decline"))


def test_only_a_teacher_approves_a_new_learner(teacher, assistant, learner, waiting):
    assert decide(assistant, waiting, "new").status_code == 403
    assert decide(assistant, learner, "decline").status_code == 403
    decide(teacher, waiting, "new")
    place = waiting.user.enrolments.get()
    assert (place.listed, place.section.name, waiting.get(MINE).status_code) == (False, "B", 200)
    assert logged(waiting)[1:] == ["Approved them as a learner who is not on the list"]
    assert "second@" not in teacher.get(REQUESTS).text + teacher.get(JOINED).text


def test_a_declined_person_is_told_and_can_still_be_approved(klass, teacher, isil, waiting):
    for _ in range(2):
        decide(teacher, waiting, "decline")
    assert "was declined" in text_of(ask(klass, waiting).reply)
    assert logged(waiting)[1:] == ["Declined their request to join"]
    assert "second@" not in teacher.get(REQUESTS).text
    assert "second@" in teacher.get(f"{REQUESTS}?show=declined").text
    decide(teacher, waiting, isil.pk)
    assert waiting.get(MINE).status_code == 200


@pytest.mark.parametrize(
    ("mailbox", "name", "number", "is_offered"),
    [
        ("isil", "X", "", True),
        ("isil+2", "X", "", True),
        ("x", "X", "42", True),
        ("x", "CAGLAYAN, ISIL", "", True),
        ("x", "Işıl Nur Çağlayan", "", True),
        ("x", "Işıl Yılmaz", "43", False),
        ("x", "?", "", False),
    ],
)
def test_likely_matches_are_offered_but_not_chosen(
    klass, teacher, isil, mailbox, name, number, is_offered
):
    ask(klass, named(mailbox, name), number=number)
    page = teacher.get(REQUESTS).text
    assert (offers(page, isil), 'value="" checked' in " ".join(page.split())) == (is_offered, True)


def test_a_second_account_is_pointed_out_and_gets_no_taken_enrolment(teacher, isil, waiting):
    sign_up_by(link_for(teacher, isil))
    assert "in the class as isil@example.org. A second account" in text_of(teacher.get(REQUESTS))
    assert "an account in the class already" in text_of(decide(teacher, waiting, isil.pk))
    assert not waiting.user.enrolments.exists()


def test_a_dropped_learner_does_not_come_back_by_a_new_account(klass, teacher, isil):
    klass.enrolments.update(dropped=True)
    again = ask(klass, named("again", isil.name))
    assert "who was dropped from the class" in text_of(teacher.get(REQUESTS))
    assert "or was dropped" in text_of(decide(teacher, again, isil.pk))
    assert again.get(MINE).status_code == 404


def test_an_invitation_settles_a_request_and_a_detached_account_waits(
    klass, teacher, isil, waiting
):
    waiting.post(link_for(teacher, isil), accept="")
    assert not JoinRequest.objects.exists()
    teacher.post(page_of(isil), release="")
    assert "Waiting for approval" in ask(klass, waiting).reply.text


def test_those_who_joined_before_the_list_stay_and_are_checked(klass, teacher, learner, isil):
    answered(learner, decoder.EXERCISE, 1)
    assert learner.get(MINE).status_code == 200
    assert "1 learner joined by the code" in text_of(teacher.get(ROSTER))
    assert offers(teacher.get(JOINED).text, isil)
    decide(teacher, learner, isil.pk)
    assert (learner.user.enrolments.get(), Submission.objects.get().learner) == (isil, learner.user)
    assert "may be on the list too" not in teacher.get(ROSTER).text


def test_an_early_joiner_who_then_makes_a_second_account_is_pointed_out(klass, teacher, isil):
    enrol(klass, named("early", isil.name))
    sign_up_by(link_for(teacher, isil))
    assert "in the class as isil@example.org. A second account" in text_of(teacher.get(JOINED))


def test_an_approved_learner_who_is_listed_later_is_checked_again(klass, teacher, learner, isil):
    decide(teacher, learner, "new")
    assert "learner@" not in teacher.get(JOINED).text
    teacher.post(f"{ROSTER}new/", name="Late", email=learner.user.email)
    assert "learner@" in teacher.get(JOINED).text
    decide(teacher, learner, "decline")
    assert learner.get(MINE).status_code == 404


def test_each_of_many_decisions_stands_alone(klass, teacher, assistant, isil, waiting):
    people = [waiting, *(ask(klass, Person(name)) for name in "abcde"), ask(klass, assistant)]
    answers = [
        (isil.pk, ""),
        (isil.pk, ""),
        ("", "99\0"),
        ("new", "00107"),
        ("", ""),
        ("new", ""),
        ("", "00107"),
    ]
    form = {"person": [*(person.user.pk for person in people), "x", 10**30]}
    for person, (choice, typed) in zip(people, answers, strict=True):
        form |= {f"choice-{person.user.pk}": choice, f"typed-{person.user.pk}": typed}
    text = text_of(teacher.post(REQUESTS, **form))
    for refusal in (
        "a: This person has",
        "b: Nobody on",
        "c: Either choose",
        "assistant: They are",
    ):
        assert refusal in text
    assert [person.user.name for person in people if person.user.enrolments.exists()] == [
        isil.name,
        "e",
    ]


def test_a_bad_number_is_refused(klass, isil, classmate):
    assert "at most 64" in ask(klass, classmate, number="1" * 65).reply.text
    assert not JoinRequest.objects.exists()


def test_the_page_costs_the_same_however_many_wait(klass, teacher, waiting):
    few = queries(teacher, REQUESTS)
    for number in range(60):
        klass.join_requests.create(
            user=User.objects.create(email=f"{number}@x.org", name="Işıl Çağlayan")
        )
    assert queries(teacher, REQUESTS) == few
