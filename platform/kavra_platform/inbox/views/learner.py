"""The pages on which a learner writes to the staff."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post, sign_in_required
from ...accounts.models import User
from ...classes.models import Enrolment
from ...core.exceptions import Refused
from ...policy.class_access import enrolments_of
from ...policy.course_access import get_question
from ...policy.learner import LearnerPolicy
from ...rubrics.display import lines_of, shown_answer
from .. import threads
from ..forms import PostForm
from ..models import Thread


def _get_enrolment(user: User, klass: str) -> Enrolment:
    return get_object_or_404(enrolments_of(user), klass__slug=klass)


def _context(found: Thread, form: PostForm) -> dict[str, Any]:
    policy = LearnerPolicy(found.learner, found.klass.course)
    context = {"thread": found, "form": form, "chosen_line": found.line}
    if not threads.may_show_work(policy, found.question):
        return context
    answer = shown_answer(found.spec, found.answer) if found.answer else None
    return context | {"prompt": found.spec.prompt, "answer": answer}


def _start(request: HttpRequest, new: Thread) -> HttpResponse:
    form = PostForm(request.POST or None)
    if new.spec.needs_sandbox and new.answer:
        numbers = {str(number): number for number, _line in enumerate(lines_of(new.answer), 1)}
        new.line = numbers.get(request.POST.get("line", ""))
    if form.is_valid() and not new.klass.archived:
        try:
            saved = threads.start(new, form.cleaned_data["text"])
            messages.success(request, _("Sent. You will be told when staff reply."))
            return redirect("own_thread", new.klass.slug, saved.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "inbox/own_thread.html", _context(new, form))


@require_get_or_post
@sign_in_required
def ask(request: HttpRequest, user: User, klass: str, question: str) -> HttpResponse:
    found = _get_enrolment(user, klass).klass
    return _start(
        request, threads.new_question(found, user, get_question(user, found.course.slug, question))
    )


@require_get_or_post
@sign_in_required
def second_look(request: HttpRequest, user: User, klass: str, question: str) -> HttpResponse:
    enrolment = _get_enrolment(user, klass)
    found = get_object_or_404(enrolment.klass.course.questions, slug=question)
    return _start(request, threads.new_second_look(enrolment, user, found))


@require_get_or_post
@sign_in_required
def thread(request: HttpRequest, user: User, klass: str, number: int) -> HttpResponse:
    found = get_object_or_404(_get_enrolment(user, klass).klass.threads, learner=user, pk=number)
    form = PostForm(request.POST or None)
    if form.is_valid() and not found.klass.archived:
        try:
            threads.reply(found, user, form.cleaned_data["text"], from_staff=False)
            return redirect(request.path)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = _context(found, form) | {"posts": found.posts.select_related("by")}
    return render(request, "inbox/own_thread.html", context)
