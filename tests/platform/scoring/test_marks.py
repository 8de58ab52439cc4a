"""The pure functions, with no database."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kavra_platform.scoring.grades import Grade, GradeItem
from kavra_platform.scoring.marks import Answer, ManualScore, attempts_left, mark_of, progress_score
from kavra_platform.scoring.rules import Rules, shifted_closing_time

START, HOUR = datetime(2030, 1, 1, tzinfo=UTC), timedelta(hours=1)
KINDS = {
    "attempt": {"attempt_in": [1]},
    "practice": {"attempt_in": [2]},
    "fault": {"attempt_in": [1], "after_fault": True},
    "guest": {"as_guest": True},
}


def sent(*answers):
    return [
        Answer(n, START + n * HOUR, score, **KINDS[kind]) for n, (kind, score) in enumerate(answers)
    ]


@pytest.mark.parametrize(
    ("rules", "answers", "expected"),
    [
        ({}, [("attempt", 0.5), ("attempt", 0)], (0.5, "best", 2)),
        ({"last_counts": True}, [("attempt", 1), ("attempt", 0)], (0, "last", 2)),
        ({}, [("practice", 0), ("guest", 1)], None),
        ({"attempts": 1}, [("practice", 0), ("attempt", 1)], (1, "best", 1)),
        ({"attempts": 1}, [("practice", 1), ("attempt", 0)], (1, "practice", 1)),
        ({"last_counts": True}, [("attempt", 1), ("practice", 0)], (1, "last", 1)),
        # Practice is no way round a limit.
        ({"attempts": 1}, [("attempt", 0), ("practice", 1)], (0, "best", 1)),
        ({"attempts": 1}, [("practice", 0), ("practice", 1)], None),
        ({"attempts": 1}, [("fault", 0), ("fault", 1), ("attempt", 0)], (1, "after_fault", 1)),
    ],
)
def test_a_mark_has_its_reason(rules, answers, expected):
    mark = mark_of(sent(*answers), Rules(class_id=1, **rules))
    assert (mark and mark[:3]) == expected


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(list(KINDS)), st.sampled_from([0, 0.5, 1])), max_size=7),
    st.sampled_from([None, 1, 2, 3]),
    st.booleans(),
    st.integers(0, 7),
)
def test_only_attempts_use_attempts_or_lower_a_mark(answers, limit, last, due):
    due_at = START + due * HOUR
    dates = {"due_at": due_at, "closes_at": due_at + 2 * HOUR, "late_percent": 40}
    rules, every = Rules(class_id=1, attempts=limit, last_counts=last, **dates), sent(*answers)
    attempts = [one for one, (kind, _) in zip(every, answers, strict=True) if kind == "attempt"]
    assert attempts_left(every, rules) == attempts_left(attempts, rules)
    if without := mark_of(attempts, rules):
        assert mark_of(every, rules).score >= without.score
    if mark := mark_of(every, rules):
        assert progress_score(every, [rules]) >= mark.score


def test_progress_forgets_what_a_last_attempt_replaced_until_practice_solves_it_again():
    last = [Rules(class_id=1, last_counts=True, due_at=START + HOUR, closes_at=START + HOUR)]
    answers = sent(("attempt", 1), ("attempt", 0), ("practice", 1))
    assert [progress_score(answers[:n], last) for n in range(4)] == [None, 1, 0, 1]
    assert progress_score(answers[:2]) == 1
    assert progress_score(answers, last, ManualScore(0.25, "R")) == 0.25


@pytest.mark.parametrize(
    ("due", "closes", "new_due", "expected"),
    [
        # The late time spans the change, and then the extended one does. In spring and autumn.
        ("03-28 23:59", "03-30 23:59", "04-04 23:59", "04-06 23:59"),
        ("03-21 23:59", "03-23 23:59", "03-28 23:59", "03-30 23:59"),
        ("10-24 23:59", "10-26 23:59", "10-31 23:59", "11-02 23:59"),
        ("10-17 23:59", "10-19 23:59", "10-24 23:59", "10-26 23:59"),
        ("03-21 23:59", "03-22 02:30", "03-28 23:59", "03-29 03:30"),
    ],
)
def test_late_work_keeps_its_time_on_the_clock(due, closes, new_due, expected):
    zone = ZoneInfo("Europe/Berlin")

    def at(text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone).astimezone(UTC)

    assert shifted_closing_time(at(closes), at(due), at(new_due), zone) == at(expected)


def test_sums_have_no_binary_noise():
    rules = Rules(class_id=1, due_at=START - HOUR, closes_at=START + HOUR, late_percent=10)
    mark = mark_of(sent(("attempt", 0.7)), rules)
    grade = Grade(rules, [(GradeItem(n, "q", 0.1, n), mark) for n in range(100)])
    assert (mark.score, grade.points, grade.earned) == (0.07, 10, 0.7)
