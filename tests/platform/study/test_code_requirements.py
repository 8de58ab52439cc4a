"""A code question's `run`, `raises` and `forbid` on the pages, in the API and in regrades."""

import html
import json
import re

import pytest

from kavra_platform.regrades.models import Entry
from kavra_platform.submissions.models import Result, Submission
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import Person

pytestmark = pytest.mark.django_db
SOLUTION = "class Box:\n    def __init__(self, xs):\n        self.top = max(xs)"
SORTING = SOLUTION.replace("max(xs)", "sorted(xs)[-1]")
TESTS = [
    {
        "name": "Top",
        "setup": "xs, truth = [1, 3], 'held-out'",
        "run": "box = Box(xs)",
        "call": "box.top",
    },
    {"name": "Empty", "call": "Box([])", "raises": "Exception"},
    {"name": "Any", "hidden": True, "run": "unseen = Box([5])", "call": "unseen.top"},
]


def step(**keys):
    question = {"id": "q", "type": "code", "prompt": "P", "solution": SOLUTION, "tests": TESTS}
    return json.dumps(question | keys)


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", response.text)).split())


@pytest.fixture
def pupil(sync):
    sync(one=step(forbid=["loops", "sorted"]))
    return Person("pupil")


@pytest.mark.parametrize("page", ["/courses/c/one/", "/courses/c/one/read"])
@pytest.mark.parametrize(
    ("language", "rules", "raises"),
    [
        ("en", "without: loops and comprehensions, sorted", "must raise Exception."),
        (
            "tr",
            "çöz: döngüler ve liste üreteçleri (comprehension), sorted",
            "Exception hatası vermeli.",
        ),
    ],
)
def test_the_pages_show_rules_and_statements(pupil, page, language, rules, raises):
    text = text_of(pupil.get(page, **{"Accept-Language": language}))
    assert [words in text for words in (rules, raises, "box = Box(xs) box.top")] == [True] * 3
    assert not re.search("unseen|held-out", text)


def test_the_api_shows_them_too(pupil, slot):
    api = Caller(pupil)
    form = api.questions("/courses/c/lessons/one")["q"]["form"]
    shown = [("box = Box(xs)", "box.top", ""), ("", "Box([])", "Exception")]
    assert form["forbid"] == ["loops", "sorted"]
    assert [(test["run"], test["call"], test["raises"]) for test in form["tests"]] == shown
    assert failure(api.answer("q", SORTING, course="/courses/c")) == (422, "invalid_answer")
    number = api.answer("q", SOLUTION, course="/courses/c").json()["id"]
    slot.work()
    checks = api.get(f"/submissions/{number}")["result"]["checks"]
    assert [(c["run"], c["call"], c["raises"]) for c in checks] == [*shown, ("", "", "")]


def test_a_breach_is_not_stored_and_points_at_its_line(pupil):
    page = pupil.answer("q", program=SORTING).text
    assert all(part in page for part in ('data-code="forbidden"', 'data-line="3"', '"invalid"'))
    assert not Submission.objects.exists()


def test_a_regrade_applies_a_new_check_and_spares_what_was_not_yet_forbidden(sync, slot):
    owner = Person("owner", is_author=True)
    sync(one=step(), author=owner.user)
    for name, program in {"a": SORTING, "b": SOLUTION.replace("max(xs)", "max(xs) * 1.0")}.items():
        Person(name).answer("q", program=program)
    slot.work()
    assert list(Result.objects.values_list("score", flat=True)) == [1, 1]

    stricter = [TESTS[0] | {"check": "assert type(got) is int"}, TESTS[1]]
    assert "Change how" in "".join(sync(one=step(tests=stricter, forbid=["sorted"])))
    owner.client.post("/authoring/courses/c/q/", {"action": "regrade"})
    slot.work()
    entries = Entry.objects.order_by("submission")
    assert [(entry.new is None, entry.new_score) for entry in entries] == [
        (True, None),
        (False, 0.5),
    ]
