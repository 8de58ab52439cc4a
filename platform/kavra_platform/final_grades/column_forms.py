"""The forms of a column for work that was done elsewhere."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from ..classes.models import Column, Enrolment
from ..core.text import one_line
from .columns import BONUS_FACTOR, Score, as_typed, parse_score

MAX_COLUMNS = 100


class ColumnForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Column
        fields = ["name", "points", "category", "released"]
        help_texts = {"category": ""}

    def __init__(self, column: Column, data: Any) -> None:
        super().__init__(data, instance=column, prefix="column")
        field: Any = self.fields["category"]
        field.queryset, field.empty_label = column.klass.categories.all(), None
        if not field.queryset.exists():
            del self.fields["category"]

    def clean_name(self) -> str:
        name, others = (
            one_line(self.cleaned_data["name"]),
            self.instance.klass.columns.exclude(pk=self.instance.pk),
        )
        if name.casefold() in {other.name.casefold() for other in others}:
            raise forms.ValidationError(_("Another column has this name."))
        if len(others) >= MAX_COLUMNS:
            raise forms.ValidationError(
                _("A class has at most %(count)s columns.") % {"count": MAX_COLUMNS}
            )
        return name

    def clean_points(self) -> float:
        points: float = self.cleaned_data["points"]
        top = self.instance.pk and self.instance.scores.aggregate(top=Max("points"))["top"]
        if top and top > BONUS_FACTOR * points:
            raise forms.ValidationError(_("Some scores in this column are far above that."))
        return points


class ScoresForm(forms.Form):
    """Saves only the cells that were changed, so that two people can type into one column."""

    def __init__(self, column: Column, learners: Iterable[Enrolment], data: Any) -> None:
        super().__init__(data)
        self._column, self._learners = column, list(learners)
        stored = dict(
            column.scores.filter(enrolment__in=self._learners).values_list("enrolment", "points")
        )
        for each in self._learners:
            self.fields[f"score{each.pk}"] = forms.CharField(
                label=each.name,
                initial=as_typed(stored[each.pk]) if each.pk in stored else "",
                required=False,
                max_length=20,
                show_hidden_initial=True,
            )

    def rows(self) -> list[tuple[Enrolment, str, str, str]]:
        """Each learner with what their cell holds, what it held at first, and its error.

        The page draws the cells itself, since Django's widgets take a millisecond each.
        """
        found = []
        for each in self._learners:
            field = self[f"score{each.pk}"]
            first = self.data.get(field.html_initial_name, "") if self.is_bound else field.initial
            found.append((each, field.value() or "", first, " ".join(map(str, field.errors))))
        return found

    def clean(self) -> dict[str, Any]:
        changes: dict[Enrolment, Score] = {}
        for each in self._learners:
            if (name := f"score{each.pk}") in self.changed_data and name in self.cleaned_data:
                try:
                    changes[each] = parse_score(self.cleaned_data[name], self._column)
                except forms.ValidationError as error:
                    self.add_error(name, error)
        return {"changes": changes}
