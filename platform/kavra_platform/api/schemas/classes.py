from datetime import datetime
from typing import Self

from ...classes import models
from .common import Schema
from .pagination import Page


class Category(Schema):
    name: str
    weight: float
    """In percent."""
    drop_lowest: int
    is_extra: bool
    """Its weight comes on top of the others' 100 percent."""


class Letter(Schema):
    letter: str
    lowest: float
    """The lowest final percent that earns it."""


class Class(Schema):
    id: str
    name: str
    course: str
    time_zone: str
    simulated: bool
    """Its learners are made up, as in the demo."""
    closed_at: datetime | None
    """When the term was closed, which froze the gradebook."""
    archived: bool
    categories: list[Category]
    letters: list[Letter]

    @classmethod
    def of(cls, klass: models.Class) -> Self:
        return cls(
            id=klass.slug,
            name=klass.name,
            course=klass.course.slug,
            time_zone=klass.time_zone,
            simulated=klass.simulated,
            closed_at=klass.closed_at,
            archived=klass.archived,
            categories=[
                Category.model_validate(each, from_attributes=True)
                for each in klass.categories.all()
            ],
            letters=[
                Letter(letter=letter, lowest=lowest) for letter, lowest in klass.letter_scale or ()
            ],
        )


class ClassPage(Page[Class]):
    pass


class Place(Schema):
    """A person's place in a class. What is not known is an empty string."""

    id: int
    number: str
    name: str
    email: str
    section: str
    listed: bool
    """Staff vouch for the number and address. False for someone who joined by the code."""
    has_account: bool
    dropped: bool

    @classmethod
    def of(cls, enrolment: models.Enrolment) -> Self:
        return cls(
            id=enrolment.pk,
            number=enrolment.number,
            name=enrolment.name,
            email=enrolment.email,
            section=str(enrolment.section or ""),
            listed=enrolment.listed,
            has_account=enrolment.user_id is not None,
            dropped=enrolment.dropped,
        )


class RosterPage(Page[Place]):
    pass
