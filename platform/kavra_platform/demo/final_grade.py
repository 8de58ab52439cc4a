"""The demo's weights, letters, and work done elsewhere."""

from random import Random

from ..classes.models import Class, ColumnScore, Credit, Enrolment
from ..final_grades.letters import READY_SCALES, parse_scale

BONUS_ONE_IN = 4


def add_final_grade(klass: Class, enrolments: list[Enrolment]) -> None:
    klass.letter_scale, random = parse_scale(READY_SCALES["AA–FF"]), Random(klass.slug)
    klass.save(update_fields=["letter_scale"])
    homework = klass.categories.create(name="Homework", weight=50, drop_lowest=1)
    exams = klass.categories.create(name="Exams", weight=50)
    klass.assignments.exclude(duration=None).update(category=exams)
    midterm = klass.columns.create(name="Midterm on paper", points=40, category=exams)
    bonus = klass.columns.create(name="Talk", points=3, category=homework, credit=Credit.EXTRA)
    for number, each in enumerate(enrolments):
        scores = {midterm: random.randrange(36, 81) / 2, bonus: 3 * (number % BONUS_ONE_IN == 0)}
        ColumnScore.objects.bulk_create(
            ColumnScore(column=column, enrolment=each, points=points)
            for column, points in scores.items()
        )
    if len(enrolments) > 1 and (first := klass.assignments.first()):
        first.excusals.create(enrolment=enrolments[1], reason="Was ill that week.")
