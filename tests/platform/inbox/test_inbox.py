import json

from kavra_platform.inbox.models import Thread
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, enrol, text_of
from tests.platform.exams.conftest import Candidate, set_exam
from tests.support.essays import hidden_fields, mark, release, told, write

MINE, INBOX = "/classes/fall/mine/", "/classes/fall/inbox/"


def answer(staff, thread, text, seen=None):
    address = f"{INBOX}{thread.pk}/"
    return staff.post(address, reply="", text=text, **hidden_fields(seen or staff.get(address)))


def test_a_question_about_a_line_reaches_staff_with_the_code_and_the_verdict(
    essays, assistant, learner, slot
):
    assert f'data-ask="{MINE}ask/double/"' in learner.get("/courses/transformers/essays/").text
    learner.answer("double", program="def double(x):\n    return 2 + x")
    slot.work()
    draft = {"program": ["def double(x):\n    return NEWER"]}
    learner.answer("double", "draft/", typed=json.dumps(draft))
    for _click in range(2):
        learner.post(f"{MINE}ask/double/", text="Why <b>not</b> $x$?", line=2)
    thread = Thread.objects.get()
    assert "Inbox 1" in text_of(assistant.get(INBOX))
    page = assistant.get(f"{INBOX}{thread.pk}/")
    for part in (
        "return NEWER",
        "an earlier version",
        "return 2 + x",
        "Multiply.",
        "Why <b>not</b>",
    ):
        assert part in text_of(page)
    assert "<b>" not in page.text
    assert page.text.count('class="chosen"') == 1

    answer(assistant, thread, "Try 3.")
    assert "Inbox 1" not in text_of(assistant.get(INBOX))
    assert told(learner) == ["Staff have replied to you about “Essays”."]
    own = learner.user.notifications.get().path
    assert "Try 3." in learner.get(own).text
    learner.post(own, text="Thanks, but why?")
    assert "Thanks, but why?" in assistant.get(INBOX).text


def test_a_second_look_leads_to_the_mark(essays, teacher, learner):
    mark(teacher, essays, sent := write(learner, "My reasons"), "gradient")
    release(teacher, essays)
    assert f"{MINE}second-look/why/" in learner.get(MINE).text
    learner.post(f"{MINE}second-look/why/", text="I did name the variance.")
    page = teacher.get(f"{INBOX}{Thread.objects.get(kind='second_look').pk}/")
    assert "My reasons" in page.text
    assert "2 / 5" in text_of(page)
    assert f"/why/{sent.pk}/" in page.text


def test_a_reply_waits_if_a_colleague_has_just_answered(essays, teacher, assistant, learner):
    learner.post(f"{MINE}ask/why/", text="Help")
    thread = Thread.objects.get()
    stale = assistant.get(f"{INBOX}{thread.pk}/")
    answer(teacher, thread, "First")
    page = answer(assistant, thread, "Second", stale)
    assert (thread.posts.count(), "First" in page.text, "Second" in page.text) == (2, True, True)


def test_a_thread_is_only_for_its_learner(essays, klass, teacher, learner):
    other = enrol(klass, Person("other"))
    address = learner.post(f"{MINE}ask/why/", text="Private").url
    assert other.get(address).status_code == other.post(address, text="x").status_code == 404
    counts = [
        Caller(each).get("/classes/fall/threads")["total"] for each in (teacher, learner, other)
    ]
    assert counts == [1, 1, 0]


def test_bad_messages_are_refused_and_kept_in_the_form(essays, learner):
    for text in ("", "x" * 5001, "a\0b"):
        assert "errorlist" in learner.post(f"{MINE}ask/why/", text=text).text
    for number in range(60):
        learner.post(f"{MINE}ask/why/", text=f"Question {number}")
    refused = learner.post(f"{MINE}ask/why/", text="One more")
    assert ("many messages" in refused.text, "One more" in refused.text) == (True, True)
    assert Thread.objects.count() == 60


def test_nobody_asks_about_an_exam_while_it_is_withheld(klass, learner):
    Candidate(learner, set_exam(klass)).start()
    assert [
        learner.get(f"{MINE}{kind}/triple/").status_code for kind in ("ask", "second-look")
    ] == [404, 404]


def test_an_announcement_reaches_the_class_once_and_can_be_removed(klass, assistant, learner):
    dropped = enrol(klass, Person("dropped"), dropped=True)
    for _click in range(2):
        assistant.post(
            f"{INBOX}announcements/", announce="", title="<i>Quiz</i>", text="On **Monday**"
        )
    assert (told(learner), told(dropped)) == (["Announcement: <i>Quiz</i>."], [])
    page = learner.get(MINE)
    assert (
        "<strong>Monday</strong>" in page.text,
        "<i>" in page.text,
        "data-unread" in page.text,
    ) == (True, False, True)
    assert Caller(learner).get("/notifications")["items"][0]["text"] == "On **Monday**"
    assert Caller(learner).get("/classes/fall/announcements")["items"][0]["title"] == "<i>Quiz</i>"
    assert "New" in text_of(learner.get("/notifications/"))
    assert "data-unread" not in learner.get(MINE).text
    assistant.post(f"{INBOX}announcements/", remove=klass.announcements.get().pk)
    assert (told(learner), "Monday" in learner.get(MINE).text) == ([], False)


def test_a_thread_shows_its_question_and_a_reply_keeps_its_maths(essays, teacher, learner):
    write(learner)
    assert "Explain it." in learner.get(f"{MINE}ask/why/").text
    learner.post(f"{MINE}ask/why/", text="Enough?")
    thread = Thread.objects.get()
    assert "Mark it Set a score" in text_of(teacher.get(f"{INBOX}{thread.pk}/"))
    answer(teacher, thread, "Say **why** $x$ <b>grows</b>.")
    notices = learner.get("/notifications/").text
    assert ("<strong>why</strong>" in notices, "<math" in notices) == (True, True)
    assert "<b>" not in notices
