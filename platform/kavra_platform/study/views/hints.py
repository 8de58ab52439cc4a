from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ...answering.fragments import fragment_view
from ...answering.variants import spec_of
from ..hints import hint_fragment, open_hint
from ..request_learner import current_question_and_policy, posted_variant


@require_POST
@fragment_view
def hint(request: HttpRequest, course: str, question: str) -> HttpResponse:
    found, policy = current_question_and_policy(request, course, question)
    spec = spec_of(found, posted_variant(request, policy.learner, found))
    response = hint_fragment(spec, number := request.POST.get("number", ""))
    open_hint(policy, found, int(number))
    return response
