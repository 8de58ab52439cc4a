"""Walks every route, and the API, for what an exam withholds.

No reply may hold the paper or a key. And when the stored results are turned round, no reply may
change, so none can tell a right answer from a wrong one.
"""

import json
import re

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from kavra_grader.result import Feedback, GradeResult
from kavra_grader.text import Text
from kavra_platform.classes.models import Assignment, Class
from kavra_platform.courses.models import Course, Question
from kavra_platform.lti import keys
from kavra_platform.submissions.models import Override, Result, Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.api.conftest import Caller
from tests.platform.api.test_access import OPERATIONS
from tests.platform.conftest import Person, add_lesson, enrol, give_a_file
from tests.platform.exams.conftest import grade_ended, wait
from tests.platform.term import routes
from tests.support.midterm import KEY, PAPER, RIGHT, USES_IT

# A new route must be added to one of these, and is then walked.
SHOWS_THE_PAPER_WHILE_IT_RUNS = {"exam", "exam_image", "exam_file"}
SHOWS_RELEASED_SCORES = {"own_grades"}
SHOWS_NOTHING = """
    home course lesson read visit example answer hint give_up another_variant playground draft
    history question_file image submission program_file pointer scratch_run completions progress
    review classes join own_data own_data_file tokens campus healthz metrics set_language
    exam_clock exam_answer exam_draft exam_history exam_submission
    class_exams exam_live exam_sitting class_overview class_stuck class_questions class_question
    class_misconceptions class_learner class_submission class_gradebook class_grades class_export
    class_assignments class_assignment class_roster roster_enrolment class_audit class_settings
    class_staff roster_add roster_import join_requests new_class
    authoring upload upload_state preview preview_image preview_file preview_answer preview_hint
    trial manage_course manage_question regrade regrade_state
    staff people person erase_person erase_listed course_owners site_audit operations
    site_invitations first_admin invitation rights_invitation password_reset api_docs api_schema
    account_login account_signup account_logout account_inactive account_change_password
    campus_start campus_callback campus_taken campus_unavailable
    class_marking mark_question mark_start mark_answer mark_rubric own_answer markdown_preview
    class_inbox class_thread class_announcements ask second_look own_thread
    class_final_grade class_column column_import fill_sheet class_term class_schedule class_shift
    class_copy notifications unsubscribe confirm_address forgot_password password_reset_by_mail
    lti_jwks lti_login lti_launch lti_register lti_return lti_enter lms_platforms lms_platform
    class_lms class_lms_roster class_lms_scores class_lms_pick
    list_announcements list_threads list_notifications
    list_courses get_course get_progress get_lesson get_image get_file open_a_hint submit_an_answer
    get_submission list_classes get_roster import_a_roster get_gradebook upload_files get_upload
    get_changes publish_an_upload
"""
LATER = {"id": "later", "type": "code", "prompt": "P", "uses": ["triple"], "solution": "print(1)"}
SPY = "import sys; print(triple(2), vars(sys.modules['__main__']), triple.__code__.co_consts)"
CHANGING = re.compile(r'[A-Za-z0-9]{64}|data-seconds="[\d.]+"|"seconds": [\d.]+|\d\d:\d\d:[\d.]+')


def test_every_route_has_a_rule():
    ruled = {*SHOWS_NOTHING.split(), *SHOWS_THE_PAPER_WHILE_IT_RUNS, *SHOWS_RELEASED_SCORES}
    assert {*routes(), *OPERATIONS} == ruled


@pytest.fixture
def world(candidate, klass, learner, classmate, tmp_path):
    """The learner is also an assistant in another class, which has the lesson for practice."""
    other = start_class(Class(name="Other", course=klass.course, reveal="always"), Person("t").user)
    other.practice_lessons.add(candidate.exam.lesson)
    other.staff.create(user=learner.user, role="assistant")
    other.enrolments.create(user=learner.user, name="L")
    enrol(other, classmate)
    Course.objects.update(reveal="always")
    add_lesson(
        json.dumps({"format": 1, "id": "next", "title": "N", "steps": [LATER | {"uses": []}]})
    )
    later = Question.objects.get(slug="later")
    library = json.loads(Question.objects.get(slug="nine").version.source)["_library"]
    source = json.dumps(LATER | {"_library": library})
    later.current = later.versions.create(type="code", language="en", source=source, points=1)
    later.save()
    keys.current()
    give_a_file("triple", "a.txt")
    candidate.exam.lesson.images.create(name="a.txt", data=PAPER.encode())
    return candidate


