"""A course's list of questions with answers to regrade."""

from kavra_platform.courses.models import Course, Question
from kavra_platform.regrades.actions import outdated
from kavra_platform.regrades.backlog import backlog
from kavra_platform.submissions.models import Result
from tests.platform.conftest import BLANK, Person, answered, queries


def blanks(**keys):
    return ", ".join((BLANK % key).replace("id: q", f"id: {slug}") for slug, key in keys.items())


def test_the_backlog_agrees_with_each_questions_page(sync):
    sync(one=blanks(same="a", rekeyed="a", reworded="a", failed="a", waiting="a", unasked="a"))
    learner = Person("learner")
    for slug in ("same", "rekeyed", "rekeyed", "reworded", "failed", "waiting"):
        answered(learner, slug, 1)
    Result.objects.filter(question__slug="failed").update(verdict="failed")
    Result.objects.filter(question__slug="waiting").delete()
    edited = blanks(same="a", rekeyed="b", reworded="a", failed="a", waiting="b", unasked="b")
    sync(one=edited.replace("id: reworded,", "id: reworded, hints: [H],"))
    counts = [count for _, count in backlog(Course.objects.get())]
    assert counts == [outdated(each).count() for each in Question.live.order_by("position")]
    assert counts == [0, 2, 0, 1, 1, 0]


def test_more_questions_take_no_more_queries(sync):
    admin, counts = Person("admin", is_superuser=True), []
    for size in (1, 8):
        sync(one=blanks(**{f"q{number}": "a" for number in range(size)}))
        answered(admin, f"q{size - 1}", 1)
        counts.append(queries(admin, "/authoring/courses/c/"))
    assert counts[0] == counts[1]
