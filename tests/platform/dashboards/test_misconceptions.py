from datetime import date

from kavra_platform.dashboards.misconceptions import with_follow_up, wrong_answer_groups
from kavra_platform.dashboards.scope import Scope
from kavra_platform.regrades import actions
from kavra_platform.submissions.models import Result
from tests.platform.conftest import answered, text_of

from .conftest import BLANKS, CHOICE, march, tries


def found(scope):
    return [
        (m.mistake or m.answer, m.learners, m.tried, m.fixed_next, m.later, m.unsolved)
        for m in with_follow_up(scope, wrong_answer_groups(scope))
    ]


def test_a_named_mistake_counts_people_and_what_they_did_next(klass, teacher, pupil):
    histories = ["axis 1", "scale axis 1", "axis axis 1", "1 axis", "axis scale", "1"]
    for n, history in enumerate(histories):
        person = pupil(f"p{n}")
        for step in history.split():
            answered(person, "q1", int(step == "1"), mistake=step.strip("1"))
            # Neither of these is the next try.
            answered(person, "q1", 1, mode="review")
            answered(person, "q2", 1)
    answered(pupil("gone", dropped=True), "q1", 0, mistake="axis")
    assert found(Scope(klass)) == [("axis", 5, 6, 2, 1, 2), ("scale", 2, 6, 0, 1, 1)]
    page = text_of(teacher.get("/classes/fall/misconceptions/"))
    assert "5 of 6 made the mistake axis ; 2 mended it on the next try" in page


def test_only_the_period_counts(klass, pupil):
    ada, bo = pupil("ada"), pupil("bo")
    answered(ada, "q1", 0, march(1), mistake="axis")
    answered(bo, "q1", 0, march(2), mistake="axis")
    answered(bo, "q1", 1, march(3))
    day = date(2025, 3, 2)
    assert found(Scope(klass, None, day, day)) == [("axis", 1, 1, 0, 0, 1)]


def test_typed_answers_are_grouped_by_what_they_mean(klass, pupil):
    typed = [("0.5", "en"), ("0,50", "tr"), (" 1/2", "en"), ("7", "en"), ("8", "en")]
    for n, (text, language) in enumerate(typed):
        tries(pupil(f"p{n}"), "q1", 0, 0, answer=[text], language=language)
    assert found(Scope(klass)) == [("` 1/2`", 3, 5, 0, 0, 3)]


def test_each_kind_can_be_paged_through(klass, teacher, pupil):
    ada = pupil("ada")
    for n in range(12):
        answered(ada, "q1", 0, mistake=f"slip-{n}")
    path = "/classes/fall/misconceptions/"
    assert "See all 12" in teacher.get(path).text
    assert teacher.get(f"{path}?kind=named&page=2").text.count("made the mistake") == 2


def test_a_regrade_and_its_undo_move_the_groups(klass, pupil, sync, slot):
    for name in ("ada", "bo"):
        sent = answered(pupil(name), "q1", 0, answer=["2"])
    before = Result.objects.get(pk=sent.pk).behaviour
    sync(one=", ".join(BLANKS[:3]).replace("[1]", "[2]"), two=f"{BLANKS[3]}, {CHOICE}")
    regrade = actions.start(klass.course.questions.get(slug="q1"), None)
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    assert found(Scope(klass)) == []
    assert Result.objects.get(pk=sent.pk).behaviour not in ("", before)
    actions.undo(regrade, None)
    assert found(Scope(klass)) == [("`2`", 2, 2, 0, 0, 2)]
