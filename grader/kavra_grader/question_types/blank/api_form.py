from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownBlank


class BlankForm(ApiForm):
    """Answer with a list of strings, one for each blank."""

    answer_type = list[str]

    type: Literal["blank"] = "blank"
    text: str
    """With four underscores for each blank."""
    is_code: bool
    """Whether `text` is Python, not Markdown."""
    blanks: int

    @classmethod
    def of(cls, shown: ShownBlank) -> Self:
        return cls(text=shown.source, is_code=shown.in_code, blanks=len(shown.typed))
