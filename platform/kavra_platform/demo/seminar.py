"""Two small classes on the cookbook: one that is being marked by hand, and a closed one."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from kavra_grader.grading import grade_without_sandbox

from ..classes.models import Assignment, Class, Enrolment
from ..courses.models import Lesson, Question
from ..final_grades.term import close_term, set_archived
from ..marking.rubrics import locked_rubric
from ..rubrics.display import lines_of
from ..submissions.models import Result, Submission
from .final_grade import add_final_grade
from .graded_answers import GradedAnswers, grade_sample_answers
from .messages import add_messages
from .populate import store_attempts
from .removal import PAST_SLUG, SEMINAR_SLUG, remove_seminars
from .simulation import Attempt

LESSON = "explaining"
LEARNERS = 24
# By rubric item, a sentence that would earn it. A simulated answer is some of them.
SENTENCES = {
    "memorise": "A large model can *memorise* its examples, so its training error says little.",
    "new-data": "What we care about is how it does on data that it has never seen.",
    "tuning": "If I choose the settings by the test error, the test set is no longer unseen.",
    "update": r"The gradient is $2x$, so a step gives $x \leftarrow (1 - 2\eta)\,x$.",
    "bound": r"It converges when $|1 - 2\eta| < 1$, which means $\eta < 1$.",
    "any-rate": r"A larger $\eta$ always gets there sooner.",
}


def _write(enrolment: Enrolment, question: Question, ticks: list[str], at: datetime) -> int:
    text = " ".join(SENTENCES.get(name, "") for name in ticks).strip() or "I am not sure."
    sent = Submission.objects.create(
        learner_id=enrolment.user_id or 0,
        question=question,
        version=question.version,
        mode=Submission.Mode.SUBMIT,
        answer=text,
        language="en",
        received_at=at,
    )
    Result.record(sent, grade_without_sandbox(question.version.spec, text, "en"))
    return sent.pk


def _answer_and_mark(
    assignment: Assignment,
    enrolments: list[Enrolment],
    programs: dict[int, GradedAnswers],
    marked: int,
) -> None:
    """Marks the first `marked` learners' answers, and leaves the others waiting."""
    assert assignment.due_at
    random, at = Random(assignment.klass.slug), assignment.due_at - timedelta(days=1)
    for asked in assignment.questions.filter(rubric_share__gt=0):
        rubric, question = locked_rubric(asked), asked.question
        for number, each in enumerate(enrolments):
            assert each.user
            ticks = [
                item["id"]
                for item in rubric.items
                if random.random() < (0.7 if item["points"] > 0 else 0.15)
            ]
            if graded := programs.get(question.pk):
                sample = random.choice([graded.right] * 3 + graded.wrong[:2])
                (sent,) = store_attempts(
                    each.user,
                    [Attempt(sample=sample, at=at, hint=0)],
                    {question.pk: question.lesson_id},
                )
                if sample is not graded.right and number < marked:
                    line, text = (
                        len(lines_of(sample.answer)),
                        "Check which axis runs over the examples.",
                    )
                    assignment.comments.create(submission_id=sent, line=line, text=text)
            else:
                sent = _write(each, question, ticks, at)
            if number < marked:
                rubric.marks.create(
                    learner=each.user,
                    submission_id=sent,
                    ticked=ticks,
                    score=rubric.score_of(ticks),
                )


def _start(
    slug: str, name: str, lesson: Lesson, people: list[Enrolment], days_ago: int
) -> Assignment | None:
    if not people or Class.objects.filter(slug=slug).exists():
        return None
    klass = Class.objects.create(
        slug=slug, name=name, course=lesson.course, simulated=True, joinable=False
    )
    Enrolment.objects.bulk_create(
        Enrolment(
            klass=klass, user=e.user, number=e.number, name=e.name, email=e.email, listed=True
        )
        for e in people
    )
    due_at = timezone.now().replace(hour=23, minute=59, second=0, microsecond=0) - timedelta(
        days_ago
    )
    return klass.assignments.create(
        lesson=lesson, opens_at=due_at - timedelta(days=7), due_at=due_at
    )


def populate_seminars(demo: Class, lesson: Lesson) -> None:
    """Takes its learners from the main demo class. Raises Refused or SandboxError."""
    questions = [
        each for each in Question.live.filter(lesson=lesson) if each.version.spec.needs_sandbox
    ]
    programs = {each.question.pk: each for each in grade_sample_answers(questions)}
    everyone = list(demo.enrolments.select_related("user")[: 2 * LEARNERS])
    with transaction.atomic():
        remove_seminars()
        if current := _start(
            SEMINAR_SLUG, "Demonstration: marking by hand", lesson, everyone[::2], 2
        ):
            learners = list(current.klass.enrolments.select_related("user"))
            _answer_and_mark(current, learners, programs, marked=len(learners) // 3)
            add_final_grade(current.klass, learners)
            add_messages(current.klass, learners)
        if past := _start(PAST_SLUG, "Demonstration: a closed term", lesson, everyone[1::2], 120):
            learners = list(past.klass.enrolments.select_related("user"))
            _answer_and_mark(past, learners, programs, marked=len(learners))
            add_final_grade(past.klass, learners)
            close_term(past.klass, None)
            set_archived(past.klass, True, None)
