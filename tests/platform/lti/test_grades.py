import time
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Assignment
from kavra_platform.courses.models import Question
from kavra_platform.lti import http, keys, outbox
from kavra_platform.lti.models import Change, LineItem, LinkedCourse, Platform, Score
from kavra_platform.regrades import actions
from kavra_platform.scoring.gradebook import Gradebook
from tests.platform.conftest import accept, answered, queries, text_of
from tests.platform.exams.conftest import Candidate, grade_ended, set_exam, wait
from tests.platform.lti.conftest import Browser, every_lms, work
from tests.support import decoder, midterm
from tests.support.essays import mark, release, write
from tests.support.lms import Answer, Canvas, Lms, Moodle

PAGE = "/classes/fall/lms/"


def in_kavra(person, assignment):
    book = Gradebook(assignment.klass, [assignment.pk])
    return book.row_of(person.enrolment).grades[0].earned


def sent_to(lms):
    return [each for each in lms.requests if each.path.endswith("/scores")]


def failing(status, body="", path="/scores", **headers):
    def fail(request):
        if request.path.endswith(path):
            raise Answer(status, body, **headers)

    return fail


def mended(request):
    pass


def confirmed(person, path, **form):
    reply = person.post(path, **form)
    return accept(person, reply) if reply.status_code == 200 else reply


@every_lms
def test_each_change_is_sent_once_even_within_a_second(ada, lms, homework, slot):
    work()
    assert lms.scores == {}
    answered(ada, "mask-fill", 1)
    work()
    ada.submit(decoder.RIGHT)
    slot.work()
    work()
    answered(ada, "mask-fill", 0)
    work()
    assert [score["scoreGiven"] for score in lms.scores["1", "ada"]] == [1, in_kavra(ada, homework)]
    assert lms.scores["1", "ada"][-1]["scoreMaximum"] == Gradebook(homework.klass).points[homework]
    assert (len(sent_to(lms)), Change.objects.count()) == (2, 0)
    assert sum(each.path == "/token" for each in lms.requests) == 1


def test_a_score_by_hand_and_a_regrade_are_sent(ada, lms, instructor, homework, admin):
    answered(ada, "mask-fill", 1)
    answered(ada, "cross-values", 1)
    work()
    actions.void(Question.objects.get(slug="mask-fill"), admin.user)
    work()
    assert lms.grades() == {"ada": 1}
    question = Question.objects.get(slug="cross-values").pk
    page = f"/classes/fall/gradebook/{ada.enrolment.pk}/"
    confirmed(instructor, page, override="", question=question, percent=50, reason="Why not")
    work()
    assert [score["scoreGiven"] for score in lms.scores["1", "ada"]] == [2, 1, 0.5]


@every_lms
def test_missing_work_is_a_zero_once_closed_and_an_extension_takes_it_back(
    ada, lms, instructor, homework
):
    work()
    assert LinkedCourse.objects.get().compare_at <= timezone.now() + outbox.COMPARE_EVERY
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1))
    LinkedCourse.objects.update(compare_at=timezone.now())
    work()
    assert lms.grades() == {"ada": 0}
    page = f"/classes/fall/assignments/{homework.pk}/"
    terms = {"enrolment": ada.enrolment.pk, "due_at": "2040-01-01T10:00", "extra_attempts": 0}
    confirmed(instructor, page, extend="", **{f"extension-{k}": v for k, v in terms.items()})
    work()
    assert lms.grades() == {"ada": None}


def test_the_next_comparison_is_when_the_assignment_closes(ada, homework):
    Assignment.objects.update(due_at=(due := timezone.now() + timedelta(minutes=2)))
    work()
    assert due < LinkedCourse.objects.get().compare_at <= due + timedelta(minutes=1)


@pytest.mark.parametrize("kind", [Canvas])
def test_canvas_sees_work_as_late_only_if_it_is(ada, lms, instructor, homework):
    due = timezone.now().replace(microsecond=0) - timedelta(days=2)
    Assignment.objects.update(due_at=due, late_until=due + timedelta(days=9))
    (bora := Browser(lms, "bora")).launch()
    (cem := Browser(lms, "cem")).launch()
    homework.extensions.create(enrolment=cem.enrolment, due_at=due + timedelta(days=5))
    for person, days in ((ada, -1), (bora, 1), (cem, 1)):
        answered(person, "mask-fill", 1, due + timedelta(days=days))
    work()
    instructor.post(f"{PAGE}{LineItem.objects.get().pk}/", send_all="")
    work()
    assert len(sent_to(lms)) == 6
    handed_in = {user: [(at - due).days for at in lms.attempts("1", user)] for user in lms.grades()}
    assert handed_in == {"ada": [-1], "bora": [1], "cem": [0]}


