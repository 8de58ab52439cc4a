"""A class's settings page: its name, code and sections."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...audit.log import record
from ...classes.models import Class, Extension, Section, new_join_code
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, selected_row
from ...policy.class_access import class_teacher_required, needs_approval
from ..confirmation import confirmation_view, require_confirmation
from ..forms import ClassForm, SectionForm


def _save(form: ClassForm, by: User) -> None:
    klass: Class = form.save()
    if {"reveal", "joinable"} & set(form.changed_data):
        joinable = "✓" if klass.joinable else "✗"
        record(
            by,
            Action.SETTINGS_CHANGED,
            klass=klass,
            reveal=klass.reveal_in_force,
            joinable=joinable,
        )
    if "may_give_up" in form.changed_data:
        allowed, refused = Action.GIVING_UP_ALLOWED, Action.GIVING_UP_REFUSED
        record(by, allowed if klass.may_give_up else refused, klass=klass)
    if "time_zone" in form.changed_data:
        action = Action.TIME_ZONE_CHANGED
        record(by, action, klass=klass, zone=klass.time_zone)


def _remove_section(section: Section, by: User) -> None:
    """Deletes a section. Raises Refused if it has learners, who would lose its extensions."""
    if section.enrolments.filter(dropped=False).exists():
        raise Refused(_("This section still has learners. Move them on the roster first."))
    if Extension.objects.filter(section=section).exists():
        action = Action.SECTION_REMOVED
        record(by, action, klass=section.klass, section=section.name)
    section.delete()


@require_get_or_post
@class_teacher_required
@confirmation_view
def settings(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = ClassForm(data_if_pressed(request, "save"), instance=Class.objects.get(pk=klass.pk))
    section_form = SectionForm(data_if_pressed(request, "add_section"), prefix="section")

    def handle_post() -> bool:
        if form.is_valid():
            with require_confirmation(request, user, klass, sets_rules=True):
                _save(form, user)
        elif section_form.is_valid():
            klass.sections.get_or_create(name=section_form.cleaned_data["name"])
        elif section := selected_row(request, "remove_section", klass.sections.all()):
            _remove_section(section, user)
        elif data_if_pressed(request, "new_code"):
            Class.objects.filter(pk=klass.pk).update(join_code=new_join_code())
            record(user, Action.JOIN_CODE_RENEWED, klass=klass)
        else:
            return False
        return True

    if request.method == "POST":
        try:
            with transaction.atomic():
                is_done = handle_post()
            if is_done:
                messages.success(request, _("Saved."))
                return redirect(request.path)
        except Refused as refusal:
            messages.error(request, str(refusal))
    context = {
        "klass": klass,
        "form": form,
        "section_form": section_form,
        "needs_approval": needs_approval(klass),
        "staff": klass.staff.select_related("user").order_by("-role", "user__name"),
        "join_url": request.build_absolute_uri(f"{reverse('join')}?code={klass.join_code}"),
    }
    return render(request, "teaching/settings.html", context)
