from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownOrder


class OrderForm(ApiForm):
    """Answer with a list of the lines that belong, in order."""

    answer_type = list[str]

    type: Literal["order"] = "order"
    lines: list[str]
    """Shuffled."""
    is_code: bool
    """Whether the lines are shown letter for letter, not as Markdown."""

    @classmethod
    def of(cls, shown: ShownOrder) -> Self:
        return cls(lines=[line.text for line in shown.lines], is_code=shown.in_code)
