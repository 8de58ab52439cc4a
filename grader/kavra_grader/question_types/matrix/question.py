"""Work out a small matrix by hand."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...compare.tolerance import Tolerance
from ...context import GradingContext
from ...field_limit import refuse_long
from ...numbers import Number, number_readings
from ...question import WRONG_FORM, AuthoringError, FormData, InvalidAnswer, QuestionSpec, strings
from ...result import Feedback, GradeResult, as_block
from ...translation import gettext, ngettext

ROWS = ngettext("{rows} row of {strings}", "{rows} rows of {strings}", "rows")
STRINGS = ngettext("{count} string", "{count} strings", "count")
CELL = gettext("row {row}, column {column}")
BAD_CELL = gettext("In {cell}: {problem}")
WRONG_CELLS = gettext("Not right yet: {count} of {total} cells. The first is in {cell}.")
TRANSPOSED = gettext("Your rows and columns have changed places.")

Row = Annotated[tuple[Number, ...], Field(min_length=1, max_length=20)]


@dataclass(frozen=True)
class ShownMatrix:
    typed: list[list[str]]


class MatrixQuestion(QuestionSpec[list[list[str]]]):
    data_keys = frozenset({"answer", "compare"})

    answer: Annotated[tuple[Row, ...], Field(min_length=1, max_length=20)]
    compare: Tolerance | None = None

    @model_validator(mode="after")
    def _validate(self) -> Self:
        for index, row in enumerate(self.answer):
            if len(row) != self._columns:
                message = f"this row has {len(row)} cells, and the first has {self._columns}"
                raise AuthoringError(message, "answer", index)
        return self

    @property
    def _columns(self) -> int:
        return len(self.answer[0])

    def _fits(self, rows: list[list[str]]) -> bool:
        return [len(row) for row in rows] == [self._columns] * len(self.answer)

    def present(
        self, language: str, seed: str, answer: list[list[str]] | None = None
    ) -> ShownMatrix:
        empty = [[""] * self._columns for _ in self.answer]
        return ShownMatrix(answer if answer and self._fits(answer) else empty)

    def read_form(self, form: FormData, language: str) -> list[list[str]]:
        cells = list(form.get("cell", ()))
        return [cells[at : at + self._columns] for at in range(0, len(cells), self._columns)]

    def parse(self, raw: object, language: str) -> list[list[str]]:
        rows = self.parse_stored(raw, language)
        for row, cells in enumerate(rows, 1):
            for column, typed in enumerate(cells, 1):
                try:
                    refuse_long(typed)
                    number_readings(typed, language)
                except InvalidAnswer as error:
                    cell = CELL.format(row=row, column=column)
                    raise InvalidAnswer(BAD_CELL.format(cell=cell, problem=error.message)) from None
        return rows

    def parse_stored(self, stored: object, language: str) -> list[list[str]]:
        form = ROWS.format(rows=len(self.answer), strings=STRINGS.format(count=self._columns))
        rows = [strings(row, form) for row in stored] if isinstance(stored, list) else []
        if not self._fits(rows):
            raise InvalidAnswer(WRONG_FORM.format(form=form))
        return rows

    def right_answer(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in self.answer]

    def describe(self, answer: list[list[str]], language: str) -> str:
        width = min(max(len(cell) for row in answer for cell in row), 20)
        return as_block("\n".join("  ".join(cell.rjust(width) for cell in row) for row in answer))

    def _accepts(self, cell: float, typed: str, language: str) -> bool:
        bounds = (self.compare or Tolerance()).for_key(cell)
        # An author who gives a tolerance means it for the whole numbers too.
        key = float(cell) if self.compare else cell
        try:
            return any(bounds.accepts(key, number) for number in number_readings(typed, language))
        except InvalidAnswer:
            # An exam grades what was saved, and that may have an empty cell.
            return False

    def _wrong_cells(self, rows: list[list[str]], language: str) -> list[tuple[int, int]]:
        return [
            (row, column)
            for row, cells in enumerate(self.answer)
            for column, cell in enumerate(cells)
            if not self._accepts(cell, rows[row][column], language)
        ]

    def grade(self, answer: list[list[str]], language: str, context: GradingContext) -> GradeResult:
        wrong, total = self._wrong_cells(answer, language), len(self.answer) * self._columns
        feedback = []
        if wrong:
            transposed = [list(column) for column in zip(*answer, strict=True)]
            if self._fits(transposed) and not self._wrong_cells(transposed, language):
                feedback.append(Feedback(code="transposed", message=TRANSPOSED))
            cell = CELL.format(row=wrong[0][0] + 1, column=wrong[0][1] + 1)
            message = WRONG_CELLS.format(count=len(wrong), total=total, cell=cell)
            feedback.append(Feedback(code="values", message=message))
        return GradeResult.scored((total - len(wrong)) / total, feedback=feedback)
