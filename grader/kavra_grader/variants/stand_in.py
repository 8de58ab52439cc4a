"""Stands for a question whose keys cannot be read until its `params` have values."""

from typing import Any, ClassVar, NoReturn

from pydantic import ConfigDict

from ..question import AuthoringError, QuestionSpec


def _refuse(*_: object, **__: object) -> NoReturn:
    raise AuthoringError("this question has `params`, and no variant of it was chosen")


class Unfilled(QuestionSpec[Any]):
    model_config = ConfigDict(frozen=True, extra="ignore")

    present: ClassVar[Any] = _refuse
    read_form: ClassVar[Any] = _refuse
    parse: ClassVar[Any] = _refuse
    grade: ClassVar[Any] = _refuse
    right_answer: ClassVar[Any] = _refuse
    describe: ClassVar[Any] = _refuse
