"""An upload's lessons as a learner would see them. No answer here is a submission."""

import time

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.bench import Bench
from kavra_grader.grading import parse_answer
from kavra_grader.result import Result
from kavra_sandbox import Sandbox

from ..accounts.models import User
from ..courses.images import image_response
from ..courses.steps import page_of, shown_question
from ..courses.sync import stored_steps
from ..grading import queue
from ..submissions.fragments import Edited, answering
from ..submissions.outcome import Outcome
from .access import for_authors, get_upload, uploads
from .files import lessons_of
from .models import Trial


@require_safe
@for_authors
def page(request: HttpRequest, author: User, number: int, lesson: str = "") -> HttpResponse:
    upload = get_upload(author, number)
    lessons = lessons_of(upload)
    if not lessons:
        # The address is kept, so that the lesson comes back once its file is mended.
        return render(request, "authoring/broken.html", {"upload": upload})
    if not (file := lessons.get(lesson)):
        return redirect("preview", number, next(iter(lessons)))
    questions = {
        slug: shown_question(
            spec, slug, reverse("preview_answer", args=[number, lesson, slug]), upload.revision
        )
        for slug, spec in file.questions.items()
    }
    context = {
        "upload": upload,
        "lesson": {"slug": lesson, "title": file.title, "draft": file.draft},
        "lessons": [(slug, other.title) for slug, other in lessons.items()],
    }
    return render(
        request, "authoring/preview.html", context | page_of(stored_steps(file), questions)
    )


@require_safe
@for_authors
def image(request: HttpRequest, author: User, number: int, lesson: str, name: str) -> HttpResponse:
    file = lessons_of(get_upload(author, number)).get(lesson)
    if not file or name not in file.images:
        raise Http404
    return image_response(name, file.images[name])


def _outcome(trial: Trial) -> Outcome:
    for _ in range(20):
        trial.refresh_from_db(fields=["result"])
        if trial.result:
            file = lessons_of(trial.upload).get(trial.lesson)
            spec = file.questions.get(trial.question) if file else None
            result = Result.model_validate(trial.result)
            return Outcome.of(result, spec.explanation if spec else None, is_run=trial.is_run)
        time.sleep(0.05)
    return Outcome(url=reverse("trial", args=[trial.pk]), place=queue.place_of("trial", trial.pk))


@require_POST
@answering
def answer(request: HttpRequest, author: User, number: int, lesson: str, question: str) -> Outcome:
    upload, language = get_upload(author, number), get_language()
    file = lessons_of(upload).get(lesson)
    spec = file.questions.get(question) if file else None
    if not spec or request.POST.get("version") != str(upload.revision):
        raise Edited
    parsed = parse_answer(spec, spec.read_form(dict(request.POST.lists()), language), language)
    if not spec.needs_sandbox:
        return Outcome.of(spec.grade(parsed, language, Bench(Sandbox())), spec.explanation)
    with transaction.atomic():
        turn = queue.hold_to_limit(author)
        trial = Trial.objects.create(
            upload=upload,
            lesson=lesson,
            question=question,
            answer=parsed,
            language=language,
            is_run=request.POST.get("mode") == "run",
        )
        queue.enqueue("trial", trial.pk, author.pk, turn=turn)
    return _outcome(trial)


@never_cache
@require_safe
@answering
def trial(request: HttpRequest, author: User, number: int) -> Outcome:
    return _outcome(get_object_or_404(Trial, pk=number, upload__in=uploads(author)))
