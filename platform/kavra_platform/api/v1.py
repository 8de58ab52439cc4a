"""Version 1 of the API, and its OpenAPI schema."""

from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from .errors import DEFAULT_ERRORS, HEADERS, handle_exception
from .routes import classes, courses, messages, submissions, uploads
from .tokens import PersonalToken

ABOUT = """Send a personal token as `Authorization: Bearer TOKEN`. It may do what its account may.

Texts come in the language of `Accept-Language`, such as `tr`, and typed answers are read by it.
Lists take `limit` and `offset`. Every error is an `ErrorReply`.

Version 1 only grows: ignore fields that you do not know, and expect new kinds and codes."""


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Uses only the function's name, so that moving it does not break generated clients."""
        return operation.view_func.__name__


api = Api(
    title="Kavra",
    version="1",
    description=ABOUT,
    urls_namespace="api",
    auth=PersonalToken(),
    openapi_url=None,
)
for _routes in (courses, submissions, classes, messages, uploads):
    api.add_router("", _routes.router)
for _kind in (Exception, Http404, HttpError, PermissionDenied, ValidationError):
    api.add_exception_handler(_kind, handle_exception)


@cache
def schema() -> dict[str, Any]:
    made = dict(api.get_openapi_schema(path_prefix="/api/v1/"))
    for operation in (each for methods in made["paths"].values() for each in methods.values()):
        operation["summary"] = operation["summary"].capitalize()
        for status, reply in operation["responses"].items():
            # Python's own phrases change between its versions.
            if status in DEFAULT_ERRORS:
                reply["description"] = DEFAULT_ERRORS[status][0].replace("_", " ").capitalize()
            if names := HEADERS.get(status, ["Location"] * (status == 201)):
                reply["headers"] = {
                    n: {"required": True, "schema": {"type": "string"}} for n in names
                }
    return made
