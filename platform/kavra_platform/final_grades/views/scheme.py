"""The page that sets how the final grade is worked out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...audit.log import record
from ...classes.models import Class, Column
from ...notifications.grade_changes import Cause, notifying
from ...policy.class_access import class_staff_required, posted_by_teacher, teaches
from ...scoring.gradebook import Gradebook
from ..column_forms import ColumnForm
from ..scheme_forms import CategoryFormSet, LetterForm, PlacementForm
from .columns import save_column


def _record_scheme(klass: Class, by: User) -> None:
    """The summary has only signs and names, since it is stored and read in any language."""
    categories = [
        f"{each.name} {'+' * each.is_extra}{each.weight:g}%"
        + (f" (−{each.drop_lowest})" if each.drop_lowest else "")
        for each in klass.categories.all()
    ]
    letters = [f"{letter} ≥ {lowest:g}" for letter, lowest in klass.letter_scale or ()]
    record(
        by, Action.SCHEME_CHANGED, klass=klass, summary=", ".join([*categories, *letters]) or "–"
    )


@require_get_or_post
@class_staff_required
def scheme(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    weighed = posted_by_teacher(request, "weigh", klass)
    categories, letters = CategoryFormSet(weighed, instance=klass), LetterForm(klass, weighed)
    placement = PlacementForm(Gradebook(klass), posted_by_teacher(request, "place", klass))
    column_form = ColumnForm(Column(klass=klass), posted_by_teacher(request, "add_column", klass))
    if column_form.is_valid():
        return redirect("class_column", klass.slug, save_column(column_form, user).pk)
    if placement.is_valid() or (categories.is_valid() & letters.is_valid()):
        with notifying(klass, Cause.SCHEME):
            if placement.is_bound:
                placement.save()
            else:
                categories.save()
                klass.letter_scale = letters.cleaned_data["scale"] or None
                klass.save(update_fields=["letter_scale"])
            _record_scheme(klass, user)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context = {
        "klass": klass,
        "categories": categories,
        "letters": letters,
        "placement": placement,
        "column_form": column_form,
        "may_change": teaches(user, klass) and not klass.closed_at,
    }
    return render(request, "final_grades/scheme.html", context)