def test_marks_go_out_only_while_they_are_released(lms, instructor, essays):
    lms.add_column({})
    (ada := Browser(lms, "ada")).launch(lesson="essays", column="1")
    answer = write(ada)
    work()
    mark(instructor, essays, answer, "variance")
    work()
    assert sent_to(lms) == []
    release(instructor, essays)
    work()
    assert lms.grades() == {"ada": 3}
    mark(instructor, essays, answer, "variance", "gradient")
    lms.before = failing(503)
    work()
    instructor.post("/classes/fall/marking/", hide=essays.pk)
    lms.before = mended
    work(later=True)
    assert [score.get("scoreGiven") for score in lms.scores["1", "ada"]] == [3, None]


def test_an_exams_score_waits_for_its_release(lms, instructor, klass, slot):
    exam = set_exam(klass)
    lms.add_column({})
    (ada := Browser(lms, "ada")).launch(lesson=exam.lesson.slug, column="1")
    (candidate := Candidate(ada, exam)).start()
    candidate.press("triple", slot, program=midterm.RIGHT)
    work()
    wait(hours=3)
    grade_ended(slot)
    LinkedCourse.objects.update(compare_at=timezone.now())
    work()
    assert sent_to(lms) == []
    instructor.post(f"/classes/fall/exams/{exam.pk}/", release="scores")
    work()
    assert lms.grades() == {"ada": in_kavra(ada, exam)}
    assert lms.grades()["ada"] > 0


@pytest.mark.parametrize(("kind", "why"), [(Moodle, "answered 400"), (Canvas, "is not a student")])
def test_a_refusal_is_shown_and_sent_again_only_when_asked(ada, lms, instructor, why):
    lms.ungradable = {"ada"}
    answered(ada, "mask-fill", 1)
    work()
    work(later=True)
    assert (Score.objects.get().state, len(sent_to(lms))) == ("refused", 1)
    assert why in instructor.get(PAGE).text
    assert "Ada 1 / 10 Refused" in text_of(instructor.get(f"{PAGE}{LineItem.objects.get().pk}/"))
    lms.ungradable = set()
    instructor.post(PAGE, retry="")
    work()
    assert (Score.objects.get().state, lms.grades()) == ("sent", {"ada": 1})


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_a_timestamp_that_the_lms_finds_too_old_is_tried_again(ada, lms):
    lms.scores["1", "ada"] = [{"timestamp": (timezone.now() + timedelta(seconds=3)).isoformat()}]
    answered(ada, "mask-fill", 1)
    for _try in range(6):
        work(later=True)
    assert (lms.grades(), len(sent_to(lms)) > 1) == ({"ada": 1}, True)


@pytest.mark.parametrize(
    ("failure", "least"),
    [
        (failing(429, **{"Retry-After": "120"}), 119),
        (failing(403, "403 Forbidden (Rate Limit Exceeded)"), 1),
    ],
)
def test_throttling_pauses_the_whole_lms(ada, lms, failure, least):
    (bora := Browser(lms, "bora")).launch()
    for person in (ada, bora):
        answered(person, "mask-fill", 1)
    lms.before = failure
    work()
    assert Platform.objects.get().paused_until > timezone.now() + timedelta(seconds=least)
    work()
    assert len(sent_to(lms)) == 1
    lms.before = mended
    work(later=True)
    assert lms.grades() == {"ada": 1, "bora": 1}


def test_an_lms_that_is_down_is_not_asked_for_every_grade(ada, lms, instructor):
    for number in range(9):
        (person := Browser(lms, f"p{number}")).launch()
        answered(person, "mask-fill", 1)
    lms.before, lms.requests = failing(502, "<h1>Bad gateway</h1>", ""), []
    work()
    work()
    assert len(lms.requests) == 8
    assert "no access token. The LMS answered 502" in instructor.get(PAGE).text
    lms.before = mended
    work(later=True)
    assert len(lms.grades()) == 9


@every_lms
@pytest.mark.parametrize("status", [0, 504])
def test_a_grade_whose_answer_was_lost_is_not_sent_twice(ada, lms, status):
    answered(ada, "mask-fill", 1)
    lms.after = failing(status)
    work()
    assert Score.objects.get().state == "waiting"
    work(later=True)
    assert (Score.objects.get().state, len(lms.scores["1", "ada"])) == ("sent", 1)


def test_an_lms_that_hangs_is_given_up_on(ada, lms, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.05)
    lms.before = lambda request: time.sleep(1)
    answered(ada, "mask-fill", 1)
    work()
    assert "did not answer in time" in Score.objects.get().error


def test_a_grade_that_changes_while_it_is_sent_is_sent_after_it(ada, lms, monkeypatch):
    def meanwhile():
        monkeypatch.undo()
        answered(ada, "cross-values", 1)
        outbox.compare(LinkedCourse.objects.get(), outbox.threading.Event())

    answered(ada, "mask-fill", 1)
    outbox.compare(LinkedCourse.objects.get(), outbox.threading.Event())
    monkeypatch.setattr(http.pool, "release", meanwhile)
    work()
    work()
    assert [score["scoreGiven"] for score in lms.scores["1", "ada"]] == [1, 2]


