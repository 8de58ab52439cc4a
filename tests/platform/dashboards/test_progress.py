from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from kavra_platform.courses.models import Question
from kavra_platform.dashboards.activity import activity
from kavra_platform.dashboards.progress import Progress
from kavra_platform.dashboards.scope import Scope
from kavra_platform.dashboards.stuck import stuck_learners, stuck_rows
from kavra_platform.study.models import HintUse
from kavra_platform.submissions.models import Result
from tests.platform.conftest import answered, assign

from .conftest import march, tries


def solved(scope):
    progress = Progress(scope)
    return {e.enrolment.name: [e.solved.get(pk) for pk in scope.lessons] for e in progress.learners}


def periods(scope):
    return [(str(s.first_day), s.attempts, s.right, s.learners) for s in activity(Progress(scope))]


def stuck(scope):
    return [
        (c.enrolment.name, c.question.slug, c.attempts, c.hints)
        for c in stuck_learners(scope, stuck_rows(scope))
    ]


def test_the_heat_map_counts_solved_questions_and_tells_untried_from_none(klass, pupil):
    ada, bo, gone = pupil("ada"), pupil("bo"), pupil("gone", dropped=True)
    klass.enrolments.create(name="invited")
    tries(ada, "q1", 0, 1, 1, 0)
    tries(ada, "q2", 1, as_guest=True)
    tries(ada, "q4", 0.5)
    tries(bo, "q1", 1, mode="review")
    tries(bo, "q2", 1, mode="run")
    Result.objects.filter(pk=answered(bo, "q3", 0).pk).update(score=None, verdict="failed")
    tries(gone, "q1", 1)
    assert solved(Scope(klass)) == {"ada": [2, 0], "bo": [None, None], "invited": [None, None]}
    Question.objects.filter(slug="q1").update(voided=True)
    assert solved(Scope(klass))["ada"] == [1, 0]


def test_a_section_and_a_period_narrow_it_by_the_classs_own_days(klass, pupil):
    section = klass.sections.create(name="A")
    ada = pupil("ada", section=section)
    answered(pupil("bo"), "q1", 1, march(2))
    answered(ada, "q1", 1, march(1, 23, 59))
    answered(ada, "q2", 1, march(2, 0, 0))
    answered(ada, "q3", 1, march(2, 23, 59))
    answered(ada, "q4", 1, march(3, 0, 0))
    assert solved(Scope(klass, section, date(2025, 3, 2), date(2025, 3, 2))) == {"ada": [2, None]}


def test_activity_is_by_local_day_with_idle_days_between(klass, pupil):
    ada, bo = pupil("ada"), pupil("bo")
    tries(ada, "q1", 0, 1, at=march(1, 23, 59))
    tries(ada, "q2", 0, 0.5, at=march(2, 0, 0))
    tries(bo, "q2", 1, at=march(2, 2))
    tries(bo, "q3", 1, at=march(4))
    assert periods(Scope(klass)) == [
        ("2025-03-01", 2, 1, 1),
        ("2025-03-02", 3, 1, 2),
        ("2025-03-03", 0, 0, 0),
        ("2025-03-04", 1, 1, 1),
    ]


def test_days_follow_a_change_of_the_clocks(klass, pupil):
    klass.time_zone, ada = "Europe/Berlin", pupil("ada")
    for day in (29, 30):
        answered(ada, "q1", 0, datetime(2025, 3, day, 22, 30, tzinfo=UTC))
    assert [period[:2] for period in periods(Scope(klass))] == [
        ("2025-03-29", 1),
        ("2025-03-30", 0),
        ("2025-03-31", 1),
    ]


def test_a_long_term_is_drawn_by_weeks_from_monday(klass, pupil):
    ada = pupil("ada")
    for at in (march(5), march(9), march(10), march(5) + timedelta(200)):
        answered(ada, "q1", 0, at)
    found = periods(Scope(klass))
    assert (found[:2], len(found)) == ([("2025-03-03", 2, 0, 1), ("2025-03-10", 1, 0, 1)], 29)


def test_people_drop_out_in_the_lesson_of_their_last_attempt(klass, pupil):
    done, early, back, busy, _idle = map(pupil, ["done", "early", "back", "busy", "idle"])
    for slug in ("q1", "q2", "q3", "q4", "pick"):
        answered(done, slug, 1, march(1))
    answered(early, "q1", 0, march(1))
    answered(back, "q4", 1, march(1))
    answered(back, "q1", 1, march(2))
    answered(busy, "q4", 1, march(14))
    progress = Progress(Scope(klass, last_day=date(2025, 3, 20)))
    assert [(s.started, s.finished, s.stopped) for s in progress.by_lesson()] == [
        (3, 1, 2),
        (3, 1, 0),
    ]
    assert (progress.active, progress.not_started, progress.share_solved) == (1, 1, 8 / 25)


def test_stuck_is_three_attempts_lately_with_none_right(klass, pupil):
    ada, bo, now = pupil("ada"), pupil("bo"), timezone.now()
    tries(ada, "q1", 0, 0)
    tries(ada, "q2", 0, 1, 0, 0)
    tries(ada, "pick", 0, 0.5, 0)
    tries(bo, "q1", 0, 0, 0, 0, at=now - timedelta(15))
    for number in (1, 2):
        HintUse.objects.create(
            learner=ada.user, question=Question.objects.get(slug="pick"), number=number
        )
    assert stuck(Scope(klass)) == [("ada", "pick", 3, 2)]
    assert stuck(Scope(klass, first_day=date(2020, 1, 1)))[1:] == [("bo", "q1", 4, 0)]
    assign(klass, "one", attempts=2)
    assert stuck(Scope(klass)) == [("ada", "pick", 3, 2), ("ada", "q1", 2, 0)]


def test_stuck_is_as_of_the_periods_end_and_remembers_what_came_before(klass, pupil):
    ada = pupil("ada")
    answered(ada, "q2", 1, march(1))
    for day, score in enumerate([0, 0, 0, 1], 1):
        answered(ada, "q1", score, march(day))
    tries(ada, "q2", 0, 0, 0, at=march(3))
    assert stuck(Scope(klass, None, date(2025, 3, 3), date(2025, 3, 3))) == [("ada", "q1", 3, 0)]
