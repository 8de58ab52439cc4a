from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from kavra_grader.grading import ANSWER_BYTES

from ...courses.templatetags.lessons import typed_markdown


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Renders what is being typed into a written answer. It stores nothing."""
    text = request.POST.get("text", "")[:ANSWER_BYTES]
    return HttpResponse(format_html('<div class="prose">{}</div>', typed_markdown(text)))
