"""The parts of an LMS's messages that Kavra uses, checked for type and length."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from ..core.text import one_line
from .models import MAX_URL

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"

Id = Annotated[str, StringConstraints(pattern=r"^[ -~]{1,255}$")]
Url = Annotated[str, Field(pattern=r"^[!-~]*$", max_length=MAX_URL)]
Text = Annotated[str, BeforeValidator(lambda value: one_line(str(value or "")[:1000]))]


class Role(StrEnum):
    TEACHER = "teacher"
    ASSISTANT = "assistant"
    LEARNER = "learner"


def role_among(roles: Iterable[str]) -> Role | None:
    """Only roles in the course count, and not those in the institution or the system."""
    names = {role.removeprefix(MEMBERSHIP).lstrip("#/") for role in roles}
    # Canvas calls an assistant an instructor as well.
    if any(
        name.startswith(("Instructor#TeachingAssistant", "TeachingAssistant")) for name in names
    ):
        return Role.ASSISTANT
    if "Instructor" in names:
        return Role.TEACHER
    return Role.LEARNER if "Learner" in names else None


class Message(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """An LMS may send null for what it does not have, and PHP writes an empty object as []."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if k == "data" or v not in (None, [])}


class Named(Message):
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""

    @property
    def full_name(self) -> str:
        return (self.name or f"{self.given_name} {self.family_name}".strip())[:150]


class Member(Named):
    user_id: Id
    roles: list[str] = []
    status: Text = ""
    lis_person_sourcedid: Text = ""


class Context(Message):
    id: Id
    title: Text = ""


class Custom(Message):
    lesson: Text = ""


class Lis(Message):
    person_sourcedid: Text = ""

    @property
    def number(self) -> str:
        """An LMS leaves the name of a variable in place of a value that it does not have."""
        return "" if self.person_sourcedid.startswith("$") else self.person_sourcedid[:64]


class GradeEndpoint(Message):
    scope: list[str] = []
    lineitems: Url = ""
    lineitem: Url = ""


class MemberEndpoint(Message):
    context_memberships_url: Url = ""


class DeepLinking(Message):
    deep_link_return_url: Url
    accept_multiple: bool = False
    accept_presentation_document_targets: list[str] = []
    data: Any = None


class Claims(Named):
    sub: Id
    deployment_id: Id = Field(alias=f"{LTI}deployment_id")
    roles: list[str] = Field([], alias=f"{LTI}roles")
    context: Context = Field(alias=f"{LTI}context")
    custom: Custom = Field(Custom(), alias=f"{LTI}custom")
    lis: Lis = Field(Lis(), alias=f"{LTI}lis")
    grades: GradeEndpoint | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
    )
    members: MemberEndpoint | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
    )
    deep_linking: DeepLinking | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )

    @property
    def role(self) -> Role | None:
        return role_among(self.roles)
