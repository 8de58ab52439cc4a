"""Give each item on the left its partner on the right."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...context import GradingContext
from ...items import (
    STORED,
    Item,
    Names,
    ShownItem,
    bullets,
    by_key,
    names_for,
    refuse_repeats,
    show,
    shuffled,
    texts_for,
)
from ...question import WRONG_FORM, FormData, InvalidAnswer, QuestionSpec, strings
from ...result import Feedback, GradeResult
from ...translation import gettext

A_MAP = gettext("a map from left text to right text")
NOTHING_MATCHED = gettext("Match the items first.")
MATCHED_TWICE = gettext("An item on the left is matched twice.")
NOT_A_PAIR = gettext("Look again at: {left}")


@dataclass(frozen=True)
class ShownRow:
    left: ShownItem
    chosen: str


@dataclass(frozen=True)
class ShownMatch:
    rows: list[ShownRow]
    rights: list[ShownItem]


class MatchQuestion(QuestionSpec[dict[str, str]]):
    pairs: Annotated[tuple[tuple[Item, Item], ...], Field(min_length=1, max_length=100)]
    distractors: Annotated[tuple[Item, ...], Field(max_length=100)] = ()

    @model_validator(mode="after")
    def _validate(self) -> Self:
        refuse_repeats(self._lefts, "pairs")
        refuse_repeats(self._rights, "pairs", texts=False)
        return self

    @property
    def _lefts(self) -> list[Item]:
        return [left for left, _ in self.pairs]

    @property
    def _rights(self) -> list[Item]:
        return [*(right for _, right in self.pairs), *self.distractors]

    def present(self, language: str, seed: str, answer: dict[str, str] | None = None) -> ShownMatch:
        lefts = shuffled(self._lefts, f"{seed}:left")
        partners = {left.key: right.text.get(language) for left, right in self.pairs}
        in_line = list(dict.fromkeys(partners[left.key] for left in lefts))
        # Equal texts are offered once, or their number would be a clue.
        offered = {item.text.get(language): item for item in self._rights}
        rights = shuffled(
            list(offered.values()),
            f"{seed}:right",
            lambda order: [item.text.get(language) for item in order[: len(in_line)]] == in_line,
        )
        tokens = {item.key: offered[item.text.get(language)].token for item in self._rights}
        rows = [
            ShownRow(show(left, language), tokens.get((answer or {}).get(left.key, ""), ""))
            for left in lefts
        ]
        return ShownMatch(rows, [show(right, language) for right in rights])

    def read_form(self, form: FormData, language: str) -> dict[str, str]:
        return {
            left.text.get(language): name
            for left in self._lefts
            for name in names_for(self._rights, form.get(left.token, ()), language)
        }

    def parse(self, raw: object, language: str) -> dict[str, str]:
        if not isinstance(raw, dict):
            raise InvalidAnswer(WRONG_FORM.format(form=A_MAP))
        strings([*raw, *raw.values()], A_MAP)
        lefts, rights = Names(self._lefts, language), Names(self._rights, language)
        answer = {}
        for left, right in raw.items():
            if (key := lefts.key_of(left)) in answer:
                raise InvalidAnswer(MATCHED_TWICE)
            if right:
                answer[key] = rights.key_of(right)
        if not answer:
            raise InvalidAnswer(NOTHING_MATCHED)
        return dict(sorted(answer.items()))

    def parse_stored(self, stored: object, language: str) -> dict[str, str]:
        return self.parse(stored, STORED)

    def right_answer(self) -> dict[str, str]:
        return dict(sorted((left.key, right.key) for left, right in self.pairs))

    def describe(self, answer: dict[str, str], language: str) -> str:
        lefts = texts_for(self._lefts, answer, language)
        rights = texts_for(self._rights, answer.values(), language)
        return bullets(f"{left} → {right}" for left, right in zip(lefts, rights, strict=True))

    def grade(self, answer: dict[str, str], language: str, context: GradingContext) -> GradeResult:
        rights = by_key(self._rights)
        missed = [
            left
            for left, right in self.pairs
            if left.key not in answer or not rights[answer[left.key]].reads_like(right, language)
        ]
        feedback = [
            Feedback(code="pair", message=NOT_A_PAIR.format(left=left.text))
            for left in sorted(missed, key=lambda item: item.token)
        ]
        return GradeResult.scored(
            (len(self.pairs) - len(missed)) / len(self.pairs), feedback=feedback
        )
