"""The steps of `./run benchmark courses`, each of which step.py runs in a new process."""

import json
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.test import Client
from django.utils import timezone

from kavra_grader.result import GradeResult
from kavra_platform.accounts.models import User
from kavra_platform.api.tokens import issue
from kavra_platform.authoring.bundled import sync_bundled
from kavra_platform.classes.models import Class
from kavra_platform.core.migrate import migrate
from kavra_platform.courses.models import Course, Question, QuestionVersion
from kavra_platform.submissions.models import Result, Submission
from kavra_platform.teaching.new_class import start_class

from .step import serve_timings


def _marked(text: dict[str, str], copy: int) -> dict[str, str]:
    """Makes each copy of a text different, or a cache would hold all of them as one."""
    return {language: f"{words}\n\nCopy {copy}." for language, words in text.items()}


def _copy_lesson(lesson: Any, questions: list[Any], copy: int) -> str:
    steps = [dict(step) for step in lesson.steps]
    for step in steps:
        if "text" in step:
            step["text"] = _marked(step["text"], copy)
        elif "question" in step:
            step["question"] += f"-{copy}"
    lesson.pk, lesson.slug, lesson.steps = None, f"{lesson.slug}-{copy}", steps
    lesson.summary = lesson.summary and _marked(lesson.summary, copy)
    lesson.position += 100 * copy
    lesson.save()
    for old in questions:
        slug, version = f"{old.slug}-{copy}", old.version
        new = Question.objects.create(
            course_id=old.course_id, slug=slug, lesson=lesson, position=old.position
        )
        prompt = _marked(version.spec.prompt.root, copy)
        new.current = QuestionVersion.objects.create(
            question=new,
            type=version.type,
            language=version.language,
            source=json.dumps(json.loads(version.source) | {"id": slug, "prompt": prompt}),
            points=version.points,
        )
        new.save()
    return str(lesson.slug)


def fill(copies: str) -> dict[str, int]:
    """Makes a course of that many copies, a class, and an admin with a wrong answer to all."""
    migrate()
    sync_bundled()
    with transaction.atomic():
        course = Course.objects.get(slug="transformers")
        originals = list(course.lessons.values_list("pk", flat=True))
        for copy in range(1, int(copies)):
            slugs = [
                _copy_lesson(each, list(Question.live.filter(lesson=each)), copy)
                for each in course.lessons.filter(pk__in=originals)
            ]
            course.sections.append(course.sections[0] | {"lessons": slugs})
        course.save()
        admin = User.objects.create_superuser("admin@example.org", name="Admin")
        start_class(Class(name="Term", course=course), admin).enrolments.create(user=admin)
        for question in Question.live.filter(course=course):
            missed = Submission.objects.create(
                learner=admin,
                question=question,
                version=question.version,
                mode="submit",
                answer=question.version.spec.right_answer(),
                language="en",
                received_at=timezone.now() - timedelta(days=2),
            )
            Result.record(missed, GradeResult.scored(0))
    return {
        "lessons": course.lessons.count(),
        "questions": Question.live.filter(course=course).count(),
    }


def pages() -> None:
    admin = User.objects.get()
    bearer = {"Authorization": f"Bearer {issue(admin, 'benchmark')}"}
    client = Client(SERVER_NAME="localhost", headers=bearer)
    client.force_login(admin)
    paths = {
        "The courses": "/",
        "A course's page": "/courses/transformers/",
        "Search": "/courses/transformers/?q=attention+mask",
        "A lesson": "/courses/transformers/decoder/",
        "My progress": "/progress/",
        "Review": "/review/",
        "A course's questions, for its author": "/authoring/courses/transformers/",
        "A course, in the API": "/api/v1/courses/transformers",
        "A class's questions": "/classes/term/questions/",
    }
    serve_timings(client, paths)
