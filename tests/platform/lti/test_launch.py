import time
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from kavra_platform.lti import login, verification
from kavra_platform.lti.models import Identity, Launch, Platform
from tests.platform.conftest import Person, answered, text_of
from tests.platform.exams.conftest import set_exam
from tests.platform.lti.conftest import Browser, work
from tests.support.lms import ASSISTANT, CLAIM, MEMBERSHIP, TEACHER, Answer, Lms


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def test_a_learner_is_signed_in_enrolled_and_in_the_lesson(ada, klass):
    assert (ada.at, ada.page.status_code) == ("/courses/transformers/decoder/", 200)
    assert (ada.enrolment.klass, ada.enrolment.name) == (klass, "Ada")
    assert not ada.user.has_usable_password()
    assert not ada.user.address_proven
    first = ada.user
    again = Browser(ada.lms, "ada", email="changed@example.org")
    again.launch()
    assert (again.user, again.at) == (first, "/classes/fall/mine/")


def test_a_link_to_an_exam_opens_its_start_page(lms, instructor, klass):
    exam = set_exam(klass)
    (ada := Browser(lms, "ada")).launch(lesson=exam.lesson.slug)
    instructor.launch(lesson=exam.lesson.slug)
    assert (ada.at, instructor.at) == (f"/exams/{exam.pk}/", f"/classes/fall/exams/{exam.pk}/")


def test_a_teachers_first_launch_starts_a_class_and_gives_nothing_more(lms, course):
    admin_there = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
    (hoca := Browser(lms, "hoca", [*TEACHER, admin_there])).launch()
    assert 'value="ML 101"' in hoca.press(create="").text
    hoca.press(start="", name="ML 101", course=course.pk, time_zone="UTC")
    assert (hoca.at, hoca.page.status_code) == ("/classes/ml-101/", 200)
    assert hoca.user.staff_roles.get().role == "teacher"
    for page in ("/site/people/", "/site/lms/", "/classes/new/", "/authoring/"):
        assert hoca.get(page).status_code == 403


@pytest.mark.parametrize("why", ["private", "switched off", "their own course"])
def test_no_class_is_started_that_would_show_keys_to_the_wrong_person(ada, course, why):
    browser = Browser(ada.lms, "ada" if why == "their own course" else "hoca2", TEACHER)
    Course.objects.update(private=why == "private")
    Platform.objects.update(may_start_classes=why != "switched off")
    browser.launch(course="c2")
    browser.press(create="")
    browser.press(start="", name="Mine", course=course.pk, time_zone="UTC")
    browser.press(link=Class.objects.get().pk)
    assert "Link your course" in browser.page.text
    assert (Class.objects.count(), browser.user.staff_roles.count()) == (1, 0)


def test_an_address_claims_no_account(lms, instructor, learner):
    (thief := Browser(lms, "thief", email=learner.user.email)).launch()
    thief.press(connect="")
    assert thief.user is None
    thief.press(create="")
    assert thief.user.email == "learner+2@example.org"
    assert not learner.user.lms_identities.exists()


def test_a_learner_connects_the_account_that_they_are_signed_in_to(lms, instructor, learner, klass):
    (own := Browser(lms, "s1", person=learner)).launch()
    own.press(connect="")
    (elsewhere := Browser(lms, "s1")).launch()
    assert (elsewhere.user, klass.enrolments.get().lms_user_id) == (learner.user, "s1")

    learner.user.set_password("a new one, after a theft")
    learner.user.save()
    (later := Browser(lms, "s1")).launch()
    later.press(create="")
    assert (later.user, "has an account for you already" in later.page.text) == (None, True)


def test_the_same_subject_of_another_issuer_is_someone_else(ada, course):
    with Lms() as other:
        Platform.objects.create(**other.details)
        (namesake := Browser(other, "ada", TEACHER)).launch()
        namesake.press(create="")
    assert namesake.user not in (None, ada.user)


def test_a_launch_does_not_sign_in_to_an_account_with_wider_rights(instructor, teacher):
    User.objects.filter(pk=teacher.user.pk).update(password="pbkdf2_sha256$1$a$b")
    (fresh := Browser(instructor.lms, "hoca", TEACHER)).launch()
    assert (fresh.user, fresh.at) == (None, "/accounts/login/")
    fresh.client.force_login(User.objects.get(pk=teacher.user.pk))
    assert fresh.get(fresh.page.wsgi_request.GET["next"]).url == "/classes/fall/"


def test_a_role_from_the_lms_follows_the_lms(lms, instructor, klass):
    def role_after(roles):
        (browser := Browser(lms, "eda", roles)).launch()
        return browser.user.staff_roles.values_list("role", flat=True).first()

    assert [role_after(r) for r in (TEACHER, ASSISTANT, ["Learner"])] == [
        "teacher",
        "assistant",
        None,
    ]
    klass.staff.create(user=User.objects.get(name="Eda"), role="assistant")
    assert role_after(["Learner"]) == "assistant"


