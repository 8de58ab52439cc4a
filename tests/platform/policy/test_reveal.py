"""When keys, solutions and explanations show, and that nothing holds them until then."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_grader.markup import to_html
from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, Question
from kavra_platform.submissions.models import Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import QUESTIONS, assign, enrol, text_of
from tests.support import decoder

READ = f"{decoder.LESSON}read"
DAY = timedelta(days=1)


def with_keys(person):
    sections = person.get(READ).text.split('<section class="question')[1:]
    return sum('class="key"' in section for section in sections)


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [("always", 10, 10), ("solved", 0, 1), ("deadline", 0, 0), ("never", 0, 0)],
)
def test_a_course_decides(learner, rule, before, after):
    Course.objects.update(reveal=rule)
    learner.answer("mix-values", blank=["3", "9"])
    assert with_keys(learner) == before
    reply = learner.answer("mask-fill", blank="inf")
    assert ("adds nothing" in text_of(reply)) == bool(after)
    assert with_keys(learner) == after


def test_a_class_decides_for_its_learners_and_staff_see_all(klass, learner, classmate, assistant):
    Course.objects.update(reveal="always")
    Class.objects.update(reveal="never")
    assert [with_keys(person) for person in (learner, classmate, assistant)] == [0, 10, 10]


def test_the_deadline_is_each_learners_own_last_chance(klass, learner, classmate):
    Class.objects.update(reveal="deadline")
    enrol(klass, classmate)
    now = timezone.now()
    assignment = assign(klass, due_at=now - 2 * DAY, late_until=now + DAY)
    assert with_keys(learner) == 0
    klass.assignments.update(late_until=now - DAY)
    assignment.extensions.create(enrolment=classmate.enrolment, due_at=now)
    assert (with_keys(learner), with_keys(classmate)) == (10, 0)


def test_of_two_classes_the_stricter_decides(klass, learner, teacher):
    Class.objects.update(reveal="never")
    enrol(start_class(Class(name="B", course=klass.course, reveal="always"), teacher.user), learner)
    assert with_keys(learner) == 0


@pytest.mark.parametrize("language", ["en", "tr"])
def test_no_response_holds_what_is_held_back(learner, slot, language):
    learner.client.cookies["django_language"] = language
    specs = [question.version.spec for question in Question.objects.all()]
    secrets = [to_html(spec.explanation.get(language)).strip() for spec in specs]

    def everything():
        replies = [learner.answer("mask-fill", blank="inf"), learner.submit(decoder.RIGHT)]
        learner.get(READ)
        slot.work()
        paths = [decoder.LESSON, READ, "/progress/", "/courses/transformers/?q=w_q"]
        paths += [f"{QUESTIONS}decoder-block/history/"]
        paths += [submission.get_absolute_url() for submission in Submission.objects.all()]
        replies += map(learner.get, paths)
        html, text = "".join(r.text for r in replies), "".join(map(text_of, replies))
        return [secret in html for secret in secrets] + ["variance = x . var (" in text]

    Course.objects.update(reveal="never")
    assert not any(everything())
    Course.objects.update(reveal="always")
    assert all(everything())


def test_read_has_the_starter_solution_and_what_it_really_gives(learner, slot):
    Course.objects.update(reveal="always")
    assert "The solution is being run" in learner.get(READ).text
    slot.work()
    page = learner.get(READ)
    assert "The solution is being run" not in page.text
    for shown in ("Starter", "Sample solution", "[0.248 0.248 0.503]] (3, 5)", ">>> layer_norm(x)"):
        assert shown in text_of(page)
    assert "Answer inf" in text_of(page)
    assert "Cross-attention → Sees the source sentence" in text_of(page)


def test_an_owner_sets_the_course_and_it_is_logged(admin, course):
    admin.post("/authoring/courses/transformers/", reveal="never", private="on")
    course.refresh_from_db()
    assert (course.private, course.reveal) == (True, "never")
    assert str(Entry.objects.get()) == "Set the course “transformers”: private, answers “Never”"


def test_being_dropped_from_a_private_course_opens_nothing(klass, learner):
    Course.objects.update(private=True)
    Class.objects.update(reveal="never")
    assign(klass)
    learner.answer("mask-fill", blank="inf")
    klass.enrolments.update(dropped=True)
    result = text_of(learner.get(Submission.objects.get().get_absolute_url()))
    assert result == "Correct"
