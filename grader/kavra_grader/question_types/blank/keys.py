"""What one blank accepts."""

from typing import Annotated, Any, Self

from pydantic import Field, GetJsonSchemaHandler, NonNegativeInt, model_validator

from ...cleaning import clean, same_code, same_words
from ...compare.tolerance import Tolerance
from ...numbers import Number, read_number, read_shape
from ...question import UNWRITTEN, Amount, Spec


class Key(Spec):
    accepted: Annotated[tuple[str, ...], Field(min_length=1)] | None = Field(None, title=UNWRITTEN)
    number: Number | None = None
    atol: Amount | None = None
    shape: tuple[NonNegativeInt, ...] | None = None

    @model_validator(mode="before")
    @classmethod
    def _strings_alone(cls, value: Any) -> Any:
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
    def _sound(self) -> Self:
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

    def accepts(self, typed: str, language: str, *, in_code: bool) -> bool:
        """Raises InvalidAnswer where a number or a shape is wanted and `typed` is none."""
        if self.number is not None:
            number = read_number(typed, language)
            if self.atol is None:
                # The usual atol would take 0 for an epsilon of 1e-9.
                atol = min(1e-6, abs(self.number) / 1000)
                return Tolerance(atol=atol).accepts(self.number, number)
            return Tolerance(atol=self.atol, rtol=0).accepts(float(self.number), number)
        if self.shape is not None:
            return read_shape(typed) == self.shape
        typed = clean(typed)
        return any(
            same_code(key, typed) if in_code else same_words(key, typed, language)
            for key in map(clean, self.accepted or ())
        )
