from dataclasses import asdict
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


class CodeTest(BaseModel):
    """A shown test that runs statements, or expects an exception."""

    model_config = ApiForm.model_config

    name: str
    run: str
    """The statements that run before `call`."""
    call: str
    raises: str
    """The exception that `call` must raise, if any."""


class CodeForm(ApiForm):
    """Answer with the program, as a string."""

    answer_type = str

    type: Literal["code"] = "code"
    starter: str
    files: list[QuestionFile]
    forbid: list[str]
    """What the program may not use: `loops`, a built-in, a `.method`, a module or a dotted name."""
    tests: list[CodeTest]

    @classmethod
    def of(cls, shown: ShownCode) -> Self:
        files = [QuestionFile(name=file.name, size=file.size) for file in shown.files]
        tests = [CodeTest(**asdict(test)) for test in shown.tests]
        return cls(starter=shown.starter, files=files, forbid=list(shown.forbid), tests=tests)
