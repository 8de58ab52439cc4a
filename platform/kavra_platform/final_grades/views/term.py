from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed
from ...policy.class_access import class_teacher_required, works_when_closed
from ..term import close_term, outlook_of, reopen_term, set_archived


class ReopenForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=500, help_text=_("It goes into the audit log.")
    )


def _outlook_context(klass: Class) -> dict[str, Any]:
    outlook = outlook_of(klass)
    letters = [(letter, outlook.letters[letter]) for letter, _lowest in klass.letter_scale or ()]
    # As lists, since a template would take `items` for one of a Counter's keys.
    counts = {
        "waiting": outlook.waiting.most_common(),
        "becoming_zero": outlook.becoming_zero.most_common(),
    }
    return {"outlook": outlook, "letters": letters if outlook.may_close else [], **counts}


@require_get_or_post
@class_teacher_required
@works_when_closed
def term(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = ReopenForm(data_if_pressed(request, "reopen"))
    if data_if_pressed(request, "close"):
        try:
            close_term(klass, user)
        except Refused as refusal:
            messages.error(request, str(refusal))
    elif form.is_valid():
        reopen_term(klass, user, form.cleaned_data["reason"])
    elif data_if_pressed(request, "archive"):
        set_archived(klass, request.POST["archive"] == "yes", user)
    else:
        context = {"klass": klass, "form": form} | (
            {} if klass.closed_at else _outlook_context(klass)
        )
        return render(request, "final_grades/term.html", context)
    return redirect(request.path)
