from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ...answering.fragments import QuestionEdited, fragment_view
from ..asking import question_and_policy
from ..hints import hint_fragment, open_hint


@require_POST
@fragment_view
def hint(request: HttpRequest, course: str, question: str) -> HttpResponse:
    asked, policy = question_and_policy(request, course, question)
    if request.POST.get("version") != str(asked.current_id):
        raise QuestionEdited
    response = hint_fragment(asked.version.spec, number := request.POST.get("number", ""))
    open_hint(policy, asked, int(number))
    return response
