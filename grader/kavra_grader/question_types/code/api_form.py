from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from ...api_form import ApiForm
from .question import ShownCode


class QuestionFile(BaseModel):
    """A file that the program can read. Download it from the question's `files/{name}`."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    name: str
    """The relative path at which the program finds it."""
    size: int
    """In bytes."""


class CodeForm(ApiForm):
    """Answer with the program, as a string."""

    answer_type = str

    type: Literal["code"] = "code"
    starter: str
    files: list[QuestionFile]

    @classmethod
    def of(cls, shown: ShownCode) -> Self:
        files = [QuestionFile(name=file.name, size=file.size) for file in shown.files]
        return cls(starter=shown.starter, files=files)
