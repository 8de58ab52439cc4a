"""Who can read a lesson, and that nothing is set which outsiders could get round."""

import pytest

from kavra_platform.authoring.bundled import sync_bundled
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, Lesson
from kavra_platform.teaching.new_class import start_class
from tests.platform.answering.test_library import ANSWER, DOUBLE, TWICE
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Guest, Person, accept, assign, enrol, text_of
from tests.platform.scoring.conftest import ASSIGNMENTS, DAY, HOUR, lesson


def reaches(person, slug="one", asked="p"):
    """By every way into a lesson, which must all agree."""
    base = f"/courses/c/questions/{asked}/"
    replies = [person.get(f"/courses/c/{slug}/{view}") for view in ("", "read")]
    replies += [person.get(f"{base}history/"), person.answer(asked, blank="x")]
    ways = {reply.status_code == 200 for reply in replies}
    ways.add(f"/courses/c/{slug}/" in person.get("/courses/c/").text)
    if hasattr(person, "user"):
        api = Caller(person)
        ways.add(api.send("GET", f"/courses/c/lessons/{slug}").status_code == 200)
        ways.add(api.answer(asked, ["x"], course="/courses/c").status_code == 201)
    (reached,) = ways
    return reached


def set_assignment(teacher, slug="one", **fields):
    form = {"lesson": Lesson.objects.get(slug=slug).pk, "late_percent": 50, "scoring": "best"}
    return teacher.post(ASSIGNMENTS, assign="", **form | fields)


def test_a_new_course_is_private_and_the_bundled_one_open(klass, sync, teacher):
    assert [reaches(person) for person in (Guest(), Person("stranger"), teacher)] == [0, 0, 1]
    sync_bundled()
    private = dict(Course.objects.values_list("slug", "private"))
    assert private == {"c": True, "cookbook": False, "transformers": False}
    Course.objects.update(private=True, fingerprint="")
    sync_bundled()
    assert not Course.objects.filter(private=False).exists()


def test_a_class_sees_only_what_was_released_to_it(klass, teacher, learner):
    other = start_class(Class(name="Other", course=klass.course), teacher.user)
    stranger = enrol(other, Person("stranger"))
    assert "has not released a lesson yet" in learner.get("/courses/c/").text
    assert Caller(learner).get("/courses/c")["sections"] == []
    assert not reaches(learner)
    set_assignment(teacher)
    assert [reaches(learner), reaches(learner, "two", "r"), reaches(stranger)] == [1, 0, 0]
    teacher.post(ASSIGNMENTS, practice="", lessons=[Lesson.objects.get(slug="two").pk, "x"])
    assert [reaches(person, "two", "r") for person in (learner, stranger)] == [1, 0]
    teacher.post(ASSIGNMENTS, practice="")
    assert not reaches(learner, "two", "r")
    assert [str(entry) for entry in klass.audit_entries.all()[:2]] == [
        "Withdrew the lesson “two” from practice",
        "Released the lesson “two” for practice",
    ]


def test_only_a_teacher_releases_or_closes(klass, assistant):
    for button in ("practice", "release_missing", "close_exposed", "restore"):
        assert assistant.post(ASSIGNMENTS, **{button: ""}).status_code == 403


def test_a_draft_gets_its_opening_time_before_anyone_sees_it(klass, teacher, learner, sync, clock):
    Course.objects.update(private=False)
    files = {"one": lesson(p=2, q=3), "exam": lesson(e=5)}
    sync(**files, drafts=["exam"])
    accept(teacher, set_assignment(teacher, "exam", opens_at=clock.typed(DAY)))
    assert "/courses/c/exam/" not in learner.get("/classes/fall/mine/").text
    sync(**files)
    assert "Total – / 5" in text_of(learner.get("/classes/fall/mine/"))
    guest = Guest()
    assert [person.get("/courses/c/exam/").status_code for person in (learner, guest)] == [403, 302]
    clock.now += DAY
    assert [reaches(person, "exam", "e") for person in (learner, guest)] == [1, 0]
    assert reaches(guest)


def test_the_drafts_of_an_open_course_are_not_for_any_teacher(klass, sync):
    sync(one=lesson(p=1), exam=lesson(e=5), drafts=["exam"])
    Course.objects.update(private=False)
    klass.staff.create(user=(colleague := Person("colleague")).user, role="teacher")
    assert "valid choice" in set_assignment(colleague, "exam").text