def test_grades_go_on_after_the_key_is_replaced_or_a_token_is_revoked(ada, lms, admin):
    answered(ada, "mask-fill", 1)
    lms.before = failing(401)
    work()
    admin.post("/site/lms/", rotate="")
    lms.before = mended
    work(later=True)
    assert "no access token" in Score.objects.get().error
    lms.tool_keys = {"keys": keys.published()[:1]}
    work(later=True)
    assert lms.grades() == {"ada": 1}


def test_no_other_origin_is_called_by_a_column_or_a_redirect(ada, lms):
    answered(ada, "mask-fill", 1)
    with Lms() as other:
        lms.before = failing(307, Location=f"{other.url}/scores")
        work()
        assert other.url in Score.objects.get().error
        LineItem.objects.update(url=f"{other.url}/lineitems/1/lineitem")
        work(later=True)
    assert (other.requests, Score.objects.get().tries) == ([], 2)


def test_a_teacher_adds_a_column_for_an_assignment_with_no_link(lms, instructor, homework):
    (ada := Browser(lms, "ada")).launch()
    answered(ada, "mask-fill", 1)
    instructor.post(PAGE, add_column=homework.pk)
    lms.after = failing(0, path="/lineitems")
    work()
    lms.after = mended
    for _click in range(2):
        instructor.post(PAGE, add_column=homework.pk)
        work()
    work()
    assert ([c["scoreMaximum"] for c in lms.columns.values()], lms.grades()) == ([10], {"ada": 1})
    assert LineItem.objects.count() == 1


def test_nothing_is_sent_for_the_dropped_or_after_unlinking(ada, lms, instructor, klass):
    answered(ada, "mask-fill", 1)
    klass.enrolments.update(dropped=True)
    work()
    klass.enrolments.update(dropped=False)
    instructor.post(PAGE, unlink="", sure="on")
    answered(ada, "cross-values", 1)
    work()
    assert (lms.scores, ada.enrolment.lms_user_id, Change.objects.count()) == ({}, "", 0)


def test_the_pages_need_no_more_queries_for_more_learners(ada, lms, instructor):
    def counts():
        work()
        return [queries(instructor, page) for page in (PAGE, f"{PAGE}{LineItem.objects.get().pk}/")]

    answered(ada, "mask-fill", 1)
    few = counts()
    for number in range(3):
        (person := Browser(lms, f"p{number}")).launch()
        answered(person, "mask-fill", 1)
    assert counts() == few


def test_errors_are_in_the_teachers_language(ada, lms, instructor):
    instructor.client.cookies["django_language"] = "tr"
    instructor.launch()
    lms.before = failing(503)
    answered(ada, "mask-fill", 1)
    work()
    assert Score.objects.get().error.startswith("LMS şu yanıtı verdi: 503")


def test_a_column_that_always_fails_does_not_hold_up_the_others(ada, lms, essays):
    for number in range(12):
        (person := Browser(lms, f"p{number}")).launch()
        answered(person, "mask-fill", 1)
    lms.before = failing(500, path="/1/lineitem/scores")
    work()
    lms.add_column({})
    ada.launch(lesson="essays", column="2")
    Assignment.objects.filter(pk=essays.pk).update(due_at=timezone.now() - timedelta(hours=1))
    Platform.objects.update(paused_until=timezone.now())
    work()
    assert len(lms.grades("2")) == 13


@pytest.mark.parametrize("kind", [Canvas])
def test_marks_that_are_released_again_are_no_new_attempt(lms, instructor, essays):
    lms.add_column({})
    (ada := Browser(lms, "ada")).launch(lesson="essays", column="1")
    mark(instructor, essays, write(ada), "variance")
    release(instructor, essays)
    work()
    instructor.post("/classes/fall/marking/", hide=essays.pk)
    work()
    release(instructor, essays)
    work()
    assert (len(lms.scores["1", "ada"]), len(lms.attempts("1", "ada"))) == (3, 1)


def test_an_old_tag_does_not_take_a_column_from_the_lesson_of_its_link(
    ada, lms, instructor, essays
):
    lms.columns["1"]["tag"] = "kavra:essays"
    instructor.post(PAGE, add_column=essays.pk)
    work()
    columns = LineItem.objects.values_list("assignment__lesson__slug", "url")
    assert dict(columns) == {"decoder": lms.columns["1"]["id"], "essays": lms.columns["2"]["id"]}


def test_grades_go_on_after_linking_again(ada, lms, instructor, klass):
    instructor.post(PAGE, unlink="", sure="on")
    answered(ada, "mask-fill", 1)
    instructor.launch()
    instructor.press(link=klass.pk)
    ada.launch(lesson="decoder", column="1")
    work()
    assert lms.grades() == {"ada": 1}


def test_an_empty_entry_sends_no_zero_while_its_learner_may_be_here_unmatched(
    ada, lms, klass, learner
):
    klass.enrolments.create(name="Twin", lms_user_id="twin", listed=True)
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1))
    work()
    assert lms.grades() == {"ada": 0}
    klass.enrolments.filter(user=learner.user).update(lms_user_id="learner")
    LinkedCourse.objects.update(compare_at=timezone.now())
    work()
    assert lms.grades() == {"ada": 0, "learner": 0, "twin": 0}
