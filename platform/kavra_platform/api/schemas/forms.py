"""The API's unions over the question types, each of which has its own `api_form.py`."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from kavra_grader.api_form import ApiForm
from kavra_grader.question_types import api_forms

FORMS = api_forms()

if TYPE_CHECKING:
    # A type checker cannot follow a union that is built at run time.
    Form = ApiForm
    Answer = Any
else:
    Form = Annotated[reduce(or_, FORMS.values()), Field(discriminator="type")]
    Answer = reduce(or_, (form.answer_type for form in FORMS.values()))
