import pytest
from django.utils import timezone

from kavra_platform.lti import http
from tests.platform.conftest import answered, text_of
from tests.platform.lti.conftest import Browser, work
from tests.support.essays import hidden_fields
from tests.support.lms import ASSISTANT, LEARNER, TEACHER, Answer, Lms

FETCH = "/classes/fall/lms/roster/"


def member(sub, roles=LEARNER, **more):
    return {
        "user_id": sub,
        "roles": roles,
        "name": sub.title(),
        "email": f"{sub}@lms.example.org",
    } | more


def confirm(instructor, preview, **more):
    done = instructor.post(
        "/classes/fall/roster/import/", confirm="", **hidden_fields(preview), **more
    )
    assert done.status_code == 302


def roster(klass):
    rows = klass.enrolments.exclude(name="learner").filter(dropped=False)
    return set(rows.values_list("lms_user_id", "name", "number", "listed"))


def test_every_page_is_read_and_nothing_changes_before_the_preview_is_confirmed(
    lms, instructor, klass
):
    lms.members = [
        member("hoca", TEACHER),
        member("eda", ASSISTANT),
        member("ada", lis_person_sourcedid="007"),
        member("gone", status="Inactive"),
        member("isil", ["Learner"], name=None, given_name="Işıl", family_name="Öz", email="none"),
        member("ada", lis_person_sourcedid="007"),
        {"user_id": 17, "roles": LEARNER},
    ]
    preview = instructor.post(FETCH)
    assert "To be added 3" in text_of(preview)
    assert "Hoca, Eda" in preview.text
    assert (roster(klass), sum(each.path == "/members" for each in lms.requests)) == (set(), 4)
    confirm(instructor, preview)
    assert roster(klass) == {
        ("ada", "Ada", "007", True),
        ("isil", "Işıl Öz", "", True),
        ("17", "17", "", True),
    }
    assert "matches the LMS" in instructor.post(FETCH).text

    (ada := Browser(lms, "ada", email="other@example.org")).launch()
    assert (ada.enrolment.number, klass.staff.count()) == ("007", 1)


def test_the_registrars_rows_are_matched_and_launches_merged_into_them(ada, lms, instructor, klass):
    for name, number in (("Ada", "1"), ("Bora", "2")):
        klass.enrolments.create(
            name=name, number=number, email=f"{name.lower()}@lms.example.org", listed=True
        )
    Browser(lms, "cem").launch()
    Browser(lms, "left").launch()
    answered(ada, "mask-fill", 1)
    work()
    lms.members = [member("ada"), member("bora"), member("cem")]
    confirm(instructor, instructor.post(FETCH), drop_missing="on")
    assert roster(klass) == {
        ("ada", "Ada", "1", True),
        ("bora", "Bora", "2", True),
        ("cem", "Cem", "", True),
    }
    answered(ada, "cross-values", 1)
    work(later=True)
    work(later=True)
    assert (ada.enrolment.number, lms.grades()) == ("1", {"ada": 2})


def test_a_launch_takes_no_listed_place_by_its_address(lms, instructor, klass):
    listed = klass.enrolments.create(name="Ada", email="ada@lms.example.org", listed=True)
    (ada := Browser(lms, "ada")).launch()
    assert ada.enrolment != listed


def test_namesakes_with_no_other_details_stay_two_people(lms, instructor, klass):
    lms.members = [member(sub, name="Ali Kaya", email=None) for sub in ("a", "b")]
    confirm(instructor, instructor.post(FETCH))
    assert "Staying the same 2" in text_of(instructor.post(FETCH))


@pytest.mark.parametrize("following", ["elsewhere", "itself", "garbage", "huge"])
def test_a_bad_next_page_imports_nothing(lms, instructor, klass, following, monkeypatch):
    monkeypatch.setattr(http, "MAX_BYTES", 10_000)
    with Lms() as other:
        answers = {
            "elsewhere": ({"members": [member("ada")]}, f"{other.url}/members", "not among"),
            "itself": ({"members": [member("ada")]}, "/members", "too many pages"),
            "garbage": ("<html>", "/members", "could not be read"),
            "huge": ({"members": [member("ada")] * 500}, "/members", "did not answer"),
        }
        body, url, words = answers[following]

        def answer(request):
            if request.path == "/members":
                raise Answer(200, body, Link=f'</members>; rel="first", <{url}>; rel=next')

        lms.before = answer
        page = instructor.client.post(FETCH, follow=True)
    assert words in text_of(page)
    assert (other.requests, roster(klass)) == ([], set())


def test_a_namesake_does_not_get_the_place_of_someone_who_left(lms, instructor, klass):
    for sub in ("left", "new"):
        lms.members = [member(sub, name="Ali Kaya", email=None)]
        confirm(instructor, instructor.post(FETCH))
    assert {row[0] for row in roster(klass)} == {"left", "new"}


def test_staff_whom_moodle_lists_as_learners_are_not_enrolled(lms, instructor, klass):
    Browser(lms, "eda", TEACHER).launch()
    lms.members = [member("eda"), member("ada"), member("guest", roles=None)]
    confirm(instructor, instructor.post(FETCH))
    assert {row[0] for row in roster(klass)} == {"ada"}


def test_a_merge_sends_no_grade_twice(ada, lms, instructor, klass):
    klass.enrolments.create(name="Ada", email="ada@lms.example.org", listed=True)
    answered(ada, "mask-fill", 1)
    work()
    lms.members = [member("ada")]
    confirm(instructor, instructor.post(FETCH))
    work()
    assert (ada.enrolment.listed, len(lms.scores["1", "ada"])) == (True, 1)


def test_the_roster_finds_the_learners_of_a_class_that_was_linked_again(
    ada, lms, instructor, klass
):
    assert "Came from the LMS" in instructor.get("/classes/fall/roster/").text
    answered(ada, "mask-fill", 1)
    instructor.post("/classes/fall/lms/", unlink="", sure="on")
    klass.assignments.update(due_at=timezone.now())
    instructor.launch(lesson="decoder", column="1")
    instructor.press(link=klass.pk)
    lms.members = [member("ada")]
    confirm(instructor, instructor.post(FETCH))
    work()
    assert (roster(klass), lms.grades()) == ({("ada", "Ada", "", True)}, {"ada": 1})
