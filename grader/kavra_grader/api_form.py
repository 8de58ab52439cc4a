"""The base class of what the REST API shows of a question, so that a client can answer it."""

from abc import abstractmethod
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict


class ApiForm(BaseModel):
    """Its fields and docstrings are published in the API's schema, so fields may only be added.

    A subclass has a field `type`, whose only value is the name of its question type.
    """

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )

    answer_type: ClassVar[Any]
    """The JSON that a client sends as its answer, such as `list[str]`."""

    @classmethod
    @abstractmethod
    def of(cls, shown: Any) -> Self:
        """Builds the form from what the question's `present` gave."""
