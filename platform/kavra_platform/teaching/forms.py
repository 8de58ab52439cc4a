from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from kavra_grader.program import parts_of

from ..accounts.models import User
from ..classes.models import Assignment, Class, Enrolment, Extension, Section, Staff
from ..courses.models import Course, Lesson, Question, Reveal
from ..courses.templatetags.lessons import translated
from ..policy import course_access
from ..scoring.rows import distinct_titles

VALID_YEARS = range(2000, 2200)


class CourseChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return translated(obj.title)


class LocalDateTimeField(forms.DateTimeField):
    """A date and time in the active time zone, which is the class's on its pages."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in VALID_YEARS:
            raise forms.ValidationError(_("Check the year."))


def _time_zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and "Etc/" not in name)
    return [(name, name.replace("_", " ")) for name in ["UTC", *names]]


class ClassForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zone_choices, initial="UTC")
    reveal = forms.ChoiceField(
        label=_("Show answers"),
        choices=[("", _("As the course does")), *Reveal.choices],
        required=False,
        help_text=_("Keys, sample solutions and explanations."),
    )

    class Meta:
        model = Class
        fields = ["name", "time_zone", "reveal", "may_give_up", "joinable"]
        labels = {"name": _("Name of the class")}
        help_texts = {
            "may_give_up": _(
                "Only where answers show once a question is solved. It is recorded, and later "
                "answers to that question earn no points."
            )
        }


class NewClassForm(ClassForm):
    course = CourseChoiceField(Course.objects.none(), label=_("Course"), empty_label=None)

    class Meta(ClassForm.Meta):
        fields = ["name", "course", "time_zone", "reveal"]

    def __init__(self, teacher: User, *args: Any) -> None:
        super().__init__(*args)
        # Staff can see the answers, so a learner of a private course may not start a class on it.
        taught = Staff.objects.filter(user=teacher, role=Staff.Role.TEACHER).values("klass__course")
        allowed = (
            Q(private=False) | Q(pk__in=taught) | Q(pk__in=course_access.editable_courses(teacher))
        )
        self.fields["course"].queryset = course_access.courses(teacher).filter(allowed)  # type: ignore[attr-defined]


class SectionForm(forms.Form):
    name = forms.CharField(label=_("New section"), max_length=64)


class AssignmentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Assignment
        fields = [
            "opens_at",
            "due_at",
            "late_until",
            "late_percent",
            "attempts",
            "scoring",
            "draw",
            "pointers",
        ]
        field_classes = dict.fromkeys(["opens_at", "due_at", "late_until"], LocalDateTimeField)
        help_texts = {
            "opens_at": _("Leave it empty to count earlier work too."),
            "due_at": _("The whole of that minute is in time."),
            "late_until": _("Leave it empty to take no late work."),
            "attempts": _("Leave it empty for no limit."),
            "draw": _("Leave it empty for all. Otherwise they are drawn, and are worth the same."),
        }

    def _check_draw(self, draw: int) -> None:
        lesson = self.cleaned_data.get("lesson") or self.instance.lesson_id
        specs = [question.version.spec for question in Question.live.filter(lesson=lesson)]
        needed = {part.question for spec in specs for part in parts_of(spec)}
        if draw > len(specs):
            message = _("The lesson has only %(count)s questions.")
            self.add_error("draw", message % {"count": len(specs)})
        elif any(spec.id in needed for spec in specs):
            message = _("Exercises of this lesson need each other's functions, so all are needed.")
            self.add_error("draw", message)

    def clean(self) -> None:
        opens, due, late = map(self.cleaned_data.get, ("opens_at", "due_at", "late_until"))
        if opens and due and due <= opens:
            self.add_error("due_at", _("This must be after the opening time."))
        if late and (not due or late <= due):
            self.add_error("late_until", _("This must be after the due time."))
        if "draw" in self.changed_data and (draw := self.cleaned_data.get("draw")):
            self._check_draw(draw)


def assignable_lessons(course: Course, teacher: User) -> QuerySet[Lesson]:
    lessons = course.lessons.filter(archived=False).defer("steps")
    # Any teacher can start a class on an open course, but only its editors may assign drafts.
    if not course.private and course not in course_access.editable_courses(teacher):
        return lessons.filter(draft=False)
    return lessons


def offer_unassigned_lessons(field: Any, klass: Class, teacher: User) -> QuerySet[Lesson]:
    """Makes them the choices of a model choice field, and returns them."""
    lessons = assignable_lessons(klass.course, teacher)
    assigned = Assignment.with_removed.filter(klass=klass).values("lesson")
    titles, field.queryset = (
        distinct_titles(lessons),
        (unassigned := lessons.exclude(pk__in=assigned)),
    )
    field.label_from_instance = lambda lesson: (
        f"{titles[lesson.pk]} ({_('Draft')})" if lesson.draft else titles[lesson.pk]
    )
    return unassigned


class NewAssignmentForm(AssignmentForm):
    lesson = forms.ModelChoiceField(Lesson.objects.none(), label=_("Lesson"), empty_label=None)

    class Meta(AssignmentForm.Meta):
        fields = ["lesson", *AssignmentForm.Meta.fields]

    def __init__(self, klass: Class, teacher: User, data: QueryDict | None) -> None:
        super().__init__(data, instance=Assignment(klass=klass))
        self.unassigned_lessons = offer_unassigned_lessons(self.fields["lesson"], klass, teacher)


class EnrolmentChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.number} {obj.name}".strip()


class ExtensionForm(forms.ModelForm):  # type: ignore[type-arg]
    enrolment = EnrolmentChoiceField(Enrolment.objects.none(), label=_("Learner"), required=False)
    section = forms.ModelChoiceField(
        Section.objects.none(), label=_("Or a section"), required=False
    )

    class Meta:
        model = Extension
        fields = ["enrolment", "section", "due_at", "extra_attempts"]
        field_classes = {"due_at": LocalDateTimeField}

    def __init__(self, assignment: Assignment, data: QueryDict | None) -> None:
        super().__init__(data, instance=Extension(assignment=assignment), prefix="extension")
        fields: dict[str, Any] = self.fields
        fields["enrolment"].queryset = assignment.klass.enrolments.filter(dropped=False)
        fields["section"].queryset = assignment.klass.sections.all()

    def check_whose(self) -> None:
        if bool(self.cleaned_data["enrolment"]) == bool(self.cleaned_data["section"]):
            self.add_error(None, _("Choose either a learner or a section."))

    def clean(self) -> None:
        data, assignment = self.cleaned_data, self.instance.assignment
        if self.errors:
            return
        self.check_whose()
        if not data["due_at"] and not data["extra_attempts"]:
            self.add_error(None, _("Give a later due time, extra attempts, or both."))
        if data["due_at"] and not (assignment.due_at and data["due_at"] > assignment.due_at):
            self.add_error("due_at", _("This must be after the assignment's own due time."))
        if data["extra_attempts"] and not assignment.attempts:
            self.add_error("extra_attempts", _("This assignment has no limit on attempts."))