@pytest.mark.parametrize("protection", ["opening", "limit", "answers"])
def test_a_protection_closes_the_lesson_or_is_not_set(klass, teacher, learner, clock, protection):
    Course.objects.update(private=False)
    Class.objects.update(reveal="deadline" if protection == "answers" else "")
    fields = {"opening": {"opens_at": clock.typed(HOUR)}, "limit": {"attempts": 9}}
    offer = set_assignment(teacher, **fields.get(protection, {}))
    assert ("Close to outsiders, and save" in offer.text, klass.assignments.count()) == (True, 0)
    accept(teacher, offer)
    clock.now += DAY
    assert [reaches(person) for person in (learner, Guest(), Person("stranger"))] == [1, 0, 0]
    assert reaches(Guest(), "two", "r")


def test_holding_answers_back_later_is_asked_too(klass, teacher):
    Course.objects.update(private=False)
    assert set_assignment(teacher).status_code == 302
    form = {"save": "", "name": "Fall", "time_zone": "UTC", "reveal": "never"}
    offer = teacher.post("/classes/fall/settings/", **form)
    assert Class.objects.get().reveal == ""
    accept(teacher, offer)
    assert (Class.objects.get().reveal, reaches(Guest())) == ("never", False)


def test_a_teacher_closes_no_lesson_over_its_owners_head(klass):
    Course.objects.update(private=False)
    klass.staff.create(user=(colleague := Person("colleague")).user, role="teacher")
    assert "the course's owner (teacher)" in text_of(set_assignment(colleague, attempts=1))
    assert colleague.post(ASSIGNMENTS, close_exposed="").status_code == 403
    assert not klass.assignments.exists()
    klass.course.owners.clear()
    accept(colleague, set_assignment(colleague, attempts=1))
    assert not reaches(Guest())


def test_opening_a_course_keeps_a_running_assignment_private(klass, teacher, clock):
    set_assignment(teacher, attempts=1, due_at=clock.typed(DAY))

    def open_all():
        return teacher.client.post("/authoring/courses/c/", {"reveal": "solved"}, follow=True)

    assert "stays private" in open_all().text
    assert [reaches(Guest()), reaches(Guest(), "two", "r")] == [0, 1]
    clock.now += 2 * DAY
    open_all()
    assert reaches(Guest())


def test_one_that_was_set_before_is_closed_in_one_step(klass, teacher):
    Course.objects.update(private=False)
    assign(klass, "one", attempts=1)
    assert "protect nothing" in teacher.get(ASSIGNMENTS).text
    teacher.post(ASSIGNMENTS, close_exposed="")
    assert ("protect nothing" in teacher.get(ASSIGNMENTS).text, reaches(Guest())) == (False, False)


def test_an_exercise_never_runs_with_a_withheld_solution(klass, teacher, learner, sync):
    sync(one=DOUBLE, two=TWICE % ("double", 3))
    Course.objects.update(reveal="always")
    offer = set_assignment(teacher, "two")
    assert "Lessons to release for practice" in offer.text
    accept(teacher, offer)
    assert learner.answer("twice", program=ANSWER).status_code == 202
    teacher.post(ASSIGNMENTS, practice="")
    assert "Ask your teacher to release it" in learner.answer("twice", program="1").text
    assert "which the class cannot open" in teacher.get(ASSIGNMENTS).text
    teacher.post(ASSIGNMENTS, release_missing="")
    assert learner.get("/courses/c/one/").status_code == 200


def test_another_class_opens_a_protected_lesson_only_knowingly(klass, teacher, clock):
    set_assignment(teacher, opens_at=clock.typed(DAY))
    other, page = (
        start_class(Class(name="Two", course=klass.course), teacher.user),
        "/classes/two/assignments/",
    )
    asked = teacher.post(page, practice="", lessons=[each.pk for each in Lesson.objects.all()])
    warning = "in Fall, but anyone who gets into Two can read"
    assert (warning in text_of(asked), other.practice_lessons.count()) == (True, 0)
    accept(teacher, asked)
    assert (warning in text_of(teacher.get(ASSIGNMENTS)), other.practice_lessons.count()) == (
        True,
        2,
    )


def test_closing_a_lesson_tells_the_classes_that_lose_it(klass, teacher):
    Course.objects.update(private=False)
    other = start_class(Class(name="Two", course=klass.course), teacher.user)
    offer = set_assignment(teacher, attempts=1)
    assert "until their teachers release it: Two" in text_of(offer)
    accept(teacher, offer)
    assert "to outsiders" in str(other.audit_entries.first())
