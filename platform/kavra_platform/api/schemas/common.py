"""The base class of the schemas, and the error body."""

from typing import overload

from pydantic import BaseModel, ConfigDict

from ...courses.templatetags.lessons import Words, translated


class Schema(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


@overload
def localized(text: Words) -> str: ...
@overload
def localized(text: Words | None) -> str | None: ...
def localized(text: Words | None) -> str | None:
    """Returns the text in the request's language."""
    return None if text is None else translated(text)


class Detail(Schema):
    field: str
    """The parameter, header or key that is at fault."""
    row: int | None
    """The row of a roster file, numbered as in a spreadsheet."""
    message: str


class Error(Schema):
    code: str
    """For programs. A code keeps its meaning."""
    message: str
    """For people. Its wording may change."""
    details: list[Detail]


class ErrorReply(Schema):
    error: Error
