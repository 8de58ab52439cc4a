"""Shows an upload's lessons as a learner would see them. Answers here are not submissions."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.grading import grade_without_sandbox, parse_answer
from kavra_grader.question import QuestionSpec
from kavra_grader.question_types import template_of
from kavra_grader.result import GradeResult
from kavra_grader.variants.template import KEY_LENGTH

from ...accounts.decorators import author_required
from ...accounts.models import User
from ...answering.fragments import QuestionEdited, SignedOut, fragment_view
from ...answering.outcome import Outcome
from ...answering.waiting import wait_until
from ...courses.downloads import file_response
from ...courses.images import image_response
from ...courses.models import load_variant
from ...grading import queue
from ...study.hints import hint_fragment
from ...study.steps import lesson_context, shown_question
from ..access import get_upload, uploads
from ..contents import lesson_titles, uploaded_image, uploaded_lesson, uploaded_question
from ..models import Trial, Upload
from ..sync import stored_steps

MAX_KEPT_TRIALS = 20


@require_safe
@author_required
def page(request: HttpRequest, author: User, number: int, lesson: str = "") -> HttpResponse:
    upload = get_upload(author, number)
    if not (lessons := lesson_titles(upload)):
        # No redirect, so that the page shows the lesson again once its file is fixed.
        return render(request, "authoring/load_errors.html", {"upload": upload})
    if not (file := uploaded_lesson(upload, lesson)):
        return redirect("preview", number, lessons[0][0])
    templates = {slug: template_of(file.source_of(slug), file.language) for slug in file.questions}
    variants = range(max((len(each.keys) for each in templates.values() if each), default=0))
    wanted = next((n for n in variants if str(n) == request.GET.get("variant")), 0)
    questions = {}
    for slug, spec in file.questions.items():
        key, url = "", reverse("preview_answer", args=[number, lesson, slug])
        if template := templates[slug]:
            key = template.keys[wanted % len(template.keys)]
            spec = load_variant(template, key) or spec
        questions[slug] = replace(shown_question(spec, slug, url, upload.revision), variant=key)
    context = {
        "variants": variants,
        "variant": wanted,
        "upload": upload,
        "lesson": {"slug": lesson, "title": file.title, "draft": file.draft},
        "lessons": lessons,
    }
    context |= lesson_context(stored_steps(file), file.language, questions)
    return render(request, "authoring/preview.html", context)


@require_safe
@author_required
def image(request: HttpRequest, author: User, number: int, lesson: str, name: str) -> HttpResponse:
    if (data := uploaded_image(get_upload(author, number), lesson, name)) is None:
        raise Http404
    return image_response(name, data)


@require_safe
@author_required
def file(
    request: HttpRequest, author: User, number: int, lesson: str, question: str, name: str
) -> HttpResponseBase:
    spec = uploaded_question(get_upload(author, number), lesson, question)
    return file_response(request, spec, name)


def _outcome(trial: Trial) -> Outcome:
    if stored := wait_until(
        Trial.objects.filter(pk=trial.pk).values_list("result", flat=True).first
    ):
        spec = uploaded_question(trial.upload, trial.lesson, trial.question, trial.variant)
        result = GradeResult.model_validate(stored)
        return Outcome.of(result, spec.explanation if spec else None, is_run=trial.is_run)
    return Outcome(
        url=reverse("trial", args=[trial.pk]),
        queue_position=queue.queue_position("trial", trial.pk),
    )


def _author(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise SignedOut
    return request.user


def _posted_question(
    request: HttpRequest, upload: Upload, lesson: str, question: str
) -> QuestionSpec[Any]:
    spec = uploaded_question(upload, lesson, question, request.POST.get("variant", ""))
    if not spec or request.POST.get("version") != str(upload.revision):
        raise QuestionEdited
    return spec


@require_POST
@fragment_view
def hint(request: HttpRequest, number: int, lesson: str, question: str) -> HttpResponse:
    spec = _posted_question(request, get_upload(_author(request), number), lesson, question)
    return hint_fragment(spec, request.POST.get("number", ""))


@require_POST
@fragment_view
def answer(request: HttpRequest, number: int, lesson: str, question: str) -> Outcome:
    author, language = _author(request), get_language()
    upload = get_upload(author, number)
    spec = _posted_question(request, upload, lesson, question)
    parsed = parse_answer(spec, spec.read_form(dict(request.POST.lists()), language), language)
    if not spec.needs_sandbox:
        return Outcome.of(grade_without_sandbox(spec, parsed, language), spec.explanation)
    with transaction.atomic():
        turn = queue.next_turn(author)
        older = Trial.objects.filter(upload=upload).order_by("-pk")[MAX_KEPT_TRIALS - 1 :]
        Trial.objects.filter(pk__in=older.values("pk"), result__isnull=False).delete()
        trial = Trial.objects.create(
            upload=upload,
            lesson=lesson,
            question=question,
            variant=request.POST.get("variant", "")[:KEY_LENGTH],
            answer=parsed,
            language=language,
            is_run=request.POST.get("mode") == "run",
        )
        queue.enqueue("trial", trial.pk, author.pk, turn=turn)
    return _outcome(trial)


@never_cache
@require_safe
@fragment_view
def trial(request: HttpRequest, number: int) -> Outcome:
    own = Trial.objects.filter(upload__in=uploads(_author(request)))
    return _outcome(get_object_or_404(own.select_related("upload"), pk=number))
