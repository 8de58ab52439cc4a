from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Assignment
from kavra_platform.courses.models import Question
from kavra_platform.notifications.releases import notify_of_exam_releases
from kavra_platform.regrades import actions
from tests.platform.conftest import BLANK, Person, accept, add_lesson, answered, assign, enrol
from tests.platform.exams.conftest import Candidate, grade_ended, set_exam, wait
from tests.support.essays import page_of, told

OTHER = (BLANK % "a").replace("id: q", "id: r")
QUIZ = "{format: 1, id: quiz, title: Quiz, steps: [%s, " + OTHER + "]}"


@pytest.fixture
def quiz(klass, learner):
    add_lesson(QUIZ % (BLANK % "a"))
    learner.idle = enrol(klass, Person("idle"))
    made = assign(klass, "quiz", due_at=timezone.now() + timedelta(days=1))
    learner.answer("q", blank="b")
    learner.answer("r", blank="a")
    return made


def changed(before, after, why):
    return f"Your grade for “Quiz” changed from {before} to {after}. {why}"


def test_their_own_answers_are_no_news(quiz, learner):
    assert told(learner) == []


def test_a_regrade_its_undoing_and_a_voiding(quiz, learner, slot):
    add_lesson(QUIZ % (BLANK % "b"))
    regrade = actions.start(question := Question.objects.get(slug="q"), None)
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    actions.undo(regrade, None)
    actions.void(question, None)
    assert told(learner) == [
        changed("1 / 2", "2 / 2", "A question was graded again."),
        changed("2 / 2", "1 / 2", "A regrade was taken back."),
        changed("1 / 2", "1 / 1", "A question no longer counts for anyone."),
    ]
    assert told(learner.idle) == []


def test_an_edit_of_the_lesson(quiz, learner):
    add_lesson(QUIZ % (BLANK % "a").replace("id: q", "id: q, points: 4"))
    assert told(learner) == [
        changed("1 / 2", "1 / 5", "The lesson's questions or points were changed.")
    ]


def test_a_score_set_by_hand_comes_with_its_reason_in_their_language(quiz, teacher, learner):
    page = f"/classes/fall/gradebook/{learner.enrolment.pk}/"
    teacher.post(
        page,
        override="",
        question=Question.objects.get(slug="q").pk,
        percent=50,
        reason="Fair point",
    )
    assert told(learner) == [changed("1 / 2", "1.5 / 2", "A score was set by hand.")]
    page = learner.get("/notifications/", accept_language="tr").text
    assert ("1,5 / 2" in page, "Fair point" in page, "changed" in page) == (True, True, False)


def test_a_change_is_told_only_once_it_is_confirmed(quiz, teacher, learner):
    form = {"save": "", "due_at": "2020-01-01T10:00", "late_percent": 50, "scoring": "best"}
    preview = teacher.post(quiz.get_absolute_url(), **form)
    assert told(learner) == []
    accept(teacher, preview)
    extension = {
        "extension-enrolment": learner.enrolment.pk,
        "extension-due_at": "2100-01-01T10:00",
        "extension-extra_attempts": 0,
    }
    teacher.post(quiz.get_absolute_url(), extend="", **extension)
    assert told(learner) == [
        changed("1 / 2", "– / 2", "The assignment's dates or rules were changed."),
        changed("– / 2", "1 / 2", "An extension was given or withdrawn."),
    ]


def test_an_exam_tells_nothing_until_its_release_and_then_once(klass, teacher, learner, slot):
    (candidate := Candidate(learner, exam := set_exam(klass))).start()
    candidate.type("triple", program="def triple(x): return 0")
    wait(days=1)
    grade_ended(slot)
    question = Question.objects.get(slug="triple")
    teacher.post(
        page_of(exam, "triple", question.submission_set.get()), add_comment="", comment="Hm"
    )
    actions.void(Question.objects.get(slug="grid"), None)
    Assignment.objects.update(scores_at=timezone.now() + timedelta(hours=1))
    Assignment.objects.update(keys_at=timezone.now() + timedelta(hours=3))
    counts = []
    for _hours in range(4):
        notify_of_exam_releases(at_once=True)
        counts.append(list(learner.user.notifications.values_list("kind", flat=True)))
        wait(hours=1)
    assert counts == [[], ["scores"], ["scores"], ["comment", "scores"]]


def test_a_reminder_goes_in_one_step_to_those_who_have_not_submitted(
    quiz, klass, assistant, learner
):
    excused = enrol(klass, Person("excused"))
    quiz.excusals.create(enrolment=excused.enrolment)
    klass.enrolments.create(name="No account")
    answered(enrol(klass, Person("full")), "q", 1)
    scores = assistant.get(quiz.get_absolute_url()).context["scores"]
    assert [each.name for each in scores.not_submitted] == ["No account", "idle"]
    assert (scores.mean, scores.bins[5], scores.excused) == (1, (50, 59, 2), 1)
    for _click in range(2):
        assistant.post(quiz.get_absolute_url(), remind="")
    assert told(learner.idle) == ["You have not submitted anything for “Quiz” yet."]
    assert told(learner) == told(excused) == []
