import re
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Assignment
from kavra_platform.rubrics.models import RubricMark
from kavra_platform.submissions.models import Submission
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, accept, add_lesson, answered, enrol, queries, text_of
from tests.platform.exams.conftest import Candidate, grade_ended, wait
from tests.support.essays import (
    LESSON,
    RIGHT,
    hidden_fields,
    mark,
    page_of,
    release,
    row_of,
    told,
    write,
)

MINE = "/classes/fall/mine/"


def earned(person):
    return row_of(person).grades[0].earned


def classmates(klass, count, first=0):
    return [enrol(klass, Person(f"p{n}"), number=f"1{n:04}") for n in range(first, first + count)]


def export(teacher, **options):
    options = {"format": "csv", "dialect": "plain"} | options
    reply = teacher.client.get("/classes/fall/gradebook/export/", options)
    return b"".join(reply.streaming_content).decode("utf-8-sig").splitlines()


def test_an_unmarked_answer_is_waiting_everywhere_and_never_a_zero(essays, teacher, learner):
    assert 'data-verdict="pending"' in learner.answer("why", text="Because.").text
    answered(learner, "double", 1)
    assert "Total Waiting" in text_of(learner.get(MINE))
    assert "00042 Waiting Waiting Waiting Average – – –" in text_of(
        teacher.get("/classes/fall/gradebook/")
    )
    assert export(teacher)[1].endswith(",Waiting,Waiting")
    assert [line.split(",")[-5:-1] for line in export(teacher, layout="long")[1:]] == [
        ["", "5", "1", "Waiting"],
        ["", "8", "1", "Waiting"],
    ]
    assert export(teacher, layout="canvas")[2].endswith(",,")
    assert export(teacher, layout="moodle")[1].endswith(",,")
    (row,) = Caller(teacher).get("/classes/fall/gradebook")["items"]
    assert (row["earned"], row["waiting"], row["final"]["percent"]) == (None, True, None)
    assert [(each["score"], each["waiting"]) for each in row["grades"][0]["marks"]] == [
        (None, True)
    ] * 2


def test_the_rubric_is_a_key(essays, learner):
    write(learner)
    pages = [learner.get(f"/courses/transformers/essays/{view}").text for view in ("", "read")]
    pages.append(str(Caller(learner).get("/courses/transformers/lessons/essays")))
    assert [word for word in ("VARIANCE", "TIDY") for page in pages if word in page] == []


def test_marks_show_only_once_they_are_released(essays, teacher, assistant, learner):
    sent = write(learner, "It is $x^2$ <b>")
    pages = [MINE, f"{MINE}answers/{sent.pk}/", "/courses/transformers/essays/", "/notifications/"]

    def seen():
        download = b"".join(learner.get("/accounts/data/download/").streaming_content)
        return [text_of(learner.get(page)) for page in pages], download

    before = seen()
    mark(assistant, essays, sent, "variance", "waffle", comment="Say **more**.")
    assert earned(learner) == 2
    assert seen() == before

    assert assistant.post("/classes/fall/marking/", release=essays.pk).status_code == 403
    release(teacher, essays)
    assert told(learner) == [
        "There is a new comment on your answer in “Essays”.",
        "Your grade for “Essays” changed from Waiting to 2 / 13. The marks were released.",
    ]
    page = learner.get(pages[1])
    assert "2 / 5 Marked by hand VARIANCE grows +3 WAFFLE -1" in text_of(page)
    assert "<strong>more</strong>" in page.text
    assert "<math" in page.text
    assert "&lt;b&gt;" in page.text
    # What they missed would help a new answer, so it waits for the closing.
    assert "GRADIENT" not in page.text
    assert "MODEL" not in page.text
    wait(days=2)
    assert "GRADIENT dies Not ticked" in text_of(learner.get(pages[1]))
    assert "The MODEL answer." in learner.get(pages[1]).text


