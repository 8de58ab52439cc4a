from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownCode


class CodeForm(ApiForm):
    """Answer with the program, as a string."""

    answer_type = str

    type: Literal["code"] = "code"
    starter: str

    @classmethod
    def of(cls, shown: ShownCode) -> Self:
        return cls(starter=shown.starter)
