"""Runs each exercise's solution in the background, when its lesson is first opened."""

from collections.abc import Iterable

from django.db import transaction

from kavra_grader.result import GradeResult

from ..courses.models import Question
from ..grading import queue
from .models import Sample


def enqueue_missing_samples(questions: Iterable[Question]) -> None:
    """Queues a low-priority task for each exercise that has no sample yet."""
    versions = {q.version.pk for q in questions if q.version.spec.needs_sandbox}
    known = Sample.objects.filter(pk__in=versions).values_list("pk", flat=True)
    if new := sorted(versions.difference(known)):
        with transaction.atomic():
            Sample.objects.bulk_create([Sample(pk=pk) for pk in new], ignore_conflicts=True)
            queue.enqueue_background("sample", new)


def ready_samples(questions: Iterable[Question]) -> dict[int, GradeResult]:
    """Returns the finished samples by question version id."""
    stored = Sample.objects.filter(pk__in=[question.version.pk for question in questions])
    return {
        pk: GradeResult.model_validate(result)
        for pk, result in stored.values_list("pk", "result")
        if result
    }