@pytest.mark.parametrize(
    ("ticked", "points"), [([], 0), (["waffle"], 0), (["variance", "gradient", "nonsense"], 5)]
)
def test_a_mark_lies_between_nothing_and_full_points(essays, teacher, learner, ticked, points):
    mark(teacher, essays, write(learner), *ticked)
    assert earned(learner) == points


def test_a_program_earns_its_tests_and_its_rubric_with_late_credit(essays, teacher, learner):
    Assignment.objects.update(late_until=essays.due_at + timedelta(days=9), late_percent=50)
    late = answered(learner, "double", 0.5, essays.due_at + timedelta(days=1))
    mark(teacher, essays, late, "tidy")
    assert earned(learner) == (3 + 2) / 2


def test_of_equal_programs_the_later_is_marked_unless_it_is_late(essays, teacher, learner):
    Assignment.objects.update(late_until=essays.due_at + timedelta(days=9), late_percent=100)
    answered(learner, "double", 1)
    tidier = answered(learner, "double", 1, answer=RIGHT)
    answered(learner, "double", 1, essays.due_at + timedelta(days=1))
    assert teacher.get(page_of(essays, "double") + "start/").url == page_of(
        essays, "double", tidier
    )


def test_a_new_answer_needs_a_new_mark(essays, teacher, learner):
    first = write(learner)
    seen = teacher.get(page_of(essays, "why", first))
    mark(teacher, essays, first, "variance")
    release(teacher, essays)
    assert "marked in place of your last" in learner.answer("why", text="Better.").text
    second = write(learner, "Better.", replace="")
    assert row_of(learner).is_waiting
    assert mark(teacher, essays, first, seen=seen).url == page_of(essays, "why", second)
    assert "from an earlier answer" in teacher.get(page_of(essays, "why", second)).text
    mark(teacher, essays, second, "gradient")
    assert told(learner)[-1].endswith("from Waiting to 2 / 13. Your answer was marked.")
    assert "after the release: 40 percent" in str(Entry.objects.first())


def test_a_late_answer_replaces_one_in_time_only_if_they_confirm(essays, learner):
    write(learner)
    write(learner, "Again, in time.")
    Assignment.objects.update(late_until=essays.due_at + timedelta(days=9))
    wait(days=2)
    assert learner.answer("why", text="Late.").status_code == 409


def test_two_markers_never_overwrite_each_other(essays, teacher, assistant, learner):
    sent = write(learner)
    stale = assistant.get(page_of(essays, "why", sent))
    mark(teacher, essays, sent, "variance")
    # A comment in between must not make the other's mark count as seen.
    stale = assistant.post(
        page_of(essays, "why", sent), add_comment="", comment="Hm", **hidden_fields(stale)
    )
    refused = mark(assistant, essays, sent, "gradient", seen=stale)
    assert (refused.status_code, earned(learner)) == (409, 3)
    assert "teacher has just marked this answer" in text_of(refused)
    assert 'data-key="Enter"' not in refused.text
    assert mark(assistant, essays, sent, "gradient", seen=refused).status_code == 302
    assert earned(learner) == 2


def test_two_markers_are_sent_to_different_answers(essays, klass, teacher, assistant):
    sent = [write(each) for each in classmates(klass, 4)]
    start = page_of(essays, "why") + "start/"
    opened = [
        each.client.get(start, follow=True).redirect_chain[-1][0] for each in (teacher, assistant)
    ]
    assert opened == [page_of(essays, "why", each) for each in sent[:2]]
    assert mark(teacher, essays, sent[0]).url == page_of(essays, "why", sent[2])


def test_the_last_answer_is_not_called_last_while_a_colleague_has_one(
    essays, klass, teacher, assistant
):
    mine, theirs = (write(each) for each in classmates(klass, 2))
    assistant.get(page_of(essays, "why", theirs))
    page = text_of(teacher.get(mark(teacher, essays, mine).url))
    assert "a colleague has open: 1" in page
    assert "That was the last one" not in page
    assert "That was the last one" in teacher.get(mark(teacher, essays, theirs).url).text


