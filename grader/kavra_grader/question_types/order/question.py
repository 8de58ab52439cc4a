"""Put lines in the right order, leaving out those that don't belong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ...context import GradingContext
from ...items import (
    STORED,
    Item,
    Names,
    ShownItem,
    by_key,
    names_for,
    refuse_repeats,
    show,
    shuffled,
    texts_for,
)
from ...question import (
    AuthoringError,
    Content,
    FormData,
    InvalidAnswer,
    KeyPath,
    QuestionSpec,
    strings,
)
from ...result import Feedback, GradeResult, as_block
from ...text import Text
from ...translation import gettext
from .lines import Line, predecessors

NO_LINES = gettext("Put the lines in order first.")
TOO_MANY = gettext("This answer has more lines than the question offers.")
EXTRA = gettext("Your line {number} does not belong in the answer.")
MISSING = gettext("A line is missing. Something must come before your line {number}.")
MISSING_AT_END = gettext("Your lines are right so far, but at least one more is needed.")
DISORDER = gettext(
    "These are the right lines, but not in the right order. Your line {number} is the first that "
    "comes too early: it needs a line that you put after it."
)


def _wrong(code: str, message: Text) -> GradeResult:
    return GradeResult.scored(0, feedback=[Feedback(code=code, message=message)])


@dataclass(frozen=True)
class ShownOrder:
    """What a page shows. `places` is as long as `lines`, so it does not tell how many belong."""

    lines: list[ShownItem]
    places: list[str]
    in_code: bool


class OrderQuestion(QuestionSpec[list[str]]):
    lines: Annotated[tuple[Line, ...], Field(min_length=2, max_length=100)]
    distractors: Annotated[tuple[Item, ...], Field(max_length=100)] = ()

    @model_validator(mode="after")
    def _validate(self) -> Self:
        refuse_repeats(self._offered, "lines", texts=False)
        for index, distractor in enumerate(self.distractors):
            if any(distractor.text.own == line.text.own for line in self.lines):
                raise AuthoringError("a distractor is also one of the lines", "distractors", index)
        for index, line in enumerate(self.lines):
            earlier = {other.id for other in self.lines[:index]}
            if unknown := [name for name in line.after or () if name not in earlier]:
                message = f"no line above this one has the id `{unknown[0]}`"
                raise AuthoringError(message, "lines", index, "after")
        return self

    @classmethod
    def content_at(cls, source: Mapping[str, Any], path: KeyPath) -> Content:
        """Mirrors `_in_code`, for lines that are not read yet."""
        lines = [*source.get("lines", ()), *source.get("distractors", ())]
        texts = (line.get("text", line) if isinstance(line, dict) else line for line in lines)
        in_code = all(isinstance(text, str) and not {"`", "$"} & set(text) for text in texts)
        return "code" if in_code and path[0] in ("lines", "distractors") else "markdown"

    @cached_property
    def _predecessors(self) -> list[set[int]]:
        return predecessors(self.lines)

    @property
    def _offered(self) -> list[Item]:
        return [*self.lines, *self.distractors]

    @property
    def _in_code(self) -> bool:
        """Whether the lines are shown as code. They are, unless one is translated or marked up."""
        texts = [set(line.text.root.values()) for line in self._offered]
        return all(len(each) == 1 and not {"`", "$"} & set(*each) for each in texts)

    def _in_order(self, lines: Sequence[Item], language: str) -> bool:
        if len(lines) != len(self.lines):
            return False
        return self._right_start(lines, language) == len(lines)

    def _right_start(self, lines: Sequence[Item], language: str) -> int:
        """Returns how many of the first lines can stand as they are."""
        if all(a.reads_like(b, language) for a, b in zip(lines, self.lines, strict=False)):
            return min(len(lines), len(self.lines))
        placed: set[int] = set()
        for line in lines:
            for at, before in enumerate(self._predecessors):
                if (
                    at not in placed
                    and before <= placed
                    and line.reads_like(self.lines[at], language)
                ):
                    placed.add(at)
                    break
            else:
                break
        return len(placed)

    def present(self, language: str, seed: str, answer: list[str] | None = None) -> ShownOrder:
        belonging = {line.token for line in self.lines}
        lines = shuffled(
            self._offered,
            seed,
            lambda order: (
                len(belonging) > 2
                and self._in_order([line for line in order if line.token in belonging], language)
            ),
        )
        known = by_key(lines)
        places = [known[key].token for key in answer or () if key in known] + [""] * len(lines)
        shown = [show(line, language) for line in lines]
        return ShownOrder(shown, places[: len(lines)], self._in_code)

    def read_form(self, form: FormData, language: str) -> list[str]:
        return names_for(self._offered, filter(None, form.get("line", ())), language)

    def parse(self, raw: object, language: str) -> list[str]:
        names = strings(raw)
        if not names:
            raise InvalidAnswer(NO_LINES)
        if len(names) > 2 * len(self._offered):
            raise InvalidAnswer(TOO_MANY)
        known = Names(self._offered, language)
        return [known.key_of(name) for name in names]

    def parse_stored(self, stored: object, language: str) -> list[str]:
        return self.parse(stored, STORED)

    def right_answer(self) -> list[str]:
        return [line.key for line in self.lines]

    def describe(self, answer: list[str], language: str) -> str:
        lines = texts_for(self._offered, answer, language)
        if self._in_code:
            return as_block("\n".join(lines))
        return "\n".join(f"1. {' '.join(line.split())}" for line in lines)

    def grade(self, answer: list[str], language: str, context: GradingContext) -> GradeResult:
        known = by_key(self._offered)
        lines = [known[key] for key in answer]
        if self._in_order(lines, language):
            return GradeResult.scored(1)
        unused = list(self.lines)
        for number, line in enumerate(lines, 1):
            if not (twin := next((u for u in unused if u.reads_like(line, language)), None)):
                return _wrong("extra-line", EXTRA.format(number=number))
            unused.remove(twin)
        number = self._right_start(lines, language) + 1
        if not unused:
            return _wrong("order", DISORDER.format(number=number))
        missing = MISSING_AT_END if number > len(lines) else MISSING.format(number=number)
        return _wrong("missing-line", missing)
