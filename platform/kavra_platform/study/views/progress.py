"""The pages My progress and Review."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...answering.library import Library
from ...answering.variants import review_variant
from ..catalogue import course_overviews
from ..common_mistakes import common_mistakes
from ..guests import learner_of
from ..learner_questions import present_question
from ..request_learner import account_id_of
from ..review import ReviewCard, review_queue

REVIEWS_PER_PAGE = 5


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if learner := learner_of(request):
        cards = review_queue(learner)
        context = {
            "overviews": [
                overview for overview in course_overviews(learner) if overview.progress.tried
            ],
            "mistakes": common_mistakes(learner),
            "due": sum(card.is_due for card in cards),
            "later": [card for card in cards if not card.is_due],
        }
    return render(request, "study/progress.html", context)


def _card_context(card: ReviewCard, number: int) -> dict[str, Any]:
    spec = card.question.version.spec
    sources = Library(card.policy, [spec]).with_signatures({0: spec})[0]
    variant = review_variant(card.policy.learner, card.question)
    shown = present_question(card.question, card.policy, variant)
    return {
        "question": replace(shown, number=number, sources=sources),
        "lesson": card.question.lesson,
    }


@never_cache
@require_safe
def review(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    due = [card for card in review_queue(learner) if card.is_due] if learner else []
    # One course at a time, since question ids are unique only within a course.
    batch = [card for card in due if card.policy is due[0].policy][:REVIEWS_PER_PAGE]
    context = {
        "cards": [_card_context(card, number) for number, card in enumerate(batch, 1)],
        "more": len(due) - len(batch),
        "account": account_id_of(learner),
        "reviewing": True,
    }
    return render(request, "study/review.html", context)
