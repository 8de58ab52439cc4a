from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...accounts.access import for_teachers, with_forms
from ...accounts.models import User
from ..forms import NewClassForm
from ..new_class import start_class


@with_forms
@for_teachers
def new_class(request: HttpRequest, teacher: User) -> HttpResponse:
    form = NewClassForm(teacher, request.POST or None)
    if form.is_valid():
        klass = start_class(form.save(commit=False), teacher)
        return redirect("class_assignments", klass.slug)
    return render(request, "teaching/new.html", {"form": form})
