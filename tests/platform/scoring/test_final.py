"""The final grade, from entries alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kavra_platform.classes.models import Category
from kavra_platform.final_grades.letters import READY_SCALES, parse_scale
from kavra_platform.scoring.final import Entry, Heading, State, final_grade, letter_for

SCALE = parse_scale(READY_SCALES["AA–FF"])
HOMEWORK, EXAMS, BONUS = 1, 2, 3


def categories(drop=0):
    return [
        Category(pk=HOMEWORK, weight=40, drop_lowest=drop),
        Category(pk=EXAMS, weight=60),
        Category(pk=BONUS, weight=5, is_extra=True),
    ]


def entries(*rows):
    """Each row has a category, what was earned or a state, the points, and maybe its credit."""
    for key, (category, earned, points, *credit) in enumerate(rows):
        heading = Heading(str(key), "T", points, category, *credit or ["regular"])
        yield (
            Entry(heading, earned)
            if isinstance(earned, State)
            else Entry(heading, State.GRADED, earned)
        )


@pytest.mark.parametrize(
    ("rows", "drop", "percent"),
    [
        ([(HOMEWORK, 8, 10), (HOMEWORK, 10, 20), (EXAMS, 90, 100)], 0, 0.4 * 60 + 0.6 * 90),
        ([(HOMEWORK, 8, 10), (HOMEWORK, 10, 20), (EXAMS, 90, 100)], 1, 0.4 * 80 + 0.6 * 90),
        ([(HOMEWORK, 8, 10), (HOMEWORK, 10, 20)], 9, 80),
        ([(HOMEWORK, 8, 10), (HOMEWORK, State.MISSING, 10)], 0, 40),
        ([(HOMEWORK, 8, 10), (HOMEWORK, State.MISSING, 10)], 1, 80),
        ([(HOMEWORK, 8, 10), (HOMEWORK, State.EXCUSED, 10), (HOMEWORK, 2, 10)], 1, 80),
        ([(HOMEWORK, 8, 10), (EXAMS, State.NOT_DUE, 100)], 0, 80),
        ([(HOMEWORK, 10, 10), (HOMEWORK, 1, 5, "extra"), (HOMEWORK, 0, 5, "none")], 1, 110),
        ([(HOMEWORK, 8, 10), (BONUS, 1, 2)], 0, 82.5),
        ([(None, 5, 10), (EXAMS, 100, 100)], 0, 80),
        ([(HOMEWORK, 5, 10), (HOMEWORK, 50, 100), (HOMEWORK, 10, 10)], 1, 75),
        ([(BONUS, 1, 2), (EXAMS, State.NOT_DUE, 100)], 0, None),
    ],
)
def test_worked_examples(rows, drop, percent):
    assert final_grade(entries(*rows), categories(drop)).percent == percent


def test_without_categories_it_is_the_share_of_all_points():
    assert final_grade(entries((None, 1, 2), (None, 1, 1)), []).percent == 66.67


@pytest.mark.parametrize("state", [State.WAITING, State.WITHHELD])
def test_what_is_waiting_gives_no_grade_and_no_letter(state):
    grade = final_grade(entries((HOMEWORK, 9, 10), (HOMEWORK, state, 10)), categories(), SCALE)
    assert (grade.percent, grade.letter, grade.so_far) == (None, "", 90)


@pytest.mark.parametrize(
    ("earned", "letter"), [(899.95, "AA"), (899.94, "BA"), (0, "FF"), (1200, "AA"), (500, "FD")]
)
def test_the_letter_is_for_the_percent_that_is_shown(earned, letter):
    grade = final_grade(entries((None, earned, 1000)), [], SCALE)
    assert grade.letter == letter_for(grade.percent, SCALE) == letter


ROWS = st.lists(
    st.tuples(st.sampled_from([HOMEWORK, EXAMS]), st.integers(0, 10), st.integers(10, 40)),
    min_size=1,
    max_size=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(ROWS, st.integers(0, 3))
def test_dropping_more_never_lowers_a_grade_and_the_parts_add_up(rows, drop):
    fewer, more = (final_grade(entries(*rows), categories(n)) for n in (drop, drop + 1))
    assert fewer.percent <= more.percent <= 100
    assert sum(part.contribution or 0 for part in more.parts) == pytest.approx(
        more.percent, abs=0.006
    )
    assert final_grade(entries(*rows[::-1]), categories(drop)).percent == fewer.percent
