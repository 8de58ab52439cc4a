"""Text for people, in one or more languages."""

import re
from typing import Any, Self

from pydantic import ConfigDict, GetJsonSchemaHandler, RootModel, ValidationInfo, model_validator

LANGUAGE = r"[a-z]{2,3}(-[A-Za-z0-9]{2,4})?"
MAX_LANGUAGES = 20


class Text(RootModel[dict[str, str]]):
    """A map from language code to string, with the lesson's own language first."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _own_language_first(cls, value: Any, info: ValidationInfo) -> Any:
        own = (info.context or {}).get("language")
        if isinstance(value, str):
            return {own or "en": value}
        if not isinstance(value, dict) or not value:
            raise ValueError(
                "expected text, or a map from language to text; "
                "put it in quotes if it starts with [ or {, as a matrix does"
            )
        if own is None:
            # Not from a lesson: a message, in as many languages as there are catalogues.
            return value
        if len(value) > MAX_LANGUAGES:
            raise ValueError(f"this text is over the limit of {MAX_LANGUAGES} languages")
        for language in value:
            if not re.fullmatch(LANGUAGE, language):
                raise ValueError(
                    f"`{language}` is not a language code, such as en or tr; "
                    "put a text in quotes if it holds a colon, or a comma within braces"
                )
        return dict(sorted(value.items(), key=lambda entry: entry[0] != own))

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        made = handler.resolve_ref_schema(reference := handler(core))
        # Keywords about a map say nothing of a scalar, so one schema holds both forms.
        made["type"] = ["object", *made["additionalProperties"]["type"]]
        made |= {"propertyNames": {"pattern": f"^{LANGUAGE}$"}, "minProperties": 1}
        made["maxProperties"] = MAX_LANGUAGES
        made["description"] = "Text, or a map from language to text."
        return reference

    @classmethod
    def untranslated(cls, text: str) -> Self:
        """A text that is the same in every language, such as code."""
        return cls({"en": text})

    @property
    def own(self) -> str:
        return next(iter(self.root.values()))

    def get(self, language: str) -> str:
        """Falls back to another variety of the language, to English, and to the lesson's own."""
        if language in self.root:
            return self.root[language]
        texts = {code.lower(): text for code, text in self.root.items()}
        for wanted in (language.lower(), "en"):
            base = wanted.partition("-")[0]
            varieties = (code for code in texts if code.startswith(f"{base}-"))
            for code in (wanted, base, *varieties):
                if code in texts:
                    return texts[code]
        return self.own

    def format(self, **values: object) -> "Text":
        """Fills in `{names}`. A value that is itself a Text gives each language its own words."""

        def within(language: str) -> dict[str, object]:
            return {k: v.get(language) if isinstance(v, Text) else v for k, v in values.items()}

        return Text({code: text.format(**within(code)) for code, text in self.root.items()})
