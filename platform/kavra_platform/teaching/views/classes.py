from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...accounts.decorators import require_get_or_post, teacher_required
from ...accounts.models import User
from ..forms import NewClassForm
from ..new_class import start_class


@require_get_or_post
@teacher_required
def new_class(request: HttpRequest, teacher: User) -> HttpResponse:
    form = NewClassForm(teacher, request.POST or None)
    if form.is_valid():
        klass = start_class(form.save(commit=False), teacher)
        return redirect("class_assignments", klass.slug)
    return render(request, "teaching/new_class.html", {"form": form})
