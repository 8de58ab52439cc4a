from django import forms
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 5000
MARKDOWN = _("Markdown, with maths between dollar signs.")


class PostForm(forms.Form):
    text = forms.CharField(
        label=_("Your message"),
        max_length=MAX_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text=MARKDOWN,
    )


class AnnouncementForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=150)
    text = forms.CharField(
        label=_("Text"),
        max_length=MAX_LENGTH,
        widget=forms.Textarea({"rows": 5}),
        help_text=MARKDOWN,
    )