def addresses(exam):
    numbers = [*Submission.objects.values_list("pk", flat=True), exam.pk]
    options = {
        "course": ["transformers"],
        "lesson": ["midterm", "next"],
        "question": ["sum", "triple", "later"],
        "klass": ["fall", "other"],
        "class_id": ["fall"],
        "name": ["a.txt"],
        "exam": [exam.pk],
        "assignment": [exam.pk],
        "number": sorted({1, *numbers}),
        "submission": numbers,
    }

    def filled(names):
        choices = [options.get(name, [1]) for name in names]
        longest = max(map(len, choices), default=1)
        for at in range(longest):
            yield {name: each[at % len(each)] for name, each in zip(names, choices, strict=True)}

    for name, parameters in routes().items():
        if name not in ("account_logout", "healthz", "completions", "api_docs", "api_schema"):
            yield from ((name, "", reverse(name, kwargs=values)) for values in filled(parameters))
    yield "course", "", "/courses/transformers/?q=answer+all"
    for name, (method, path) in OPERATIONS.items():
        yield from ((name, method, path.format(**v)) for v in filled(re.findall(r"{(\w+)}", path)))


def walk(person, exam, slot, only=None):
    api, seen = Caller(person), {}
    person.user.tokens.update(name="walker")
    versions = dict(Question.objects.values_list("slug", "current"))
    for name, method, path in addresses(exam):
        if only and name not in only:
            continue
        version = next((pk for slug, pk in versions.items() if f"/{slug}/" in path), 1)
        form = {"version": version, "number": 1, "mode": "run", "program": SPY, "blank": ["4", "x"]}
        with transaction.atomic():
            if method:
                replies = [api.send(method, path, {"answer": SPY} if method == "post" else None)]
            else:
                replies = [person.get(path), person.post(path, **form)]
            if polled := not method and re.search('data-poll="(.*?)"', replies[1].text):
                slot.work()
                replies.append(person.get(polled[1]))
            bodies = [b"".join(r.streaming_content) if r.streaming else r.content for r in replies]
            texts = [CHANGING.sub("", body.decode(errors="replace")) for body in bodies]
            seen[name, path] = (
                [r.status_code for r in replies],
                re.sub("0x\\w+", "", "".join(texts)),
            )
            transaction.set_rollback(True)
    person.user.tokens.all().delete()
    seen.pop(("tokens", reverse("tokens")), None)
    return seen


def turn_results_round(learner):
    said = Feedback(code="mistake", message=Text.untranslated(KEY))
    for submission in Submission.objects.filter(mode="submit"):
        result = GradeResult.scored(0, mistake="added", feedback=[said])
        columns = Result.columns(result, submission.version, submission)
        assert Result.objects.filter(pk=submission.pk, score=1).update(**columns)
    pick = Question.objects.get(slug="pick")
    Override.objects.create(learner=learner.user, question=pick, score=1, reason=KEY)


def routes_with(marker, seen):
    return {name for (name, _), (_, text) in seen.items() if marker in text}


def test_a_question_that_is_drawn_for_others_lends_no_solution(world, learner):
    Assignment.objects.update(draw=1)
    Assignment.objects.get().questions.filter(question__slug="triple").update(batch=9)
    assert "not written yet" in learner.answer("later", program=SPY).text


def test_before_and_during_the_sitting(world, learner, classmate, slot):
    for person in (learner, classmate):
        seen = walk(person, world.exam, slot)
        assert (routes_with(PAPER, seen), routes_with(KEY, seen)) == (set(), set())
    world.start()
    seen = walk(learner, world.exam, slot)
    assert "exam" in routes_with(PAPER, seen) <= SHOWS_THE_PAPER_WHILE_IT_RUNS
    assert routes_with(KEY, seen) == set()


@pytest.mark.parametrize("scores_are_out", [False, True])
def test_after_the_sitting(world, learner, classmate, slot, scores_are_out):
    world.start()
    world.type("grid", cell=["1", "2"])
    world.type("triple", program=RIGHT)
    world.type("nine", program=USES_IT)
    wait(days=3)
    grade_ended(slot)
    Assignment.objects.update(scores_at=timezone.now() if scores_are_out else None)
    when_right = walk(learner, world.exam, slot)
    turn_results_round(learner)
    when_wrong = walk(learner, world.exam, slot)
    differing = {
        name for name, path in when_right if when_right[name, path] != when_wrong[name, path]
    }
    allowed = SHOWS_RELEASED_SCORES if scores_are_out else set()
    assert (differing, routes_with(KEY, when_wrong)) == (allowed, allowed)
    assert routes_with(PAPER, when_wrong) == set()
    outsider = walk(classmate, world.exam, slot)
    assert routes_with(PAPER, outsider) | routes_with(KEY, outsider) == set()

    Assignment.objects.update(keys_at=timezone.now())
    showing = {"read", "progress", "submission", "get_lesson", "own_data_file"}
    assert routes_with(KEY, walk(learner, world.exam, slot, only=showing)) == showing
