"""Readies a lesson's exercises while its first reader is still at the top of the page."""

from collections.abc import Iterable

from django.db import transaction

from kavra_grader.result import GradeResult

from ..courses.models import Question
from ..grading import queue
from .models import Sample


def prepare_samples(questions: Iterable[Question]) -> None:
    """Queues those that nobody has asked for yet, behind all live work."""
    versions = {q.version.pk for q in questions if q.version.spec.needs_sandbox}
    asked_for = Sample.objects.filter(pk__in=versions).values_list("pk", flat=True)
    if new := sorted(versions.difference(asked_for)):
        with transaction.atomic():
            Sample.objects.bulk_create([Sample(pk=pk) for pk in new], ignore_conflicts=True)
            queue.enqueue_background("sample", new)


def ready_samples(questions: Iterable[Question]) -> dict[int, GradeResult]:
    """By version."""
    stored = Sample.objects.filter(pk__in=[question.version.pk for question in questions])
    return {
        pk: GradeResult.model_validate(ran) for pk, ran in stored.values_list("pk", "result") if ran
    }
