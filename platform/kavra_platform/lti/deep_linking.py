"""Builds the signed answer that puts links to assignments in an LMS's course."""

from collections.abc import Sequence
from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource

from ..classes.models import Assignment
from ..courses.templatetags.lessons import translated
from ..scoring.gradebook import Gradebook
from . import line_items
from .claims import Claims
from .models import LinkedCourse
from .services import registration_of

CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"


def _content_item(assignment: Assignment, points: float, launch_url: str) -> dict[str, object]:
    link = DeepLinkResource().set_url(launch_url).set_title(translated(assignment.lesson.title))
    link.set_custom_params({"lesson": assignment.lesson.slug})
    if points:
        link.set_lineitem(line_items.describe(assignment, points))
    item = link.to_dict()
    if assignment.due_at:
        item["submission"] = {"endDateTime": assignment.due_at.isoformat()}
    # With no `available`, the LMS locks nobody out who has an extension or another window.
    return item


def respond(
    course: LinkedCourse, claims: Claims, picked: Sequence[Assignment], launch_url: str
) -> dict[str, str]:
    """Returns where the browser posts the answer, and its token."""
    asked = claims.deep_linking
    assert asked
    points = Gradebook(course.klass, [each.pk for each in picked]).points
    items = [_content_item(each, points.get(each, 0), launch_url) for each in picked]
    if "window" in asked.accept_presentation_document_targets:
        items = [item | {"window": {"targetName": "_blank"}} for item in items]
    for each in picked:
        if points.get(each):
            line_items.expect(course, each)
    settings: Any = asked.model_dump()
    library: Any = DeepLink(registration_of(course.platform), claims.deployment_id, settings)
    message = library.get_message_jwt([]) | {f"{CLAIM}content_items": items}
    token = library.encode_jwt({name: each for name, each in message.items() if each is not None})
    return {"url": asked.deep_link_return_url, "token": token}