def test_the_audit_log_names_questions_and_lessons_by_title(essays, teacher, learner):
    release(teacher, essays)
    mark(teacher, essays, write(learner), "variance")
    log = text_of(teacher.get("/classes/fall/audit/"))
    assert "Released the marks of “Essays”" in log
    assert "Marked their answer to “Why is the" in log


def test_names_can_be_hidden(essays, klass, teacher, learner):
    sent = [write(each) for each in (learner, *classmates(klass, 9))]
    teacher.post("/classes/fall/marking/", hide_names=essays.pk)
    listing = teacher.get(page_of(essays, "why")).text
    mark(teacher, essays, sent[0], "variance")
    preview = rubric_form(teacher, essays, points0=1).text
    assert "<strong data-losses>1<" in preview
    for page in (listing, preview, teacher.get(page_of(essays, "why", sent[0])).text):
        assert not re.search(
            r"\blearner\b|00042|\bp\d\b", page.partition("<main")[2].replace("Learner", "")
        )
    order = list(map(int, re.findall(r"/why/(\d+)/", listing)))
    assert sorted(order) == [each.pk for each in sent] != order


def rubric_form(teacher, essays, **changes):
    page = teacher.get(address := page_of(essays, "why") + "rubric/")
    fields = {
        field.name: field.value() for field in page.context["form"] if field.value() is not None
    }
    return teacher.post(address, save="", **fields | changes)


def test_changing_an_item_changes_everyone_marked_with_it_after_a_preview(
    essays, klass, teacher, learner
):
    (other,) = classmates(klass, 1)
    mark(teacher, essays, write(learner), "variance")
    mark(teacher, essays, sent := write(other), "gradient")
    release(teacher, essays)
    stale = teacher.get(page_of(essays, "why", sent))
    preview = rubric_form(teacher, essays, points0="1.5", text3="New idea", points3="1")
    assert "“VARIANCE grows” goes from 3 to 1.5 points. Answers marked with it: 1." in text_of(
        preview
    )
    assert "learner 00042 3 / 13 1.5 / 13 Loses" in text_of(preview)
    assert (earned(learner), len(told(learner))) == (3, 1)
    assert accept(teacher, preview).status_code == 302
    assert (earned(learner), earned(other), len(told(other))) == (1.5, 2, 1)
    assert told(learner)[-1].endswith("from 3 / 13 to 1.5 / 13. The rubric was changed.")
    assert mark(teacher, essays, sent, "variance", seen=stale).status_code == 409

    accept(teacher, rubric_form(teacher, essays, text1=""))
    assert (earned(other), RubricMark.objects.get(learner=other.user).ticked) == (0, [])


def test_an_authors_edit_reaches_marks_only_when_the_teacher_takes_it(essays, teacher, learner):
    mark(teacher, essays, write(learner), "variance")
    add_lesson(
        LESSON.replace("grows, points: 3", "grows, points: 4").replace(
            "dies, points: 2", "dies, points: 1"
        )
    )
    address = page_of(essays, "why") + "rubric/"
    assert (earned(learner), "The author has changed" in teacher.get(address).text) == (3, True)
    accept(teacher, teacher.post(address, adopt=""))
    assert (earned(learner), "The author has changed" in teacher.get(address).text) == (4, False)


def test_one_comment_serves_a_group_at_each_programs_own_line(essays, klass, teacher, slot):
    programs = [
        "def double(x):\n    return 2 + x\n",
        "# mine\ndef double(x):\n  return 2+x\n",
        "def double(n):\n    return n + 2\n",
        RIGHT,
    ]
    people = classmates(klass, 4)
    for person, program in zip(people, programs, strict=True):
        person.answer("double", program=program)
    slot.work()
    sent = list(Submission.objects.order_by("pk"))
    assert "added Multiply. 3 learners" in text_of(teacher.get(page_of(essays, "double")))
    for _click in range(2):
        teacher.post(
            page_of(essays, "double", sent[0]),
            add_comment="",
            comment="Times!",
            line=2,
            to_group="on",
        )
    assert list(essays.comments.order_by("submission").values_list("submission", "line")) == [
        (sent[0].pk, 2),
        (sent[1].pk, 3),
        (sent[2].pk, None),
    ]
    assert 'data-reuse="Times!"' in teacher.get(page_of(essays, "double", sent[3])).text
    assert told(people[1]) == []
    release(teacher, essays)
    assert Caller(people[1]).get(f"/submissions/{sent[1].pk}")["comments"][0]["line"] == 3
    assert people[1].get(f"{MINE}answers/{sent[0].pk}/").status_code == 404


