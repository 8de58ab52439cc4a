import pytest

from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from tests.platform.conftest import Person, assign, enrol, text_of

SETTINGS = "/classes/fall/settings/"


def test_a_teacher_starts_classes_with_addresses_of_their_own(teacher, course):
    for name in ("Işık Şubesi", "Işık Şubesi", "new", "???"):
        teacher.post("/classes/new/", name=name, course=course.pk, time_zone="Europe/Istanbul")
    slugs = Class.objects.filter(staff__user=teacher.user, staff__role="teacher").order_by("pk")
    assert [k.slug for k in slugs] == ["isik-subesi", "isik-subesi-2", "new-2", "class"]
    refused = teacher.post("/classes/new/", name="A", course=course.pk, time_zone="../etc")
    assert "valid choice" in refused.text


def test_being_a_learner_of_a_private_course_gives_no_right_to_teach_it(klass, course):
    Course.objects.update(private=True)
    person = enrol(klass, Person("both", is_teacher=True))
    reply = person.post("/classes/new/", name="Mine", course=course.pk, time_zone="UTC")
    assert ("valid choice" in reply.text, Class.objects.count()) == (True, 1)


def test_without_a_roster_the_code_joins_at_once(klass, classmate):
    section = klass.sections.create(name="A")
    typed = f"/join/?code={klass.join_code[:5].lower()}-+{klass.join_code[5:]}"
    assert "Join the class" in classmate.get(typed).text
    for _ in range(2):
        assert classmate.post(typed, section=section.pk).url == "/classes/fall/mine/"
    assert classmate.user.enrolments.get().section == section
    assert Entry.objects.filter(action="joined_by_code").count() == 1


def test_an_old_or_switched_off_code_and_a_dropped_learner_are_refused(klass, teacher, learner):
    def join(person, code):
        return text_of(person.client.post(f"/join/?code={code}", follow=True))

    teacher.post(SETTINGS, new_code="")
    newcomer, code = Person("new"), Class.objects.get().join_code
    assert "No class can be joined" in join(newcomer, klass.join_code)
    assert "No class can be joined" in join(newcomer, "%00")
    klass.enrolments.update(dropped=True)
    assert "You were taken off this class" in join(learner, code)
    teacher.post(SETTINGS, save="", name="Fall", time_zone="UTC")
    assert "No class can be joined" in join(newcomer, code)


def test_a_section_with_learners_cannot_be_removed(klass, teacher):
    for _ in range(2):
        teacher.post(SETTINGS, add_section="", **{"section-name": "A"})
    section = klass.sections.get()
    klass.enrolments.update(section=section)
    assert "still has learners" in teacher.post(SETTINGS, remove_section=section.pk).text
    klass.enrolments.update(section=None)
    assign(klass).extensions.create(section=section, extra_attempts=1)
    teacher.post(SETTINGS, remove_section=section.pk)
    assert not klass.sections.exists()
    assert "with its extensions" in str(Entry.objects.latest("pk"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens_at": "2026-03-02T10:00", "due_at": "2026-03-01T10:00"}, "after the opening"),
        ({"late_until": "2026-03-01T10:00"}, "after the due time"),
        ({"due_at": "9999-12-31T23:59"}, "Check the year"),
        ({"due_at": "2026-03-29T02:30"}, "it may not exist"),
        ({"attempts": "0"}, "greater than or equal to 1"),
        ({"attempts": "99999"}, "less than or equal to 1000"),
        ({"late_percent": "101"}, "less than or equal to 100"),
    ],
)
def test_a_bad_assignment_names_its_cause(klass, teacher, fields, cause):
    Class.objects.update(time_zone="Europe/Berlin")
    form = {"lesson": klass.course.lessons.get().pk, "late_percent": 50, "scoring": "best"}
    assert cause in teacher.post("/classes/fall/assignments/", assign="", **form | fields).text
    assert not klass.assignments.exists()


def test_an_assistant_cannot_change_an_assignment(klass, assistant, teacher):
    page = f"/classes/fall/assignments/{assign(klass).pk}/"
    for path, button in [
        (page, "save"),
        (page, "remove"),
        ("/classes/fall/assignments/", "assign"),
    ]:
        assert assistant.post(path, **{button: ""}).status_code == 403
    teacher.post(page, remove="")
    assert not klass.assignments.exists()
