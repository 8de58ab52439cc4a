"""The page on which staff mark one answer after another."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import AssignmentQuestion, Class
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, selected_row
from ...dashboards.scope import Scope
from ...dashboards.timeline import outcome_for_staff, submissions_in
from ...dashboards.variants import variant_row_of
from ...policy.class_access import class_staff_required
from ...rubrics.display import shown_answer
from ...rubrics.models import MAX_COMMENT_LENGTH, Claim
from ...submissions.models import Submission
from .. import comments
from ..answers import CountedAnswer, QuestionAnswers
from ..forms import MarkForm
from ..marks import MarkedMeanwhile, save_mark
from ..rubrics import rubric_of, shown_items
from .loading import address, get_asked


@require_safe
@class_staff_required
def start(
    request: HttpRequest, user: User, klass: Class, assignment: int, question: str
) -> HttpResponse:
    """Chooses only now, so that two people who start together get different answers."""
    asked = get_asked(user, klass, assignment, question)
    answers = QuestionAnswers(asked.assignment, asked.question)
    first = answers.next_waiting(user) or next(iter(answers.all), None)
    return redirect(address(asked, first.submission if first else None))


def _save_comment(
    request: HttpRequest, user: User, answers: QuestionAnswers, found: Submission, form: MarkForm
) -> None:
    data, counted = form.cleaned_data, answers.of_learner(found.learner_id)
    group = answers.alike(counted) if counted and data["to_group"] else []
    others = [each.submission for each in group]
    count = comments.add_comment(
        answers.assignment, found, data["line"], data["comment"], user, others
    )
    if others:
        messages.success(request, _("Answers that got the comment: %(count)s") % {"count": count})


def _go_on(
    request: HttpRequest,
    user: User,
    asked: AssignmentQuestion,
    answers: QuestionAnswers,
    done: CountedAnswer,
) -> HttpResponse:
    following = (
        answers.next_waiting(user, done) if done.mark.is_waiting else answers.neighbour(done, 1)
    )
    left = sum(each is not done for each in answers.waiting)
    if not following and left and done.mark.is_waiting:
        message = _("Answers that still wait, and that a colleague has open: %(count)s")
        messages.info(request, message % {"count": left})
    elif not following:
        messages.success(request, _("That was the last one."))
    return redirect(address(asked, following.submission if following else None))


def _rubric_context(
    request: HttpRequest, asked: AssignmentQuestion, found: Submission, *, has_conflict: bool
) -> dict[str, Any]:
    rubric = rubric_of(asked)
    mark = rubric.marks.filter(learner=found.learner_id).first() if rubric.pk else None
    stored = mark.ticked if mark else []
    ticked = request.POST.getlist("ticked") if request.method == "POST" else stored
    revisions: dict[str, object] = {
        "revision": mark.revision if mark else 0,
        "rubric_revision": rubric.revision,
    }
    if request.method == "POST" and not has_conflict:
        # The ticks are still those from before this request, so a newer mark is still unseen.
        revisions["revision"] = request.POST.get("revision", "")
    return {
        "rubric": rubric,
        "mark": mark,
        "items": shown_items(rubric, found, ticked),
        "their_items": [item for item in shown_items(rubric, found, stored) if item.is_ticked],
        "revisions": revisions,
    }


@require_get_or_post
@class_staff_required
def answer(
    request: HttpRequest, user: User, klass: Class, assignment: int, question: str, number: int
) -> HttpResponse:
    asked = get_asked(user, klass, assignment, question)
    visible = submissions_in(Scope(klass)).select_related("version", "result")
    found = get_object_or_404(visible, pk=number, question=asked.question)
    answers, form = (
        QuestionAnswers(asked.assignment, asked.question),
        MarkForm(request.POST or None),
    )
    counted, own_comments = (
        answers.of_learner(found.learner_id),
        asked.assignment.comments.filter(submission=found),
    )
    if form.is_valid() and form.cleaned_data["comment"]:
        _save_comment(request, user, answers, found, form)
    if comment := selected_row(request, "remove_comment", own_comments):
        comments.remove_comment(comment)
    if not counted or counted.submission != found.pk:
        messages.warning(request, _("That answer no longer counts, so it needs no mark."))
        return redirect(address(asked, counted.submission if counted else None))
    has_conflict = is_refused = False
    if form.is_valid() and data_if_pressed(request, "save"):
        try:
            if asked.rubric_share:
                seen = {
                    name: form.cleaned_data[name] or 0 for name in ("revision", "rubric_revision")
                }
                save_mark(asked, found, request.POST.getlist("ticked"), user, **seen)
            return _go_on(request, user, asked, answers, counted)
        except MarkedMeanwhile:
            has_conflict = is_refused = True
        except Refused as refusal:
            messages.error(request, str(refusal))
            is_refused = True
    Claim.objects.update_or_create({"submission": found}, marker=user)
    neighbours = (answers.neighbour(counted, step) for step in (-1, 1))
    previous, following = (each and address(asked, each.submission) for each in neighbours)
    context = {
        "klass": klass,
        "asked": asked,
        "address": address(asked),
        "answers": answers,
        "counted": counted,
        "position": answers.all.index(counted) + 1,
        "previous": previous,
        "following": following,
        "submission": found,
        "prompt": found.spec.prompt,
        "variant": variant_row_of(found.version, found.variant),
        "answer": shown_answer(found.spec, found.answer, own_comments.select_related("by")),
        "outcome": outcome_for_staff(found) if found.spec.needs_sandbox else None,
        "group_size": len(answers.alike(counted)),
        "earlier_comments": comments.earlier_comments(asked.assignment, asked.question, user),
        "max_comment_length": MAX_COMMENT_LENGTH,
        "form": form,
        "has_conflict": has_conflict,
        "is_open": not klass.closed_at,
    }
    if asked.rubric_share:
        context |= _rubric_context(request, asked, found, has_conflict=has_conflict)
    return render(request, "marking/answer.html", context, status=409 if is_refused else 200)