@pytest.mark.parametrize(
    "roles",
    [
        [],
        [f"{MEMBERSHIP}#Mentor"],
        ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"],
    ],
)
def test_other_roles_get_no_account(lms, instructor, roles):
    assert (browser := Browser(lms, "x", roles)).launch().status_code == 403
    assert (browser.user, Identity.objects.count()) == (None, 1)


def test_a_learner_waits_for_the_teacher_to_link_the_course(lms, klass):
    assert "not linked" in (ada := Browser(lms, "ada")).launch().text
    assert (ada.page.status_code, ada.user) == (403, None)


def test_the_dropped_and_the_deactivated_stay_out(ada):
    user = ada.user
    user.enrolments.update(dropped=True)
    assert "dropped" in ada.launch().text
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert "deactivated" in (fresh := Browser(ada.lms, "ada")).launch().text
    assert fresh.user is None


def test_a_person_with_no_name_or_address_gets_in(lms, instructor):
    (anonymous := Browser(lms, "42", name=None, email=None)).launch(claims={f"{CLAIM}custom": []})
    assert anonymous.user.email.endswith("@lms.invalid")
    (odd := Browser(lms, "43", name="<b>A\0\nB</b>" + "x" * 500, email="no address")).launch()
    assert odd.user.name.startswith("<b>A B</b>")
    assert "<b>A B" not in odd.page.text


def _signed_by_another(browser):
    form = browser.signed_form()
    return form | {
        "id_token": form["id_token"].rpartition(".")[0]
        + "."
        + browser.signed_form()["id_token"].rpartition(".")[2]
    }


def _replayed(browser):
    browser.launch(form := browser.signed_form())
    return form


def _with_unknown_key(browser):
    browser.lms.key = "another"
    form = browser.signed_form()
    browser.lms.key = "lms"
    return form


BAD_LAUNCHES = {
    "replayed": (_replayed, "used already"),
    "expired": (lambda b: b.signed_form(lasts=-5), "has expired"),
    "endless": (lambda b: b.signed_form(lasts=0), "not a valid"),
    "wrongly signed": (_signed_by_another, "not signed"),
    "unknown key": (_with_unknown_key, "not signed"),
    "unsigned": (
        lambda b: b.signed_form() | {"id_token": "eyJhbGciOiJub25lIn0.e30."},
        "not signed",
    ),
    "no token": (lambda b: b.signed_form() | {"id_token": "a.b"}, "not a valid"),
    "issuer": (lambda b: b.signed_form(claims={"iss": "https://other.example"}), "another issuer"),
    "client": (lambda b: b.signed_form(claims={"aud": "other"}), "not a valid"),
    "party": (lambda b: b.signed_form(claims={"azp": "other"}), "did not start"),
    "deployment": (
        lambda b: b.signed_form(claims={f"{CLAIM}deployment_id": "7"}),
        "deployment ID “7”",
    ),
    "other state": (
        lambda b: b.signed_form() | {"state": b.signed_form()["state"]},
        "did not start",
    ),
    "made-up state": (lambda b: b.signed_form() | {"state": "x"}, "did not start"),
    "no course": (lambda b: b.signed_form(claims={f"{CLAIM}context": None}), "inside a course"),
    "bad subject": (lambda b: b.signed_form(claims={"sub": "a\0"}), "not a valid"),
    "bad roles": (lambda b: b.signed_form(claims={f"{CLAIM}roles": 1}), "not a valid"),
    "version": (lambda b: b.signed_form(claims={f"{CLAIM}version": "1.1"}), "not a valid"),
    "the LMS's error": (lambda b: {"error": "login_required"}, "login_required"),
}


def test_a_bad_launch_gets_a_clear_page_and_changes_nothing(lms, instructor):
    for name, (spoil, words) in BAD_LAUNCHES.items():
        form, before = spoil(browser := Browser(lms, "ada")), everything()
        page = browser.launch(form)
        assert (name, page.status_code, words in text_of(page)) == (name, 400, True), text_of(page)
        assert everything() == before


def test_an_unknown_issuer_is_refused_at_login(lms):
    for query in ({"iss": "https://x.example"}, {"iss": lms.url, "client_id": "x\0"}):
        page = Client().post("/lti/login", query | {"login_hint": "1"})
        assert (page.status_code, "is not registered" in page.text) == (400, True)
    assert Client().get("/lti/login").status_code == 400


def test_a_login_expires(lms, instructor, monkeypatch):
    form = (ada := Browser(lms, "ada")).signed_form()
    monkeypatch.setattr(login, "LIFETIME", timedelta(seconds=-1))
    assert "has expired" in ada.launch(form).text


def test_nobody_can_be_signed_in_with_someone_elses_launch(lms, instructor):
    page = (victim := Browser(lms, "victim")).launch(Browser(lms, "mallory").signed_form())
    assert (page.status_code, victim.user, Identity.objects.count()) == (400, None, 1)


