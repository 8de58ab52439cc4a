from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownWritten


class WrittenForm(ApiForm):
    """Answer with Markdown, as a string. Its verdict is `pending`, since staff mark it by hand."""

    answer_type = str

    type: Literal["written"] = "written"

    @classmethod
    def of(cls, shown: ShownWritten) -> Self:
        return cls()
