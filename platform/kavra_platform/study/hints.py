"""Opens hints. A page never contains an unopened hint, so every use is recorded."""

from typing import Any

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string

from kavra_grader.question import QuestionSpec
from kavra_grader.text import Text

from ..answering.quotas import reserve_for_row
from ..answering.variants import own_spec
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from .models import HintUse


def hint_fragment(spec: QuestionSpec[Any], number: str) -> HttpResponse:
    hints = {str(index): hint for index, hint in enumerate(spec.hints, 1)}
    if number not in hints:
        raise Http404
    context = {"number": number, "hint": hints[number]}
    return HttpResponse(render_to_string("questions/hint.html", context))


def open_hint(policy: LearnerPolicy, question: Question, number: int) -> Text:
    """Records that the learner opened a hint, and returns it.

    Hints are numbered from 1 and open in order. Raises Http404 or OverQuota.
    """
    hints = own_spec(policy.learner, question).hints
    filters = {"learner": policy.learner, "question": question}
    furthest = min(HintUse.objects.filter(**filters).count() + 1, len(hints))
    if policy.is_question_shut(question) or not 1 <= number <= furthest:
        raise Http404
    assert policy.learner
    reserve_for_row(policy.learner)
    HintUse.objects.bulk_create([HintUse(**filters, number=number)], ignore_conflicts=True)
    return hints[number - 1]
