from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.conftest import Person, add_lesson, answered, assign, enrol

QUIZ = """
format: 1
id: %s
title: %s
steps: [{id: %s, type: blank, points: 10, prompt: P, text: ____, answers: [a]}]
"""


@pytest.fixture
def quizzes(klass, learner):
    """Three closed quizzes of 10 points. The learner has 8, 4 and nothing; Işık has 10 in each."""
    learner.classmate, made = enrol(klass, Person("isik"), number="20231"), []
    klass.enrolments.filter(number="20231").update(name="Işık Çağ")
    for name, score in {"one": 0.8, "two": 0.4, "three": None}.items():
        add_lesson(QUIZ % (name, name.title(), name))
        made.append(assign(klass, name, due_at=timezone.now() - timedelta(days=1)))
        for person, earned in ((learner, score), (learner.classmate, 1)):
            if earned:
                answered(person, name, earned, timezone.now() - timedelta(days=2))
    return made


def weigh(teacher, *rows, **letters):
    form = {"categories-TOTAL_FORMS": len(rows), "categories-INITIAL_FORMS": 0, **letters}
    for at, (name, weight, drop) in enumerate(rows):
        form |= {
            f"categories-{at}-{key}": value
            for key, value in {"name": name, "weight": weight, "drop_lowest": drop}.items()
        }
    return teacher.post("/classes/fall/gradebook/final/", weigh="", **form)


def type_scores(staff, column, **by_name):
    form = {}
    for name, typed in by_name.items():
        pk = column.klass.enrolments.get(user__name=name).pk
        form |= {f"score{pk}": typed, f"initial-score{pk}": ""}
    return staff.post(f"/classes/fall/gradebook/columns/{column.pk}/", enter="", **form)


@pytest.fixture
def midterm(quizzes, klass, teacher):
    """Homework weighs 40 with its lowest dropped, and this column 60."""
    weigh(teacher, ("Homework", 40, 1), ("Exams", 60, 0), ready="AA–FF")
    form = {
        "name": "Midterm",
        "points": 100,
        "released": "on",
        "category": klass.categories.last().pk,
    }
    teacher.post(
        "/classes/fall/gradebook/final/",
        add_column="",
        **{f"column-{k}": v for k, v in form.items()},
    )
    return klass.columns.get()
