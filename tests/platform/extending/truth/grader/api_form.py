from typing import Literal, Self

from kavra_grader.api_form import ApiForm

from .question import ShownTruth


class TruthForm(ApiForm):
    """Answer with true or false."""

    answer_type = bool

    type: Literal["truth"] = "truth"

    @classmethod
    def of(cls, shown: ShownTruth) -> Self:
        return cls()
