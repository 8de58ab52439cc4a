"""The course page, hints, drafts, earlier submissions, My progress and reviews."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from kavra_grader.markup import to_html
from kavra_platform.courses.models import Question
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.study import search
from kavra_platform.study.models import HintUse
from kavra_platform.study.review import next_review
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import QUESTIONS, Person, answered, assign, queries, text_of
from tests.support import decoder
from tests.support.site import verdict_in

DAY = timedelta(days=1)


def blank(name):
    return f"{{id: {name}, type: blank, prompt: P, text: ____, answers: [a]}}"


def test_continue_leads_to_the_last_step_and_then_to_the_next_unsolved_lesson(sync):
    sync(one=blank("p"), two=f"{blank('q')}, {{text: T}}", three=blank("r"))
    learner = Person("learner")

    def continue_link():
        found = re.search(r'continue"\s+href="([^"]+)">\s*(\w+)', learner.get("/courses/c/").text)
        return found and found.groups()

    assert continue_link() == ("/courses/c/one/", "Start")
    assert learner.post("/courses/c/two/visit", stage="2").status_code == 204
    assert continue_link() == ("/courses/c/two/", "Continue")
    assert 'data-stage="2"' in learner.get("/courses/c/two/").text
    for question, lesson in [("q", "three"), ("r", "one")]:
        learner.answer(question, blank="a")
        assert continue_link() == (f"/courses/c/{lesson}/", "Continue")
    learner.answer("p", blank="a")
    assert "You have solved the whole course" in learner.get("/courses/c/").text
    assert learner.post("/courses/c/two/visit", stage="99999999").status_code == 400


def test_search_ignores_case_and_accents_and_leads_to_the_heading(sync, client):
    text = "{en: 'Light', tr: \"## Bir\\n\\nx\\n\\n## İki\\n\\nIŞIK <b> ölçülür\"}"
    sync(one=f"{{text: {text}}}", two="{text: ışık}", drafts=["two"])

    def found(query, language="tr"):
        page = client.get("/courses/c/", {"q": query}, headers={"accept-language": language}).text
        return re.findall(r'href="(/courses/c/\w+/read[^"]*)".*?<p>(.*?)</p>', page, re.DOTALL)

    hit = ("/courses/c/one/read#part:2", "<mark>IŞIK</mark> &lt;b&gt; ölçülür")
    assert found("ışık") == found("isik OLCUL iki") == [hit]
    assert found("ışık", "en") == found("ışık yok") == found("\0<script>") == []
    page = client.get("/courses/c/one/read", headers={"accept-language": "tr"}).text
    assert '<h2 id="part:2">İki</h2>' in page
    assert '<a href="#part:2">İki</a>' in page


def test_a_search_renders_only_the_lessons_that_have_changed(sync, client, monkeypatch):
    rendered = []
    monkeypatch.setattr(search, "to_html", lambda text: rendered.append(text) or to_html(text))
    # More texts than the cache of rendered Markdown holds.
    texts = ", ".join(f"{{text: w{n}}}" for n in range(to_html.cache_info().maxsize + 1))
    sync(one=texts, two="{text: before}")
    assert "<mark>before</mark>" in client.get("/courses/c/?q=before").text
    rendered.clear()
    sync(one=texts, two="{text: after}")
    assert "<mark>" not in client.get("/courses/c/?q=before").text
    assert "<mark>after</mark>" in client.get("/courses/c/?q=after").text
    assert rendered == ["after"]


def test_hints_open_one_at_a_time_and_are_recorded(learner, classmate):
    assert "Hint 1" not in learner.get(decoder.LESSON).text
    first = "dot products, scale, mask, softmax"
    assert first not in text_of(learner.get(decoder.LESSON))
    assert [learner.hint(decoder.EXERCISE, n).status_code for n in (2, 0, 9, "x")] == [404] * 4
    assert first in text_of(learner.hint(decoder.EXERCISE, 1))
    for number in (1, 2):
        assert f"Hint {number}" in learner.hint(decoder.EXERCISE, number).text
    assert list(HintUse.objects.order_by("pk").values_list("number", flat=True)) == [1, 2]
    assert learner.get(decoder.LESSON).text.count('class="hint"') == 2
    assert first not in text_of(classmate.get(decoder.LESSON))


def test_earlier_submissions_are_ones_own_newest_first_without_runs(learner, classmate):
    for person, program, mode in [
        (learner, "a = 1", "submit"),
        (learner, "b = 1", "run"),
        (classmate, "c = 1", "submit"),
        (learner, 'd = "<i>"', "submit"),
    ]:
        person.submit(program, mode=mode)
    page = learner.get(f"{QUESTIONS}{decoder.EXERCISE}/history/").text
    assert re.findall(r'data-restore="([^"]*)"', page) == ["d = &quot;&lt;i&gt;&quot;", "a = 1"]
    assert "<i>" not in page


def test_my_usual_mistakes_come_commonest_first(learner, slot):
    for program in (
        decoder.UNSCALED,
        f"{decoder.UNSCALED}\n",
        decoder.RIGHT.replace("tril", "triu"),
    ):
        learner.submit(program)
    slot.work()
    page = text_of(learner.get("/progress/"))
    assert re.findall(r"(\d)×", page) == ["2", "1"]
    assert "2× Your scores are not scaled" in page


@pytest.mark.parametrize(
    ("answers", "due"),
    [
        ([(0, 1)], None),
        ([(0, 0.5)], 1),
        ([(0, 0), (0.1, 1)], 1),
        ([(0, 0), (1, 1)], 4),
        ([(0, 0), (1, 1), (2, 1), (5, 1)], 12),
        ([(0, 0), (1, 1), (4, 0)], 5),
        ([(0, 0), (1, 1), (4, 1), (11, 1), (27, 1)], 62),
        ([(0, 0), (1, 1), (4, 1), (11, 1), (27, 1), (62, 1)], None),
    ],
)
def test_review_intervals_grow_and_a_wrong_answer_restarts_them(answers, due):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    assert next_review((start + day * DAY, s) for day, s in answers) == (due and start + due * DAY)


def test_a_review_shows_a_missed_question_empty_and_changes_no_grade(klass, learner):
    assign(klass, scoring="last")
    answered(learner, "mask-fill", 0, timezone.now() - 2 * DAY, answer=["nan"])
    answered(learner, "mix-values", 0)
    assert "1 question is ready for review" in learner.get("/progress/").text
    page = learner.get("/review/").text
    assert re.findall(r'id="([\w-]+)"\s+data-type', page) == ["mask-fill"]
    assert 'value="nan"' not in page
    assert verdict_in(learner.answer("mask-fill", blank="inf", mode="review")) == "correct"
    assert "Nothing to review" in learner.get("/review/").text
    assert Gradebook(klass).row_of(learner.enrolment).earned == 0
    assert "0 of 10 solved" in text_of(learner.get(decoder.LESSON))


def test_a_review_is_no_way_around_a_limit_on_attempts(klass, learner):
    assign(klass, attempts=2)
    answered(learner, "mask-fill", 0, timezone.now() - 2 * DAY)
    assert "Nothing to review" in learner.get("/review/").text
    assert learner.answer("mask-fill", blank="inf", mode="review").status_code == 409
    assert Submission.objects.count() == 1


@pytest.mark.parametrize("view", ["", "read"])
def test_a_lessons_queries_grow_neither_with_questions_nor_with_work(sync, teacher, view):
    exercise = "{id: %s, type: code, prompt: P, solution: 'def %s(): ...', hints: [H], %s}"
    tested = "tests: [{name: T, call: '1'}]"

    def exercises(prefix, count):
        keys = f"uses: [f], {tested}"
        return ", ".join(exercise % (f"{prefix}{n}", "g", keys) for n in range(count))

    first = exercise % ("f", "f", f"provides: [f], {tested}")
    sync(first=first, small=exercises("s", 1), large=exercises("l", 6))
    klass = Question.objects.get(slug="f").course.classes.create(slug="k", name="K")
    learner = Person("learner")
    klass.enrolments.create(user=learner.user)
    counts = []
    for lesson in ("small", "large"):
        assign(klass, lesson, attempts=9)
        for question in Question.objects.filter(lesson__slug=lesson):
            for score in (0, 1):
                answered(learner, question.slug, score)
            learner.hint(question.slug, 1)
            learner.post(f"/courses/c/questions/{question.slug}/draft/", typed="{}")
        counts.append([queries(learner, f"/courses/c/{lesson}/{view}") for _ in range(2)])
    assert counts[0] == counts[1]
