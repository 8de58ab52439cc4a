"""Fill in the blanks of a sentence or of some code."""

from dataclasses import dataclass
from functools import partial
from textwrap import dedent
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...cleaning import clean
from ...context import GradingContext
from ...field_limit import refuse_long
from ...markup import BLANK
from ...question import AuthoringError, FormData, InvalidAnswer, QuestionSpec, strings
from ...result import Feedback, GradeResult, as_code
from ...text import Text
from ...translation import gettext, ngettext
from .keys import Key
from .near_misses import near_miss

ALL_EMPTY = gettext("Fill in the blank first.")
WRONG_COUNT = ngettext(
    "This question needs {wanted} answer, one for each blank, and got {got}.",
    "This question needs {wanted} answers, one for each blank, and got {got}.",
    "wanted",
)
# Markdown would take a line that starts with "1." for a list.
NOT_RIGHT = gettext("Blank {number}: {typed} is not right.")
LEFT_EMPTY = gettext("Blank {number} is empty.")
OTHER_BLANK = gettext("It belongs in another blank.")
BOTH = gettext("{remark} {advice}")
MAX_SWAPPED = 10
UNUSABLE = gettext("Blank {number}: {problem}")


@dataclass(frozen=True)
class ShownBlank:
    """What a page shows. `source` is Markdown or code, with `____` for each blank."""

    source: str
    in_code: bool
    typed: list[str]


class BlankQuestion(QuestionSpec[list[str]]):
    code_keys, data_keys = frozenset({"code"}), frozenset({"answers"})

    text: Text | None = None
    code: str | None = None
    answers: Annotated[tuple[Key, ...], Field(min_length=1, max_length=100)]

    @model_validator(mode="after")
    def _validate(self) -> Self:
        if (self.text is None) == (self.code is None):
            raise AuthoringError("give either `text` or `code`")
        for source in self.text.root.values() if self.text else [self.code or ""]:
            if (blanks := len(BLANK.findall(source))) != len(self.answers):
                message = f"there are {blanks} blanks (____) but {len(self.answers)} answers"
                raise AuthoringError(f"{message}; give one answer for each blank", "answers")
        return self

    def present(self, language: str, seed: str, answer: list[str] | None = None) -> ShownBlank:
        source = self.text.get(language) if self.text else self.code or ""
        typed = [*(answer or ()), *[""] * len(self.answers)][: len(self.answers)]
        return ShownBlank(source, self.text is None, typed)

    def read_form(self, form: FormData, language: str) -> list[str]:
        return list(form.get("blank", ()))

    def parse_stored(self, stored: object, language: str) -> list[str]:
        typed = strings(stored)
        if len(typed) != len(self.answers):
            raise InvalidAnswer(WRONG_COUNT.format(wanted=len(self.answers), got=len(typed)))
        return typed

    def parse(self, raw: object, language: str) -> list[str]:
        answer = self.parse_stored(raw, language)
        if not any(map(clean, answer)):
            raise InvalidAnswer(ALL_EMPTY)
        for number, (key, typed) in enumerate(zip(self.answers, answer, strict=True), 1):
            try:
                refuse_long(typed, max(map(len, key.accepted or ()), default=0))
                key.validate_answer(typed, language)
            except InvalidAnswer as error:
                raise InvalidAnswer(UNUSABLE.format(number=number, problem=error.message)) from None
        return answer

    def right_answer(self) -> list[str]:
        return [key.example for key in self.answers]

    def describe(self, answer: list[str], language: str) -> str:
        return " · ".join(as_code(typed, 200) for typed in answer)

    def _filled(self, blank: int, text: str) -> str:
        """Returns the code with `text` in one blank, and the keys in the others."""
        fills = (text if at == blank else key.example for at, key in enumerate(self.answers))
        return dedent(BLANK.sub(lambda _: next(fills), self.code or ""))

    def _is_right(self, blank: int, typed: str, language: str) -> bool:
        filled = partial(self._filled, blank) if self.text is None else None
        try:
            return self.answers[blank].accepts(typed, language, filled)
        except InvalidAnswer:
            # This happens in a regrade, if a blank that took words now takes a number.
            return False

    def _remark(self, blank: int, typed: str, wrong: list[int], language: str) -> Text:
        if not typed:
            return LEFT_EMPTY.format(number=blank + 1)
        remark = NOT_RIGHT.format(number=blank + 1, typed=as_code(typed))
        advice = near_miss(self.answers[blank], typed, language, in_code=self.text is None)
        if not advice and any(self._is_right(at, typed, language) for at in wrong[:MAX_SWAPPED]):
            advice = OTHER_BLANK
        return BOTH.format(remark=remark, advice=advice) if advice else remark

    def grade(self, answer: list[str], language: str, context: GradingContext) -> GradeResult:
        marks = [self._is_right(at, answer[at], language) for at in range(len(self.answers))]
        wrong = [at for at, right in enumerate(marks) if not right]
        feedback = [
            Feedback(code="blank", message=self._remark(at, clean(answer[at]), wrong, language))
            for at in wrong
        ]
        return GradeResult.scored(sum(marks) / len(marks), feedback=feedback)
