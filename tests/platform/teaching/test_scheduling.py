from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Lesson
from tests.platform.conftest import accept, add_lesson, answered, text_of
from tests.platform.exams.conftest import Candidate, set_exam
from tests.platform.final_grades.conftest import QUIZ
from tests.support.essays import mark, write

PAGE = "/classes/fall/assignments/"
WEEKLY = {
    "first_day": "2099-10-05",
    "opens": "00:00",
    "every": 7,
    "due_day": 6,
    "due": "23:59",
    "late_days": 2,
    "late_percent": 50,
    "scoring": "best",
}


def dates(klass, *names):
    rows = klass.assignments.values_list(*names)
    return [[at and f"{at.astimezone(klass.zone):%a %d %b %H:%M}" for at in row] for row in rows]


@pytest.fixture
def lessons(klass):
    klass.time_zone = "Europe/Berlin"
    klass.save()
    for number in range(4):
        add_lesson(QUIZ % (f"l{number}", f"L{number}", f"q{number}"))
    return list(klass.course.lessons.values_list("pk", flat=True))


def schedule(teacher, lessons, **changes):
    return teacher.post(f"{PAGE}schedule/", lessons=lessons, **WEEKLY | changes)


def test_weekly_dates_keep_their_hour_across_the_end_of_summer_time(lessons, klass, teacher):
    assert teacher.get(f"{PAGE}schedule/").text.count(" checked") == 5
    preview = schedule(teacher, lessons[::-1])
    assert "Close to outsiders" in preview.text
    assert klass.assignments.count() == 0
    assert accept(teacher, preview).url == PAGE
    assert dates(klass, "opens_at", "due_at", "late_until")[::3] == [
        ["Mon 05 Oct 00:00", "Sun 11 Oct 23:59", "Tue 13 Oct 23:59"],
        ["Mon 26 Oct 00:00", "Sun 01 Nov 23:59", "Tue 03 Nov 23:59"],
    ]
    assert not Lesson.objects.filter(private=False).exists()
    assert klass.audit_entries.filter(action="assignment_set").count() == 5


@pytest.mark.parametrize(
    ("opens", "due"), [("09:00", "Mon 05 Oct 12:00"), ("12:00", "Mon 12 Oct 12:00")]
)
def test_a_lesson_is_never_due_before_it_opens(lessons, klass, teacher, opens, due):
    accept(teacher, schedule(teacher, lessons[:1], opens=opens, due_day=0, due="12:00"))
    assert dates(klass, "due_at") == [[due]]


@pytest.mark.parametrize(
    "bad", [{"first_day": "0026-10-05"}, {"every": 0}, {"first_day": "2199-12-20"}]
)
def test_bad_dates_assign_nothing(lessons, klass, teacher, bad):
    reply = teacher.client.post(
        f"{PAGE}schedule/", {"lessons": lessons} | WEEKLY | bad, follow=True
    )
    assert ("error" in reply.text, klass.assignments.count()) == (True, 0)


def test_dates_shift_with_their_extensions(lessons, klass, teacher, learner):
    accept(teacher, schedule(teacher, lessons))
    first, *moved = klass.assignments.all()
    given = moved[0].extensions.create(
        enrolment=learner.enrolment, due_at=moved[0].due_at + timedelta(1)
    )
    accept(teacher, teacher.post(f"{PAGE}shift/", assignments=[each.pk for each in moved], days=14))
    assert dates(klass, "due_at")[:2] == [["Sun 11 Oct 23:59"], ["Sun 01 Nov 23:59"]]
    given.refresh_from_db()
    assert f"{given.due_at.astimezone(klass.zone):%d %b %H:%M}" == "02 Nov 23:59"
    assert klass.assignments.get(pk=first.pk).opens_at == first.opens_at


def test_a_shift_shows_who_loses_and_leaves_a_sat_exam_alone(essays, klass, teacher, learner):
    write(learner)
    preview = teacher.post(f"{PAGE}shift/", assignments=[essays.pk], days=-5)
    assert "learner 00042 Waiting – / 13 Loses" in text_of(preview)
    Candidate(learner, exam := set_exam(klass)).start()
    reply = teacher.client.post(f"{PAGE}shift/", {"assignments": [exam.pk], "days": 7}, follow=True)
    assert "has been sat" in reply.text


def test_a_copy_has_the_rules_with_new_dates_and_nobody_in_it(
    essays, klass, teacher, assistant, learner
):
    category = klass.categories.create(name="All", weight=100, drop_lowest=1)
    klass.columns.create(name="Lab", category=category).scores.create(
        enrolment=learner.enrolment, points=1
    )
    essays.extensions.create(section=klass.sections.create(name="A"), extra_attempts=1)
    set_exam(klass, access_code="known", keys_at=timezone.now())
    klass.assignments.update(category=category, marks_released=True)
    mark(teacher, essays, write(learner), "variance")
    answered(learner, "double", 1)
    first = (
        min(each.opens_at or each.due_at for each in klass.assignments.all())
        .astimezone(klass.zone)
        .date()
    )
    preview = teacher.post(
        "/classes/fall/settings/copy/", name="Spring", first_day=first + timedelta(weeks=20)
    )
    assert Class.objects.count() == 1
    assert accept(teacher, preview).url == "/classes/spring/assignments/"

    new = Class.objects.get(slug="spring")
    pairs = list(zip(klass.assignments.all(), new.assignments.all(), strict=True))
    assert [b.due_at - a.due_at for a, b in pairs] == [timedelta(weeks=20)] * 2
    assert [b.assigned_points() == a.assigned_points() for a, b in pairs] == [True] * 2
    assert {
        (b.category.klass, b.marks_released, b.keys_at, b.extensions.count()) for _, b in pairs
    } == {(new, False, None, 0)}
    assert new.assignments.exclude(duration=None).get().access_code not in ("", "known")
    assert (new.enrolments.count(), [each.user for each in new.staff.all()]) == (0, [teacher.user])
    assert (new.columns.get().scores.count(), new.sections.get().name) == (0, "A")
    assert new.join_code != klass.join_code
    assert klass.assignments.get(pk=essays.pk).due_at == essays.due_at


def test_putting_off_an_open_assignment_keeps_the_work_that_is_in(essays, klass, teacher, learner):
    opened = timezone.now() - timedelta(2)
    klass.assignments.update(opens_at=opened)

    def put_off():
        accept(teacher, teacher.post(f"{PAGE}shift/", assignments=[essays.pk], days=1))
        return klass.assignments.get(pk=essays.pk)

    assert put_off().opens_at == opened + timedelta(1)
    write(learner)
    moved = put_off()
    assert (moved.opens_at, moved.due_at) == (opened + timedelta(1), essays.due_at + timedelta(2))


def test_a_second_reminder_says_why_nobody_got_it(essays, teacher, learner):
    for said in ("were reminded: 1", "within the last hour"):
        assert said in teacher.client.post(f"{PAGE}{essays.pk}/", {"remind": ""}, follow=True).text
    assert learner.user.notifications.count() == 1
