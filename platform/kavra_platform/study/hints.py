"""A hint is in no page until it has been asked for, so its use is always known."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from kavra_grader.question import QuestionSpec
from kavra_grader.text import Text

from ..classes.standing import Standing
from ..courses.models import Question
from ..submissions.fragments import Edited, answering
from .asking import question_and_standing
from .models import HintUse
from .quotas import reserve_for_note


def hint_fragment(spec: QuestionSpec[Any], number: str) -> HttpResponse:
    hints = {str(at): hint for at, hint in enumerate(spec.hints, 1)}
    if number not in hints:
        raise Http404
    context = {"number": number, "hint": hints[number]}
    return HttpResponse(render_to_string("questions/hint.html", context))


def open_hint(standing: Standing, question: Question, number: int) -> Text:
    """Hints open in order, from 1. Raises Http404 or OverQuota."""
    hints, whose = question.version.spec.hints, {"learner": standing.learner, "question": question}
    furthest = min(HintUse.objects.filter(**whose).count() + 1, len(hints))
    if standing.upcoming(question.lesson_id) or not 1 <= number <= furthest:
        raise Http404
    assert standing.learner
    reserve_for_note(standing.learner)
    HintUse.objects.bulk_create([HintUse(**whose, number=number)], ignore_conflicts=True)
    return hints[number - 1]


@require_POST
@answering
def hint(request: HttpRequest, course: str, question: str) -> HttpResponse:
    asked, standing = question_and_standing(request, course, question)
    if request.POST.get("version") != str(asked.current_id):
        raise Edited
    response = hint_fragment(asked.version.spec, number := request.POST.get("number", ""))
    open_hint(standing, asked, int(number))
    return response