def test_a_launch_signs_in_once(lms, course):
    (hoca := Browser(lms, "hoca", TEACHER)).launch()
    hoca.press(create="")
    hoca.post("/accounts/logout/")
    assert (hoca.get(hoca.at).status_code, hoca.user) == (403, None)
    Launch.objects.update(created_at=timezone.now() - timedelta(hours=2))
    work()
    assert not Launch.objects.exists()


def test_a_clock_that_is_ahead_and_a_new_key_of_the_lms_do_no_harm(ada, monkeypatch):
    monkeypatch.setattr(verification, "REFETCH_SECONDS", 0)
    ada.lms.key = "rotated"
    ahead = {"iat": int(time.time()) + 30, "exp": int(time.time()) + 90}
    assert ada.launch(lasts=0, claims=ahead).status_code == 200


def test_keys_are_fetched_once_and_their_absence_is_explained(lms, instructor):
    def down(request):
        raise Answer(503)

    lms.before = down
    assert Browser(lms, "ada").launch().status_code == 200
    verification.cache.clear()
    page = Browser(lms, "ada").launch()
    assert (page.status_code, "could not fetch the keys" in page.text) == (502, True)


def test_only_the_page_that_opens_a_tab_may_be_framed_and_only_by_the_lms(ada):
    page = Client().get(ada.lms.login_url("ada"), headers={"Sec-Fetch-Dest": "iframe"})
    assert 'target="_blank"' in page.text
    assert f"frame-ancestors {ada.lms.url}" in page["Content-Security-Policy"]
    assert ("X-Frame-Options" in page, dict(page.cookies)) == (False, {})
    assert "frame-ancestors 'none'" in ada.page["Content-Security-Policy"]
    assert ada.page["X-Frame-Options"] == "DENY"


def test_the_next_person_at_a_shared_computer_gets_their_own_account(ada):
    first = ada.user
    (bora := Browser(ada.lms, "bora", person=ada)).launch()
    assert (bora.user.name, bora.user != first) == ("Bora", True)
    (cem := Browser(ada.lms, "cem", person=Person("forgetful"))).launch()
    assert "You are signed in as forgetful" in cem.page.text


def test_nulls_and_empty_lists_stand_for_what_the_lms_does_not_have(lms, instructor):
    claims = {
        f"{CLAIM}lis": None,
        "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {"scope": None, "lineitem": None},
        "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice": [],
    }
    (ada := Browser(lms, "ada")).launch(claims=claims)
    assert ada.at == "/classes/fall/mine/"


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_second_account_is_swapped_for_the_right_one_once_it_is_detached(
    ada, lms, instructor, learner, klass, is_listed
):
    klass.enrolments.filter(user=learner.user).update(listed=is_listed)
    answered(ada, "mask-fill", 1)
    work()
    mistaken, page = ada.user, f"/classes/fall/roster/{ada.enrolment.pk}/"
    (too_early := Browser(lms, "ada", person=Person("other"))).launch()
    assert too_early.user == mistaken

    assert "Detach the account" in instructor.get(page).text
    instructor.post(page, release="")
    right = Browser(lms, "ada", person=learner)
    assert "Keep the account" in right.launch().text
    right.press(connect="")
    (later := Browser(lms, "ada")).launch()
    assert later.user == klass.enrolments.get(lms_user_id="ada").user == learner.user
    work()
    assert lms.grades() == {"ada": None}


def test_an_account_that_was_detached_by_mistake_can_be_kept(ada, instructor):
    user, place = ada.user, ada.enrolment
    instructor.post(f"/classes/fall/roster/{place.pk}/", release="")
    (again := Browser(ada.lms, "ada")).launch()
    again.press(create="")
    assert (again.user, again.enrolment) == (user, place)


def test_only_the_account_that_has_the_place_can_be_connected(
    lms, instructor, learner, classmate, klass
):
    klass.enrolments.filter(user=learner.user).update(lms_user_id="s1")
    (wrong := Browser(lms, "s1", person=classmate)).launch()
    wrong.press(connect="")
    assert not classmate.user.lms_identities.exists()
    Identity.objects.create(issuer=lms.url, subject="s1", user=classmate.user)
    (right := Browser(lms, "s1", person=learner)).launch()
    right.press(connect="")
    assert (right.user, right.at) == (learner.user, "/classes/fall/mine/")


def test_a_teacher_who_took_a_new_account_is_asked_again_until_it_is_used(lms, teacher, klass):
    (hasty := Browser(lms, "hoca", TEACHER)).launch()
    hasty.press(create="")
    (again := Browser(lms, "hoca", TEACHER, teacher)).launch()
    again.press(connect="")
    again.press(link=klass.pk)
    assert (again.user, again.at) == (teacher.user, "/classes/fall/")


@pytest.mark.parametrize("right", ["is_superuser", "is_author", "is_teacher"])
def test_a_launch_never_signs_in_to_a_right_on_the_site(ada, right):
    User.objects.filter(pk=ada.user.pk).update(**{right: True})
    (fresh := Browser(ada.lms, "ada")).launch()
    assert (fresh.user, fresh.at) == (None, "/accounts/login/")
