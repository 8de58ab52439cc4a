from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ...courses.downloads import file_response
from ...policy.course_access import get_question
from ...policy.learner import LearnerPolicy
from ..completions import numpy_completions
from ..guests import learner_of


@require_safe
def question_file(request: HttpRequest, course: str, question: str, name: str) -> HttpResponseBase:
    """Serves a public file to whoever may see its question now."""
    learner = learner_of(request)
    found = get_question(learner, course, question)
    if LearnerPolicy(learner, found.course).is_question_shut(found):
        raise Http404
    return file_response(request, found.version.spec, name)


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def completions(request: HttpRequest) -> HttpResponse:
    return HttpResponse(numpy_completions(), "application/json")
