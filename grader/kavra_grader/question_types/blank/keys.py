"""The key of one blank: the strings, the number or the shape that it accepts."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, GetJsonSchemaHandler, NonNegativeInt, model_validator

from ...cleaning import clean, same_words
from ...compare.tolerance import Bounds, Tolerance
from ...numbers import Number, is_same_decimal, number_readings, shape_readings
from ...question import INTERNAL_FIELD, Amount, Spec
from .code import same_code


class Key(Spec):
    accepted: Annotated[tuple[str, ...], Field(min_length=1)] | None = Field(
        None, title=INTERNAL_FIELD
    )
    number: Number | None = None
    atol: Amount | None = None
    shape: tuple[NonNegativeInt, ...] | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, value: Any) -> Any:
        if isinstance(value, dict):
            if "accepted" in value:
                raise ValueError("unknown key `accepted`; write the list of strings alone")
            return value
        return {"accepted": [value] if isinstance(value, str) else value}

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        made = handler.resolve_ref_schema(reference := handler(core))
        if "properties" in made:
            keyed = dict(made)
            strings = keyed["properties"].pop("accepted")
            del strings["title"]
            keyed["oneOf"] = [{"required": ["number"]}, {"required": ["shape"]}]
            keyed["not"] = {"required": ["shape", "atol"]}
            made.clear()
            made["anyOf"] = [strings["items"], strings, keyed]
        return reference

    @model_validator(mode="after")
    def _validate(self) -> Self:
        if sum(part is not None for part in (self.accepted, self.number, self.shape)) != 1:
            raise ValueError("give a string, a list of strings, `number` or `shape`")
        if self.atol is not None and self.number is None:
            raise ValueError("`atol` goes with `number`")
        if not all(map(clean, self.accepted or ())):
            raise ValueError("an accepted answer is empty")
        return self

    @property
    def example(self) -> str:
        if self.number is not None:
            return str(self.number)
        return self.accepted[0] if self.accepted else str(self.shape)

    def validate_answer(self, typed: str, language: str) -> None:
        """Raises InvalidAnswer if a number or a shape is wanted and `typed` is not one."""
        if self.number is not None:
            number_readings(typed, language)
        elif self.shape is not None:
            shape_readings(typed)

    def accepts(self, typed: str, language: str, filled: Callable[[str], str] | None) -> bool:
        """In code, `filled` gives the program with a text in this blank. Raises InvalidAnswer."""
        if self.number is not None:
            if self.atol is None:
                key, bounds = self.number, Tolerance().for_key(self.number)
            else:
                key, bounds = float(self.number), Bounds(self.atol, rtol=0)
            return any(bounds.accepts(key, number) for number in number_readings(typed, language))
        if self.shape is not None:
            return self.shape in shape_readings(typed)
        typed, keys = clean(typed), map(clean, self.accepted or ())
        if filled:
            return any(same_code(key, typed, filled) for key in keys)
        return any(
            same_words(key, typed, language) or is_same_decimal(key, typed, language)
            for key in keys
        )
