"""Every operation as every kind of caller, on a private course with a class."""

import pytest

from kavra_platform.api.v1 import api, schema
from kavra_platform.authoring.uploads import create_upload
from tests.platform.api.conftest import LONE_LESSON, ROSTER, Caller, failure
from tests.platform.conftest import Person, answered, assign, give_a_file
from tests.support import decoder

# The owner also teaches the class. The colleague teaches and authors, but nothing here.
ROLES = ("owner", "colleague", "assistant", "learner", "outsider", "guest")
ANYONE = (200, 200, 200, 200, 200, 401)
THE_CLASS = (200, 404, 200, 200, 404, 401)
ITS_STAFF = (200, 404, 200, 404, 404, 401)
THE_UPLOADER = (200, 404, 403, 403, 403, 401)
RULES = {
    "list_courses": ANYONE,
    "get_course": THE_CLASS,
    "get_progress": THE_CLASS,
    "get_lesson": THE_CLASS,
    "get_image": THE_CLASS,
    "get_file": THE_CLASS,
    "open_a_hint": THE_CLASS,
    "submit_an_answer": (201, 404, 201, 201, 404, 401),
    "get_submission": (404, 404, 404, 200, 404, 401),
    "list_classes": ANYONE,
    "get_roster": ITS_STAFF,
    "import_a_roster": (200, 404, 403, 404, 404, 401),
    "get_gradebook": ITS_STAFF,
    "list_announcements": THE_CLASS,
    "list_threads": THE_CLASS,
    "list_notifications": ANYONE,
    "upload_files": (201, 201, 403, 403, 403, 401),
    "get_upload": THE_UPLOADER,
    "get_changes": THE_UPLOADER,
    "publish_an_upload": THE_UPLOADER,
}
SENT = {
    "submit_an_answer": {"body": {"answer": decoder.RIGHT}},
    "import_a_roster": {"file": ("list.csv", ROSTER)},
    "upload_files": {"file": ("extra.yaml", LONE_LESSON)},
}
OPERATIONS = {
    operation["operationId"]: (method, path.removeprefix("/api/v1"))
    for path, methods in schema()["paths"].items()
    for method, operation in methods.items()
}


def test_every_route_has_a_rule():
    assert set(OPERATIONS) == set(RULES)
    # Also one that is kept out of the schema.
    assert {route.name for route in api.urls[0]} == {*RULES, "api-root"}


@pytest.fixture
def callers(klass, teacher, assistant, learner):
    teacher.user.is_author = klass.course.private = True
    teacher.user.save()
    klass.course.save()
    klass.course.owners.add(teacher.user)
    assign(klass).lesson.images.create(name="img/a.png", data=b"PNG")
    give_a_file(decoder.EXERCISE, "img/a.png")
    colleague = Person("colleague", is_teacher=True, is_author=True)
    people = (teacher, colleague, assistant, learner, Person("outsider"), None)
    return dict(zip(ROLES, map(Caller, people), strict=True))


def test_each_role_gets_what_the_rule_says(callers, teacher, learner, slot):
    upload = create_upload(teacher.user, "extra.yaml", LONE_LESSON.encode())
    slot.work()
    ids = {
        "course": "transformers",
        "lesson": "decoder",
        "name": "img/a.png",
        "question": decoder.EXERCISE,
        "number": 1,
        "class_id": "fall",
        "submission": answered(learner, decoder.EXERCISE, 0).pk,
        "upload": upload.pk,
    }

    def status(caller, name):
        method, path = OPERATIONS[name]
        response = caller.send(method, f"{path.format(**ids)}?dry_run=true", **SENT.get(name, {}))
        return failure(response)[0] if response.status_code >= 400 else response.status_code

    assert {name: tuple(status(c, name) for c in callers.values()) for name in RULES} == RULES


def test_lists_hold_only_what_is_theirs(callers):
    del callers["guest"]
    assert [each.get("/courses")["total"] for each in callers.values()] == [1, 0, 1, 1, 0]
    assert [each.get("/classes")["total"] for each in callers.values()] == [1, 0, 1, 0, 0]
