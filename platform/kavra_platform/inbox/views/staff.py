"""A class's inbox and announcements."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.post_data import data_if_pressed, selected_row
from ...dashboards.timeline import outcome_for_staff
from ...dashboards.variants import variant_row_of
from ...dashboards.views.decorators import refuse_examinee
from ...policy.class_access import class_staff_required, works_when_closed
from ...rubrics.display import shown_answer
from .. import threads
from ..announcements import announce, remove
from ..forms import AnnouncementForm, PostForm
from ..models import Post

PAGE_SIZE = 50


@require_safe
@class_staff_required
def inbox(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    refuse_examinee(user, klass)
    is_open = request.GET.get("show") != "answered"
    latest = (
        Post.objects.filter(thread=OuterRef("pk")).order_by("-pk").values(start=Left("text", 200))
    )
    names = klass.enrolments.filter(user=OuterRef("learner")).values("name")
    found = (
        klass.threads.filter(is_open=is_open)
        .annotate(latest=Subquery(latest[:1]), name=Subquery(names[:1]))
        .select_related("question", "learner")
        .defer("answer")
        .order_by("updated_at" if is_open else "-updated_at")
    )
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "inbox/inbox.html", {"klass": klass, "page": page, "is_open": is_open})


@require_get_or_post
@class_staff_required
@works_when_closed
def thread(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    refuse_examinee(user, klass)
    found, form = (
        get_object_or_404(klass.threads, pk=number),
        PostForm(data_if_pressed(request, "reply")),
    )
    posts = list(found.posts.select_related("by"))
    if request.method == "POST" and request.POST.get("seen") != str(len(posts)):
        messages.warning(request, _("A new message has come meanwhile. Read it, and send again."))
    elif form.is_valid():
        threads.reply(found, user, form.cleaned_data["text"], from_staff=True)
        return redirect("class_inbox", klass.slug)
    elif data_if_pressed(request, "close"):
        klass.threads.filter(pk=found.pk).update(is_open=False)
        return redirect("class_inbox", klass.slug)
    enrolment, sent = klass.enrolments.filter(user=found.learner).first(), found.submission
    context = {
        "klass": klass,
        "thread": found,
        "posts": posts,
        "form": form,
        "enrolment": enrolment,
        "prompt": found.spec.prompt,
        "variant": variant_row_of(found.version, found.variant),
        "answer": shown_answer(found.spec, found.answer) if found.answer else None,
        "chosen_line": found.line,
        "outcome": outcome_for_staff(sent) if sent and hasattr(sent, "result") else None,
        "sent_answer": shown_answer(sent.spec, sent.answer)
        if sent and sent.answer != found.answer
        else None,
    }
    if enrolment and (marked := threads.mark_in(enrolment, found.question, as_released=False)):
        grade, item, mark = marked
        context |= {"assignment": grade.rules.assignment, "item": item, "mark": mark}
        context["earned"] = item.earned(mark)
    return render(request, "inbox/thread.html", context)


@require_get_or_post
@class_staff_required
@works_when_closed
def announcements(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = AnnouncementForm(data_if_pressed(request, "announce"))
    if form.is_valid():
        announce(klass, user, **form.cleaned_data)
        return redirect(request.path)
    if found := selected_row(request, "remove", klass.announcements.all()):
        remove(found)
        return redirect(request.path)
    page = Paginator(klass.announcements.select_related("by"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return render(request, "inbox/announcements.html", {"klass": klass, "form": form, "page": page})
