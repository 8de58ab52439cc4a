import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..classes.models import Assignment, Class
from ..courses.models import Lesson
from ..teaching.forms import LocalDateTimeField, NewClassForm, assignable_lessons
from .models import MAX_URL, Platform
from .origins import origin_of

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Also keeps what goes into a Content-Security-Policy header to one plain source.
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?")


def _checked_origin(url: str) -> str:
    if not ORIGIN.fullmatch(origin := origin_of(url)):
        message = _("“%(url)s” is not an address like https://lms.example.edu.")
        raise forms.ValidationError(message, params={"url": url})
    if origin.startswith("http:") and urlsplit(origin).hostname not in LOOPBACK:
        message = _("“%(url)s” must start with https://, since grades are sent to it.")
        raise forms.ValidationError(message, params={"url": url})
    return origin


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


class NewPlatformForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Platform
        fields = ["name", "origins", "may_start_classes"]
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("origins", "deployments")}
        help_texts = {
            "origins": _(
                "One on each line, such as https://lms.example.edu. Kavra calls no others. For "
                "hosted Canvas, add https://sso.canvaslms.com and https://canvas.instructure.com."
            ),
            "may_start_classes": _(
                "On any open course, whose keys they then see. Otherwise they can link only the "
                "classes that they teach in Kavra."
            ),
            "deployments": _("One on each line. A launch from any other is refused."),
            "audience": _("Leave it empty for Moodle and Canvas."),
        }

    def clean_origins(self) -> str:
        typed = _words(self.cleaned_data["origins"])
        urls = (each if "://" in each else f"https://{each}" for each in typed)
        return "\n".join(dict.fromkeys(map(_checked_origin, urls)))


def _url_field(name: str) -> forms.CharField:
    label = Platform._meta.get_field(name).verbose_name  # type: ignore[union-attr]
    return forms.CharField(
        label=label,
        max_length=MAX_URL,
        required=False,
        validators=[_checked_origin],  # type: ignore[list-item]
    )


class PlatformForm(NewPlatformForm):
    NEEDED = ("issuer", "client_id", "auth_url", "token_url", "jwks_url")

    auth_url = _url_field("auth_url")
    token_url = _url_field("token_url")
    jwks_url = _url_field("jwks_url")

    class Meta(NewPlatformForm.Meta):
        fields = [
            *NewPlatformForm.Meta.fields,
            *(
                "issuer",
                "client_id",
                "deployments",
                "jwks_url",
                "token_url",
                "auth_url",
                "audience",
            ),
        ]

    def clean_deployments(self) -> str:
        return "\n".join(dict.fromkeys(_words(self.cleaned_data["deployments"])))

    def clean(self) -> None:
        super().clean()
        if self.instance.client_id or any(map(self.cleaned_data.get, self.NEEDED)):
            for name in self.NEEDED:
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, self.fields[name].error_messages["required"])


class LmsClassForm(NewClassForm):
    def __init__(self, teacher: User, data: QueryDict | None, name: str) -> None:
        super().__init__(teacher, data)
        self.initial["name"] = name[:150]
        if not teacher.may_teach:
            # Someone who teaches one course in the LMS may be a learner of this one.
            taken = teacher.enrolments.filter(dropped=False, klass__closed_at=None)
            taken = taken.exclude(klass__staff__user=teacher)
            field: Any = self.fields["course"]
            field.queryset = field.queryset.exclude(pk__in=taken.values("klass__course"))


class PickForm(forms.Form):
    """The lessons to link to. One that is not assigned yet has a field for its due time."""

    lessons = forms.ModelMultipleChoiceField(
        Lesson.objects.none(), error_messages={"required": _("Choose a lesson.")}
    )

    def __init__(
        self, klass: Class, user: User, data: QueryDict | None, *, may_assign: bool, many: bool
    ) -> None:
        super().__init__(data)
        self.many = many
        stored = Assignment.with_removed.filter(klass=klass)
        self.assigned = {each.lesson_id: each for each in stored.filter(removed=False)}
        offered = klass.course.lessons.filter(pk__in=self.assigned).defer("steps")
        if may_assign:
            offered |= assignable_lessons(klass.course, user).exclude(
                pk__in=stored.values("lesson")
            )
        self.offered = offered.order_by("position")
        self.fields["lessons"].queryset = self.offered  # type: ignore[attr-defined]
        for lesson in self.offered:
            if lesson.pk not in self.assigned:
                self.fields[f"due_{lesson.pk}"] = field = LocalDateTimeField(required=False)
                field.widget.attrs["aria-labelledby"] = f"due title-{lesson.pk}"

    def clean_lessons(self) -> Any:
        if len(self.cleaned_data["lessons"]) > 1 and not self.many:
            raise forms.ValidationError(_("The LMS takes one lesson here."))
        return self.cleaned_data["lessons"]
