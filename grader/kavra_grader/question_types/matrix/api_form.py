from typing import Literal, Self

from ...api_form import ApiForm
from .question import ShownMatrix


class MatrixForm(ApiForm):
    """Answer with a list of rows, each a list of numbers written as strings."""

    answer_type = list[list[str]]

    type: Literal["matrix"] = "matrix"
    rows: int
    columns: int

    @classmethod
    def of(cls, shown: ShownMatrix) -> Self:
        return cls(rows=len(shown.typed), columns=len(shown.typed[0]))
