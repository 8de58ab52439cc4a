from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownMatch


class MatchForm(ApiForm):
    """Answer with a map from left text to right text."""

    answer_type = dict[str, str]

    type: Literal["match"] = "match"
    left: list[str]
    """Markdown, shuffled."""
    right: list[str]
    """Markdown, shuffled. One may fit several on the left, or none."""

    @classmethod
    def of(cls, shown: ShownMatch) -> Self:
        return cls(
            left=[row.left.text for row in shown.rows], right=[item.text for item in shown.rights]
        )
