"""Classes and their assignments. `class` is a Python keyword, so variables are named `klass`."""

from .assignments import (
    MAX_EXAM_MINUTES,
    Assignment,
    AssignmentQuestion,
    ClassOverride,
    Excusal,
    Extension,
    Worth,
)
from .final_grades import Category, Column, ColumnScore, Credit, FrozenRow
from .roster import Class, Enrolment, Section, Staff, new_join_code
from .sittings import Sitting, SittingEvent

__all__ = [
    "MAX_EXAM_MINUTES",
    "Assignment",
    "AssignmentQuestion",
    "Category",
    "Class",
    "ClassOverride",
    "Column",
    "ColumnScore",
    "Credit",
    "Enrolment",
    "Excusal",
    "Extension",
    "FrozenRow",
    "Section",
    "Sitting",
    "SittingEvent",
    "Staff",
    "Worth",
    "new_join_code",
]
