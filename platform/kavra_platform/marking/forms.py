import secrets
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from kavra_grader.question import MAX_RUBRIC_ITEMS

from ..courses.templatetags.lessons import translated
from ..rubrics.models import MAX_COMMENT_LENGTH, Rubric
from .rubrics import Item

NEW_ITEMS = 2


class MarkForm(forms.Form):
    """The page draws these fields itself. The ticks are posted as `ticked`."""

    revision = forms.IntegerField(required=False)
    rubric_revision = forms.IntegerField(required=False)
    comment = forms.CharField(max_length=MAX_COMMENT_LENGTH, required=False)
    line = forms.IntegerField(min_value=1, required=False)
    to_group = forms.BooleanField(required=False)


class RubricForm(forms.Form):
    """A row for each item, and some empty ones. An item goes when its text is emptied."""

    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, rubric: Rubric, data: Any) -> None:
        super().__init__(data, initial={"revision": rubric.revision})
        spare = min(NEW_ITEMS, MAX_RUBRIC_ITEMS - len(rubric.items))
        self._items: list[Item] = [*rubric.items, *({} for _row in range(spare))]
        for at, item in enumerate(self._items):
            self.fields[f"text{at}"] = forms.CharField(
                label=_("Item %(number)s") % {"number": at + 1},
                initial=" ".join(translated(item.get("text", "")).split()),
                max_length=2000,
                required=False,
            )
            self.fields[f"points{at}"] = forms.FloatField(
                label=_("Points"),
                initial=item.get("points"),
                min_value=-1000,
                max_value=1000,
                required=False,
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"text{at}"], self[f"points{at}"]) for at in range(len(self._items))]

    def clean(self) -> dict[str, Any]:
        items: list[Item] = []
        for at, old in enumerate(self._items):
            text, points = (self.cleaned_data.get(f"{name}{at}") for name in ("text", "points"))
            if text and points is None and not self.errors:
                self.add_error(f"points{at}", _("Give this item its points."))
            elif text:
                worded = {"text": {get_language(): text}, "edited": True}
                is_reworded = f"text{at}" in self.changed_data
                new = {"id": f"own-{secrets.token_hex(4)}"} | old | (worded if is_reworded else {})
                items.append(new | {"points": points})
        if not self.errors and not any((item["points"] or 0) > 0 for item in items):
            self.add_error(None, _("Keep an item with points above 0."))
        return self.cleaned_data | {"items": items}
