"""Creates the demo class, and stores its simulated learners' work."""

from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from ..accounts.models import User
from ..classes.models import Assignment, Class, Enrolment, Extension
from ..core.exceptions import Refused
from ..courses.models import Course, Lesson, Question
from ..scoring.schedule import Schedule
from ..study.models import HintUse, Visit
from ..submissions.models import Result, Submission
from .exam import set_exam, sit_exam
from .final_grade import add_final_grade
from .graded_answers import grade_sample_answers, variants_for
from .messages import add_messages
from .removal import DOMAIN, SLUG, delete_users, is_real, simulated
from .simulation import Attempt, SimulatedLearner

# The last of them is the exam.
LESSONS = 8
SECTIONS = "ABC"
STUCK_ONE_IN, ABSENT_ONE_IN = 40, 30
BETWEEN_DEADLINES = timedelta(days=5)
SUBMISSION_FIELDS = (
    "question_id",
    "version_id",
    "variant",
    "mode",
    "answer",
    "language",
    "library",
)
RESULT_FIELDS = ("version_id", "verdict", "score", "mistake", "behaviour", "details")


def _existing_demo() -> Class | None:
    klass = Class.objects.select_for_update().filter(slug=SLUG).first()
    if klass and is_real(klass):
        raise Refused(f"The class `{SLUG}` holds real people, so it is left as it is.")
    return klass


def _empty_class(course: Course) -> Class:
    """Creates the demo class, or empties the existing one, keeping its staff."""
    name = "Demonstration"
    klass = _existing_demo() or Class.objects.create(
        slug=SLUG, name=name, course=course, simulated=True, joinable=False
    )
    delete_users(simulated())
    Assignment.with_removed.filter(klass=klass).delete()
    for rows in (klass.sections, klass.categories, klass.columns, klass.announcements):
        rows.all().delete()
    klass.closed_at, klass.frozen_assignments, klass.archived = None, None, False
    klass.save()
    return klass


def _enrol(klass: Class, learners: int, since: datetime) -> list[Enrolment]:
    sections = [klass.sections.create(name=name) for name in SECTIONS]
    enrolments = []
    for number in range(1, learners + 1):
        name, email = f"Learner {number:03}", f"learner{number:03}@{DOMAIN}"
        if User.objects.filter(email=email).exists():
            # A real account may have this address, and must not be replaced.
            email = f"learner{number:03}.{klass.join_code.lower()}@{DOMAIN}"
        user = User.objects.create_user(email, name=name, simulated=True, date_joined=since)
        section = sections[number % len(sections) - 1]
        details = {"number": f"{number:05}", "name": name, "email": email, "section": section}
        enrolments.append(Enrolment(klass=klass, user=user, listed=True, **details))
    Enrolment.objects.bulk_create(enrolments)
    klass.enrolments.update(created_at=since)
    return enrolments


def _assign(klass: Class, lessons: list[Lesson], now: datetime) -> None:
    """Assigns the lessons, so that the last two are open now."""
    next_due = timezone.localtime(now, klass.zone).replace(
        hour=23, minute=59, second=0, microsecond=0
    ) + timedelta(days=1)
    for index, lesson in enumerate(lessons):
        due_at = next_due + (index - max(len(lessons) - 2, 0)) * BETWEEN_DEADLINES
        klass.assignments.create(
            lesson=lesson,
            opens_at=due_at - timedelta(days=10),
            due_at=due_at,
            late_until=due_at + timedelta(days=2),
            attempts=3 if index == 1 else None,
            scoring=Assignment.Scoring.LAST if index == 2 else Assignment.Scoring.BEST,
        )


def _extend(klass: Class, enrolment: Enrolment) -> None:
    first = klass.assignments.all()[0]
    assert first.due_at
    due_at = first.due_at + timedelta(days=2)
    Extension.objects.create(assignment=first, enrolment=enrolment, due_at=due_at)


def store_attempts(
    user: User, attempts: list[Attempt], lesson_of: dict[int, int], sitting: int | None = None
) -> list[int]:
    """Returns the ids of the submissions."""
    submissions = Submission.objects.bulk_create(
        Submission(
            learner=user,
            received_at=a.at,
            sitting=sitting,
            **{name: getattr(a.sample, name) for name in SUBMISSION_FIELDS},
        )
        for a in attempts
    )
    Result.objects.bulk_create(
        Result.of(submission, {name: getattr(a.sample.result, name) for name in RESULT_FIELDS})
        for submission, a in zip(submissions, attempts, strict=True)
    )
    before = timedelta(seconds=15)
    HintUse.objects.bulk_create(
        HintUse(
            learner=user, question_id=a.sample.question_id, number=a.hint, opened_at=a.at - before
        )
        for a in attempts
        if a.hint
    )
    last_seen = {lesson_of[attempt.sample.question_id]: attempt.at for attempt in attempts}
    visits = [Visit(learner=user, lesson_id=lesson, stage=1) for lesson in last_seen]
    # Django sets `seen_at` and `graded_at` to now on creation, so they are corrected afterwards.
    for visit in Visit.objects.bulk_create(visits):
        visit.seen_at = last_seen[visit.lesson_id]
    Visit.objects.bulk_update(visits, ["seen_at"])
    received_at = Submission.objects.filter(pk=OuterRef("pk")).values("received_at")
    Result.objects.filter(pk__in=[s.pk for s in submissions]).update(
        graded_at=Subquery(received_at)
    )
    return [submission.pk for submission in submissions]


def populate_demo(course: Course, learners: int) -> Class:
    """Builds the demo in one transaction, replacing an earlier one.

    Raises Refused or SandboxError.
    """
    with transaction.atomic():
        _existing_demo()
    asking = course.lessons.filter(archived=False, draft=False, questions__archived=False)
    if not (lessons := list(asking.distinct()[:LESSONS])):
        raise Refused(f"The course `{course.slug}` has no questions to answer.")
    questions = list(
        Question.live.filter(lesson__in=lessons, current__rubric_share__lt=1).order_by("position")
    )
    graded, now = grade_sample_answers(questions), timezone.now()
    lesson_of = {question.pk: question.lesson_id for question in questions}
    with transaction.atomic():
        klass = _empty_class(course)
        homework = lessons[:-1] or lessons
        _assign(klass, homework, now)
        enrolments = _enrol(klass, learners, now - (len(homework) + 1) * BETWEEN_DEADLINES)
        _extend(klass, enrolments[-1])
        schedule = Schedule([klass])
        exam = set_exam(klass, lessons[-1], now) if len(lessons) > 1 else None
        for number, enrolment in enumerate(enrolments):
            assert enrolment.user
            own = variants_for(number, graded)
            term = [
                (rules, [each for each in own if each.question.lesson_id == lesson])
                for lesson, rules in schedule.of(enrolment).items()
            ]
            learner = SimulatedLearner(number, stuck=number % STUCK_ONE_IN == 2)
            store_attempts(enrolment.user, list(learner.work(term, now)), lesson_of)
            if exam and number % ABSENT_ONE_IN != ABSENT_ONE_IN - 1:
                asked = [each for each in own if each.question.lesson_id == exam.lesson_id]
                sitting, answers = sit_exam(exam, enrolment.user, learner, asked)
                sitting.collected = store_attempts(enrolment.user, answers, lesson_of, sitting.pk)
                sitting.save(update_fields=["collected"])
        add_final_grade(klass, enrolments)
        add_messages(klass, enrolments)
    if connection.vendor == "postgresql":
        # Otherwise PostgreSQL would plan the first dashboard queries as if the tables were empty.
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    return klass
