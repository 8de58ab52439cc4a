from datetime import date

import numpy as np
import pytest

from kavra_platform.courses.models import Question
from kavra_platform.dashboards.answers import attempts_needed, option_counts
from kavra_platform.dashboards.item_analysis import ItemAnalysis
from kavra_platform.dashboards.scope import Scope
from kavra_platform.study.models import HintUse
from tests.platform.conftest import answered, text_of

from .conftest import march, tries

# How many of q1 to q4 each of twelve learners gets right at once. The first four are the strong.
ABILITIES = [4, 4, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0]
PAGE = "/classes/fall/questions/pick/"


def item(klass, **period):
    scope, pick = Scope(klass, **period), Question.objects.get(slug="pick").pk
    found = ItemAnalysis(scope).item(pick)
    assert ItemAnalysis(scope, only=pick).item(pick) == found
    return found


@pytest.fixture
def sit(pupil):
    """Takes each learner's first answer to `pick`, whose key is a."""

    def sit(chosen):
        for n, (ability, option) in enumerate(zip(ABILITIES, chosen, strict=False)):
            person = pupil(f"p{n}")
            for number in range(1, 5):
                answered(person, f"q{number}", int(number <= ability))
            answered(person, "pick", int(option == "a"), answer=[option])

    return sit


def test_rates_and_attempts_worked_out_by_hand(klass, pupil):
    ada, bo, cem, dua, reader = map(pupil, ["ada", "bo", "cem", "dua", "reader"])
    tries(ada, "pick", 1, 0, 1)
    tries(bo, "pick", 0, mode="review")
    tries(bo, "pick", 0, 0.5, 1, 0)
    tries(cem, "pick", 0, 1)
    tries(dua, "pick", 0.5, 0, 0, 0, 0, 0)
    for person, number in ((bo, 1), (bo, 2), (reader, 1)):
        HintUse.objects.create(
            learner=person.user, question=Question.objects.get(slug="pick"), number=number
        )
    found = item(klass)
    assert (found.learners, found.first_try_rate, found.solved_rate) == (4, 1 / 4, 3 / 4)
    assert (found.mean_attempts, found.hint_rate) == ((1 + 3 + 2 + 6) / 4, 1 / 4)
    responses = ItemAnalysis(Scope(klass)).responses(found.question.pk)
    assert attempts_needed(responses) == [("1", 1), ("2", 1), ("3", 1), ("4", 0), ("5+", 0)]


def test_a_period_never_turns_a_second_try_into_a_first(klass, pupil):
    ada, bo = pupil("ada"), pupil("bo")
    answered(ada, "pick", 0, march(1))
    answered(ada, "pick", 1, march(2))
    answered(bo, "pick", 0, march(2))
    answered(bo, "pick", 1, march(3))
    found = item(klass, first_day=date(2025, 3, 2), last_day=date(2025, 3, 2))
    assert (found.learners, found.first_try_rate, found.solved_rate) == (1, 0, 0)


def test_discrimination_is_the_correlation_with_the_other_questions(klass, sit, pupil):
    sit(chosen := "aaabacabbcbb")
    # With no other question, this one says nothing of ability.
    answered(pupil("new"), "pick", 1)
    expected = np.corrcoef([option == "a" for option in chosen], ABILITIES)[0, 1]
    assert item(klass).discrimination == pytest.approx(expected)
    assert item(klass).suspect_key is None
    picked = option_counts(ItemAnalysis(Scope(klass)), item(klass).question)
    assert [(p.text, p.right, p.learners, p.strong) for p in picked] == [
        ("Apple", True, 6, 3),
        ("Pear", False, 5, 1),
        ("Plum", False, 2, 0),
    ]


@pytest.mark.parametrize("chosen", ["aaabacabb", "a" * 12], ids=["nine learners", "all right"])
def test_discrimination_is_not_shown_where_it_means_nothing(klass, teacher, sit, chosen):
    sit(chosen)
    assert item(klass).discrimination is None
    assert "Discrimination – Discrimination needs 10 learners" in text_of(teacher.get(PAGE))


@pytest.mark.parametrize(
    ("chosen", "flagged"),
    [
        ("bbbbabacacaa", True),
        ("bbbbbbbbbbbb", True),
        ("bbccabacacaa", False),
        ("aaabbbbbbbbb", False),
        ("bbbbbbbbb", False),
    ],
    ids=["the strong agree", "all agree", "the strong differ", "a trap for the weak", "too few"],
)
def test_the_flag_for_a_wrong_key(klass, sit, chosen, flagged):
    sit(chosen)
    assert bool(item(klass).suspect_key) == flagged


def test_only_those_who_may_regrade_get_the_link(klass, sit, teacher, assistant, admin):
    sit("bbbbabacacaa")
    link = 'href="/authoring/courses/c/pick/"'
    assert "4 of the 4 strongest learners" in text_of(teacher.get("/classes/fall/questions/"))
    assert "What they answered Pear What the key says Apple" in text_of(teacher.get(PAGE))
    assert "ask a site admin" in teacher.get(PAGE).text
    assert link not in teacher.get(PAGE).text
    assert link in admin.get(PAGE).text
    teacher.user.is_author = True
    teacher.user.save()
    klass.course.owners.add(teacher.user)
    assert link in teacher.get(PAGE).text
    assert "can regrade. Ask: teacher" in text_of(assistant.get(PAGE))
