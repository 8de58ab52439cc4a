"""Fills a database with one class's term, in bulk. Import it once Django is set up."""

import json
import random
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from kavra_grader.result import Check, Feedback, GradeResult
from kavra_grader.text import Text
from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class, Enrolment
from kavra_platform.courses.models import Course, Question
from kavra_platform.study.models import HintUse
from kavra_platform.submissions.models import Result, Submission
from kavra_platform.teaching.new_class import start_class

SUBMISSIONS_EACH = 250
DAYS = 98
# Each question gets one right answer, and this many different wrong ones.
WRONG = 8
COPY_SUBMISSIONS = """
    INSERT INTO submissions_submission
        (learner_id, question_id, version_id, mode, answer, language, received_at, as_guest)
    SELECT p.learner, s.question_id, s.version_id, mode, answer, language, p.at, as_guest
    FROM plan p JOIN submissions_submission s ON s.id = p.model ORDER BY p.id
"""
COPY_RESULTS = """
    INSERT INTO submissions_result
        (submission_id, version_id, verdict, score, mistake, behaviour, details, graded_at,
        learner_id, question_id, received_at, as_guest)
    SELECT p.id, version_id, verdict, score, mistake, behaviour, details, p.at,
        p.learner, question_id, p.at, as_guest
    FROM plan p JOIN submissions_result r ON r.submission_id = p.model ORDER BY p.id
"""


def _model(question: Question, variant: int, owner: User, rng: random.Random) -> int:
    """Stores a submission to copy, with 1 to 5 KB of details in its result. Variant 0 is right."""
    spec = question.version.spec
    options = [[key] for key, _, right in spec.option_list("en") if not right]
    answer = options[variant % len(options)] if variant and options else spec.right_answer()
    shown = json.dumps([round(rng.random(), 6) for _ in range(rng.randrange(35, 235))])
    named = spec.needs_sandbox and variant % 2
    said = Text({"en": "Look at the axis of the sum.", "tr": "Toplamın eksenine bak."})
    graded = GradeResult.scored(
        int(not variant),
        mistake=f"mistake-{variant}" if named else None,
        feedback=[Feedback(code="mistake" if named else "value", message=said)],
        checks=[Check(name=said, passed=not variant, expected=shown, actual=shown)],
    )
    made = Submission.objects.create(
        learner=owner,
        question=question,
        version=question.version,
        mode="submit",
        answer=answer,
        language="en",
        received_at=timezone.now(),
    )
    columns = Result.columns(graded, question.version, made)
    if variant and not options:
        columns["behaviour"] = f"wrong-{variant}"
    Result.of(made, columns).save()
    return made.pk


def _attempts(questions: int, rng: random.Random) -> Iterator[tuple[int, int]]:
    """Yields one learner's attempts, as question and variant, going round the course for ever."""
    ability = rng.uniform(0.25, 0.75)
    while True:
        for question in range(questions):
            for _ in range(rng.randint(3, 8)):
                right = rng.random() < ability
                yield question, 0 if right else min(1 + int(rng.expovariate(0.5)), WRONG)
                if right:
                    break


def _copy(plan: list[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor:
        time = "timestamptz" if connection.vendor == "postgresql" else "text"
        columns = f"id integer PRIMARY KEY, at {time}, learner bigint, model bigint"
        cursor.execute(f"CREATE TEMPORARY TABLE plan ({columns})")
        if connection.vendor == "postgresql":
            with cursor.copy("COPY plan FROM STDIN") as copy:
                for row in plan:
                    copy.write_row(row)
            cursor.execute("ANALYZE plan")
        else:
            cursor.executemany("INSERT INTO plan VALUES (%s, %s, %s, %s)", plan)
        cursor.execute(COPY_SUBMISSIONS)
        cursor.execute(COPY_RESULTS)


@transaction.atomic
def fill(learners: int) -> None:
    """Stores the rows in time order, so that each learner's rows are scattered, as in real use."""
    rng, course = random.Random(0), Course.objects.get(slug="transformers")
    teacher = User.objects.create_user("teacher@example.org", name="Teacher", is_teacher=True)
    klass = start_class(Class(name="Term", course=course, time_zone="Europe/Istanbul"), teacher)
    start = timezone.now() - timedelta(DAYS)
    for week, lesson in enumerate(course.lessons.all(), 1):
        klass.assignments.create(lesson=lesson, due_at=start + timedelta(weeks=week + 1))
    sections = [klass.sections.create(name=name) for name in "ABCD"]
    users = User.objects.bulk_create(
        User(email=f"{n}@example.org", name=f"Learner {n}", simulated=True) for n in range(learners)
    )
    Enrolment.objects.bulk_create(
        Enrolment(klass=klass, user=u, name=u.name, number=f"{n:05}", section=sections[n % 4])
        for n, u in enumerate(users)
    )
    questions = list(Question.live.filter(course=course).order_by("lesson__position", "position"))
    models = [[_model(q, n, teacher, rng) for n in range(WRONG + 1)] for q in questions]
    planned, hints = [], {}
    for user in users:
        days = sorted(rng.uniform(0, DAYS) for _ in range(SUBMISSIONS_EACH))
        for day, (question, variant) in zip(days, _attempts(len(questions), rng), strict=False):
            at = start + timedelta(day)
            planned.append((at, user.pk, models[question][variant]))
            if variant == 2:
                hints[user.pk, questions[question].pk] = at
    adapt = connection.ops.adapt_datetimefield_value
    numbered = enumerate(sorted(planned), models[-1][-1] + 1)
    _copy([(pk, adapt(at), user, model) for pk, (at, user, model) in numbered])
    HintUse.objects.bulk_create(
        HintUse(learner_id=user, question_id=question, number=1, opened_at=at)
        for (user, question), at in hints.items()
    )
    Submission.objects.filter(learner=teacher).delete()