def test_a_comment_on_a_question_without_a_rubric_arrives_at_once(
    klass, teacher, learner, exercise
):
    assignment = klass.assignments.create(lesson=exercise.lesson)
    address = page_of(assignment, exercise.slug, sent := answered(learner, exercise.slug, 1))
    teacher.post(address, add_comment="", comment="Neat", line=9999)
    assert "Neat" in learner.get(learner.user.notifications.get().path).text
    teacher.post(address, remove_comment=sent.comments.get(line=None).pk)
    assert (told(learner), sent.comments.count()) == ([], 0)


def test_an_exams_written_answer_is_collected_and_waits_for_both_releases(
    essays, teacher, learner, slot
):
    now = timezone.now()
    Assignment.objects.update(opens_at=now - timedelta(minutes=1), duration=60)
    (candidate := Candidate(learner, essays)).start()
    candidate.type("why", text="Typed, and never sent.")
    wait(days=2)
    grade_ended(slot)
    sent = Submission.objects.get(answer="Typed, and never sent.")
    mark(teacher, essays, sent, "variance", comment="SECRET")
    release(teacher, essays)
    assert (earned(learner), told(learner)) == (3, [])
    assert "Not released yet" in text_of(learner.get(MINE))
    Assignment.objects.update(scores_at=now)
    assert "3 / 13" in text_of(learner.get(MINE))
    assert learner.get(f"{MINE}answers/{sent.pk}/").status_code == 404


def test_the_pages_take_as_many_queries_for_more_learners(essays, klass, teacher, learner):
    first, program = write(learner), answered(learner, "double", 0)
    mark(teacher, essays, first, comment="A")
    column = klass.columns.create(name="Lab")
    pages = [
        page_of(essays, "why"),
        page_of(essays, "why", first),
        page_of(essays, "double", program),
    ]
    more = [
        "marking",
        "inbox",
        "gradebook",
        "gradebook/term",
        f"assignments/{essays.pk}",
        f"gradebook/columns/{column.pk}",
    ]
    pages += [f"/classes/fall/{each}/" for each in more]
    learner.post(f"{MINE}ask/why/", text="Why?")
    [teacher.get(page) for page in pages]
    few = [queries(teacher, page) for page in pages]
    for each in classmates(klass, 6):
        mark(teacher, essays, write(each), "variance", comment=each.user.name)
        answered(each, "double", 0)
        each.post(f"{MINE}ask/why/", text="Why?")
    assert [queries(teacher, page) for page in pages] == few


def test_staff_pages_name_questions_by_title_or_first_words(essays, teacher, learner):
    answered(learner, "double", 0)
    for page in ("marking/", f"assignments/{essays.pk}/", f"gradebook/{learner.enrolment.pk}/"):
        text = text_of(teacher.get(f"/classes/fall/{page}"))
        assert "Why is the sqrt d there? Explain it." in text
        assert "Doubling" in text
    assert "Doubling" in teacher.get("/classes/fall/questions/").text


def test_someone_who_is_excused_loses_nothing_by_a_rubric_change(essays, teacher, learner):
    mark(teacher, essays, write(learner), "variance")
    essays.excusals.create(enrolment=learner.enrolment, reason="Ill")
    assert "Learners who lose: 0" in text_of(rubric_form(teacher, essays, points0=1))
