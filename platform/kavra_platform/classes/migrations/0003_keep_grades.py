"""Stores what grades used to be worked out from: each assignment's questions, and which answers
were attempts. The rules are spelled out as they were, so that every gradebook stays as it is."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q

BATCH = 500


def keep_questions(apps: Any, _: Any) -> None:
    Kept = apps.get_model("classes", "AssignmentQuestion")
    asked = apps.get_model("courses", "Question").objects.filter(archived=False)
    published = {"lesson__archived": False, "lesson__draft": False}
    for assignment in apps.get_model("classes", "Assignment").objects.filter(**published):
        own = asked.filter(lesson=assignment.lesson_id)
        Kept.objects.bulk_create(
            Kept(assignment=assignment, question_id=pk, points=points, position=position)
            for pk, points, position in own.values_list("pk", "current__points", "position")
        )


def _rules(apps: Any, enrolment: Any) -> dict[int, tuple[Any, Any, Any]]:
    """By lesson: when it opens, when it closes, and the limit."""
    theirs = Q(enrolment=enrolment)
    if enrolment.section_id:
        theirs |= Q(section=enrolment.section_id)
    extensions = list(apps.get_model("classes", "Extension").objects.filter(theirs))
    rules = {}
    for each in enrolment.klass.assignments.all():
        own = [extension for extension in extensions if extension.assignment_id == each.pk]
        closes_at, limit = None, each.attempts
        if each.due_at:
            more = max([timedelta(), *(e.due_at - each.due_at for e in own if e.due_at)])
            closes_at = (each.late_until or each.due_at) + more
        if limit:
            limit += max((extension.extra_attempts for extension in own), default=0)
        rules[each.lesson_id] = (each.opens_at, closes_at, limit)
    return rules


def _attempts(apps: Any, user: Any) -> tuple[dict[int, list[int]], list[int]]:
    """By submission, the classes in which it is an attempt. And those sent after the key showed."""
    submitted = apps.get_model("submissions", "Submission").objects.filter(
        learner=user, mode="submit", as_guest=False
    )
    columns = ("pk", "question", "question__lesson", "received_at", "result__verdict")
    answers = list(submitted.order_by("received_at", "pk").values_list(*columns, "result__score"))
    found, after_key = defaultdict(list), []
    for enrolment in user.enrolments.order_by("klass"):
        reveal = enrolment.klass.reveal or enrolment.klass.course.reveal
        rules, used = _rules(apps, enrolment), Counter[int]()
        for pk, question, lesson, at, verdict, score in answers:
            if lesson not in rules:
                continue
            opens_at, closes_at, limit = rules[lesson]
            if closes_at and at > closes_at and reveal in ("always", "deadline"):
                after_key.append(pk)
            is_in_time = not (opens_at and at < opens_at) and not (closes_at and at > closes_at)
            if is_in_time and not (limit and used[question] >= limit):
                found[pk].append(enrolment.klass_id)
                # One that is still waiting has used an attempt, and one that failed has not.
                used[question] += verdict is None or score is not None
    return found, after_key


def mark_attempts(apps: Any, _: Any) -> None:
    stored = [apps.get_model("submissions", name).objects for name in ("Submission", "Result")]
    stored[0].update(attempt_in=[])
    stored[1].exclude(learner=None).update(attempt_in=[], key_shown=False)
    enrolled = apps.get_model("accounts", "User").objects.filter(enrolments__isnull=False)

    def update(pks: list[int], **values: Any) -> None:
        for start in range(0, len(pks), BATCH):
            for rows in stored:
                rows.filter(pk__in=pks[start : start + BATCH]).update(**values)

    for user in enrolled.distinct():
        (attempts, after_key), by_classes = _attempts(apps, user), defaultdict(list)
        for pk, classes in attempts.items():
            by_classes[tuple(classes)].append(pk)
        for some, pks in by_classes.items():
            update(pks, attempt_in=some)
        update(after_key, key_shown=True)


class Migration(migrations.Migration):
    dependencies = [("classes", "0002_assignment_questions"), ("submissions", "0002_practice")]

    operations = [migrations.RunPython(keep_questions), migrations.RunPython(mark_attempts)]
