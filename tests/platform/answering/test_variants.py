"""Each learner's variant: from the upload to the page, the grade, a regrade and the dashboards."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_grader.files.course import load_path
from kavra_platform.authoring.sync import sync
from kavra_platform.authoring.uploads import create_upload, publish
from kavra_platform.core.exceptions import Refused
from kavra_platform.courses.models import Question
from kavra_platform.dashboards.variants import much_harder
from kavra_platform.regrades import actions
from kavra_platform.submissions.models import LearnerVariant, Result, Submission
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Guest, Person, answered, assign, enrol, text_of

PAGE = "/courses/transformers/sums/"
# With fewer values than the draws that a pool asks for, each upload would use up all its tries.
PARAMS = {"n": "rng.integers(10, 999)", "twice": "2 * n"}


def lesson(**keys):
    question = {"id": "q", "type": "blank", "prompt": "Twice {{n}}?", "text": "____"}
    question |= {"answers": ["{{twice}}"], "hints": ["Add {{n}}."], "params": PARAMS} | keys
    question = {key: value for key, value in question.items() if value}
    return json.dumps({"format": 1, "id": "sums", "title": "Sums", "steps": [question]})


@pytest.fixture
def upload(admin, slot):
    def upload(**keys):
        made = create_upload(admin.user, "sums.yaml", lesson(**keys).encode(), "transformers")
        slot.work()
        made.refresh_from_db()
        return made

    return upload


def number_for(person, path=PAGE):
    return int(re.search(r"Twice (\d+)\?", person.get(path).text)[1])


def verdict(person, typed, **form):
    return re.search(r'data-verdict="(\w+)', person.answer("q", blank=typed, **form).text)[1]


def test_learners_get_their_own_numbers_and_keep_them_through_an_edit(upload, learner):
    publish(upload())
    people = [learner, *(Person(f"p{at}") for at in range(7))]
    numbers = [number_for(person) for person in people]
    assert len(set(numbers)) > 2
    assert publish(upload(prompt="Now: Twice {{n}}?")) == [
        "Edit the question “q”; its answers keep their grades"
    ]
    assert [number_for(person) for person in people] == numbers
    assert f"Add {numbers[0]}." in learner.hint("q", 1).text
    assert (verdict(learner, 2 * numbers[0] + 2), verdict(learner, 2 * numbers[0])) == (
        "wrong",
        "correct",
    )
    asked = Caller(learner).questions("/courses/transformers/lessons/sums")["q"]
    assert (f"Twice {numbers[0]}?" in asked["prompt"], "_pool" in json.dumps(asked)) == (
        True,
        False,
    )


def test_a_visitor_is_graded_on_the_variant_that_they_saw(upload):
    publish(upload(example={"n": "7"}))
    assert (number_for(visitor := Guest()), verdict(visitor, 14)) == (7, "correct")


def test_a_regrade_uses_the_corrected_key_for_each_learners_values(
    upload, slot, learner, classmate
):
    publish(upload(params=PARAMS | {"twice": "3 * n"}))
    assert verdict(learner, 2 * number_for(learner)) == "wrong"
    assert verdict(classmate, 3 * number_for(classmate)) == "correct"
    assert "old grades stay until a regrade" in publish(upload())[0]
    regrade = actions.start(Question.objects.get(slug="q"), None)
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    assert list(Result.objects.order_by("pk").values_list("score", flat=True)) == [1, 0]


def test_an_answer_from_before_the_variants_belongs_to_the_example(upload, learner):
    publish(upload(params=None, prompt="Twice 7?", answers=["14"]))
    assert verdict(learner, 14) == "correct"
    assert "keep their grades" in publish(upload(example={"n": "7"}))[0]
    assert number_for(learner) == 7
    assert 'data-verdict="correct"' in learner.get(PAGE).text


def test_a_variant_that_leaves_the_pool_stays_with_its_learner(upload, learner):
    publish(upload())
    mine = number_for(learner)
    publish(upload(require=[f"n != {mine}"]))
    assert (number_for(learner), verdict(learner, 2 * mine)) == (mine, "correct")
    assert (
        LearnerVariant.objects.get().key not in Question.objects.get(slug="q").version.template.keys
    )


def test_try_another_is_for_practice_and_review_has_other_numbers(upload, klass, learner):
    publish(upload())
    first = number_for(learner)
    old_form = {"variant": LearnerVariant.objects.get().key}
    assert learner.answer("q", "another/").status_code == 204
    assert (second := number_for(learner)) != first
    assert verdict(learner, 2 * first, **old_form) == "refused"
    assert verdict(learner, 1) == "wrong"
    Submission.objects.update(received_at=timezone.now() - timedelta(days=2))
    assert (reviewed := number_for(learner, "/review/")) != second
    key = re.search(r'name="variant" value="(\w+)"', learner.get("/review/").text)[1]
    assert verdict(learner, 2 * reviewed, variant=key) == "refused"
    assert verdict(learner, 2 * reviewed, variant=key, mode="review") == "correct"

    assign(klass, "sums")
    assert "Try another" not in learner.get(PAGE).text
    assert (learner.answer("q", "another/").status_code, number_for(learner)) == (409, second)


def test_nothing_unproven_is_published(upload, course, tmp_path):
    assert not upload(params=PARAMS | {"twice": "1 // 0"}).passed_check
    (path := tmp_path / "sums.yaml").write_text(lesson())
    with pytest.raises(Refused):
        sync(load_path(path), into="transformers")
    publish(upload())
    assert sync(load_path(path), into="transformers") == []


def test_an_author_previews_any_variant(upload, admin):
    address = f"/authoring/uploads/{(made := upload()).pk}/preview/sums/"
    shown = number_for(admin, f"{address}?variant=9")
    assert number_for(admin, address) != shown
    page = admin.get(f"{address}?variant=9").text
    action, key = re.search(
        r'action="([^"]*/q/)".*?name="variant" value="(\w+)', page, re.S
    ).groups()
    reply = admin.post(action, version=made.revision, variant=key, blank=2 * shown)
    assert 'data-verdict="correct"' in reply.text


def test_staff_see_the_variant_beside_an_answer_and_one_that_is_much_harder(upload, klass, teacher):
    publish(upload())
    pool = Question.objects.get(slug="q").version.template.pool
    for at in range(24):
        person = enrol(klass, Person(f"p{at}"))
        last = answered(person, "q", int(at % 4 != 3), variant=pool[at % 4].key)
    hard = f"Twice {pool[3].values['n']}?"
    assert hard in teacher.get(f"/classes/fall/submissions/{last.pk}/").text
    assert "One variant is much harder" in teacher.get("/classes/fall/questions/").text
    page = text_of(teacher.get(f"/classes/fall/questions/q/?variant={pool[3].key}"))
    assert "Variant 3 is much harder than the rest: 0 of 6" in page
    assert (hard in page, "Learners 24" in page) == (True, True)


def test_chance_alone_flags_no_variant():
    assert much_harder({str(at): (4, 3 - 3 * (at == 0)) for at in range(50)}) == set()
