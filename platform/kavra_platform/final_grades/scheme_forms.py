"""The forms that set categories, letters, and where each assignment and column counts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ..classes.models import Assignment, Category, Class, Column, Credit
from ..scoring.final import category_of
from ..scoring.gradebook import Gradebook
from ..scoring.templatetags.grades import points
from .letters import READY_SCALES, as_text, parse_scale

MAX_CATEGORIES = 30
# Three equal weights add up to 99.99.
WEIGHT_SLACK = 0.11


class CategoryForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Category
        fields = ["name", "weight", "drop_lowest", "is_extra"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label


class BaseCategoryFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    @classmethod
    def get_deletion_widget(cls) -> Any:
        return forms.CheckboxInput({"aria-label": _("Remove")})

    def clean(self) -> None:
        kept = [
            f.cleaned_data
            for f in self.forms
            if f.cleaned_data and not f.cleaned_data.get("DELETE")
        ]
        if any(self.errors) or not kept:
            return
        if len({each["name"].casefold() for each in kept}) < len(kept):
            raise forms.ValidationError(_("Give each category a name of its own."))
        whole = sum(each["weight"] for each in kept if not each["is_extra"])
        if abs(whole - 100) > WEIGHT_SLACK:
            message = _(
                "Without extra credit, the weights add up to %(sum)s. They must add up to 100."
            )
            raise forms.ValidationError(message % {"sum": points(whole)})


CategoryFormSet = forms.inlineformset_factory(
    Class,
    Category,
    CategoryForm,
    BaseCategoryFormSet,
    extra=4,
    max_num=MAX_CATEGORIES,
    validate_max=True,
)


class LetterForm(forms.Form):
    ready = forms.ChoiceField(
        label=_("Letter grades"),
        required=False,
        choices=[("", _("As typed below")), *((name, name) for name in READY_SCALES)],
    )
    scale = forms.CharField(
        label=_("Each letter and its lowest percent, one on a line"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 5, "placeholder": "AA 90\nBA 85\n…\nFF 0"}),
        help_text=_("Leave it empty for no letters."),
    )

    def __init__(self, klass: Class, data: Any) -> None:
        super().__init__(data, initial={"scale": as_text(klass.letter_scale)})

    def clean_scale(self) -> list[tuple[str, float]]:
        return parse_scale(
            READY_SCALES.get(self.cleaned_data.get("ready", ""), self.cleaned_data["scale"])
        )


class PlacementForm(forms.Form):
    """For each assignment and column: its category, and whether it counts."""

    def __init__(self, book: Gradebook, data: Any) -> None:
        super().__init__(data)
        scheme = book.scheme
        rows: list[Assignment | Column] = [*book.points, *scheme.columns]
        self.graded = list(zip(scheme.headings, rows, strict=True))
        for heading in scheme.headings:
            self.fields[f"credit_{heading.key}"] = forms.ChoiceField(
                choices=Credit.choices,
                initial=heading.credit,
                required=False,
                widget=forms.Select({"aria-label": f"{heading.title}: {_('In the final grade')}"}),
            )
            if own := category_of(heading, scheme.categories):
                self.fields[f"category_{heading.key}"] = forms.TypedChoiceField(
                    choices=[(each.pk, each.name) for each in scheme.categories],
                    coerce=int,
                    initial=own.pk,
                    required=False,
                    widget=forms.Select({"aria-label": f"{heading.title}: {_('Category')}"}),
                )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (
                heading,
                row,
                f"category_{heading.key}" in self.fields and self[f"category_{heading.key}"],
                self[f"credit_{heading.key}"],
            )
            for heading, row in self.graded
        ]

    def save(self) -> None:
        for heading, row in self.graded:
            row.credit = self.cleaned_data[f"credit_{heading.key}"] or row.credit
            row.category_id = self.cleaned_data.get(f"category_{heading.key}") or row.category_id
            row.save(update_fields=["credit", "category"])
