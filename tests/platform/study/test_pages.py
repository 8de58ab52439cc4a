import re
import uuid
from datetime import timedelta

import pytest
from django.template.loader import get_template
from django.utils import timezone

from kavra_grader.markup import to_html
from kavra_grader.question_types import question_types
from kavra_platform.courses.models import Question
from kavra_platform.grading import health
from kavra_platform.grading.models import Heartbeat
from tests.platform.conftest import Person, queries
from tests.support import decoder


def test_a_visitor_can_read(course, client):
    assert 'href="/courses/transformers/"' in client.get("/").text
    assert decoder.LESSON in client.get("/courses/transformers/").text
    assert 'value="submit"' in client.get(decoder.LESSON).text


@pytest.mark.parametrize("path", ["/courses/none/", "/courses/transformers/none/", "/admin/"])
def test_an_unknown_address_is_a_friendly_404(course, client, path):
    response = client.get(path, headers={"accept-language": "tr"})
    assert response.status_code == 404
    assert "Sayfa bulunamadı" in response.text


@pytest.mark.parametrize("language", ["en", "tr"])
def test_a_lesson_holds_no_key(learner, language):
    page = learner.get(decoder.LESSON, accept_language=language).text
    specs = {question.slug: question.version.spec for question in Question.objects.all()}
    secrets = [spec.explanation for spec in specs.values()]
    secrets += [option.feedback for option in specs["kv-source"].options]
    for secret in filter(None, secrets):
        assert to_html(secret.get(language)).strip() not in page
    assert "rng.uniform" not in page
    assert "print(cross.shape)" not in page
    assert " style=" not in page


def test_options_keep_their_order_for_a_learner_and_differ_between_learners(learner):
    def order(person):
        return tuple(re.findall(r'name="option"\s+value="(\w+)"', person.get(decoder.LESSON).text))

    assert order(learner) == order(learner)
    assert len({order(Person(f"p{number}")) for number in range(8)}) > 1


@pytest.mark.parametrize("name", question_types())
def test_every_question_type_has_a_template(name):
    assert "name=" in get_template(f"questions/{name}/solve.html").template.source
    # A written question is all prompt, so its page for reading only says how it is answered.
    part = "own words" if name == "written" else "shown"
    assert part in get_template(f"questions/{name}/read.html").template.source


def test_the_staff_page_is_for_staff(admin, learner, client):
    statuses = [person.get("/staff/").status_code for person in (admin, learner, client)]
    assert statuses == [200, 403, 302]


def test_the_staff_page_counts_solved_questions_and_points(admin, learner, classmate):
    learner.answer("mask-fill", blank="inf")
    learner.answer("mix-values", blank=["3", "9"])
    rows = [
        " ".join(re.sub("<[^>]*>", " ", row).split())
        for row in admin.get("/staff/").text.split("<tr>")
    ]
    assert "classmate classmate@example.org Not started" in rows
    assert "learner learner@example.org 1 / 10 15%" in rows


def test_queries_do_not_grow_with_answers_or_learners(admin, learner):
    learner.get(decoder.LESSON)
    before = queries(learner, decoder.LESSON), queries(admin, "/staff/")
    for person in (learner, Person("a"), Person("b")):
        person.answer("mask-fill", blank="inf")
        person.answer("mix-values", blank=["3", "1"])
    assert (queries(learner, decoder.LESSON), queries(admin, "/staff/")) == before


def test_healthz_needs_a_slot_that_reported_lately(db, client):
    assert client.get("/healthz").json() == {"database": True, "sandbox": False}
    health.report(uuid.uuid4(), ready=True)
    assert client.get("/healthz").status_code == 200
    Heartbeat.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert client.get("/healthz").status_code == 503
