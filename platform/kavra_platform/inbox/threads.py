"""Starts threads with the work that they are about, and adds posts to them."""

from contextlib import suppress

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kavra_grader.question import InvalidAnswer

from ..accounts.models import User
from ..accounts.throttle import count_post
from ..answering import quotas
from ..answering.storage import ROW_BYTES
from ..answering.variants import spec_of, variant_of
from ..classes.models import Class, Enrolment
from ..core.exceptions import Refused
from ..courses.models import Question
from ..fields import as_stored
from ..notifications.models import Notification
from ..notifications.notify import notify
from ..policy.learner import LearnerPolicy
from ..scoring.gradebook import Gradebook
from ..scoring.grades import Grade, GradeItem
from ..scoring.marks import Mark
from ..scoring.schedule import AssignmentRules
from ..study.models import Draft
from ..submissions.models import Submission
from .models import Post, Thread


def may_show_work(policy: LearnerPolicy, question: Question) -> bool:
    return not policy.is_question_shut(question) and question.pk not in policy.withheld_questions


def _about(klass: Class, user: User, question: Question, submission: Submission | None) -> Thread:
    thread = Thread(klass=klass, learner=user, question=question, submission=submission)
    thread.version = submission.version if submission else question.version
    thread.variant = submission.variant if submission else variant_of(user, question)
    thread.answer = submission.answer if submission else None
    return thread


def new_question(klass: Class, user: User, question: Question) -> Thread:
    """Returns an unsaved thread with the learner's draft and last verdict. Raises Http404."""
    if not may_show_work(LearnerPolicy(user, klass.course), question):
        raise Http404
    variant = variant_of(user, question)
    sent = Submission.objects.filter(learner=user, question=question, variant=variant)
    thread = _about(klass, user, question, sent.exclude(mode="review").order_by("pk").last())
    thread.kind = Thread.Kind.QUESTION
    if draft := Draft.objects.filter(learner=user, question=question).first():
        spec, language = spec_of(question, variant), get_language()
        with suppress(InvalidAnswer):
            raw = spec.read_form(draft.typed, language)
            # A program that breaks a rule of the question is just what someone would ask about.
            thread.answer = raw if spec.needs_sandbox else spec.parse_stored(raw, language)
            thread.version = question.version
    return thread


def mark_in(
    enrolment: Enrolment, question: Question, *, as_released: bool
) -> tuple[Grade[AssignmentRules], GradeItem, Mark | None] | None:
    counting = enrolment.klass.assignments.filter(questions__question=question)
    row = Gradebook(enrolment.klass, [each.pk for each in counting]).row_of(enrolment)
    grades = (row.as_released() if as_released else row).grades
    found = ((g, item, mark) for g in grades for item, mark in g.marks if item.pk == question.pk)
    return next(found, None)


def new_second_look(enrolment: Enrolment, user: User, question: Question) -> Thread:
    """Returns an unsaved thread with the answer that counts. Raises Http404 if no mark shows."""
    found = mark_in(enrolment, question, as_released=True)
    if not found or found[0].rules.phase == "upcoming":
        raise Http404
    mark = found[2]
    sent = Submission.objects.filter(learner=user, question=question, mode="submit").order_by("pk")
    submission = sent.filter(pk=mark.answer.id).first() if mark and mark.answer else sent.last()
    thread = _about(enrolment.klass, user, question, submission)
    thread.kind = Thread.Kind.SECOND_LOOK
    return thread


def _admit(learner: User, size: int) -> None:
    """Raises Refused or OverQuota."""
    if not count_post(learner):
        raise Refused(_("You have written many messages in the last hour. Try again later."))
    quotas.reserve(learner, size + ROW_BYTES)


def start(thread: Thread, text: str) -> Thread:
    """Returns the saved thread, or after a double click the first click's. Raises Refused."""
    learner = thread.learner
    _admit(learner, len(as_stored([thread.answer, text])) + ROW_BYTES)
    with transaction.atomic():
        learner.lock()
        alike = learner.threads.filter(klass=thread.klass, question=thread.question, is_open=True)
        if earlier := alike.filter(kind=thread.kind, posts__text=text).first():
            return earlier
        thread.save()
        thread.posts.create(by=learner, from_staff=False, text=text)
    return thread


def reply(thread: Thread, by: User, text: str, *, from_staff: bool) -> None:
    """Raises Refused."""
    if not from_staff:
        _admit(by, len(as_stored(text)))
    with transaction.atomic():
        Thread.objects.filter(pk=thread.pk).update(
            is_open=not from_staff, updated_at=timezone.now()
        )
        if (last := thread.posts.last()) and (last.by_id, last.text) == (by.pk, text):
            return
        Post.objects.create(thread=thread, by=by, from_staff=from_staff, text=text)
        if from_staff:
            path = reverse("own_thread", args=[thread.klass.slug, thread.pk])
            title = thread.question.lesson.title
            notify(thread.klass, [thread.learner_id], Notification.Kind.REPLY, title, path, text)
