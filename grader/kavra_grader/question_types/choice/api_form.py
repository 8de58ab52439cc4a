from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownChoice


class ChoiceForm(ApiForm):
    """Answer with a list of the chosen options' texts."""

    answer_type = list[str]

    type: Literal["choice"] = "choice"
    options: list[str]
    """Markdown, shuffled."""
    several: bool
    """Whether more than one is right."""

    @classmethod
    def of(cls, shown: ShownChoice) -> Self:
        return cls(options=[option.text for option in shown.options], several=shown.several)
