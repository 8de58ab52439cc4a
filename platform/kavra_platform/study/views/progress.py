"""The pages My progress and Review."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...answering.library import Library
from ..asking import account_of
from ..catalogue import shelves
from ..guests import learner_of
from ..habits import habits_of
from ..review import Card, review_queue
from ..work import fresh

REVIEWED_AT_ONCE = 5


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if learner := learner_of(request):
        cards = review_queue(learner)
        context = {
            "shelves": [shelf for shelf in shelves(learner) if shelf.progress.tried],
            "habits": habits_of(learner),
            "due": sum(card.is_due for card in cards),
            "later": [card for card in cards if not card.is_due],
        }
    return render(request, "study/progress.html", context)


def _to_review(card: Card, number: int) -> dict[str, Any]:
    spec = card.question.version.spec
    sources = tuple(Library(card.policy, [spec]).sources(spec))
    shown = replace(fresh(card.question, card.policy), number=number, sources=sources)
    return {"question": shown, "lesson": card.question.lesson}


@never_cache
@require_safe
def review(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    due = [card for card in review_queue(learner) if card.is_due] if learner else []
    # One course at a time, since ids are unique only within a course.
    now = [card for card in due if card.policy is due[0].policy][:REVIEWED_AT_ONCE]
    context = {
        "cards": [_to_review(card, number) for number, card in enumerate(now, 1)],
        "more": len(due) - len(now),
        "account": account_of(learner),
        "reviewing": True,
    }
    return render(request, "study/review.html", context)
